"""Mixed strategies for three or more players, from few plays.

A play is dear and the ways to combine moves are many, so each player's gain is taken to be a sum
with a term for each other player. Every play then teaches something about every such pair.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from gyoji.foresight.equilibrium import Mix

type Array = NDArray[Any]
# Plays one move for each player, and returns what each one gains.
type Payoffs = Callable[[Sequence[int]], Sequence[float]]

_BATCHES = 4
_EXPLORING = 0.2  # the share of moves that are drawn at random rather than from the mixes so far
_CAUTION = 30  # the more, the more plays it takes to move a term away from zero
_SOFTNESS = 4  # moves whose gains are within about this many standard errors share a mix
_STEPS = 600
_DRAWS = 40


def estimate(payoffs: Payoffs, players: int, moves: int, plays: int) -> tuple[list[Mix], float]:
    """Estimate the mixes, and how much the players would gain in all by their best replies.

    Moves are ordered, like bids. Each batch is played near the mixes that the last one led to.
    """
    with threadpool_limits(1):  # the matrices are small, and idle threads would spin meanwhile
        return _estimate(payoffs, players, moves, plays)


def _estimate(payoffs: Payoffs, players: int, moves: int, plays: int) -> tuple[list[Mix], float]:
    rng, batch = np.random.default_rng(0), max(2, plays // _BATCHES)
    mixes = np.full((players, moves), 1 / moves)
    played: list[list[int]] = []
    gains: list[Sequence[float]] = []
    for _ in range(_BATCHES):
        tried = (1 - _EXPLORING) * mixes + _EXPLORING / moves
        drawn = np.column_stack([rng.choice(moves, batch, p=mix) for mix in tried]).tolist()
        played += drawn
        gains += map(payoffs, drawn)
        fits = [_Fit(me, moves, np.array(played), np.array(gains)) for me in range(players)]
        error = float(np.std(gains, axis=0).mean()) / len(gains) ** 0.5
        mixes = _soft_equilibrium(np.array([fit.table for fit in fits]), _SOFTNESS * error or 1)
    return mixes.tolist(), sum(fit.regret(mixes, rng) for fit in fits)


def _likeness(moves: int) -> Array:
    """Give how alike the terms of any two pairs of moves are expected to be."""
    mine, theirs = np.divmod(np.arange(moves**2), moves)
    gap = mine - theirs
    traits = [(1, mine), (1, theirs), (0.5, gap), (0.5, np.sign(gap)), (0.3, np.arange(moves**2))]
    alike: Array = np.sum([weight * np.equal.outer(each, each) for weight, each in traits], axis=0)
    return alike


class _Fit:
    """One player's terms, by Bayesian linear regression."""

    def __init__(self, me: int, moves: int, played: Array, gains: Array) -> None:
        self._me, self._moves = me, moves
        others = np.delete(played, me, axis=1)
        pairs = np.eye(moves**2)[played[:, [me]] * moves + others].reshape(len(played), -1)
        gain = gains[:, me] - gains[:, me].mean()
        prior = np.kron(np.eye(others.shape[1]), _CAUTION * np.linalg.inv(_likeness(moves)))
        self._precision = pairs.T @ pairs + prior
        self._terms = np.linalg.solve(self._precision, pairs.T @ gain)
        self._noise = np.std(gain - pairs @ self._terms)
        self.table = self._tabled(self._terms)

    def _tabled(self, terms: Array) -> Array:
        """Arrange the terms by player, own move and their move. Against oneself they are zero."""
        return np.insert(terms.reshape(-1, self._moves, self._moves), self._me, 0, axis=0)

    def regret(self, mixes: Array, rng: np.random.Generator) -> float:
        """Average the regret over tables that fit the plays.

        The solved one alone understates it.
        """
        shocks = rng.normal(0, self._noise, (len(self._terms), _DRAWS))
        offsets = np.linalg.solve(np.linalg.cholesky(self._precision).T, shocks).T
        tables = [self._tabled(self._terms + offset) for offset in offsets]
        gains = np.einsum("tpab,pb->ta", tables, mixes)
        return float(np.mean(gains.max(axis=1) - gains @ mixes[self._me]))


def _soft_equilibrium(tables: Array, softness: float) -> Array:
    """Find mixes by fictitious play. Replies are logit, as best ones would follow the noise."""
    mixes = np.full(tables.shape[1:3], 1 / tables.shape[2])
    for step in range(_STEPS):
        gains = np.einsum("mpab,pb->ma", tables, mixes)
        replies = np.exp((gains - gains.max(axis=1, keepdims=True)) / softness)
        mixes += (replies / replies.sum(axis=1, keepdims=True) - mixes) * 2 / (step + 4)
    return mixes
