"""What a file may hold, what it means where it is silent, and how a fault in it is told."""

import pytest
from msgspec import ValidationError, convert, to_builtins

from gyoji import GyojiError
from gyoji.engine.reading import conform
from gyoji.games.exorcist.model.book import book_of
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.gear import Attack
from gyoji.games.exorcist.model.options import Options
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Copy
from gyoji.games.exorcist.model.words import Kind
from tests.games.exorcist.table import Table, kaii, mission, pc
from tests.games.exorcist.test_limits import accepts
from tests.games.exorcist.test_mission import written as story


def fault(read, *args, **written):
    with pytest.raises(GyojiError) as refused:
        read(*args, **written)
    cause = getattr(refused.value, "cause", None) or refused.value.message
    return cause.key, cause.values


def defined(*effects, **header):
    return conform({"name": "技", "on": "手番", "effects": list(effects)} | header, Definition)


@pytest.mark.parametrize(
    ("kind", "written", "least", "most"),
    [
        (Attack, lambda n: {"stats": ["体"] * n}, 1, 4),
        (Attack, lambda n: {"bands": "N" * n}, 1, 64),
        (
            Definition,
            lambda n: {"on": "手番", "effects": [{"do": "解除", "statuses": ["律"] * n}]},
            1,
            12,
        ),
        (Definition, lambda n: {"least": {"lore": n}}, 0, 20),
        (UnitSheet, lambda n: {"budget": n}, 0, 999),
    ],
)
def test_a_field_is_accepted_between_its_limits(kind, written, least, most):
    tried = [accepts(kind, **written(n)) for n in (least - 1, least, most, most + 1)]
    assert tried == [False, True, True, False]


def test_a_scenario_has_at_most_two_hundred_definitions():
    own = [{"name": f"技{n}"} for n in range(201)]
    assert len(mission(pc(), abilities=own[:200]).abilities) == 200
    with pytest.raises(GyojiError):
        mission(pc(), abilities=own)


@pytest.mark.parametrize(("limit", "past"), [(1, 0), (99, 100)])
def test_a_copy_has_from_one_round_left_to_ninety_nine(limit, past):
    copy = {"art": "反閇歩法", "source": "f1"}
    assert convert(copy | {"left": limit}, Copy).left == limit
    with pytest.raises(ValidationError):
        convert(copy | {"left": past}, Copy)


@pytest.mark.parametrize(
    ("ground", "key", "values"),
    [
        ("...\n...\n..", "bad.map_row", {"row": 3, "length": 2, "width": 3}),
        ("..\n...\n....", "bad.map_row", {"row": 2, "length": 3, "width": 2}),
        (".XY", "bad.map_mark", {"row": 1, "mark": "X"}),
    ],
)
def test_a_fault_in_a_map_is_told_with_its_row(ground, key, values):
    assert fault(mission, pc("A1"), map=ground) == (key, values)


@pytest.mark.parametrize(
    ("sheet", "key", "values"),
    [
        ({"weapons": ["大型近接祭具"] * 3}, "bad.carry", {"over": 2}),
        ({"lore": 3, "shapes": list("一二三四五六")}, "bad.shapes", {"most": 5}),
        ({"attacks": [{"bands": "NHU", "reach": 2}]}, "bad.reach", {"least": 3}),
        ({"attacks": [{"ranged": True}]}, "bad.reach", {"least": 2}),
        ({"build": "ポイント", "lore": 3}, "bad.points", {"spent": 18, "most": 11}),
    ],
)
def test_a_fault_in_a_sheet_is_told_with_its_numbers(sheet, key, values):
    assert fault(mission, pc(**sheet)) == (key, values)


@pytest.mark.parametrize(
    ("kinds", "key"),
    [
        ((Kind.WEAPON, Kind.SUPPLY), "bad.weapon"),
        ((Kind.SUPPLY,), "bad.supply"),
        ((Kind.ART, Kind.GARB), "bad.kind"),
    ],
)
def test_a_name_of_the_wrong_kind_is_told_what_was_wanted(kinds, key):
    told, values = fault(book_of().find, "二刀流", *kinds)
    assert (told, values["kind"]["key"]) == (key, f"kind.{kinds[0].name.lower()}")


def test_a_kaii_may_carry_and_know_anything():
    greedy = {"weapons": ["大型近接祭具"] * 3, "skills": ["二刀流"], "supplies": ["名伏"] * 2}
    assert Table(kaii(**greedy), pc()).me.items == {"名伏": 6}


