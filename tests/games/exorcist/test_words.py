"""Each value and verb of a definition does what the manual's table says."""

import pytest

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.state import Made
from gyoji.games.exorcist.model.terms import Art
from gyoji.games.exorcist.rules import aiming
from gyoji.games.exorcist.rules.attacks import aim
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss, pc
from tests.games.looking import asked, questions
from tests.support.script import Script

SWORD, RIFLE = "中型近接祭具", "中型遠隔祭具"


def reading(table, blow=None):
    scope = aiming.scope(table.state, table.me, table.me.sheet.book["形代"])
    scope.targets, scope.situation.within = [table.foe], blow
    return scope


def knowing(*effects, me=None, foe=None, others=(), map=None, **header):
    """A table whose first fighter has a skill 技, used on their turn unless `header` says."""
    skill = {"name": "技", "on": "手番", "effects": list(effects)} | header
    sheets = pc(skills=["技"], **me or {}), *others, kaii(**foe or {})
    return Table(*sheets, abilities=[skill], map=map)


def on_the_foe(*effects, dice=(), **more):
    table = knowing(*effects, aim="一体", reach=9, **more)
    return table, table.do(Treat("技", table.foe, None), dice)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        *{"体": 5, "霊": 6, "巧": 3, "術": 2, "体力": 4, "霊力": 2}.items(),
        *{"体力上限": 5, "霊力上限": 6, "回避ダイス": 7, "装甲": 1, "機動力": 3}.items(),
        *{"目標.強度": 30, "目標.霊力": 30, "目標.穢装": 2, "目標.距離": 3}.items(),
        *{"距離(目標, 自分)": 3, "所持数(「名伏」)": 3, "目標.所持数(「形代」)": 0}.items(),
        *{"移動済み": 0, "直進": 0, "目標.配分": 0, "数(状態)": 0, "数(祭具)": 0}.items(),
    ],
)
def test_a_number_that_an_expression_reads(expression, value):
    me = caster("術絡祈祷", 2, body=5, finesse=3, garb="中装", supplies=["名伏"])
    table = Table(me, kaii("F5", armour=2))
    table.me.hp, table.me.mp = 4, 2
    assert reading(table).value(expression, int) == value


@pytest.mark.parametrize(
    ("fact", "square", "holds"),
    [
        *((f"目標.{fact}", "B1", True) for fact in ("界異", "ボス", "見える")),
        *((f"目標.{fact}", "E1", False) for fact in ("見える", "回避する", "前に効いた", "中心")),
        *((fact, "B1", False) for fact in ("界異", "ボス", "近接", "出目(1)", "修得(「二刀流」)")),
        *((fact, "B1", True) for fact in ("回避する", "修得(「回避体術」)")),
    ],
)
def test_a_fact_that_an_expression_reads(fact, square, holds):
    table = Table(pc("A1", skills=["回避体術"]), kaii(square, boss=True), map="..#..")
    assert reading(table).holds(fact) == holds


@pytest.mark.parametrize(
    ("weapon", "first", "facts"),
    [
        (SWORD, True, {"近接", "一撃目", "攻撃集中"}),
        ("霊的遠隔祭具", False, {"遠隔", "霊的", "攻撃集中"}),
    ],
)
def test_the_facts_of_a_blow(weapon, first, facts):
    table = Table(pc(weapons=[weapon]), kaii())
    scope = reading(table, aim(table.state, table.me, table.mode(weapon), table.foe, first))
    assert set(filter(scope.holds, ("近接", "遠隔", "霊的", "一撃目", "攻撃集中"))) == facts
    assert scope.values("祭具") == [weapon]


def test_a_move_is_counted_for_the_mover_alone_and_is_straight_only_in_one_line():
    table = Table(pc(move=5), kaii("L10"))
    table.move("C5")
    assert [reading(table).number(word) for word in ("移動済み", "直進")] == [2, 2]
    table.move("D5")
    assert [reading(table).number(word) for word in ("移動済み", "直進")] == [3, 0]
    table.me = table.foe
    assert reading(table).number("移動済み") == 0


