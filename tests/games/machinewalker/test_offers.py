"""Each action on a pilot's prompt, just within its rule and just outside it."""

import pytest

from gyoji.engine.effects import Effect
from gyoji.engine.questions import Outcome
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.body import hands
from gyoji.games.machinewalker.model.crew import level, shown_as
from gyoji.games.machinewalker.model.state import Aim, Mark
from gyoji.games.machinewalker.model.terms import ARMS, LEGS, Boost, Place, Scale, Skill
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attack import called
from gyoji.games.machinewalker.rules.buildings import breach_spots, demolish, set_ground
from gyoji.games.machinewalker.rules.damage import BODY, levels_left, mark_name, marks
from gyoji.games.machinewalker.rules.defence import Blow, guards, unasked_guard
from gyoji.games.machinewalker.rules.weapons import gear_bar, range_to, spans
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

GUN, KNIFE = "Machine gun", "MW knife"


def kinds(state, unit):
    return {act.do for act in menu(state, unit)}


def test_a_gun_outside_can_only_shell_and_work_its_own_devices():
    units = mw("A", [1], "Cannon", outside=True), mw("A2", [1]), mw("B", [3])
    state, a, *_ = battle(*units, rules=["indirect_fire", "sensors", "human_vs_mw"])
    assert kinds(state, a) == {Do.SHELL, Do.MOVE, Do.OPEN_CANOPY, Do.END}
    assert menu(state, a)[Act(Do.MOVE)] == "outside"


@pytest.mark.parametrize("unit", [person("A", [1]), carrier("A", [1])])
def test_only_a_walker_has_a_canopy_and_can_be_left(unit):
    state, a = battle(unit, rules=["carriers", "human_vs_mw"])
    assert kinds(state, a) == {Do.MOVE, Do.END}


@pytest.mark.parametrize("rules", [[], ["human_vs_mw"]])
def test_the_pilot_of_a_stalled_walker_can_at_most_climb_out(rules):
    state, a = battle(mw("A", [1], fuel=0), rules=["fuel", *rules])
    assert kinds(state, a) == {Do.END, *[Do.MOVE, Do.LEAVE] * len(rules)}


def test_a_person_boards_only_an_allys_walker_on_the_ground_in_the_same_place():
    names = {"M2": 2, "M3": 1, "M4": 3, "A": 2, "Z": 2, "M5": 2}
    units = [mw(name, [at]) for name, at in names.items()]
    state, me, _, near, *others = battle(
        person("M", [2]), carrier("M6", [2]), *units, rules=["human_vs_mw", "carriers"]
    )
    others[-1].flying, near.seats = True, 2
    boarding = {act.target: why for act, why in menu(state, me).items() if act.do is Do.BOARD}
    assert boarding == {near.id: None}
    near.seats = 0
    assert menu(state, me)[Act(Do.BOARD, near.id)] == "full"


def test_a_carrier_launches_and_reloads_only_what_is_in_its_own_hangar():
    ships = [carrier(name, [1]) for name in ("A", "A2", "A3")]
    walkers = [mw(f"A{n}機", [], docked_in=ship["name"]) for n, ship in enumerate(ships)]
    state, _, ship, _, _, own, _ = battle(*ships, *walkers, rules=["carriers"])

    def hangar():
        return [(act.do, act.target) for act in menu(state, ship) if act.target]

    assert hangar() == [(Do.LAUNCH, own.id)]
    own.gear[0].ammo -= 1
    assert hangar() == [(Do.LAUNCH, own.id), (Do.RELOAD, own.id)]
    own.gear[0].jammed = True
    do(state, ship, Act(Do.RELOAD, own.id))
    assert (own.gear[0].ammo, own.gear[0].jammed) == (6, False)


def test_a_latched_composite_is_drawn_as_one_and_broken_gear_not_at_all():
    spare = {"part": GUN, "merged": [KNIFE], "latched": True}
    state, a = battle(mw("A", [1], "Latch", spare))
    assert [act.gear for act in menu(state, a) if act.do is Do.DRAW] == [gear(a, GUN)]
    for each in a.gear:
        each.jammed = each.broken = True
    assert kinds(state, a).isdisjoint({Do.DRAW, Do.UNJAM})


