"""The rarer turns of an attack, of damage and of a phase, each beside its usual one."""

import pytest
from msgspec.structs import replace

from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.body import crippled, is_removed, is_sunk, toppled
from gyoji.games.machinewalker.model.crew import action_points, operator, pilots
from gyoji.games.machinewalker.model.state import Aim, Mark
from gyoji.games.machinewalker.model.terms import LEGS, Grade, Place
from gyoji.games.machinewalker.rules import damage
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import Act, Do, can_act
from gyoji.games.machinewalker.rules.barrage import direct_spots, indirect_spots
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.rules.defence import BLOCK, EVASION, Blow, Guard, guard_terms
from gyoji.games.machinewalker.rules.dice import most_dice
from gyoji.games.machinewalker.rules.flow import step
from gyoji.games.machinewalker.rules.movement import move_cost, speed
from gyoji.games.machinewalker.rules.offers import offers
from gyoji.games.machinewalker.rules.support import examine
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    OPEN,
    battle,
    carrier,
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
from tests.support.script import Script

GUN = "Machine gun"
GIFTED = [{"traits": ["技"]}]


def trait(*effects, **fields):
    """A book with one attribute, which a `GIFTED` crew has."""
    return {"traits": [{"name": "技", "effects": list(effects), **fields}]}


def modifier(stat, amount, **fields):
    return {"do": "修正", "stat": stat, "amount": amount, **fields}


def duel(book, holder="A", **scenario):
    """Two Diggers with guns, a step apart. One's pilot has the book's attribute."""
    units = [mw(n, [at], GUN, crew=GIFTED * (n == holder)) for n, at in (("A", 2), ("B", 3))]
    return battle(*units, book=book, **scenario)


def run(work, state, *args, dice=(), **named):
    state.drop_caches()
    with Script(GAME, dice) as ref:
        work(ref, state, *args, **named)
    return ref


STOP = {"do": "無効"}
WRECK = {"do": "損傷", "amount": 6}


@pytest.mark.parametrize(
    ("holder", "moment", "effect", "dice", "rounds", "stopped"),
    [
        ("A", "攻撃前", STOP, [], 12, 0),
        ("A", "攻撃前", WRECK | {"to": "自分"}, [HIT], 12, 0),
        ("A", "攻撃前", WRECK | {"to": "相手"}, [HIT], 12, 0),
        ("B", "防御前", STOP, [HIT], 11, 1),
        ("B", "防御前", WRECK | {"to": "自分"}, [HIT, HIT], 11, 0),
        ("B", "被弾時", STOP, [HIT, MISS], 11, 1),
        ("A", "命中時", STOP, [HIT, MISS], 11, 1),
        ("A", "命中時", WRECK | {"to": "相手"}, [HIT, MISS, HIT], 11, 0),
    ],
)
def test_an_attack_that_an_attribute_cuts_short_rolls_no_damage(
    holder, moment, effect, dice, rounds, stopped
):
    state, a, b = duel(trait(effect, on=moment), holder)
    ref = do(state, a, fire(a, GUN, b), *dice)
    assert (a.gear[1].ammo, len(ref.told("stopped"))) == (rounds, stopped)


@pytest.mark.parametrize(("holder", "moment"), [("A", "損傷を与えた後"), ("B", "損傷を受けた後")])
@pytest.mark.parametrize(("face", "levels"), [(1, 0), (2, 1), (6, 4)])
def test_after_a_blow_an_attribute_knows_the_levels_dealt(holder, moment, face, levels):
    drain = {"do": "増減", "supply": "燃料", "amount": "-10 - 与えたレベル", "to": "自分"}
    state, a, b = duel(trait(drain, on=moment), holder)
    do(state, a, fire(a, GUN, b), HIT, MISS, *[face] * 6)
    assert 2 * 1440 - a.fuel - b.fuel == (levels and 10 + levels)


@pytest.mark.parametrize(
    ("holder", "effect", "points"),
    [
        ("A", modifier("与ダメージ", 3), 15),
        ("B", modifier("与ダメージ", 3), 12),
        ("B", modifier("被ダメージ", -11), 1),
        ("B", modifier("被ダメージ", -13), 0),
    ],
)
def test_attributes_change_a_blows_points_but_not_below_nothing(holder, effect, points):
    state, a, b = duel(trait(effect), holder)
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *[2] * 6)
    assert (ref.told("harmed") + ref.told("unharmed"))[0]["points"] == points


