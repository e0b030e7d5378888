"""The limits on every number, and the defaults that the manual gives."""

import re
from inspect import signature
from pathlib import Path

import pytest
from msgspec import ValidationError, convert, to_builtins

from gyoji import GyojiError
from gyoji.engine.reading import conform
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.bounds import as_score
from gyoji.games.taiga.model.formulas import Formulas
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.rows import EVERYWHERE, row_name
from gyoji.games.taiga.model.sheet import Options, Place, TaigaScenario, TaigaScene, WarriorSheet
from gyoji.games.taiga.model.state import Trap, Turn, Warrior
from gyoji.games.taiga.model.terms import Skill
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.actions import Do, Handle, Perform
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.defence import Guard
from gyoji.games.taiga.rules.orders import Carry, Move
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.taiga.arena import arena, control, foe, hero, opening, use

NAMED, WEAPON = {"name": "W"}, {"name": "W", "kind": "武器", "valour": 0}


@pytest.mark.parametrize(
    ("kind", "rest", "key", "least", "most"),
    [
        (WarriorSheet, NAMED, "row", 0, 7),
        (WarriorSheet, NAMED, "valour", 0, 99),
        (WarriorSheet, NAMED, "hp", 1, 999),
        (WarriorSheet, NAMED, "money", 0, 99_999_999),
        (Item, WEAPON, "total", -99, 99),
        (Item, WEAPON, "reach", 1, 5),
        (Options, {}, "finisher_factor", 1, 9),
        (Options, {}, "heavy_percent", 1, 100),
        (Options, {}, "initiative_die", 2, 100),
    ],
)
def test_a_number_is_taken_up_to_its_limits_and_no_further(kind, rest, key, least, most):
    for value in (least, most):
        assert getattr(conform(rest | {key: value}, kind), key) == value
    for value in (least - 1, most + 1):
        with pytest.raises(GyojiError):
            conform(rest | {key: value}, kind)


@pytest.mark.parametrize(
    ("key", "entry", "most"),
    [
        ("skills", lambda _: "回避", 99),
        ("gear", lambda _: "盾", 40),
        ("arts", lambda n: {"name": f"技{n}"}, 20),
    ],
)
def test_a_list_is_taken_up_to_its_limit(key, entry, most):
    entries = [entry(n) for n in range(most + 1)]
    assert len(getattr(conform(NAMED | {key: entries[:-1]}, WarriorSheet), key)) == most
    with pytest.raises(GyojiError):
        conform(NAMED | {key: entries}, WarriorSheet)


def test_the_options_start_as_the_manual_says():
    page = Path(__file__).parents[3].joinpath("docs/games/taiga.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| (false|\d+) \|", page, re.MULTILINE))
    twos = """finisher_factor iron_wall_factor acrobatics_factor chant_factor shape_bonus
        cheer_bonus enchant_bonus magic_shield_bonus shield_bonus knack_bonus ground_penalty
        heal_dice summon_hp_factor pet_stat riding_rows"""
    stand_ins = dict.fromkeys(twos.split(), 2) | {
        "base_hp": 15,
        "initiative_die": 20,
        "uses_per_slot": 1,
        "unarmed_reach": 1,
        "grit_percent": 50,
        "pet_hp": 10,
        "haggle_percent": 20,
    }
    expected = listed | {key: str(value) for key, value in stand_ins.items()}
    assert {key: str(value).lower() for key, value in to_builtins(Options()).items()} == expected


def test_what_is_left_out_of_an_art_or_an_item_adds_nothing():
    art, item = conform({"name": "技", "effect": "毒"}, Art), Item(name="品")
    (effect,) = art.effects
    assert (art.uses, art.difficulty, effect.rounds, effect.amount) == (1, 10, 1, 0)
    assert conform({"name": "技", "timing": "攻撃時"}, Art).effects == ()
    assert (item.total, item.damage, item.extra, item.poison, item.price) == (0, 0, 0, 0, 0)
    assert (item.reach, item.least_reach, item.reduction) == (1, 1, 0)
    assert not (item.flavour or item.sure_hit or item.gale or item.fleeting)


