"""A whole evening, played through `Match` at the GM's pace."""

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.story.setup import setup
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.terms import Emotion, Phase, SkillField
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.shinobigami.dojo import CLIMAX, PASS, arena, location_of
from tests.support.play import open_prompts
from tests.support.script import answer, assert_sound, scripted_match

BOSS = {"name": "鵺", "npc": True, "offstage": True, "side": "妖", "skills": ["刀術"]}
SCHOOL = {"name": "旧校舎", "secrets": ["地下がある", "鍵は音楽室"], "replacements": ["地下は空だ"]}


def night(*more, **changes):
    """A and B on one secret side, the civilian C, an offstage boss, and a place's handout."""
    scenario = {
        "cycles": 1,
        "handouts": [{"who": "A", "secret": "抜け忍だ"}, SCHOOL],
        "scenes": [
            {"title": "放課後"},
            {"title": "鳴き声", "after_cycle": 1, "cast": ["A"]},
            {"title": "屋上", "fight": True, "cast": ["鵺"], "battlefield": "高所"},
        ],
    }
    sheets = [{"side": "学園"}, {"side": "学園"}, {"npc": True, "bystander": True}, BOSS, *more]
    return scripted_match(GAME, arena(*sheets, **scenario | changes)[0])


def choices(match, seat):
    field = match.prompts(seat)[0].fields[0]
    return {match.say(choice.label.text): choice.value for choice in field.choices}


def pick(match, seat, *texts):
    for text in texts:
        answer(match, seat, choices(match, seat)[text])


def log(match, seat):
    return "\n".join(match.say(event) for event in match.log(seat))


def investigate(match, dice, seat, what, guests=()):
    answer(match, seat, list(guests))
    pick(match, seat, what)
    dice.faces += PASS
    answer(match, seat, "刀術")


def give(match, seat, text, to):
    [form] = [form for form in match.controls(seat) if form.key == "hand_over"]
    gifts = {match.say(choice.label.text): choice.value for choice in form.fields[0].choices}
    match.control(seat, "hand_over", what=gifts[text], to=to)


def go_to(match, title):
    [scene] = [s for s in match.known("gm").story.coming if s.written.get("title") == title]
    match.control("gm", "go_to_scene", scene=scene.id)


@pytest.mark.parametrize(
    ("scenes", "expected"),
    [
        ([], ["talk", "climax", "ending"]),
        ([{"after_cycle": 1}], ["talk", "talk", "climax", "ending"]),
        ([{"ending": True}, {"fight": True}], ["talk", "climax", "ending"]),
        ([{}, {"fight": True, "after_cycle": 1}], ["talk", "fight", "climax", "ending"]),
        ([{"fight": True}, {"fight": True}], ["fight", "climax", "ending"]),
    ],
)
def test_an_evening_is_given_the_scenes_that_it_lacks(scenes, expected):
    def kind(scene):
        fight = "climax" if scene.phase is Phase.CLIMAX else "fight"
        return "ending" if scene.ending else fight if scene.fight else "talk"

    written = {"game": "shinobigami", "cycles": 2, "scenes": scenes, "fighters": [{"name": "A"}]}
    assert list(map(kind, to_scenario(written).script())) == expected


def test_the_gm_closes_each_scene_and_an_npc_can_take_the_cycles_last():
    match, _ = night()
    pick(match, "gm", "第1サイクルを始める")
    for name, seat in (("A", "p1"), ("B", "p2"), ("C", "gm")):
        assert "第1サイクル終了" not in log(match, "p1")
        pick(match, "gm", f"{name}のシーン")
        answer(match, seat, [])
        answer(match, seat, None)
    assert next(iter(choices(match, "gm"))) == "第1サイクルを終える"
    pick(match, "gm", "第1サイクルを終える", "次のシーンへ")
    assert [ninja.name for ninja in match.known("p2").here()] == ["A"]
    assert next(iter(choices(match, "gm"))) == "クライマックスへ"


def test_a_places_secret_is_sought_shared_and_sought_again_once_swapped():
    match, dice = night(emotions=[{"who": "B", "toward": "A", "emotion": "友情"}])
    pick(match, "gm", "第1サイクルを始める", "Aのシーン")
    answer(match, "p1", [])
    pick(match, "p1", "旧校舎の【秘密】1")
    dice.faces += PASS
    answer(match, "p1", "刀術")
    answer(match, "p2", None)  # no 感情修正
    assert "地下がある" in log(match, "p2")
    assert "地下がある" not in log(match, "spectator")
    assert "音楽室" not in log(match, "p1")
    card = match.known("gm").story.cards[1].id
    match.control("gm", "swap_secret", secret=f"{card}/1", replacement=f"{card}+1")
    pick(match, "gm", "Bのシーン")
    investigate(match, dice, "p2", "旧校舎の【秘密】1")
    assert "地下は空だ" in log(match, "p2")
    assert "地下は空だ" not in log(match, "p1")


def test_a_scene_stays_open_after_its_check_so_that_what_was_learned_can_be_passed_on():
    match, dice = night()
    pick(match, "gm", "第1サイクルを始める", "Aのシーン")
    investigate(match, dice, "p1", "旧校舎の【秘密】2", guests=["f2"])
    assert "音楽室" not in log(match, "p2")
    give(match, "p1", "旧校舎の【秘密】2", "f2")
    assert "鍵は音楽室" in log(match, "p2")


