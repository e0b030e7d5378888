"""The odds of keeping the highest few of many dice."""

from itertools import accumulate
from math import comb
from operator import add

from gyoji.dice.odds.budget import Budget, product_cost
from gyoji.dice.odds.distribution import Distribution, certain, products


def keep_highest(die: Distribution, count: int, kept: int, budget: Budget) -> Distribution:
    """Work out the sum of the highest dice, by the lowest face kept and how many beat it.

    A die's weights seldom change from one face to the next. So the higher dice are multiplied in
    as those few changes, and running sums at the end, one for each die, undo that.
    """
    if kept == 0:
        return certain(0)
    weight_of, low = die.weights.get, die.low
    changes = {
        face: change
        for face in range(low + 1, die.high + 2)
        if (change := weight_of(face, 0) - weight_of(face - 1, 0))
    }
    denominator = die.denominator**count
    bits, length = denominator.bit_length(), kept * (die.high - low) + 1
    budget.hold(length, bits)
    terms = kept if len(changes) == 1 else length * len(changes) // 8
    per_case = terms * (300 + product_cost(bits, kept) / 2) + product_cost(bits, count)
    budget.spend(len(die.weights) * (kept * per_case + 2 * product_cost(bits, bits)))

    by_higher = [[0] * (length + kept) for _ in range(kept)]
    below = 0
    for face, weight in die.weights.items():
        higher = {1: weight_of(face + 1, 0)}
        higher |= {other - face: change for other, change in changes.items() if other > face + 1}
        start, excess = kept * (face - low), {0: 1}
        for row, ways in zip(by_higher, _placings(count, kept, below, weight), strict=True):
            for amount, coefficient in excess.items():
                row[start + amount] += ways * coefficient
            excess = products((excess, higher))
        below += weight

    weights = by_higher.pop()
    while by_higher:
        weights = list(map(add, accumulate(weights), by_higher.pop(), strict=False))
    return Distribution({t: w for t, w in enumerate(weights, kept * low) if w}, denominator)


def _placings(count: int, kept: int, below: int, weight: int) -> list[int]:
    """Count the ways to place 0, 1, 2... higher dice and leave a face the lowest kept.

    The other dice must show at most that face, and only those dropped may show less.
    """
    dropped = count - kept
    rest, one_too_many = (below + weight) ** dropped, below ** (dropped + 1)
    placings = []
    for others in range(dropped + 1, count + 1):
        rest = (below + weight) * rest - comb(others - 1, dropped) * one_too_many
        one_too_many *= weight
        placings.append(comb(count, others) * rest)
    return placings[::-1]