def test_an_attackers_bonus_and_a_targets_resistance_both_count():
    book = trait(modifier("与ダメージ", 9), modifier("被ダメージ", -4))
    state, a, b = battle(mw("A", [2], GUN, crew=GIFTED), mw("B", [3], crew=GIFTED), book=book)
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *[2] * 6)
    assert ref.told("damage_changed")[0]["points"] == 12 + 9 - 4


@pytest.mark.parametrize(
    ("stat", "evading", "blocking"), [("防御", 52, 72), ("回避", 52, 65), ("全判定", 52, 72)]
)
def test_a_bonus_to_evade_is_none_to_block(stat, evading, blocking):
    state, a = battle(mw("A", [1], "Shield", crew=GIFTED), book=trait(modifier(stat, 7)))
    blow, pilot = Blow("", a.gear[0].part, "1"), crew(state, a)[0]
    found = [guard_terms(state, pilot, a, guard, blow) for guard in (EVASION, Guard(BLOCK, 1))]
    assert [sum(terms.values()) for terms in found] == [evading, blocking]


def test_a_formula_is_given_each_part_of_a_total_apart():
    formulas = {
        "hit_total": "技能値 + 武器 * 2 + 機体 * 3 + 修正 * 4 + 距離",
        "defence_total": "技能値 + 機体 * 2 + 修正 * 3",
    }
    state, a, b = battle(mw("A", [1], GUN), mw("B", [3]), formulas=formulas)
    a.shooting, a.damage, b.mobility, b.defences = 7, 3, 11, 1
    ref = do(state, a, fire(a, GUN, b), HIT, HIT)
    assert targets(ref) == [45 + 20 + 21 - 40 + 2, 45 + 22 - 30]


def test_fire_at_a_place_is_at_no_distance_for_a_formula():
    formulas = {"hit_total": "技能値 + 距離"}
    state, a = battle(mw("A", [1], "Grenade launcher"), formulas=formulas)
    assert targets(do(state, a, Act(Do.BOMBARD, gear=1), MISS, spot=(2, 0))) == [45]


@pytest.mark.parametrize(("aimed", "target"), [(0, 55), (1, 65), (2, 55)])
def test_an_aim_and_a_counter_each_help_against_their_own_target_alone(aimed, target):
    state, a, *foes = battle(mw("A", [1], GUN), *(mw(f"B{n}", [2]) for n in range(3)))
    crew(state, a)[0].aim = Aim(foes[aimed].id)
    assert targets(do(state, a, fire(a, GUN, foes[1]), MISS)) == [target]
    a.counter = foes[aimed].id
    assert targets(do(state, a, fire(a, GUN, foes[1]), MISS)) == [target]
    assert bool(a.counter) is (aimed != 1)


@pytest.mark.parametrize(
    ("roll", "rules", "told"),
    [(5, ["criticals"], 1), (6, ["criticals"], 0), (5, [], 0)],
)
def test_only_a_critical_hit_under_its_rule_is_announced(roll, rules, told):
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]), rules=rules)
    assert len(do(state, a, fire(a, GUN, b), roll, 1).told("critical_hit")) == told


@pytest.mark.parametrize("act", [Do.BOMBARD, Do.SHELL])
def test_by_hand_a_blast_spends_its_round_and_rolls_nothing(act):
    options = {"by_hand": True}
    state, a = battle(mw("A", [1], "Grenade launcher"), rules=["indirect_fire"], options=options)
    do(state, a, Act(act, gear=1), spot=(2, 0))
    assert (a.gear[1].ammo, crew(state, a)[0].ap) == (2, 1)


@pytest.mark.parametrize("grade", [Grade.FAILURE, Grade.SUCCESS])
def test_by_hand_the_gm_decides_an_ejection_and_no_damage_is_rolled(grade):
    state, a = battle(mw("A", [1]), options={"by_hand": True})
    ref = hurt(state, a, BODY, 99, grade=grade)
    assert (len(ref.told("decided")), crew(state, a)[0].damage) == (1, 0)


@pytest.mark.parametrize(("width", "spots"), [(19, 380), (20, 400), (21, 7)])
def test_from_outside_a_map_of_over_400_hexes_only_those_by_an_enemy_can_be_shelled(width, spots):
    units = mw("A", [1, 1], "Cannon", outside=True), mw("A2", [1, 1]), mw("B", [5, 5])
    state, a, *_ = battle(*units, map=["." * width] * 20, rules=["indirect_fire"])
    assert len(indirect_spots(state, a, a.gear[1])) == spots


