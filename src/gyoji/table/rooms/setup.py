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


class Guest(Struct, frozen=True):
    """Someone who came by the table's link, and has a token of their own."""

    name: str
    seat: str = ""  # blank while they wait


class Setup(Struct, frozen=True):
    tokens: dict[str, str] = {}  # hashed, by seat
    settings: Settings = field(default_factory=Settings)
    voices: dict[str, Voice] = {}  # by the id of a fighter, a seat or a role
    tables: dict[str, str] = {}  # the GM's dice tables as typed, by folded name
    relay: Relay | None = None
    stops: tuple[str, ...] = ()  # the seats that have armed "stop for me"
    asked_back: dict[str, str] = {}  # 今の待った: the id of the missed prompt, by seat
    cues: Cues = Cues()
    door: str = ""  # the token of the table's link; not hashed, as it only lets one ask
    guests: dict[str, Guest] = {}  # by their hashed tokens

    def __post_init__(self) -> None:
        size = sum(len(v.portrait) + len(v.palette.encode()) for v in self.voices.values())
        if size > MOST_VOICES_MIB << 20:
            raise Refused("table.refused.voices", most=MOST_VOICES_MIB)

    def only_for(self, seats: Container[str], voices: dict[str, Voice]) -> Self:
        """Keep only these seats' tokens, holders and guests, and these voices."""

        def kept(by_seat: dict[str, str]) -> dict[str, str]:
            return {seat: value for seat, value in by_seat.items() if seat in seats}

        relay = self.relay and replace(self.relay, holders=kept(self.relay.holders))
        tokens, asked_back = kept(self.tokens), kept(self.asked_back)
        guests = {id_: one for id_, one in self.guests.items() if not one.seat or one.seat in seats}
        return replace(
            self, tokens=tokens, voices=voices, relay=relay, asked_back=asked_back, guests=guests
        )

    def without_guests_at(self, seat: str) -> Self:
        return replace(self, guests={id_: g for id_, g in self.guests.items() if g.seat != seat})

    def seat_of(self, token: str) -> str | None:
        return self.seat_by_hash(hashed(token))

    def seat_by_hash(self, token_hash: str) -> str | None:
        """Find the seat that a token opens, be it the seat's own or a guest's."""
        if guest := self.guests.get(token_hash):
            return guest.seat or None
        for seat, kept in self.tokens.items():
            if kept == token_hash:
                return seat
        return None
