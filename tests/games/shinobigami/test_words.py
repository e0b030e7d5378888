"""Each word of the language: what a value reads, what a verb is worth, and how a header is said."""

import re
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import fields

from gyoji.engine.abilities.values import COMMON
from gyoji.engine.abilities.worth import worth
from gyoji.engine.reading import conform, parse_toml, type_of
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model import choices, sheet
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.sentences import gist
from gyoji.games.shinobigami.model.ninpo.shorthand import When
from gyoji.games.shinobigami.model.ninpo.words import WORDS
from gyoji.games.shinobigami.model.situations import Action, Check, Landed, Situation
from gyoji.games.shinobigami.model.state import Encore, Harm, Info, Ninja
from gyoji.games.shinobigami.model.terms import Ailment, DamageKind, Grade, Purpose, SkillField
from gyoji.games.shinobigami.rules.conditions import scope
from gyoji.text.typed import fold
from tests.games.shinobigami.dojo import CLIMAX, MELEE, arena, knowing, ougi_of, with_ougi


def defined(text, kind="サポート"):
    return conform({"name": "術", "type": kind} | parse_toml(text.replace("; ", "\n")), Ninpo)


@pytest.fixture
def table():
    """A, at plot 5, is hurt and has spent 2. B is an enemy with a tool. C is A's absent ally."""
    own = [
        {"name": "血刃", "type": "攻撃", "life_price": 2, "effects": [{"do": "逆凪"}]},
        {"name": "祈祷", "type": "サポート", "effects": [{"do": "回復"}]},
    ]
    state, a, b, c = arena(
        knowing(MELEE, "火車落とし", "頑健", *own, side="里", clan="鞍馬神流", belief="忠"),
        with_ougi("絶対防御", tools=["兵糧丸"], life=3, npc=True),
        {"side": "里", "speciality": "妖術"},
        plots=(5, 2, None),
        phase=CLIMAX,
        prizes=[
            {"name": "巻物", "holder": "A"},
            {"name": "鈴", "holder": "A", "secret_holder": True},
        ],
    )
    a.lost, a.extra_lost, a.spent, a.wounded = [SkillField.CRAFT, SkillField.BODY], 1, 2, True
    a.knows, c.present = [ougi_of(b)], False
    return state, a, b, c


def read(table, text, situation=None):
    state, a, *_ = table
    at = scope(state, a, None, situation)
    for ninja in state.fighters:
        at.bind(ninja.name, Ninja, ninja)
    return at.value(text, None)


OF_THE_TABLE = {
    "残りコスト": 3,
    "消費済みコスト": 2,
    "失った生命力": 3,
    "生命力": 5,
    "追加生命力": 1,
    "B.追加生命力": 0,
    "B.生命力": 3,
    "プロット差(B)": 3,
    "プロット差(C)": None,
    "C.プロット差(A)": None,
    "情報(A)": [],
    "情報(B)": ["奥義"],
    "情報(C)": [],
    "プライズ数": 1,
    "B.プライズ数": 0,
    "信念": "忠",
    "B.信念": None,
    "変調": ["重傷"],
    "得意分野": "体術",
    "C.得意分野": "妖術",
    "B.得意分野": None,
    "B.忍者": False,
    "PC": True,
    "B.PC": False,
    "登場中": True,
    "C.登場中": False,
    "脱落済み": False,
    "「血刃」.間合": 0,
    "「祈祷」.間合": None,
    "「火車落とし」.間合": 1,
    "「血刃」.コスト": 0,
    "「火車落とし」.コスト": 2,
    "「血刃」.消費生命力": 2,
    "「祈祷」.消費生命力": 0,
    "「火車落とし」.系統": "接近戦",
    "「血刃」.系統": None,
    "「幻」.種別": None,
    "特技表(体術, 2)": "騎乗術",
    "特技表(体術, 1)": "騎乗術",
    "特技表(体術, 3)": "砲術",
    "特技表(体術, 12)": "怪力",
    "特技表(体術, 13)": "怪力",
    "反転(友情)": "怒り",
    "反転(怒り)": "友情",
    "プロット中": False,
    "ドラマシーン中": False,
    "戦闘中": True,
    # With nothing in hand:
    "判定成功": False,
    "判定失敗": False,
    "達成値": None,
    "目標値": None,
    "使用コスト": 0,
    "減少量": 0,
    "ダメージ(接近戦)": 0,
    "ダメージの種類": [],
    "忍法": None,
    "奥義名": None,
    "判定の特技": None,
    "シーンプレイヤー": None,
    "確認(「よい？」)": True,
}


