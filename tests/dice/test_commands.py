from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gyoji
from gyoji.dice.system import DICE_BOT, find_system, system_of_game


@pytest.mark.parametrize(
    ("command", "dice", "text"),
    [
        ("d20", [7], "(1D20) ＞ 7"),
        ("0d6+2", [], "(0D6+2) ＞ 0[]+2 ＞ 2"),
        ("1d6--2", [1], "(1D6+2) ＞ 1[1]+2 ＞ 3"),
        ("-1d6/2", [3], "(-1D6/2) ＞ -3[3]/2 ＞ -2"),
        ("-1d6/2c", [3], "(-1D6/2U) ＞ -3[3]/2U ＞ -1"),
        ("-1d6/2r", [5], "(-1D6/2R) ＞ -5[5]/2R ＞ -3"),
        ("3d6dl", [4, 1, 2], "(3D6DL1) ＞ 6[1,2,4] ＞ 6"),
        ("2d6dh5", [4, 1], "(2D6DH5) ＞ 0[1,4] ＞ 0"),
        ("2d66", [6, 1, 2, 3], "(2D66) ＞ 84[61,23] ＞ 84"),
        ("1d6=>2*2", [4], "(1D6>=4) ＞ 4 ＞ 成功"),
        ("1d6>=?", [4], "(1D6>=?) ＞ 4"),
        ("1b6+1b8<3", [2, 8], "(1B6+1B8<3) ＞ 2,8 ＞ 成功数1"),
        ("1r4+1r6>=4@<2", [1, 1, 4, 3], "(1R4+1R6[<2]>=4) ＞ 1 + 1 + 4 + 3 ＞ 成功数1"),
        ("1u4+1u6+(1+1)>=7@4", [4, 1, 3], "(1U4+1U6[4]+2>=7) ＞ 5[4,1],3+2 ＞ 成功数1"),
        ("c+07/2u", [], "c(7/2C) ＞ 4"),
        ("c--(1)", [], "c(--(1)) ＞ 1"),
        ("choice[{a},<b>] x", [1], "(choice[{a},<b>]) ＞ {a}"),
        ("choice(剣（大）,盾)", [1], "(choice(剣（大）,盾)) ＞ 剣（大）"),
    ],
)
def test_result_text(command, dice, text):
    assert gyoji.roll(command, dice=dice).text == text


@pytest.mark.parametrize(
    ("typed", "clean", "dice"),
    [
        ("２ｄ６＋１＞＝７", "2d6+1>=7", [3, 3]),
        ("\ufeff　2D6−1　攻撃\r\n", "2d6-1 攻撃", [3, 3]),
        ("２ｄ６×２÷３", "2d6*2/3", [3, 3]),
        ("ｘ２　ｓ１ｄ６", "x2 s1d6", [3, 3]),
        ("１ｕ６「６」", "1u6[6]", [3]),
        ("ｓｃｈｏｉｃｅ［右，左］　道", "schoice[右,左] 道", [2]),
        ("choice「右、左」", "choice[右,左]", [2]),
        ("choice[１ー３]", "choice[1-3]", [2]),
    ],
)
def test_ordinary_typing_changes_nothing(typed, clean, dice):
    assert gyoji.roll(typed, dice=dice) == gyoji.roll(clean, dice=dice) is not None


@pytest.mark.parametrize(
    "talk",
    [
        *["", " ", "S", "D", "85 匹のひつじ", "1+2", "1/0", "3Dプリンタ", "9999999d6だって"],
        *["9999999d6!", "x2 でお願いします", "choices are hard", "Sure", "(笑)", "(1d3)d6", "¨"],
        *["w" * 2000, "8" * 5000, "あ" * 2000],
    ],
    ids=lambda talk: talk[:12],
)
@pytest.mark.parametrize("system", ["DiceBot", "ShinobiGami", "TacticalExorcist"])
def test_talk_is_no_command(talk, system):
    assert gyoji.roll(talk, system) is None
    assert gyoji.odds(talk, system) is None


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("9999999d6", "1,000 dice"),
        ("1001b6", "1,000 dice"),
        ("1d10001", "10,000 sides"),
        ("2d0", "from 1 to"),
        ("(0-1)d6", "negative"),
        ("3d6kh(0-1)", "negative"),
        ("1d6/0", "zero"),
        ("1d6/(1d1-1)", "zero"),
        ("x11 1000d6", "10,000 dice"),
        ("1000r100>=2", "10,000 dice"),
        ("x101 1d6", "100 times"),
        ("x2 sx2 1d6", "another repeat"),
        ("rep2 hello", "not a dice command"),
        ("(" * 33 + "1d6" + ")" * 33, "32 deep"),
        ("1d6" + "+1" * 250, "500 characters"),
        ("choice[1-999999999999999999999999]", "100 items"),
        ("2r6", "when to roll again"),
        ("2r6>0", "never end"),
        ("2u6[1]", "never end"),
        ("2u6", "which face"),
        ("2ty21", "20 sides"),
    ],
    ids=lambda text: text[:16],
)
def test_a_refusal_names_its_cause(command, cause):
    with pytest.raises(gyoji.GyojiError, match=cause):
        gyoji.roll(command)


@pytest.mark.parametrize(
    ("dice", "cause"), [([3], "Too few"), ([3, 4, 5], "Too many"), ([3, 7], "no face 7")]
)
def test_given_faces_must_fit(dice, cause):
    with pytest.raises(gyoji.GyojiError, match=cause):
        gyoji.roll("2d6", dice=dice)


def test_the_largest_commands_give_true_totals():
    assert gyoji.roll("201d6", dice=[6] * 201).total == 1206
    assert gyoji.roll("(" * 32 + "1d1" + ")" * 32).total == 1
    assert gyoji.roll("1d1" + "+1" * 248 + " " + "あ" * 1500).total == 249


def test_live_dice_are_even():
    seen = Counter(gyoji.roll("x10 1000d6").faces)
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000 / 6) < 300 for count in seen.values())  # eight deviations


def test_systems_are_found_by_any_of_their_names():
    assert find_system("シノビガミ") is find_system("shinobigami") is system_of_game("shinobigami")
    assert find_system("exorcist").id == "TacticalExorcist"
    assert system_of_game("taiga") is DICE_BOT
    with pytest.raises(gyoji.GyojiError, match="Did you mean ShinobiGami"):
        gyoji.roll("2d6", "Shinobi")


PIECES = "0 1 2 6 66 1000 99999 d D b r u ty kh dl max c s sg n h rtt choice + - * / ( ) [ ] , @ #"
NEAR_COMMANDS = st.lists(st.sampled_from([*PIECES.split(), ">=", "<", "=", "?", " ", "x2 ", "６"]))


@settings(max_examples=600, derandomize=True, deadline=2000)
@given(
    st.text() | NEAR_COMMANDS.map("".join) | NEAR_COMMANDS.map(lambda p: "2d6" + "".join(p)),
    st.sampled_from(["DiceBot", "ShinobiGami", "TacticalExorcist"]),
)
def test_any_text_is_a_roll_or_talk_or_a_refusal(text, system):
    try:
        roll = gyoji.roll(text, system)
    except gyoji.GyojiError as error:
        assert error.catalogue.find(error.message.key)
    else:
        assert roll is None or gyoji.roll(text, system, roll.faces) == roll