@pytest.mark.parametrize("allowed", [True, False])
def test_ougi_information_and_tools_can_be_handed_over(allowed):
    ougi = [{"name": "秘剣", "kind": "完全成功", "skill": "火術"}]
    options = {"give_ougi": allowed, "give_tools": allowed}
    match, _ = night({"tools": ["遁甲符"], "ougi": ougi}, options=options)
    for gift in ("遁甲符", "Eの【奥義】"):
        if allowed:
            give(match, "p3", gift, "f1")
        else:
            with pytest.raises(KeyError):
                give(match, "p3", gift, "f1")
    seen = match.known("p1")
    assert seen.fighter("f1").tools == ["遁甲符"] * allowed
    assert (seen.fighter("f4").sheet.ougi[0].skill == "火術") == allowed
    assert "遁甲符" not in log(match, "p2")


def test_the_boss_comes_on_for_the_climax_with_his_follower_and_his_ties():
    match, _ = night(
        {"name": "小鬼", "master": "鵺", "life": 1},
        emotions=[{"who": "鵺", "toward": "A", "emotion": "殺意"}],
        knowledge=[{"who": "鵺", "about": "A", "info": "秘密"}],
    )
    assert [ninja.side for ninja in match.known("p1").fighters] == ["A", "B", "C"]
    go_to(match, "屋上")
    answer(match, "gm", True)
    state = match.known("gm")
    assert {ninja.name: ninja.side for ninja in state.here()} == {
        "A": "学園",
        "B": "学園",
        "鵺": "妖",
        "小鬼": "妖",
    }
    assert (state.phase, state.battlefield) == (CLIMAX, "高所")
    assert state.fighter("f4").emotions == {"f1": Emotion.BLOODLUST}
    assert state.story.cards[0].secrets[0].is_known_to("f4")


@pytest.mark.parametrize(
    "fault", [{"ninpo": ["無い忍法"]}, {"master": "無い人"}, {"skills": ["刀術", "刀術"]}]
)
def test_a_fault_in_an_offstage_sheet_is_refused_as_the_file_loads(fault):
    fighters = [{"name": "A"}, BOSS | fault]
    with pytest.raises(GyojiError, match=r"fighters\[2\]"):
        setup(GAME, to_scenario({"game": "shinobigami", "cycles": 1, "fighters": fighters}))


@pytest.mark.parametrize(
    ("lineup", "left", "logged"),
    [({}, 0, "この戦闘に加わらない"), ({"side_f2": "B"}, 1, "戦闘に加わる")],
)
def test_whether_a_ninja_at_no_life_fights_the_climax_is_the_gms_decision(lineup, left, logged):
    state, _, b, _ = arena({}, {"life": 1}, {}, cycles=1)
    b.extra_lost = 1
    match, _ = scripted_match(GAME, state)
    pick(match, "gm", "クライマックスへ")
    answer(match, "gm", {"lineup": True} | lineup)
    seen = match.known("p1")
    assert (life(seen, seen.fighter(b.id)), seen.fighter(b.id) in seen.here()) == (left, bool(left))
    assert logged in log(match, "p1")


def test_a_fight_that_the_gm_cuts_short_leaves_its_wounds_and_everyone_standing():
    state, a, b, c = arena({}, {}, {}, cycles=1, scenes=[{}, {"title": "雨", "after_cycle": 1}])
    match, dice = scripted_match(GAME, state)
    pick(match, "gm", "第1サイクルを始める", "戦闘を始める")
    answer(match, "gm", True)
    dice.faces += [1]
    match.control("gm", "deal_damage", who=b.id, melee=1)
    assert match.known("gm").fighter(b.id).out
    go_to(match, "雨")
    after = match.known("gm")
    assert [ninja.id for ninja in after.here()] == [a.id, b.id, c.id]
    assert (after.fighting, after.fighter(b.id).lost) == (False, [SkillField.CRAFT])
    assert next(iter(choices(match, "gm"))) == "Aのシーン"


def test_one_who_joins_in_mid_round_is_told_when_they_act():
    state, a, b, c = arena({}, {}, {}, cycles=1)
    a.knows, c.emotions = [location_of(b)], {b.id: Emotion.LOVE}
    match, _ = scripted_match(GAME, state)
    pick(match, "gm", "第1サイクルを始める", "Aのシーン")
    pick(match, "p1", "Bと戦う")
    for seat, value in (("p1", False), ("p3", False), ("p1", 3), ("p2", 2)):
        answer(match, seat, value)
    match.control("p3", "join_fight", who=c.id)
    assert "Cは第2ラウンドのプロットから行動する" in log(match, "p3")
    for seat, value in (("p1", None), ("p2", None), ("p1", False), ("p2", False), ("p3", False)):
        answer(match, seat, value)
    assert match.prompts("p3")[0].fields[0].key == "plot"


def test_the_gm_gives_merit_from_a_checklist_and_the_sheet_grows():
    state, *_ = arena(
        {"merit": 4}, {}, {"npc": True}, cycles=1, prizes=[{"name": "鈴", "holder": "B"}]
    )
    match, _ = scripted_match(GAME, state)
    match.control("gm", "go_to_ending")
    pick(match, "gm", "報酬へ")
    answer(match, "gm", {"merit": ["最後まで参加", "使命の達成"], "further_merit": 2})
    assert match.prompts("gm")[0].fields[0].default == ["最後まで参加", "プライズの獲得"]
    match.control("gm", "pass_for_all")
    end = match.known("gm")
    assert match.over
    assert [GAME.story.grown(end, ninja).merit for ninja in end.fighters] == [4 + 1 + 3 + 2, 2, 0]


def test_a_bot_gm_plays_the_sample_to_its_rewards():
    match = Match.start("shinobigami-evening", seed=2)
    while not match.over:
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
        assert_sound(match)
    told = log(match, "p1")
    marks = [
        "空の台座",
        "第2サイクル終了",
        "水が引く",
        "第3サイクル",
        "満月の湖",
        "白い女",
        "凪",
        "功績点",
    ]
    assert sorted(marks, key=told.index) == marks
    assert "水底の巫女" not in told
