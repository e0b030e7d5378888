"""Simulating a scenario of scenes, and saying when the results mean little."""

import pytest

import gyoji
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.foresight import report
from tests.support.words import strict

HERO = {"name": "勇者", "side": "一行", "valour": 8, "agility": 8, "hp": 60}
RAT = {"name": "鼠", "side": "獣", "npc": True, "offstage": True, "valour": 1, "hp": 1, "count": 2}
DRAGON = {"name": "竜", "alias": "影", "side": "魔", "npc": True, "offstage": True, "hp": 999}
DRAGON |= {"valour": 20, "agility": 20}
SCENES = [
    {"title": "宿"},
    {"title": "地下", "fight": True, "cast": ["鼠"]},
    {"title": "山頂", "fight": True, "cast": ["竜"]},
    {"ending": True},
]


def run(game, fighters, n=3, **more):
    scenario = to_scenario({"game": game, "fighters": fighters} | more)
    simulation = gyoji.simulate(scenario, n, seed=1, jobs=1)
    words = strict(simulation.results[0].arena.game)
    words.render([section.table() for section in report.sections(simulation.results[0])])
    return simulation, [words.say(each, "en") for each in report.cautions(simulation)]


def test_each_fight_of_a_story_is_counted_with_those_who_come_on_for_it():
    simulation, cautions = run("taiga", [HERO, RAT, DRAGON], 20, scenes=SCENES)
    [results] = simulation.results
    assert (results.arena.party, simulation.wins, cautions) == ("一行", {"一行": 0, "魔": 20}, [])
    cellar, summit = results.encounters
    assert (cellar.title, cellar.won, summit.title, summit.won) == (
        "地下",
        (20, 20),
        "山頂",
        (0, 20),
    )
    assert min(cellar.mean_rounds, summit.mean_rounds) >= 1
    assert results.mean_rounds == pytest.approx(cellar.mean_rounds + summit.mean_rounds)
    assert [(fate.name, fate.side, fate.falls.share) for fate in results.fates] == [
        ("勇者", "一行", 1),
        ("鼠 1", "獣", 1),
        ("鼠 2", "獣", 1),
        ("竜", "魔", 0),  # though it is out of the scene by the end
    ]
    assert results.fates[1].resources[0].start == 1
    assert "地下" in report.as_html(simulation, "ja")


@pytest.mark.parametrize(
    ("game", "fighters", "more", "says"),
    [
        ("exorcist", [{"name": "甲"}, {"name": "靄", "kaii": True}], {}, "靄: no means of attack"),
        (
            "shinobigami",
            [{"name": "甲"}, {"name": "靄", "npc": True}],
            {},
            "靄: no means of attack",
        ),
        (
            "taiga",
            [HERO | {"own_sheet": True}, RAT],
            {"scenes": SCENES[1:2]},
            "勇者: an open place",
        ),
        ("taiga", [{"name": "甲"}, {"name": "乙"}, RAT | {"offstage": False}], {}, "share no side"),
        ("taiga", [HERO, RAT, DRAGON], {"scenes": SCENES[1:2]}, "竜: offstage"),
        ("taiga", [HERO], {"scenes": SCENES[:1]}, "No scene is a fight"),
    ],
)
def test_results_that_mean_little_say_why(game, fighters, more, says):
    simulation, [caution] = run(game, fighters, **more)
    assert says in caution
    assert caution in report.as_html(simulation, "en").replace("&#39;", "'")
