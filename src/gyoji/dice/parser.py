"""The one parser: arithmetic, dice terms and comparisons, from which commands are assembled."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from gyoji.dice import limits
from gyoji.dice.expression import (
    ARITHMETIC,
    Dice,
    Group,
    KeptDice,
    Negation,
    Node,
    Number,
    Operation,
)
from gyoji.errors import BadInput
from gyoji.text.typed import narrow

_TOKENS = re.compile(r"[0-9]+|[<>=!]+|K[HL]|D[HL]|MAX|MIN|T[YZ]|.", re.DOTALL).findall
# What a Japanese input method offers for the signs, beyond their full-width forms.
_TYPED_SIGNS = str.maketrans(
    {"ー": "-", "×": "*", "÷": "/", "≧": ">=", "≦": "<=", "≥": ">=", "≤": "<=", "≠": "<>"}
    | {"「": "[", "」": "]", "、": ","}
)
_ROUNDINGS = {"F": "F", "U": "U", "C": "U", "R": "R"}
_KEEPS = frozenset(["KH", "KL", "DH", "DL", "MAX", "MIN"])
_SPELLINGS = {"=>": ">=", "=<": "<=", "==": "=", "!=": "<>", "=!": "<>", ">>": ">", "<<": "<"}
# The target comes first, so that it can be bound in advance.
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.le,
    "<=": operator.ge,
    ">": operator.lt,
    "<": operator.gt,
    "=": operator.eq,
    "<>": operator.ne,
}


def canonical(word: str) -> str:
    """Spell a command as the parser reads it: half-width and upper case."""
    return (word if word.isascii() else narrow(word).translate(_TYPED_SIGNS)).upper()


class NoMatch(Exception):
    """The text is not the kind of command being tried. It may be another kind, or talk."""


class Comparison(Struct, frozen=True):
    relation: str
    target: int

    @property
    def holds(self) -> Callable[[int], bool]:
        return partial(_RELATIONS[self.relation], self.target)

    def count(self, values: Iterable[int]) -> int:
        return sum(map(self.holds, values))

    def __str__(self) -> str:
        return f"{self.relation}{self.target}"


class Parser:
    """Reads canonical text from left to right.

    A refusal waits for `end`, so that talk which merely starts like a bad command stays talk.
    """

    __slots__ = ("_depth", "_refusal", "ahead", "terms")

    def __init__(self, text: str) -> None:
        self.ahead: list[str] = ["", *reversed(_TOKENS(text))]  # the next token is the last
        self.terms: list[Dice] = []
        self._depth = 0
        self._refusal: BadInput | None = None

    def take(self, token: str) -> bool:
        if self.ahead[-1] != token:
            return False
        self.ahead.pop()
        return True

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise NoMatch

    def refuse(self, key: str, **values: object) -> None:
        self._refusal = self._refusal or BadInput(key, **values)

    def end(self) -> None:
        if self.ahead[-1]:
            raise NoMatch
        if self._refusal:
            raise self._refusal

    def expression(self) -> Node:
        ahead = self.ahead
        node = self._product()
        while (sign := ahead[-1]) == "+" or sign == "-":
            ahead.pop()
            right = self._product()
            if type(right) is Negation:
                sign, right = "-" if sign == "+" else "+", right.body
            node = self._operation(node, sign, right, "")
        return node

    def constant(self) -> int:
        """Read arithmetic without dice."""
        return _value(self.expression())

    def number(self) -> int:
        """Read digits, or arithmetic in brackets."""
        if self.ahead[-1].isdecimal():
            return int(self.ahead.pop())
        return _value(self._group())

    def at_number(self) -> bool:
        return self.ahead[-1].isdecimal() or self.ahead[-1] == "("

    def modifier(self) -> int:
        """Read a modifier such as `+2-1`, if there is one."""
        return self.constant() if self.ahead[-1] in ("+", "-") else 0

    def relation(self) -> str | None:
        token = self.ahead[-1]
        relation = _SPELLINGS.get(token, token)
        if relation not in _RELATIONS:
            return None
        self.ahead.pop()
        return relation

    def comparison(self) -> Comparison | None:
        relation = self.relation()
        return Comparison(relation, self.constant()) if relation else None

    def pool(self, letter: str) -> list[tuple[int, int]]:
        """Read the count and sides of each term in `2B6+3B8`."""
        terms = []
        while True:
            count = self.number()
            self.expect(letter)
            sides = self.number()
            self.check_dice(count, sides)
            terms.append((count, sides))
            if letter not in self.ahead or not self.take("+"):
                return terms
            if not self._at_term(letter):
                self.ahead.append("+")
                return terms

    def _at_term(self, letter: str) -> bool:
        before = self.ahead.copy()
        try:
            self.number()
            return self.ahead[-1] == letter
        except NoMatch:
            return False
        finally:
            self.ahead[:] = before

    def check_dice(self, count: int, sides: int) -> None:
        if count < 0:
            self.refuse("dice.negative_count", count=count)
        elif count > limits.DICE_PER_TERM:
            self.refuse("dice.limit.term", most=limits.DICE_PER_TERM, count=count)
        elif not 1 <= sides <= limits.SIDES:
            self.refuse("dice.limit.sides", most=limits.SIDES, sides=sides)

    def _product(self) -> Node:
        ahead = self.ahead
        node = self._factor()
        while (sign := ahead[-1]) == "*" or sign == "/":
            ahead.pop()
            right = self._factor()
            rounding = _ROUNDINGS[ahead.pop()] if sign == "/" and ahead[-1] in _ROUNDINGS else ""
            node = self._operation(node, sign, right, rounding)
        return node

    def _operation(self, left: Node, sign: str, right: Node, rounding: str) -> Operation:
        apply = ARITHMETIC[sign, rounding]
        value = None
        if sign == "/" and right.value == 0:
            self.refuse("dice.zero_divisor")
            value = left.value  # never used, but it tells a constant from dice
        elif left.value is not None and right.value is not None:
            value = apply(left.value, right.value)
        text = f"{left.text}{sign}{right.text}{rounding}"
        return Operation(text, value, left, sign, right, rounding, apply)

    def _factor(self) -> Node:
        ahead = self.ahead
        token = ahead[-1]
        if token.isdecimal():
            value = int(ahead.pop())
            return self._dice(value) if ahead[-1] == "D" else Number(str(value), value)
        if token == "D":
            return self._dice(None)
        if token == "(":
            group = self._group()
            return self._dice(_value(group)) if ahead[-1] == "D" else group
        return self._signed()

    def _signed(self) -> Node:
        signs = ""
        while self.ahead[-1] in ("+", "-"):
            signs += self.ahead.pop()
        if not signs:
            raise NoMatch
        body = self._factor()
        if signs.count("-") % 2 == 0:
            return body
        return Negation(f"-{body.text}", None if body.value is None else -body.value, body)

    def _group(self) -> Group:
        self.expect("(")
        self._depth += 1
        if self._depth > limits.NESTING:
            raise BadInput("dice.limit.nesting", most=limits.NESTING)
        body = self.expression()
        self._depth -= 1
        self.expect(")")
        return Group(f"({body.text})", body.value, body)

    def _dice(self, count: int | None) -> Dice:
        """Read a dice term. The count or the sides may be left out, but not both."""
        self.ahead.pop()
        sides = self.number() if count is None or self.at_number() else 6
        count = 1 if count is None else count
        self.check_dice(count, sides)
        if self.ahead[-1] in _KEEPS:
            dice: Dice = self._kept(count, sides)
        else:
            dice = Dice(f"{count}D{sides}", None, count, sides)
        self.terms.append(dice)
        return dice

    def _kept(self, count: int, sides: int) -> KeptDice:
        rule = self.ahead.pop()
        if rule in ("MAX", "MIN"):
            rule, number = "KH" if rule == "MAX" else "KL", 1
        else:
            number = self.number() if self.at_number() else 1
        if number < 0:
            self.refuse("dice.negative_count", count=number)
        kept = min(number, count) if rule[0] == "K" else max(count - number, 0)
        text = f"{count}D{sides}{rule}{number}"
        return KeptDice(text, None, count, sides, kept, highest=rule in ("KH", "DL"))


def _value(node: Node) -> int:
    if node.value is None:
        raise NoMatch
    return node.value
