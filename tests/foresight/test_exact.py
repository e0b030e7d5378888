from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gyoji.dice.rolls import Roll
from gyoji.foresight.exact import TooManyOutcomes, distribution


def hits(faces, target):
    return faces[-1] >= target


def blow(first, second, spot):
    """Reads one roll twice, and another only sometimes."""
    return (first.total + second.total) * spot if first.read(hits, 4) else -spot


def test_the_walk_agrees_with_brute_force():
    ways = Counter(
        blow(Roll(faces[:3], 4), Roll(faces[3:], 4), spot)
        for faces in product(range(1, 5), repeat=5)
        for spot in (1, 2, 3)
    )
    walked = distribution(lambda ref: blow(ref.roll(3, 4), ref.roll(2, 4), ref.pick((1, 2, 3))))
    assert walked == {result: Fraction(count, 4**5 * 3) for result, count in ways.items()}


def test_a_large_pool_costs_one_run_for_each_reading():
    walked = distribution(lambda ref: ref.roll(12, 6).read(hits, 6), most_runs=2)
    assert walked[False] == Fraction(5, 6) ** 12


def test_a_walk_past_its_budget_stops():
    with pytest.raises(TooManyOutcomes):
        distribution(lambda ref: ref.roll(2, 6).total, most_runs=10)