@pytest.mark.parametrize(("text", "value"), OF_THE_TABLE.items())
def test_what_a_value_reads_of_the_table(table, text, value):
    assert read(table, text) == value


def test_what_a_value_reads_of_the_moment_in_hand(table):
    _, a, b, c = table
    action = Action.of(a, a.sheet.ninpo[1], [b, c])
    action.skill = Skill("火術")
    hit = Check(a, None, action, purpose=Purpose.HIT, skill=Skill("刀術"), grade=Grade.SPECIAL)
    dodge = Check(b, a, action, purpose=Purpose.DODGE, hit=hit, target=7, grade=Grade.FUMBLE)
    secret = Check(b, c, skill=Skill("刀術"), target=7, insiders=[b, c])
    nothing = Harm(a.id, kind=DamageKind.RANGED)
    for situation, text, value in [
        (action, "判定の特技", "火術"),
        (action, "ダメージの種類", ["接近戦", "射撃戦"]),
        (hit, "判定の特技", "刀術"),
        (hit, "狙われた者.名前", ["B", "C"]),
        (hit, "目標値", None),
        (hit, "達成値", 10),
        (dodge, "狙われた者.名前", ["A"]),
        (dodge, "命中結果", "スペシャル"),
        (dodge, "目標値", 7),
        (dodge, "達成値", 4),
        (secret, "判定の特技", None),
        (secret, "目標値", None),
        (secret, "達成値", None),
        (Situation(a, things=[Ailment.CURSE]), "その変調", "呪い"),
        (Situation(a, harm=nothing), "ダメージの種類", ["射撃戦"]),
        (Situation(a, harm=Harm(a.id, melee=1, ranged=2, group=4)), "減少量", 3),
        (Situation(a, harm=Harm(a.id, melee=2, is_damage=False)), "ダメージ(接近戦)", 0),
        (Landed(a, dealt=Harm(a.id, melee=5), life_lost=2), "減少量", 2),
    ]:
        assert read(table, text, situation) == value, text


def test_each_value_in_the_manual_exists():
    manual = (Path(__file__).parents[3] / "docs/ninpo.md").read_text("utf-8")
    rows = re.findall(r"^\| .*? \| (.*) \|$", manual.split("## Values")[1].split("\n## ")[0], re.M)
    names = [name for row in rows for name in re.sub(r"\(.*?\)|`", "", row).split(", ")]
    japanese = [name.strip() for name in names if re.fullmatch(r"[^\x00-\x7f]+", name.strip())]
    assert len(japanese) > 70
    assert [name for name in japanese if fold(name) not in {*WORDS.values, *COMMON}] == []


