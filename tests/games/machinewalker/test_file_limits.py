"""How much a file may hold, and what is written back of an entry."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from gyoji import GyojiError
from gyoji.engine.abilities.definition import MOST_EFFECTS
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.book import Book, Frame, Ground, Hull, Part, standard
from gyoji.games.machinewalker.model.fitted import fitted
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.language import Attribute
from gyoji.games.machinewalker.model.options import Options, Rules
from gyoji.games.machinewalker.model.scene import MachineWalkerScene, Start
from gyoji.games.machinewalker.model.sheet import (
    ANYONE,
    Fitting,
    Machine,
    MachineWalkerScenario,
    Person,
    UnitSheet,
)
from gyoji.games.machinewalker.model.state import Gear, Unit
from tests.games.machinewalker.kit import battle, carrier, mw, person

NAMED = {"name": "X"}
SECTION = NAMED | {"armour": 1}
LEAST = {
    Part: NAMED,
    Frame: NAMED,
    Hull: NAMED | {"sections": [SECTION] * 6},
    Ground: NAMED | {"mark": "x", "look": "open"},
    Attribute: NAMED,
    Machine: {"frame": "X"},
    Fitting: {"part": "X"},
    UnitSheet: NAMED,
    Start: {"who": "X"},
    Unit: {"sheet": NAMED},
}


def accepts(kind, **fields):
    try:
        conform(LEAST.get(kind, {}) | fields, kind)
    except GyojiError:
        return False
    return True


@pytest.mark.parametrize(
    ("kind", "field", "item", "most"),
    [
        (Part, "traits", ["X"], 20),
        (Part, "effects", [{"do": "修正", "stat": "命中", "amount": 1}], MOST_EFFECTS - 2),
        (Hull, "sections", [SECTION], 6),
        (Ground, "mark", "x", 1),
        (Book, "frames", [NAMED], 200),
        (Machine, "modifications", ["装甲強化"], 60),
        (Machine, "added_slots", ["胴"], 20),
        (Machine, "equipment", [{"part": "X"}], 40),
        (MachineWalkerScene, "map", ["."], 64),
        (MachineWalkerScene, "line", ".", 256),
    ],
)
def test_a_list_is_taken_up_to_its_limit(kind, field, item, most):
    assert [accepts(kind, **{field: item * n}) for n in (most, most + 1)] == [True, False]


def spans(least, most):
    return [[least, most]] * 4


@pytest.mark.parametrize(
    ("kind", "field", "taken", "refused"),
    [
        (Hull, "sections", [], [[SECTION] * 5]),
        (Ground, "mark", [], [""]),
        (Frame, "legs", [0, 2, 4, 6], [-1, 1, 3, 5, 7]),
        (Frame, "arms", [0, 2, 4], [-1, 1, 3, 5]),
        (Frame, "seats", [1, 2], [0, 3]),
        (Person, "stats", [{"操手": 0}, {"操手": 99}], [{"操手": -1}, {"操手": 100}]),
        (Person, "skills", [{"医療": 0}, {"医療": 20}], [{"医療": -1}, {"医療": 21}]),
        (Options, "line_ranges", [spans(0, 0), spans(20, 20)], [spans(-1, 0), spans(0, 21)]),
        (Options, "line_ranges", [spans(1, 2)], [spans(2, 1)]),
        (Options, "fumble_from", [6, 101], [4, 5, 102]),
        (Formulas, "check_dice", ["1D100", "9D6"], ["10D6", "1D101", "1D6+1"]),
        (Formulas, "margin", ["出目"], ["", "1D6", "パワー"]),
        (Part, "formula", ["11" + "+1" * 19, "[P]D6"], ["111" + "+1" * 19, "[Q]D6"]),
        (Start, "at", ["", "1", "99", "A1"], ["0", "100", "?"]),
        (Unit, "added_actions", [0, 9], [-1, 10]),
    ],
)
def test_the_values_on_each_side_of_a_limit(kind, field, taken, refused):
    assert [value for value in taken + refused if accepts(kind, **{field: value})] == taken


FEATURE = {"do": "性質", "feature": "飛行"}
MODIFIER = {"do": "修正", "stat": "命中", "amount": 1}


@pytest.mark.parametrize(
    ("kind", "fields", "taken"),
    [
        (Options, {"critical_up_to": 0, "fumble_from": 2}, True),
        (Options, {"critical_up_to": 0, "fumble_from": 1}, False),
        (Person, {"unearthly_colours": True, "species": "アーシアン"}, False),
        (Person, {"species": "アーシアン"}, True),
        (Person, {"unearthly_colours": True, "species": "バイオロイド"}, True),
        (UnitSheet, {"hull": "X", "person": {}}, False),
        (UnitSheet, {"hull": "X", "person": {}, "machine": {"frame": "X"}}, False),
        (UnitSheet, {"armament": ["X"]}, False),
        (UnitSheet, {"crew": [{}]}, False),
        (Part, {"bands": ["近"], "formula": "1", "armour": 1}, False),
        (Part, {"bands": ["近"], "effects": [MODIFIER]}, True),
        (Part, {"bands": ["近"], "traits": ["X"]}, True),
        (Part, {"effects": [FEATURE | {"when": "パワー > 1"}]}, False),
        (Attribute, {"effects": [FEATURE]}, True),
        (Attribute, {"effects": [FEATURE], "on": "命中時"}, False),
        (Attribute, {"effects": [FEATURE], "when": "パワー > 1"}, False),
        (Attribute, {"effects": [FEATURE | {"to": "味方"}]}, False),
        (Attribute, {"effects": [FEATURE | {"lasts": "戦闘"}]}, False),
        (Attribute, {"effects": [FEATURE | {"on": "命中時"}]}, False),
        (Attribute, {"effects": [MODIFIER | {"on": "行動"}]}, False),
        (Attribute, {"on": "行動", "target": "敵[距離 < 3]"}, True),
        (Attribute, {"on": "行動", "target": "敵[距離 < 1D6]"}, False),
        (Attribute, {"on": "命中時", "optional": True}, False),
    ],
)
def test_fields_that_must_agree(kind, fields, taken):
    assert accepts(kind, **fields) is taken


def test_a_faulty_effect_is_counted_from_one():
    with pytest.raises(GyojiError) as error:
        conform(NAMED | {"effects": [MODIFIER, FEATURE | {"to": "味方"}]}, Attribute)
    assert "effects[2]" in repr(error.value.message)


@pytest.mark.parametrize("kind", [Part, Frame, Book, Person, Fitting, Machine, UnitSheet])
def test_only_what_was_given_is_written_back(kind):
    given = LEAST.get(kind, {})
    assert to_builtins(conform(given, kind)) == given


def test_a_stored_unit_and_its_gear_leave_their_defaults_out():
    assert "prone" not in to_builtins(Unit(sheet=UnitSheet(name="A")))
    assert set(to_builtins(Gear(fitted(standard(), "Shield"), 0))) == {"part", "item"}


@pytest.mark.parametrize(
    ("kind", "on"),
    [
        (Rules, {"cashing_in", "engineers", "special_characters", "modifications", "composites"}),
        (Options, {"fog"}),
        (Start, set()),
        (Fitting, set()),
    ],
)
def test_the_switches_that_are_on_unless_turned_off(kind, on):
    read = conform(LEAST.get(kind, {}), kind)
    assert {name for name in kind.__struct_fields__ if getattr(read, name) is True} == on


def test_the_stand_in_numbers_are_the_manuals():
    manual = {
        "turn_limit": 200,
        "per_level": 5,
        "critical_up_to": 5,
        "fumble_from": 96,
        "action_points": 2,
        "extra_action_level": 4,
        "repeat_defence": -10,
        "shield_bonus": 20,
        "heavy_damage": -10,
        "mortal_damage": -20,
        "prone_penalty": -20,
        "unskilled": -5,
        "against_people": -30,
        "against_machines": 20,
        "radar_bonus": 20,
        "command_bonus": 10,
        "counter_bonus": 10,
        "short_handed": -10,
        "sign_bonus": 20,
        "ejection_dice": 2,
        "fall_dice": 10,
        "exposure_levels": 1,
        "turn_minutes": 1,
        "line_ranges": ((0, 0), (1, 2), (2, 3), (3, 4)),
    }
    assert {name: getattr(Options(), name) for name in manual} == manual


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        (["." * 65], "bad.row_size"),
        (["..", "..."], "bad.ragged"),
        (["..", "..", "."], "bad.ragged"),
        (["..", "?!"], "bad.mark"),
    ],
)
def test_a_faulty_row_is_named_by_its_number(rows, key):
    with pytest.raises(GyojiError) as error:
        battle(mw("A", [1, 1]), map=rows)
    values = error.value.message.values
    assert (error.value.message.key, values["row"]) == (key, len(rows))
    assert (values.get("first", 2), values.get("mark", "?")) == (2, "?")


def test_a_map_can_be_one_hex():
    assert battle(mw("A", []), map=["."])[1].at == (0, 0)


def test_an_ordinary_pilots_skills():
    levels = ANYONE.skills_in(standard())
    assert {n: {skill for skill in levels if levels[skill] == n} for n in (3, 2)} == {
        3: {"MW格闘", "MW射撃", "MW回避", "索敵/感知"},
        2: {"格闘", "射撃", "回避", "耐久力", "隠蔽", "指揮/戦術", "医療"},
    }
    assert (levels["MC操舵"], levels["整備"]) == (0, 0)


@pytest.mark.parametrize("species", ["シンクロナイザー", "バイオロイド"])
def test_a_special_species_needs_its_rule(species):
    def scenario(**details):
        file = {"game": "machinewalker", "fighters": [person("A", [1], **details)]}
        return conform(file | {"rules": {"special_characters": False}}, MachineWalkerScenario)

    assert GAME.setup(scenario()).fighters
    with pytest.raises(GyojiError):
        GAME.setup(scenario(species=species))


@pytest.mark.parametrize(
    ("other", "carriers", "doubted"), [("A2", False, False), ("B", False, True), ("B", True, False)]
)
def test_a_side_of_carriers_alone_is_doubted_without_their_rule(other, carriers, doubted):
    file = {"game": "machinewalker", "fighters": [carrier("A", [1]), mw(other, [2])]}
    scenario = conform(file | {"rules": {"carriers": carriers}}, MachineWalkerScenario)
    assert bool(scenario.doubt()) is doubted


def test_a_shipped_part_is_shared_and_a_tables_namesake_is_kept():
    shield = fitted(standard(), "Shield")
    assert Gear(replace(shield), 0).part is Gear(replace(shield), 0).part
    assert Gear(replace(shield, shield=3), 0).part.shield == 3


@pytest.mark.parametrize(
    "kind",
    [Start, MachineWalkerScene, Person, UnitSheet, Fitting, Machine, Options, Rules, Formulas],
)
def test_what_is_read_from_a_file_cannot_be_changed_since_battles_share_it(kind):
    with pytest.raises(AttributeError):
        setattr(conform(LEAST.get(kind, {}), kind), kind.__struct_fields__[0], None)
