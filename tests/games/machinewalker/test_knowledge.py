"""What a seat knows of each unit, case by case. Sides are named so as to sort both ways."""

import pytest

from gyoji.engine.effects import turn_start
from gyoji.engine.state import GM, SPECTATOR, swapping
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model import closed
from gyoji.games.machinewalker.model.call_numbers import unnumbered
from gyoji.games.machinewalker.model.known import known
from gyoji.games.machinewalker.model.sight import (
    foes,
    in_sight,
    newly_known,
    observers,
    secretive,
    seen_cells,
    sees,
)
from gyoji.games.machinewalker.model.state import Aim, Mark
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.secrecy import introduce
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    carrier,
    crew,
    do,
    fire,
    hurt,
    mw,
    person,
    run,
    targets,
)
from tests.support.script import Script

GUN = "Machine gun"
WALL = ["..#.."]
sorted_both_ways = pytest.mark.parametrize("enemy", ["B", "Y"])


def met(*fighters, **scenario):
    """A battle in which nobody is a stranger."""
    state, *units = battle(*fighters, **scenario)
    for unit in state.fighters:
        unit.stranger = False
    return state, *units


@pytest.mark.parametrize(
    ("rules", "fog", "secret"),
    [
        ([], True, False),
        (["hex_map"], True, True),
        (["hex_map"], False, False),
        (["sensors"], False, True),
        (["indirect_fire"], False, True),
    ],
)
def test_the_rules_under_which_a_unit_may_be_unseen(rules, fog, secret):
    assert secretive(battle(mw("A", []), rules=rules, options={"fog": fog})[0]) is secret


@pytest.mark.parametrize("flyers", ["", "A", "B", "AB"])
def test_a_flyer_sees_and_is_seen_over_a_wall(flyers):
    state, a, b = met(mw("A", [1, 1]), mw("B", [5, 1]), map=WALL)
    a.flying, b.flying = "A" in flyers, "B" in flyers
    assert in_sight(state, a, b) == sees(state, a.seat, b) == bool(flyers)
    assert (seen_cells(state, a.seat) is None) == a.flying


def test_there_is_no_fog_for_the_gm_or_a_spectator_or_once_it_is_over():
    state, a = met(mw("A", [1, 1]), map=WALL)
    assert [seen_cells(state, seat) for seat in (GM, SPECTATOR, a.seat)] == [
        None,
        None,
        b"\1\1\1\0\0",
    ]
    state.over = True
    assert seen_cells(state, a.seat) is None


@sorted_both_ways
@pytest.mark.parametrize("fault", [None, "enemy's", "scale", "broken", "fuel", "fainted", "person"])
def test_only_a_sides_own_working_linker_shares_its_sight(enemy, fault):
    linker = mw(f"{enemy}2" if fault == "enemy's" else "M3", [1, 1], "Multilinker")
    if fault == "person":
        linker = person("M3", [1, 1], traits=["マルチリンカー"])
    units = mw("M", [1, 1]), mw("M2", [4, 1]), linker, mw(enemy, [5, 1])
    options = {"scale": "人間" if fault == "scale" else "MW"}
    state, me, _, link, foe = met(*units, map=WALL, rules=["fuel"], options=options)
    link.fuel = fault != "fuel"
    for each in link.gear:
        each.broken = fault == "broken"
    for pilot in crew(state, link):
        pilot.fainted = fault == "fainted"
    state.drop_caches()
    assert (foe in foes(state, me), sees(state, me.seat, foe)) == (not fault, not fault)


def test_a_sides_observers_are_its_own_who_are_awake():
    state, _, awake, asleep, _ = met(*(person(name, [1]) for name in ("A", "M", "M2", "Z")))
    asleep.fainted = True
    assert observers(state, "M") == [awake]


def test_a_unit_outside_has_its_allies_eyes_and_none_of_its_own():
    units = mw("A", [1, 1], outside=True), mw("A2", [4, 1]), mw("B", [2, 1]), mw("B2", [5, 1])
    state, a, _, near, far = met(*units, map=WALL, rules=["indirect_fire"])
    assert (sees(state, a.seat, near), sees(state, a.seat, far)) == (False, True)
    assert foes(state, a) == [far]


