import pytest

from gyoji.games.machinewalker.model.body import is_prone
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.model.terms import LEGS, Place
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.damage import BODY, marks
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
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

rule = pytest.mark.rule
GUN = "Machine gun"
HEAD, ARM, LEG = Mark(Place.HEAD), Mark(Place.RIGHT_ARM), Mark(Place.RIGHT_LEG)
PLENTY = 200


def against(target, *parts, **scenario):
    return battle(mw("A", [2], *(parts or [GUN])), target, rules=["called_shots"], **scenario)


@rule("MW-63", "MW-64", "MW-65")
def test_a_called_shot_is_aimed_first_gets_no_bonus_and_spares_the_body():
    state, a, b = against(mw("B", [3]))
    b.armour = 3
    do(state, a, Act(Do.AIM, b.id), mark=LEG)
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *[6] * 6)
    assert (targets(ref)[0], b.wounds, b.damage) == (55, {Place.RIGHT_LEG: 6}, 0)


@rule("MW-63", "MW-64")
def test_a_plain_aim_gives_10_to_the_very_next_action():
    state, a, b = against(mw("B", [3]))
    do(state, a, Act(Do.AIM, b.id), mark=None)
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [65]
    do(state, a, Act(Do.AIM, b.id), mark=LEG)
    do(state, a, Act(Do.MOVE, cell=(0, 0)))
    do(state, a, fire(a, GUN, b), HIT, MISS, *[4] * 6)
    assert (b.wounds, b.damage) == ({}, 3)


@rule("MW-66", "MW-31")
@pytest.mark.parametrize(
    ("frame", "mods", "lost"), [("Hound", [], 1), ("Hound", ["legs"], 3), ("Digger", ["legs"], 1)]
)
def test_many_legs_topple_at_three(frame, mods, lost):
    state, _, b = against(mw("B", [3], frame=frame, mods=mods))
    for leg in LEGS[:lost]:
        assert not is_prone(b)
        hurt(state, b, Mark(leg), PLENTY)
    assert is_prone(b)
    assert Act(Do.STAND) not in menu(state, b)


@rule("MW-66", "MW-67")
def test_a_quadruped_crawls_until_it_has_one_leg_left():
    state, _, b = against(mw("B", [3], frame="Hound"))
    b.prone = True
    for leg, can_move in zip(LEGS, (True, True, False), strict=False):
        hurt(state, b, Mark(leg), PLENTY)
        assert bool(moves(state, b)) == can_move


@rule("MW-67", "MW-68")
def test_one_leg_cannot_move_or_evade_but_can_intercept():
    state, a, b = against(mw("B", [3]), "Bazooka")
    hurt(state, b, LEG, PLENTY)
    assert (menu(state, b)[Act(Do.MOVE)], is_prone(b)) == ("legs", False)
    ref = do(state, a, fire(a, "Bazooka", b), HIT, HIT)
    assert [guard and guard.how.value for guard in ref.asked[1][1].options] == ["intercept", None]
    assert b.gear[gear(b, "Vulcan")].ammo == 5


@rule("MW-69", "MW-70", "MW-72", "MW-73")
@pytest.mark.parametrize("limb", [LEG, ARM])
def test_a_severed_limb_is_a_mortal_wound(limb):
    state, _, b = against(person("B", [3]))
    assert not hurt(state, b, limb, 10).told("severed")
    assert b.damage == 0
    assert hurt(state, b, limb, 2).told("severed")
    assert b.damage == 5


@rule("MW-71")
def test_a_destroyed_arm_takes_what_it_holds_with_it():
    state, _, b = against(mw("B", [3], {"part": GUN, "place": "right_arm"}, "MW knife"))
    hurt(state, b, ARM, PLENTY)
    assert menu(state, b)[Act(Do.ATTACK, gear=gear(b, GUN))] == "arm"
    assert Act(Do.ATTACK, gear=gear(b, "MW knife")) not in menu(state, b)
    state, _, b = against(mw("B", [3], "Bazooka"))
    hurt(state, b, Mark(Place.LEFT_ARM), PLENTY)
    assert menu(state, b)[Act(Do.ATTACK, gear=gear(b, "Bazooka"))] == "arm"


@rule("MW-74", "MW-75")
def test_gear_has_a_third_of_the_armour():
    state, _, b = against(mw("B", [3], GUN, frame="Hound"))
    hurt(state, b, Mark(gear=0), 23)
    assert (b.gear[0].damage, b.gear[0].broken) == (5, False)
    hurt(state, b, Mark(gear=0), 4)
    assert menu(state, b)[Act(Do.ATTACK, gear=0)] == "broken"


@rule("MW-76", "MW-77")
def test_loaded_missiles_explode_in_a_chain():
    state, _, b = against(mw("B", [3], "Missile pod", "Missile pod", frame="Hound"))
    hurt(state, b, Mark(gear=0), 24, *[4] * 7, *[2] * 7)
    assert b.gear[1].broken
    assert b.damage == 28 // 12 + 14 // 12


@rule("MW-76", "MW-77")
def test_only_its_own_location_suffers_and_only_if_it_is_loaded():
    for ammo in (1, 0):
        state, _, b = against(mw("B", [3], {"part": "Missile pod", "place": "right_leg"}, GUN))
        b.gear[1].ammo = ammo
        hurt(state, b, Mark(gear=1), PLENTY, *[4] * 7 * ammo)
        assert (b.wounds.get(Place.RIGHT_LEG, 0), b.damage, b.gear[2].damage) == (3 * ammo, 0, 0)


