"""A mission of several scenes: what carries over, what stays behind, and what stays hidden."""

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform
from gyoji.engine.story.setup import setup
from gyoji.foresight.odds import Forecast
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.scenario import ExorcistScenario
from tests.games.exorcist.table import caster, hit, kaii, pc
from tests.support.play import everything_sent
from tests.support.script import answer, assert_sound, scripted_match

SWORD = "中型近接祭具"
HERO = caster("術絡祈祷", 3, at="", weapons=[SWORD], supplies=["医霊器具"])
RAT = kaii("B1", "鼠", toughness=3, offstage=True)
OGRE = kaii("H2", "鬼", alias="大きな影", offstage=True)
SCENES = [
    {"title": "門", "fight": True, "cast": ["鼠"], "map": "..O\n...", "start": "A1"},
    {"title": "庭", "map": "...#.\n...#.", "start": "B2"},
    {"title": "堂", "fight": True, "cast": ["鬼"], "map": "........\n........", "start": "G2"},
]


def written(*sheets, scenes=SCENES, **more):
    data = {"game": "exorcist", "fighters": list(sheets), "scenes": scenes, **more}
    return conform(data, ExorcistScenario)


def begun(*sheets, **more):
    return scripted_match(GAME, setup(GAME, written(*sheets, **more)))


def gm(match, key, **values):
    match.control("gm", key, **values)
    assert_sound(match)


def squares(match):
    return {unit.name: grid.name(unit.at) for unit in match.known("p1").standing()}


def in_the_garden():
    """The hero has prayed, planted a 祓串, been hurt and beaten the rat."""
    match, dice = begun(HERO, RAT, OGRE, pay=12, slots=2)
    answer(match, "gm", True)
    dice.faces += [*hit(9), *hit(4)]
    answer(match, "p1", "術絡祈祷/祈祷・装甲/1")
    answer(match, "p1", ["f1"])
    answer(match, "p1", ["Plant"])
    answer(match, "p1", grid.named("A2"))
    gm(match, "deal_damage", fighters=["f1"], amount=4)
    answer(match, "p1", ["Strike", "f2", SWORD])
    while match.expire():  # a closed sheet is offered every reaction
        pass
    answer(match, "gm", "next_scene")
    return match, dice


def test_wounds_supplies_and_effects_carry_over_and_the_old_map_stays_behind():
    match, _ = in_the_garden()
    state = match.known("p1")
    hero = state.fighters[0]
    assert (match.over, squares(match), state.pegs, state.things) == (False, {"甲": "B2"}, [], [])
    assert (hero.hp, hero.mp, hero.items["祓串"]) == (4 - (4 - 2), 5, 6)
    answer(match, "gm", "next_scene")
    answer(match, "gm", True)
    state = match.known("p1")
    assert (squares(match), state.round) == ({"甲": "G2", "大きな影": "H2"}, 1)
    assert state.fighters[0].effects["祈祷・装甲"].left == 2


def test_a_tie_of_finesse_is_rolled_once_as_the_first_fight_begins():
    def lots():
        return [unit.lot for unit in match.timeline.state.fighters[:2]]

    match, dice = begun(pc(""), pc("", "乙"), RAT, OGRE, scenes=[{"title": "詰所"}, *SCENES[::2]])
    assert lots() == [0, 0]
    dice.faces += [7, 100]
    answer(match, "gm", "next_scene")
    answer(match, "gm", True)
    assert lots() == [7, 100]
    gm(match, "go_to_fight")
    answer(match, "gm", True)
    assert (lots(), match.known("p1").round) == ([7, 100], 1)


def test_exploring_has_no_limit_on_moves_and_turns_for_supplies():
    match, _ = in_the_garden()
    with pytest.raises(GyojiError, match="no way through to E1"):
        match.control("p1", "walk", who="f1", square="E1")
    match.control("p1", "walk", who="f1", square="ｃ１")
    match.control("p1", "take_turn", who="f1")
    answer(match, "p1", ["Treat", "医霊器具", "f1", "体力"])
    answer(match, "p1", ["End"])
    assert (squares(match), match.known("p1").fighters[0].hp) == ({"甲": "C1"}, 3)
    assert match.prompts("gm")[0].fields[0].key == "cue"


def test_the_ending_leads_to_the_gms_assessment_and_to_downtime():
    match, _ = in_the_garden()
    gm(match, "go_to_ending")
    answer(match, "gm", "rewards")
    assert [field.default for field in match.prompts("gm")[0].fields] == [12, 2]
    answer(match, "gm", {"pay": 8, "slots": 1})
    answer(match, "p1", ["Errand", "stat", "体", 5])
    answer(match, "p1", ["Errand", "done", None, 0])
    state = match.known("gm")
    sheet = GAME.story.grown(state, state.fighters[0])
    assert (match.over, sheet.body, sheet.budget, sheet.at) == (True, 5, 3, "")


