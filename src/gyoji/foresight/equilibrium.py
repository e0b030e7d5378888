"""Mixed strategies that cannot be exploited."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

Matrix: TypeAlias = Sequence[Sequence[float]]  # what the row player wins from the column player
Mix: TypeAlias = list[float]
# Plays one move for each player, and returns what each one gains.
Payoffs: TypeAlias = Callable[[Sequence[int]], Sequence[float]]


def _normalised(weights: Sequence[float]) -> Mix:
    kept = [max(0.0, weight) for weight in weights]
    return [weight / sum(kept) for weight in kept] if any(kept) else [1 / len(kept)] * len(kept)


def _opposed(matrix: Matrix) -> Matrix:
    return [[-payoff for payoff in column] for column in zip(*matrix, strict=True)]


def guarantee(matrix: Matrix, mix: Mix) -> float:
    """What the row player's mix wins against the best reply."""
    columns = zip(*matrix, strict=True)
    return min(sum(p * payoff for p, payoff in zip(mix, c, strict=True)) for c in columns)


def _maximin(matrix: Matrix) -> Mix:
    from highspy import Highs, kHighsInf

    program = Highs()  # type: ignore[no-untyped-call]
    program.silent()
    mix = [program.addVariable(0, 1) for _ in matrix]
    floor = program.addVariable(-kHighsInf, kHighsInf)
    program.addConstr(program.qsum(mix) == 1)
    for column in zip(*matrix, strict=True):
        wins = program.qsum(p * payoff for p, payoff in zip(mix, column, strict=True))
        program.addConstr(wins >= floor)
    program.maximize(floor)
    return _normalised(list(map(float, program.vals(mix))))


def solve(matrix: Matrix) -> tuple[list[Mix], float]:
    """Both players' mixes, and how much the two would gain in all by their best replies."""
    rows, columns = _maximin(matrix), _maximin(_opposed(matrix))
    return [rows, columns], max(
        0.0, -guarantee(matrix, rows) - guarantee(_opposed(matrix), columns)
    )


def _trial(payoffs: Payoffs, mixes: list[Mix], rng: Random) -> list[list[float]]:
    """What each move of each player gains over their mix, against one draw of the others'."""
    drawn = [rng.choices(range(len(mix)), mix)[0] for mix in mixes]
    regrets = []
    for me, mix in enumerate(mixes):
        gains = [payoffs([*drawn[:me], move, *drawn[me + 1 :]])[me] for move in range(len(mix))]
        usual = sum(p * gain for p, gain in zip(mix, gains, strict=True))
        regrets.append([gain - usual for gain in gains])
    return regrets


def _add(totals: list[list[float]], more: list[list[float]], weight: float = 1) -> None:
    for total, row in zip(totals, more, strict=True):
        total[:] = [so_far + weight * one for so_far, one in zip(total, row, strict=True)]


def estimate(payoffs: Payoffs, players: int, moves: int, plays: int) -> tuple[list[Mix], float]:
    """By regret matching, which promises no equilibrium among three or more.

    So the last third of the plays measure how much the players would gain by their best replies.
    Noise makes that figure too high rather than too low.
    """
    rng, third = Random(0), max(1, plays // (3 * players * moves))
    regrets, played, gains = ([[0.0] * moves for _ in range(players)] for _ in range(3))
    for lap in range(2 * third):
        mixes = list(map(_normalised, regrets))
        _add(played, mixes, lap + 1)
        _add(regrets, _trial(payoffs, mixes, rng))
    mixes = list(map(_normalised, played))
    for _ in range(third):
        _add(gains, _trial(payoffs, mixes, rng), 1 / third)
    return mixes, sum(map(max, gains))
