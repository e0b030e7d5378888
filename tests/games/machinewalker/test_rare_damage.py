"""What is lost at each level of damage, and what is not yet."""

import pytest
from msgspec.structs import replace

from gyoji.games.machinewalker.model.body import crippled, is_removed, is_sunk, toppled
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.model.terms import LEGS, Place
from gyoji.games.machinewalker.rules import damage
from gyoji.games.machinewalker.rules.damage import BODY
from tests.games.machinewalker.kit import (
    HIT,
    battle,
    carrier,
    crew,
    gear,
    hurt,
    mw,
    person,
    run,
)

GUN = "Machine gun"


@pytest.mark.parametrize(
    ("legs", "left", "down", "stuck"),
    [
        (2, 2, False, False),
        (2, 1, False, True),
        (2, 0, False, True),
        (4, 4, False, False),
        (4, 3, True, False),
        (4, 2, True, False),
        (4, 1, True, True),
        (0, 0, False, False),
    ],
)
def test_the_legs_that_are_left_matter_only_on_the_ground(legs, left, down, stuck):
    _, a = battle(mw("A", [1]))
    a.limbs = LEGS[:legs]
    a.wounds = {leg: 6 if number >= left else 5 for number, leg in enumerate(LEGS)}
    assert (toppled(a), crippled(a)) == (down, stuck)
    a.flying = True
    assert (toppled(a), crippled(a)) == (False, False)


@pytest.mark.parametrize(
    ("fields", "removed"),
    [({}, True), ({"damage": 5}, True), ({"damage": 6}, False), ({"dead": True}, False)],
)
def test_a_unit_is_removed_if_it_is_out_but_not_wrecked(fields, removed):
    _, a = battle(person("A", [1]))
    assert [is_removed(replace(a, out=out, **fields)) for out in (False, True)] == [False, removed]


def raft():
    """A carrier with no section that sinks it, and a captain in the first."""
    sections = [{"name": f"区画{n}", "armour": 1} for n in range(6)]
    ship = {"name": "A", "at": "1", "hull": "筏"}
    return battle(ship, book={"hulls": [{"name": "筏", "sections": sections}]}, rules=["carriers"])


def test_a_crew_moves_to_the_first_section_left_until_the_last_is_lost():
    state, ship = raft()
    (captain,) = crew(state, ship)
    for number in range(5):
        hurt(state, ship, Mark(section=number), 6, HIT)
        assert (captain.section, is_sunk(ship), ship.out) == (number + 1, False, False)
    hurt(state, ship, Mark(section=5), 6, HIT)
    assert (is_sunk(ship), ship.out, is_removed(ship)) == (True, True, False)


def test_what_is_already_destroyed_is_not_lost_again():
    state, ship, b = battle(carrier("A", [1]), mw("B", [3], GUN), rules=["carriers"])
    for unit, mark, key in (
        (ship, Mark(section=3), "section_lost"),
        (b, Mark(Place.LEFT_LEG), "destroyed"),
        (b, Mark(gear=1), "destroyed"),
    ):
        told = [len(run(damage.set_level, state, unit, mark, n).told(key)) for n in (5, 6, 6)]
        assert told == [0, 1, 0]


def test_the_levels_that_a_blow_would_deal():
    state, ship, b = battle(carrier("A", [1]), mw("B", [3]), rules=["carriers"])
    ship.compartments[0].damage, ship.compartments[1].damage = 6, 5
    blows = (ship, Mark(section=0)), (ship, Mark(section=1)), (b, BODY), (b, Mark(Place.HEAD))
    assert [damage.levels_dealt(state, *blow, 15, 2) for blow in blows] == [0, 6, 6, 7 // 2]
    b.crew.clear()
    assert damage.levels_dealt(state, b, Mark(Place.HEAD), 15, 2) == 0


def test_a_formula_deals_no_negative_levels_and_the_log_says_that_it_was_used():
    state, a = battle(mw("A", [1]), formulas={"levels_dealt": "ダメージ - 装甲値"})
    keys = [hurt(state, a, BODY, points).events[0].key for points in (3, 9, 10)]
    assert (keys, a.damage) == (["unharmed", "harmed", "harmed_by_formula"], 1 + 2)


def test_a_flyer_comes_down_with_its_flight_unit_and_with_no_other_gear():
    state, a = battle(mw("A", [1], "Flight unit"))
    a.flying = True
    hurt(state, a, Mark(gear=gear(a, "Vulcan")), 99)
    assert a.flying
    hurt(state, a, Mark(gear=gear(a, "Flight unit")), 99)
    assert not a.flying


@pytest.mark.parametrize(
    ("fields", "dice", "level"),
    [({}, [40], 0), ({}, [41, 2, 2], 2), ({"fainted": True}, [2, 2], 2), ({"dead": True}, [], 0)],
)
def test_who_checks_to_eject_and_who_is_thrown_clear(fields, dice, level):
    state, a = battle(mw("A", [1]))
    (pilot,) = crew(state, a)
    for name, value in fields.items():
        setattr(pilot, name, value)
    a.flying = True
    hurt(state, a, BODY, 99, *dice)
    assert (pilot.damage, pilot.out, a.flying) == (level, True, False)


@pytest.mark.parametrize(("roll", "dead"), [(1, False), (40, False), (41, True), (100, True)])
def test_life_or_death(roll, dead):
    state, a = battle(person("A", [1]))
    hurt(state, a, BODY, 99, roll)
    assert (a.out, a.dead) == (True, dead)


@pytest.mark.parametrize(("level", "fainted"), [(1, False), (2, True), (3, True)])
def test_only_healing_wakes_someone_with_a_head_wound(level, fainted):
    state, a = battle(person("A", [1]))
    a.wounds[Place.HEAD], a.fainted = 2, True
    run(damage.set_level, state, a, Mark(Place.HEAD), level)
    assert a.fainted is fainted