@pytest.mark.parametrize(
    ("written", "dice", "dealt"),
    [
        ({"amount": 3}, [], 3),
        ({"amount": -3}, [], 0),
        ({"dice": "1D6"}, [4], 4),
        ({"dice": "1D6", "amount": 2}, [4], 6),
        ({"amount": 3, "spiritual": False}, [], 3 - 1),
        ({"amount": 1, "times": 3}, [], 3),
        ({"amount": 1, "times": 25}, [], 20),
    ],
)
def test_the_damage_verb(written, dice, dealt):
    table, _ = on_the_foe({"do": "ダメージ"} | written, dice=dice, foe={"armour": 1})
    assert table.foe.hp == 30 - dealt


@pytest.mark.parametrize(
    ("written", "evasions"),
    [({}, [(2, "normal")]), ({"harder": 1}, [(3, "hard")]), ({"evadable": False}, [])],
)
def test_damage_is_evaded_unless_it_says_not(written, evasions):
    effect, foe = {"do": "ダメージ", "amount": 2} | written, {"evades": True, "body": 9}
    _, ref = on_the_foe(effect, dice=miss(sum(dice for dice, _ in evasions)), foe=foe)
    assert checks(ref, "evade") == evasions


@pytest.mark.parametrize(
    ("written", "hp", "mp"),
    [
        ({"do": "回復"}, 3, 2),
        ({"do": "回復", "pool": "霊力", "amount": 9}, 2, 4),
        ({"do": "回復", "amount": -1}, 2, 2),
        ({"do": "失う", "to": "自分"}, 1, 2),
        ({"do": "失う", "to": "自分", "pool": "霊力"}, 2, 1),
        ({"do": "失う", "to": "自分", "amount": -1}, 2, 2),
    ],
)
def test_healing_and_losing(written, hp, mp):
    table = knowing(written)
    table.me.hp = table.me.mp = 2
    table.do(Use("技"))
    assert (table.me.hp, table.me.mp) == (hp, mp)


@pytest.mark.parametrize(
    ("amount", "left", "told"),
    [({}, 2, "stripped"), ({"amount": -9}, 0, "stripped"), ({"amount": 200}, 99, "gained")],
)
def test_evasion_dice_shift_between_none_and_ninety_nine(amount, left, told):
    table, ref = on_the_foe({"do": "回避ダイス増減"} | amount, foe={"evades": True})
    assert (table.foe.evasion, ref.told(f"evade.{told}")[0]["left"]) == (left, left)


def test_one_who_does_not_evade_gains_no_dice():
    table, ref = on_the_foe({"do": "回避ダイス増減", "amount": 2})
    assert (table.foe.evasion, ref.told("evade.gained")) == (0, [])


@pytest.mark.parametrize(
    ("written", "left", "timed", "amount"),
    [({}, 1, True, 2), ({"rounds": 0, "amount": 5}, 1, False, 5), ({"rounds": 150}, 99, True, 2)],
)
def test_a_status_is_given_for_its_rounds_with_its_amount(written, left, timed, amount):
    table, _ = on_the_foe({"do": "付与", "status": "凝", "to": "目標"} | written)
    effect = table.foe.effects["凝"]
    assert (effect.left, bool(effect.clock), effect.amount) == (left, timed, amount)


@pytest.mark.parametrize(
    ("written", "start", "end"),
    [
        ({"do": "押し飛ばす"}, "B1", "C1"),
        ({"do": "押し飛ばす", "amount": 9}, "B1", "D1"),
        ({"do": "押し飛ばす"}, "D1", None),
        ({"do": "引き寄せる"}, "C1", "B1"),
        ({"do": "引き寄せる"}, "B2", None),
    ],
)
def test_a_push_stops_at_what_is_in_the_way_and_a_pull_ends_beside_one(written, start, end):
    table, ref = on_the_foe(written, me={"at": "A1"}, foe={"at": start}, map="....O.\n......")
    assert [told["end"] for told in ref.told("move.put")] == ([end] if end else [])
    assert table.foe.at == at(end or start)


def test_a_modifier_before_an_attack_changes_that_blow_alone():
    dice = {"do": "修正", "stat": "攻撃ダイス", "amount": 2}
    table = knowing(dice, on="攻撃判定の前", me={"weapons": ["小型近接祭具"]})
    assert checks(table.strike("小型近接祭具/連撃", miss(8)), "attack") == [
        (5, "easy"),
        (3, "easy"),
    ]
    assert not table.me.marks


