from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.shinobigami.model.choices import Sway
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import Ailment, Emotion, Grade, Purpose, SkillField, Tool
from gyoji.games.shinobigami.rules import checks
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.shinobigami.dojo import (
    FAIL,
    FUMBLE,
    MELEE,
    PASS,
    SPECIAL,
    duel,
    knowing,
    lines,
    location_of,
    play,
    rolled,
    script,
    strike,
)


@pytest.mark.parametrize(
    ("sheet", "skill", "target"),
    [
        ({}, "刀術", 5),
        ({}, "骨法術", 6),
        ({}, "壊器術", 7),
        ({"clan": "鞍馬神流"}, "壊器術", 6),
        ({}, "見敵術", 13),
        ({"clan": "鞍馬神流"}, "見敵術", 12),
        ({"gaps": ["忍術/謀術"]}, "見敵術", 12),
        ({}, "憑依術", 13),
        (knowing("魔界工学"), "憑依術", 9),
        (knowing("魔界工学", clan="斜歯忍軍"), "憑依術", 7),
        ({}, "騎乗術", 14),
        (knowing("木蓮"), "騎乗術", 7),
    ],
)
def test_the_target_is_five_plus_the_distance(sheet, skill, target):
    state, a, _ = duel(sheet)
    assert rolled(state, a, PASS, skill=skill).target == target


@pytest.mark.rule("SG-51")
def test_a_lost_field_gives_no_starting_point_but_is_still_crossed():
    state, a, _ = duel({"skills": ["壊器術", "刀術"]})
    a.lost = [SkillField.BODY]
    assert rolled(state, a, PASS, skill="隠蔽術").target == 9
    a.lost = []
    assert rolled(state, a, PASS, skill="隠蔽術").target == 7


def test_with_no_usable_skill_only_a_special_succeeds():
    state, a, _ = duel({"skills": []})
    assert rolled(state, a, [6, 5]).grade is Grade.FAILURE
    assert rolled(state, a, SPECIAL).grade is Grade.SPECIAL


@pytest.mark.rule("SG-09")
@pytest.mark.parametrize(
    ("plot", "ways"), [(0, 1), (1, 0), (2, 1), (3, 3), (4, 6), (5, 10), (6, 15)]
)
def test_the_plot_is_the_fumble_value(plot, ways):
    def fumbles(ref):
        state, a, _ = duel(plots=(plot, 1))
        checks.make(ref, state, Check(a, skill=Skill("刀術")))
        return a.sakanagi

    assert distribution(fumbles).get(True, 0) == Fraction(ways, 36)


def test_the_fumble_value_can_have_a_floor():
    state, a, _ = duel(plots=(1, 1), options={"fumble_floor": True})
    assert rolled(state, a, FUMBLE).grade is Grade.FUMBLE


def test_a_check_shows_its_working():
    state, a, b = duel(knowing({"name": MELEE, "skill": "骨法術"}), plots=(3, 4))
    ref = strike(state, a, b, PASS, [1, 3], 1)
    assert "Bの回避判定 刀術→骨法術 6 (5+1) ＞ 4[1,3] ＞ ファンブル (プロット4)" in lines(ref)


def test_a_fumble_beats_a_special_and_modifiers_reach_neither():
    assert checks.grade((1, 4), 5, 5, 7, ()) is Grade.FUMBLE
    assert checks.grade((1, 1), -3, 12, 2, ()) is Grade.FUMBLE
    assert checks.grade((5, 6), 2, 12, 2, ()) is Grade.SUCCESS


def test_a_special_mends_a_life_or_an_ailment():
    state, a, _ = duel()
    a.lost, a.broken = [SkillField.CRAFT], True
    rolled(state, a, SPECIAL, recover=[Ailment.BREAKDOWN])
    assert (a.broken, life(state, a)) == (False, 5)
    rolled(state, a, SPECIAL)
    assert life(state, a) == 6


@pytest.mark.rule("SG-54")
def test_after_a_fumble_checks_fail_with_no_roll():
    state, a, _ = duel()
    rolled(state, a, [1, 2])
    assert a.sakanagi
    assert rolled(state, a).grade is Grade.FAILURE


@pytest.mark.rule("SG-57")
def test_sakanagi_ends_with_the_round():
    state, a, _ = duel()
    a.sakanagi = True
    play(state, Stage.ROUND_START)
    assert a.sakanagi
    play(state, Stage.PLOT)
    assert not a.sakanagi


def test_a_fumble_before_the_attacks_rolls_on_the_table():
    state, a, b = duel({"tools": ["兵糧丸"]}, plots=None)
    rolled(state, a, FUMBLE, 1)
    assert rolled(state, a, [2, 3]).grade is Grade.FAILURE
    rolled(state, a, FUMBLE, 2)
    rolled(state, a, FUMBLE, 3, leak=[location_of(a)])
    rolled(state, a, FUMBLE, 4, lose=[SkillField.SORCERY])
    rolled(state, a, FUMBLE, 5, 4)
    assert (a.tools, b.knows, a.lost) == ([], [location_of(a)], [SkillField.SORCERY])
    assert (a.missing, a.sakanagi, a.out) == (True, False, False)


def test_the_pages_letter_gives_sakanagi_at_plot_time_too():
    state, a, _ = duel(plots=None, options={"sakanagi_at_plot": True})
    rolled(state, a, FUMBLE)
    assert a.sakanagi


def test_tools_reroll_and_are_used_up():
    state, a, b = duel({"tools": ["神通丸"]}, {"tools": ["遁甲符"]})
    check = rolled(state, a, FUMBLE, PASS, FAIL, after_roll=[Tool.ELIXIR, None, Tool.CHARM])
    assert (check.grade, a.tools, b.tools, a.sakanagi) == (Grade.FAILURE, [], [], False)


@pytest.mark.parametrize(("emotion", "amount"), [(Emotion.LOVE, 1), (Emotion.ENVY, -1)])
def test_an_emotion_sways_one_check_a_round(emotion, amount):
    state, a, b = duel()
    b.emotions[a.id] = emotion
    assert rolled(state, a, PASS, before_roll=[Sway(amount)]).bonus == amount
    with script(PASS) as ref:
        checks.make(ref, state, Check(a, skill=Skill("刀術")))
    assert not ref.asked


def test_water_hinders_only_dodges():
    state, a, _ = duel(battlefield="水中")
    assert rolled(state, a, [3, 3], purpose=Purpose.DODGE).grade is Grade.FAILURE
    assert rolled(state, a, [3, 3], purpose=Purpose.HIT).grade is Grade.SUCCESS


def test_a_crowd_raises_the_fumble_value():
    state, a, _ = duel(battlefield="雑踏")
    assert rolled(state, a, [2, 2]).grade is Grade.FUMBLE


@pytest.mark.parametrize("drops", [False, True])
def test_a_fumble_on_the_heights_hurts(drops):
    state, a, _ = duel(battlefield="高所", options={"own_damage_drops": drops})
    rolled(state, a, FUMBLE, 6)
    assert (a.lost, a.out) == ([SkillField.SORCERY], drops)
