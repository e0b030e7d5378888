"""Finds the dice that texts name, so that the GM's "next roll" can be checked against them."""

import re

from gyoji.text.typed import narrow

_ANY_COUNT, _ANY_SIDES = 99, 100  # where an expression in brackets gives the number
_DICE = re.compile(r"(?:(\))|(?<![a-z\d])(\d{0,3}))d(?:(\d{1,4})(?![\dabcefg])|\()")


def most_dice_in(text: str) -> dict[int, int]:
    """Give the most dice that one term such as 3D6 throws, by their sides."""
    most: dict[int, int] = {}
    for computed, count, written_sides in _DICE.findall(narrow(text).lower()):
        sides = int(written_sides or _ANY_SIDES)
        most[sides] = max(_ANY_COUNT if computed else int(count or 1), most.get(sides, 0))
    return most
