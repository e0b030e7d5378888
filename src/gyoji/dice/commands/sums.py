"""Commands that come to one number: `2D6+1>=7`, `D66` and `C(1+2)`."""

import re
from collections import Counter
from itertools import product

from gyoji.dice.cup import Cup, D66Order, LoadedCup
from gyoji.dice.expression import Dice, Group, Node
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.distribution import Distribution, certain
from gyoji.dice.odds.report import Odds
from gyoji.dice.odds.terms import of_d66, of_node
from gyoji.dice.parser import Comparison, NoMatch, Parser
from gyoji.dice.result import SUCCESSES, Result, Verdict
from gyoji.dice.system import Command, System
from gyoji.text.message import Lang

_D66_ORDERS: dict[str, D66Order] = {"D66A": "A", "D66S": "A", "D66D": "D", "D66N": "N"}
_IDLE_MARKS = re.compile(r"(?<![\d)CFRU])\+|(?<!\d)0+(?=\d)")  # unary plus, leading zeros


class Sum(Command):
    tree: Node
    check: Comparison | None
    system: System
    has_naturals: bool

    def roll(self, cup: Cup, lang: Lang) -> Result:
        tree = self.tree
        total, working = tree.roll(cup, self.system.style)
        if type(tree) is Dice and tree.count <= 1:
            text = f"({self.text}) ＞ {total}"
        else:
            text = f"({self.text}) ＞ {working} ＞ {total}"
        verdict = None
        if self.has_naturals:
            verdict = self.system.naturals.get(sum(cup.last(2)))
        if verdict is None and self.check:
            verdict = Verdict.SUCCESS if self.check.holds(total) else Verdict.FAILURE
        if verdict:
            text = f"{text} ＞ {self.system.announce(verdict, lang)}"
        return Result(text, total, verdict)

    def odds(self) -> Odds:
        if self.has_naturals:
            return self._odds_throw_by_throw()
        totals = of_node(self.tree, self.system.style.d66, Budget())
        return Odds(self.text, totals, self.check.holds if self.check else None)

    def _odds_throw_by_throw(self) -> Odds:
        """Work out the odds from each throw, since the total alone may not tell the verdict."""
        results = [self.roll(LoadedCup(faces), "ja") for faces in product(range(1, 7), repeat=2)]
        totals = Counter(sorted(result.total or 0 for result in results))
        passing = {result.total for result in results if result.verdict in SUCCESSES}
        return Odds(
            self.text,
            Distribution(totals, len(results)),
            passing.__contains__ if self.check else None,
            verdicts=Counter(result.verdict for result in results),
        )


class D66(Command):
    order: D66Order

    def roll(self, cup: Cup, lang: Lang) -> Result:
        total = cup.d66(self.order)
        return Result(f"({self.text}) ＞ {total}", total)

    def odds(self) -> Odds:
        return Odds(self.text, of_d66(self.order))


class Calculation(Command):
    value: int

    def roll(self, cup: Cup, lang: Lang) -> Result:
        return Result(f"{self.text} ＞ {self.value}", self.value)

    def odds(self) -> Odds:
        return Odds(self.text, certain(self.value))


def parse_sum(text: str, system: System) -> Sum | D66:
    if text == "D66" or text in _D66_ORDERS:
        return D66(text, _D66_ORDERS.get(text, system.style.d66))
    parser = Parser(text)
    tree = parser.expression()
    if tree.value is not None:
        raise NoMatch
    check, text = None, tree.text
    if relation := parser.relation():
        if parser.take("?"):
            text = f"{text}{relation}?"
        else:
            check = Comparison(relation, parser.constant())
            text = f"{text}{relation}{check.target}"
    parser.end()
    has_naturals = relation == ">=" and bool(system.naturals) and _are_two_d6(parser.terms)
    return Sum(text, tree, check, system, has_naturals)


def _are_two_d6(terms: list[Dice]) -> bool:
    return sum(t.count for t in terms) == 2 and all(t.sides == 6 for t in terms if t.count)


def parse_calculation(text: str, system: System) -> Calculation:
    parser = Parser(text)
    parser.expect("C")
    tree = parser.expression()
    if tree.value is None:
        raise NoMatch
    parser.end()
    shown = _IDLE_MARKS.sub("", text[1:]).replace("U", "C")
    bracketed = isinstance(tree, Group) and shown[0] == "("
    return Calculation(f"c{shown}" if bracketed else f"c({shown})", tree.value)
