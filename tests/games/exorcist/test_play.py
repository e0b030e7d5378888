import tomllib
from pathlib import Path

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import to_sheet
from gyoji.games.exorcist.game import GAME
from tests.games.exorcist.table import Table, at, caster, hit, kaii, miss, mission, pc
from tests.support.script import answer, scripted_match

rule = pytest.mark.rule


def live(*sheets, dice=()):
    return scripted_match(GAME, GAME.setup(mission(*sheets)), dice)


def unit(match, place):
    return match.known("gm").fighters[place]


def test_a_plain_attack_is_two_clicks_for_the_attacker_and_one_for_the_target():
    sheets = pc(weapons=["中型近接祭具"]), pc("A1", "乙", finesse=1), kaii(evades=True)
    match, _ = live(*sheets, dice=[*hit(4), 1])
    for seat, value in (("p1", ["Strike", "f3", "中型近接祭具"]), ("gm", 1), ("p1", ["End"])):
        assert [s for s in match.seats if match.prompts(s)] == [seat]
        answer(match, seat, value)
    assert unit(match, 2).hp == 27
    match.undo()
    match.undo()
    assert unit(match, 2).hp == 30


def test_an_attack_out_of_range_is_refused_with_both_numbers():
    match, _ = live(kaii("A1", finesse=9), pc("D1"))
    before = match.save()
    with pytest.raises(GyojiError, match="distance 3, range 1"):
        answer(match, "gm", ["Strike", "f2", "#1"])
    assert match.save() == before


def test_an_effect_shows_its_rounds_and_comes_back_with_undo():
    def tags():
        return [match.say(tag.label) for tag in match.view("p1").widgets[-1].cards[0].tags]

    match, _ = live(pc(), kaii("H8"))
    match.control("gm", "add_effect", who="f1", status="反閇", source="f2", rounds=1)
    assert tags() == ["反閇 残り1"]
    answer(match, "p1", ["End"])
    assert tags() == []
    match.undo()
    assert tags() == ["反閇 残り1"]


def test_the_board_offers_moves_targets_barriers_and_templates():
    table = Table(caster("霊力放出"), kaii())
    table.barrier("H8")
    match, _ = scripted_match(GAME, table.state, hit(7))
    cells = {choice.label.cell for choice in match.prompts("p1")[0].fields[0].choices}
    assert cells - {None} == {(x, y) for x in range(5) for y in range(5)} - {(2, 2)}
    assert len(match.view("p1").widgets[1].zones[0].cells) == 9
    answer(match, "p1", "霊力放出/1")
    areas = {c.label.cell: len(c.label.area) for c in match.prompts("p1")[0].fields[0].choices}
    assert (len(areas), areas[3, 2], areas[0, 0]) == (25, 9, 4)


def test_the_gm_clones_moves_and_hands_over_a_group():
    match, _ = live(pc(), kaii("L10", move=1))
    match.control("gm", "clone", who="f2", count=2)
    group = ["f2", "f3", "f4"]
    match.control("gm", "move_group", fighters=group, square="ｈ８")
    assert {unit(match, p).at for p in (1, 2, 3)} < set(map(at, ("H8", "H7", "H9", "G8", "I8")))
    match.control("gm", "hand_to_bot", fighters=group)
    answer(match, "p1", ["End"])
    assert (match.known("gm").round, len([e for e in match.log("gm") if e.key == "move.done"])) == (
        2,
        3,
    )


def test_the_gm_overrules_a_check():
    match, _ = live(pc(weapons=["中型近接祭具"]), kaii(), dice=miss(4))
    match.control("gm", "overrule", who="f1", passes=True)
    answer(match, "p1", ["Strike", "f2", "中型近接祭具"])
    assert unit(match, 1).hp == 27


def test_the_manuals_scenario_plays_to_its_end():
    manual = Path(__file__).parents[3].joinpath("docs/games/exorcist.md").read_text("utf-8")
    scenario = manual.split("```toml")[1].split("```")[0]
    assert Match.start(scenario.encode(), seed=1, humans=()).winners == ["祓魔師"]


def test_a_grown_sheet_is_handed_back_as_a_file_that_loads():
    hero = caster("加護造形", shapes=["名伏"], weapons=["中型近接祭具"], budget=2)
    match, _ = live(hero, kaii())
    match.control("gm", "open_downtime", pay=10, slots=1)
    answer(match, "p1", ["Errand", "stat", "体", 5])
    answer(match, "p1", ["Errand", "done", None, 0])
    (file,) = [event.values["sheet"] for event in match.log("p1") if event.key == "downtime.sheet"]
    grown = mission({**hero, "at": "", "side": "祓魔師", "body": 5, "budget": 7}).fighters[0]
    assert to_sheet(tomllib.loads(file)) == grown


@pytest.mark.parametrize("attack", [{"ranged": True}, {"bands": "NNH", "reach": 2}])
def test_an_attack_whose_reach_was_forgotten_is_refused(attack):
    with pytest.raises(GyojiError) as refusal:
        mission(kaii(attacks=[attack]))
    assert "needs a `reach`" in GAME.catalogue.say(refusal.value.message, "en")
