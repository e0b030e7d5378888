"""The field's geometry, where units start, and what a change of scene keeps."""

from itertools import pairwise
from random import Random

import pytest

from gyoji import GyojiError
from gyoji.engine.effects import Effect
from gyoji.engine.reading import conform
from gyoji.engine.scenes import Role
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.field import with_ground
from gyoji.games.machinewalker.model.placing import check_scene, nearest_place
from gyoji.games.machinewalker.model.scene import MachineWalkerScene
from gyoji.games.machinewalker.model.setup import add_unit, refit
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.state import Aim
from gyoji.games.machinewalker.model.terms import Boost, Kind
from gyoji.games.machinewalker.rules import scenes
from tests.games.machinewalker.kit import OPEN, battle, carrier, crew, mw, person
from tests.support.script import Script

WALKING = (Kind.WALKER, False, False)


def scene(**fields):
    return conform(fields, MachineWalkerScene)


def enter(state, **fields):
    with Script(GAME) as ref:
        scenes.set_scene(ref, state, scene(**fields))


def refusal(work, *args, **named):
    with pytest.raises(GyojiError) as error:
        work(*args, **named)
    return error.value.message.key


@pytest.mark.parametrize("centre", [(5, 4), (4, 5)])
@pytest.mark.parametrize(("radius", "count"), [(0, 1), (1, 7), (2, 19), (3, 37)])
def test_a_disc_of_hexes_is_what_so_many_steps_reach(centre, radius, count):
    steps = {cell: spent for cell, spent, _ in hexes.spread(centre, lambda _: 1, radius)}
    assert steps == {cell: hexes.distance(centre, cell) for cell in hexes.within(centre, radius)}
    assert len(steps) == count


def field_of(rows):
    return battle(mw("A", []), map=rows)[0].field


@pytest.mark.parametrize(
    ("rows", "goal", "breach", "way"),
    [
        (["....."], (3, 0), 0, [(3, 0), (2, 0), (1, 0), (0, 0)]),
        (["....."], (0, 0), 0, [(0, 0)]),
        (["..#.."], (4, 0), 0, [(1, 0), (0, 0)]),
        (["..#.."], (2, 0), 0, [(2, 0), (1, 0), (0, 0)]),
        ([".h.", "..."], (2, 0), 0, [(2, 0), (1, 1), (0, 1), (0, 0)]),
        ([".h.", "..."], (2, 0), 1, [(2, 0), (1, 0), (0, 0)]),
        ([".h.", "..."], (2, 0), 9, [(2, 0), (1, 1), (0, 1), (0, 0)]),
    ],
)
def test_a_route_avoids_a_dear_breach_and_ends_nearest_a_goal_that_is_cut_off(
    rows, goal, breach, way
):
    assert field_of(rows).route((0, 0), goal, WALKING, lambda _: breach) == way


@pytest.mark.parametrize("seed", range(6))
def test_a_route_leads_step_by_step_to_any_cell_in_reach_and_straight_in_the_open(seed):
    rng = Random(seed)
    field = field_of(["".join(rng.choices(".#", (9, seed), k=7)) for _ in range(7)])
    start = next(c for c in hexes.within((3, 3), 1) if field.cost(c, WALKING))
    for goal, steps, _ in hexes.spread(start, lambda cell: field.cost(cell, WALKING), 99):
        way = field.route(start, goal, WALKING, lambda _: 0)
        assert (way[0], way[-1]) == (goal, start)
        assert all(field.cost(cell, WALKING) for cell in way)
        assert all(hexes.distance(*pair) == 1 for pair in pairwise(way))
        assert seed or len(way) == steps + 1


def test_the_edges_of_a_map():
    field = field_of(["...", "..."])
    around = [(column, row) for column in range(-2, 5) for row in range(-2, 4)]
    inside = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)]
    assert [cell for cell in around if cell in field] == inside
    assert [cell for cell in around if field.cost(cell, WALKING)] == inside


