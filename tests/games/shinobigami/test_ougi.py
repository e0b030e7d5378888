import pytest

from gyoji.games.shinobigami.model.choices import Attack, EarlyReaction, Unleash
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import Emotion, Grade, OugiKind, SkillField, Tool
from gyoji.games.shinobigami.rules import ailments, ready_ougi
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    PASS,
    arena,
    duel,
    lines,
    offered,
    ougi_of,
    play,
    rolled,
    secret_of,
    strike,
    turn,
    with_ougi,
)

CRITICAL, AREA = "クリティカルヒット", "範囲攻撃"
FOUR_FIELDS = [1, 3, 4, 5]


def cut(state, a, b, *dice, **answers):
    return turn(state, a, *dice, turn=[Unleash(0, b.id)], **answers)


@pytest.mark.rule("SG-43", "SG-44")
def test_an_unknown_ougi_just_works_and_its_witnesses_learn_it():
    state, a, b, c, d = arena(with_ougi(CRITICAL), {}, {}, {}, plots=(3, 2, 6, 6))
    d.out = True
    ref = cut(state, a, b, FOUR_FIELDS)
    assert (life(state, b), b.out, [q.key for _, q in ref.asked]) == (2, True, ["turn"])
    assert [ninja.knows for ninja in (b, c, d)] == [[ougi_of(a)], [ougi_of(a)], []]


@pytest.mark.rule("SG-40")
def test_each_kind_is_offered_at_its_own_moment():
    kinds = [{"name": kind.value, "kind": kind, "skill": "刀術"} for kind in list(OugiKind)[:6]]
    state, a, b = duel({"ougi": kinds})
    a.lost = [SkillField.CRAFT]
    ref = turn(state, a)
    assert offered(ref, "turn")[1:] == [Unleash(0, b.id), Unleash(1), Unleash(5), None]
    ref = strike(state, b, a, PASS, FAIL, 2)
    dodge = next(question for _, question in ref.asked if question.key == "dodge")
    assert [part.options for part in dodge.parts] == [[True, False, Unleash(3)], [Unleash(2)]]
    assert offered(ref, "after_dodge") == [EarlyReaction(Unleash(4)), None]


@pytest.mark.rule("SG-42")
def test_an_ougi_is_used_once_a_round():
    state, a, b = duel(with_ougi(CRITICAL), phase=CLIMAX)
    cut(state, a, b, FOUR_FIELDS)
    assert ready_ougi.strikes_open(state, a) == []
    play(state, Stage.ROUND_START)
    play(state, Stage.TURNS, plot=[3, 2])
    assert ready_ougi.strikes_open(state, a) == [Unleash(0, b.id)]


@pytest.mark.rule("SG-45")
def test_an_ougi_spreads_one_step_along_emotions_toward_its_learner():
    state, a, b, c, d, e = arena(with_ougi(CRITICAL), {}, {}, {}, {}, plots=(3, 2, 1, 1, 1))
    for absent, toward in ((c, b), (d, c), (e, a)):
        absent.present, absent.emotions = False, {toward.id: Emotion.ANGER}
    cut(state, a, b, FOUR_FIELDS)
    assert [bool(ninja.knows) for ninja in (c, d, e)] == [True, False, False]


@pytest.mark.rule("SG-46", "SG-47")
def test_against_yurane_only_an_insight_check_learns_it():
    scout = {"skills": ["見敵術"]}
    state, a, b, c = arena(with_ougi(CRITICAL, ninpo=["揺音"]), scout, scout, plots=(3, 2, 1))
    ref = cut(state, a, b, [1, 2, 3, 4], FAIL, [2, 3])
    assert (b.knows, c.knows) == ([], [ougi_of(a)])
    assert "Cの見切り判定 見敵術 5 ＞ 5[2,3] ＞ 成功" in lines(ref)


@pytest.mark.rule("SG-48", "SG-49", "SG-50")
def test_whoever_knows_an_ougi_can_break_it_with_its_skill():
    state, a, b, c = arena(with_ougi(CRITICAL, skill="走法"), {}, {}, plots=(3, 2, 1))
    c.knows = [ougi_of(a)]
    ref = cut(state, a, b, PASS, **{"break": [True]})
    assert "Cの奥義破り判定 刀術→走法 8 (5+3) ＞ 8[4,4] ＞ 成功" in lines(ref)
    assert (asked(ref, "break"), b.lost, a.used) == (["C"], [], [0])


def test_a_failed_break_lets_the_ougi_work():
    state, a, b = duel(with_ougi(CRITICAL))
    b.knows = [ougi_of(a)]
    cut(state, a, b, FAIL, FOUR_FIELDS, **{"break": [True]})
    assert life(state, b) == 2


@pytest.mark.parametrize(("per_target", "left"), [(False, 6), (True, 4)])
def test_an_area_attack_is_broken_for_all_or_per_target(per_target, left):
    options = {"break_per_target": per_target}
    state, a, b, c, d = arena(with_ougi(AREA), {}, {}, {}, plots=(5, 2, 6, 1), options=options)
    b.knows = [ougi_of(a)]
    ref = turn(state, a, PASS, turn=[Unleash(0)], targets=[[b, c]], **{"break": [True]})
    assert offered(ref, "targets") == [b, c]
    assert [life(state, ninja) for ninja in (b, c, d)] == [6, left, 6]


