"""A weapon's damage: a dice formula, in which `[P]` or `[P+1]` stands for the wielder's power."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from gyoji.dice.formula import Thrown, read_formula
from gyoji.dice.parser import canonical
from gyoji.errors import BadInput

MOST_POWER = 99
_POWER = re.compile(r"\[ *P *(?:([+-]) *([0-9]{1,2}) *)?\]")


@lru_cache(maxsize=1024)
def with_power(damage: str, power: int) -> str:
    """Write a power into a formula: `[P+1]D6` is `5D6` at 4. It never falls below one die."""

    def number(found: re.Match[str]) -> str:
        return str(max(1, power + int(found[1] + found[2] if found[1] else 0)))

    return _POWER.sub(number, damage) or "0"


def _read_damage(text: str) -> str:
    damage = canonical(text).strip()
    try:
        for power in (0, MOST_POWER) if damage else ():
            read_formula(with_power(damage, power))
    except BadInput:
        raise BadInput("bad.damage", text=text) from None
    return damage.replace(" ", "")


Damage = Annotated[str, Meta(max_length=40, extra={"read": _read_damage})]


def points_of(thrown: Thrown) -> int:
    """Read a damage roll, which is never negative."""
    return max(0, thrown.total)
