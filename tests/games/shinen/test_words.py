"""Each of the game's words in the ability language: what it reads, does and is worth to a bot."""

from typing import get_args

import msgspec
import pytest

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.worth import worth
from gyoji.engine.reading import conform
from gyoji.games.shinen.model.definitions import Trait
from gyoji.games.shinen.model.effects import WORDS, Effect
from gyoji.games.shinen.model.sheet import Rating, Skill
from gyoji.games.shinen.model.terms import Ability, Duration
from gyoji.games.shinen.rules.blows import Blow
from gyoji.games.shinen.rules.checks import Check, make
from gyoji.games.shinen.rules.powers import Happening
from tests.games.shinen.table import ONE, THREE, TWO, duel, script

cases = pytest.mark.parametrize
VERBS = {verb.__struct_config__.tag: verb for verb in get_args(Effect.__value__)}


def scope(effect, **before):
    """甲 is about to do an effect to 乙, who is armed, and otherwise as `before` says."""
    state, a, b = duel()
    for field, value in before.items():
        setattr(b, field, value)
    written = {"name": "術", "on": "ターン開始時", "effects": [{"to": "目標", **effect}]}
    return Scope(WORDS, state, a, Happening(subject=a), conform(written, Trait), None, [b])


def done(effect, dice=(), **before):
    at = scope(effect, **before)
    with script(dice) as at.referee:
        perform(at, at.ability.effects)
    return at


@cases(
    ("tag", "harmful", "defaults"),
    [
        ("ダメージ", True, {"mental": False, "effect": 1, "pierces": 0}),
        ("直接ダメージ", True, {"mental": False, "amount": 1}),
        ("回復", False, {"mental": False, "amount": 1}),
        ("抵抗", True, {"skill": "意志", "target": 12, "name": "失敗者"}),
        ("状態付与", True, {}),
        ("状態解除", False, {}),
        ("引く", False, {"amount": 1}),
        ("捨てる", True, {"amount": 1}),
        ("奪う", True, {"amount": 1}),
        ("フリーアクション", False, {"amount": 1}),
        ("鎧を削る", True, {"amount": 1, "every_layer": False}),
        ("硬度を削る", True, {"amount": 10}),
        ("寿命を削る", False, {"amount": 1}),
        ("運命", False, {}),
        ("夢歩き", False, {"amount": 0}),
    ],
)
def test_a_verb_has_its_defaults_and_only_a_harmful_one_goes_to_the_foe(tag, harmful, defaults):
    given = {field.name: field.default for field in msgspec.structs.fields(VERBS[tag])}
    assert (VERBS[tag].harmful, {name: given[name] for name in defaults}) == (harmful, defaults)


@cases(
    ("effect", "wording"),
    [
        ({"do": "回復"}, "heal_life"),
        ({"do": "回復", "mental": True}, "heal_mind"),
        ({"do": "鎧を削る"}, "corrode"),
        ({"do": "鎧を削る", "every_layer": True}, "corrode_all"),
    ],
)
def test_a_switch_changes_a_verbs_sentence(effect, wording):
    assert scope(effect).ability.effects[0].wording == wording