def test_one_cell_of_a_map_is_changed():
    rows = ("abcde", "fghij", "klmno", "pqrst", "uvwxy")
    assert with_ground(rows, (3, 1), "#") == (rows[0], "fgh#j", *rows[2:])
    assert with_ground(rows, (1, 3), "#") == (*rows[:3], "p#rst", rows[4])


def test_shared_sight_is_what_any_eye_sees():
    field = field_of(["..#.#."])
    assert list(field.shared_sight(((0, 0), (1, 0), (3, 0)))) == [1, 1, 1, 1, 1, 0]
    assert list(field.shared_sight(())) == [0] * 6


@pytest.mark.parametrize("origin", [(0, 0), (4, 1), (2, 3)])
def test_sight_between_two_cells_is_the_same_whichever_end_was_looked_from(origin):
    field = field_of([".....", ".#...", "...#.", "....."])
    cells = [(column, row) for row in range(4) for column in range(5)]
    seen = list(field.sight(origin))
    assert [field.clear(cell, origin) for cell in cells] == seen
    assert [field.clear(origin, cell) for cell in cells] == seen


def test_the_line_has_no_obstacle_to_sight_and_a_hexs_column_is_its_position():
    field = battle(mw("A", [1]), line=".#.d")[0].field
    assert (field.clear((0, 0), (2, 0)), field.cost((3, 0), WALKING)) == (True, 1)
    assert [field.named(place) for place in ("C5", "3")] == [(2, 0), (2, 0)]
    assert refusal(field_of(OPEN).named, "3") == "bad.hex"


@pytest.mark.parametrize(
    ("field", "starts"),
    [
        ({}, [(1, 0), (4, 0), (1, 0), (4, 0), (1, 0)]),
        ({"line": "......."}, [(1, 0), (5, 0), (1, 0), (5, 0), (1, 0)]),
        ({"line": "."}, [(0, 0)] * 5),
        ({"map": OPEN}, [(1, 4), (10, 4), (1, 4), (10, 4)]),
    ],
)
def test_sides_start_one_step_in_from_opposite_ends(field, starts):
    names = ["A", "B", "C", "D", "A2"][: len(starts)]
    assert [unit.at for unit in battle(*(mw(name, []) for name in names), **field)[1:]] == starts


def test_allies_share_a_hex_only_when_there_is_no_other_and_then_the_nearest():
    state, *units = battle(mw("A", []), mw("A2", []), mw("A3", []), map=["#.#."])
    assert [unit.at for unit in units] == [(1, 0), (3, 0), (1, 0)]
    assert nearest_place(state, units[1], (3, 0)) == (3, 0)
    assert refusal(battle, mw("A", []), map=["##"]) == "bad.place"


def test_in_a_story_the_players_start_on_the_left_and_the_gms_units_on_the_right():
    units = mw("B", [], npc=True), mw("A", []), mw("A2", [], npc=True), mw("C", [9], npc=True)
    state, *placed = battle(*units, scenes=[{"title": "街"}])
    enter(state, line="......")
    assert [unit.at[0] for unit in placed] == [4, 1, 1, 4]


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"places": [{"who": "A", "hidden": True}]}, "bad.hidden"),
        ({"line": ".#", "places": [{"who": "A", "at": "2"}]}, "bad.place"),
        ({"map": [".#"], "places": [{"who": "A", "at": "B1"}]}, "bad.place"),
        ({"map": [".#"], "places": [{"who": "A", "at": "1"}]}, "bad.hex"),
    ],
)
def test_a_scene_that_cannot_be_laid_out_is_refused(fields, key):
    assert refusal(check_scene, battle(mw("A", [1]))[0], scene(**fields)) == key


def test_a_scene_changes_only_what_it_gives():
    state, a = battle(mw("A", [3]), options={"scale": "人間"})
    enter(state, environment="通常")
    assert (state.talking, state.rules.environments, a.at) == (True, False, (2, 0))
    enter(state, environment="宇宙", fight=True)
    assert (state.talking, state.rules.environments) == (False, True)
    a.flying = True
    enter(state, map=OPEN, places=[{"who": "A", "at": "B2"}])
    assert (state.talking, state.line, a.at, a.flying) == (False, "......", (1, 1), False)
    assert (state.options.scale, state.options.environment) == ("人間", "宇宙")


