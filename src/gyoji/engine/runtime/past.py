"""Rebuilds the states that a match has been in, for a replay."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from msgspec import json

from gyoji.engine.game import Game
from gyoji.engine.runtime.dice_source import DiceSource, generator
from gyoji.engine.runtime.polls import Diverged
from gyoji.engine.runtime.runner import run_step
from gyoji.engine.runtime.tape import TapeReferee
from gyoji.engine.state import State
from gyoji.engine.storage.checkpoints import decoded_state, state_at
from gyoji.engine.storage.records import PendingDice, Position, Taped


def states_at(game: Game[Any], positions: Iterable[Position]) -> Iterator[State[Any] | None]:
    """Yield each position's state, as far along its tape as today's rules can follow it.

    A step runs once for all the positions that paused in it. None: a state cannot be read.
    """
    state = None
    for pauses in _by_step(positions):
        states: Sequence[State[Any] | None] = [None] * len(pauses)
        with suppress(Exception):
            states = _states_in_step(game, pauses, state)
            state = states[-1]
        yield from states


def _by_step(positions: Iterable[Position]) -> Iterator[list[Position]]:
    """Group the positions of which each only adds to the tape of the one before."""
    pauses: list[Position] = []
    for position in positions:
        if pauses and not _goes_on_from(pauses[-1], position):
            yield pauses
            pauses = []
        pauses.append(position)
    yield pauses


def _goes_on_from(a: Position, b: Position) -> bool:
    same_start = (a.checkpoint, a.halted, a.intake) == (b.checkpoint, b.halted, b.intake)
    return same_start and a.step == b.step and a.tape == b.tape[: len(a.tape)]


def _states_in_step(
    game: Game[Any], pauses: Sequence[Position], earlier: State[Any] | None
) -> list[State[Any]]:
    *passed, last = pauses
    state = state_at(last.checkpoint, game.state, earlier)
    ref = _NotingReferee(game, state, last.tape, [len(position.tape) for position in passed])
    with suppress(Exception):
        run_step(game, ref, state, last)
    copies = {
        each: decoded_state(each, game.state, state) for each in {*ref.noted.values()} if each
    }
    return [copies.get(ref.noted.get(len(position.tape), b""), state) for position in pauses]


class _NotingReferee(TapeReferee):
    """Notes the state at some places on the tape, at which the step once paused."""

    def __init__(
        self, game: Game[Any], state: State[Any], tape: Sequence[Taped], places: Iterable[int]
    ) -> None:
        no_dice = DiceSource(PendingDice(), _refuse_to_throw)
        super().__init__(game, state, tape, no_dice, partial(generator, 0))
        self.noted = dict.fromkeys(places, b"")

    def _next(self) -> Taped:
        if self.cursor in self.noted:
            self.noted[self.cursor] = json.encode(self._state)
        return super()._next()


def _refuse_to_throw(count: int, sides: int) -> NoReturn:
    raise Diverged
