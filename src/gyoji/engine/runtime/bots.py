"""Bots playing at full speed: they answer at once, so nothing is taped and nothing runs twice."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from gyoji.dice.rolls import Roll
from gyoji.engine.game import Game
from gyoji.engine.policies import by_default
from gyoji.engine.questions import NoAnswer, Question
from gyoji.engine.referee import Referee
from gyoji.engine.runtime.runner import MOST_STEPS
from gyoji.engine.state import Actor, State
from gyoji.engine.story.flow import step

_LARGEST_TABLE = 8000


@lru_cache(maxsize=64)
def _every_roll(count: int, sides: int) -> list[Roll]:
    """List each way that a few dice can fall, so that throwing them is one look-up."""
    if count > 13 or sides**count > _LARGEST_TABLE:
        return []
    return [Roll(faces, sides) for faces in product(range(1, sides + 1), repeat=count)]


class BotReferee(Referee):
    """Has bots answer every question at once.

    They get the real state, to save a copy. The contract test shows that none peeks.
    """

    def __init__(self, game: Game[Any], state: State[Any], rng: Random) -> None:
        self.decisions = 0  # the prompts that a table would have been sent
        self.policies = game.bot
        self._game = game
        self._state = state
        self._rng = rng
        self._random = rng.random

    def roll(self, count: int, sides: int) -> Roll:
        random = self._random
        if table := _every_roll(count, sides):
            return table[int(random() * len(table))]
        return Roll([int(random() * sides) + 1 for _ in range(count)], sides)

    def pick[T](self, candidates: Sequence[T]) -> T:
        return candidates[int(self._random() * len(candidates))]

    def ask[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        return self._answer(actor, question())

    def ask_all[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        changeable: bool = False,
    ) -> list[tuple[Asked, T]]:
        return [(actor, self._answer(actor, question(actor))) for actor in actors]

    def _answer[T](self, actor: Actor, question: Question[T]) -> T:
        if question.is_settled():
            return question.unasked()
        self.decisions += 1
        policy = self.policies.get(question.key, by_default)
        answer: T = policy(self._state, actor, question, self._rng)
        return answer

    def play_out(self, after_step: Callable[[], None] | None = None) -> None:
        """Play until the match is over, or until it is plain that it never will be."""
        game, state = self._game, self._state
        for _ in range(MOST_STEPS):
            if state.over:
                return
            try:
                step(game, self, state)
            except NoAnswer:
                continue
            finally:
                if after_step:
                    after_step()
