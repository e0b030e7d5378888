from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from icepool import Again, Die, d

import gyoji
from gyoji.dice.odds.report import percent


def chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize(
    ("command", "system"),
    [
        *product(
            [
                *["2d6>=7", "3d4<>7", "0d6+1", "2d1", "-2d4+1d3*2<0", "1d6*1d4-1d2", "1d8/1d3r"],
                *["(2d4-5)/2u", "4d4kh2", "4d4kl3", "4d3dh1", "3d4dl3", "2d4kh9", "1d4*1000+1d4"],
                *[
                    "d66",
                    "d66d",
                    "2d66",
                    "2d66kl1",
                    "2d4kh0",
                    "3d1kh2",
                    "2b4+2b6>=4",
                    "2b4>9",
                    "2b4>0",
                    "c(7/2)",
                ],
            ],
            ["DiceBot"],
        ),
        *product(
            ["sg", "sg@5#7>=3", "4sg-1@11#4>=8", "2d6+3>=5", "2d6/4>=2", "2d6kh1>=6", "2d66kh1"],
            ["ShinobiGami"],
        ),
        ("e1,h2", "TacticalExorcist"),
    ],
)
def test_odds_equal_rolling_every_throw(command, system):
    sides = [sides for sides, faces in gyoji.roll(command, system).throws for _ in faces]
    rolls = [gyoji.roll(command, system, f) for f in product(*(range(1, s + 1) for s in sides))]
    each = Fraction(1, prod(sides))
    odds = gyoji.odds(command, system)

    totals = Counter(roll.total for roll in rolls)
    assert list(odds.items()) == [(total, totals[total] * each) for total in sorted(totals)]
    assert odds.mean == sum(roll.total for roll in rolls) * each
    assert odds.critical == sum(roll.critical for roll in rolls) * each
    assert odds.fumble == sum(roll.fumble for roll in rolls) * each
    judged = all(roll.success or roll.failure for roll in rolls)
    assert odds.success == (sum(roll.success for roll in rolls) * each if judged else None)


@pytest.mark.parametrize(
    ("command", "oracle"),
    [
        ("10d10", lambda: 10 @ d(10)),
        ("41d6", lambda: 41 @ d(6)),
        ("20d6kh5", lambda: d(6).highest(20, 5)),
        ("40d10kh10", lambda: d(10).highest(40, 10)),
        ("9d12dh2", lambda: d(12).lowest(9, 7)),
        ("12b6>=4", lambda: 12 @ Die([0, 1])),
        ("8d20-7d12+3", lambda: 8 @ d(20) - 7 @ d(12) + 3),
        ("3u6[7]", lambda: 3 @ d(6)),
        ("3r6[=1]=6", lambda: 3 @ Die([0, 0, 0, 0, 1])),
    ],
)
def test_odds_equal_icepool(command, oracle):
    assert dict(gyoji.odds(command)) == chances(oracle())
    assert gyoji.odds(command).cut_off is None


@pytest.mark.parametrize(
    ("command", "oracle", "mean"),
    [
        ("5u6[6]", lambda: 5 @ d(6).explode(depth=20), 21),
        (
            "1u4+1u6[4]-3",
            lambda: d(4).explode(depth=45) + d(6).explode([4, 5, 6], depth=45) - 3,
            Fraction(10, 3) + 7 - 3,
        ),
        ("3r6>=5", lambda: 3 @ Die([0, 0, 1 + Again], again_depth=30), Fraction(3, 2)),
        ("2r6[6]>=4", lambda: 2 @ Die([0, 0, 0, 1, 1, 1 + Again], again_depth=30), Fraction(6, 5)),
    ],
)
def test_open_ended_odds_are_exact_below_the_cut_off(command, oracle, mean):
    odds, die = gyoji.odds(command), oracle()
    *listed, last = odds
    assert last == odds.cut_off
    assert {t: odds[t] for t in listed} == {t: p for t, p in chances(die).items() if t < last}
    assert odds[last] == die.probability(">=", last) <= Fraction(1, 10**9)
    assert odds.mean == mean


@pytest.mark.parametrize(
    ("command", "one_die"),
    [
        ("2u6[6]>=8", Fraction(5, 36)),
        ("2u6[6]+1=8", Fraction(1, 36)),
        ("2u6[5]<=6", Fraction(4, 6) + Fraction(1, 36)),
        ("2u6[6]<>6", 1),
        ("2u6[6]>-4", 1),
        ("2u6[9]<99999999", 1),
    ],
)
def test_exploding_dice_against_a_target(command, one_die):
    assert gyoji.odds(command)[2] == one_die**2


def test_a_large_sum():
    odds = gyoji.odds("200d100")
    assert (odds.mean, odds[201], odds[199]) == (10100, Fraction(200, 100**200), 0)
    assert 199 not in odds


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("1000d10000", "2 seconds"),
        ("1000d1000kh500", "2 seconds"),
        ("1d10000*1d10000", "2 seconds"),
        ("1u6[6]>=99999999", "2 seconds"),
        ("1d6*" + "9" * 400 + "+1d6", "within"),
        ("1u6[6]>=" + "9" * 400, "2 seconds"),
        ("1d6/(1d2-1)", "zero"),
        ("3b6", "no target"),
        ("choice[a,b]", "not give a number"),
    ],
    ids=lambda text: text[:16],
)
def test_refusals(command, cause):
    with pytest.raises(gyoji.GyojiError, match=cause):
        gyoji.odds(command)


@pytest.mark.parametrize("command", ["2d6>=7", "200d100>=10000", "1d100=37", "5u6[6]", "c1"])
def test_bars_account_for_every_chance(command):
    odds = gyoji.odds(command)
    bars = odds.bars(rows=20)
    assert len(bars) <= 24
    assert sum(bar.chance for bar in bars) == pytest.approx(1)
    assert sum(bar.chance for bar in bars if bar.success) == pytest.approx(odds.success or 0)
    assert bars[-1].label.endswith("+") is (odds.cut_off is not None)


def test_a_percentage_never_hides_a_possibility():
    shown = [percent(chance) for chance in (0, 1e-9, Fraction(7, 12), 1 - 1e-9, 1)]
    assert shown == ["0.00%", "<0.01%", "58.33%", ">99.99%", "100.00%"]
