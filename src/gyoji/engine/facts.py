"""For a game's `known`: copy the fields that are public, so that a new one is secret until listed.

_PUBLIC = facts(OF_A_FIGHTER, "sheet life")
seen = Rikishi(**_PUBLIC(rikishi))
"""

from collections.abc import Callable
from typing import Any

OF_A_FIGHTER = "id name side seat bot out"  # not their sheet, nor their standing orders
OF_A_STATE = "gm seats round over winners"


def facts(*names: str) -> Callable[[object], dict[str, Any]]:
    """A reader of these fields, whose names are separated by white space."""
    fields = " ".join(names).split()
    return lambda source: {name: getattr(source, name) for name in fields}