def test_a_fight_cut_short_releases_a_puppet_and_another_can_begin():
    witch = caster("呪祝詛詞", 1, "呪祝詛詞・傀儡", at="")
    match, dice = begun(witch, RAT, OGRE)
    answer(match, "gm", True)
    dice.faces += hit(7)
    answer(match, "p1", "呪祝詛詞/傀儡/f2/1")
    gm(match, "go_to_fight")
    answer(match, "gm", True)
    state = match.known("gm")
    assert (state.fighters[1].seat, state.fighters[1].side, state.round) == ("gm", "界異", 1)


def test_someone_called_back_takes_a_free_square():
    match, _ = begun(pc(""), pc("", "乙", finesse=1), RAT, OGRE)
    gm(match, "send_off", who="f2")
    gm(match, "move_group", fighters=["f1"], square=grid.name(match.known("gm").fighters[1].at))
    gm(match, "call_back", who="f2")
    assert len(set(squares(match).values())) == 3


def test_a_scene_says_where_a_latecomer_appears():
    scene = {"map": "....", "places": [{"who": "鬼", "at": "C1"}]}
    match, _ = begun(pc(""), OGRE | {"at": ""}, scenes=[scene])
    gm(match, "bring_on", role=match.known("gm").story.roles[1].id)
    assert squares(match) == {"甲": "A1", "大きな影": "C1"}


@pytest.mark.parametrize(
    ("sheet", "scene", "cause"),
    [
        ({"at": "H2"}, {}, "H2 is a wall or off the map"),
        ({}, {"start": "D1"}, "D1 is a wall or off the map"),
        ({}, {"places": [{"who": "鼬", "at": "A1"}]}, "鼬"),
        ({"weapons": ["名伏"]}, {}, "not a weapon"),
    ],
)
def test_a_fault_in_a_later_scene_or_an_offstage_sheet_is_refused_at_once(sheet, scene, cause):
    with pytest.raises(GyojiError) as refused:
        begun(HERO, RAT | sheet, OGRE, scenes=[SCENES[0] | scene, *SCENES[1:]])
    assert cause in GAME.catalogue.say(refused.value.message, "en")


def test_a_rewritten_sheet_keeps_its_wounds():
    match, _ = begun(pc(), kaii(), scenes=[])
    gm(match, "deal_damage", fighters=["f2"], amount=4)
    role = match.known("gm").story.roles[1].id
    gm(match, "write_sheet", role=role, sheet='name = "鬼"\nkaii = true\ntoughness = 10')
    assert match.known("gm").fighters[1].hp == 6


def test_a_bot_gm_plays_the_mission_to_its_rewards():
    keys = [event.key for event in Match.start("exorcist-mission", seed=1, humans=()).log("gm")]
    assert (keys.count("engine.story.fight"), keys.count("downtime.begun")) == (3, 1)


def test_a_closed_sheet_shows_its_gauges_and_an_attack_once_it_is_used():
    def seen(**sheet):
        match, dice = begun(pc(weapons=[SWORD]), kaii(**sheet), scenes=[])
        return match, dice, everything_sent(match, "p1")

    attacks = [{"name": "角", "damage": "1"}, {"name": "奥の手"}]
    hidden = {"spirit": 9, "move": 7, "skills": ["射撃戦適性"], "art": "式素複製", "lore": 1}
    match, dice, sent = seen(attacks=attacks, supplies=["名伏"], **hidden)
    assert sent == seen()[2]
    answer(match, "p1", ["End"])
    dice.faces += [1, 1, 1]
    answer(match, "gm", ["Strike", "f1", "#1"])
    ogre = match.known("p1").fighters[1]
    assert ([attack.name for attack in ogre.sheet.attacks], ogre.hp) == (["角"], 30)
    assert [each.key for each in GAME.numbers(match.known("p1"), ogre)][-1] == "armour"


def test_there_are_odds_on_a_closed_sheets_gauges_but_none_on_its_resistance():
    match, _ = begun(caster("呪祝詛詞", weapons=[SWORD]), kaii(armour=1), scenes=[])
    odds = Forecast(match, "p1", match.prompts("p1")[0].id).odds()
    [plain] = [each for each in odds if each.value == ["Strike", "f2", SWORD]]
    assert list(plain.damages) == [0, 3 - 1]
    assert not [each for each in odds if str(each.value).startswith("呪祝詛詞")]
