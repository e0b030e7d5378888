from fractions import Fraction

import pytest

import gyoji
from gyoji.dice.result import Verdict


@pytest.mark.parametrize(
    ("command", "dice", "verdict"),
    [
        ("SG@5#7", [1, 4], Verdict.FUMBLE),
        ("SG+9>=7", [1, 1], Verdict.FUMBLE),
        ("SG-9>=7", [6, 6], Verdict.CRITICAL),
        ("SG#3@11+1>=7", [5, 6], Verdict.CRITICAL),
        ("SG+1>=7", [3, 3], Verdict.SUCCESS),
        ("SG>=7", [3, 3], Verdict.FAILURE),
        ("SG", [3, 3], None),
        ("3SG", [1, 2, 1], None),
        ("1D6+1D6>=13", [6, 6], Verdict.CRITICAL),
        ("2D6>=?", [1, 1], Verdict.FUMBLE),
        ("2D6<=7", [1, 1], Verdict.SUCCESS),
        ("2D8>=2", [1, 1], Verdict.SUCCESS),
        ("3D6>=3", [1, 1, 1], Verdict.SUCCESS),
    ],
)
def test_shinobigami_verdicts(command, dice, verdict):
    assert gyoji.roll(command, "ShinobiGami", dice).verdict is verdict


def test_sg_is_secret_only_with_a_second_s():
    assert not gyoji.roll("sg", "ShinobiGami").secret
    assert gyoji.roll("ssg", "ShinobiGami").secret


def test_each_repeat_has_its_own_special():
    lines = gyoji.roll("x2 2d6>=7", "ShinobiGami", [6, 6, 3, 4]).text.splitlines()
    assert "スペシャル" in lines[1]
    assert lines[4].endswith("成功")


def test_random_skills_reach_the_corners_of_the_grid():
    assert gyoji.roll("RTT", "ShinobiGami", [1, 1, 1]).text.endswith("『器術』絡繰術")
    assert gyoji.roll("RTT6", "ShinobiGami", [6, 6]).text.endswith("『妖術』呪術")


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("table", ["FT", "WT", "ET", "BT", "RCT"])
def test_each_face_has_a_row_of_its_own(table, lang):
    texts = [gyoji.roll(table, "ShinobiGami", [face], lang).text for face in range(1, 7)]
    assert len({text.split(" ＞ ")[1] for text in texts}) == 6


@pytest.mark.parametrize(("letter", "hits"), [("K", 5), ("E", 4), ("N", 3), ("H", 2), ("UH", 1)])
def test_exorcist_difficulties(letter, hits):
    assert gyoji.roll(f"{letter}6", "TacticalExorcist", range(1, 7)).total == hits
    assert gyoji.odds(f"{letter}1", "TacticalExorcist").success == Fraction(hits, 6)


@pytest.mark.parametrize(("dice", "met"), [([6, 5, 6], True), ([6, 5, 5], False), ([6, 6], False)])
def test_a_pattern_needs_a_die_for_each_face(dice, met):
    text = gyoji.roll(f"N{len(dice)}[>=665+]", "TacticalExorcist", dice).text
    assert ("追加判定成功" in text) is met


def test_no_success_in_any_pool_is_a_failure():
    assert gyoji.roll("H1,1", "TacticalExorcist", [4, 4]).failure
    assert gyoji.roll("H1,1", "TacticalExorcist", [4, 5]).success


@pytest.mark.parametrize(
    ("command", "cause"), [("N1001", "1,000 dice"), ("N1" + ",1" * 50 + "[=1][=2]", "100 extra")]
)
def test_exorcist_limits(command, cause):
    with pytest.raises(gyoji.GyojiError, match=cause):
        gyoji.roll(command, "TacticalExorcist")