def test_a_weapon_is_drawn_into_the_hand_whose_own_is_empty():
    spare = {"part": KNIFE, "latched": True}
    state, a = battle(mw("A", [1], GUN, GUN, "Latch", spare))
    _, _, right, left, knife, _ = a.gear
    left.ammo = 0
    do(state, a, Act(Do.DRAW, gear=gear(a, KNIFE)))
    assert (right.hands, left.hands, knife.hands) == (ARMS[:1], (), ARMS[1:2])


@pytest.mark.parametrize(("lost", "barred"), [(0, ""), (1, ""), (2, ""), (3, "arm"), (4, "arm")])
def test_any_two_of_four_hands_hold_a_two_handed_weapon(lost, barred):
    _, a = battle(mw("A", [1], "Bazooka", mods=["arms"]))
    a.wounds = dict.fromkeys(ARMS[:lost], 6) | {Place.LEFT_LEG: 6}
    assert (len(hands(a)), gear_bar(a, a.gear[1]), gear_bar(a, a.gear[0])) == (4 - lost, barred, "")


@pytest.mark.parametrize(("arm", "barred"), [(ARMS[0], "arm"), (ARMS[1], "arm"), (ARMS[2], "")])
def test_a_two_handed_weapon_arm_needs_its_own_two(arm, barred):
    _, a = battle(mw("A", [1], {"part": "Bazooka", "weapon_arm": True}, mods=["arms"]))
    a.wounds = {arm: 6}
    assert gear_bar(a, a.gear[1]) == barred


def test_the_last_round_empties_a_gun_and_a_fist_needs_none():
    state, a, b = battle(mw("A", [1]), mw("B", [1]))
    a.gear[0].ammo = 1
    for weapon in ("Vulcan", "MW unarmed"):
        do(state, a, fire(a, weapon, b), MISS)
    assert [(each.ammo, gear_bar(a, each)) for each in a.gear] == [(0, "empty"), (0, "")]


@pytest.mark.parametrize(("field", "further"), [({}, 1), ({"map": OPEN}, 2)])
@pytest.mark.parametrize("apart", [0, 1, 3])
def test_a_flyer_is_further_by_a_step_or_two_hexes(field, further, apart):
    state, a, b = battle(mw("A", [1, 1]), mw("B", [1 + apart, 1]), **field)
    b.flying = True
    assert (range_to(state, a, b), range_to(state, b, a)) == (apart + further, apart)


def test_runs_of_distances_and_power_with_no_dice():
    assert spans((1, 2, 3, 5, 8, 9, 10, 11)) == ["1-3", "5", "8-11"]
    assert [with_power(text, 0) for text in ("[P]D6", "[P+2]D6", "")] == ["1D6", "2D6", "0"]


@pytest.mark.parametrize(
    ("against", "found"),
    [
        (GUN, ["evade", "block"]),
        ("Bazooka", ["evade", "intercept", "block"]),
        (KNIFE, ["evade", "parry", "block"]),
    ],
)
def test_an_unasked_unit_takes_the_likeliest_of_its_defences(against, found):
    state, a, b = battle(mw("A", [1], KNIFE, "Shield"), mw("B", [1], against))
    part = b.gear[1].part
    assert [guard.how for guard in guards(state, crew(state, a)[0], a, part)] == found
    assert unasked_guard(state, a, Blow(b.id, part, "1")).how == "block"
    a.mobility = 21
    assert unasked_guard(state, a, Blow(b.id, part, "1")).how == "evade"


@pytest.mark.parametrize(
    ("roll", "flying", "prone"), [(96, False, True), (96, True, False), (95, False, False)]
)
def test_a_fumbled_evasion_is_a_fall_only_on_the_ground(roll, flying, prone):
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]), rules=["criticals"])
    b.flying = flying
    do(state, a, fire(a, GUN, b), HIT, roll, *[1] * 6)
    assert (b.prone, b.counter, b.defences) == (prone, "", 1)


def test_modifiers_on_a_machine_and_on_its_pilot_all_add_up():
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]))
    a.effects = {Boost.HIT: Effect(amount=3), Boost.CHECKS: Effect(amount=5)}
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 + 3 + 5]
    crew(state, a)[0].effects, a.effects = a.effects, {}
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 + 3 + 5]


