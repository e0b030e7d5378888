"""What a room keeps besides its match and its log."""

import hashlib
import secrets
from collections.abc import Container
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from gyoji.errors import Refused
from gyoji.table.protocol import Settings, Voice
from gyoji.table.stage.model import Cues
from gyoji.text.message import Lang

MOST_VOICES_MIB = 4  # they are stored, and sent to each connection, as one


def new_token() -> str:
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Relay(Struct, frozen=True):
    """The channel of a chat service in which the room is also played."""

    channel: str
    lang: Lang
    posted: int = 0  # the channel has had the transcript's items before this one
    holders: dict[str, str] = {}  # the service's user ids, by seat

    def seat_of(self, user: str) -> str | None:
        return next((seat for seat, holder in self.holders.items() if holder == user), None)


class Setup(Struct, frozen=True):
    tokens: dict[str, str] = {}  # hashed, by seat
    settings: Settings = field(default_factory=Settings)
    voices: dict[str, Voice] = {}  # by the id of a fighter, a seat or a role
    tables: dict[str, str] = {}  # the GM's dice tables as typed, by folded name
    relay: Relay | None = None
    stops: tuple[str, ...] = ()  # the seats that have armed "stop for me"
    asked_back: dict[str, str] = {}  # 今の待った: the id of the missed prompt, by seat
    cues: Cues = Cues()

    def __post_init__(self) -> None:
        size = sum(len(v.portrait) + len(v.palette.encode()) for v in self.voices.values())
        if size > MOST_VOICES_MIB << 20:
            raise Refused("table.refused.voices", most=MOST_VOICES_MIB)

    def only_for(self, seats: Container[str], voices: dict[str, Voice]) -> Self:
        """Keep only these seats' tokens and holders, and these voices."""

        def kept(by_seat: dict[str, str]) -> dict[str, str]:
            return {seat: value for seat, value in by_seat.items() if seat in seats}

        relay = self.relay and replace(self.relay, holders=kept(self.relay.holders))
        tokens, asked_back = kept(self.tokens), kept(self.asked_back)
        return replace(self, tokens=tokens, voices=voices, relay=relay, asked_back=asked_back)

    def seat_of(self, token: str) -> str | None:
        wanted = hashed(token)
        return next((seat for seat, kept in self.tokens.items() if kept == wanted), None)