@pytest.mark.parametrize(("amount", "armour"), [(2, 2), (-5, 0), (500, 99)])
def test_a_varying_stat_stays_between_none_and_ninety_nine(amount, armour):
    table = knowing({"do": "修正", "stat": "装甲", "amount": amount, "when": "体力 > 0"}, on="常時")
    assert next(n.value for n in GAME.numbers(table.state, table.me) if n.key == "armour") == armour


@pytest.mark.parametrize(
    ("stat", "amount", "field", "value"),
    [
        *(("体", -9, "体", 0), ("体", 200, "体", 99), ("術", 1, "術", 1)),
        *(("体力上限", -9, "hp", 1), ("体力上限", 999, "hp", 999)),
        *(("霊力上限", -9, "mp", 1), ("霊力上限", 999, "mp", 999)),
        *(("機動力", -9, "move", 0), ("機動力", 200, "move", 99), ("装甲", -9, "armour", 0)),
        *(("回避ダイス", -9, "evasion", 0), ("回避ダイス", 200, "evasion", 99)),
    ],
)
def test_a_fixed_stat_stays_within_its_bounds(stat, amount, field, value):
    it = knowing({"do": "修正", "stat": stat, "amount": amount}, on="常時").profile
    assert (it.stats[field] if field in it.stats else getattr(it, field)) == value


@pytest.mark.parametrize(("amount", "pool"), [(-9, 1), (200, 99)])
def test_an_attack_has_from_one_die_to_ninety_nine(amount, pool):
    effect = {"do": "修正", "stat": "近接ダイス", "amount": amount}
    assert knowing(effect, on="常時", me={"weapons": [SWORD]}).mode(SWORD).pool == pool


@pytest.mark.parametrize(
    ("trigger", "evasion", "life", "fires"),
    [
        *(("回避された時", [6], 30, True), ("回避された時", [1], 30, False)),
        *(("命中した後", [6], 30, False), ("命中した後", [1], 30, True)),
        *(("命中した後", [1], 3, False), ("倒した時", [1], 3, True), ("倒した時", [1], 4, False)),
    ],
)
def test_an_attackers_triggers(trigger, evasion, life, fires):
    foe = {"evades": True, "toughness": life}
    table = knowing({"do": "回復"}, on=trigger, me={"weapons": [SWORD]}, foe=foe)
    table.me.hp = 1
    table.strike(SWORD, [*hit(4), *evasion], evade=[1])
    assert table.me.hp == 1 + fires


def test_an_attack_is_not_rolled_at_one_who_has_just_fallen():
    strike_first = {"do": "ダメージ", "amount": 30}
    table = knowing(strike_first, on="攻撃判定の前", me={"weapons": [SWORD]})
    assert checks(table.strike(SWORD, []), "attack") == []


@pytest.mark.parametrize(("mp", "offered"), [(3, True), (2, False)])
def test_a_skills_cost_may_not_empty_mp(mp, offered):
    table = knowing({"do": "回復"}, cost=2, instead=True)
    table.me.mp = mp
    assert bool(table.offered(Use, item="技")) == offered


def test_a_skill_is_paid_for_and_takes_the_attack_if_it_says_so():
    table = knowing({"do": "回復"}, cost=1, instead="体力 > 0")
    table.do(Use("技"))
    assert (table.me.mp, table.state.turn.attacked, table.offered(Use)) == (3, True, [])


WARD = {"name": "返し", "kind": "祓魔術", "on": "ダメージを受ける前", "optional": True, "cost": 2}
WARD["effects"] = [{"do": "修正", "stat": "受けるダメージ", "amount": -2}]


@pytest.mark.parametrize(("check", "taken"), [(hit(7), 1), (miss(7), 3)])
def test_an_art_that_is_a_reaction_is_paid_for_and_rolled(check, taken):
    table = Table(kaii(), caster("返し"), abilities=[WARD])
    table.strike("#1", [*hit(3), *check, 3], evade=[0], ability=["返し"])
    assert (table.foe.hp, table.foe.mp) == (4 - taken, 4)


