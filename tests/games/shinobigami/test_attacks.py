from fractions import Fraction

import pytest

from gyoji.engine.questions import Outcome
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack, Unleash, Use
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import Action, Check
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import Ailment, Emotion, Purpose, SkillField, Tool
from gyoji.games.shinobigami.rules import ailments, attacks, checks, turns, using
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.looking import asked, trial_odds
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    SPECIAL,
    arena,
    duel,
    knowing,
    lines,
    offered,
    ougi_of,
    play,
    rolled,
    script,
    strike,
    turn,
    with_ougi,
)


def own_attack(name="技", **header):
    damage = {kind: header.pop(kind) for kind in ("melee", "ranged", "group") if kind in header}
    effects = [{"do": "ダメージ", **(damage or {"melee": 1})}]
    return {"name": name, "type": "攻撃", "range": 1, "effects": effects, **header}


@pytest.mark.rule("SG-12", "SG-13", "SG-14")
def test_a_turn_is_one_learned_attack_on_one_other_fighter():
    state, a, b, c, d = arena(knowing(MELEE, "射撃戦攻撃", "頑健"), {}, {}, {}, plots=(3, 3, 3, 3))
    d.out = True
    ref = turn(state, a, FAIL, turn=[Attack(1, c.id)])
    assert offered(ref, "turn") == [*(Attack(n, t.id) for n in (0, 1) for t in (b, c)), None]
    assert asked(ref, "turn") == ["A"]


@pytest.mark.rule("SG-15")
@pytest.mark.parametrize(
    ("plots", "field", "reaches"),
    [
        ((3, 4), "平地", True),
        ((3, 2), "平地", True),
        ((3, 5), "平地", False),
        ((3, 1), "平地", False),
        ((3, 1), "悪天候", True),
    ],
)
def test_the_plots_must_be_within_range(plots, field, reaches):
    state, a, _ = duel(plots=plots, battlefield=field)
    assert bool(turns.attacks_open(state, a)) == reaches


@pytest.mark.rule("SG-10", "SG-11")
@pytest.mark.parametrize(("per_ninpo", "left"), [(False, [0]), (True, [0, 1, 2])])
def test_cost_is_limited_by_the_plot(per_ninpo, left):
    ninpo = [own_attack(f"技{cost}", cost=cost) for cost in (1, 2, 3, 4)]
    support = {"name": "構え", "type": "サポート", "cost": 2}
    state, a, _ = duel(knowing(*ninpo, support), options={"cost_per_ninpo": per_ninpo})
    assert [act.ninpo for act in turns.attacks_open(state, a)] == [0, 1, 2]
    with script() as ref:
        using.use(ref, state, a, 4)
    assert [act.ninpo for act in turns.attacks_open(state, a)] == left


@pytest.mark.rule("SG-16")
def test_a_support_ninpo_is_used_on_anothers_turn():
    state, a, b = duel({}, knowing("逆さ暦"))
    strike(state, a, b, PASS, FAIL, dodge=[Use(0)])
    assert (b.spent, b.out) == (2, False)


@pytest.mark.rule("SG-17")
def test_a_name_is_used_once_a_round_even_if_it_failed():
    state, a, b = duel(knowing(MELEE, {"name": MELEE, "skill": "怪力"}, "鷹の目付"))
    turn(state, a, FAIL, turn=[Use(2), Attack(0, b.id)])
    assert (turns.attacks_open(state, a), using.usable(state, a, Trigger.TURN)) == ([], [])
    assert turns.attacks_open(state, b)


@pytest.mark.rule("SG-18", "SG-20")
def test_a_failed_hit_check_ends_the_attack():
    state, a, b = duel(knowing({"name": MELEE, "skill": "走法"}))
    ref = strike(state, a, b, [3, 4])
    assert "Aの命中判定 刀術→走法 8 (5+3) ＞ 7[3,4] ＞ 失敗" in lines(ref)
    assert (asked(ref, "dodge"), b.lost) == ([], [])


@pytest.mark.rule("SG-19", "SG-21", "SG-22")
def test_the_target_dodges_with_the_designated_skill():
    state, a, b = duel(knowing({"name": MELEE, "skill": "走法"}), {"skills": ["歩法"]})
    ref = strike(state, a, b, PASS, [3, 3])
    assert "Bの回避判定 歩法→走法 6 (5+1) ＞ 6[3,3] ＞ 成功" in lines(ref)
    assert (b.lost, b.out) == ([], False)


@pytest.mark.rule("SG-23", "SG-24", "SG-25")
def test_melee_damage_strikes_at_random_and_the_victim_picks_on_a_repeat():
    state, a, b = duel(knowing(own_attack(melee=3)))
    strike(state, a, b, PASS, FAIL, 4, 6, 4, lose=[SkillField.CRAFT])
    assert b.lost == [SkillField.SCHEME, SkillField.SORCERY, SkillField.CRAFT]