@pytest.mark.parametrize("how", ["flying", "shoots_through", "prone"])
def test_a_flyer_or_an_allowed_shot_reaches_the_places_behind_a_wall(how):
    state, a = battle(mw("A", [1, 1], "Grenade launcher"), map=["..#..."])
    setattr(a, how, True)
    columns = [column for column, _ in direct_spots(state, a, a.gear[1])]
    assert columns == ([2] if how == "prone" else [2, 3, 4])
    assert len(indirect_spots(state, a, a.gear[1])) == (3 if how == "flying" else 1)


@pytest.mark.parametrize(("column", "caught"), [(3, True), (4, False)])
def test_a_blast_takes_a_flyer_only_within_the_weapons_range(column, caught):
    state, a, b = battle(mw("A", [1, 1], "Grenade launcher"), mw("B", [column, 1]), map=OPEN)
    b.flying = True
    ref = do(state, a, Act(Do.BOMBARD, gear=1), *[HIT] * (1 + caught), spot=(2, 0))
    assert bool(ref.told("caught")) is caught


@pytest.mark.parametrize(
    ("width", "position", "lands"), [(6, 3, 3), (6, 4, 5), (7, 4, 3), (7, 5, 5), (7, 1, 3)]
)
def test_a_short_shell_from_outside_falls_towards_the_guns_half(width, position, lands):
    units = mw("A", [position], "Cannon", outside=True), mw("A2", [1])
    state, a, _ = battle(*units, line="." * width, rules=["indirect_fire"])
    ref = do(state, a, Act(Do.SHELL, gear=1), MISS, 3, spot=(3, 0))
    assert ref.told("lands")[0]["at"]["values"]["column"] == lands
    assert ref.told("falls_short")


@pytest.mark.parametrize(
    ("percent", "points", "key"),
    [
        (-10, 0, "demolishes"),
        (49, 49, "demolishes"),
        (50, 50, "demolishes_halved"),
        (100, 100, "demolishes"),
    ],
)
def test_a_structure_takes_its_percentage_of_100_points(percent, points, key):
    book = trait(modifier("建造物への威力", percent, how="固定"))
    book["parts"] = [{"name": "砲", "bands": ["近"], "formula": "100"}]
    state, a = battle(mw("A", [1], "砲", crew=GIFTED), book=book, line="..r", rules=["buildings"])
    ref = do(state, a, Act(Do.WALKER_HOLE, gear=1), spot=(2, 0))
    assert ref.told(key)[0]["points"] == points
    assert [breach.damage for breach in state.breaches] == [3] * (points in (49, 50))


def test_a_weapon_with_no_damage_makes_no_hole():
    book = {"parts": [{"name": "網", "bands": ["近"], "effects": [modifier("命中", 1)]}]}
    state, a = battle(mw("A", [1], "網"), book=book, line="..r", rules=["buildings"])
    assert Act(Do.WALKER_HOLE, gear=1) not in menu(state, a)


@pytest.mark.parametrize(
    ("change", "cells", "barred"),
    [(-2, -1, "speed"), (-1, 0, "speed"), (0, 1, None), (20, 12, None)],
)
def test_a_move_is_of_1_to_12_cells(change, cells, barred):
    state, a, _ = duel(trait(modifier("移動力", change)))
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
    state, a, _ = duel(trait(modifier("命中", 1), on="行動", cost=2))
    (pilot,) = crew(state, a)
    pilot.ap, act = points, Act(Do.USE, gear=0)
    assert menu(state, a)[act] == barred
    if not barred:
        do(state, a, act)
        assert pilot.ap == points - 2


def test_an_attributes_action_with_nobody_to_target_is_barred():
    state, a, _ = duel(trait(modifier("命中", 1), on="行動", target="味方"))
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
    state, a, _ = duel(trait(modifier("行動力", change)))
    (pilot,) = crew(state, a)
    state.announced, state.sides, pilot.regained = True, ["A"], 5
    run(step, state)
    assert (pilot.ap, pilot.regained) == (points, 0)


@pytest.mark.parametrize(
    ("dice", "order"),
    [([43, 49], "AB"), ([43, 51], "BA"), ([43, 50, 1], "AB"), ([43, 50, 2], "BA")],
)
def test_the_higher_initiative_goes_first_and_a_tie_is_drawn(dice, order):
    state, *_ = duel(trait(modifier("先攻", 7)))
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