# To A's side. A point of life is worth 1, and most other things 0.3.
WORTHS = {
    '{ do = "ダメージ", melee = 2, ranged = 1, group = 2 }': 3.6,
    '{ do = "ダメージ", melee = 2, to = "自分" }': -2,
    '{ do = "変調" }': 0.3,
    '{ do = "逆凪" }': 0.3,
    '{ do = "生命力消費" }': -1,
    '{ do = "回復" }': 1,
    '{ do = "回復", amount = 9 }': 3,
    '{ do = "回復", to = "目標" }': 0,
    '{ do = "変調回復" }': 0.3,
    '{ do = "変調回復", to = "目標" }': 0,
    '{ do = "忍具獲得", amount = 2 }': 2,
    '{ do = "忍具獲得", amount = "0 - 2" }': 0,
    '{ do = "忍具獲得", amount = "10 * 10" }': 99,
    '{ do = "忍具喪失" }': 0.3,
    '{ do = "忍具喪失", to = "自分" }': 0,
    '{ do = "忍具を奪う" }': 1,
    '{ do = "追加攻撃" }': 1,
    '{ do = "プロット移動" }': 0.3,
    '{ do = "プロット移動", amount = -2 }': -0.6,
    '{ do = "修正", stat = "判定", amount = 2 }': 0.6,
    '{ do = "修正", stat = "ファンブル値", amount = 2 }': -0.6,
    '{ do = "特例", rule = "回避できない" }': -0.3,
    '{ do = "特例", rule = "脱落しない" }': 0.3,
    '{ do = "封印", skill = "刀術" }': -0.3,
    '{ do = "召喚", sheet = "「狼」" }': 1,
    '{ do = "変身", sheet = "「狼」" }': 1,
    '{ do = "情報喪失", info = "居所" }': 0.3,
}


@pytest.mark.parametrize(("effect", "value"), WORTHS.items())
def test_what_a_bot_reckons_a_verb_to_be_worth(table, effect, value):
    state, a, b, _ = table
    ninpo = defined(f"effects = [{effect}]")
    assert worth(scope(state, a, ninpo, None, [b])) == pytest.approx(value)


@pytest.mark.parametrize(
    ("trigger", "effect", "on_an_ally", "on_an_enemy"),
    [
        ("判定の前", '{ do = "自動成功" }', 0.3, -0.3),
        ("判定の前", '{ do = "無効化" }', -0.3, 0.3),
        ("ダメージの前", '{ do = "無効化" }', 0.3, -0.3),
        ("回避の前", '{ do = "代わりに回避" }', 0.3, -0.3),
        ("ダメージの前", '{ do = "ダメージ変更", melee = 1 }', 2, -2),
        ("ダメージの前", '{ do = "移し替え" }', 1, 0),
    ],
)
def test_a_verbs_worth_depends_on_whose_moment_it_is(
    table, trigger, effect, on_an_ally, on_an_enemy
):
    state, a, b, c = table
    ninpo = defined(f'on = "{trigger}"; effects = [{effect}]')
    for subject, value in ((c, on_an_ally), (b, on_an_enemy)):
        situation = Situation(subject, harm=Harm(subject.id, melee=3))
        assert worth(scope(state, a, ninpo, situation, [b])) == pytest.approx(value)


@pytest.mark.parametrize(
    ("sides", "value"), [("里", 0), ("里鬼", 0.6), ("里里", -0.6), ("里里鬼", 0), ("里里鬼鬼", 0.2)]
)
def test_a_trap_is_worth_more_the_more_of_the_others_are_enemies(sides, value):
    state, a, *_ = arena(*(knowing("奈落", side=side) for side in sides))
    assert worth(scope(state, a, a.sheet.ninpo[0])) == pytest.approx(value)


HEAL = 'effects = [{ do = "回復" }]'
BONUS = 'effects = [{ do = "修正", stat = "判定" }]'


