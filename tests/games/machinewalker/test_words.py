"""Each verb and value of the ability language, at its limits."""

import pytest
from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import use
from gyoji.engine.abilities.worth import worth
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.language import WORDS, Attribute, Status
from gyoji.games.machinewalker.rules.attributes import Clash
from tests.games.machinewalker.kit import HIT, MISS, battle, carrier, crew, mw, targets
from tests.support.script import Script

GUN = "Machine gun"


def duel(**scenario):
    """Two Diggers (armour 8), each with a vulcan (6 rounds), a gun (12) and bare hands."""
    return battle(mw("A", [2], GUN), mw("B", [4], GUN), **{"line": "......"} | scenario)


def scope(state, me, target, effect, clash=None):
    action = {"name": "技", "on": "行動", "target": "全員", "effects": [effect | {"to": "目標"}]}
    state.drop_caches()
    return Scope(WORDS, state, me, clash, conform(action, Attribute), targets=[target])


def apply(state, me, target, verb, *dice, clash=None, **fields):
    with Script(GAME, dice) as ref:
        use(ref, scope(state, me, target, {"do": verb, **fields}, clash))
    return ref


def firing(unit):
    return Clash(subject=unit, attacker=unit, part=unit.gear[1].part)


@pytest.mark.parametrize(
    ("verb", "amount", "level"),
    [
        ("損傷", None, 3),
        ("損傷", 3, 5),
        ("損傷", 0, 2),
        ("損傷", -1, 2),
        ("修理", None, 1),
        ("修理", 3, 0),
        ("修理", 0, 2),
        ("修理", -1, 2),
        ("ダメージ", None, 3),
        ("ダメージ", 3, 5),
        ("ダメージ", 0, 2),
    ],
)
def test_a_verb_moves_the_damage_level_by_one_unless_it_says_more(verb, amount, level):
    state, a, b = duel()
    b.damage, b.armour = 2, 1
    ref = apply(state, a, b, verb, **{} if amount is None else {"amount": amount})
    assert b.damage == level
    assert len(ref.told("afflicted") + ref.told("mended")) == (verb != "ダメージ" and level != 2)


def test_negative_damage_is_none():
    state, a, b = duel()
    assert apply(state, a, b, "ダメージ", amount=-3).told("unharmed")[0]["points"] == 0


@pytest.mark.parametrize("verb", ["損傷", "修理", "ダメージ"])
def test_a_unit_that_is_out_is_neither_harmed_nor_mended(verb):
    state, a, b = duel()
    at = scope(state, a, b, {"do": verb, "amount": 9})
    b.damage, b.out, (effect,) = 2, True, at.ability.effects
    with Script(GAME) as ref:
        WORDS.verbs[type(effect)].act(replace(at, referee=ref, recipient=b), effect)
    assert (b.damage, ref.events) == (2, [])


def test_a_repair_goes_to_a_carriers_worst_section_that_still_stands():
    state, ship = battle(carrier("A", [1]), rules=["carriers"])
    for section, level in zip(ship.compartments, (1, 6, 4, 2, 0, 0), strict=True):
        section.damage = level
    apply(state, ship, ship, "修理")
    assert [each.damage for each in ship.compartments] == [1, 6, 3, 2, 0, 0]


def statuses(state, unit):
    return list(Scope(WORDS, state, unit).values("状態"))


@pytest.mark.parametrize("status", list(Status))
def test_a_status_starts_and_ends(status):
    state, a, b = duel(rules=["sensors"])
    assert apply(state, a, b, "状態", status=status.value).told("status_on")
    assert (statuses(state, a), statuses(state, b)) == ([], [status])
    assert apply(state, a, b, "状態", status=status.value, ends=True).told("status_off")
    assert statuses(state, b) == []


def test_a_status_that_cannot_hold_is_not_given():
    state, a, ship = battle(mw("A", [1]), carrier("B", [3]), line="...#", rules=["carriers"])
    a.flying, a.at = True, (3, 0)
    for unit in (a, ship):
        apply(state, a, unit, "状態", status="転倒")
    apply(state, a, a, "状態", status="隠蔽中")
    apply(state, a, a, "状態", status="飛行中", ends=True)
    assert (statuses(state, a), statuses(state, ship)) == ([Status.FLYING], [])


@pytest.mark.parametrize(
    ("own", "jammed", "rounds"),
    [(True, [False, True, False], [6, 11, 0]), (False, [True, True, False], [5, 11, 0])],
)
def test_a_jam_or_a_loss_of_rounds_takes_the_weapon_in_use_or_else_every_gun(own, jammed, rounds):
    state, a, b = duel()
    unit = a if own else b
    apply(state, a, unit, "状態", clash=firing(a), status="作動不良")
    apply(state, a, unit, "増減", clash=firing(a), supply="弾薬", amount=-1)
    assert [(each.jammed, each.ammo) for each in unit.gear] == [*zip(jammed, rounds, strict=True)]


