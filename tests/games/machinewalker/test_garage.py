from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from gyoji.engine.workshop import load_build, to_build
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.garage.appraisal import appraise
from gyoji.games.machinewalker.garage.estimate import estimate
from gyoji.games.machinewalker.model import modifications
from gyoji.games.machinewalker.model.assembly import MAN, total
from gyoji.games.machinewalker.model.terms import Figure, Modification, Place
from gyoji.text.message import term
from tests.games.machinewalker.kit import battle, build, faults
from tests.support.words import strict

rule = pytest.mark.rule
M, F = Modification, Figure
RANKED = {"C": 0, "B": 1, "A": 2, "S": 3}


def blank(rank="C", **figures):
    """A free body with room for any modification."""
    frame = {"name": "Blank", "rank": rank, "limit": 99, "armour": 8, "power": 4, **figures}
    return {"book": {"frames": [frame]}}


def walker(*args, **kwargs):
    return estimate(build(*args, **kwargs)).walker


def cost(*args, **kwargs):
    return total(estimate(build(*args, **kwargs)).charges) / MAN


def offer(built, label):
    return next(each for each in appraise(built).offers if each.label == label)


@rule("MW-15", "MW-16")
def test_a_bare_body_costs_its_value_and_brings_its_built_in_parts():
    assert cost("Digger") == 300
    assert "Vulcan" in [gear.part.english for gear in walker("Digger").gear]


@rule("MW-17", "MW-20", "MW-21", "MW-22", "MW-23", "MW-24", "MW-25")
@pytest.mark.parametrize("rank", RANKED)
@pytest.mark.parametrize(
    ("work", "prices", "points", "gains"),
    [
        (M.MELEE, (30, 75, 225, 675), 1, {F.MELEE: 5, F.PROFICIENCY: 2}),
        (M.SHOOTING, (30, 75, 225, 675), 1, {F.SHOOTING: 5, F.PROFICIENCY: 2}),
        (M.MOBILITY, (30, 75, 225, 675), 1, {F.MOBILITY: 5, F.PROFICIENCY: 2}),
        (M.ARMOUR, (30, 75, 225, 675), 1, {F.ARMOUR: 1}),
        (M.POWER, (60, 150, 450, 1350), 2, {F.POWER: 1}),
        (M.ACTIONS, (60, 150, 450, 1350), 2, {F.ACTIONS: 1}),
    ],
)
def test_the_ranked_rows_of_the_table(rank, work, prices, points, gains):
    before, after = walker("Blank", **blank(rank)), walker("Blank", work, **blank(rank))
    assert total(after.body) == prices[RANKED[rank]] * MAN
    assert modifications.level(after.done) == points
    assert {f: d for f in Figure if (d := after.figures[f] - before.figures[f])} == gains


@rule("MW-30", "MW-31", "MW-32", "MW-33", "MW-34", "MW-35", "MW-36", "MW-37")
@pytest.mark.parametrize("rank", RANKED)
@pytest.mark.parametrize(
    ("work", "price", "times"),
    [
        (M.ARMS, 600, 1),
        (M.LEGS, 550, 1),
        (M.TREADS, 30, 1),
        (M.STEALTH, 50, 5),
        (M.HATCH, 30, 1),
        (M.AIRTIGHT, 70, 1),
        (M.REAR_SEAT, 30, 1),
        (M.SYNCHRONIZER, 500, 1),
    ],
)
def test_the_flat_rows_of_the_table(rank, work, price, times):
    most = walker("Blank", *[work] * times, **blank(rank))
    assert (total(most.body), modifications.level(most.done)) == (price * times * MAN, 0)
    assert not most.faults
    too_many = walker("Blank", *[work] * (times + 1), **blank(rank))
    assert [fault.key for fault in too_many.faults] == ["fault.times"]


@rule("MW-20", "MW-21", "MW-22", "MW-23", "MW-24")
@pytest.mark.parametrize(
    ("work", "one_short"),
    [(M.MELEE, 25), (M.SHOOTING, 25), (M.MOBILITY, 25), (M.ARMOUR, 29), (M.POWER, 9)],
)
def test_upgrades_stop_at_the_cap_or_after_five(work, one_short):
    assert faults(build("Blank", *[work] * 5, **blank())) == []
    assert faults(build("Blank", *[work] * 6, **blank())) == ["times"]
    nearly = blank(**{work.name.lower(): one_short})
    assert faults(build("Blank", work, **nearly)) == []
    assert faults(build("Blank", work, work, **nearly)) == ["cap"]


@rule("MW-25")
def test_added_actions_need_mobility_30_and_stop_at_three():
    assert faults(build("Blank", M.ACTIONS, **blank(mobility=25))) == ["mobility"]
    assert faults(build("Blank", M.MOBILITY, *[M.ACTIONS] * 3, **blank(mobility=25))) == []
    assert "times" in faults(build("Blank", *[M.ACTIONS] * 4, **blank(mobility=30)))


