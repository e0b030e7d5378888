"""Finds exact odds by running the real rules once for each way that the dice can fall."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, factorial, inf, lcm, prod
from random import Random
from typing import Any, NamedTuple, NoReturn

from msgspec import json

from gyoji.dice.rolls import ExactRoller, Roll
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.engine.state import Actor
from gyoji.text.message import Msg

type Answerer = Callable[[Actor, Question[Any]], Any]
type Reader = tuple[Callable[..., Hashable], tuple[Hashable, ...]]
type Seen = tuple[tuple[Reader, Hashable], ...]

MOST_HANDFULS = 300_000
# A part of a sum copies no state and replays none of what led to it, so a run pays for this many.
PARTS_A_RUN = 16


class TooManyOutcomes(Exception):
    """Raised when there are more outcomes than the budget allows."""


class OutOfTime(Exception):
    """Raised when working out the odds has passed its deadline."""


def mind(deadline: float) -> None:
    if time.process_time() > deadline:
        raise OutOfTime


def take_default(actor: Actor, question: Question[Any]) -> Any:
    return question.default()


def distribution[Result: Hashable](
    play: Callable[[Referee], Result], answer: Answerer = take_default, most_runs: int = 1_000_000
) -> dict[Result, Fraction]:
    """Find the chance of each result of `play`, which must start from a fresh state each time."""
    return Walk(answer, most_runs).chances(play)


class _Rejoined(BaseException):
    """Ends a run whose rest is walked later, once for all the runs that bring the same facts."""


class _Concluded(BaseException):
    def __init__(self, ways: list[tuple[Any, int]], out_of: int) -> None:
        self.ways, self.out_of = ways, out_of


class _Start(NamedTuple):
    """Where a walk takes up: one path that leads there, and the chance of them all."""

    path: tuple[list[int], ...] = ()
    joins: int = 0  # passed on the way, the last being the start itself
    chance: Fraction = Fraction(1)


class Walk:
    """Makes a run for each path. One that becomes less likely than `finest` goes on at random."""

    def __init__(
        self, answer: Answerer, most_runs: int, finest: float = 0.0, deadline: float = inf
    ) -> None:
        self.answer, self.finest, self._deadline = answer, finest, deadline
        self.doubt: dict[Any, float] = defaultdict(float)  # the squared chances of guessed runs
        self._budget = most_runs * PARTS_A_RUN
        self._sums: dict[bytes, tuple[dict[int, int], int]] = {}  # by their facts

    @cached_property
    def rng(self) -> Random:
        return Random(0)

    def chances[Result: Hashable](
        self, play: Callable[[Referee], Result]
    ) -> dict[Result, Fraction]:
        ways, out_of = self.ways(play)
        return {result: Fraction(count, out_of) for result, count in ways.items()}

    def ways[Result: Hashable](
        self, play: Callable[[Referee], Result], cost: int = PARTS_A_RUN
    ) -> tuple[dict[Result, int], int]:
        """Give the ways to each result, and what they are out of."""
        endings: list[tuple[Result, int, int]] = []
        starts = {(0, b""): _Start()}
        while starts:  # oldest first, so every way into a start is counted before it is walked
            start = starts.pop(next(iter(starts)))
            for walker in self._walkers(start, cost):
                try:
                    result = play(walker)
                except _Rejoined as rejoined:
                    key, chance = (start.joins + 1, rejoined.args[0]), walker.chance
                    chance += starts[key].chance if key in starts else 0
                    starts[key] = _Start(tuple(map(list, walker.path)), start.joins + 1, chance)
                except _Concluded as end:
                    out_of = walker.out_of * end.out_of
                    endings += [(result, walker.ways * n, out_of) for result, n in end.ways]
                else:
                    endings.append((result, walker.ways, walker.out_of))
                    if walker.guessed:
                        self.doubt[result] += (walker.ways / walker.out_of) ** 2
        scale = lcm(*{out_of for _, _, out_of in endings})
        ways: dict[Result, int] = defaultdict(int)
        for result, count, out_of in endings:
            ways[result] += count * (scale // out_of)
        return ways, scale

    def sum_of(
        self, parts: Sequence[Callable[[Any], int]], facts: tuple[object, ...]
    ) -> tuple[dict[int, int], int]:
        """Give the ways to each sum of independent parts, and what they are out of."""
        if (key := json.encode(facts)) in self._sums:
            return self._sums[key]
        totals, out_of = {0: 1}, 1
        for part in parts:
            ways, scale = self.ways(part, cost=1)
            totals, out_of = _add(totals, ways), out_of * scale
        if facts:
            self._sums[key] = totals, out_of
        return totals, out_of

    def _walkers(self, start: _Start, cost: int) -> Iterator[Walker]:
        path, fixed = list(start.path), len(start.path)
        while self._budget >= cost:
            self._budget -= cost
            mind(self._deadline)
            yield Walker(self, start, path)
            while len(path) > fixed and path[-1][0] + 1 == path[-1][1]:
                path.pop()
            if len(path) == fixed:
                return
            path[-1][0] += 1
        raise TooManyOutcomes


class Walker(Referee, ExactRoller):
    """Follows `path`, a [branch taken, branches] pair for each fork, and extends it."""

    def __init__(self, walk: Walk, start: _Start, path: list[list[int]]) -> None:
        self.ways = self.out_of = 1  # the path's chance
        self.guessed = False
        self.path = path
        self._walk, self._start = walk, start
        self._answer, self._finest = walk.answer, walk.finest
        self._depth = self._joins = 0

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, self.out_of)

    def fork(self, ways: Sequence[int], out_of: int) -> int:
        if self._finest and len(ways) > 1 and self.ways / self.out_of < self._finest:
            self.guessed = True
            return self._walk.rng.choices(range(len(ways)), ways)[0]
        if self._depth == len(self.path):
            self.path.append([0, len(ways)])
        taken = self.path[self._depth][0]
        self._depth += 1
        self.ways *= ways[taken]
        self.out_of *= out_of
        return taken

    def rejoin(self, facts: tuple[object, ...]) -> None:
        if self._finest:  # a guess cannot be followed again
            return
        self._joins += 1
        if self._joins > self._start.joins:
            raise _Rejoined(json.encode(facts))
        self.ways, self.out_of = self._start.chance.as_integer_ratio()

    def conclude(
        self,
        parts: Sequence[Callable[[Any], int]],
        result: Callable[[int], Hashable],
        facts: tuple[object, ...],
    ) -> NoReturn:
        if self._finest:  # its doubt could not be told
            raise TooManyOutcomes
        totals, out_of = self._walk.sum_of(parts, facts)
        raise _Concluded([(result(total), ways) for total, ways in totals.items()], out_of)

    def roll(self, count: int, sides: int) -> Roll:
        return _OpenRoll(self, count, sides)

    def pick[T](self, candidates: Sequence[T]) -> T:
        return candidates[self.fork([1] * len(candidates), len(candidates))]

    def until[T](self, attempt: Callable[[Referee], T | None]) -> T:
        chances = distribution(attempt, self._answer)
        decisive = [result for result in chances if result is not None]
        scale = lcm(*(chance.denominator for chance in chances.values()))
        ways = [int(chances[result] * scale) for result in decisive]
        return decisive[self.fork(ways, sum(ways))]

    def ask[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        asked = question()
        answer: T = asked.unasked() if asked.is_settled() else self._answer(actor, asked)
        return answer


class _OpenRoll(Roll):
    """A roll whose faces are not fixed yet. Each reading narrows what it can be."""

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
    """List each distinct reading with the ways to roll it, given what has been read already."""
    ways: dict[Hashable, int] = defaultdict(int)
    if reader[0] is sum and not seen:
        ways.update(_totals(count, sides).items())
    else:
        for faces, weight in _handfuls(count, sides):
            if all(read(faces, *args) == reading for (read, args), reading in seen):
                ways[reader[0](faces, *reader[1])] += weight
    return list(ways), list(ways.values()), sum(ways.values())


def _totals(count: int, sides: int) -> dict[int, int]:
    return reduce(_add, [dict.fromkeys(range(1, sides + 1), 1)] * count, {0: 1})


def _add(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    """Count the ways to each sum of two independent numbers."""
    sums: dict[int, int] = defaultdict(int)
    for one, ways in first.items():
        for other, more in second.items():
            sums[one + other] += ways * more
    return sums


@lru_cache(maxsize=64)
def _handfuls(count: int, sides: int) -> list[tuple[tuple[int, ...], int]]:
    """List every sorted set of faces, with the number of orders in which it can fall."""
    if comb(count + sides - 1, count) > MOST_HANDFULS:
        raise TooManyOutcomes
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]
