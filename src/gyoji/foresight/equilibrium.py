"""Mixed strategies for two players that cannot be exploited."""

from collections.abc import Sequence

type Matrix = Sequence[Sequence[float]]  # what the row player wins from the column player
type Mix = list[float]


def _normalised(weights: Sequence[float]) -> Mix:
    kept = [max(0.0, weight) for weight in weights]
    return [weight / sum(kept) for weight in kept]


def _opposed(matrix: Matrix) -> Matrix:
    return [[-payoff for payoff in column] for column in zip(*matrix, strict=True)]


def guarantee(matrix: Matrix, mix: Mix) -> float:
    """Give what the row player's mix wins against the best reply."""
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
    """Find both players' mixes, and how much the two would gain in all by their best replies."""
    rows, columns = _maximin(matrix), _maximin(_opposed(matrix))
    return [rows, columns], max(
        0.0, -guarantee(matrix, rows) - guarantee(_opposed(matrix), columns)
    )