@pytest.mark.rule("SG-26")
def test_the_victim_picks_for_ranged_damage():
    state, a, b = duel(knowing("射撃戦攻撃"))
    ref = strike(state, a, b, PASS, dodge=[False], lose=[SkillField.TACTICS])
    assert (b.lost, asked(ref, "lose")) == ([SkillField.TACTICS], ["B"])


@pytest.mark.rule("SG-27")
def test_group_damage_gives_ailments_and_drops_nobody():
    state, a, b = duel(knowing(own_attack(group=2)))
    strike(state, a, b, PASS, FAIL, 1, 4)
    assert (ailments.held(b), b.lost, b.out) == ([Ailment.BREAKDOWN, Ailment.MISSING], [], False)


def test_a_special_hit_adds_damage_or_an_ailment():
    state, a, b = duel(knowing(MELEE, "集団戦攻撃"), phase=CLIMAX)
    strike(state, a, b, SPECIAL, FAIL, 2, 1, 3, 4)
    strike(state, a, b, SPECIAL, FAIL, 1, ninpo=1, ailment=[Ailment.WOUND])
    assert (life(state, b), b.broken, b.wounded) == (3, True, True)

    state, a, b = duel(options={"special_damage": False})
    strike(state, a, b, SPECIAL, FAIL, 1)
    assert life(state, b) == 5


def test_extra_life_goes_first():
    state, a, b = duel(knowing(own_attack(melee=4)), knowing("頑健", "頑健"))
    assert life(state, b) == 9
    strike(state, a, b, PASS, FAIL, 1)
    assert (b.extra_lost, b.lost) == (3, [SkillField.CRAFT])


@pytest.mark.rule("SG-03")
@pytest.mark.parametrize(("phase", "drops"), [("メインフェイズ", True), (CLIMAX, False)])
def test_one_life_drops_a_ninja_only_in_the_main_phase(phase, drops):
    state, a, b = duel(phase=phase)
    strike(state, a, b, PASS, FAIL, 1)
    assert b.out == drops


@pytest.mark.rule("SG-52")
def test_the_last_life_drops_a_ninja_even_in_the_climax():
    state, a, b = duel(knowing(own_attack(ranged=9)), phase=CLIMAX)
    ref = strike(state, a, b, PASS, FAIL)
    assert (life(state, b), b.out, ref.told("incapacitated")) == (0, True, [{"who": "B"}])


def afflicted(ninja, row, *picks):
    with script(row, *picks) as ref:
        ailments.afflict(ref, ninja, ailments.roll(ref))


@pytest.mark.rule("SG-28")
def test_a_breakdown_blocks_every_tool():
    state, a, b = duel({"tools": list(Tool)})
    a.lost = [SkillField.CRAFT]
    afflicted(a, 1)
    ref = turn(state, a, FAIL, turn=[Attack(0, b.id)])
    assert (offered(ref, "turn"), asked(ref, "after_roll")) == ([Attack(0, b.id), None], [])


@pytest.mark.rule("SG-29", "SG-33", "SG-35")
@pytest.mark.parametrize(
    ("row", "ailment"), [(1, Ailment.BREAKDOWN), (3, Ailment.WOUND), (4, Ailment.MISSING)]
)
def test_three_ailments_do_not_stack(row, ailment):
    _, a, _ = duel()
    afflicted(a, row)
    afflicted(a, row)
    assert ailments.held(a) == [ailment]
    with script() as ref:
        ailments.cure(ref, a, ailment)
    assert ailments.held(a) == []


@pytest.mark.rule("SG-30", "SG-31")
def test_paralysis_takes_one_skill_at_a_time():
    state, a, _ = duel({"skills": ["怪力", "刀術"]})
    afflicted(a, 2, 2)
    assert rolled(state, a, PASS).target == 6
    afflicted(a, 2)
    afflicted(a, 2)
    assert (ailments.stacks(a, Ailment.PARALYSIS), checks.usable_skills(state, a)) == (2, ())


@pytest.mark.rule("SG-32")
@pytest.mark.parametrize("purpose", Purpose)
def test_a_severe_wound_opens_on_three_kinds_of_check(purpose):
    state, a, _ = duel()
    afflicted(a, 3)
    hurts = purpose in ("命中判定", "情報判定", "感情判定")
    rolled(state, a, FAIL, *[1] * hurts, purpose=purpose)
    assert (len(a.lost), a.out) == (hurts, False)


@pytest.mark.rule("SG-36", "SG-37")
def test_amnesia_takes_one_emotion_at_a_time():
    _, a, b, c = arena({}, {}, {})
    a.emotions = {b.id: Emotion.LOVE, c.id: Emotion.ANGER}
    afflicted(a, 5, 2)
    assert (a.feeling(b), a.feeling(c)) == (Emotion.LOVE, None)
    afflicted(a, 5)
    afflicted(a, 5)
    assert (a.feeling(b), ailments.stacks(a, Ailment.AMNESIA)) == (None, 2)


