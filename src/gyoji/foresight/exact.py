"""Exact odds from the real rules: run them again and again, with dice that walk every outcome."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, TypeAlias, TypeVar

from gyoji.dice.rolls import Roll
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.engine.state import Actor
from gyoji.text.message import Msg

T = TypeVar("T")
Result = TypeVar("Result", bound=Hashable)
Answerer: TypeAlias = Callable[[Actor, Question[Any]], Any]
Reader: TypeAlias = tuple[Callable[..., Hashable], tuple[Hashable, ...]]
Seen: TypeAlias = tuple[tuple[Reader, Hashable], ...]

MOST_HANDFULS = 300_000


class TooManyOutcomes(Exception):
    """The walk is past its budget."""


def take_default(actor: Actor, question: Question[Any]) -> Any:
    return question.default()


def distribution(
    play: Callable[[Referee], Result], answer: Answerer = take_default, most_runs: int = 1_000_000
) -> dict[Result, Fraction]:
    """The chance of each result of `play`, which must start from a fresh state each time."""
    ways: dict[tuple[Result, int], int] = defaultdict(int)
    path: list[list[int]] = []
    for _ in range(most_runs):
        walker = _Walker(path, answer)
        result = play(walker)
        ways[result, walker.out_of] += walker.ways
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            chances: dict[Result, Fraction] = defaultdict(Fraction)
            for (result, out_of), count in ways.items():
                chances[result] += Fraction(count, out_of)
            return dict(chances)
        path[-1][0] += 1
    raise TooManyOutcomes


class _Walker(Referee):
    """Follows `path`, a [branch taken, branches] pair for each fork, and extends it."""

    def __init__(self, path: list[list[int]], answer: Answerer) -> None:
        self.ways = self.out_of = 1
        self._path = path
        self._depth = 0
        self._answer = answer

    def fork(self, branches: int) -> int:
        if self._depth == len(self._path):
            self._path.append([0, branches])
        self._depth += 1
        return self._path[self._depth - 1][0]

    def roll(self, count: int, sides: int) -> Roll:
        return _OpenRoll(self, count, sides)

    def pick(self, candidates: Sequence[T]) -> T:
        self.out_of *= len(candidates)
        return candidates[self.fork(len(candidates))]

    def until(self, attempt: Callable[[Referee], T | None]) -> T:
        chances = distribution(attempt, self._answer)
        decisive = [(result, chance) for result, chance in chances.items() if result is not None]
        result, chance = decisive[self.fork(len(decisive))]
        chance /= 1 - chances.get(None, 0)
        self.ways *= chance.numerator
        self.out_of *= chance.denominator
        return result

    def ask(self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        asked = question()
        answer: T = asked.unasked() if asked.is_settled() else self._answer(actor, asked)
        return answer


class _OpenRoll(Roll):
    """A roll that has not fallen yet. Each reading narrows what it can be."""

    __slots__ = ("_count", "_seen", "_walker")

    def __init__(self, walker: _Walker, count: int, sides: int) -> None:
        self._walker, self._count, self.sides = walker, count, sides
        self._seen: Seen = ()

    @property
    def total(self) -> int:  # type: ignore[override]
        total: int = self.read(sum)
        return total

    def read(self, reader: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        readings, out_of = _readings(self._count, self.sides, self._seen, (reader, args))
        reading, ways = readings[self._walker.fork(len(readings))]
        self._walker.ways *= ways
        self._walker.out_of *= out_of
        self._seen = (*self._seen, ((reader, args), reading))
        return reading

    def label(self) -> Msg:
        return Msg("text.roll", total="?", faces="?")


@lru_cache(maxsize=4096)
def _readings(
    count: int, sides: int, seen: Seen, reader: Reader
) -> tuple[list[tuple[Hashable, int]], int]:
    """Each distinct reading with the ways to roll it, given what has been read already."""
    ways: dict[Hashable, int] = defaultdict(int)
    if reader[0] is sum and not seen:
        ways.update(_totals(count, sides).items())
    else:
        for faces, weight in _handfuls(count, sides):
            if all(read(faces, *args) == reading for (read, args), reading in seen):
                ways[reader[0](faces, *reader[1])] += weight
    return list(ways.items()), sum(ways.values())


def _totals(count: int, sides: int) -> dict[int, int]:
    totals = {0: 1}
    for _ in range(count):
        grown: dict[int, int] = defaultdict(int)
        for total, ways in totals.items():
            for face in range(1, sides + 1):
                grown[total + face] += ways
        totals = grown
    return totals


@lru_cache(maxsize=64)
def _handfuls(count: int, sides: int) -> list[tuple[tuple[int, ...], int]]:
    """Every sorted handful, with the number of orders in which it can fall."""
    if comb(count + sides - 1, count) > MOST_HANDFULS:
        raise TooManyOutcomes
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]
