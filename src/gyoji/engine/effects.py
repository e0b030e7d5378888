"""Effects that wear off. A fighter keeps them as a `dict[Kind, Effect]`, by a game's own enum."""

from enum import Enum
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.state import INTERNAL
from gyoji.text.message import Msg, term

ROUND_END = "round_end"


def turn_start(fighter_id: str) -> str:
    """Name the clock of a fighter's "until my next turn", which is theirs whoever bears it."""
    return f"turn_start {fighter_id}"


class Effect(Struct, omit_defaults=True):
    clock: str = ""  # the tick that counts it down; blank: it lasts until it is ended
    left: Annotated[int, Meta(ge=1, le=99)] = 1
    amount: Annotated[int, Meta(ge=-99, le=999)] = 0
    source: Annotated[str, INTERNAL] = ""  # a fighter's id


def lasting(ticks: int, clock: str, amount: int = 0, source: str = "") -> Effect:
    """Make an effect that lasts so many ticks of the clock; with 0, until it is ended."""
    return Effect(clock if ticks else "", max(1, min(99, ticks)), amount, source)


def tick[Kind](effects: dict[Kind, Effect], clock: str) -> list[Kind]:
    """Count down what runs on this clock, and return the kinds that ended."""
    ended = []
    for kind, effect in effects.items():
        if effect.clock == clock:
            if effect.left == 1:
                ended.append(kind)
            else:
                effect.left -= 1
    for kind in ended:
        del effects[kind]
    return ended


def with_time_left(kind: Enum, effect: Effect) -> Msg:
    return Msg("engine.left", what=kind, left=effect.left) if effect.clock else term(kind)