@cases(
    ("effect", "dice", "before", "after", "told"),
    [
        ({"do": "ダメージ", "effect": 2}, [4, 5], {}, {"life": 21}, "blow.dice"),
        ({"do": "ダメージ", "effect": -1}, [], {}, {"life": 30}, "wound.none"),
        ({"do": "ダメージ", "effect": 16}, [1] * 15, {}, {"life": 15}, "effect.strikes"),
        ({"do": "ダメージ"}, [7], {"layers": [3]}, {"life": 26}, "blow.absorbed"),
        ({"do": "ダメージ", "pierces": 1}, [7], {"layers": [3]}, {"life": 23}, "blow.pierced"),
        ({"do": "ダメージ"}, [], {"out": True}, {"life": 30}, None),
        ({"do": "直接ダメージ", "amount": 4}, [], {}, {"life": 26, "mind": 20}, "wound.life"),
        ({"do": "直接ダメージ", "mental": True}, [], {}, {"life": 30, "mind": 19}, "wound.mind"),
        ({"do": "直接ダメージ", "amount": -1}, [], {}, {"life": 30}, "wound.none"),
        ({"do": "直接ダメージ", "amount": 1000}, [], {}, {"life": 30 - 999}, "wound.died"),
        ({"do": "回復"}, [], {"life": 1, "mind": 5}, {"life": 2, "mind": 5}, "effect.life"),
        ({"do": "回復"}, [], {"life": 0, "berserk": True}, {"life": 1}, "effect.life"),
        ({"do": "回復"}, [], {"life": 0, "out": True}, {"life": 0}, None),
        ({"do": "回復"}, [], {"life": -1, "out": True}, {"life": -1}, None),
        (
            {"do": "回復", "mental": True},
            [],
            {"life": 1, "mind": 0, "out": True},
            {"life": 1, "mind": 1, "out": False},
            "effect.mind",
        ),
        ({"do": "抵抗"}, [3, 4], {}, {}, "check.success"),
        ({"do": "抵抗"}, [3, 3], {}, {}, "check.failure"),
        ({"do": "抵抗"}, [], {"out": True}, {}, None),
        ({"do": "状態付与", "condition": "転倒"}, [], {}, {"prone": True}, "blow.knocked_down"),
        ({"do": "状態付与", "condition": "転倒"}, [], {"out": True}, {"prone": False}, None),
        (
            {"do": "状態付与", "condition": "武器落とし"},
            [],
            {"weapon_hardness": 0},
            {"disarmed": False},
            None,
        ),
        ({"do": "状態解除", "condition": "転倒"}, [], {}, {"prone": False}, None),
        (
            {"do": "状態解除", "condition": "転倒"},
            [],
            {"prone": True, "berserk": True},
            {"prone": False, "berserk": True},
            "effect.relieved",
        ),
        (
            {"do": "引く", "amount": 3},
            [2],
            {"hand": [1] * 5},
            {"hand": [1] * 5 + [2]},
            "drew.cards",
        ),
        ({"do": "捨てる"}, [], {"hand": [TWO, ONE]}, {"hand": [TWO]}, "discarded.cards"),
        ({"do": "捨てる"}, [], {}, {"hand": []}, None),
        ({"do": "奪う"}, [2], {"hand": [ONE, TWO]}, {"hand": [ONE]}, "stole.cards"),
        ({"do": "奪う", "amount": 3}, [], {"hand": [ONE, ONE]}, {"hand": []}, "stole.cards"),
        ({"do": "フリーアクション", "amount": -2}, [], {"free": 1}, {"free": 0}, "effect.hastened"),
        ({"do": "フリーアクション", "amount": 100}, [], {}, {"free": 99}, "effect.hastened"),
        ({"do": "鎧を削る"}, [], {"layers": [1, 3]}, {"layers": [1, 2]}, "armour.corroded"),
        ({"do": "鎧を削る"}, [], {"layers": [1, 1]}, {"layers": [0, 1]}, "armour.layer_lost"),
        ({"do": "鎧を削る"}, [], {"layers": [1]}, {"layers": [0]}, "armour.destroyed"),
        ({"do": "鎧を削る"}, [], {}, {"layers": [0]}, None),
        ({"do": "鎧を削る", "amount": 0}, [], {"layers": [2]}, {"layers": [2]}, None),
        ({"do": "硬度を削る"}, [], {}, {"weapon_hardness": 15}, "gear.worn"),
        ({"do": "硬度を削る"}, [], {"weapon_hardness": 9}, {"weapon_hardness": 0}, "gear.broken"),
        ({"do": "硬度を削る"}, [], {"weapon_hardness": 0}, {"weapon_hardness": 0}, None),
        ({"do": "寿命を削る"}, [], {"years_left": 3}, {"years_left": 2}, "years.spent"),
        ({"do": "運命"}, [7], {}, {}, "fate.gained"),
        ({"do": "夢歩き"}, [], {}, {}, "dream.no_card"),
    ],
)
def test_what_a_verb_does(effect, dice, before, after, told):
    at = done(effect, dice, **before)
    assert {field: getattr(at.recipient, field) for field in after} == after
    assert at.ref.told(told) if told else not at.ref.events


def test_a_layer_that_is_only_worn_is_not_said_to_be_lost():
    at = done({"do": "鎧を削る", "every_layer": True}, layers=[3, 0])
    assert [event.key for event in at.ref.events] == ["armour.corroded"]


@cases(("mental", "key", "left"), [(False, "effect.life", 30), (True, "effect.mind", 20)])
def test_healing_tells_what_was_regained(mental, key, left):
    at = done({"do": "回復", "amount": 5, "mental": mental}, life=28, mind=18)
    assert at.ref.told(key) == [{"who": "乙", "amount": 2, "left": left}]


@cases(("to", "dealt"), [("目標", 3), ("自分", 0)])
def test_only_damage_to_others_counts_as_dealt(to, dealt):
    assert done({"do": "直接ダメージ", "amount": 3, "to": to}).situation.damage == dealt


def test_a_resistance_that_succeeds_asks_for_no_card():
    assert not done({"do": "抵抗"}, [6, 6], hand=[ONE], years_left=9).ref.asked


def test_a_modifier_given_at_a_trigger_lasts_for_the_round():
    [mark] = done({"do": "修正", "stat": "判定"}).recipient.marks
    assert mark.effect.lasts is Duration.ROUND