@rule("MW-19")
def test_the_limit_can_be_reached_but_not_passed():
    full = build("Digger", M.POWER, M.POWER, M.HATCH)
    assert faults(full) == []
    assert offer(full, term(M.ARMOUR)).barred.key == "fault.limit"
    assert faults(build("Digger", M.POWER, M.POWER, M.ARMOUR)) == ["limit"]


@rule("MW-18")
def test_no_offer_takes_a_modification_back():
    built = build("Digger", M.ARMOUR, parts=[{"part": "Drill", "weapon_arm": True}])
    offers = [each for each in appraise(built).offers if each.group.key != "shelf.bodies"]
    done = modifications.done_to(built.machine)
    assert all(modifications.done_to(each.build.machine) >= done for each in offers if each.build)
    assert sum(each.barred != "" and each.barred.key == "fault.permanent" for each in offers) == 2


@rule("MW-26")
def test_three_slots_can_be_added_where_the_body_has_a_location():
    assert walker("Digger", slots=["head"] * 3).free_slots[Place.HEAD] == 4
    assert cost("Digger", slots=["head"] * 3) == 300 + 150
    assert faults(build("Digger", slots=["head"] * 4)) == ["times"]
    assert faults(build("Hound", slots=["right_arm"])) == ["no_such_place"]


@rule("MW-27", "MW-29")
def test_a_weapon_arm_replaces_a_hand():
    def arm(part):
        return {"part": part, "weapon_arm": True}

    assert total(walker("Digger", parts=[arm("Drill")]).body) == (300 + 50 + 40) * MAN
    assert faults(build("Digger", parts=[arm("Drill"), "MW knife"])) == []
    assert faults(build("Digger", parts=[arm("Drill"), "Bazooka"])) == ["no_room"]
    assert faults(build("Digger", parts=[arm("Bazooka"), "MW knife"])) == ["no_room"]
    assert faults(build("Digger", parts=[arm("Cannon")])) == ["arm_mount"]
    assert "bipeds_only" in faults(build("Hound", parts=[arm("Drill")]))


@rule("MW-30", "MW-31")
def test_added_limbs_have_a_slot_and_added_arms_have_hands():
    assert faults(build("Digger", parts=["Bazooka", "Bazooka"])) == ["no_room"]
    assert faults(build("Digger", M.ARMS, parts=["Bazooka", "Bazooka"])) == []
    assert walker("Digger", M.ARMS).free_slots[Place.LEFT_ARM_2] == 1
    assert faults(build("Hound", M.ARMS)) == ["bipeds_only"]
    assert walker("Hound", M.LEGS).free_slots[Place.LEFT_LEG_3] == 1


@rule("MW-32")
def test_treads_may_pass_the_caps():
    figures = walker("Paragon", M.SHOOTING, M.TREADS).figures
    assert [figures[f] for f in (F.POWER, F.MELEE, F.SHOOTING, F.MOBILITY)] == [11, 5, 40, 20]
    assert faults(build("Paragon", M.TREADS, M.SHOOTING, M.ACTIONS)) == []
    assert faults(build("Hound", M.TREADS)) == ["bipeds_only"]


@cache
def next_builds(frame, done):
    """What each modification on offer would make of a machine. Examples share their beginnings."""
    return {each.label: each.build for each in appraise(build(frame, *done)).offers}


@settings(max_examples=40)
@given(
    st.sampled_from(["Digger", "Hound", "Tandem", "Paragon"]),
    st.lists(st.sampled_from([*list(M)[:6], M.TREADS]), max_size=14),
)
def test_no_order_of_legal_modifications_passes_a_cap(frame, wishes):
    built = build(frame)
    for wish in wishes:
        built = next_builds(frame, built.machine.modifications)[term(wish)] or built
    done = [each for each in built.machine.modifications if each is not M.TREADS]
    finished = walker(frame, *done)
    caps = {F.MELEE: 30, F.SHOOTING: 30, F.MOBILITY: 30, F.ARMOUR: 30, F.POWER: 10, F.ACTIONS: 3}
    assert all(finished.figures[figure] <= cap for figure, cap in caps.items())
    assert sum(2 if each in (M.POWER, M.ACTIONS) else 1 for each in done) <= finished.frame.limit
    assert all(done.count(each) <= 5 for each in done)


@rule("MW-52", "MW-53", "MW-54", "MW-55", "MW-56", "MW-57")
def test_composite_weapons():
    def merged(base, *others):
        return {"parts": [{"part": base, "merged": list(others)}]}

    bayonet = walker("Digger", **merged("Machine gun", "MW knife"))
    assert (bayonet.load, total(bayonet.parts)) == (5, 140 * MAN)
    assert faults(build("Digger", **merged("Machine gun", *["MW knife"] * 4))) == []
    assert faults(build("Digger", **merged("MW knife", "Machine gun"))) == ["merged_load"]
    assert faults(build("Digger", **merged("Machine gun", "Vulcan"))) == ["cannot_merge"]
    assert faults(build("Digger", **merged("Bazooka", "MW knife"))) == ["cannot_merge"]
    on_the_arm = walker("Digger", **merged("Drill", "MW knife"))
    assert [gear.hands for gear in on_the_arm.gear[1:3]] == [(), ()]
    assert on_the_arm.free_slots[Place.RIGHT_ARM] == 0


