"""The thirty original ninpo, each through the real rules, and the limits of the vocabulary."""

import pytest

from gyoji.engine.tables import read_table
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack, Use
from gyoji.games.shinobigami.model.ninpo.definition import shipped_ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Conceal
from gyoji.games.shinobigami.model.ninpo.words import Kind, Trigger
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import (
    Battlefield,
    Emotion,
    Grade,
    Purpose,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules import ailments, checks, costs, ready_ougi, turns, using
from gyoji.games.shinobigami.rules.conditions import life, standing
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    lines,
    location_of,
    play,
    rolled,
    script,
    secret_of,
    strike,
    with_ougi,
)
from tests.support.words import strict

OWN_NAMES = [ninpo["name"] for ninpo in read_table(GAME.package, "original")["ninpo"]]
ORIGINAL = {ninpo.name: ninpo for ninpo in shipped_ninpo() if ninpo.name in OWN_NAMES}
THIRTY = [n for n in ORIGINAL.values() if n.type in (Kind.ATTACK, Kind.SUPPORT, Kind.EQUIPMENT)]
HURT = [SkillField.CRAFT, SkillField.STEALTH, SkillField.SCHEME, SkillField.TACTICS]
TESTED = []


def of(name):
    """Gives the test a sheet that has this ninpo, at place 0, and its skill."""
    TESTED.append(name)
    skills = list(dict.fromkeys(["刀術", ORIGINAL[name].skill or "刀術"]))
    return pytest.mark.parametrize("sheet", [knowing(name, skills=skills)], ids=[""])


def use(state, ninja, *dice, **answers):
    with script(*dice, **answers) as ref:
        using.use(ref, state, ninja, 0)
    return ref


@of("火車落とし")
def test_mixed_damage_is_melee_first(sheet):
    state, a, b = duel(sheet)
    strike(state, a, b, PASS, FAIL, 6, lose=[SkillField.CRAFT])
    assert (b.lost, a.spent) == ([SkillField.SORCERY, SkillField.CRAFT], 2)


@of("霜柱")
def test_a_tables_own_ailment_stacks_to_its_cap(sheet):
    state, a, b = duel(sheet, phase=CLIMAX)
    for _ in range(3):
        strike(state, a, b, PASS, dodge=[False])
    assert ailments.held(b) == ["凍え"]
    assert rolled(state, b, PASS, purpose=Purpose.DODGE).bonus == -2
    assert rolled(state, b, PASS, purpose=Purpose.HIT).bonus == 0


@of("礫時雨")
def test_several_targets_share_one_hit_check(sheet):
    state, a, b, c, d = arena(sheet, {"skills": ["手裏剣術"]}, {}, {}, plots=(3, 2, 1, 1))
    strike(state, a, None, PASS, PASS, PASS, targets=[[b, c]])
    assert [ninja.out for ninja in (b, c, d)] == [False, True, False]


@of("地鳴り太鼓")
def test_all_targets_are_all_in_range(sheet):
    state, a, b, c, d = arena(sheet, {}, {}, {}, plots=(3, 2, 3, 1))
    strike(state, a, None, PASS, FAIL, 1, FAIL, 1)
    assert [ninja.broken for ninja in (a, b, c, d)] == [False, True, True, False]


@of("賽の目斬り")
def test_a_random_skill_serves_both_checks(sheet):
    state, a, b = duel(sheet)
    ref = strike(state, a, b, [4, 4], PASS, [3, 4], 1, 3)
    assert "Bの回避判定 刀術→走法 8 (5+3) ＞ 7[3,4] ＞ 失敗" in lines(ref)
    assert life(state, b) == 4


@of("血墨の太刀")
def test_a_price_in_life_buys_a_harder_dodge(sheet):
    state, a, b = duel(sheet, plots=(2, 2))
    strike(state, a, b, PASS, [2, 3], 1, 3)
    assert (life(state, a), a.out, life(state, b)) == (5, False, 4)
    state, a, b = duel(sheet, plots=(2, 2))
    strike(state, a, b, PASS, PASS)
    a.lost, a.used = list(HURT), []
    assert (a.sakanagi, turns.attacks_open(state, a)) == (True, [])
    a.lost = list(SkillField)[1:]
    assert costs.obstacle(state, a, 0) == "life"


@of("巾着切り")
def test_tools_are_lost_and_gained(sheet):
    state, a, b = duel(sheet, {"tools": ["兵糧丸", "神通丸"]})
    strike(state, a, b, PASS, FAIL, give_up_tool=[Tool.ELIXIR], take_tool=[Tool.CHARM])
    assert (a.tools, b.tools, b.out) == ([Tool.CHARM], [Tool.PILL], False)


@of("忘れ霞")
def test_information_and_emotions_are_lost(sheet):
    state, a, b = duel(sheet)
    b.knows, b.emotions = [location_of(a), secret_of(a)], {a.id: Emotion.ANGER}
    strike(state, a, b, PASS, FAIL)
    assert (b.knows, b.emotions, b.paralysed) == ([secret_of(a)], {}, ["刀術"])