def test_a_fight_starts_with_nothing_spent_or_under_way():
    state, a = opening({})
    assert (a.money, a.wealth, a.initiative, a.actions, a.moves, state.budget) == (0,) * 6
    assert not (a.waiting or a.keeps_initiative or a.flying or a.riding or a.carrying or a.hidden)
    assert Turn("f1") == Turn("f1", "", begun=False, moved=False, gale_step=False)
    assert Trap("", "", 1, 1) == Trap("", "", 1, 1, found=False, paid="", illusory=False)


@pytest.mark.parametrize(
    ("key", "name", "stats"),
    [
        ("calling", "闘士", (4, 1, 1)),
        ("calling", "騎士", (3, 1, 2)),
        ("calling", "剣士", (3, 2, 1)),
        ("calling", "盗賊", (1, 4, 1)),
        ("calling", "狩人", (2, 3, 1)),
        ("calling", "魔術師", (1, 2, 3)),
        ("calling", "賢者", (1, 1, 4)),
        ("calling", "神官", (2, 1, 3)),
        ("calling", "芸人", (1, 3, 2)),
    ],
)
def test_each_class_has_its_stats(key, name, stats):
    assert tuple(conform(NAMED | {key: name}, WarriorSheet).stats().values()) == stats


def test_each_place_is_named_for_its_row_or_the_row_beside_it():
    names = [(row_name(row).key, row_name(row).values["row"]) for row in EVERYWHERE]
    assert names == [
        ("row.beyond", 1),
        *(("row.number", n) for n in range(1, 7)),
        ("row.beyond", 6),
    ]


def test_sides_with_no_row_fill_the_field_from_the_middle_and_a_seventh_is_refused():
    sheets = [{"side": f"S{n}"} for n in range(7)]
    assert [who.row for who in opening(*sheets[:6])[1:]] == [4, 3, 5, 2, 6, 1]
    with pytest.raises(GyojiError):
        opening(*sheets)


def test_counts_stop_at_their_caps():
    sheet = hero(["回避"] * 12 + ["資産"], hp=None)
    state, a, _ = arena(sheet, foe(), options={"uses_per_slot": 9, "base_hp": 999})
    assert (a.hp, a.uses[Skill.DODGE]) == (999, 99)
    a.actions = a.moves = 99
    a.grant_rights()
    assert (a.actions, a.moves) == (99, 99)
    a.wealth = 99_999_000
    use(state, a, Skill.WEALTH)
    assert a.wealth == 99_999_999
    a.hp = -1
    control(state, "damage", who=a.id, points=999)
    assert a.hp == -999


def test_choices_can_be_kept_in_a_set():
    choices = [Do(Skill.HEAL, "f1"), Perform("技", "f1"), Handle(0, "f1"), Strike("f1"), Move(1)]
    choices += [
        Carry(1, "f1"),
        Guard("武勇"),
        Reaction(Skill.DODGE, "f1"),
        Options(),
        Art(name="技"),
    ]
    assert len({*choices, *choices}) == len(choices)


def test_what_is_written_cannot_be_changed_and_takes_its_fields_by_name():
    verbs = [*WORDS.verbs]
    written = [Art, Mode, Item, WarriorSheet, Options, Formulas, Place, TaigaScene, TaigaScenario]
    for kind in (*written, *verbs):
        assert kind.__struct_config__.frozen
        assert not [p for p in signature(kind).parameters.values() if p.kind != p.KEYWORD_ONLY]


def test_a_sheet_and_an_item_are_written_without_their_defaults():
    assert to_builtins(WarriorSheet(name="W")) == to_builtins(Item(name="W")) == NAMED


@pytest.mark.parametrize(
    ("kind", "rest", "key", "entry", "most"),
    [
        (Art, {"name": "技", "on": "行動"}, "also", "即時", 4),
        (Item, NAMED, "effects", {"do": "回復"}, 10),
        (TaigaScene, {}, "places", {"who": "W", "row": 1}, 100),
    ],
)
def test_a_definitions_list_is_taken_up_to_its_limit(kind, rest, key, entry, most):
    assert len(getattr(conform(rest | {key: [entry] * most}, kind), key)) == most
    with pytest.raises(GyojiError):
        conform(rest | {key: [entry] * (most + 1)}, kind)


