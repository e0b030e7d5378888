"""Exact odds from the real rules: run them again and again, with dice that walk every outcome."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from random import Random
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
    chances: dict[Result, Fraction] = defaultdict(Fraction)
    ways: dict[tuple[Result, int], int] = defaultdict(int)
    for result, walker in walks(play, answer, most_runs):
        ways[result, walker.out_of] += walker.ways
    for (result, out_of), count in ways.items():
        chances[result] += Fraction(count, out_of)
    return dict(chances)


def walks(
    play: Callable[[Referee], Result], answer: Answerer, most_runs: int, finest: float = 0.0
) -> Iterator[tuple[Result, "Walker"]]:
    """A run for each path. One that has become less likely than `finest` goes on at random."""
    path: list[list[int]] = []
    rng = Random(0)
    for _ in range(most_runs):
        walker = Walker(path, answer, finest, rng)
        yield play(walker), walker
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return
        path[-1][0] += 1
    raise TooManyOutcomes


class Walker(Referee):
    """Follows `path`, a [branch taken, branches] pair for each fork, and extends it."""

    def __init__(self, path: list[list[int]], answer: Answerer, finest: float, rng: Random) -> None:
        self.ways = self.out_of = 1  # the path's chance
        self.guessed = False
        self._path = path
        self._depth = 0
        self._answer = answer
        self._finest, self._rng = finest, rng

    def fork(self, ways: Sequence[int], out_of: int) -> int:
        if self._finest and len(ways) > 1 and self.ways / self.out_of < self._finest:
            self.guessed = True
            return self._rng.choices(range(len(ways)), ways)[0]
        if self._depth == len(self._path):
            self._path.append([0, len(ways)])
        taken = self._path[self._depth][0]
        self._depth += 1
        self.ways *= ways[taken]
        self.out_of *= out_of
        return taken

    def roll(self, count: int, sides: int) -> Roll:
        return _OpenRoll(self, count, sides)

    def pick(self, candidates: Sequence[T]) -> T:
        return candidates[self.fork([1] * len(candidates), len(candidates))]

    def until(self, attempt: Callable[[Referee], T | None]) -> T:
        chances = distribution(attempt, self._answer)
        decisive = [result for result in chances if result is not None]
        scale = lcm(*(chance.denominator for chance in chances.values()))
        ways = [int(chances[result] * scale) for result in decisive]
        return decisive[self.fork(ways, sum(ways))]

    def ask(self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        asked = question()
        answer: T = asked.unasked() if asked.is_settled() else self._answer(actor, asked)
        return answer


class _OpenRoll(Roll):
    """A roll that has not fallen yet. Each reading narrows what it can be."""

    __slots__ = ("_count", "_seen", "_walker")

    def __init__(self, walker: Walker, count: int, sides: int) -> None:
        self._walker, self._count, self.sides = walker, count, sides
        self._seen: Seen = ()

    @property
    def total(self) -> int:  # type: ignore[override]
        total: int = self.read(sum)
        return total

    def read(self, reader: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        readings, ways, out_of = _readings(self._count, self.sides, self._seen, (reader, args))
        reading = readings[self._walker.fork(ways, out_of)]
        self._seen = (*self._seen, ((reader, args), reading))
        return reading

    def label(self) -> Msg:
        return Msg("text.roll", total="?", faces="?")


@lru_cache(maxsize=4096)
def _readings(
    count: int, sides: int, seen: Seen, reader: Reader
) -> tuple[list[Hashable], list[int], int]:
    """Each distinct reading with the ways to roll it, given what has been read already."""
    ways: dict[Hashable, int] = defaultdict(int)
    if reader[0] is sum and not seen:
        ways.update(_totals(count, sides).items())
    else:
        for faces, weight in _handfuls(count, sides):
            if all(read(faces, *args) == reading for (read, args), reading in seen):
                ways[reader[0](faces, *reader[1])] += weight
    return list(ways), list(ways.values()), sum(ways.values())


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