@of("鷹の目付")
def test_range_grows_for_a_round_without_ending_the_turn(sheet):
    state, a, b = duel(sheet, plots=(3, 1))
    play(state, Stage.ROUND_START, FAIL, turn=[Use(0), Attack(1, b.id)])
    play(state, Stage.TURNS, plot=[3, 1])
    assert turns.attacks_open(state, a) == []


@of("研ぎ水")
def test_bonus_damage_lasts_the_fight_and_stacks_twice(sheet):
    state, a, b = duel(sheet, phase=CLIMAX)
    for _ in range(3):
        ref = play(state, Stage.ROUND_START, turn=[Use(0)])
        assert asked(ref, "turn") == ["A", "B"]
        play(state, Stage.TURNS, plot=[3, 2])
    assert ref.told("engine.ability.stacks")
    strike(state, a, b, PASS, FAIL, 1, 3, 4, ninpo=1)
    assert life(state, b) == 3


@of("雲呼びの笛")
@pytest.mark.parametrize(("dice", "field"), [(PASS, Battlefield.STORM), (FAIL, Battlefield.PLAIN)])
def test_an_activation_check_decides_and_the_cost_is_paid_anyway(sheet, dice, field):
    state, a, _ = duel(sheet, plots=None)
    play(state, Stage.PLOT, dice, declare=[[Use(0)]])
    assert (state.battlefield, a.spent) == (field, 2)
    assert a.doubled == bool(standing(state, a, Conceal.key)) == (dice is PASS)


@of("撒き菱の陣")
def test_a_trap_has_its_own_effects(sheet):
    state, _, b = duel(sheet, plots=None)
    play(state, Stage.TURNS, PASS, FAIL, declare=[[Use(0)]], trap=[2], plot=[3, 2])
    assert (life(state, b), b.out) == (5, True)


@of("半歩盗み")
def test_a_plot_shifts_as_far_as_seven(sheet):
    state, a, _ = duel(sheet, plots=None)
    play(state, Stage.TURNS, plot=[6, 6], declare=[[Use(0)]])
    assert a.plot == 7
    assert rolled(state, a, [3, 4]).grade is Grade.FUMBLE


@of("息合わせ")
def test_a_bonus_for_one_who_is_liked(sheet):
    state, a, b = duel(sheet)
    a.emotions[b.id] = Emotion.ENVY
    assert using.usable(state, a, Trigger.BEFORE_CHECK, checks.Check(b)) == []
    a.emotions[b.id] = Emotion.LOVE
    assert rolled(state, b, [1, 2], before_roll=[Use(0)]).grade is Grade.SUCCESS


@of("一念通し")
def test_an_automatic_success_once_a_scenario_when_near_death(sheet):
    state, a, b = duel(sheet, phase=CLIMAX)
    boosted = {"dodge": True, "boosts": [Use(0)]}
    assert strike(state, b, a, PASS, PASS, dodge=[boosted]).told("not_usable")
    a.lost = list(HURT)
    assert strike(state, b, a, PASS, dodge=[boosted]).told("dodged")
    a.used = []
    assert costs.obstacle(state, a, 0) == "limit"


@of("逆さ暦")
def test_only_an_enemys_success_is_rerolled(sheet):
    state, a, b, c = arena({**sheet, "side": "甲"}, {"side": "甲"}, {}, plots=(3, 2, 1))
    for ninja, dice in ((b, PASS), (c, FAIL)):
        assert not using.usable(state, a, Trigger.AFTER_CHECK, rolled(state, ninja, dice))
    assert rolled(state, c, PASS, FAIL, after_roll=[Use(0)]).grade is Grade.FAILURE


@of("二の矢継ぎ")
def test_a_hit_earns_another_attack(sheet):
    state, _, b = duel(sheet, phase=CLIMAX)
    twice = [Attack(1, b.id)] * 2
    play(state, Stage.VERDICT, PASS, FAIL, 1, PASS, FAIL, 3, turn=twice, react=[Use(0)])
    assert life(state, b) == 4


@of("柳返し")
def test_a_dodged_melee_attack_is_answered(sheet):
    state, a, b = duel(sheet, knowing(MELEE, "射撃戦攻撃"))
    assert not asked(strike(state, b, a, PASS, PASS, ninpo=1), "react")
    strike(state, b, a, PASS, PASS, react=[Use(0)])
    assert (life(state, b), b.out) == (5, True)


@of("藁人形送り")
def test_damage_is_redirected(sheet):
    state, a, b, c = arena(sheet, {}, {}, plots=(3, 2, 4))
    strike(state, b, a, PASS, FAIL, PASS, 1, react=[Use(0)], target=[c])
    assert [life(state, ninja) for ninja in (a, b, c)] == [6, 6, 5]


@of("畳返しの盾")
def test_a_tool_buys_off_ranged_damage(sheet):
    state, a, b = duel({**sheet, "tools": ["兵糧丸"]}, knowing("射撃戦攻撃"))
    strike(state, b, a, PASS, FAIL, react=[Use(0)])
    a.used = []
    assert (a.lost, a.tools, costs.obstacle(state, a, 0)) == ([], [], "tools")