@pytest.mark.parametrize(
    ("field", "least", "most"), [("hp", -999, 999), ("initiative", -9999, 9999)]
)
def test_a_warriors_number_is_stored_up_to_its_limits(field, least, most):
    stored = to_builtins(opening({})[1])
    for value in (least, most):
        assert getattr(convert(stored | {field: value}, Warrior), field) == value
    for value in (least - 1, most + 1):
        with pytest.raises(ValidationError):
            convert(stored | {field: value}, Warrior)


@pytest.mark.parametrize(
    ("people", "stats"),
    [
        ("ラクセン人", (0, 1, 1)),
        ("シバ人", (1, 0, 1)),
        ("荒野人", (1, 1, 0)),
        *((name, (0, 2, 0)) for name in ("東夷", "小妖精", "有翼人", "ホビット")),
        ("エルフ", (0, 0, 2)),
        *((name, (2, 0, 0)) for name in ("ドワーフ", "巨人")),
    ],
)
def test_each_people_adds_its_stats(people, stats):
    sheet = conform(NAMED | {"people": people}, WarriorSheet)
    assert tuple(stat - 2 for stat in sheet.stats().values()) == stats


def test_a_short_art_that_leaves_its_amount_out_gives_none():
    short = conform({"name": "技", "timing": "攻撃時", "attack": 1}, Art)
    assert [(effect.stat, effect.amount) for effect in short.effects] == [("攻撃", 1)]
    full = conform({"name": "技", "on": "行動"}, Art)
    assert (full.difficulty, full.moves, full.far, full.quiet, full.while_down) == (
        10,
        0,
        *[False] * 3,
    )


@pytest.mark.parametrize(("least", "text"), [(1, "item.reach"), (2, "item.reaches")])
def test_a_weapons_least_reach_can_be_its_reach(least, text):
    weapon = conform(WEAPON | {"least_reach": least, "reach": least}, Item)
    assert text in [fact["key"] for fact in weapon.describe().values["all"]]


@pytest.mark.parametrize(
    ("effect", "wording"),
    [
        ({"do": "状態", "status": "毒"}, "afflict"),
        ({"do": "状態", "status": "毒", "amount": -1}, "afflict_by"),
        ({"do": "状態", "status": "毒", "rounds": 1}, "afflict_for"),
        ({"do": "状態", "status": "毒", "amount": 1, "rounds": "2"}, "afflict_by_for"),
        ({"do": "攻撃"}, "attack"),
        ({"do": "攻撃", "all": True, "stat": "武勇"}, "attack_all_with"),
        ({"do": "呼び出す"}, "conjure"),
        ({"do": "呼び出す", "rounds": 1}, "conjure_for"),
    ],
)
def test_a_verb_is_worded_by_the_numbers_that_it_has(effect, wording):
    assert (
        conform({"name": "技", "on": "行動", "effects": [effect]}, Art).effects[0].wording
        == wording
    )


@pytest.mark.parametrize(
    ("header", "parts"),
    [
        ({"check": "武勇"}, ["check"]),
        ({"check": "武勇", "resist": "精神"}, ["contest"]),
        ({"resist": "精神", "spread": "一列"}, ["any_contest", "spread"]),
    ],
)
def test_a_skills_heading_says_only_what_it_has(header, parts):
    heading = conform({"name": "技", "on": "行動"} | header, Art).heading()
    assert [part["key"] for part in heading.values["all"]] == [f"art.{part}" for part in parts]


def test_a_count_is_kept_from_0_to_99():
    assert [as_score(n) for n in (-1, 0, 1, 99, 100)] == [0, 0, 1, 99, 99]


@pytest.mark.parametrize(("written", "uses"), [(0, 0), (3, 3), (200, 99), ("武勇", 1)])
def test_a_skill_starts_with_the_uses_that_it_names(written, uses):
    _, a = opening(
        hero("技"), skills=[{"name": "技", "on": "行動", "uses": written, "effects": []}]
    )
    assert a.uses == {"技": uses}
