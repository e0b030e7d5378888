from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji import GyojiError, Match
from gyoji.engine.questions import wire
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.rules.acts import Act, Do
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    OPEN,
    battle,
    control,
    do,
    fire,
    gear,
    menu,
    moves,
    mw,
    person,
    targets,
)
from tests.support.script import scripted_match

rule = pytest.mark.rule
GUN, GRENADES = "Machine gun", "Grenade launcher"
CELLS = list(product(range(9), range(8)))


def sees(origin, target, obstacles):
    return hexes.sightlines(9, 8).seen_from(origin, obstacles)[target[1] * 9 + target[0]]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(CELLS), max_size=25))
def test_sight_is_symmetric(obstacles):
    seen = {cell: hexes.sightlines(9, 8).seen_from(cell, obstacles) for cell in CELLS}
    assert all(seen[a][b[1] * 9 + b[0]] == seen[b][a[1] * 9 + a[0]] for a in CELLS for b in CELLS)


@settings(max_examples=150)
@given(
    st.sampled_from(CELLS), st.sampled_from(CELLS), st.lists(st.sampled_from(CELLS), max_size=12)
)
def test_sight_agrees_with_walking_along_the_line(a, b, obstacles):
    def centre(cell):
        return complex(cell[0] + cell[1] % 2 / 2, cell[1] * 3**0.5 / 2)

    def blocked(side):
        way = centre(b) - centre(a)
        points = [centre(a) + way * (n / 600 + side * 1e-3j) for n in range(601)]
        return any(
            abs(point - centre(cell)) < min(abs(point - centre(n)) for n in hexes.neighbours(cell))
            for cell in set(obstacles) - {a, b}
            for point in points
            if abs(point - centre(cell)) < 0.6
        )

    assert sees(a, b, obstacles) == (not (blocked(1) and blocked(-1)))


def test_a_line_along_an_edge_needs_an_obstacle_on_each_side():
    assert sees((2, 0), (2, 2), [(1, 1)])
    assert not sees((2, 0), (2, 2), [(1, 1), (2, 1)])


@rule("MW-122")
def test_the_hex_rule_with_no_map_gives_an_open_ten_by_ten():
    state, _ = battle(mw("A", []), rules=["hex_map"])
    assert (state.field.width, state.field.height) == (10, 10)


@rule("MW-124", "MW-126", "MW-127")
@pytest.mark.parametrize(
    ("make", "scale", "hexes_a_move"),
    [(mw, "MW", 2), (person, "人間", 2), (mw, "人間", 4), (person, "MW", 1)],
)
def test_a_move_by_scale(make, scale, hexes_a_move):
    state, a = battle(make("A", [6, 5]), map=OPEN, options={"scale": scale})
    assert len(moves(state, a)) == 3 * hexes_a_move * (hexes_a_move + 1)


@rule("MW-125")
def test_there_is_no_facing():
    for behind in hexes.neighbours((5, 4)):
        state, a, b = battle(mw("A", [behind[0] + 1, behind[1] + 1]), mw("B", [6, 5]), map=OPEN)
        assert targets(do(state, a, fire(a, "MW unarmed", b), HIT, HIT)) == [45, 45]


@rule("MW-128", "MW-129", "MW-130", "MW-102")
@pytest.mark.parametrize(
    ("unit", "ground", "hexes_a_move"),
    [
        (mw("A", [1, 1]), "d", 2),
        (person("A", [1, 1]), "d", 1),
        (mw("A", [1, 1]), "w", 4),
        (person("A", [1, 1]), "w", 1),
        (mw("A", [1, 1]), "x", 2),
        (person("A", [1, 1]), "x", 2),
        (mw("A", [1, 1], "Hover unit"), "d", 4),
        (mw("A", [1, 1], "Hover unit"), "#", 0),
    ],
)
def test_terrain_at_human_scale(unit, ground, hexes_a_move):
    state, a = battle(unit, map=["." + ground * 6], options={"scale": "人間"})
    assert len(moves(state, a)) == hexes_a_move


@rule("MW-130")
def test_a_flyer_crosses_anything_but_cannot_land_on_it():
    state, a = battle(mw("A", [1, 1], "Flight unit"), map=[".#m."])
    do(state, a, Act(Do.TAKE_OFF))
    assert moves(state, a) == {(1, 0), (2, 0)}
    do(state, a, Act(Do.MOVE, cell=(1, 0)))
    assert menu(state, a)[Act(Do.LAND)] == "ground"


