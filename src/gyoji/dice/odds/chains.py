"""Odds of dice that may be thrown again without end.

One die's generating function is stop(z) / (sides - again(z)). A pool's is a product of powers of
such polynomials, so its coefficients obey a short recurrence and come out exactly, one by one.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, log, sqrt
from operator import mul

from msgspec import Struct

from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.distribution import Distribution, Polynomial, products

TAIL = 10**9  # the listing ends once less than one part in this many remains


class Chain(Struct):
    """`count` dice. `stop` and `again` say how many faces score each amount and then do so."""

    count: int
    sides: int
    stop: Polynomial
    again: Polynomial

    @property
    def mean(self) -> Fraction:
        scored = sum(amount * faces for amount, faces in [*self.stop.items(), *self.again.items()])
        return Fraction(self.count * scored, sum(self.stop.values()))

    @property
    def steps(self) -> list[int]:
        """List what a die can score on its way to another throw, if anything."""
        return [amount for amount in self.again if amount]

    @property
    def progressing(self) -> int:
        """Count the faces that do more than ask for the same throw again."""
        return self.sides - self.again.get(0, 0)

    def reach(self) -> int:
        """Find how far above its lowest the total can go, bar a chance well under the tail's."""
        reach = self.count * (max(self.stop) - min(self.stop))
        if self.steps:
            p = 1 - sum(self.stop.values()) / self.progressing
            throws = (self.count * p + 7 * sqrt(self.count * p)) / (1 - p) - log(TAIL) / log(p)
            reach += ceil(throws) * max(self.steps)
        return reach


def totals(chains: Sequence[Chain], budget: Budget) -> tuple[Distribution, int | None]:
    """Work out the pool's totals, and the cut-off: the one that includes all above it."""
    endless = any(chain.steps for chain in chains)
    length = sum(chain.reach() for chain in chains) + 1
    denominator, series = expand(chains, length, budget)
    weights, left = {}, denominator
    negligible = denominator // TAIL if endless else 0
    total = sum(chain.count * min(chain.stop) for chain in chains)
    for weight in series:
        if left <= negligible:
            break
        if weight:
            weights[total] = weight
            left -= weight
        total += 1
    if left:
        weights[total] = left
    return Distribution(weights, denominator), total if left else None


def mean(chains: Sequence[Chain]) -> Fraction:
    """Give the mean of the whole distribution, with no cut-off."""
    return sum((chain.mean for chain in chains), Fraction())


def expand(chains: Sequence[Chain], length: int, budget: Budget) -> tuple[int, Iterator[int]]:
    """Work out a denominator, and the weights of the `length` lowest totals."""
    depths = [length // min(chain.steps) if chain.steps else 0 for chain in chains]
    deep = list(zip(chains, depths, strict=True))
    bits = sum((chain.count + depth) * chain.progressing.bit_length() for chain, depth in deep)
    budget.hold(length, bits)

    # The series F satisfies a F' = b F.
    a: Polynomial = {0: 1}
    b: Polynomial = {}
    denominator = first = 1
    for chain, depth in deep:
        low = min(chain.stop)
        stop = {amount - low: faces for amount, faces in chain.stop.items()}
        again = {0: chain.progressing} | {step: -chain.again[step] for step in chain.steps}
        for factor, power in (stop, chain.count), (again, -chain.count):
            budget.spend(600 * len(a) * len(factor))
            slope = {k - 1: power * k * c for k, c in factor.items() if k}
            a, b = products((a, factor)), products((b, factor), (a, slope))
        denominator *= chain.progressing ** (chain.count + depth)
        first *= stop[0] ** chain.count * chain.progressing**depth
    budget.spend(length * max(a) * (150 + bits // 5))
    return denominator, _coefficients(a, b, first, length)


def _coefficients(a: Polynomial, b: Polynomial, first: int, length: int) -> Iterator[int]:
    lags = range(1, max(a) + 1)
    slopes = [a.get(j, 0) for j in lags]
    bases = [b.get(j - 1, 0) + j * a.get(j, 0) for j in lags]
    known = [first]
    for k in range(1, length + 1):
        yield known[-1]
        scaled = sum(map(mul, bases, reversed(known), strict=False)) - k * sum(
            map(mul, slopes, reversed(known), strict=False)
        )
        known.append(scaled // (k * a[0]))
