import pytest

from gyoji.engine.state import SPECTATOR
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import action_points
from gyoji.games.machinewalker.model.state import Aim, Mark
from gyoji.games.machinewalker.rules.acts import BACK, Act, Do
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.view.cards import card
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
    moves,
    mw,
    person,
    targets,
)
from tests.support.script import scripted_match

rule = pytest.mark.rule
GUN = "Machine gun"
BRIDGE, TURRET, HANGAR, RUNNING_GEAR, HULL, _ = (Mark(section=n) for n in range(6))
FOURS = [4] * 6
PLENTY = 200


def fleet(*others, rules=("carriers",), options=None, **manning):
    units = carrier("A", [2], **manning), mw("B", [4], GUN, "Drill"), *others
    return battle(*units, rules=rules, options=options)


def levels(ship):
    return [compartment.damage for compartment in ship.compartments]


@rule("MW-104", "MW-111")
@pytest.mark.parametrize("scenario", [{"rules": ()}, {"options": {"scale": "人間"}}])
def test_a_carrier_is_scenery_without_its_rules_or_among_people(scenario):
    state, ship, b, docked = fleet(mw("A2", [], docked_in="A"), **scenario)
    assert not any(act.target == ship.id for act in menu(state, b))
    state.queue.clear()
    match, _ = scripted_match(GAME, state, [90, 10])
    assert match.known("gm").queue == docked.crew
    assert {"is_base", "is_building"} & {event.key for event in match.log("p2")}


@rule("MW-112")
@pytest.mark.parametrize(("command", "helm", "points"), [(3, 4, 3), (5, 5, 5), (1, 0, 1)])
def test_a_carriers_action_points(command, helm, points):
    state, ship, _ = fleet(command=command, helm=helm)
    assert action_points(state, crew(state, ship)[0], ship) == points


@rule("MW-106")
def test_a_carrier_needs_its_crew():
    state, ship, b = fleet(gunners=1, workers=3)
    assert menu(state, ship)[Act(Do.ATTACK, gear=gear(ship, GUN))] == "gunner"
    assert targets(do(state, ship, fire(ship, "Cannon", b), MISS)) == [45 - 10 - 10]
    crew(state, ship)[1].fainted = True
    assert menu(state, ship)[Act(Do.MOVE)] == "helmsman"


@rule("MW-113")
def test_each_gun_fires_once_a_turn_with_its_gunners_skill():
    state, ship, b = fleet()
    assert targets(do(state, ship, fire(ship, GUN, b), MISS)) == [55]
    assert menu(state, ship)[Act(Do.ATTACK, gear=gear(ship, GUN))] == "fired"


@rule("MW-114")
def test_launch_recover_and_reload():
    state, ship, _, walker = fleet(mw("A2", [], GUN, docked_in="A"))
    do(state, ship, Act(Do.LAUNCH, walker.id))
    assert (walker in state.afield(), walker.at) == (True, ship.at)
    walker.gear[1].ammo = 0
    do(state, ship, Act(Do.RECOVER, walker.id))
    do(state, ship, Act(Do.RELOAD, walker.id))
    assert (walker in state.afield(), walker.gear[1].ammo) == (False, 12)