@pytest.mark.parametrize(
    ("amount", "fuel", "rounds", "points", "regained"),
    [(None, 4, 4, 4, 3), (-1, 2, 2, 2, 2), (-9, 0, 0, 0, 2), (8, 11, 11, 10, 9)],
)
def test_a_supply_stays_within_its_bounds(amount, fuel, rounds, points, regained):
    state, a, _ = duel()
    (pilot,) = crew(state, a)
    a.fuel, a.gear[1].ammo, pilot.ap, pilot.regained = 3, 3, 3, 2
    for supply in ("燃料", "弾薬", "行動力"):
        apply(state, a, a, "増減", supply=supply, **{} if amount is None else {"amount": amount})
    assert (a.fuel, a.gear[1].ammo, pilot.ap, pilot.regained) == (fuel, rounds, points, regained)


def test_a_full_tank_and_a_full_gun_take_no_more():
    state, a, _ = duel()
    for supply in ("燃料", "弾薬"):
        apply(state, a, a, "増減", supply=supply)
    assert (a.fuel, a.gear[1].ammo) == (24 * 60, 12)


@pytest.mark.parametrize(
    ("phase", "amount", "queued"), [("Bs", 1, 1), ("Bs", 0, 0), ("As", 1, 0), ("Cs", 1, 0)]
)
def test_a_pilot_given_an_action_joins_the_line_once_in_their_own_phase(phase, amount, queued):
    state, b = battle(mw("B", [1], side="Bs"))
    state.phase = phase
    for _ in range(2):
        apply(state, b, b, "増減", supply="行動力", amount=amount)
    assert state.queue == b.crew * queued


@pytest.mark.parametrize(
    ("amount", "column"), [(None, 4), (2, 5), (0, 3), (-1, 2), (-5, 1), (25, 3 + 20)]
)
def test_a_push_goes_away_and_a_pull_stops_at_the_puller(amount, column):
    state, a, b = duel(line="." * 30)
    ref = apply(state, a, b, "押す", **{} if amount is None else {"amount": amount})
    assert (b.at, len(ref.told("moves"))) == ((column, 0), column != 3)


def test_a_push_stops_at_a_wall_and_moves_nobody_who_is_outside():
    state, a, b = duel(line=".....#.")
    b.outside = True
    apply(state, a, b, "押す")
    assert b.at == (3, 0)
    b.outside = False
    apply(state, a, b, "押す", amount=3)
    assert b.at == (4, 0)


def test_recoil_pushes_the_holder_away_from_the_other_party():
    state, a, b = duel()
    apply(state, a, a, "押す", clash=Clash(subject=a, other=b))
    assert a.at == (0, 0)


@pytest.mark.parametrize(("fields", "target"), [({}, 40), ({"amount": -15}, 25)])
def test_a_check_is_plain_unless_it_has_a_modifier(fields, target):
    state, a, b = duel()
    assert targets(apply(state, a, b, "判定", HIT, skill="医療", **fields)) == [target]


def test_a_blow_is_stopped():
    state, a, _ = duel()
    apply(state, a, a, "無効", clash=(clash := firing(a)))
    assert clash.cancelled


@pytest.mark.parametrize(("attacking", "lasts"), [(True, "攻撃"), (False, "ターン")])
def test_a_modifier_lasts_for_the_attack_in_hand_or_else_the_turn(attacking, lasts):
    state, a, _ = duel()
    clash = firing(a) if attacking else Clash(subject=a)
    apply(state, a, a, "修正", clash=clash, stat="命中", amount=5)
    assert [mark.effect.lasts for mark in a.marks] == [lasts]


@pytest.mark.parametrize(
    ("effect", "levels"),
    [
        ({"do": "損傷", "amount": 2}, -2),
        ({"do": "ダメージ", "amount": 12}, -12 / 8),
        ({"do": "ダメージ", "amount": 99}, -6),
        ({"do": "ダメージ", "amount": -1}, 0),
        ({"do": "修理", "amount": 3}, 2),
        ({"do": "判定", "skill": "医療"}, 0),
    ],
)
def test_a_bot_weighs_damage_by_its_levels(effect, levels):
    state, a, _ = duel()
    a.damage = 2
    assert worth(scope(state, a, a, effect)) == levels


@pytest.mark.parametrize(
    ("effect", "good"),
    [
        *[
            ({"do": "修正", "stat": stat, "amount": 1}, stat != "被ダメージ")
            for stat in [
                "命中",
                "全判定",
                "与ダメージ",
                "被ダメージ",
                "装甲値",
                "移動力",
                "先攻",
                "体格差",
            ]
        ],
        *[({"do": "増減", "supply": supply}, True) for supply in ("弾薬", "燃料", "行動力")],
        ({"do": "押す"}, False),
        ({"do": "無効"}, True),
    ],
)
def test_a_bot_knows_help_from_harm_and_no_small_effect_is_worth_a_wreck(effect, good):
    state, a, _ = duel()
    found = worth(scope(state, a, a, effect))
    assert 0 < (found if good else -found) <= (1 if "amount" in effect else 2)


