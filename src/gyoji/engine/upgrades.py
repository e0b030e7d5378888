"""How a game carries stored matches over a change to its state.

    def _name_the_maximum(state: Data) -> Data:
        for fighter in state["fighters"]:
            fighter["max_hp"] = fighter.pop("most_hp")
        return state

    UPGRADES = (Upgrade(_name_the_maximum),)  # from version 1 to 2

An upgrade works on plain JSON data and spells out every value, so that it means the same
whatever becomes of the game's classes and their defaults.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

type Data = dict[str, Any]


def _unchanged(data: Data) -> Data:
    return data


class Upgrade(NamedTuple):
    """The step from one version of a stored state to the next."""

    state: Callable[[Data], Data]
    # For a match that still waits for its players' sheets, and is set up afresh with each.
    scenario: Callable[[Data], Data] = _unchanged
