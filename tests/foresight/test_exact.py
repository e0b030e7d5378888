from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil

import pytest

from gyoji.dice.rolls import Roll, conclude, rejoin
from gyoji.foresight.exact import PARTS_A_RUN, TooManyOutcomes, distribution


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


def test_rejoining_walks_the_rest_once_and_changes_no_chance():
    def volley(join, ref):
        hits = 0
        for _ in range(3):
            hits += ref.roll(1, 6).total >= 5
            join(ref, hits)
        return hits * ref.roll(1, 4).total

    whole = distribution(partial(volley, lambda *_: None))
    runs = (1 + 2 + 3) * 6 + 4 * 4  # a die from each count of hits, against 6 × 6 × 6 × 4
    assert distribution(partial(volley, rejoin), most_runs=runs) == whole


def test_the_parts_of_a_sum_are_walked_apart_and_cost_less_than_whole_runs():
    def margins(ref):
        attack = ref.roll(1, 4).total
        return [lambda ref: max(0, attack - ref.roll(1, 6).total)] * 3

    def apart(ref):
        return conclude(ref, margins(ref), lambda total: min(total, 5))

    whole = distribution(lambda ref: min(sum(part(ref) for part in margins(ref)), 5))
    runs = 4 + ceil(4 * 3 * 6 / PARTS_A_RUN)
    assert distribution(apart, most_runs=runs) == whole
    with pytest.raises(TooManyOutcomes):
        distribution(apart, most_runs=runs - 1)


def test_a_sum_is_walked_once_for_each_set_of_facts():
    walked = []

    def second(bonus, ref):
        walked.append(bonus)
        return ref.roll(1, 4).total + bonus

    def play(ref, *, apart=True):
        first = ref.roll(1, 6).total
        part = partial(second, first % 2)
        return conclude(ref, [part], first.__add__, first % 2) if apart else first + part(ref)

    found = distribution(play)
    assert Counter(walked) == {0: 4, 1: 4}
    assert found == distribution(partial(play, apart=False))