def test_a_crew_on_foot_stands_where_its_walker_would_and_boards_again_after():
    state, a, b = battle(mw("A", [3]), mw("B", [5], npc=True), rules=["sensors"])
    (pilot,) = crew(state, a)
    enter(state, on_foot=True)
    assert (pilot.aboard, pilot.at, pilot.outside) == ("", (2, 0), False)
    assert (a.outside, b.outside, len(b.crew)) == (True, False, 1)
    enter(state, line="........", on_foot=True)
    assert (pilot.at, pilot.outside, a.outside) == ((2, 0), False, True)
    pilot.hidden = True
    enter(state)
    assert (pilot.aboard, pilot.hidden, a.outside, a.crew) == (a.id, False, False, [pilot.id])


@pytest.mark.parametrize("absent", [False, True])
@pytest.mark.parametrize(
    ("level", "dead", "back"), [(5, False, True), (6, False, False), (0, True, False)]
)
def test_on_foot_a_pilot_who_only_withdrew_is_back(absent, level, dead, back):
    state, a = battle(mw("A", [3]))
    (pilot,) = crew(state, a)
    pilot.out, pilot.damage, pilot.dead = True, level, dead
    state.story.absent = {pilot.id: False} if absent else {}
    enter(state, on_foot=True)
    assert (state.story.absent[pilot.id] if absent else not pilot.out) is back


@pytest.mark.parametrize(
    ("level", "dead", "taken", "boards"),
    [
        (5, False, False, True),
        (6, False, False, False),
        (0, True, False, False),
        (0, False, True, False),
    ],
)
def test_nobody_boards_a_wreck_or_a_taken_seat_and_the_dead_do_not(level, dead, taken, boards):
    state, a, other = battle(mw("A", [3]), person("A2", [3]))
    (pilot,) = crew(state, a)
    enter(state, on_foot=True)
    a.damage, pilot.dead, a.crew = level, dead, [other.id] * taken
    enter(state)
    assert (pilot.id in a.crew) is boards


def test_each_crew_boards_its_own_walker():
    state, *walkers = battle(*(mw(name, [1], frame="Tandem") for name in ("A", "A2", "A3")))
    before = [each.crew[:] for each in walkers]
    enter(state, on_foot=True)
    enter(state)
    enter(state)
    assert [each.crew for each in walkers] == before


def test_what_lasts_only_for_a_fight_is_put_away():
    state, a = battle(mw("A", [1]))
    a.ap = a.defences = state.round = 3
    a.prone = a.shoots_through = a.gear[0].fired = a.gear[0].jammed = True
    a.effects = {boost: Effect(amount=5) for boost in (Boost.HIT, Boost.GUIDED_FIRE)}
    state.announced = state.talking = True
    with Script(GAME) as ref:
        scenes.put_away(ref, state)
        scenes.begin_fight(ref, state)
    assert (a.ap, a.defences, state.round, list(a.effects)) == (0, 0, 0, [Boost.HIT])
    assert not any([a.prone, a.shoots_through, a.gear[0].fired, a.gear[0].jammed])
    assert not (state.announced or state.talking)


def test_talk_shows_the_players_the_bystanders_and_the_cast():
    npcs = [mw(name, [1, 1], npc=True, bystander=name == "C") for name in "BCD"]
    state, *units = battle(mw("A", [1, 1]), *npcs, map=OPEN)
    for unit in units:
        unit.stranger = True
    state.talking = True
    with Script(GAME) as ref:
        scenes.open_scene(ref, state, scene(cast=["B"]))
    assert [unit.stranger for unit in units] == [False, False, False, True]


def dock(state, unit):
    return add_unit(state, conform(unit | {"docked_in": "A"}, UnitSheet), scene())


