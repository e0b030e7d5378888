"""Dice that are not added up: `5B6>=4` counts successes and `20TY6` tallies faces."""

from collections import Counter
from collections.abc import Iterable

from gyoji.dice import limits
from gyoji.dice.cup import Cup
from gyoji.dice.expression import listed
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.distribution import Distribution, certain, plus, successes
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import Comparison, NoMatch, Parser
from gyoji.dice.result import Result, word
from gyoji.dice.system import Command, System
from gyoji.errors import BadInput
from gyoji.text.message import Lang

type Terms = list[tuple[int, int]]  # each term's count and sides


def spell(terms: Terms, letter: str) -> str:
    return "+".join([f"{count}{letter}{sides}" for count, sides in terms])


def count_successes(tries: Iterable[tuple[int, int, int]], budget: Budget) -> Distribution:
    """Work out the odds of each number of successes, from groups of (tries, hits, out of)."""
    first, *others = [successes(*group, budget) for group in tries] or [certain(0)]
    for other in others:
        first = plus(first, other, budget)
    return first


class Pool(Command):
    terms: Terms
    check: Comparison | None

    def roll(self, cup: Cup, lang: Lang) -> Result:
        faces: list[int] = []
        for count, sides in self.terms:
            faces += cup.throw(count, sides)
        text = f"({self.text}) ＞ {listed(faces)}"
        if self.check is None:
            return Result(text)
        hits = self.check.count(faces)
        return Result(f"{text} ＞ {word('successes', lang)}{hits}", hits)

    def odds(self) -> Odds:
        if self.check is None:
            raise BadInput("dice.odds.no_target", command=self.text)
        tries = [(n, self.check.count(range(1, sides + 1)), sides) for n, sides in self.terms]
        return Odds(self.text, count_successes(tries, Budget()), counts_successes=True)


class Tally(Command):
    count: int
    sides: int
    shows_zeros: bool

    def roll(self, cup: Cup, lang: Lang) -> Result:
        faces = cup.throw(self.count, self.sides)
        seen = Counter(faces)
        shown = range(1, self.sides + 1) if self.shows_zeros else sorted(seen)
        tally = ", ".join([f"[{face}]×{seen[face]}" for face in shown])
        return Result(f"({self.text}) ＞ {listed(faces)} ＞ {tally}")


def parse_pool(text: str, system: System) -> Pool:
    parser = Parser(text)
    terms = parser.pool("B")
    check = parser.comparison()
    parser.end()
    return Pool(f"{spell(terms, 'B')}{check or ''}", terms, check)


def parse_tally(text: str, system: System) -> Tally:
    parser = Parser(text)
    letters = "TZ" if "TZ" in text else "TY"
    count = parser.number()
    parser.expect(letters)
    sides = parser.number()
    if count < 1 or sides < 1:
        raise NoMatch
    if sides > limits.TALLY_SIDES:
        parser.refuse("dice.limit.tally", most=limits.TALLY_SIDES)
    parser.check_dice(count, sides)
    parser.end()
    return Tally(f"{count}{letters}{sides}", count, sides, shows_zeros=letters == "TZ")
