"""The end of a turn, of a battle and of a job."""

import pytest

from gyoji.games.machinewalker.model.terms import Gait
from gyoji.games.machinewalker.rules.flow import step
from gyoji.games.machinewalker.rules.rewards import grown, rewards
from gyoji.games.machinewalker.rules.upkeep import burn, end_turn
from tests.games.machinewalker.kit import battle, carrier, crew, mw, person, run


@pytest.mark.parametrize(("fuel", "left"), [(7, 1), (6, 0), (5, 0)])
def test_a_flyer_comes_down_when_its_fuel_runs_out_and_that_is_told_once(fuel, left):
    state, a = battle(mw("A", [1], fuel=fuel), rules=["fuel"])
    a.flying = True
    assert len(run(burn, state, a, Gait.FULL_SPEED, 2).told("out_of_fuel")) == 1 - left
    assert (a.fuel, a.flying) == (left, bool(left))
    assert len(run(burn, state, a, Gait.ORDINARY, 1).told("out_of_fuel")) == left


@pytest.mark.parametrize(("rule", "burnt"), [("fuel", 6), ("environments", 0)])
def test_a_turn_ends_with_fresh_defences_and_guns_and_only_walkers_burn_fuel(rule, burnt):
    state, *units = battle(mw("A", [1]), carrier("B", [3]), person("C", [5]), rules=[rule])
    a, ship, _ = units
    a.defences, ship.gear[0].fired = 2, True
    run(end_turn, state)
    assert (a.defences, ship.gear[0].fired) == (0, False)
    assert [1440 - unit.fuel for unit in units] == [burnt, 0, 0]


@pytest.mark.parametrize(
    ("environment", "part", "rules", "levels"),
    [
        ("宇宙", "Deep-sea kit", ["environments"], (0, 1)),
        ("深海", "Space kit", ["environments"], (1, 1)),
        ("深海", "Deep-sea kit", ["environments"], (0, 0)),
        ("深海", "Space kit", ["fuel"], (0, 0)),
    ],
)
def test_only_the_matching_kit_protects_and_only_a_walker_needs_it(
    environment, part, rules, levels
):
    units = mw("A", [1], part), person("B", [3]), carrier("C", [5])
    state, a, b, ship = battle(*units, rules=rules, options={"environment": environment})
    run(end_turn, state)
    assert ((a.damage, crew(state, a)[0].damage), b.damage, ship.damage) == (levels, 0, 0)


def test_a_walker_that_falls_from_the_sky_leaves_the_field():
    state, a = battle(mw("A", [1]), rules=["environments"], options={"environment": "高空"})
    a.flying = True
    run(end_turn, state, dice=[1] * 10)
    assert (a.damage, a.outside, a.flying) == (10 // 8, True, False)


@pytest.mark.parametrize(("down", "winners"), [("", None), ("A", None), ("AB", ["C"]), ("ABC", [])])
def test_the_battle_ends_when_at_most_one_side_is_conscious(down, winners):
    state, *people = battle(*(person(name, [1]) for name in "ABC"))
    for each in people:
        each.fainted = each.name in down
    state.sides = ["C"]
    ref = run(step, state)
    assert (state.winners if state.over else None) == winners
    assert (bool(ref.told("won")), bool(ref.told("drawn"))) == (bool(winners), winners == [])


@pytest.mark.parametrize("why", ["absent", "unseen"])
def test_a_side_that_never_met_an_enemy_plays_on(why):
    state, _, b = battle(person("A", [1]), person("B", [3]) | {"npc": True})
    b.out, b.stranger, state.sides = True, why == "unseen", ["A"]
    state.story.absent = {b.id: True} if why == "absent" else {}
    run(step, state)
    assert not state.over


@pytest.mark.parametrize(("rules", "acts"), [([], False), (["indirect_fire"], True)])
def test_a_unit_outside_has_actions_only_under_indirect_fire(rules, acts):
    state, _, gun = battle(mw("A", [1]), mw("A2", [1], outside=True), rules=rules)
    state.sides = ["A"]
    run(step, state)
    assert (gun.crew[0] in state.queue) is acts


def test_initiative_counts_a_sides_best_leader_and_best_mobility():
    leader = mw("A2", [1], crew=[{"skills": {"command": 4}}])
    formulas = {"initiative": "指揮 * 倍率 + 運動性"}
    state, *_ = battle(mw("A", [1], frame="Hound"), leader, formulas=formulas)
    assert run(step, state, dice=[1]).told("initiative")[0]["bonus"] == 4 * 5 + 10


def test_the_rewards_form_starts_from_the_stand_ins_and_pays_only_players():
    state, a, b = battle(mw("A", [1]), mw("B", [3], npc=True))
    ref = run(rewards, state)
    ((_, form),) = ref.asked
    assert [(each.least, each.most) for each in form.fields()] == [(0, 99), (0, 99), (0, 100_000)]
    assert (state.over, a.balance, b.balance) == (True, 700 + 200, 0)
    assert (a.sheet.owner.physical, a.sheet.owner.mental, b.sheet.owner.mental) == (3, 3, 0)
    assert ref.told("paid")[0]["amount"]["values"]["man"] == "200"


def test_experience_goes_to_the_owner_and_to_the_named_crew_up_to_999():
    people = [{"physical": 997, "mental": 6}, {"name": "乙", "physical": 5, "mental": 997}, {}]
    state, ship, b = battle(carrier("A", [1]) | {"crew": people}, person("B", [3], physical=1))
    run(rewards, state)
    gained = [(each.physical, each.mental) for each in (*ship.sheet.crew, b.sheet.person)]
    assert gained == [(999, 9), (8, 999), (0, 0), (4, 3)]


@pytest.mark.parametrize(
    ("sheet", "balance", "funds"),
    [
        (mw("A", [1]), 50, 350),
        (mw("A", [1]), 10_000_000, 10_000_000),
        (person("A", [1], stats={"操手": 29}), 0, 0),
    ],
)
def test_a_grown_sheets_funds_are_what_it_cost_and_what_is_left(sheet, balance, funds):
    state, a = battle(sheet)
    a.balance = balance
    assert grown(state, a).funds == funds
    assert [grown(state, each).funds for each in crew(state, a)] == [None] * len(a.crew)


def test_a_grown_sheet_takes_along_the_tables_entries_that_it_needs_and_no_others():
    book = {
        "hulls": [
            {"name": "筏", "sections": [{"name": "板", "armour": 1}] * 6, "fixed": ["帆"]},
        ],
        "parts": [{"name": "帆", "traits": ["風"]}, {"name": "櫂"}, {"name": "錨"}],
        "traits": [{"name": "風"}, {"name": "波"}],
    }
    state, ship = battle({"name": "A", "hull": "筏", "armament": ["櫂", "Cannon"]}, book=book)
    own = grown(state, ship).book
    names = [{each.name for each in entries} for entries in (own.hulls, own.parts, own.traits)]
    assert names == [{"筏"}, {"帆", "櫂"}, {"風"}]
