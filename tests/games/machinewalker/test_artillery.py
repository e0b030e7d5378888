"""Indirect fire, and structures."""

from fractions import Fraction

import pytest
from msgspec import json

from gyoji.foresight.exact import distribution
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.terms import Scale
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.barrage import shell
from gyoji.games.machinewalker.rules.buildings import armour_against
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    OPEN,
    battle,
    crew,
    do,
    gear,
    menu,
    moves,
    mw,
    person,
)

rule = pytest.mark.rule
GUN = "Machine gun"
SHELL = Act(Do.SHELL, gear=1)
ONES = [1] * 12  # 12 points: one level on a Digger


def barrage(*others, at=(1,), **scenario):
    gun = mw("A", list(at), "Cannon", GUN, outside=True)
    return battle(gun, *others, **({"rules": ["indirect_fire"]} | scenario))


@rule("MW-88", "MW-89", "MW-90")
def test_artillery_needs_a_spotter_and_an_indirect_weapon_and_picks_no_victim():
    state, a, spotter, b = barrage(mw("A2", [2]), mw("B", [5]))
    assert [(act, why) for act, why in menu(state, a).items() if act.gear] == [(SHELL, None)]
    assert not any(act.target == a.id for act in menu(state, b))
    spotter.out = True
    assert menu(state, a)[SHELL] == "spotter"
    state, a, *_ = barrage(mw("A2", [2]), mw("B", [5]), rules=[])
    assert SHELL not in menu(state, a)


@rule("MW-91", "MW-92")
@pytest.mark.parametrize(
    ("own_end", "dice", "damage"),
    [
        (1, [HIT], [0, 1, 0]),
        (1, [MISS, 3], [1, 0, 0]),
        (1, [MISS, 4], [0, 0, 1]),
        (6, [MISS, 3], [0, 0, 1]),
    ],
)
def test_a_shell_on_the_line(own_end, dice, damage):
    row = [mw(f"B{at}", [at]) for at in (3, 4, 5)]
    state, a, _, *victims = barrage(mw("A2", [1]), *row, at=[own_end])
    do(state, a, SHELL, *dice, MISS, *ONES, spot=(3, 0))
    assert [victim.damage for victim in victims] == damage


@rule("MW-93", "MW-94")
def test_a_shell_picks_one_victim_at_random_who_may_evade():
    state, a, ally, b = barrage(mw("A2", [4]), mw("B", [4]))
    do(state, a, SHELL, HIT, 1, MISS, *ONES, spot=(3, 0))
    do(state, a, SHELL, HIT, 2, HIT, spot=(3, 0))
    assert (ally.damage, b.damage, b.defences) == (1, 0, 1)


@rule("MW-140", "MW-142")
@pytest.mark.parametrize(
    ("direction", "lands"), list(enumerate(["F4", "G5", "F6", "E6", "E5", "E4"], 1))
)
def test_a_stray_shell_lands_on_a_neighbour(direction, lands):
    state, a, *_ = barrage(mw("A2", [1, 1]), mw("B", [6, 5]), at=(1, 1), map=OPEN)
    for dice in ([HIT, 4], [MISS]):
        (line,) = do(state, a, SHELL, *dice, direction, spot=(5, 4)).told("lands")
        assert line["at"] == lands


@rule("MW-141")
def test_on_hexes_half_of_the_hits_still_stray():
    state, a, _, b = barrage(mw("A2", [1, 1]), mw("B", [6, 5]), at=(1, 1), map=OPEN)
    start = json.encode(state)

    def play(ref):
        fresh = GAME.decode(start)
        gun = fresh.fighter(a.id)
        blast = shell(ref, fresh, fresh.fighter(a.crew[0]), gun, gun.gear[1], b.at)
        return bool(blast) and fresh.fighter(b.id) in blast[1]

    assert distribution(play)[True] == Fraction(35, 100) / 2


@rule("MW-99", "MW-100", "MW-101", "MW-102", "MW-103")
@pytest.mark.parametrize(
    ("mark", "human", "walker"),
    [("h", 1, 2), ("c", 2, 3), ("a", 5, 8), ("x", 0, 15), ("r", 10, 15)],
)
def test_the_table_of_structures(mark, human, walker):
    state, _ = battle(mw("A", [1]), line="." + mark)
    assert [armour_against(state, (1, 0), size) for size in (Scale.HUMAN, Scale.WALKER)] == [
        human,
        walker,
    ]


