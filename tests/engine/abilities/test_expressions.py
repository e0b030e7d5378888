import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji import GyojiError
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.scope import PEOPLE, Scope, Situation
from gyoji.engine.abilities.syntax import COMPARISONS
from gyoji.text.catalogue import CORE
from tests.engine.abilities.brawl import WORDS, brawl


def scope(ref=None):
    state = brawl()
    me, _, foe, _ = state.fighters
    return Scope(WORDS, state, me, Situation(subject=me, other=foe), referee=ref)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("（１＋２）×３", 9),
        ("7/2", 3),
        ("7/2U", 4),
        ("5/0", 0),
        ("自分.生命力 - 相手.生命力", 6),
        ("自分の生命力−相手の生命力", 6),
        ("ME.life - life(other)", 6),
        ("生命力", 10),
        ("数(敵)", 2),
        ("合計(全員.生命力)", 23),
        ("最小(3, 敵.生命力)", 2),
        ("全員[生命力 < 自分.生命力 かつ 生命力 > 2].数", 2),
        ("数(全員[敵[生命力 > 3]])", 4),
        ("もし(戦場 = 水中, 2, 5)", 2),
        ("絶対値(相手.生命力 - 9)", 5),
        ("目標.生命力 + 1", 1),
        ("相手.記録(「恨み」)", 0),
    ],
)
def test_a_number(text, value):
    assert scope().number(text) == value


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("相手.生命力<=4かつ戦場=水中", True),
        ("相手.生命力 ≦ 3 または 戦場 ≠ 水中", False),
        ("not ground = plain and true", True),
        ("戦場 = 平地 でない", True),
        ("戦場 = [平地, 水中]", True),
        ("戦場 > 平地", True),
        ("相手 = 味方", False),
        ("相手 = 敵", True),
        ("相手.名前 = 「丙」", True),
        ("敵[生命力 > 4]", False),
        ("目標.生命力 < 99", False),
        ("相手の生命力が４以下かつ戦場が水中", True),
        ("相手の生命力が4未満、または戦場が水中でない", False),
        ("生命力が相手の生命力+6以上", True),
        ("生命力が相手の生命力+6より大きい", False),
        ("相手が自分以外", True),
        ("敵[生命力が2より小さい]", False),
    ],
)
def test_a_condition(text, holds):
    assert scope().holds(text) is holds


def test_dice_go_through_the_referee(script):
    with script(dice=[2, 5, 6, 1, 4]) as ref:
        assert scope(ref).number("数(敵)D6 + 3d6kh2") == 7 + 10


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("相手.生命", int, "nearest word is “生命力”"),
        ("戦場 = 水上", bool, "nearest word is “水中”"),
        ("相手 + 1", int, "is a character, but a number goes here"),
        ("敵.生命力", int, "is a list"),
        ("3", PEOPLE, "is a number"),
        ("戦場.生命力", int, "does not apply"),
        ("1 +", int, "stops short"),
        ("1 ; 2", int, "at “; 2”"),
        ("(" * 20 + "1" + ")" * 20, int, "too deeply"),
        ("1+" * 100 + "1", int, "too long"),
        ("全員[全員[全員[はい]]]", PEOPLE, "too deeply"),
    ],
)
def test_a_wrong_expression_is_refused_with_its_cause(text, kind, cause):
    with pytest.raises(GyojiError, match=cause):
        compiled(WORDS, text, kind)


def test_an_expression_is_read_aloud():
    text = compiled(WORDS, "other.life <= (1+2)*3 and 数(敵) = 2", bool).text
    assert CORE.say(text, "ja") == "相手の生命力が（1＋2）×3以下、かつ敵の数が2"


@pytest.mark.parametrize("sign", COMPARISONS)
@pytest.mark.parametrize("life", [3, 4, 5])
def test_a_comparison_can_be_typed_as_it_is_read_aloud(sign, life):
    text = f"相手.生命力 {sign} {life} かつ 生命力 != 1"
    said = CORE.say(compiled(WORDS, text, bool).text, "ja")
    assert scope().holds(said) == scope().holds(text)


@pytest.mark.parametrize(("name", "written"), [("かがり火", "かがり火"), ("鬼が島", "《鬼が島》")])
def test_a_name_can_hold_the_particle(name, written):
    assert compiled(WORDS, f"{written}が2以上", bool, ((name, int),)).kind is bool


PIECES = "自分 相手 敵 生命力 戦場 水中 それ 数 最大 もし ランダム "
PIECES += "記録 先頭 地形 「あ」 @f1 1 0 2D6 D6 "
PIECES += ". , の ( ) [ ] + - * / U = < かつ not でない が 以下"


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7), st.sampled_from([int, bool, PEOPLE]))
def test_whatever_is_typed_is_refused_or_can_be_read(pieces, kind):
    try:
        found = compiled(WORDS, " ".join(pieces), kind)
    except GyojiError as refusal:
        assert "engine." not in refusal.text("ja")
    else:
        value = found.read(scope())
        assert kind is not int or isinstance(value, int | None)
        assert "engine." not in CORE.say(found.text, "en")
