"""Gyoji: a referee for Japanese tabletop RPGs played online."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gyoji.dice.language import odds, roll
    from gyoji.engine.runtime.match import Match
    from gyoji.errors import GyojiError
    from gyoji.foresight.simulation import simulate

__all__ = ["GyojiError", "Match", "odds", "roll", "simulate"]

# Imported on first use, so that rolling a die does not pay for the engine.
_HOMES = {
    "GyojiError": "gyoji.errors",
    "Match": "gyoji.engine.runtime.match",
    "odds": "gyoji.dice.language",
    "roll": "gyoji.dice.language",
    "simulate": "gyoji.foresight.simulation",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gyoji' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return found