@of("口封じの札")
def test_a_declared_support_ninpo_is_cancelled(sheet):
    state, _, b = duel(sheet, knowing("鷹の目付"))
    use(state, b, PASS, react=[Use(0)])
    assert (b.marks, b.spent) == ([], 1)


def drama(sheet):
    state, a, b = duel(sheet, plots=None, cycles=2)
    play(state, Stage.DRAMA, guests=[[b]])
    return state, a, b


@of("薬湯")
def test_healing_and_curing_in_a_drama_scene(sheet):
    state, a, _ = drama(sheet)
    a.lost, a.broken = HURT[:2] + HURT[3:], True
    play(state, Stage.DRAMA, PASS, drama=[Use(0)])
    assert (life(state, a), a.broken, using.usable(state, a, Trigger.DRAMA)) == (5, False, [])


@of("縁結びの糸")
def test_an_emotion_and_information_are_gained(sheet):
    state, a, b = drama(sheet)
    play(state, Stage.DRAMA, PASS, drama=[Use(0)])
    assert (a.feeling(b), a.knows) == (Emotion.FRIENDSHIP, [location_of(b)])


@of("星読み")
def test_one_bonus_lasts_a_check_and_another_the_cycle(sheet):
    state, a, _ = drama(sheet)
    assert asked(use(state, a), "resolved") == ["GM"]
    first, second = rolled(state, a, PASS), rolled(state, a, [5, 6])
    assert (first.bonus, second.bonus, second.grade) == (1, 0, Grade.SPECIAL)
    play(state, Stage.CYCLE_END)
    play(state, Stage.BETWEEN_SCENES)
    assert (rolled(state, a, [5, 6]).grade, costs.obstacle(state, a, 0)) == (Grade.SUCCESS, "")


@of("河童の皿")
@pytest.mark.parametrize(("field", "grade"), [("水中", Grade.FAILURE), ("平地", Grade.FUMBLE)])
def test_a_battlefield_condition(sheet, field, grade):
    state, a, _ = duel(sheet, battlefield=field)
    check = rolled(state, a, [1, 2], purpose=Purpose.DODGE)
    assert (check.bonus, check.grade) == (0, grade)


@of("先手の理")
@pytest.mark.parametrize(("plot", "knows", "damage"), [(2, True, 2), (3, True, 1), (2, False, 1)])
def test_plots_compared_and_information_held(sheet, plot, knows, damage):
    state, a, b = duel(sheet, plots=(3, plot))
    a.knows = [secret_of(b)] * knows
    strike(state, a, b, PASS, FAIL, [1, 3][:damage], ninpo=1)
    assert len(b.lost) == damage


@of("火鼠の衣")
def test_a_tag_softens_damage_and_extra_life_takes_the_rest(sheet):
    state, a, b = duel(sheet, knowing("火車落とし", skills=["火術"]))
    assert life(state, a) == 7
    strike(state, b, a, PASS, FAIL)
    assert (life(state, a), a.lost) == (6, [])


@of("万華の帳面")
def test_the_grid_wraps_and_fills(sheet):
    state, a, _ = duel(sheet)
    targets = [rolled(state, a, PASS, skill=s).target for s in ("憑依術", "騎乗術", "伝達術")]
    assert targets == [9, 7, 9]


@of("月下の誓い")
@pytest.mark.parametrize("moonlit", [True, False])
def test_the_holder_is_asked_what_the_engine_cannot_know(sheet, moonlit):
    state, a, _ = duel(sheet)
    assert rolled(state, a, PASS, purpose=Purpose.HIT, condition=[moonlit]).bonus == moonlit


@of("残り火")
def test_equipment_works_by_itself_at_the_rounds_end(sheet):
    state, a, _ = duel({**sheet, **with_ougi("絶対防御")}, plots=(6, 1), phase=CLIMAX)
    a.lost = list(HURT)
    play(state, Stage.VERDICT)
    play(state, Stage.VERDICT, plot=[6, 1])
    assert (life(state, a), costs.budget(state, a), ready_ougi.power(state, a, 0)) == (3, 7, 1)


def test_backgrounds_use_the_same_vocabulary():
    state, a, _ = duel({"background": ["町の顔役", "古傷持ち"]})
    assert rolled(state, a, FAIL, purpose=Purpose.INFORMATION).grade is Grade.SUCCESS
    a.lost = list(HURT)
    assert rolled(state, a, FAIL).grade is Grade.FUMBLE


def test_the_thirty_are_tested():
    assert (len(THIRTY), TESTED) == (30, [ninpo.name for ninpo in THIRTY])


def test_a_definition_describes_itself():
    words = strict(GAME)
    words.render([ninpo.describe() for ninpo in shipped_ninpo()])
    assert words.say(ORIGINAL["柳返し"].describe(), "ja") == (
        "サポート／間合1／コスト1。条件：ダメージの種類が接近戦。自分が回避に成功したとき：目標に射撃戦ダメージ1点を与える。"
    )
    assert words.say(ORIGINAL["研ぎ水"].describe(), "en") == (
        "Support, cost 1. Instead of attacking: "
        "damage dealt of me +1 (for the fight) (stacks up to 2)."
    )
