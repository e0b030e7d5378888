"""What the book leaves to defaults, the limits of a file, and the rarer branches of the rules."""

import pytest
from msgspec.structs import asdict

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.book import Frame, Ground, Hull, Part, Section, StatEntry
from gyoji.games.machinewalker.model.language import Attribute
from gyoji.games.machinewalker.model.options import Options
from gyoji.games.machinewalker.model.sheet import Person, UnitSheet
from gyoji.games.machinewalker.model.state import Breach, Gear, Unit
from gyoji.games.machinewalker.model.terms import Place, Scale
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.buildings import set_ground
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.rules.defence import INTERCEPT, Guard, guards
from gyoji.games.machinewalker.rules.secrecy import show_in_talk
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    OPEN,
    battle,
    build,
    carrier,
    crew,
    do,
    faults,
    fire,
    gear,
    hurt,
    menu,
    mw,
    person,
    targets,
)

GUN = "Machine gun"
NAMED = {"name": "X"}
LEAST = {
    Part: NAMED,
    Frame: NAMED,
    StatEntry: NAMED,
    Section: NAMED | {"armour": 1},
    Hull: NAMED | {"sections": [NAMED | {"armour": 1}] * 6},
    Ground: NAMED | {"mark": "x", "look": "open"},
    Attribute: NAMED,
    Person: {},
    UnitSheet: NAMED,
    Options: {},
}


def numbers_of(struct):
    """Its numbers and switches that are not 0 or off."""
    return {
        name: value for name, value in asdict(struct).items() if isinstance(value, int) and value
    }


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        (Part, {}),
        (Ground, {}),
        (StatEntry, {"usual": 30}),
        (Hull, {"workers": 4}),
        (Attribute, {"cost": 1}),
        (Person, {"armour": 2, "count": 1}),
        (UnitSheet, {"count": 1, "fuel": 24 * 60}),
        (
            Frame,
            {"armour": 8, "power": 4, "legs": 2, "seats": 1, "load_per_power": 3}
            | {"head_slots": 1, "torso_slots": 2, "limb_slots": 1},
        ),
    ],
)
def test_what_an_entry_leaves_out_is_nothing_but_for_the_stand_ins(kind, given):
    assert numbers_of(conform(LEAST[kind], kind)) == given


def test_a_new_unit_has_no_condition_and_new_gear_no_damage():
    unit = Unit(sheet=UnitSheet(name="A"))
    assert (numbers_of(unit), unit.at) == ({"armour": 2, "seats": 1, "fuel": 24 * 60}, (0, 0))
    assert numbers_of(Gear(battle(mw("A", [1]))[1].gear[0].part, 0)) == {}


@pytest.mark.parametrize(
    ("kind", "field", "least", "most"),
    [
        (Part, "hit", -200, 200),
        (Part, "armour", -100, 100),
        (Part, "ammo", 0, 99),
        (Part, "price", 0, 10_000_000),
        (Frame, "armour", 1, 99),
        (Frame, "power", 1, 30),
        (Frame, "proficiency", 0, 50),
        (Section, "armour", 1, 999),
        (Ground, "human_hole", 0, 999),
        (Ground, "walker_hole", 0, 999),
        (Attribute, "cost", 1, 9),
        (Person, "count", 1, 20),
        (Person, "physical", 0, 999),
        (UnitSheet, "fuel", 0, 24 * 60),
        (Options, "turn_limit", 1, 999),
        (Options, "per_level", 1, 20),
        (Options, "command_bonus", 0, 99),
        (Options, "exposure_levels", 0, 6),
    ],
)
def test_a_number_is_taken_up_to_its_limits_and_no_further(kind, field, least, most):
    for number in (least, most):
        assert getattr(conform(LEAST[kind] | {field: number}, kind), field) == number
    for number in (least - 1, most + 1):
        with pytest.raises(GyojiError):
            conform(LEAST[kind] | {field: number}, kind)


def test_a_carriers_machine_gun_intercepts_though_it_has_fired_and_its_shield_does_nothing():
    armed = carrier("A", [1], gunners=3) | {"armament": ["Shield"]}
    state, ship, b = battle(armed, mw("B", [3], "Bazooka"), rules=["carriers"])
    ship.gear[gear(ship, GUN)].fired = True
    rocket = b.gear[gear(b, "Bazooka")].part
    assert guards(state, crew(state, ship)[0], ship, rocket) == [Guard(INTERCEPT, gear(ship, GUN))]


def test_changing_a_cell_forgets_the_damage_to_that_cell_alone():
    state, _ = battle(mw("A", [1, 1]), map=[".hhh"])
    state.breaches = [Breach((column, 0), Scale.WALKER, 1) for column in (1, 2, 3)]
    set_ground(state, (2, 0), ".")
    assert [breach.cell for breach in state.breaches] == [(1, 0), (3, 0)]


def test_a_unit_with_no_place_starts_at_the_nearest_open_hex_however_far():
    assert battle(mw("A", []), map=["#" * 63 + "."])[1].at == (63, 0)


def test_talk_shows_nobody_who_is_hidden_or_in_a_hangar():
    ship, docked = carrier("B", [5]), mw("B2", [], docked_in="B")
    units = [each | {"npc": True} for each in (ship, docked, mw("B3", [4], hidden=True))]
    state, _, _, *unseen = battle(mw("A", [1]), *units, rules=["carriers", "sensors"])
    state.talking = True
    for unit in unseen:
        show_in_talk(state, unit)
        assert unit.stranger