def test_to_a_bot_an_action_is_worth_a_level_and_demolition_nothing():
    state, a, _ = duel()
    effects = [
        {"do": "修正", "stat": "行動力", "amount": 3},
        {"do": "増減", "supply": "行動力", "amount": 3},
        {"do": "状態", "status": "転倒"},  # it takes an action to stand, or to clear a jam
        {"do": "状態", "status": "作動不良"},
        {"do": "修正", "stat": "建造物への威力", "amount": 50},
    ]
    assert [worth(scope(state, a, a, each)) for each in effects] == [3, 3, -1, -1, 0]


@pytest.mark.parametrize("status", list(Status))
def test_a_bot_values_a_status_only_where_it_changes_something(status):
    state, a, _ = duel(rules=["sensors"])

    def worths():
        effect = {"do": "状態", "status": status.value}
        return [worth(scope(state, a, a, effect | {"ends": ends})) for ends in (False, True)]

    starting, ending = worths()
    assert (starting > 0, ending) == (status in (Status.HIDDEN, Status.FLYING), 0)
    apply(state, a, a, "状態", status=status.value)
    assert worths() == [0, -starting]


@pytest.mark.parametrize(("allied", "levels"), [(True, 0), (False, 1)])
def test_a_bot_expects_its_own_side_to_pass_a_check_and_an_enemy_to_fail(allied, levels):
    state, a, b = duel()
    effects = [{"do": "判定", "skill": "耐久力"}, {"do": "損傷", "when": "結果.失敗"}]
    action = {"name": "毒", "on": "行動", "target": "全員"}
    ability = conform(action | {"effects": [each | {"to": "目標"} for each in effects]}, Attribute)
    assert worth(Scope(WORDS, state, a, None, ability, targets=[a if allied else b])) == levels


@pytest.mark.parametrize(("roll", "passed"), [(1, True), (HIT, True), (MISS, False), (100, False)])
@pytest.mark.parametrize("word", ["成功", "失敗"])
def test_a_critical_is_a_success_and_a_fumble_a_failure(roll, passed, word):
    state, a, _ = duel()
    effects = [{"do": "判定", "skill": "耐久力"}, {"do": "損傷", "when": f"結果.{word}"}]
    action = {"name": "毒", "on": "行動", "effects": [each | {"to": "自分"} for each in effects]}
    with Script(GAME, [roll]) as ref:
        use(ref, Scope(WORDS, state, a, None, conform(action, Attribute)))
    assert a.damage == (passed == (word == "成功"))


@pytest.mark.parametrize(
    "fact",
    [
        "ダメージレベル = 2 かつ damage_level = 2",
        "装甲値 = 8 かつ パワー = 4 かつ 行動力 = 3 かつ 燃料 = 1440",
        "種別 = MW かつ 環境 = 通常 かつ スケール = MW かつ 地形 = 「砂漠」",
        "距離 = 2 かつ 相手.距離 = 2 かつ 自分.距離 = 0",
        "技能(「MW射撃」) = 3 かつ 技能(「なし」) = 0",
        "能力値(「操手」) = 30 かつ 能力値(「なし」) = 0",
        "使用武器 = 「マシンガン」 かつ 弾薬 = 12 かつ 攻撃の属性 = 「機銃」",
        "射撃攻撃 かつ クリティカル命中 かつ 与えたレベル = 3 かつ 判定技能 = 「MW射撃」",
    ],
)
def test_the_values_of_a_unit_that_is_shooting(fact):
    state, a, b = duel(line=".d....")
    a.damage, crew(state, a)[0].ap = 2, 3
    clash = replace(firing(a), other=b, critical=True, levels=3, skill="MW射撃")
    assert Scope(WORDS, state, a, clash).holds(fact)


def test_the_values_of_an_attack_are_empty_without_one():
    state, a, b = duel()
    idle, struck = Scope(WORDS, state, a), Scope(WORDS, state, b, firing(a))
    assert not any(
        map(idle.holds, ("格闘攻撃", "射撃攻撃", "クリティカル命中", "与えたレベル != 0"))
    )
    assert not any(map(struck.holds, ("格闘攻撃", "使用武器 = 「マシンガン」", "弾薬 = 12")))
    punch = Scope(WORDS, state, a, replace(firing(a), part=a.gear[2].part))
    assert (punch.holds("格闘攻撃"), punch.holds("射撃攻撃")) == (True, False)


def test_everyone_is_ones_own_side_and_the_enemies_that_one_perceives():
    units = [
        mw(name, [1], hidden=name in ("A", "C"), side=name[0] * 2)
        for name in ["A", "B", "B2", "C", "D"]
    ]
    state, _, b, *_ = battle(*units, rules=["sensors"])
    people = Scope(WORDS, state, b).people
    named = [[unit.name for unit in people(word)] for word in ("敵", "全員", "自分以外")]
    assert named == [["D"], ["B", "B2", "D"], ["B2", "D"]]