def reached(band, *, flying=(False, False), options=None):
    book = {"parts": [{"name": "Test", "english": "Test", "bands": [band], "formula": "1D6"}]}
    found = []
    for apart in range(11):
        units = mw("A", [1, 1], "Test"), mw("B", [1 + apart, 1])
        state, a, b = battle(*units, map=OPEN, book=book, options=options)
        a.flying, b.flying = flying
        found += [apart] * (menu(state, a)[fire(a, "Test", b)] is None)
    return found


@rule("MW-131")
def test_the_range_bands():
    assert list(map(reached, "接近中遠")) == [[0, 1], [2, 3, 4], [4, 5, 6], [6, 7, 8]]


@rule("MW-132", "MW-133")
def test_a_flyer_is_two_hexes_further_from_the_ground_only():
    assert reached("近", flying=(False, True)) == [0, 1, 2]
    assert reached("接", flying=(False, True)) == []
    assert reached("接", flying=(True, True)) == reached("接", flying=(True, False)) == [0, 1]
    assert len(reached("近", flying=(False, True), options={"flyers_at_two": True})) == 11


def test_a_shot_out_of_range_is_refused_with_both_numbers():
    state, a, b = battle(mw("A", [1, 1]), mw("B", [4, 1]), map=OPEN)
    match, _ = scripted_match(GAME, state, [90, 10])
    match.expire()
    with pytest.raises(GyojiError, match=r"Distance 3 is outside the range \(0-1\)"):
        match.answer("p1", match.prompts("p1")[0].id, wire(fire(a, "Vulcan", b)))


@rule("MW-135", "MW-137")
def test_without_fog_an_enemy_behind_a_wall_is_shown_and_the_gm_may_allow_the_shot():
    state, a, b = battle(mw("A", [1, 1], GUN), mw("B", [3, 1]), map=[".h."], options={"fog": False})
    assert b.id in GAME.known(state, "p1").units
    assert menu(state, a)[fire(a, GUN, b)] == "obstacle"
    control(state, "allow_shot", who=a.id)
    do(state, a, fire(a, GUN, b), MISS)
    assert menu(state, a)[fire(a, GUN, b)] == "obstacle"


@rule("MW-138", "MW-139")
def test_a_blast_takes_friend_and_foe_in_seven_hexes():
    units = mw("A", [1, 1], GRENADES), mw("B", [3, 1]), mw("A2", [4, 1]), mw("B2", [5, 1])
    state, a, *others = battle(*units, map=OPEN)
    blast = Act(Do.BOMBARD, gear=gear(a, GRENADES))
    do(state, a, blast, HIT, MISS, *[5] * 5, MISS, spot=(2, 0))
    assert [unit.damage for unit in others] == [3, 3, 0]


@rule("MW-139")
def test_a_blast_spares_the_attacker():
    mine = {
        "name": "Mine",
        "english": "Mine",
        "bands": ["接"],
        "formula": "2D6",
        "traits": ["範囲"],
    }
    state, a, b = battle(mw("A", [1, 1], "Mine"), mw("B", [2, 1]), map=OPEN, book={"parts": [mine]})
    do(state, a, Act(Do.BOMBARD, gear=1), HIT, MISS, 4, 4, spot=(0, 0))
    assert (a.damage, b.damage) == (0, 1)


def test_reach_range_and_blast_are_shown_before_the_click():
    state, a, b = battle(mw("A", [6, 5], GUN, GRENADES), mw("B", [9, 5]), map=OPEN)
    match = Match.from_state(GAME, state, dice=scripted_match(GAME, state, [90, 10] * 2)[1])
    match.expire()

    def label(value):
        return next(
            c.label for c in match.prompts("p1")[0].fields[0].choices if c.value == wire(value)
        )

    assert list(label(Act(Do.MOVE, cell=(7, 4))).area) == [(6, 4), (7, 4)]
    assert (label(fire(a, GUN, b)).cell, len(label(fire(a, GUN, b)).area)) == ((8, 4), 12 + 18 + 24)
    match.answer("p1", match.prompts("p1")[0].id, wire(Act(Do.BOMBARD, gear=gear(a, GRENADES))))
    assert set(label((8, 4)).area) == {(8, 4), (7, 4), (9, 4), (7, 3), (8, 3), (7, 5), (8, 5)}