@pytest.mark.parametrize(
    ("trait", "target"), [([], 45 - 30), (["対人"], 45), (["小型目標"], 45 - 30 + 15)]
)
def test_the_size_modifier_is_a_number_that_attributes_change(trait, target):
    small = {"name": "小型目標", "effects": [{"do": "修正", "stat": "体格差", "amount": 15}]}
    gun = {"name": "砲", "english": "Gun", "bands": ["近"], "formula": "1D6", "traits": trait}
    book = {"parts": [gun], "traits": [small], "frames": [{"name": "素体"}]}
    units = mw("A", [1], "砲", frame="素体"), person("B", [2])
    state, a, b = battle(*units, book=book, rules=["human_vs_mw"])
    assert targets(do(state, a, fire(a, "Gun", b), MISS)) == [target]


@pytest.mark.parametrize(("percent", "points"), [(None, 11), (200, 22), (30, 3)])
def test_a_table_can_rewrite_what_demolition_does(percent, points):
    effect = {"do": "修正", "stat": "建造物への威力", "how": "固定", "amount": percent}
    gun = {"name": "砲", "english": "Gun", "bands": ["近"], "formula": "11"}
    book = {"parts": [gun | {"traits": ["建造物にも有効"]}]}
    book["traits"] = [{"name": "建造物にも有効", "effects": [effect]}] if percent else []
    state, a = battle(mw("A", [1], "砲"), book=book, line="..r", rules=["buildings"])
    ref = do(state, a, Act(Do.WALKER_HOLE, gear=gear(a, "Gun")), spot=(2, 0))
    assert ref.told("demolishes")[0]["points"] == points


def next_roll_takes(faces, **scenario):
    state, *_ = battle(
        mw("A", [1, 1], GUN, **scenario.pop("sheet", {})), mw("B", [3, 1]), map=OPEN, **scenario
    )
    try:
        Match.from_state(GAME, state, seed=1).control("gm", "next_roll", faces=faces)
    except GyojiError:
        return False
    return True


@pytest.mark.parametrize(
    ("faces", "fits"),
    [
        ("100", True),
        ("101", False),
        ("6 6 6 6 6 6", True),
        ("1 1 1 1 1 1 1", False),
        ("7 1", False),
    ],
)
def test_the_next_roll_must_fit_a_check_or_a_weapon_in_the_battle(faces, fits):
    assert next_roll_takes(faces) is fits


def test_the_next_roll_can_be_of_a_tables_own_dice():
    formulas = {"check_dice": "2D10", "initiative_dice": "1D20"}
    taken = [next_roll_takes(faces, formulas=formulas) for faces in ("10 9", "21 1", "50")]
    assert taken == [True, False, False]
    burns = {"name": "火", "on": "命中時", "effects": [{"do": "ダメージ", "amount": "(パワー)D8"}]}
    own = {"book": {"traits": [burns]}, "sheet": {"crew": [{"traits": ["火"]}]}}
    assert next_roll_takes("8 8 8 8 8 8 8", **own)


def test_a_pilot_with_the_machines_name_goes_by_it_with_no_number():
    state, a, b = battle(mw("A", [1], GUN, crew=[{"name": "A"}]), mw("B", [2]))
    assert do(state, a, fire(a, GUN, b), MISS).told("checked")[0]["who"] == "A"
    assert [unit.name for unit in state.fighters[:2]] == ["A", "Aの操手"]


def test_a_frame_with_no_arms_is_told_so_when_it_is_given_something_to_hold():
    assert faults(
        build("六脚", parts=["MW knife"], book={"frames": [{"name": "六脚", "legs": 6}]})
    ) == ["no_arms"]


def test_a_carriers_gun_that_nobody_mans_does_not_intercept():
    state, ship, b = battle(
        carrier("A", [1], gunners=1), mw("B", [3], "Bazooka"), rules=["carriers"]
    )
    assert guards(state, crew(state, ship)[0], ship, b.gear[gear(b, "Bazooka")].part) == []


def test_a_latch_takes_one_thing_in_exchange_but_a_person_can_sling_two():
    spare = {"part": "Bazooka", "latched": True}
    walker = mw("A", [1], "MW knife", "MW knife", "Latch", spare)
    state, a, b = battle(walker, person("B", [3], "Knife", "Knife", "Rifle"))
    assert menu(state, a)[Act(Do.DRAW, gear=gear(a, "Bazooka"))] == "hands"
    assert menu(state, b)[Act(Do.DRAW, gear=gear(b, "Rifle"))] is None


def test_a_two_handed_weapon_cannot_be_drawn_with_one_arm():
    state, b = battle(person("B", [3], "Knife", "Rifle"))
    b.wounds[Place.LEFT_ARM] = 6
    assert menu(state, b)[Act(Do.DRAW, gear=gear(b, "Rifle"))] == "hands"


def test_the_first_weapon_can_be_unjammed():
    state, a = battle(mw("A", [1], GUN))
    a.gear[0].jammed = a.gear[1].jammed = True
    do(state, a, Act(Do.UNJAM, gear=0))
    assert [each.jammed for each in a.gear[:2]] == [False, True]


def test_a_machine_is_wrecked_and_a_person_is_dying():
    state, a, b = battle(mw("A", [1]), person("B", [2]))
    assert hurt(state, a, BODY, 999, HIT).told("wrecked")
    assert hurt(state, b, BODY, 999, HIT).told("dying")


def test_bringing_a_machine_back_leaves_its_dying_pilot_out():
    state, a = battle(mw("A", [1]))
    (pilot,) = crew(state, a)
    a.out, pilot.out, pilot.damage = True, True, 6
    state.bring_back(a)
    assert (a.out, pilot.out) == (False, True)