def test_in_talk_no_wall_hides_those_who_have_been_met():
    units = mw("A", [1, 1]), mw("B", [5, 1], npc=True), mw("B2", [1, 1], npc=True)
    state, a, b, stranger = met(*units, map=WALL)
    state.talking = stranger.stranger = True
    state.drop_caches()
    assert foes(state, a) == [b]


@pytest.mark.parametrize(("stranger", "seen"), [(False, True), (True, False)])
def test_the_end_of_the_battle_shows_all_who_were_met(stranger, seen):
    state, a, b = met(mw("A", [1, 1]), mw("B", [5, 1], npc=True), map=WALL)
    state.over, b.stranger = True, stranger
    assert (sees(state, a.seat, b), newly_known(state)) == (seen, [])


@pytest.mark.parametrize(
    ("rules", "level", "seen"), [([], 0, True), (["sensors"], 0, False), (["sensors"], 6, True)]
)
def test_a_wreck_stays_in_view_but_a_removed_unit_does_not_where_units_can_hide(rules, level, seen):
    state, a, b = met(mw("A", [1]), mw("B", [2]), rules=rules)
    b.out, b.damage = True, level
    assert sees(state, a.seat, b) is seen


@pytest.mark.parametrize(
    ("name", "npc", "seen"), [("A2", False, True), ("A2", True, False), ("B", False, False)]
)
def test_a_unit_removed_before_it_was_met_is_known_only_if_an_ally_plays_it(name, npc, seen):
    state, a, gone = met(mw("A", [1]), mw(name, [2], npc=npc))
    gone.stranger = gone.out = True
    assert sees(state, a.seat, gone) is seen
    gone.out = False
    assert gone in newly_known(state)


def test_a_named_players_unit_is_introduced_once_a_rival_sees_it():
    units = mw("A", [1, 1], player="甲"), mw("B", [5, 1], player="乙")
    state, a, b = battle(*units, map=WALL)
    assert (a.stranger, b.stranger, newly_known(state)) == (True, True, [])
    a.at = (3, 0)
    assert newly_known(state) == state.fighters


@pytest.mark.parametrize(
    ("rules", "rival", "numbered"),
    [
        (["sensors"], "B", True),
        (["carriers"], "B", True),
        ([], "B", False),
        (["sensors"], "A2", False),
    ],
)
def test_call_numbers_are_for_rival_players_where_units_can_be_unseen(rules, rival, numbered):
    units = mw("A", [1], player="甲"), mw(rival, [2], player="乙"), mw("C", [3], npc=True)
    state, *units = battle(*units, rules=rules)
    assert bool(unnumbered(state)) is numbered
    assert [unit.name != unit.sheet.name for unit in units] == [numbered] * 3


def test_call_numbers_are_drawn_once_and_have_three_digits():
    units = [mw(f"{side}{n}", [1], player=side * 2) for side in "AB" for n in range(20)]
    state, *_ = battle(*units, rules=["sensors"])
    with Script(GAME, [7]) as ref:
        introduce(ref, state)
        introduce(ref, state)
    assert (state.call_key, unnumbered(state)) == (7, [])
    assert {len(unit.name.removeprefix(f"{unit.sheet.name} ")) for unit in state.fighters} == {3}


def test_a_long_name_is_cut_to_make_room_for_its_call_number():
    units = mw("A" * 62, [1], player="甲"), mw("B", [2], player="乙")
    assert len(battle(*units, rules=["sensors"])[1].name) == 60 + len(" 123")


def test_a_seats_copy_names_no_unit_that_it_cannot_see():
    units = mw("A", [1, 1]), mw("B", [2, 1]), mw("C", [5, 1]), person("B2", [2, 1])
    state, a, b, c, stray = met(*units, map=WALL)
    state.sides, state.phase, state.queue = ["C", "B"], "C", c.crew[:]
    for other, kept in ((c, False), (a, True)):
        stray.aim, stray.counter, stray.origin = Aim(other.id), other.id, other.id
        copy = known(state, a.seat)
        seen = copy.units[stray.id]
        assert [*map(bool, (seen.aim, seen.counter, seen.origin))] == [kept] * 3
    assert (copy.sides, copy.phase, copy.queue) == (["B"], "", [])
    assert (copy.units[a.id].sheet.machine, copy.units[b.id].sheet.machine) == (
        a.sheet.machine,
        None,
    )


