"""Reference values, worked out by the real rules under dice that walk every outcome."""

from fractions import Fraction as F
from random import Random

import pytest

from gyoji.engine.questions import wire
from gyoji.foresight.exact import distribution
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.sheet import Ward
from gyoji.games.shinen.model.terms import Constellation, Edge
from gyoji.games.shinen.rules.actions import Attack
from gyoji.games.shinen.rules.attacks import DODGE
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.magic import suffer_backlash
from tests.games.looking import button_odds
from tests.games.mirror import bot_wins
from tests.games.shinen.table import HIT, choose, duel, evening, live, sheet

rule = pytest.mark.rule
RING = Constellation.RING


def mean(odds, of=lambda result: result):
    return sum(chance * of(result) for result, chance in odds.items())


def backlash(points, ward, mind=99):
    """The odds of each (mind lost, life lost)."""

    def play(ref):
        state, a, _ = duel({"max_mind": mind, "marks": (Ward(RING, ward),), "armour": (5,)})
        suffer_backlash(ref, state, a, points, RING)
        return mind - a.mind, 30 - a.life

    return distribution(play)


@rule("SE-45", "SE-46")
def test_one_point_of_backlash():
    means = [mean(backlash(1, ward), sum) for ward in (0, 1, 2, 3, 5, 7, 9, 10)]
    assert means == [F(11, 2), F(9, 2), F(18, 5), F(14, 5), F(3, 2), F(3, 5), F(1, 10), 0]


def test_two_points_of_backlash_at_ward_three():
    hundredths = [9, 6, 7, 8, 9, 10, 11, 12, 7, 6, 5, 4, 3, 2, 1]
    assert backlash(2, 3) == {(lost, 0): F(n, 100) for lost, n in enumerate(hundredths)}


@rule("SE-47")
@pytest.mark.parametrize(
    ("points", "ward", "mind", "row"),
    [
        (3, 3, 10, (F(42, 5), F(27, 1000), F(197, 500), F(79, 250), F(269, 250))),
        (3, 0, 15, (F(33, 2), 0, F(81, 125), F(23, 40), F(57, 20))),
        (4, 5, 10, (6, F(1, 16), F(1713, 10000), F(227, 2000), F(1449, 5000))),
    ],
)
def test_backlash_overflows_into_life(points, ward, mind, row):
    odds = backlash(points, ward, mind)
    columns = (sum, lambda r: r == (0, 0), lambda r: r[0] == mind, lambda r: r[1] > 0)
    assert tuple(mean(odds, of) for of in (*columns, lambda r: r[1])) == row


def damage(effect, armour=(), mental=False):
    def play(ref):
        state, a, b = duel(second={"armour": armour})
        return land(ref, state, Blow(a, b, effect, mental))

    return distribution(play)


@rule("SE-28")
@pytest.mark.parametrize(
    ("effect", "heavy"),
    [(1, 0), (2, F(1, 100)), (3, F(283, 1000)), (4, F(1657, 2500)), (5, F(44501, 50000))],
)
def test_unarmoured_damage(effect, heavy):
    odds = damage(effect)
    assert (mean(odds), mean(odds, lambda dealt: dealt >= 20)) == (F(11, 2) * effect, heavy)
    assert damage(effect, mental=True) == {2 * effect: 1}


def test_armour_absorbs_as_a_ward_protects():
    assert damage(2, (3,)) == {mind: chance for (mind, _), chance in backlash(2, 3).items()}


@pytest.mark.parametrize(
    ("value", "resists"),
    [(3, F(5, 18)), (4, F(5, 12)), (5, F(7, 12)), (6, F(13, 18)), (7, F(5, 6))],
)
def test_resisting_twelve(value, resists):
    def play(ref):
        state, a, b = duel(second={"physique": value})
        land(ref, state, Blow(a, b, 0, edge=Edge.KNOCK_DOWN))
        return b.prone

    assert distribution(play)[False] == resists


def test_the_odds_on_an_attack_and_on_its_defence():
    state, _, b = duel()
    b.free = 1
    match = live(state, HIT)
    # At equal values, the attack hits when its 2D6 is the higher; a dodge of 13 needs 7.
    assert mean(button_odds(match, "p1", wire(Attack("f2"))), lambda o: o.success) == F(575, 1296)
    choose(match, "p1", "攻撃 → 乙")
    assert mean(button_odds(match, "p2", wire(DODGE)), lambda o: o.success) == F(7, 12)


def test_the_bot_beats_random_play():
    wins = 0
    for seed in range(200):
        sides = ["策", "乱"][:: 1 if seed % 2 else -1]
        state = evening(*(sheet(side, side, armour=(2,), age=20) for side in sides))
        state.story.due = {"fight": True}
        wins += bot_wins(GAME, state, "策", Random(seed))
    assert wins >= 140