@pytest.mark.parametrize(
    ("species", "mods", "skill", "found"),
    [
        ("シンクロナイザー", ["synchronizer"], Skill.MW_MELEE, 3 + 2),
        ("シンクロナイザー", ["synchronizer"], Skill.DETECTION, 3),
        ("シンクロナイザー", ["synchronizer"], "なし", 0),
        ("シンクロナイザー", [], Skill.MW_MELEE, 3),
        ("アーシアン", ["synchronizer"], Skill.MW_MELEE, 3),
        ("バイオロイド", ["synchronizer"], Skill.MW_MELEE, 3),
    ],
)
def test_only_a_synchronizer_in_a_fitted_walker_adds_a_skill(species, mods, skill, found):
    state, a = battle(mw("A", [1], mods=mods, crew=[{"species": species}]))
    assert level(state, crew(state, a)[0], a, skill) == found


def test_each_of_two_unnamed_pilots_goes_by_their_own_title():
    state, a = battle(mw("A", [1], frame="Tandem", crew=[{}, {}]))
    assert [shown_as(state, each).name for each in crew(state, a)] == ["Aの操手", "Aの砲手"]


def test_a_shot_is_called_only_at_the_unit_that_was_aimed_at():
    _, *units = battle(*(person(name, [1]) for name in "ABC"))
    units[0].aim = Aim(units[1].id, BODY)
    assert [called(units[0], unit) for unit in units] == [None, BODY, None]


def test_a_composite_is_one_location_and_bare_hands_are_none():
    _, a, b = battle(mw("A", [1], {"part": GUN, "merged": [KNIFE]}), person("B", [2]))
    limbs = [Mark(place) for place in (Place.HEAD, *ARMS[:2], *LEGS[:2])]
    assert (marks(a), marks(b)) == ([*limbs, Mark(gear=0), Mark(gear=1)], limbs)
    names = [mark_name(unit, mark).key for unit in (a, b) for mark in (BODY, limbs[0])]
    assert names == ["main_body", "cockpit", "place.torso", "place.head"]


def test_a_carrier_is_as_near_to_sinking_as_its_worst_vital_section():
    _, ship = battle(carrier("A", [1]))
    for section, damage in zip(ship.compartments, (5, 5, 5, 5, 1, 2), strict=True):
        section.damage = damage
    assert levels_left(ship) == 6 - 2


def test_a_persons_severed_arm_is_no_news_of_their_legs():
    state, a = battle(person("A", [1]))
    assert hurt(state, a, Mark(Place.LEFT_LEG), 99).told("crippled")
    assert [event.key for event in hurt(state, a, Mark(ARMS[0]), 99).events] == [
        "harmed",
        "severed",
    ]


def test_a_wall_is_in_contact_from_beside_it_and_takes_one_hole_for_people():
    state, a = battle(mw("A", [2]), line="h.hhx", rules=["buildings"])
    fist = a.gear[1]
    assert sorted(breach_spots(state, a, fist, Scale.HUMAN)) == [(0, 0), (2, 0)]
    state.holes = ((0, 0), (2, 0), (3, 0))
    assert breach_spots(state, a, fist, Scale.HUMAN) == []
    assert len(breach_spots(state, a, fist, Scale.WALKER)) == 2
    set_ground(state, (2, 0), "c")
    assert (state.line, state.holes) == ("h.chx", ((0, 0), (3, 0)))


def test_each_wall_and_each_size_of_hole_has_its_own_damage():
    state, a = battle(mw("A", [2]), line="r.r", rules=["buildings"])
    blows = [(Do.WALKER_HOLE, 0), (Do.WALKER_HOLE, 2), (Do.HUMAN_HOLE, 2)]
    for act, column in blows * 2:
        do(state, a, Act(act, gear=1), 5, 5, 5, 5, spot=(column, 0))
    assert [breach.damage for breach in state.breaches] == [2 * (20 // 15)] * 2 + [2 * (20 // 10)]


def test_a_blow_at_a_wall_says_what_it_added_and_whether_the_hole_opened():
    state, a = battle(mw("A", [1]), line=".h", rules=["buildings"])
    blow = Blow(a.id, a.gear[1].part, "9")
    outcomes = [demolish(Script(GAME), state, a, blow, (1, 0), Scale.WALKER) for _ in range(2)]
    assert outcomes == [Outcome(False, 9 // 2), Outcome(True, 6 - 9 // 2)]


def test_a_crew_with_its_own_player_stays_when_the_machine_changes_hands():
    state, a = battle(mw("A", [1], frame="Tandem", crew=[{}, {"player": "乙"}]))
    driver, gunner = crew(state, a)
    for seat in ("gm", "p9", "gm"):
        state.reseat(a, seat)
        assert (driver.seat == seat, gunner.seat == seat) == (True, False)