def shut(unit, **scenario):
    """A player's walker, and a unit of the GM's whose sheet is closed."""
    state, a, b = met(mw("A", [1], GUN), unit | {"npc": True}, **scenario)
    state.story.closed[b.id] = []
    return state, a, b


def shown(state, viewer, unit):
    return known(state, viewer.seat).units[unit.id]


@pytest.mark.parametrize(
    ("unit", "usual", "true"),
    [(person("B", [2], armour=5), 2, 5), (mw("B", [2]), 10, 8), (carrier("B", [2]), 14, 14)],
)
def test_closed_armour_seems_the_usual_until_it_is_hit(unit, usual, true):
    state, a, b = shut(unit, rules=["carriers"])
    assert closed.apparent_armour(state, a.seat, b) == shown(state, a, b).armour == usual
    assert (closed.is_outline(shown(state, a, b)), closed.is_outline(b)) == (True, False)
    closed.show_armour(state, b)
    assert closed.apparent_armour(state, a.seat, b) == true


def test_a_closed_carriers_sections_seem_alike_until_one_is_hit():
    state, a, b = shut(carrier("B", [2]), rules=["carriers"])
    assert {each.section.armour for each in shown(state, a, b).compartments} == {14}
    closed.show_armour(state, b)
    assert shown(state, a, b).compartments == b.compartments


def test_a_closed_sheet_is_open_to_the_gm_and_to_a_player_in_its_crew():
    state, a, b = shut(mw("B", [2]))
    (pilot,) = crew(state, b)

    def closed_to(seat):
        return [state.is_closed(unit, seat) for unit in (a, b, pilot)]

    assert (closed_to(GM), closed_to(a.seat)) == ([False] * 3, [False, True, True])
    pilot.seat = a.seat
    assert (closed_to(a.seat), closed_to(SPECTATOR)) == ([False] * 3, [False, True, False])


@pytest.mark.parametrize(
    ("own", "sealed", "kept"), [(True, True, True), (False, True, False), (True, False, False)]
)
def test_the_gms_pilot_stays_closed_on_leaving_a_closed_machine(own, sealed, kept):
    state, a, b = shut(mw("B", [2]))
    (pilot,) = crew(state, b)
    pilot.seat = GM if own else a.seat
    state.story.closed = {b.id: []} if sealed else {}
    closed.keep_closed(state, pilot, b)
    assert (pilot.id in state.story.closed) is kept


def gear_shown(state, viewer, unit):
    return [each.part.english for each in shown(state, viewer, unit).gear]


def test_using_a_part_shows_what_is_merged_with_it_and_keeps_its_number():
    state, a, b = shut(mw("B", [2], {"part": GUN, "merged": ["MW knife"]}))
    assert gear_shown(state, a, b) == []
    do(state, b, fire(b, GUN, a), MISS)
    assert gear_shown(state, a, b) == ["", GUN, "MW knife"]


@pytest.mark.parametrize(
    ("name", "part", "rules", "environment", "seen"),
    [
        ("B", "Space kit", ["environments"], "宇宙", True),
        ("B", "Space kit", ["environments"], "深海", False),
        ("B", "Deep-sea kit", ["environments"], "宇宙", False),
        ("B", "Space kit", [], "宇宙", False),
        ("A2", "Multilinker", [], "通常", True),
        ("B", "Multilinker", [], "通常", False),
        ("0", "Multilinker", [], "通常", False),
        ("A2", "Shield", [], "通常", False),
    ],
)
def test_a_closed_part_is_known_if_it_is_seen_to_be_at_work(name, part, rules, environment, seen):
    state, a, b = shut(mw(name, [2], part), rules=rules, options={"environment": environment})
    assert (part in gear_shown(state, a, b)) is seen