@pytest.mark.parametrize("bar", ["sealed", "banned"])
def test_an_art_that_is_a_reaction_can_be_barred(bar):
    banned = ["返し"] if bar == "banned" else []
    table = Table(kaii(), caster("返し"), abilities=[WARD], banned_arts=banned)
    if bar == "sealed":
        grant(Script(GAME), table.state, table.foe, "封術", table.me, 1)
    assert asked(table.strike("#1", [*hit(3), 3], evade=[0]), "ability") == []


@pytest.mark.parametrize(("shares", "total"), [(0, 1), (3, 3), (50, 20)])
def test_from_one_share_to_twenty_go_to_the_nearest_by_default(shares, total):
    bolt, far = {"do": "ダメージ", "amount": "目標.配分"}, kaii("F3", "遠")
    table = knowing(bolt, aim="配分", reach=3, among="敵", shares=shares, others=[far])
    table.do(Use("技"))
    assert [unit.hp for unit in table.units[1:]] == [30, 30 - total]


@pytest.mark.parametrize(
    ("effect", "usual"),
    [
        ({"do": "回復", "to": "目標"}, ["甲"]),
        ({"do": "失う"}, ["鬼"]),
        ({"do": "付与", "to": "目標", "status": "呪縛"}, ["鬼"]),
        ({"do": "付与", "to": "目標", "status": "律"}, ["甲"]),
    ],
)
def test_of_those_around_foes_are_proposed_for_harm_and_friends_for_help(effect, usual):
    [question] = questions(knowing(effect, aim="周囲").do(Use("技")), "bless")
    assert ([each.name for each in question.default()], question.least) == (usual, 0)


@pytest.mark.parametrize(("roll", "hp"), [(hit(2, 5), 30), (hit(2, 4), 29)])
def test_a_target_resists_with_the_stat_named(roll, hp):
    foe = {"evades": True}
    table, _ = on_the_foe({"do": "失う"}, dice=roll, resist="巧", harder=1, foe=foe)
    assert (table.foe.hp, table.foe.cursed_by) == (hp, ["f1"] * (30 - hp))


def test_unravelling_takes_the_made_items_and_says_so():
    table = knowing({"do": "術を解く"}, aim="一体")
    table.foe.made = [Made(SWORD, 0, 2), Made("呪瘤檀", 1, 2), Made("名伏", 0, 2)]
    assert len(table.do(Treat("技", table.foe, None)).told("shaping.gone")) == 2


@pytest.mark.parametrize("art", [art.value for art in Art])
def test_any_art_is_replaced_by_a_definition_of_its_name(art):
    own = {"name": art, "kind": "祓魔術", "on": "手番", "cost": 3, "effects": [{"do": "回復"}]}
    table = Table(caster(art), caster("反閇歩法", at="C4", name="乙"), kaii(), abilities=[own])
    table.me.hp = 1
    assert [cast.cost for cast in table.offered(Cast) if not cast.way] == [3]
    table.cast()
    assert (table.me.hp, table.me.copies, table.me.omens, table.state.things) == (2, [], [], [])


def test_an_extension_skill_is_replaced_by_a_definition_of_its_name():
    own = {"name": "加護防壁・鉾", "art": "加護防壁", "on": "手番", "cost": 3}
    own["effects"] = [{"do": "回復"}]
    table = Table(caster("加護防壁", 1, "加護防壁・鉾"), kaii(), abilities=[own])
    assert [(cast.way, cast.cost) for cast in table.offered(Cast)] == [
        (None, 1),
        ("加護防壁・鉾", 3),
    ]


def test_any_definition_can_have_its_holder_roll_twice():
    twice = {"do": "修正", "stat": "二度振り"}
    table = knowing(twice, on="常時", me={"weapons": [SWORD]})
    table.strike(SWORD, [*miss(4), *hit(4)])
    assert table.foe.hp == 27


@pytest.mark.parametrize(("status", "offered"), [("律", True), ("傀儡", False)])
def test_a_puppet_cannot_be_made_to_see_ahead(status, offered):
    table = Table(caster("後々先々", 1, "後々先々・短"), kaii())
    grant(Script(GAME), table.state, table.me, status, table.foe, 1)
    assert bool(table.offered(Cast)) == offered