@pytest.mark.parametrize(
    ("scenes", "square", "fits"),
    [
        ([{"map": ".."}, {"map": "...."}], "D1", True),
        ([{"map": ".."}, {"map": "...."}], "E1", False),
        ([{"map": "..", "cast": ["鬼"]}, {"map": "....", "cast": ["鬼"]}], "D1", False),
        ([{"map": "....", "cast": ["鬼"]}, {"map": "..", "cast": ["鬼"]}], "D1", True),
        ([{"map": "...."}, {"map": ".."}, {"cast": ["鬼"]}], "D1", False),
        (
            [{"map": "..", "cast": ["鬼"], "places": [{"who": "鬼", "at": "B1"}]}, {"map": "...."}],
            "D1",
            True,
        ),
    ],
)
def test_a_sheets_square_is_on_the_map_of_the_first_scene_that_casts_it(scenes, square, fits):
    sheets = pc(""), kaii(square, offstage=True)
    if fits:
        assert story(*sheets, scenes=scenes).fighters[1].at == square
    else:
        assert fault(story, *sheets, scenes=scenes) == ("bad.off_map", {"square": square})


def test_a_sheet_written_out_leaves_out_what_is_usual():
    written = {"name": "甲", "body": 5, "attacks": ({"damage": "2"},)}
    written["abilities"] = ({"name": "技", "least": {"body": 4}},)
    assert to_builtins(conform(to_builtins(written), UnitSheet)) == written


def test_the_options_as_the_manual_gives_them():
    options = to_builtins(Options())
    assert {name: value for name, value in options.items() if value} == {
        **dict.fromkeys(("mirror_dolls", "full_name_veil", "pass_allies"), True),
        "growth_wall": 6,
        "barricade_toughness": 2,
        "barricade_armour": 1,
        "master_dispel": 6,
        "last_round": 50,
    }


def test_an_attack_or_a_definition_adds_nothing_that_is_not_written():
    attack, skill = Attack(), defined({"do": "ダメージ"})
    assert (attack.dice, attack.extra, attack.bonus, attack.halves, attack.pierce) == (0,) * 5
    assert (skill.stock, skill.batteries, skill.effects[0].amount) == (0, 0, 0)
    assert set(to_builtins(skill.least).values()) <= {0}
    assert not (UnitSheet(name="甲").boss or UnitSheet(name="甲").dispel_dice)


@pytest.mark.parametrize(
    ("effect", "wording", "remarks"),
    [
        ({"do": "ダメージ", "amount": 2}, "damage", ["spiritual"]),
        ({"do": "ダメージ", "dice": "1D6", "spiritual": False}, "damage_dice", ["physical"]),
        ({"do": "ダメージ", "dice": "1D6", "amount": 2}, "damage_sum", ["spiritual"]),
        (
            {"do": "ダメージ", "evadable": False, "times": 2},
            "damage",
            ["spiritual", "sure", "times"],
        ),
        ({"do": "ダメージ", "harder": 1, "times": 0}, "damage", ["spiritual", "harder", "times"]),
        ({"do": "回復"}, "heal_either", []),
        ({"do": "回復", "pool": "霊力"}, "heal", []),
        ({"do": "付与", "status": "律"}, "grant", []),
        ({"do": "付与", "status": "律", "rounds": 0}, "grant_open", []),
    ],
)
def test_a_verbs_sentence_mentions_only_what_it_has(effect, wording, remarks):
    [verb] = defined(effect).effects
    assert (verb.wording, list(verb.remarks())) == (wording, remarks)


@pytest.mark.parametrize(
    ("effects", "heals", "harms"),
    [
        ([{"do": "回復", "to": "目標"}], True, False),
        ([{"do": "回復", "to": "自分"}], False, False),
        ([{"do": "回復", "to": "味方"}], False, False),
        ([{"do": "誘引"}], False, True),
        ([{"do": "失う", "to": "目標"}], False, False),
        ([{"do": "失う"}, {"do": "回復", "to": "目標"}], False, False),
    ],
)
def test_whether_a_definition_only_heals_or_only_harms_its_targets(effects, heals, harms):
    skill = defined(*effects, aim="マス")
    assert (skill.only_heals, skill.only_harms) == (heals, harms)


@pytest.mark.parametrize(
    ("header", "parts"),
    [
        ({}, []),
        ({"cost": 1, "instead": True}, ["cost", "instead"]),
        ({"instead": "体力 > 1"}, ["instead_if"]),
        ({"aim": "一体", "among": "敵", "resist": "霊"}, ["one", "among", "resist"]),
    ],
)
def test_a_definitions_heading_has_only_the_parts_that_apply(header, parts):
    told = defined({"do": "回復"}, **header).heading().values["parts"]
    assert [part["key"] for part in told[1:]] == [f"heading.{part}" for part in parts]


@pytest.mark.parametrize(
    ("wanted", "needed"),
    [(["奥伝"], ["術", "用", "初伝", "奥伝"]), (["別"], ["別"]), (["初伝", "二刀流"], ["初伝"])],
)
def test_a_definition_brings_what_it_needs_and_an_art_its_own_ways(wanted, needed):
    own = [
        {"name": "術", "kind": "祓魔術"},
        {"name": "別", "kind": "祓魔術"},
        {"name": "用", "kind": "用法", "art": "術"},
        {"name": "初伝"},
        {"name": "奥伝", "after": "初伝", "art": "術"},
    ]
    book = book_of(mission(pc(), abilities=own).abilities)
    assert [each.name for each in book.needed(wanted)] == needed