@pytest.mark.parametrize("unit", [mw("B", []), mw("0", []), person("A2", []), carrier("A2", [])])
def test_only_an_allied_walker_docks(unit):
    assert refusal(dock, battle(carrier("A", [1]))[0], unit) == "bad.dock"


@pytest.mark.parametrize(
    ("ship", "out", "directed", "starts"),
    [
        (carrier, True, True, True),
        (carrier, True, False, False),
        (mw, True, True, False),
        (mw, False, True, False),
    ],
)
def test_in_a_story_a_walker_whose_carrier_is_lost_starts_on_the_field(ship, out, directed, starts):
    state, a = battle(ship("A", [1]))
    a.out, state.story.directed = out, directed
    if starts:
        assert not dock(state, mw("A2", [])).aboard
    assert refusal(dock, state, (person if starts else mw)("A3", [])) == "bad.dock"


def test_so_does_one_whose_carrier_waits_offstage():
    state, _ = battle(mw("C", [1]))
    state.story.directed = True
    state.story.roles = [Role(id="r1", name="C"), Role(id="r2", name="A", waiting=mw("A", []))]
    assert refusal(dock, state, mw("A2", [])) == "bad.dock"
    state.story.roles[1].waiting = carrier("A", [])
    assert not dock(state, mw("A3", [])).aboard


@pytest.mark.parametrize(
    "other", [person("A", [1]), carrier("A", [1]), mw("A", [1], frame="Tandem", crew=[{}] * 2)]
)
def test_a_rewritten_sheet_keeps_its_kind_and_its_crews_number(other):
    state, a = battle(mw("A", [1]))
    assert refusal(refit, state, a, conform(other, UnitSheet)) == "bad.refit"


def test_a_rewritten_carrier_keeps_its_sections_damage_and_aims_at_it_alone_are_lost():
    state, before, ship, after = battle(person("A", [1]), carrier("B", [3]), person("C", [1]))
    aims = [Aim(unit.id) for unit in (before, ship, after)]
    for member, aim in zip(crew(state, ship), aims, strict=False):
        member.aim = aim
    ship.compartments[2].damage = 4
    refit(state, ship, ship.sheet)
    assert [each.damage for each in ship.compartments] == [0, 0, 4, 0, 0, 0]
    assert [member.aim for member in crew(state, ship)[:3]] == [aims[0], None, aims[2]]


def test_a_rewritten_walkers_gear_keeps_what_it_has_left_and_new_gear_is_fresh():
    state, a = battle(mw("A", [1], "Missile pod", "Missile pod"))
    a.gear[1].ammo, a.gear[2].ammo = 1, 2
    refit(state, a, conform(mw("A", [1], "Drill", *["Missile pod"] * 2, "Machine gun"), UnitSheet))
    assert [each.ammo for each in a.gear] == [6, 0, 1, 2, 12, 0]


@pytest.mark.parametrize(
    ("roles", "seated"),
    [
        ([None, None], ["操縦", "射撃"]),
        ([None, "操縦"], ["射撃", "操縦"]),
        (["射撃", "射撃"], "bad.roles"),
        (["艦長"], "bad.roles"),
        ([None] * 3, "bad.seats"),
    ],
)
def test_a_two_seaters_roles_are_shared_out(roles, seated):
    sheet = mw("A", [1], frame="Tandem", crew=[{"role": role} if role else {} for role in roles])
    if isinstance(seated, str):
        assert refusal(battle, sheet) == seated
    else:
        assert [each.role for each in crew(*battle(sheet))] == seated


def test_an_unnamed_pilots_name_is_cut_to_fit():
    state, a = battle(mw("A" * 60, [1]))
    assert crew(state, a)[0].name == "A" * 56 + "の操手"


@pytest.mark.parametrize(
    ("sheet", "balance"), [({}, 700), ({"npc": True}, 0), ({"npc": True, "funds": 400}, 100)]
)
def test_a_unit_of_the_gms_has_money_only_if_its_sheet_says(sheet, balance):
    assert battle(mw("A", [1], **sheet))[1].balance == balance
