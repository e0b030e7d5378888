"""What the games' bots share: plain answers, and the worth of a dice formula."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from gyoji.dice.formula import throw
from gyoji.dice.rolls import Roll
from gyoji.engine.questions import One, Question
from gyoji.engine.state import Actor, State


def by_default[T](state: State[Any], me: Actor, question: Question[T], rng: Random) -> T:
    """Take the question's default, where that is already the sensible answer."""
    return question.default()


def first_option[T](state: State[Any], me: Actor, question: One[T], rng: Random) -> T:
    return next(iter(question.options))


def at_random[T](state: State[Any], me: Actor, question: Question[T], rng: Random) -> T:
    return question.sample(rng)


class _FixedDice(NamedTuple):
    high: bool

    def roll(self, count: int, sides: int) -> Roll:
        return Roll([sides if self.high else 1] * count, sides)


@lru_cache(maxsize=1024)
def midway(formula: str) -> float:
    """Average a formula's totals with every die at its lowest face, and at its highest."""
    return sum(throw(_FixedDice(high), formula).total for high in (False, True)) / 2
