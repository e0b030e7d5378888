"""Moves, actions and phases at the edges of their rules."""

import pytest
from msgspec.structs import replace

from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import action_points, operator, pilots
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import Act, Do, can_act
from gyoji.games.machinewalker.rules.dice import most_dice
from gyoji.games.machinewalker.rules.flow import step
from gyoji.games.machinewalker.rules.movement import move_cost, speed
from gyoji.games.machinewalker.rules.offers import offers
from gyoji.games.machinewalker.rules.support import examine
from tests.games.machinewalker.kit import (
    GIFTED,
    MISS,
    battle,
    carrier,
    crew,
    do,
    fire,
    gifted_duel,
    menu,
    modifier,
    mw,
    person,
    run,
    targets,
    trait,
)
from tests.support.script import Script

GUN = "Machine gun"


@pytest.mark.parametrize(
    ("change", "cells", "barred"),
    [(-2, -1, "speed"), (-1, 0, "speed"), (0, 1, None), (20, 12, None)],
)
def test_a_move_is_of_1_to_12_cells(change, cells, barred):
    state, a, _ = gifted_duel(trait(modifier("移動力", change)))
    assert (speed(state, a), menu(state, a).get(Act(Do.MOVE))) == (cells, barred)


@pytest.mark.parametrize(
    ("unit", "scale", "rules", "cells", "cost"),
    [
        (person, "MW", [], 1, 1),
        (mw, "人間", [], 1, 1),
        (person, "MW", ["human_vs_mw"], 1, 2),
        (person, "人間", ["human_vs_mw"], 1, 1),
        (mw, "MW", ["human_vs_mw"], 1, 1),
        (mw, "人間", ["human_vs_mw"], 2, 1),
        (person, "MW", ["hex_map"], 1, 1),
    ],
)
def test_a_move_out_of_scale(unit, scale, rules, cells, cost):
    state, a = battle(unit("A", []), rules=rules, options={"scale": scale})
    assert (speed(state, a), move_cost(state, a)) == (cells, cost)


@pytest.mark.parametrize(("points", "barred"), [(1, "cost"), (2, None), (3, None)])
def test_an_attributes_action_needs_its_cost_and_spends_it(points, barred):
    state, a, _ = gifted_duel(trait(modifier("命中", 1), on="行動", cost=2))
    (pilot,) = crew(state, a)
    pilot.ap, act = points, Act(Do.USE, gear=0)
    assert menu(state, a)[act] == barred
    if not barred:
        do(state, a, act)
        assert pilot.ap == points - 2


def test_an_attributes_action_with_nobody_to_target_is_barred():
    state, a, _ = gifted_duel(trait(modifier("命中", 1), on="行動", target="味方"))
    assert menu(state, a)[Act(Do.USE, gear=0)] == "no_target"


@pytest.mark.parametrize(("side", "hidden"), [("AA", False), ("BB", True), ("CC", False)])
def test_only_an_action_on_an_enemy_gives_a_hidden_unit_away(side, hidden):
    book = trait(modifier("命中", 1), on="行動", target="自分以外")
    units = mw("X", [1], side="BB", crew=GIFTED, hidden=True), mw("Y", [2], side=side)
    state, x, y = battle(*units, book=book, rules=["sensors"])
    do(state, x, Act(Do.USE, y.id, 0))
    assert x.hidden is hidden


@pytest.mark.parametrize(("change", "points"), [(-5, 0), (-1, 1), (38, 40), (39, 40)])
def test_a_phase_gives_0_to_40_actions(change, points):
    state, a, _ = gifted_duel(trait(modifier("行動力", change)))
    (pilot,) = crew(state, a)
    state.announced, state.sides, pilot.regained = True, ["A"], 5
    run(step, state)
    assert (pilot.ap, pilot.regained) == (points, 0)


@pytest.mark.parametrize(
    ("dice", "order"),
    [([43, 49], "AB"), ([43, 51], "BA"), ([43, 50, 1], "AB"), ([43, 50, 2], "BA")],
)
def test_the_higher_initiative_goes_first_and_a_tie_is_drawn(dice, order):
    state, *_ = gifted_duel(trait(modifier("先攻", 7)))
    state.announced = True
    ref = run(step, state, dice=dice)
    assert [line["total"] for line in ref.told("initiative")] == [43 + 10 + 7, dice[1] + 10]
    assert (state.round, "".join(state.sides)) == (1, order)


@pytest.mark.parametrize(
    ("fields", "able"),
    [({}, True), ({"out": True}, False), ({"aboard": "f9"}, False)],
)
def test_a_pilot_acts_with_a_point_and_a_machine_on_the_field(fields, able):
    state, a = battle(mw("A", [1]))
    (pilot,) = crew(state, a)
    found = [can_act(state, replace(pilot, ap=0), replace(a, **fields))]
    pilot.ap = 1
    assert [*found, can_act(state, pilot, replace(a, **fields))] == [False, able]


