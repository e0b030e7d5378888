"""Dice formulas in game data, such as `2D6+1` or `3`, thrown through the referee."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice import limits
from gyoji.dice.expression import Dice, Group, KeptDice, Negation, Node, Operation, kept_total
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.terms import of_node
from gyoji.dice.parser import NoMatch, Parser, canonical
from gyoji.dice.rolls import Roll, Roller
from gyoji.errors import BadInput
from gyoji.text.message import Msg

# Takes the formula's rolls from left to right, and gives its total.
type Reader = Callable[[Iterator[Roll]], int]


def read_formula(text: str) -> str:
    """Give the canonical spelling of a formula: `２ｄ６ ＋ １` is `2D6+1`."""
    return _parse(text).tree.text


type DiceFormula = Annotated[str, Meta(extra={"read": read_formula})]


class _Formula(Struct, frozen=True):
    tree: Node
    dice: list[tuple[int, int]]
    read: Reader


class Thrown:
    """A thrown formula. Its dice stay unread until a rule asks for `total`."""

    __slots__ = ("_formula", "rolls")

    def __init__(self, formula: _Formula, rolls: list[Roll]) -> None:
        self._formula = formula
        self.rolls = rolls

    @property
    def total(self) -> int:
        return self._formula.read(iter(self.rolls))

    def label(self) -> Msg:
        """Write the working, for the log: `9[4,5]+2`."""
        return _working(self._formula.tree, iter(self.rolls))


def throw(roller: Roller, formula: str) -> Thrown:
    parsed = _parse(formula)
    return Thrown(parsed, [roller.roll(count, sides) for count, sides in parsed.dice])


@lru_cache(maxsize=1024)
def chances(formula: str) -> dict[int, float]:
    """Work out each total's chance, for a bot. Raises `BadInput` if that is too much work."""
    odds = of_node(_parse(formula).tree, "N", Budget())
    return {total: weight / odds.denominator for total, weight in odds.weights.items()}


@lru_cache(maxsize=4096)
def _parse(text: str) -> _Formula:
    if len(text) > limits.LENGTH:
        raise BadInput("dice.limit.length", most=limits.LENGTH)
    parser = Parser(canonical(text).replace(" ", ""))
    try:
        tree = parser.expression()
        parser.end()
        if _has_spaced_digits(text):
            raise NoMatch
        read = _reader(tree)
    except NoMatch:
        raise BadInput("dice.not_a_formula", text=text) from None
    if sum(term.count for term in parser.terms) > limits.DICE_PER_COMMAND:
        raise BadInput("dice.limit.command", most=limits.DICE_PER_COMMAND)
    return _Formula(tree, [(term.count, term.sides) for term in parser.terms], read)


def _has_spaced_digits(text: str) -> bool:
    """Whether only spaces part two digits. `1D6 2` is a slip, not `1D62`."""
    return any(a[-1].isalnum() and b[0].isalnum() for a, b in pairwise(text.split()))


def _reader(node: Node) -> Reader:
    """Make the function that totals a formula. Dice as a divisor, and the D66, are refused."""
    match node:
        case Node(value=int(value)):
            return lambda rolls: value
        case Dice(sides=66) | Operation(sign="/", right=Node(value=None)):
            raise NoMatch
        case KeptDice(kept=kept, highest=highest):
            return lambda rolls: next(rolls).read(kept_total, kept, highest)
        case Negation(body=body):
            read = _reader(body)
            return lambda rolls: -read(rolls)
        case Group(body=body):
            return _reader(body)
        case Operation(apply=apply):
            left, right = _reader(node.left), _reader(node.right)
            return lambda rolls: apply(left(rolls), right(rolls))
    return lambda rolls: next(rolls).total


def _working(node: Node, rolls: Iterator[Roll]) -> Msg:
    match node:
        case Node(value=int()):
            return Msg("dice.working.number", number=node.text)
        case KeptDice(kept=kept, highest=highest):
            roll = next(rolls)
            label = roll.label()
            return Msg(label.key, **label.values | {"total": roll.read(kept_total, kept, highest)})
        case Negation(body=body):
            return Msg("dice.working.negation", body=_working(body, rolls))
        case Group(body=body):
            return Msg("dice.working.group", body=_working(body, rolls))
        case Operation(sign=sign, rounding=rounding):
            left, right = _working(node.left, rolls), _working(node.right, rolls)
            return Msg(
                "dice.working.operation", left=left, sign=sign, right=right, rounding=rounding
            )
    return next(rolls).label()
