"""Where each part goes on a body, and what a sheet costs."""

import pytest

from gyoji import GyojiError
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.model.assembly import assemble, kit, unarmed
from gyoji.games.machinewalker.model.book import Book, distinct, standard
from gyoji.games.machinewalker.model.crew import is_drivers
from gyoji.games.machinewalker.model.fitted import fitted
from gyoji.games.machinewalker.model.funds import balance_of, money, outlay
from gyoji.games.machinewalker.model.options import Rules
from gyoji.games.machinewalker.model.sheet import Machine, UnitSheet
from gyoji.games.machinewalker.model.terms import ARMS, LEGS
from tests.games.machinewalker.kit import fittings

GUN, KNIFE = "Machine gun", "MW knife"
PARTS = [
    {"name": "肩", "mounts": ["両腕"]},
    {"name": "膝", "mounts": ["脚"]},
    {"name": "剣", "mounts": ["手持ち"], "load": 1},
    {"name": "鉄塊", "load": 12},
]


def book(**lists):
    return conform(lists, Book).over(standard())


def walker(*parts, mods=(), slots=(), **frame):
    """A plain biped: power 4, head 1, torso 2 and each limb 1."""
    machine = {"frame": "X", "equipment": fittings(parts)}
    machine |= {"modifications": list(mods), "added_slots": list(slots)}
    entries = book(frames=[{"name": "X", **frame}], parts=PARTS)
    return assemble(conform(machine, Machine), entries, Rules())


def places(built):
    """Of each part but the bare hands."""
    return [" ".join(gear.places) for gear in built.gear[:-1]]


def broken(built):
    return [fault.key.removeprefix("fault.") for fault in built.faults]


def on(part, place=None, **how):
    return {"part": part, **({"place": place} if place else {}), **how}


@pytest.mark.parametrize(
    ("parts", "found"),
    [
        ([GUN, GUN, GUN], ["右腕", "左腕", "胴"]),
        ([GUN, KNIFE, KNIFE], ["右腕", "左腕", "胴"]),
        ([KNIFE, on(KNIFE, "右腕")], ["右腕", "左腕"]),
        ([on(KNIFE, "左腕"), KNIFE], ["左腕", "右腕"]),
        ([on("Drill", "左腕"), on(GUN, "胴"), "Drill"], ["左腕", "胴", "右腕"]),
        (["Bazooka", "肩", "Hover unit"], ["右腕 左腕", "右腕 左腕", "右脚 左脚"]),
        ([KNIFE, on("Drill", weapon_arm=True)], ["右腕", "左腕"]),
        ([on("Bazooka", weapon_arm=True)], ["右腕 左腕"]),
        ([on(KNIFE, latched=True), "Latch"], ["胴", "胴"]),
    ],
)
def test_the_part_with_least_choice_is_placed_first(parts, found):
    built = walker(*parts)
    assert (places(built), broken(built)) == (found, [])


@pytest.mark.parametrize(
    ("parts", "faults"),
    [
        (["Latch", on("Drill", latched=True)], ["latch_mount"]),
        ([on(KNIFE, latched=True)], ["no_latch"]),
        (["Latch", *[on(KNIFE, latched=True)] * 2], ["no_latch"]),
        (["Latch", *[on(KNIFE, latched=True)] * 3], ["no_latch"] * 2),
        (["Latch", "Latch", on(GUN, merged=[KNIFE], latched=True), on(KNIFE, latched=True)], []),
        ([on("Cannon", weapon_arm=True)], ["arm_mount"]),
        ([on(KNIFE, weapon_arm=True), on("Bazooka", weapon_arm=True)], ["no_hand"]),
        ([on(KNIFE, "右腕")] * 2, ["no_room"]),
        ([on(KNIFE, "左腕")] * 2, ["no_room"]),
        ([on("Bazooka", "左腕")], []),
        (["膝", "Hover unit"], ["no_room"]),
        (["Rifle"], ["personal"]),
        ([on(KNIFE, merged=["剣"])], []),
        ([on(KNIFE, merged=["剣", "剣"])], ["merged_load"]),
        ([on("Bazooka", merged=[KNIFE])], ["cannot_merge"]),
        (["鉄塊"], []),
        (["鉄塊", KNIFE], ["load"]),
    ],
)
def test_what_does_not_fit(parts, faults):
    assert broken(walker(*parts)) == faults


def test_a_fault_names_the_place_that_was_asked_for_or_else_the_parts_mounts():
    asked, any_ = walker(on("Drill", "頭")), walker("Drill", arms=0)
    named = [each.faults[0].values["mounts"][0]["key"] for each in (asked, any_)]
    assert named == ["place.head", "mount.arm"]


@pytest.mark.parametrize(
    ("fixed", "frame", "found"),
    [
        ([GUN, "Vulcan", "Latch"], {}, ["胴", "頭", "胴"]),
        (["Drill", "Drill", "Drill"], {}, ["右腕", "左腕", "右腕"]),
        (["肩", "Hover unit"], {"legs": 4, "arms": 4}, ["右腕 左腕", "右脚 左脚"]),
        (["Drill"], {"arms": 0}, ["胴"]),
    ],
)
def test_a_built_in_part_sits_in_the_middle_or_on_the_limb_that_carries_least(fixed, frame, found):
    built = walker(fixed=fixed, **frame)
    assert (places(built), built.load) == (found, 0)


