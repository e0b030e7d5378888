"""A game's secret, simultaneous choice of a number, described so that it can be solved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gyoji.engine.referee import Referee
from gyoji.engine.state import Fighter


@dataclass(frozen=True, kw_only=True)
class Bidding:
    """Describes a game's bids to the solver.

    The game's message `bidding.assumes` says what `score` counts and what `play` leaves out.
    """

    key: str  # of the question
    bids: Sequence[int]
    bidders: Callable[[Any], Sequence[Fighter[Any]]]  # of a state that is about to ask it
    # (referee, state, bids by fighter id): from the reveal to the end of the round.
    play: Callable[[Referee, Any, Mapping[str, int]], None]
    score: Callable[[Any, Any], int]  # (state, fighter): what the fighter has left to lose
