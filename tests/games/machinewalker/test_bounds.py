"""Each bound and constant of the rules, tested from both sides."""

from random import Random

import pytest

from gyoji import Match
from gyoji.engine.questions import wire
from gyoji.engine.runtime.bots import BotReferee
from gyoji.errors import BadInput
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import action_points
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.model.terms import Grade, Place, Skill
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.checks import grade_of, grading_of
from gyoji.games.machinewalker.rules.damage import armour_at
from gyoji.games.machinewalker.rules.weapons import spans
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    carrier,
    control,
    crew,
    do,
    fire,
    gear,
    hurt,
    menu,
    mw,
    person,
    targets,
)
from tests.support.script import answer

rule = pytest.mark.rule
GUN = "Machine gun"


@pytest.mark.parametrize(
    ("options", "turns"), [({"turn_limit": 1}, 1), ({"turn_limit": 3}, 3), ({}, 200)]
)
def test_a_battle_that_nobody_can_win_is_drawn_after_the_last_turn(options, turns):
    state, *_ = battle(mw("A", [1]), mw("B", [3]), line=".#.", options=options)
    BotReferee(GAME, state, Random(1)).play_out()
    assert (state.over, state.winners, state.round) == (True, [], turns)


@pytest.mark.parametrize(
    ("target", "roll", "grade"),
    [
        (0, 5, Grade.CRITICAL),
        (0, 6, Grade.FAILURE),
        (45, 6, Grade.SUCCESS),
        (45, 45, Grade.SUCCESS),
        (45, 46, Grade.FAILURE),
        (120, 95, Grade.SUCCESS),
        (120, 96, Grade.FUMBLE),
        (120, 100, Grade.FUMBLE),
    ],
)
def test_the_grades_of_a_check(target, roll, grade):
    state, _ = battle(mw("A", [1]))
    assert grade_of((roll,), grading_of(state, target)) is grade


@pytest.mark.parametrize(("level", "penalty"), [(2, 0), (3, 10), (4, 10), (5, 20)])
def test_damage_to_the_machine_and_to_its_pilot_each_hinder(level, penalty):
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]))
    a.damage = level
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 - penalty]
    crew(state, a)[0].damage = level
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 - 2 * penalty]


@pytest.mark.parametrize(("needed", "penalty"), [(6, 0), (9, 0), (10, 5), (11, 5), (12, 10)])
def test_each_two_points_of_missing_proficiency_cost_5(needed, penalty):
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]))
    a.proficiency = needed  # against three skills at 3
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 - penalty]


@pytest.mark.parametrize(("level", "points"), [(3, 2), (4, 3), (5, 3)])
def test_a_third_action_comes_at_evasion_4(level, points):
    state, a = battle(person("A", [1]))
    a.skills[Skill.EVASION] = level
    assert action_points(state, a, a) == points


@rule("MW-75")
@pytest.mark.parametrize(("armour", "third"), [(2, 1), (5, 1), (6, 2), (12, 4)])
def test_gears_armour_rounds_down_to_at_least_1(armour, third):
    state, a = battle(person("A", [1], "Rifle", armour=armour))
    assert armour_at(state, a, Mark(gear=0)) == third


@rule("MW-80", "MW-82")
@pytest.mark.parametrize(("level", "checks"), [(0, 0), (1, 1), (4, 1), (5, 2), (6, 2)])
def test_a_head_wound_is_a_matter_of_life_from_level_5(level, checks):
    state, a = battle(person("A", [1]))
    assert len(targets(hurt(state, a, Mark(Place.HEAD), 2 * level, *[HIT] * checks))) == checks


@rule("MW-92")
@pytest.mark.parametrize(
    ("gun", "die", "lands"), [(1, 1, 3), (1, 2, 5), (1, 5, 3), (1, 6, 5), (7, 1, 5), (7, 2, 3)]
)
def test_short_and_long_are_measured_from_the_gun(gun, die, lands):
    state, a = battle(mw("A", [gun], "Cannon"), line="." * 7, rules=["indirect_fire"])
    ref = do(state, a, Act(Do.SHELL, gear=gear(a, "Cannon")), MISS, die, spot=(3, 0))
    assert ref.told("lands")[0]["at"]["values"]["column"] == lands


@pytest.mark.parametrize(
    ("position", "weapon", "barred"),
    [
        (1, "Drill", None),
        (2, "Drill", "range"),
        (1, GUN, "range"),
        (3, GUN, None),
        (4, GUN, "range"),
        (2, "Missile pod", "range"),
        (3, "Missile pod", None),
        (5, "Missile pod", None),
        (6, "Missile pod", "range"),
    ],
)
def test_the_ranges_on_the_line(position, weapon, barred):
    state, a, b = battle(mw("A", [1], weapon), mw("B", [position]))
    assert menu(state, a)[fire(a, weapon, b)] == barred


@pytest.mark.parametrize(
    ("formula", "dice"),
    [("[P]D6", "4D6"), ("[P+1]D6", "5D6"), ("[P-2]D6", "2D6"), ("[P-9]D6", "1D6")],
)
def test_power_gives_at_least_one_die(formula, dice):
    assert with_power(formula, 4) == dice


def test_ranges_are_written_as_runs():
    assert spans((0, 2, 3, 4, 6, 7)) == ["0", "2-4", "6-7"]


@pytest.mark.parametrize("why", ["out", "docked"])
def test_a_pilot_with_actions_left_can_only_end_them_once_the_walker_is_off_the_field(why):
    state, ship, a = battle(carrier("A", [1]), mw("A2", [1]), rules=["carriers"])
    a.out, a.aboard = (True, "") if why == "out" else (False, ship.id)
    assert list(menu(state, a)) == [Act(Do.END)]


@rule("MW-114")
def test_a_carrier_recovers_only_its_own_sides_walkers_in_its_own_place():
    units = carrier("A", [2]), mw("A2", [2]), mw("A3", [3]), mw("B", [2])
    state, ship, beside, *_ = battle(*units, rules=["carriers"])
    assert [act.target for act in menu(state, ship) if act.do is Do.RECOVER] == [beside.id]


@rule("MW-111")
def test_a_breach_elsewhere_opens_no_carrier_that_later_stands_there():
    units = mw("B", [1, 1]), carrier("A", [4, 1])
    state, b, ship = battle(*units, map=[".h.."], rules=["buildings"], options={"scale": "人間"})
    do(state, b, Act(Do.WALKER_HOLE, gear=gear(b, "MW unarmed")), 3, 3, 3, 3, spot=(1, 0))
    control(state, "place", who=ship.id, where="B1")
    assert state.field.rows == (".a..",)


def test_a_crew_has_at_most_30_entries():
    state, _ = battle(carrier("A", [1], workers=26))
    assert len(state.fighters) == 1 + 30
    with pytest.raises(BadInput):
        battle(carrier("A", [1], workers=27))


@rule("MW-134")
@pytest.mark.parametrize(("column", "lost"), [(0, False), (3, True)])
def test_watchers_are_told_only_of_a_move_that_takes_a_unit_out_of_sight(column, lost):
    state, _, b = battle(mw("A", [1, 1]), mw("B", [3, 1]), map=["..f.."])  # a wood's edge is seen
    state.round, state.phase, state.queue, crew(state, b)[0].ap = 1, "B", b.crew[:], 1
    match = Match.from_state(GAME, state, seed=1)
    answer(match, "p2", wire(Act(Do.MOVE, cell=(column, 0))))
    told = [seat for seat in match.seats if any(e.key == "lost_sight" for e in match.log(seat))]
    assert told == ["p1"] * lost
