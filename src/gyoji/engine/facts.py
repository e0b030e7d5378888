"""For a game's `known`: copy the fields that are public, so that a new one is secret until listed.

_PUBLIC = facts(OF_A_FIGHTER, "sheet life")
seen = Rikishi(**_PUBLIC(rikishi))
"""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any

OF_A_FIGHTER = "id name side seat bot out"  # not their sheet, nor their standing orders
OF_A_STATE = "gm seats round over winners"


def facts(*names: str) -> Callable[[object], dict[str, Any]]:
    """A reader of these fields, whose names are separated by white space."""
    # Interned, since a struct then matches its keywords by identity.
    fields = [sys.intern(name) for name in " ".join(names).split()]
    read = attrgetter(*fields, "__class__")  # of one name alone it would not give a tuple
    return lambda source: dict(zip(fields, read(source), strict=False))
