"""The chances of what a piece of play leads to: exact within a budget, and otherwise sampled."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from math import inf, sqrt
from random import Random
from typing import Any, NamedTuple, NoReturn

from msgspec import json

from gyoji.engine.game import Game, Policy
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.state import Actor, State
from gyoji.foresight.copies import copier
from gyoji.foresight.exact import TooManyOutcomes, Walk, mind
from gyoji.foresight.rates import Z95


class Weighed[R: Hashable](NamedTuple):
    chances: dict[R, Fraction]
    # By result, the sum of the squared weights of the runs that were sampled. Empty if exact.
    doubt: dict[R, float]

    @property
    def samples(self) -> int:
        """Give how many equal samples would be as sure; 0 if exact."""
        return round(1 / sum(self.doubt.values())) if self.doubt else 0

    def mean(self, measure: Callable[[R], float]) -> Any:
        """Give a measure's mean, as a `Fraction` if the measure is a whole number."""
        return sum(chance * measure(result) for result, chance in self.chances.items())

    def error(self, measure: Callable[[R], float]) -> float:
        """Give half the width of the mean's 95% interval."""
        mean = self.mean(measure)
        return Z95 * sqrt(sum(w * (measure(r) - mean) ** 2 for r, w in self.doubt.items()))


class _NoCoins(Random):
    """Stops an exact count when a bot decides at random, so that the play is sampled instead."""

    def random(self, *_: object) -> NoReturn:
        raise TooManyOutcomes

    getrandbits = random


class Scales:
    """Finds odds by playing on copies of a state, with fixed dice that tell nothing of a match."""

    def __init__(
        self,
        game: Game[Any],
        state: State[Any],
        policies: Mapping[str, Policy],
        deadline: float = inf,
    ) -> None:
        """Set up the copies. Past the `deadline`, in process time, any play raises `OutOfTime`."""
        self._game, self._policies, self._deadline = game, policies, deadline
        self._saved = json.encode(state)

    @cached_property
    def _copy(self) -> Callable[[], State[Any]]:
        return copier(self._game.decode(self._saved))

    def once[R: Hashable](self, play: Callable[[Referee, Any], R], rng: Random) -> R:
        mind(self._deadline)
        state = self._copy()
        bots = BotReferee(self._game, state, rng)
        bots.policies = self._policies
        return play(bots, state)

    def sampled[R: Hashable](self, play: Callable[[Referee, Any], R], samples: int) -> Weighed[R]:
        rng = Random(0)
        counts = Counter(self.once(play, rng) for _ in range(samples))
        chances = {result: Fraction(n, samples) for result, n in counts.items()}
        return Weighed(chances, {result: n / samples**2 for result, n in counts.items()})

    def weigh[R: Hashable](
        self, play: Callable[[Referee, Any], R], runs: int, finest: float = 0.0
    ) -> Weighed[R]:
        """Find the chances of a play's results. The budget counts runs, so they always repeat.

        With `finest`, only the paths that are less likely than that are sampled.
        """
        state, no_coins = None, _NoCoins(0)

        def afresh(ref: Referee) -> R:
            nonlocal state
            state = self._copy()
            return play(ref, state)

        def answer(actor: Actor, question: Question[Any]) -> Any:
            return self._policies[question.key](state, actor, question, no_coins)

        walk = Walk(answer, runs, finest, self._deadline)
        try:
            return Weighed(walk.chances(afresh), dict(walk.doubt))
        except TooManyOutcomes:
            return self.sampled(play, runs)
