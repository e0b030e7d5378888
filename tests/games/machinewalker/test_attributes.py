"""Whom an attribute reaches, when it holds, and how it reads."""

import pytest

from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.language import Attribute, Modified
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attack import strike
from gyoji.games.machinewalker.rules.attributes import general_attributes, modified
from gyoji.games.machinewalker.rules.defence import Blow, Guard
from gyoji.games.machinewalker.rules.flow import step
from tests.games.machinewalker.kit import (
    GIFTED,
    HIT,
    MISS,
    battle,
    crew,
    do,
    fire,
    hurt,
    modifier,
    mw,
    run,
    targets,
    trait,
)
from tests.support.script import Script

GUN = "Machine gun"


@pytest.mark.parametrize(
    ("effect", "reaches"),
    [
        ({"do": "ダメージ", "amount": 8}, "B"),
        ({"do": "損傷"}, "B"),
        ({"do": "状態", "status": "転倒"}, "B"),
        ({"do": "押す"}, "B"),
        ({"do": "修理"}, "A"),
        ({"do": "増減", "supply": "燃料", "amount": -1}, "A"),
    ],
)
def test_with_no_recipient_harm_goes_to_the_other_party_and_the_rest_to_the_holder(effect, reaches):
    book = trait(effect, on="命中時")
    state, a, b = battle(mw("A", [2], GUN, crew=GIFTED), mw("B", [3]), book=book)
    a.damage = 1

    def conditions():
        return {unit.name: (unit.damage, unit.prone, unit.at, unit.fuel) for unit in (a, b)}

    before = conditions()
    do(state, a, fire(a, GUN, b), HIT, MISS, *[1] * 6)
    assert [name for name, now in conditions().items() if now != before[name]] == [reaches]


@pytest.mark.parametrize("fault", [None, "fainted", "out", "docked"])
def test_an_allys_aura_holds_while_its_bearer_is_awake_on_the_field(fault):
    book = trait(modifier("命中", 7, to="味方"))
    units = mw("A", [1], GUN), mw("A2", [1], crew=GIFTED), mw("B", [2])
    state, a, ally, b = battle(*units, book=book)
    crew(state, ally)[0].fainted, ally.out = fault == "fainted", fault == "out"
    ally.aboard = a.id if fault == "docked" else ""
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 if fault else 62]


@pytest.mark.parametrize(("latched", "armour"), [(False, 11), (True, 8)])
def test_a_part_on_a_latch_adds_nothing(latched, armour):
    book = {"parts": [{"name": "板", "mounts": ["手持ち"], "armour": 3}]}
    state, a = battle(mw("A", [1], "Latch", {"part": "板", "latched": latched}), book=book)
    assert modified(state, a, Modified.ARMOUR, a.armour) == armour


@pytest.mark.parametrize(("moment", "general"), [("命中時", False), ("被弾時", True)])
def test_a_weapons_attribute_is_the_whole_units_unless_it_is_about_its_own_attack(moment, general):
    book = trait({"do": "無効"}, on=moment)
    book["parts"] = [{"name": "剣", "bands": ["接"], "formula": "1", "traits": ["技"]}]
    state, a = battle(mw("A", [1], "剣"), book=book)
    assert ("技" in [each.name for each in general_attributes(state, a)]) is general


def test_a_modifier_that_sets_the_total_shows_the_difference_and_no_term_of_0_is_shown():
    book = trait(modifier("命中", 70, how="固定"))
    state, a, b = battle(mw("A", [1], GUN, crew=GIFTED), mw("B", [2]), book=book)
    (line,) = do(state, a, fire(a, GUN, b), MISS).told("checked")
    assert [term["values"]["value"] for term in line["working"]["values"]["terms"]] == [45, 10, 15]


@pytest.mark.parametrize(("guard", "target"), [(Guard("evade"), 45), (Guard("block", 1), 65 + 7)])
def test_a_condition_can_name_the_defence(guard, target):
    book = trait(modifier("防御", 7, when="防御方法 = block"))
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2], "Shield", crew=GIFTED), book=book)
    assert targets(do(state, a, fire(a, GUN, b), HIT, MISS, *[1] * 6, defend=guard))[1] == target