@cases(
    ("effect", "before", "good"),
    [
        ({"do": "ダメージ", "effect": 3}, {}, -3 * 5.5),  # the mean of a D10
        ({"do": "ダメージ", "effect": 3}, {"layers": [3, 2]}, -3 * 1.5),
        ({"do": "ダメージ", "effect": 3}, {"layers": [9]}, -3 * 0.5),
        ({"do": "ダメージ", "effect": 2, "mental": True}, {"layers": [9]}, -6),
        ({"do": "直接ダメージ", "amount": 4}, {}, -4),
        ({"do": "回復", "amount": 4}, {}, 0),
        ({"do": "回復", "amount": 4}, {"life": 35}, 0),
        ({"do": "回復", "amount": 4}, {"life": 10}, 8),  # two thirds of the way to falling
        ({"do": "回復", "amount": 4}, {"life": 28}, 0.4),
        ({"do": "回復", "amount": 4, "mental": True}, {"mind": 0}, 12),
        ({"do": "抵抗"}, {}, 0),
        ({"do": "状態付与", "condition": "転倒"}, {}, -5),  # two actions
        ({"do": "状態付与", "condition": "転倒"}, {"prone": True}, 0),
        ({"do": "状態解除", "condition": "転倒"}, {"prone": True}, 5),
        ({"do": "状態解除", "condition": "転倒"}, {}, 0),
        ({"do": "状態付与", "condition": "狂乱"}, {}, 0.5),
        ({"do": "状態付与", "condition": "狂乱"}, {"life": 1, "mind": 1}, 3),
        ({"do": "状態付与", "condition": "狂乱"}, {"mind": 0}, -8),
        ({"do": "引く", "amount": 3}, {"hand": [ONE] * 4}, 5),
        ({"do": "捨てる", "amount": 3}, {"hand": [ONE] * 2}, -5),
        ({"do": "奪う", "amount": 3}, {"hand": [ONE] * 4}, -15),
        ({"do": "フリーアクション", "amount": 3}, {}, 7.5),
        ({"do": "鎧を削る", "amount": 5}, {"layers": [3, 1]}, -6),
        ({"do": "硬度を削る", "amount": 12}, {}, -2.4),
        ({"do": "硬度を削る", "amount": 99}, {}, -4),
        ({"do": "硬度を削る"}, {"disarmed": True}, 0),
        ({"do": "寿命を削る", "amount": 3}, {}, -7.5),
        *(
            ({"do": "修正", "stat": stat}, {}, good)
            for stat, good in {
                "効果値": 8,
                "フリーアクション": 5,
                "吸収値": 3,
                "判定": 2,
                "貫通": 1,
            }.items()
        ),
    ],
)
def test_what_a_verb_is_worth_to_its_recipient(effect, before, good):
    assert -worth(scope(effect, **before)) == pytest.approx(good)


@cases(
    ("expression", "value"),
    [
        ("生命力", 11),
        ("精神力", 12),
        ("最大生命力", 30),
        ("最大精神力", 20),
        ("手札", 3),
        ("残り寿命", 13),
        ("鎧", 5),
        ("[体格, 反応, 知性, 意志, 社会]", [1, 2, 3, 4, 7]),
        ("技能値(「歌」)", 8),
        ("技能値(「舞」)", 3),
        ("状態 = 転倒", True),
        ("状態 = 狂乱", False),
        ("技能", None),
        ("達成値", None),
        ("成功", False),
        ("精神攻撃", False),
        ("ダメージ", 0),
    ],
)
def test_what_a_value_reads(expression, value):
    stats = {"physique": 1, "reflex": 2, "intellect": 3, "will": 4, "society": 7}
    state, a, _ = duel({"skills": (Skill(8, name="歌"),), "armour": (3, 2), **stats})
    a.life, a.mind, a.years_left, a.hand, a.prone = 11, 12, 13, [ONE, TWO, THREE], True
    assert Scope(WORDS, state, a).value(expression, None) == value


@cases(("dice", "total", "succeeded"), [([3, 3], 12, True), ([2, 3], 11, False)])
def test_a_check_is_read_once_it_is_rolled(dice, total, succeeded):
    state, a, b = duel()
    check = Check(a, Ability.DODGE, Rating(), 12)
    at = Scope(WORDS, state, a, Happening(check=check, blow=Blow(b, a, 1, mental=True), damage=4))
    words = ("技能", "精神攻撃", "ダメージ", "達成値", "成功")
    assert [at.value(word, None) for word in words] == ["回避", True, 4, None, False]
    with script(dice) as ref:
        make(ref, state, check)
    assert [at.value(word, None) for word in words[3:]] == [total, succeeded]


@cases(("word", "part", "value"), [("鎧", "armour", 3), ("意志", "will", 5)])
def test_a_closed_sheet_is_read_by_a_rule_in_play_but_not_by_a_menu(word, part, value):
    state, a, b = duel(second={"armour": (3,)})
    state.story.closed[b.id] = []

    def read(situation=None, ref=None):
        return Scope(WORDS, state, a, situation, None, ref, [b]).value(f"目標.{word}", int)

    assert (read(), read(Happening()), read(ref=script())) == (None, value, value)
    state.show_ability(b, part)
    assert read() == value