@pytest.mark.parametrize(
    ("to", "when", "felt"), [("敵", "", True), ("", "", False), ("敵", "パワー > 9", False)]
)
def test_a_closed_attribute_is_known_if_it_always_bears_on_others(to, when, felt):
    effect = {"do": "修正", "stat": "命中", "amount": -5, "to": to}
    book = {"traits": [{"name": "妨害", "when": when, "effects": [effect]}]}
    book["parts"] = [{"name": "装置", "english": "Jammer", "traits": ["妨害"]}]
    state, a, b = shut(mw("B", [2], "装置", crew=[{"traits": ["妨害"]}]), book=book)
    assert ("Jammer" in gear_shown(state, a, b)) is felt
    assert bool(shown(state, a, crew(state, b)[0]).abilities) is felt


@pytest.mark.parametrize("stat", ["回避", "装甲値"])
def test_a_closed_pilots_attribute_is_shown_once_it_has_changed_a_roll(stat):
    book = {"traits": [{"name": "技", "effects": [{"do": "修正", "stat": stat, "amount": 5}]}]}
    state, a, b = shut(mw("B", [2], crew=[{"traits": ["技"]}]), book=book)
    (pilot,) = crew(state, b)
    assert not shown(state, a, pilot).abilities
    do(state, a, fire(a, GUN, b), HIT, MISS, *[1] * 6)
    assert [each.name for each in shown(state, a, pilot).abilities] == ["技"]


@sorted_both_ways
def test_a_search_finds_only_the_hidden_enemies_in_sight(enemy):
    others = [
        mw(name, [at, 1], hidden=True) for name, at in ((enemy, 2), (enemy * 2, 5), ("M2", 2))
    ]
    state, me, *hiders = met(mw("M", [1, 1]), *others, map=WALL, rules=["sensors"])
    ref = do(state, me, Act(Do.DETECT), HIT, MISS)
    assert ([each.hidden for each in hiders], ref.told("finds_nothing")) == (
        [False, True, True],
        [],
    )
    assert do(state, me, Act(Do.DETECT), HIT).told("finds_nothing")


@pytest.mark.parametrize(
    ("seeker", "hider", "target"), [(mw, mw, 65), (mw, person, 45), (person, mw, 45)]
)
def test_radar_helps_only_between_machines(seeker, hider, target):
    state, a, _ = met(seeker("A", [1]), hider("B", [2]) | {"hidden": True}, rules=["sensors"])
    (line,) = do(state, a, Act(Do.DETECT), HIT, MISS).told("searches_for")
    assert line["working"]["values"]["target"] == target


def test_a_renamed_side_keeps_the_clock_of_its_command_support():
    state, a = met(mw("A", [1], crew=[{"commander": True}]), rules=["command_support"])
    do(state, a, Act(Do.GUIDE_FIRE), HIT)
    state.exchange_sides(swapping("A", "B"))
    assert [effect.clock for effect in a.effects.values()] == [turn_start("B")]


@pytest.mark.parametrize(("npc", "told"), [(False, ["C"]), (True, [])])
def test_a_move_tells_a_player_only_of_the_enemies_that_were_not_in_sight(npc, told):
    units = mw("A", [2, 1], npc=npc), mw("B", [1, 1]), mw("C", [5, 1])
    state, a, *_ = met(*units, map=["..f.."])
    ref = do(state, a, Act(Do.MOVE, cell=(2, 0)))
    assert [line["foe"] for line in ref.told("sights")] == told


@pytest.mark.parametrize(("hidden", "asked"), [(False, ["escape"]), (True, [])])
def test_an_unseen_carriers_crew_ejects_with_no_modifier_and_no_question(hidden, asked):
    ship = carrier("B", [3]) | {"hidden": hidden, "npc": True}
    state, _, b = battle(mw("A", [1]), ship, rules=["carriers", "sensors"])
    ref = hurt(state, b, Mark(section=0), 99, HIT, HIT)
    assert ([question.key for _, question in ref.asked], targets(ref)) == (asked, [40, 40])


@pytest.mark.parametrize(("name", "renamed"), [("B", 1), ("C", 0)])
def test_the_gm_is_told_when_meeting_a_machine_changes_its_name(name, renamed):
    hiders = [mw(each, [3], hidden=True, npc=True) for each in ("B", name)]
    state, *_ = battle(mw("A", [1]), *hiders, rules=["sensors"])
    [unit for unit in state.fighters if unit.crew][-1].hidden = False
    assert len(run(introduce, state).told("renamed")) == renamed