@rule("MW-78")
def test_a_latched_weapon_explodes_on_the_torso():
    state, _, b = against(mw("B", [3], "Latch", {"part": "Bazooka", "latched": True}))
    hurt(state, b, Mark(gear=gear(b, "Bazooka")), PLENTY, *[2] * 10)
    assert (b.damage, b.wounds) == (2, {})


@rule("MW-80", "MW-81")
def test_a_head_wound_knocks_out_until_it_is_healed():
    state, a, b = against(person("B", [3]))
    hurt(state, b, HEAD, 1)
    hurt(state, b, HEAD, 2, HIT)
    assert not b.fainted
    hurt(state, b, HEAD, 2, MISS)
    assert list(menu(state, b)) == [Act(Do.END)]
    control(state, "treat", HIT, who=a.crew[0], patient=b.id)
    assert (b.fainted, b.wounds[Place.HEAD]) == (False, 1)


@rule("MW-82")
def test_a_mortal_head_wound_is_life_or_death():
    state, _, b = against(person("B", [3]))
    hurt(state, b, HEAD, 8, HIT)
    hurt(state, b, HEAD, 2, HIT, MISS)
    assert b.dead


@rule("MW-79", "MW-83", "MW-84")
@pytest.mark.parametrize(
    ("canopy_open", "options", "points", "levels"),
    [(False, {}, 21, 5), (True, {}, 9, 4), (False, {"cockpit_halves_levels": True}, 9, 2)],
)
def test_a_walkers_head_is_its_cockpit(canopy_open, options, points, levels):
    state, _, b = against(mw("B", [3]), options=options)
    if canopy_open:
        do(state, b, Act(Do.OPEN_CANOPY))
    hurt(state, b, HEAD, points)
    assert (crew(state, b)[0].damage, b.damage, b.wounds) == (levels, 0, {})


@rule("MW-85")
def test_aiming_at_the_cockpit_is_allowed_but_called_foul():
    state, a, b = against(mw("B", [3]))
    assert BODY not in marks(b)
    assert do(state, a, Act(Do.AIM, b.id), mark=HEAD).told("aims_foul")


@rule("MW-01")
def test_no_location_is_asked_for_without_the_rule():
    state, a, b = battle(mw("A", [2]), mw("B", [3]))
    assert len(do(state, a, Act(Do.AIM, b.id)).asked) == 1


@rule("MW-77")
def test_an_explosion_reaches_every_location_that_a_part_takes():
    state, _, b = against(mw("B", [3], "Bazooka"))
    hurt(state, b, Mark(gear=gear(b, "Bazooka")), PLENTY, *[2] * 10)
    assert b.wounds == {Place.RIGHT_ARM: 20 // 8, Place.LEFT_ARM: 20 // 8}

    sheet = mw("B", [3], "Hover unit", {"part": "Missile pod", "place": "left_leg"})
    sheet["machine"]["added_slots"] = ["left_leg"]
    state, _, b = against(sheet)
    hurt(state, b, Mark(gear=gear(b, "Missile pod")), PLENTY, *[1] * 7)
    assert b.gear[gear(b, "Hover unit")].damage == 7 // (8 // 3)


@rule("MW-71", "MW-29")
def test_a_weapon_arm_is_no_hand_for_a_two_handed_weapon():
    drills = [{"part": "Drill", "weapon_arm": True}] * 2
    state, _, b = against(mw("B", [3], *drills, "Bazooka", mods=["arms"]))
    hurt(state, b, Mark(Place.RIGHT_ARM_2), PLENTY)
    assert menu(state, b)[Act(Do.ATTACK, gear=gear(b, "Bazooka"))] == "arm"


def test_a_day_at_a_base_mends_all_but_a_severed_limb():
    state, a, b = against(person("B", [3]))
    hurt(state, b, LEG, PLENTY)
    hurt(state, a, BODY, PLENTY, MISS, 2, 2)
    a.fuel = a.gear[1].ammo = 0
    control(state, "refit", units=[a.id, b.id])
    (pilot,) = crew(state, a)
    assert (a.out, a.damage, a.fuel, a.gear[1].ammo) == (False, 0, 24 * 60, 12)
    assert (pilot.out, pilot.damage) == (False, 0)
    assert (b.damage, b.wounds) == (0, {Place.RIGHT_LEG: 6})


@rule("MW-71")
def test_built_in_arm_weapons_go_with_their_arms_and_bare_hands_with_both():
    book = {"frames": [{"name": "Miner", "fixed": ["Drill", "MW knife", "Machine gun"]}]}
    state, _, b = against(mw("B", [3], frame="Miner", book=book))

    def lost():
        return [
            b.gear[act.gear].part.english for act, why in menu(state, b).items() if why == "arm"
        ]

    hurt(state, b, Mark(Place.RIGHT_ARM), PLENTY)
    assert lost() == ["Drill"]
    hurt(state, b, Mark(Place.LEFT_ARM), PLENTY)
    assert lost() == ["Drill", "MW knife", "MW unarmed"]


@rule("MW-71")
def test_a_person_with_no_arms_cannot_punch_but_a_quadruped_can_ram():
    state, a, b = battle(mw("A", [1], frame="Hound"), person("B", [1]))
    b.wounds = {Place.RIGHT_ARM: 6, Place.LEFT_ARM: 6}
    assert menu(state, b)[Act(Do.ATTACK, gear=gear(b, "Fist"))] == "arm"
    assert menu(state, a)[fire(a, "MW unarmed", b)] is None
