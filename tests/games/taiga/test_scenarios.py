from itertools import product
from pathlib import Path
from random import Random

import pytest
from msgspec import json

from gyoji import GyojiError, Match
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.gear import stock
from gyoji.games.taiga.model.terms import Calling, ItemKind, People, Skill, Stat
from gyoji.text.message import LANGS
from tests.games.mirror import bot_wins
from tests.games.taiga.arena import foe, hero, opening
from tests.support.play import open_prompts, random_answer
from tests.support.script import answer
from tests.support.words import strict


@pytest.mark.parametrize(
    ("sheets", "scenario", "cause"),
    [
        ([hero(gear=["長険"]), foe()], {}, "長剣"),
        ([hero(), foe(row=4)], {}, "row 4"),
        ([hero(), foe()], {"ambush": "foe"}, "nearest is foes"),
        ([hero(riding=True, flying=True)], {}, "cannot ride"),
        ([hero()], {"items": [{"name": "剣", "valour": 2}]}, "Valour (valour) would do nothing"),
        ([hero()], {"items": [{"name": "剣", "kind": "武器"}]}, "needs valour"),
        ([hero(arts=[{"name": "技", "damage": 2}])], {}, "(damage) would do nothing"),
    ],
)
def test_a_bad_scenario_names_its_cause(sheets, scenario, cause):
    with pytest.raises(GyojiError) as refusal:
        opening(*sheets, **scenario)
    assert cause in GAME.catalogue.say(refusal.value.message, "en")


def test_a_scenario_replaces_stand_ins_and_stock_items():
    spear = {"name": "槍", "kind": "武器", "valour": 3}
    sheet = hero("回避", gear=["槍"], hp=None)
    _, a = opening(sheet, items=[spear], options={"base_hp": 30, "uses_per_slot": 3})
    assert (a.hp, a.uses, a.gear[ItemKind.WEAPON].valour) == (35, {Skill.DODGE: 3}, 3)


@pytest.mark.parametrize(
    ("origin", "stats"),
    [
        ({}, [2, 2, 2]),
        ({"calling": "闘士", "people": "ドワーフ", "free_point": "武勇"}, [7, 1, 1]),
        ({"calling": "魔術師", "people": "ラクセン人", "free_point": "精神"}, [1, 3, 5]),
        ({"calling": "盗賊", "people": "エルフ", "agility": 9}, [1, 9, 3]),
    ],
)
def test_stats_left_out_come_from_class_people_and_a_free_point(origin, stats):
    _, a = opening(origin)
    assert (list(a.stats.values()), a.hp) == (stats, 15 + stats[0])


def test_every_new_character_totals_nine():
    for calling, people in product(Calling, People):
        sheet = GAME.sheet(name="W", calling=calling, people=people, free_point=Stat.SPIRIT)
        assert sum(sheet.stats().values()) == 9


def test_enemies_listed_first_take_neither_the_budget_nor_the_partys_row():
    state, b, a = opening(foe(row=None), hero(), budget=100, ambush="ＦＯＥＳ")
    assert (b.row, a.row, state.party, state.ambushers) == (3, 4, "heroes", "foes")


def test_stock_items_and_pets_have_names_in_both_languages():
    _, a, pet = opening(hero("ペット", name="Aki", gear=["longsword"], riding=True))
    sword = a.gear[ItemKind.WEAPON]
    assert [GAME.catalogue.say(sword, lang) for lang in ("ja", "en")] == ["長剣", "Longsword"]
    assert pet.name == "Aki's pet"
    assert opening(hero("ペット", name="アキ", riding=True))[2].name == "アキのペット"
    strict(GAME).render([item.label() for item in stock().values()])


def everything(side, **sheet):
    return side([skill.value for skill in Skill], hp=20, money=900, **sheet)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_with_all_51_skills_stays_legal_and_readable(seed):
    gear = ["槍", "革鎧", "盾", "疾風の靴", "傷薬", "毒の短剣", "地形支配技能書（水中）"]
    sheets = [everything(side, gear=gear) for side in (hero, hero, foe, foe)]
    state, a, *_ = opening(*sheets, ambush="foes")
    assert len(a.uses) == 51
    match, rng = Match.from_state(GAME, state, seed=seed), Random(seed)
    words, seen = strict(GAME), {}

    def read(message):
        """Word a message in both languages, unless this very one has been."""
        if id(message) not in seen:
            seen[id(message)] = message, [words.say(message, lang) for lang in LANGS]

    for _ in range(250):
        if match.over:
            break
        seat, prompt = open_prompts(match)[0]
        json.encode(match.view(seat), enc_hook=read)
        answer(match, seat, random_answer(match, seat, prompt, rng))
    strict(GAME).render([event.label() for seat in match.seats for event in match.log(seat)])


def test_the_bot_beats_random_play_in_mirrored_fights():
    party, wins = ("必殺技,不屈,自己犠牲", "急所,回避,治癒魔法"), 0
    for seed in range(30):
        state, *_ = opening(*(side(skills, hp=15) for side in (hero, foe) for skills in party))
        wins += bot_wins(GAME, state, "heroes", Random(seed))
    assert wins >= 21


def test_the_scenario_in_the_manual_plays_to_its_end():
    page = Path(__file__).parents[3].joinpath("docs/games/taiga.md").read_text("utf-8")
    scenario = page.split("```toml")[1].split("```")[0]
    assert Match.start(scenario.encode(), seed=1, humans=[]).winners