@rule("MW-95", "MW-96", "MW-98")
@pytest.mark.parametrize(
    ("weapon", "dice", "points"),
    [
        (GUN, [6, 6, 6, 1, 1, 1], 10),
        ("Drill", [6, 6, 6, 2, 1], 21),
        ("MW unarmed", [6, 6, 6, 3], 21),
    ],
)
def test_21_damage_is_halved_to_10_unless_the_weapon_suits(weapon, dice, points):
    state, a = battle(mw("A", [1], GUN, "Drill"), line=".a", rules=["buildings"])
    ref = do(state, a, Act(Do.WALKER_HOLE, gear=gear(a, weapon)), *dice, spot=(1, 0))
    assert [(event.values["points"], event.values["now"]) for event in ref.events] == [
        (points, points // 8)
    ]


@rule("MW-97", "MW-99")
def test_a_wall_opens_at_level_6_to_those_whom_the_hole_fits():
    state, a, on_foot = battle(
        mw("A", [1, 1]), person("A2", [1, 1]), map=[".c"], rules=["buildings"]
    )
    punch = gear(a, "MW unarmed")
    do(state, a, Act(Do.HUMAN_HOLE, gear=punch), 3, 3, 3, 2, spot=(1, 0))
    assert not moves(state, on_foot)
    do(state, a, Act(Do.HUMAN_HOLE, gear=punch), 1, 1, 1, 1, spot=(1, 0))
    assert (moves(state, on_foot), moves(state, a)) == ({(1, 0)}, set())
    do(state, a, Act(Do.WALKER_HOLE, gear=punch), 6, 6, 3, 3, spot=(1, 0))
    assert moves(state, a) == {(1, 0)}


@rule("MW-102")
def test_on_the_line_stakes_stop_machines_only():
    state, a, on_foot = battle(mw("A", [1]), person("A2", [1]), line=".x")
    assert (moves(state, a), moves(state, on_foot)) == (set(), {(1, 0)})


@rule("MW-92")
def test_a_gun_outside_is_beyond_its_own_end_of_the_line():
    state, a, *_ = barrage(mw("A2", [3]), mw("B", [6]), at=[2])
    assert do(state, a, SHELL, MISS, 3, spot=(0, 0)).told("lands_outside")


@rule("MW-88", "MW-140")
def test_any_hex_that_a_spotter_sees_can_be_shelled():
    state, a, *_ = barrage(mw("A2", [1, 1]), mw("B", [5, 1]), at=(1, 1), map=["..#.."])
    ref = do(state, a, SHELL, spot=None)
    assert ref.asked[1][1].options == [(0, 0), (1, 0), (2, 0), None]


def beside_a_wall(rules=("buildings", "indirect_fire"), **options):
    units = mw("A", [1, 1], "Grenade launcher"), mw("B", [3, 1])
    state, a, b = battle(*units, map=["...c.c"], rules=rules, options=options)
    return state, a, b, gear(a, "Grenade launcher")


def breaches(state):
    return [(breach.cell, breach.size.name, breach.damage) for breach in state.breaches]


@rule("MW-95", "MW-138")
def test_a_blast_aimed_at_a_structure_hits_the_units_beside_it_with_the_same_roll():
    state, a, b, launcher = beside_a_wall()
    do(state, a, Act(Do.HUMAN_HOLE, gear=launcher), HIT, *[4] * 5, MISS, spot=(3, 0))
    assert (breaches(state), b.damage) == ([((3, 0), "HUMAN", 20 // 2 // 2)], 20 // 8)
    assert (crew(state, a)[0].ap, a.gear[launcher].ammo) == (1, 2)


@rule("MW-96", "MW-138")
@pytest.mark.parametrize(("scale", "hole"), [("MW", ("WALKER", 3)), ("人間", ("HUMAN", 5))])
def test_a_blast_that_misses_every_unit_still_damages_the_structures_in_it(scale, hole):
    state, a, b, launcher = beside_a_wall(scale=scale)
    do(state, a, Act(Do.BOMBARD, gear=launcher), MISS, *[4] * 5, spot=(2, 0))
    assert (breaches(state), b.damage) == ([((3, 0), *hole)], 0)


@rule("MW-95", "MW-142")
def test_a_shell_damages_the_structures_where_it_lands():
    state, a, _, launcher = beside_a_wall()
    do(state, a, Act(Do.SHELL, gear=launcher), MISS, 2, *[4] * 5, spot=(3, 0))  # strays east
    assert sorted(breaches(state)) == [((3, 0), "WALKER", 3), ((5, 0), "WALKER", 3)]


@rule("MW-95")
def test_a_blast_spares_structures_without_their_rule():
    state, a, _, launcher = beside_a_wall(rules=())
    do(state, a, Act(Do.BOMBARD, gear=launcher), MISS, spot=(2, 0))
    assert not state.breaches