def test_load_slots_and_funds_are_limited():
    assert faults(build("Digger", parts=["Cannon", "Cannon"])) == ["load"]
    assert faults(build("Digger", parts=["Multilinker", "Multilinker"])) == ["no_room"]
    assert faults(build("Digger", funds=299)) == ["funds"]


@rule("MW-05", "MW-06", "MW-07")
def test_stats_can_be_cashed_in_but_not_bought():
    assert estimate(build(funds=0, pilot={"stats": {"social": 20}})).means == 500 * MAN
    assert estimate(build(funds=0, veteran=True, pilot={"stats": {"social": 20}})).means == 0
    assert faults(build(pilot={"stats": {"social": 19}})) == ["stat"]
    assert faults(build(pilot={"stats": {"social": 31}})) == ["stat_total"]


@rule("MW-08", "MW-09")
def test_physical_experience_becomes_mental_but_not_the_reverse():
    engineer = {"skills": {"maintenance": 5, "medicine": 5, "detection": 5}}  # 15 + 30 points
    assert faults(build(pilot=engineer)) == []
    assert faults(build(pilot={"skills": engineer["skills"] | {"melee": 1}})) == ["physical"]
    assert faults(build(pilot={"skills": {"melee": 5, "shooting": 5, "helm": 1}})) == ["physical"]
    assert faults(build(pilot=engineer, rules={"engineers": False})) == ["mental"]


@rule("MW-01", "MW-10")
def test_each_garage_rule_has_its_own_switch():
    for switch, built in {
        "special_characters": {"pilot": {"species": "バイオロイド"}},
        "modifications": {"frame": "Digger", "slots": ["head"]},
        "composites": {"frame": "Digger", "parts": [{"part": "Drill", "merged": ["MW knife"]}]},
    }.items():
        assert faults(build(**built)) == []
        assert faults(build(**built, rules={switch: False})) == ["not_adopted"]
    poor = build(funds=0, pilot={"stats": {"social": 20}}, rules={"cashing_in": False})
    assert estimate(poor).means == 0


@rule("MW-107", "MW-108", "MW-109", "MW-110")
@pytest.mark.parametrize(
    ("hire", "wages"),
    [
        ({"role": "captain", "days": 1}, 45),
        ({"role": "captain", "level": 5, "stat": 40, "days": 1}, 65),
        ({"role": "captain"}, 315),
        ({"role": "captain", "danger": False}, 157.5),
        ({"role": "worker", "days": 1}, 10),
        ({"role": "worker", "danger": False, "count": 2}, 140),
    ],
)
def test_wages(hire, wages):
    assert cost(hires=[hire]) == wages


@rule("MW-105")
def test_a_carrier_needs_the_gms_leave():
    assert faults(build(hull="Landship")) == ["permission"]
    assert cost(hull="Landship", permitted=True) == 5000
    assert (cost(hull="Landship", granted=True), faults(build(hull="Landship", granted=True))) == (
        0,
        [],
    )


@pytest.mark.parametrize("name", GAME.workshop.samples)
def test_a_sample_goes_into_a_scenario_and_every_offer_reads_back(name):
    _, built = load_build(name)
    appraisal = appraise(built)
    strict(GAME).render(appraisal)
    assert GAME.catalogue.find(f"build.{name}")
    _, unit = battle(to_builtins(appraisal.sheet))
    assert unit.crew
    for each in appraisal.offers:
        assert bool(each.barred) != bool(each.build)
        if each.build:
            assert to_build(to_builtins(each.build))[1] == each.build
            assert not estimate(each.build).all_faults()


def test_an_offer_says_what_it_costs_and_gives():
    armour = offer(build("Hound"), term(M.ARMOUR))
    assert GAME.catalogue.say(armour.cost, "ja") == "75万"
    assert GAME.catalogue.say(armour.gives, "ja") == "装甲値+1（改造度+1）"
    assert offer(build("Hound", funds=800), term(M.ARMOUR)).barred.key == "fault.funds"


@rule("MW-38", "MW-107")
@pytest.mark.parametrize(("frame", "roles"), [("Tandem", [None, "射撃"]), ("Digger", [None])])
def test_a_hired_gunner_takes_the_rear_seat(frame, roles):
    sheet = appraise(build(frame, hires=[{"role": "worker"}, {"role": "gunner", "count": 2}])).sheet
    assert [(member.role, member.count) for member in sheet.crew] == [(role, 1) for role in roles]


def test_the_frame_that_one_owns_is_not_offered_again_without_its_parts():
    _, built = load_build(next(iter(GAME.workshop.samples)))
    assert built.machine.equipment
    machines = [offer.build.machine for offer in appraise(built).offers if offer.build]
    assert all(m.equipment for m in machines if m and m.frame == built.machine.frame)