@pytest.mark.parametrize(
    ("frame", "mods", "arms", "legs", "faults"),
    [
        ({}, [], 2, 2, []),
        ({"legs": 0}, [], 0, 0, []),
        ({"legs": 4}, [], 0, 4, []),
        ({}, ["arms"], 4, 2, []),
        ({"arms": 0}, ["arms"], 2, 2, []),
        ({"arms": 4}, ["arms"], 4, 2, ["arms"]),
        ({"arms": 4}, [], 4, 2, []),
        ({"legs": 4}, ["arms"], 0, 4, ["bipeds_only"]),
        ({"legs": 0}, ["arms"], 0, 0, ["bipeds_only"]),
        ({}, ["legs"], 2, 4, []),
        ({"legs": 4}, ["legs"], 0, 6, []),
        ({}, ["slot"], 2, 2, ["spell_out.slot"]),
        ({}, ["hatch", "hatch"], 2, 2, ["times"]),
        ({"seats": 2}, ["rear_seat"], 2, 2, ["has_two_seats"]),
    ],
)
def test_a_frames_limbs(frame, mods, arms, legs, faults):
    built = walker(mods=mods, **frame)
    assert (built.limbs, broken(built)) == (ARMS[:arms] + LEGS[:legs], faults)


def test_an_added_limb_has_one_slot_whatever_the_frames_own_have():
    free = walker(mods=["legs"], limb_slots=3).free_slots
    assert [free[leg] for leg in LEGS[:4]] == [3, 3, 1, 1]


def test_a_cap_counts_all_but_treads_and_can_be_reached():
    frame = {"limit": 9, "power": 9}
    assert broken(walker(mods=["power", "treads"], **frame)) == []
    assert broken(walker(mods=["power", "power"], **frame)) == ["cap"]


@pytest.mark.parametrize(("mobility", "faults"), [(29, ["mobility"]), (30, []), (31, [])])
def test_added_actions_need_mobility_of_30_or_more(mobility, faults):
    assert broken(walker(mods=["actions"], limit=9, mobility=mobility)) == faults


def test_the_driver_has_what_is_held_or_swung_and_the_gunner_the_rest():
    built = walker(on(GUN, weapon_arm=True), "Drill", GUN, GUN)
    assert [is_drivers(gear) for gear in built.gear] == [False, True, True, False, True]
    assert is_drivers(walker("Bazooka").gear[0])


def test_a_person_holds_what_two_hands_can_and_slings_the_rest():
    entries = book(parts=[{"name": "胸当て", "personal": True}])
    rack = kit(("Knife", "Rifle", "胸当て", "Knife", "Knife"), entries)
    assert [(gear.grip, gear.latched, gear.hands) for gear in rack.gear[:-1]] == [
        (1, False, ARMS[:1]),
        (2, True, ()),
        (0, False, ()),
        (1, False, ARMS[1:2]),
        (1, True, ()),
    ]
    assert (rack.faults, broken(kit((GUN,), entries))) == ([], ["not_personal"])


@pytest.mark.parametrize(("personal", "name"), [(True, "素手"), (False, "MW素手")])
def test_a_book_with_no_bare_hands_gets_the_shipped_ones(personal, name):
    assert unarmed(Book(), personal=personal).name == name


def test_a_weapon_that_would_do_nothing_is_refused():
    with pytest.raises(GyojiError):
        fitted(book(parts=[{"name": "筒", "bands": ["近"], "traits": ["機銃"]}]), "筒")


def test_a_parts_attributes_are_named_by_its_traits_alone():
    assert fitted(standard(), "Vulcan").traits == ("機銃", "対人")
    assert len(fitted(standard(), "Vulcan").trait_labels()) == 2


def test_a_tables_stats_come_after_the_shipped_and_replace_them_by_name():
    stats = distinct(book(stats=[{"name": "感応"}, {"name": "運動", "usual": 9}]).stats)
    found = [(stat.name, stat.usual) for stat in stats]
    assert found == [("操手", 30), ("運動", 9), ("交渉", 30), ("雑技", 30), ("感応", 30)]


def sheet(**fields):
    return conform({"name": "A", **fields}, UnitSheet)


@pytest.mark.parametrize(
    ("fields", "price"),
    [
        ({"person": {"weapons": ["Rifle", "Knife"]}}, 15 + 2),
        ({"machine": {"frame": "Digger", "equipment": [on(GUN)]}}, 300 + 60),
        ({"hull": "Landship", "armament": [GUN]}, 5000 + 60),
        ({"person": {"stats": {"操手": 29}}}, -50),
        ({"person": {"stats": {"操手": 20}}}, -500),
        ({"person": {"stats": {"操手": 19}}}, -500),
        ({"person": {"stats": {"操手": 31}}}, 0),
        ({"person": {"stats": {"操手": 33, "運動": 25}}}, -100),
    ],
)
def test_a_sheets_price_less_the_points_cashed_in(fields, price):
    assert outlay(sheet(**fields), standard(), Rules()) == price
    assert outlay(sheet(**fields), standard(), Rules(cashing_in=False)) == max(0, price)


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ({"person": {"weapons": ["Rifle"]}}, 1000 - 15),
        ({"person": {"weapons": ["Rifle"]}, "funds": 15}, 0),
        ({"hull": "Landship"}, 0),
        ({"person": {"stats": {"操手": 20}}, "funds": 10_000_000}, 10_000_000),
    ],
)
def test_what_an_owner_has_left(fields, left):
    assert balance_of(sheet(**fields), standard(), Rules()) == left


def test_a_sheet_that_costs_too_much_is_told_by_how_much():
    with pytest.raises(GyojiError) as error:
        balance_of(sheet(person={"weapons": ["Rifle"]}, funds=11), standard(), Rules())
    sums = [error.value.message.values[key]["values"] for key in ("price", "funds", "short")]
    assert [each["man"] for each in sums] == ["15", "11", "4"]
    assert money(1_575_000).values == {"man": "157.5", "credits": "1,575,000"}
