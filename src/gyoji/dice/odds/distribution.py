"""Distributions over whole numbers, and the arithmetic on them."""

from collections import defaultdict
from collections.abc import Callable
from math import gcd
from operator import add

from msgspec import Struct

from gyoji.dice.odds.budget import Budget, product_cost

type Polynomial = dict[int, int]  # each power, with its coefficient


class Distribution(Struct):
    """Each possible total, lowest first, with its weight out of `denominator`."""

    weights: dict[int, int]
    denominator: int

    @property
    def low(self) -> int:
        return next(iter(self.weights))

    @property
    def high(self) -> int:
        return next(reversed(self.weights))

    def shifted(self, by: int) -> Distribution:
        return Distribution({t + by: w for t, w in self.weights.items()}, self.denominator)

    def negated(self) -> Distribution:
        return Distribution({-t: w for t, w in reversed(self.weights.items())}, self.denominator)


def certain(total: int) -> Distribution:
    return Distribution({total: 1}, 1)


def dice_sum(count: int, sides: int, budget: Budget) -> Distribution:
    """Work out a sum of dice, as the coefficients of ((1 - z^sides) / (1 - z))^count.

    Differentiating that gives each one from three earlier ones, and they are symmetric.
    """
    span = count * (sides - 1)
    denominator = sides**count
    budget.hold(span + 1, denominator.bit_length())
    ways = [1]
    for k in range(1, span // 2 + 1):
        scaled = (count + k - 1) * ways[-1]
        if k >= sides:
            scaled -= (count * sides + sides - k) * ways[-sides]
        if k > sides:
            scaled += (span + sides + 1 - k) * ways[-sides - 1]
        ways.append(scaled // k)
    ways += reversed(ways[: (span + 1) // 2])
    return Distribution(dict(enumerate(ways, count)), denominator)


def successes(count: int, hits: int, out_of: int, budget: Budget) -> Distribution:
    """Work out how many of `count` tries succeed, each with a chance of `hits` in `out_of`."""
    common = gcd(hits, out_of)
    hits, out_of = hits // common, out_of // common
    if out_of == 1:
        return certain(count * hits)
    budget.hold(count + 1, count * (out_of - 1).bit_length())
    misses = out_of - hits
    weights = {0: misses**count}
    for k in range(count):
        weights[k + 1] = weights[k] * (hits * (count - k)) // (misses * (k + 1))
    return Distribution(weights, out_of**count)


def combine(
    left: Distribution, right: Distribution, apply: Callable[[int, int], int], budget: Budget
) -> Distribution:
    """Apply any arithmetic to two independent totals, pair by pair."""
    budget.spend(_pairwise_cost(left, right))
    weights: defaultdict[int, int] = defaultdict(int)
    for a, a_weight in left.weights.items():
        for b, b_weight in right.weights.items():
            weights[apply(a, b)] += a_weight * b_weight
    denominator = left.denominator * right.denominator
    budget.hold(len(weights), denominator.bit_length())
    return Distribution(dict(sorted(weights.items())), denominator)


def plus(left: Distribution, right: Distribution, budget: Budget) -> Distribution:
    """Add two independent totals, by one multiplication, if they are dense enough."""
    denominator = left.denominator * right.denominator
    if right.denominator == 1:
        budget.spend(150 * len(left.weights))
        return left.shifted(right.low)
    width = _width(denominator)
    left_span, right_span = left.high - left.low, right.high - right.low
    cost = product_cost(min(left_span, 10**9) * 8 * width, min(right_span, 10**9) * 8 * width)
    cost += 400 * min(left_span + right_span, 10**9)
    if cost > _pairwise_cost(left, right):
        return combine(left, right, add, budget)
    budget.spend(cost)
    budget.hold(left_span + right_span + 1, denominator.bit_length())
    return _unpack(
        _pack(left, width) * _pack(right, width), width, left.low + right.low, denominator
    )


def products(*pairs: tuple[Polynomial, Polynomial]) -> Polynomial:
    """Add up each pair's product."""
    result: Polynomial = defaultdict(int)
    for left, right in pairs:
        for i, x in left.items():
            for j, y in right.items():
                result[i + j] += x * y
    return result


def _pairwise_cost(left: Distribution, right: Distribution) -> float:
    bits = left.denominator.bit_length(), right.denominator.bit_length()
    return len(left.weights) * len(right.weights) * (300 + product_cost(*bits))


# Weights packed side by side into one number multiply as polynomials do (Kronecker substitution).


def _width(denominator: int) -> int:
    return denominator.bit_length() // 8 + 1


def _pack(distribution: Distribution, width: int) -> int:
    weight = distribution.weights.get
    totals = range(distribution.low, distribution.high + 1)
    return int.from_bytes(
        b"".join([weight(total, 0).to_bytes(width, "little") for total in totals]), "little"
    )


def _unpack(packed: int, width: int, low: int, denominator: int) -> Distribution:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    ways = [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
    return Distribution({total: w for total, w in enumerate(ways, low) if w}, denominator)