@pytest.mark.parametrize(("workers", "target"), [(3, 45), (4, 55), (5, 55)])
def test_a_carrier_is_short_handed_below_four_workers(workers, target):
    state, ship, b = battle(carrier("A", [1], workers=workers), mw("B", [3]), rules=["carriers"])
    assert targets(do(state, ship, fire(ship, GUN, b), MISS)) == [target]


def test_a_second_captain_adds_no_actions_and_takes_none():
    sheet = carrier("A", [1], command=4)
    sheet["crew"].append({"role": "captain", "skills": {"command": 6}})
    state, ship = battle(sheet, rules=["carriers"])
    (captain,) = pilots(state, ship)
    assert (captain.name, action_points(state, captain, ship)) == ("captain", (4 + 4) // 2)


def test_a_two_seaters_abilities_are_those_of_the_pilot_who_is_acting_or_else_the_first():
    state, a, b = battle(
        mw("A", [1], frame="Tandem", crew=[{}] * 2), mw("B", [3]), rules=["two_seaters"]
    )
    first, second = a.crew
    for queue, pilot in (([], first), ([second, first], second), ([*b.crew, second], first)):
        state.queue = queue
        assert operator(state, a).id == pilot


def test_a_walker_takes_the_seat_of_the_first_to_board_it_and_the_second_is_its_gunner():
    units = mw("A", [1], frame="Tandem"), person("A2", [1]), person("A3", [1]), person("A4", [1])
    state, a, first, second, third = battle(*units, rules=["human_vs_mw"])
    do(state, a, Act(Do.LEAVE))
    for each in (first, second):
        each.prone = each.hidden = True
        each.ap, state.queue = 3, [each.id]
        with Script(GAME, act=[Act(Do.BOARD, a.id)]) as ref:
            take_action(ref, state, each, each)
        assert (each.ap, each.prone, each.hidden, each.aboard) == (0, False, False, a.id)
    assert (a.seat, first.role, second.role) == (first.seat, "操縦", "射撃")
    assert menu(state, third)[Act(Do.BOARD, a.id)] == "full"


def test_a_recovered_walker_is_neither_prone_nor_hidden():
    state, ship, a = battle(carrier("A", [1]), mw("A2", [1]), rules=["carriers", "sensors"])
    a.prone = a.hidden = True
    do(state, ship, Act(Do.RECOVER, a.id))
    assert (a.aboard, a.prone, a.hidden) == (ship.id, False, False)


@pytest.mark.parametrize(
    ("act", "flag", "value"),
    [
        (Do.TAKE_OFF, "flying", True),
        (Do.LAND, "flying", False),
        (Do.OPEN_CANOPY, "canopy_open", True),
        (Do.CLOSE_CANOPY, "canopy_open", False),
        (Do.HIDE, "hidden", True),
    ],
)
def test_an_action_that_changes_a_condition_costs_one_point(act, flag, value):
    state, a = battle(mw("A", [1], "Flight unit"), rules=["sensors"])
    setattr(a, flag, not value)
    do(state, a, Act(act))
    assert (getattr(a, flag), crew(state, a)[0].ap) == (value, 1)


@pytest.mark.parametrize(("waiting", "offered"), [(0, False), (1, True), (2, True)])
def test_a_pilot_can_wait_if_an_ally_is_in_line(waiting, offered):
    state, *people = battle(*(person(f"A{n}", [1]) for n in range(1 + waiting)))
    people[0].ap, state.queue = 1, [each.id for each in people]
    assert (Act(Do.WAIT) in dict(offers(state, people[0]))) is offered


@pytest.mark.parametrize(
    ("asleep", "dice", "noticed"),
    [
        (False, [30, 26], True),
        (False, [30, 25], False),
        (False, [30, 24], False),
        (False, [6, 5], False),
        (True, [1], True),
        (True, [45], True),
        (True, [46], False),
    ],
)
def test_an_opposed_check_goes_by_grade_then_margin_and_a_tie_to_the_hider(asleep, dice, noticed):
    state, a, b = battle(person("A", [1]), person("B", [1], species="バイオロイド"))
    b.fainted = asleep
    assert bool(run(examine, state, a, b, dice=dice, hiding=True).told("sign.bioroid")) is noticed


@pytest.mark.parametrize(("roll", "bonus"), [(1, True), (40, True), (41, False), (100, False)])
def test_command_support_needs_a_success_and_reaches_only_allies(roll, bonus):
    units = mw("A", [1], side="BB", crew=[{"commander": True}]), mw("X", [1], side="BB")
    state, *units = battle(
        *units, mw("Y", [3], side="AA"), mw("Z", [3], side="CC"), rules=["command_support"]
    )
    do(state, units[0], Act(Do.GUIDE_FIRE), roll)
    assert [unit.name for unit in state.fighters if unit.effects] == ["A", "X"] * bonus


@pytest.mark.parametrize(("rules", "count"), [([], 4), (["environments"], 10)])
def test_a_fall_from_the_sky_counts_among_the_dice_only_with_its_rule(rules, count):
    assert most_dice(battle(mw("A", [1]), rules=rules)[0]) == {6: count}
