"""Arithmetic on dice, as a tree.

Every node has its canonical `text` and, if it holds no dice, its `value`. Rolling one gives its
total and its working, such as `7[3,4]+1`.
"""

import operator
from collections.abc import Callable, Sequence

from msgspec import Struct

from gyoji.dice.cup import Cup, D66Order
from gyoji.errors import BadInput

type Arithmetic = Callable[[int, int], int]


def _floor(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise BadInput("dice.zero_divisor")
    return dividend // divisor


def _ceiling(dividend: int, divisor: int) -> int:
    return -_floor(-dividend, divisor)


def _nearest(dividend: int, divisor: int) -> int:
    """Divide, rounding to the nearest. Halves go away from zero."""
    size = _floor(2 * abs(dividend) + abs(divisor), 2 * abs(divisor))
    return size if (dividend < 0) == (divisor < 0) else -size


# By sign and, for a division, the letter that says how to round it.
ARITHMETIC: dict[tuple[str, str], Arithmetic] = {
    ("+", ""): operator.add,
    ("-", ""): operator.sub,
    ("*", ""): operator.mul,
    ("/", ""): _floor,
    ("/", "F"): _floor,
    ("/", "U"): _ceiling,
    ("/", "R"): _nearest,
}


def listed(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


class Style(Struct, frozen=True):
    """How a game shows its dice."""

    sort_sums: bool = False
    d66: D66Order = "N"


class Node(Struct, gc=False):
    text: str
    value: int | None

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        raise NotImplementedError


class Number(Node):
    value: int

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        return self.value, self.text


class Dice(Node):
    """`3D6`. With 66 sides, each die is a D66: two six-sided dice read as tens and units."""

    count: int
    sides: int

    def faces(self, cup: Cup, style: Style) -> list[int]:
        if self.sides == 66:
            return [cup.d66(style.d66) for _ in range(self.count)]
        return cup.throw(self.count, self.sides)

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        faces = self.faces(cup, style)
        total = sum(faces)
        return total, f"{total}[{listed(sorted(faces) if style.sort_sums else faces)}]"


class KeptDice(Dice):
    """`4D6KH3`. Dropping dice is keeping the others."""

    kept: int
    highest: bool

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        faces = sorted(self.faces(cup, style))
        total = kept_total(faces, self.kept, self.highest)
        return total, f"{total}[{listed(faces)}]"


def kept_total(ascending: Sequence[int], kept: int, highest: bool) -> int:
    return sum(ascending[len(ascending) - kept :] if highest else ascending[:kept])


class Negation(Node):
    body: Node

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        total, working = self.body.roll(cup, style)
        return -total, f"-{working}"


class Group(Node):
    body: Node

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        total, working = self.body.roll(cup, style)
        return total, f"({working})"


class Operation(Node):
    left: Node
    sign: str
    right: Node
    rounding: str
    apply: Arithmetic

    def roll(self, cup: Cup, style: Style) -> tuple[int, str]:
        left, left_working = self.left.roll(cup, style)
        right, right_working = self.right.roll(cup, style)
        return self.apply(left, right), f"{left_working}{self.sign}{right_working}{self.rounding}"
