"""What the games' controls share: when they are on offer, and what their fields pick from."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Struct

from gyoji.engine.controls import Among
from gyoji.engine.prompts import Label
from gyoji.engine.state import Fighter, State
from gyoji.errors import Refused


def running(state: State[Any]) -> bool:
    return not state.over


def those(test: Callable[[Any], object]) -> Among:
    """Offer the fighters who pass a test."""
    return Among(lambda state, _: list(filter(test, state.fighters)))


STANDING = those(lambda fighter: not fighter.out)
Side = Annotated[str, Among(lambda state, _: list(dict.fromkeys(f.side for f in state.fighters)))]


def somebody[AnyFighter: Fighter[Any]](fighters: list[AnyFighter]) -> list[AnyFighter]:
    """Give the fighters back, or refuse if there are none."""
    if not fighters:
        raise Refused("engine.refused.nobody")
    return fighters


class Pick[AnyFighter: Fighter[Any], T](Struct, frozen=True):
    """Something of one fighter's, so that a single field chooses both."""

    id: str
    who: AnyFighter
    item: T
    look: Label

    def label(self) -> Label:
        return self.look