@rule("MW-113", "MW-117", "MW-118")
@pytest.mark.parametrize(("die", "armour"), list(enumerate([12, 10, 12, 12, 18, 15], 1)))
def test_a_hit_lands_unevaded_on_the_section_that_1d6_names(die, armour):
    state, ship, b = fleet()
    do(state, b, fire(b, GUN, ship), HIT, die, *[5] * 6)
    assert levels(ship) == [30 // armour * (number == die) for number in range(1, 7)]


@rule("MW-115", "MW-116")
def test_a_gun_must_aim_to_pick_a_section_but_a_drill_need_not():
    state, ship, b = fleet()
    do(state, b, Act(Do.AIM, ship.id), mark=TURRET)
    do(state, b, fire(b, GUN, ship), HIT, *FOURS)
    b.at = ship.at
    do(state, b, fire(b, "Drill", ship), HIT, *[4] * 5, section=HULL)
    assert levels(ship) == [0, 2, 0, 0, 1, 0]


@rule("MW-118", "MW-120")
def test_each_section_takes_something_with_it_and_its_crew_ejects():
    state, ship, _, walker = fleet(mw("A2", [], docked_in="A"))
    captain, helmsman = crew(state, ship)[:2]
    hurt(state, ship, BRIDGE, PLENTY, HIT, MISS, 2, 2)
    assert (captain.damage, helmsman.damage, action_points(state, captain, ship)) == (0, 2, 1)
    hurt(state, ship, HANGAR, PLENTY, HIT)
    hurt(state, ship, RUNNING_GEAR, PLENTY)
    assert (menu(state, ship)[Act(Do.LAUNCH, walker.id)], moves(state, ship)) == ("section", set())
    hurt(state, ship, TURRET, PLENTY, *[HIT] * 4)  # the bridge's crew had moved in
    assert (menu(state, ship)[Act(Do.ATTACK, gear=0)], ship.out) == ("section", False)


@rule("MW-119", "MW-120")
def test_sinking_makes_everyone_eject():
    state, ship, _, walker = fleet(mw("A2", [], docked_in="A"))
    ref = hurt(state, ship, HULL, PLENTY, *[HIT] * 8, MISS, 2, 2)
    assert (ship.out, len(targets(ref)), walker in state.afield()) == (True, 9, True)
    assert crew(state, walker)[0].damage == 2


@rule("MW-121")
def test_the_gm_modifies_or_denies_the_escape():
    state, ship, _ = fleet()
    assert targets(hurt(state, ship, BRIDGE, PLENTY, HIT, HIT, escape=-20)) == [20, 20]
    state, ship, _ = fleet()
    hurt(state, ship, BRIDGE, PLENTY, escape=None)
    assert [member.dead for member in crew(state, ship)] == [True] * 2 + [False] * 6


@rule("MW-64", "MW-116")
@pytest.mark.parametrize(("section", "target"), [(HULL, 45), (None, 55)])
def test_picking_a_section_up_close_forfeits_the_aims_10(section, target):
    state, ship, b = fleet()
    b.at = ship.at
    do(state, b, Act(Do.AIM, ship.id), mark=None)
    assert targets(do(state, b, fire(b, "Drill", ship), MISS, section=section)) == [target]


@rule("MW-116")
def test_only_a_walker_picks_a_section_outright_and_an_aim_elsewhere_is_no_bar():
    state, ship, b, other, on_foot = fleet(mw("A2", [2]), person("B2", [2], "Knife"))
    b.at = ship.at
    crew(state, b)[0].aim = Aim(other.id, Mark(gear=0))
    do(state, b, fire(b, "Drill", ship), HIT, *[4] * 5, section=HULL)
    assert levels(ship) == [0, 0, 0, 0, 1, 0]
    assert len(do(state, on_foot, fire(on_foot, "Knife", ship), MISS).asked) == 1


def test_an_unnamed_crew_is_named_in_the_readers_language_and_typed_names_stay():
    state, ship, typed = battle(carrier("B", [4]), person("城の艦長", [1]))
    people = [*crew(state, ship)[2:4], typed]
    assert [GAME.catalogue.say(who, "ja") for who in people] == ["Bの砲手", "Bの砲手 2", "城の艦長"]
    assert [GAME.catalogue.say(who, "en") for who in people] == [
        "B's gunner",
        "B's gunner 2",
        "城の艦長",
    ]


@rule("MW-117")
@pytest.mark.parametrize(
    ("reroll", "faces", "after"),
    [
        (False, [4], [6, 0, 0, 2, 0, 0]),
        (False, [1], [6, 0, 0, 0, 0, 0]),
        (True, [1, 1, 6], [6, 0, 0, 0, 0, 2]),
    ],
)
def test_sections_keep_their_numbers_once_one_is_wrecked(reroll, faces, after):
    state, ship, b = fleet(options={"reroll_wrecked": reroll})
    ship.compartments[0].damage = 6
    ref = do(state, b, fire(b, GUN, ship), HIT, *faces, *[5] * 6)
    assert (levels(ship), len(ref.told("already_wrecked"))) == (after, faces.count(1))


@rule("MW-120", "MW-121")
def test_a_docked_pilot_ejects_with_the_hangar_and_with_no_other_section():
    state, ship, _, walker = fleet(mw("A2", [], docked_in="A"))
    assert not hurt(state, ship, RUNNING_GEAR, PLENTY).asked
    assert targets(hurt(state, ship, HANGAR, PLENTY, MISS, 3, 3, escape=10)) == [50]
    assert (crew(state, walker)[0].damage, walker.aboard) == (3, ship.id)


@rule("MW-121")
def test_the_gm_is_offered_each_modifier_even_for_an_empty_hangar():
    state, ship, _ = fleet()
    ((_, question),) = hurt(state, ship, HANGAR, PLENTY).asked
    assert list(question.options) == [0, 30, 20, 10, -10, -20, -30, None]


def among_people():
    units = person("B", [1, 1], "Rifle"), mw("B2", [1, 1]), carrier("A", [2, 1])
    options = {"scale": "人間", "fog": False}
    rules = ["carriers", "buildings"]
    return battle(*units, person("A2", [3, 1]), map=["...."], rules=rules, options=options)


@rule("MW-111")
def test_among_people_a_carrier_blocks_the_way_and_the_view_until_it_is_breached():
    state, on_foot, walker, _, foe = among_people()
    shot, punch = fire(on_foot, "Rifle", foe), gear(walker, "MW unarmed")
    assert (menu(state, on_foot)[shot], moves(state, on_foot)) == ("obstacle", set())
    for dice in ([6, 6, 6, 6], [3, 3, 2, 2]):  # 4 levels and 2, at armour 5
        do(state, walker, Act(Do.HUMAN_HOLE, gear=punch), *dice, spot=(1, 0))
    assert (menu(state, on_foot)[shot], moves(state, on_foot)) == (None, {(1, 0), (2, 0)})
    for _ in range(2):  # 3 levels each, at armour 8
        assert not moves(state, walker)
        do(state, walker, Act(Do.WALKER_HOLE, gear=punch), 6, 6, 6, 6, spot=(1, 0))
    assert (1, 0) in moves(state, walker)


@rule("MW-111")
def test_the_building_is_wherever_the_carrier_is_and_every_seat_knows_it():
    state, on_foot, _, ship, _ = among_people()
    control(state, "place", who=ship.id, where="D1")
    assert state.field.rows == ("...a",)
    units = person("B", [1, 1]), carrier("A", [3, 1])
    state, on_foot, _ = battle(*units, map=[".#."], options={"scale": "人間"})
    assert GAME.known(state, on_foot.seat).field.rows == (".#a",)


@rule("MW-115", "MW-116")
def test_backing_out_of_a_location_costs_nothing():
    state, ship, b = fleet()
    b.at = ship.at
    assert not do(state, b, Act(Do.AIM, ship.id), mark=BACK).events
    assert not do(state, b, fire(b, "Drill", ship), section=BACK).events
    assert (crew(state, b)[0].ap, crew(state, b)[0].aim) == (2, None)


def test_a_tokens_bar_runs_down_with_damage_and_a_carriers_with_its_worst_vital_section():
    state, ship, b = fleet()
    hurt(state, b, BODY, 2 * 8)
    hurt(state, ship, HULL, 18)
    hurt(state, ship, TURRET, 40)
    bars = [card(state, unit, SPECTATOR).gauges[0] for unit in (b, ship)]
    assert [(bar.value, bar.most) for bar in bars] == [(4, 6), (5, 6)]
