"""What a room keeps besides its match and its log."""

import hashlib
import secrets

from msgspec import Struct, field

from gyoji.table.protocol import Settings, Voice


def new_token() -> str:
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Setup(Struct, frozen=True):
    tokens: dict[str, str] = {}  # hashed, by seat
    settings: Settings = field(default_factory=Settings)
    voices: dict[str, Voice] = {}  # by the id of a fighter or a seat
    tables: dict[str, str] = {}  # the GM's dice tables as typed, by folded name

    def seat_of(self, token: str) -> str | None:
        wanted = hashed(token)
        return next((seat for seat, kept in self.tokens.items() if kept == wanted), None)