@pytest.mark.rule("SG-38", "SG-39")
def test_a_curse_takes_one_ninpo_at_a_time():
    state, a, _ = duel(knowing(MELEE, "頑健", background=["町の顔役"]))
    afflicted(a, 6, 1)
    assert (turns.attacks_open(state, a), life(state, a)) == ([], 8)
    afflicted(a, 6)
    afflicted(a, 6)
    assert (life(state, a), ailments.stacks(a, Ailment.CURSE)) == (6, 2)


def test_a_pill_mends_one_thing_and_keeps_the_turn():
    state, a, b = duel({"tools": ["兵糧丸"]})
    a.lost = [SkillField.CRAFT]
    turn(state, a, FAIL, turn=[Tool.PILL, Attack(0, b.id)])
    assert (a.lost, a.tools) == ([], [])


def odds(question, state, seat, answer):
    return trial_odds(GAME, GAME.known(state, seat), question, answer)


def test_the_odds_on_an_attack_and_on_its_dodge():
    # At plot 5 a hit needs 6 or more (26 in 36); the dodge needs 8 (15 in 36).
    state, a, b = duel({"tools": ["神通丸"]}, {"skills": ["走法"]}, plots=(5, 4))
    chances = odds(turn(state, a).asked[0][1], state, a.seat, Attack(0, b.id))
    assert sum(p for outcome, p in chances.items() if outcome.success) == Fraction(26 * 21, 36 * 36)
    assert chances[Outcome(True, 1)] == Fraction(25 * 21, 36 * 36)
    assert chances[Outcome(True, 7)] == Fraction(21, 36 * 36 * 6)

    hit = Check(
        a, b, Action.of(a, a.sheet.kit.ninpo[0], [b]), purpose=Purpose.HIT, skill=Skill("刀術")
    )
    dodge = attacks.dodge_question(state, hit, b)
    assert odds(dodge, state, b.seat, True) == {
        Outcome(True): Fraction(15, 36),
        Outcome(False, 1): Fraction(21, 36),
    }
    assert odds(dodge, state, b.seat, False) == {Outcome(False, 1): 1}


def test_the_odds_on_an_ougi_count_each_enemy_who_can_break_it():
    # From 刀術, 走法 needs 8 or more (15 in 36). The ally is taken not to try.
    sheet = with_ougi("クリティカルヒット", skill="走法", side="甲")
    state, a, b, c = arena(sheet, {}, {"side": "甲"}, plots=(3, 2, 1))
    question = turn(state, a).asked[0][1]
    assert odds(question, state, a.seat, Unleash(0, b.id)) == {Outcome(True, 4): 1}
    b.knows = c.knows = [ougi_of(a)]
    assert odds(question, state, a.seat, Unleash(0, b.id)) == {
        Outcome(False): Fraction(15, 36),
        Outcome(True, 4): Fraction(21, 36),
    }


def test_the_odds_on_several_targets_add_up_every_enemys_loss():
    sheet = with_ougi("範囲攻撃", ninpo=[own_attack(targets="複数")], side="甲")
    state, a, *_ = arena(
        sheet, {}, {}, {"side": "甲"}, plots=(3, 2, 2, 2), options={"special_damage": False}
    )
    question = turn(state, a).asked[0][1]
    assert odds(question, state, a.seat, Unleash(0)) == {Outcome(True, 4): 1}
    hit, undodged = Fraction(30, 36), Fraction(6, 36)
    chances = odds(question, state, a.seat, Attack(0))
    assert chances[Outcome(True, 2)] == hit * undodged**2
    assert chances[Outcome(True, 1)] == hit * 2 * undodged * (1 - undodged)


def test_nobody_picks_among_fields_that_will_all_be_lost():
    state, a, b = duel(knowing(own_attack(ranged=3)), phase=CLIMAX)
    b.lost = list(SkillField)[3:]
    assert (asked(strike(state, a, b, PASS, FAIL), "lose"), life(state, b)) == ([], 0)


def test_a_modifier_from_a_hit_waits_among_equal_plots():
    slowing = own_attack()
    slowing["effects"] = [
        {"do": "修正", "stat": "判定", "amount": -4, "to": "目標", "lasts": "戦闘"}
    ]
    state, a, b = duel(knowing(slowing), plots=(3, 3))
    both = [Attack(0, b.id), Attack(0, a.id)]
    play(state, Stage.VERDICT, 1, PASS, FAIL, PASS, FAIL, 1, turn=both)
    assert (a.out, [mark.effect.amount for mark in b.marks]) == (True, [-4])