@pytest.mark.parametrize(("asking", "target"), [(True, 52), (False, 45)])
def test_an_optional_defence_is_offered_once_and_never_to_one_who_is_not_asked(asking, target):
    book = trait(modifier("防御", 7), on="防御前", optional=True)
    state, a, b = battle(mw("A", [1]), mw("B", [2], crew=GIFTED), book=book)
    with Script(GAME, [HIT], ability=["技"] * asking) as ref:
        assert not strike(ref, state, Blow(a.id, a.gear[0].part, "1"), b, asking=asking)
    offers = [question for _, question in ref.asked if question.key == "ability"]
    assert (len(offers), targets(ref)) == (asking, [target])


@pytest.mark.parametrize("asleep", [False, True])
def test_a_blow_that_is_not_defended_lands(asleep):
    state, a, b = battle(mw("A", [1]), mw("B", [2]))
    crew(state, b)[0].fainted = asleep
    with Script(GAME, [] if asleep else [MISS]) as ref:
        assert strike(ref, state, Blow(a.id, a.gear[0].part, "8"), b)
    assert b.damage == 1


def test_a_unit_with_nobody_awake_fails_a_check_and_gains_no_action():
    effects = [
        {"do": "判定", "skill": "耐久力"},
        {"do": "損傷", "when": "結果.失敗"},
        {"do": "増減", "supply": "行動力"},
    ]
    book = trait(*(each | {"to": "目標"} for each in effects), on="行動", target="敵")
    state, a, b = battle(mw("A", [1], crew=GIFTED), mw("B", [2]), book=book)
    (pilot,) = crew(state, b)
    pilot.fainted = True
    do(state, a, Act(Do.USE, b.id, 0))
    assert (b.damage, pilot.ap) == (1, 0)


@pytest.mark.parametrize(
    ("moment", "times"), [("戦闘開始", 1), ("フェイズ開始", 3), ("ターン終了", 3)]
)
def test_how_often_a_moment_comes(moment, times):
    turns = 3
    book = trait({"do": "増減", "supply": "燃料", "amount": -1}, on=moment)
    state, a = battle(mw("A", [1], crew=GIFTED), book=book, options={"turn_limit": turns})
    with Script(GAME, [1] * turns, act=[Act(Do.END)] * turns) as ref:
        while not state.over:
            step(ref, state)
    assert 1440 - a.fuel == times


def test_a_turn_limit_that_is_lowered_below_the_turn_ends_the_battle():
    state, _ = battle(mw("A", [1]), options={"turn_limit": 2})
    state.round = 3
    assert run(step, state).told("time_up") == [{"turns": 3}]


@pytest.mark.parametrize(
    ("fields", "optional", "heading"),
    [
        ({}, False, ""),
        ({"on": "行動"}, True, "say.cost"),
        ({"on": "攻撃前"}, False, ""),
        ({"on": "攻撃前", "optional": True}, True, "say.optional"),
    ],
)
def test_an_attributes_heading_says_whether_it_is_chosen(fields, optional, heading):
    attribute = conform({"name": "技", **fields}, Attribute)
    assert (attribute.is_optional, getattr(attribute.heading(), "key", "")) == (optional, heading)


@pytest.mark.parametrize(("ends", "wording"), [(False, "status"), (True, "status_ends")])
def test_a_status_is_worded_as_starting_or_ending(ends, wording):
    (entry,) = trait({"do": "状態", "status": "転倒", "ends": ends}, on="命中時")["traits"]
    assert conform(entry, Attribute).effects[0].wording == wording


def test_a_negative_roll_deals_no_points():
    book = {"parts": [{"name": "豆", "english": "Pea", "bands": ["近"], "formula": "1D6-5"}]}
    state, a, b = battle(mw("A", [1], "豆"), mw("B", [2]), book=book)
    assert do(state, a, fire(a, "Pea", b), HIT, MISS, 1).told("unharmed")[0]["points"] == 0


def test_an_explosion_that_wrecks_its_bearer_goes_no_further():
    book = {
        "parts": [
            {"name": "弾", "mounts": ["胴"], "ammo": 1, "formula": "99", "traits": ["ミサイル"]}
        ]
    }
    state, a = battle(mw("A", [1], "弾", "弾"), book=book)
    ref = hurt(state, a, Mark(gear=1), 99, HIT)
    on_body = [line for line in ref.told("harmed") if line["where"] != "弾"]
    assert (len(ref.told("exploded")), len(on_body), a.gear[1].ammo) == (2, 1, 0)
