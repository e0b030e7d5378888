"""The game as people meet it: refusals, the GM's controls, files, and the bot."""

from collections import Counter
from random import Random

import pytest

from gyoji import Match
from gyoji.engine.questions import wire
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import BadInput, Refused
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import SkillField
from tests.games.mirror import bot_wins
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    with_ougi,
)
from tests.support.play import open_prompts
from tests.support.script import answer, scripted_match

ATTACK_B = wire(Attack(0, "f2"))


def test_an_attack_out_of_range_is_refused_with_both_numbers():
    match, _ = scripted_match(GAME, arena({}, {}, {}, plots=(5, 2, 4))[0])
    before = match.save()
    with pytest.raises(Refused, match="distance 3, range 1"):
        answer(match, "p1", ATTACK_B)
    assert match.save() == before


def test_attacks_on_allies_come_last_under_their_own_heading():
    match, _ = scripted_match(GAME, arena({"side": "甲"}, {"side": "甲"}, {}, plots=(3, 2, 2))[0])
    enemy, _, ally = (choice.label for choice in match.prompts("p1")[0].fields[0].choices)
    assert [match.say(text) for text in (enemy.text, enemy.hint, ally.group)] == [
        "接近戦攻撃 → C",
        "接近戦1点",
        "味方を攻撃する",
    ]


@pytest.mark.rule("SG-14")
def test_with_only_an_ally_in_range_passing_comes_first():
    sheet = with_ougi("範囲攻撃", ninpo=[MELEE, "地鳴り太鼓"])
    state, a, b, _ = arena(sheet, {}, {}, plots=(6, 5, 1))
    b.side = a.side  # as the GM sets it in play
    match, _ = scripted_match(GAME, state)
    passing, *others = (c for c in match.prompts("p1")[0].fields[0].choices if not c.barred)
    assert passing.value is None
    assert [match.say(choice.label.group) for choice in others] == ["味方を攻撃する"] * 3


@pytest.mark.rule("SG-04")
def test_two_plots_start_unchosen_and_passing_for_them_is_plot_zero():
    state, a, _ = duel(plots=None)
    state.stage, a.doubled = Stage.PLOT, True
    match, _ = scripted_match(GAME, state)
    assert match.prompts("p1")[0].fields[0].default == []
    with pytest.raises(Refused):
        answer(match, "p1", [])
    answer(match, "p2", 3)
    match.control("gm", "pass_for_all")
    assert [ninja.plot for ninja in match.known("gm").fighters] == [0, 3]


def test_plots_can_be_changed_and_survive_a_restart_still_hidden():
    match = Match.from_state(GAME, arena({}, {}, {}, {})[0], seed=1)
    prompts = dict(open_prompts(match))
    for seat in ("p1", "p2", "p3"):
        match.answer(seat, prompts[seat].id, 1)
    match.answer("p1", match.view("p1").changeable[0].id, 6)
    match = Match.load(match.save())
    assert [ninja.plot for ninja in match.known("gm").fighters] == [None] * 4
    answer(match, "p4", 5)
    reveals = [match.say(event) for event in match.log("gm") if event.key == "plots_revealed"]
    assert reveals == ["プロット公開：A 6、B 1、C 1、D 5"]


def test_undo_gives_back_life_and_an_expired_effect():
    match, _ = scripted_match(GAME, duel(phase=CLIMAX)[0], [*PASS, *FAIL, 1])
    match.control("gm", "add_modifier", who="f2", stat="間合", amount=1, lasts="ラウンド")
    answer(match, "p1", ATTACK_B)
    answer(match, "p2", True)
    answer(match, "p2", None)
    b = match.known("gm").fighter("f2")
    assert (b.marks, b.lost) == ([], [SkillField.CRAFT])
    match.undo()
    assert len(match.known("gm").fighter("f2").marks) == 1
    match.undo()
    assert (match.known("gm").fighter("f2").lost, match.log("p1")[-1].key) == (
        [],
        "engine.gm.took_back",
    )


def test_the_gm_overrules_an_open_check():
    match, _ = scripted_match(GAME, duel({"tools": ["兵糧丸"]})[0], FAIL)
    answer(match, "p1", ATTACK_B)
    match.control("gm", "overrule", grade="成功")
    answer(match, "p1", None)
    assert match.prompts("p2")[0].fields[0].key == "dodge"


def test_the_gm_applies_an_effect_by_hand_in_mid_prompt():
    match, _ = scripted_match(GAME, duel(phase=CLIMAX)[0], [6, 1, 4])
    match.control("gm", "deal_damage", who="f2", melee=2, group=1)
    match.control("gm", "afflict", who="f2", ailment="凍え")
    match.control("gm", "end_effect", what="f2 行方不明")
    match.control("gm", "teach", who="f1", definition="射撃戦攻撃")
    match.control("gm", "teach", who="f1", definition='name = "接近戦攻撃"\nrange = 0')
    b = match.known("p1").fighter("f2")
    assert (len(b.lost), b.missing, len(b.carried)) == (2, False, 1)
    choices = match.prompts("p1")[0].fields[0].choices
    assert [c.value for c in choices if not c.barred] == [wire(Attack(1, "f2")), None]


