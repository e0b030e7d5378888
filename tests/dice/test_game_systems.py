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


ON_ONE_DIE = """GWT MTR DSA DSB DSC BNT OTAT OTS NCT1 NCT2 NCT3 YWT YWT1 YWT2 NMTR DSN1 DSN2
DSN3 DSN4 OFT OWT OBT KFT KWT HS CLST PLST MT NMT"""
ON_TWO_DICE = """PT HRPT ONDT DST CST MST TST KST NST GAST GST HC HT HK HY HO HR HM TC TRM TMC
TGS TKH TKG TMG TMT OTFK TKST KYST JBST AKST NTST DXST HLST"""


def test_a_publishers_table_rolls_its_dice_and_gives_the_row():
    for commands, dice in ((ON_ONE_DIE, [6]), (ON_TWO_DICE, [6, 5])):
        for command in commands.split():
            roll = gyoji.roll(command, "ShinobiGami", dice)
            assert f"({sum(dice)}) ＞ ルールブックの{sum(dice)}番" in roll.text
            assert not roll.secret
            assert gyoji.roll(f"S{command}", "ShinobiGami", dice).secret


def test_a_demon_forms_first_rows_go_on_to_their_ninpo():
    assert "\n妖魔忍法表C(5)" in gyoji.roll("MT", "ShinobiGami", [3, 5]).text
    assert "\n妖魔忍法表（攻激）(1)" in gyoji.roll("NMT", "ShinobiGami", [4, 1]).text


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_the_scene_table_is_open_and_has_a_scene_for_each_total(lang):
    throws = [[1, n] for n in range(1, 7)] + [[n, 6] for n in range(2, 7)]
    rolls = [gyoji.roll("ST", "ShinobiGami", dice, lang) for dice in throws]
    assert len({roll.text.partition("＞")[2] for roll in rolls if not roll.secret}) == 11


@pytest.mark.parametrize(
    "comment", ["【刀術】", "《刀術》で 斬る", "(刀術)", "（刀術）", "[stealth]"]
)
def test_a_comment_in_brackets_needs_no_space(comment):
    roll = gyoji.roll(f"2d6>=5{comment}", dice=[2, 3])
    assert (roll.total, roll.success, roll.comment) == (5, True, comment)


@pytest.mark.parametrize("line", ["2d6(+1)", "2d6(1d6)", "1d(武器)", "2d6+(筋力)", "【刀術】2d6"])
def test_a_bracket_that_may_be_part_of_the_sum_is_no_comment(line):
    assert gyoji.roll(line) is None