@pytest.mark.parametrize(
    ("kind", "text", "start"),
    [
        ("攻撃", "", "攻撃／間合0。効果はGMが処理する。"),
        ("攻撃", 'style = "射撃戦"; range = 2', "攻撃／射撃戦／間合2。"),
        ("サポート", HEAL, "サポート。いつでも："),
        ("サポート", 'range = 0; skill = "刀術"', "サポート／間合0／指定特技《刀術》。"),
        ("サポート", 'skill = "刀術"; check = false', "サポート／指定特技《刀術》（判定なし）。"),
        ("サポート", 'skill = "刀術"; skill_rule = "ランダム"', "サポート／指定特技：ランダム。"),
        ("サポート", 'skill_rule = "自由"; field = "体術"', "サポート／指定特技：体術から自由。"),
        ("サポート", 'targets = "1人"; cost = 2', "サポート／コスト2。"),
        ("サポート", 'targets = "全員"; contested = true', "サポート／目標：全員／競合したら"),
        ("サポート", "target_count = 2; tool_price = 1", "サポート／目標：2人／忍具を1個消費。"),
        ("変調", "stacks = 2", "変調／2回まで累積。"),
        ("変調", 'tags = ["毒"]', "変調／タグ：毒。"),
        ("装備", BONUS, "装備。常時："),
        ("攻撃", BONUS, "攻撃／間合0。この攻撃では："),
        ("強み", BONUS, "強み。この奥義では："),
        ("強み", HEAL, "強み。奥義が効果を発揮したとき："),
        ("サポート", BONUS.replace(" }", ', on = "常時" }'), "サポート。この忍法を使う間："),
        ("装備", f'on = "判定の前"; {BONUS}', "装備。自分の判定の前：自分の判定に"),
        ("装備", f'on = "判定の前"; whose = "敵"; {BONUS}', "装備。敵の判定の前：当事者の判定に"),
        ("装備", f'on = "脱落時"; {HEAL}', "装備。脱落時："),
        ("弱み", "life_price = 1", "弱み／生命力を1点消費。$"),
        ("弱み", "", "弱み。効果はGMが処理する。"),
    ],
)
def test_a_definition_is_put_into_words(kind, text, start):
    assert re.match(start, GAME.catalogue.say(defined(text, kind).describe(), "ja"))


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ("", "特殊な効果"),
        ('{ do = "逆凪" }', "特殊な効果"),
        ('{ do = "ダメージ", melee = "1D6" }', "特殊な効果"),
        ('{ do = "ダメージ", melee = 1, to = "自分" }', "特殊な効果"),
        (
            '{ do = "ダメージ", ranged = 1, melee = 2 }, { do = "ダメージ", melee = 1 }',
            "接近戦3点／射撃戦1点",
        ),
        ('{ do = "ダメージ", melee = 1 }, { do = "逆凪" }', "接近戦1点／追加効果"),
        ('{ do = "ダメージ", melee = 1, when = "逆凪" }', "接近戦1点（条件付き）"),
    ],
)
def test_an_attack_is_summed_up_on_its_button(effects, said):
    attack = defined(f"cost = 1; effects = [{effects}]", "攻撃")
    assert GAME.catalogue.say(gist(attack), "ja") == f"{said}／コスト1"


@pytest.mark.parametrize(
    ("points", "kinds"),
    [
        ("melee = 0", ["接近戦"]),
        ("melee = 0, ranged = 1", ["射撃戦"]),
        ("melee = 1, group = 1", ["接近戦", "集団戦"]),
    ],
)
def test_a_kind_of_damage_with_no_points_counts_only_if_it_is_the_only_one(points, kinds):
    assert defined(f'effects = [{{ do = "ダメージ", {points} }}]', "攻撃").damage_kinds == kinds


def structs_in(*modules):
    found = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    return [each for each in found if issubclass(each, Struct) and "shinobigami" in each.__module__]


def test_what_is_written_or_answered_cannot_change():
    """Sheets and definitions are shared between rooms, and answers are compared by value."""
    kinds = [*structs_in(choices, sheet, verbs), When, Encore, Info]
    assert [kind for kind in kinds if not kind.__struct_config__.frozen] == []


def test_what_is_written_is_made_by_keyword_so_that_its_fields_can_be_reordered():
    assert [kind for kind in [*structs_in(sheet, verbs), When] if kind.__match_args__] == []


def test_an_amount_that_is_left_out_is_one_but_a_checks_is_none():
    amounts = {
        k.tag: f.default
        for k in type_of(verbs.Effect).types
        for f in fields(k.cls)
        if f.name == "amount"
    }
    assert {tag: amount for tag, amount in amounts.items() if amount != 1} == {"判定": 0}