def test_a_pill_can_be_taken_while_another_is_asked():
    state, _, b = duel({}, {"tools": ["兵糧丸"]})
    b.lost = [SkillField.BODY]
    match, _ = scripted_match(GAME, state)
    match.control("p2", "use_now", what="f2 兵糧丸")
    b = match.known("p2").fighter("f2")
    assert (b.lost, b.tools, len(match.prompts("p1"))) == ([], [], 1)


def test_a_player_can_substitute_from_a_farther_skill_for_one_roll():
    state, *_ = duel({"skills": ["刀術", "走法"]}, phase=CLIMAX)
    match, _ = scripted_match(GAME, state, [3, 4, 3, 4])
    match.control("p1", "pick_skill", what="f1 走法")
    answer(match, "p1", ATTACK_B)
    match.control("gm", "call_check", who="f1", skill="刀術")
    assert [match.say(event) for event in match.log("p2") if event.key == "check.rolled"] == [
        "Aの命中判定 走法→刀術 8 (5+3) ＞ 7[3,4] ＞ 失敗",
        "Aの行為判定 刀術 5 ＞ 7[3,4] ＞ 成功",
    ]


def test_unknown_equipment_is_called_on_as_often_as_needed_and_goes_to_the_gm():
    state, *_ = duel({}, {"ninpo": [{"name": "秘伝の鎧", "type": "装備", "uses": 2}]})
    match, _ = scripted_match(GAME, state)
    for _ in range(2):
        match.control("p2", "use_now", what="f2 ['Use', 0]")
        assert "秘伝の鎧" in match.say(match.prompts("gm")[0].fields[0].title)
        answer(match, "gm", True)
    assert "use_now" not in [form.key for form in match.controls("p2")]


def test_unknown_equipment_with_a_trigger_goes_to_the_gm_by_itself():
    state, *_ = duel(
        {"ninpo": ["接近戦攻撃", {"name": "毒の衣", "type": "装備", "on": "攻撃成功時"}]}
    )
    match, _ = scripted_match(GAME, state, PASS)
    answer(match, "p1", ATTACK_B)
    answer(match, "p2", False)
    assert "毒の衣" in match.say(match.prompts("gm")[0].fields[0].title)


DUEL = GAME.samples["shinobigami-duel"].read_text("utf-8")
ANGRY = '{ who = "疾風", toward = "氷雨", emotion = "怒り" }'
SELF_AWARE = '{ who = "疾風", about = "疾風", info = "居所" }'


@pytest.mark.parametrize(
    "data",
    [
        DUEL.encode("utf-8-sig"),
        DUEL.replace("\n", "\r\n").encode("cp932"),
        DUEL.replace(" = ", "　=　").replace('"刀術"', '"《刀術》　"').encode(),
    ],
)
def test_a_file_as_people_save_it_loads_like_the_clean_one(data):
    assert load_scenario(data) == load_scenario("shinobigami-duel")


@pytest.mark.parametrize(
    ("good", "bad", "parts"),
    [
        ('"縄術"', '"繩術"', ["skills[1]", "繩術", "nearest"]),
        ('"手裏剣術", "歩法"', '"手裏剣", "歩法"', ["skills[2]", "手裏剣術"]),
        ("tools =", "tols =", ["tols", "tools"]),
        ('"霜柱"', '"霜桂"', ["fighters[2]", "ninpo[2]", "霜柱"]),
        ('"縄術"', '"刀術"', ["fighters[1]", "twice"]),
        ("title =", 'handouts = [{ who = "疾凰" }]\ntitle =', ["handouts[1].who", "疾風"]),
        ('name = "疾風"', 'name = "疾風"\nmaster = "氷雨"', ["疾風.master", "master first"]),
        ("title =", f"emotions = [{ANGRY}, {ANGRY}]\ntitle =", ["emotions[2]", "only one"]),
        ("title =", f"knowledge = [{SELF_AWARE}]\ntitle =", ["knowledge[1].about", "someone else"]),
    ],
)
def test_a_broken_scenario_names_the_place_the_cause_and_the_nearest_name(good, bad, parts):
    with pytest.raises(BadInput) as refusal:
        load_scenario(DUEL.replace(good, bad, 1).encode())
    assert [part for part in parts if part not in str(refusal.value)] == []


def test_knowing_the_ougi_of_someone_with_none_is_refused():
    with pytest.raises(BadInput, match="B has no ougi"):
        duel(knowledge=[{"who": "A", "about": "B", "info": "奥義"}])


def test_the_gm_can_move_either_of_two_prizes_of_one_name():
    match, _ = scripted_match(GAME, duel(prizes=[{"name": "鍵"}] * 2)[0])
    match.control("gm", "move_prize", prize=[1, "鍵"], to="f2")
    assert [prize.holder for prize in match.known("gm").story.cards] == ["", "f2"]


def test_the_bot_beats_random_play():
    scenario, rng, wins = load_scenario("shinobigami-duel"), Random(1), Counter()
    for smart in ["f1", "f2"] * 300:
        state = GAME.setup(scenario)
        won = bot_wins(GAME, state, state.fighter(smart).side, rng)
        wins[won] += len(state.winners)  # a draw counts for neither
    assert wins[True] >= 0.7 * wins.total()