@pytest.mark.rule("SG-55")
def test_an_ougi_works_under_sakanagi():
    state, a, b = duel(with_ougi(CRITICAL))
    a.sakanagi = True
    cut(state, a, b, FOUR_FIELDS)
    assert life(state, b) == 2


@pytest.mark.rule("SG-56")
def test_a_perfect_success_dodges_under_sakanagi():
    state, a, b = duel({}, with_ougi("完全成功"))
    b.sakanagi = True
    strike(state, a, b, PASS, dodge=[{"dodge": True, "boosts": [Unleash(0)]}])
    assert (b.lost, b.sakanagi) == ([], True)


def test_a_broken_perfect_success_fails_with_no_roll():
    state, a, b = duel(with_ougi("完全成功"))
    b.knows = [ougi_of(a)]
    choice = {"turn": Attack(0, b.id), "boosts": [Unleash(0)]}
    ref = turn(state, a, PASS, turn=[choice], **{"break": [True]})
    assert ref.told("missed")


def test_jamming_turns_the_higher_die_and_a_tool_can_still_reroll():
    state, a, _ = duel({}, with_ougi("判定妨害"))
    assert rolled(state, a, [6, 2], after_roll=[Unleash(0)]).grade is Grade.FUMBLE

    state, a, _ = duel({"tools": ["神通丸"]}, with_ougi("判定妨害"))
    check = rolled(state, a, [6, 2], [6, 2], after_roll=[None, Unleash(0), Tool.ELIXIR])
    assert check.grade is Grade.SUCCESS


def test_absolute_defence_saves_anyone_four_life_and_the_drop_out():
    state, a, b, _ = arena(with_ougi(CRITICAL), {}, with_ougi("絶対防御"), plots=(3, 2, 1))
    cut(state, a, b, guard=[Unleash(0)])
    assert (b.lost, b.out) == ([], False)


def test_immortality_heals_less_each_time_and_works_at_zero():
    state, a, b = duel({}, with_ougi("不死身"), phase=CLIMAX)
    b.lost, b.wounded, b.immortal_uses = list(SkillField)[1:], True, 1
    strike(state, a, b, PASS, FAIL, 1, 5, last_chance=[Unleash(0)])
    assert (life(state, b), ailments.held(b), b.out) == (3, [], False)


@pytest.mark.parametrize(("immortal", "pill"), [(True, False), (False, True), (False, False)])
def test_what_works_at_zero_life_is_an_option(immortal, pill):
    options = {"immortal_at_zero": immortal, "pill_at_zero": pill}
    state, a, b = duel({}, with_ougi("不死身", tools=["兵糧丸"]), phase=CLIMAX, options=options)
    b.lost = list(SkillField)[1:]
    ref = strike(state, a, b, PASS, FAIL, 1)
    acts = offered(ref, "last_chance") if asked(ref, "last_chance") else []
    assert (Unleash(0) in acts, Tool.PILL in acts) == (immortal, pill)


def test_a_scenario_replaces_a_stand_in():
    state, a, b = duel(with_ougi(CRITICAL), stand_ins={"critical_loss": 2})
    cut(state, a, b, 1, 3)
    assert life(state, b) == 4


def test_damage_bonuses_leave_an_ougi_alone_but_its_strengths_do_not():
    state, a, b = duel(with_ougi(CRITICAL, "渾身", "遠鳴り", ninpo=["先手の理"]), plots=(4, 2))
    a.knows = [secret_of(b)]
    cut(state, a, b, FOUR_FIELDS, 6)
    assert life(state, b) == 1


@pytest.mark.parametrize(
    ("trait", "dice", "left"), [("朧隠し", [3, 3, *FOUR_FIELDS], 2), ("大振り", [1, 2], 6)]
)
def test_traits_bear_on_the_break_check(trait, dice, left):
    state, a, b = duel(with_ougi(CRITICAL, trait))
    b.knows = [ougi_of(a)]
    cut(state, a, b, dice, **{"break": [True]})
    assert life(state, b) == left


def test_weaknesses_set_a_price_and_a_condition():
    state, a, b = duel(with_ougi(CRITICAL, "身削り", "万全の構え"), phase=CLIMAX)
    a.lost = [SkillField.CRAFT, SkillField.SCHEME]
    cut(state, a, b, FOUR_FIELDS)
    a.used = []
    assert (life(state, a), ready_ougi.strikes_open(state, a)) == (3, [])


def test_a_trait_can_act_when_its_ougi_works_or_is_broken():
    effects = [{"do": "変調", "ailment": "重傷"}, {"on": "回避成功時", "do": "逆凪", "to": "自分"}]
    sheet = with_ougi(CRITICAL, {"name": "諸刃", "type": "強み", "effects": effects})
    state, a, b = duel(sheet, phase=CLIMAX)
    cut(state, a, b, FOUR_FIELDS)
    assert (b.wounded, a.sakanagi) == (True, False)
    a.used = []
    cut(state, a, b, PASS, **{"break": [True]})
    assert a.sakanagi
