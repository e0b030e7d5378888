"""The gallery's search, and files of definitions in the forms."""

import tomllib

import pytest

from gyoji.engine.game import find_game
from gyoji.web.prepare.gallery import gallery_of
from tests.support.prepare import FLAME, asker


def nearest(text, lang="ja"):
    """The sentences found, each with what its blanks start as."""
    found = gallery_of(find_game("shinobigami"), "ninpo").nearest(text, lang)
    return [
        each["sentence"].format(**{name: blank["value"] for name, blank in each["blanks"].items()})
        for each in found
    ]


@pytest.mark.parametrize("typed", ["カウンター", "かうんたー", "ｶｳﾝﾀｰ", "COUNTER", "回避　反撃"])
def test_a_search_finds_a_pattern_however_it_is_typed(typed):
    [found] = nearest(typed)
    assert "回避判定に成功したとき" in found


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "自分の命中判定の前に使用できる。その攻撃に対する回避判定にマイナス３の修正がつく。",
            "命中判定の前に使える。その攻撃への回避判定に −3",
        ),
        (
            "集団戦。攻撃が成功すると、目標に集団戦ダメージ２点と「呪い」の変調を与える。",
            "攻撃が成功すると、目標にgroup2点と、呪いの変調",
        ),
        (
            "ほかの誰かがダメージを受けたとき、そのダメージを代わりに自分が受けることができる。",
            "自分以外の誰かがダメージを受けるときに使える。代わりに自分が受ける",
        ),
    ],
)
def test_a_text_is_offered_its_pattern_with_its_own_numbers_and_terms(text, wanted):
    assert wanted in nearest(text)[:3]


def test_a_word_of_the_text_fills_one_blank_and_only_if_the_pattern_does_not_say_it():
    offered = nearest("攻撃の代わりに使用できる。目標に集団戦ダメージを与える。")
    assert any("ラウンドの間" in each for each in offered if each.startswith("攻撃の代わり"))
    assert max(each.count("group") for each in offered) == 1


def test_a_search_word_with_a_digit_counts():
    found = gallery_of(find_game("taiga"), "skills").nearest("２回攻撃", "ja")
    assert "もう一度攻撃" in found[0]["sentence"]


def test_a_search_for_part_of_a_term_puts_that_term_in_the_blank():
    found = gallery_of(find_game("exorcist"), "abilities").nearest("常に 回避", "ja")
    assert found[0]["blanks"]["which"]["value"] == "回避ダイス"


def test_a_number_is_typed_even_where_a_term_has_that_value():
    found = gallery_of(find_game("machinewalker"), "book.parts").nearest("装甲値", "ja")
    assert [blank["options"] for blank in found[0]["blanks"].values()] == [[]]


def test_a_text_like_no_pattern_is_offered_none():
    assert nearest("鰻丼") == []


def test_a_blank_that_does_not_fit_is_refused_with_its_cause(server):
    ask = asker(server)
    [found] = ask("POST", "/patterns/ninpo", {"text": "追加生命力"}).json()
    body = {"id": found["id"], "name": "鋼の体", "values": {"n": "たくさん"}}
    assert "たくさん" in ask("POST", "/patterns/ninpo/filled", body).json()["fault"]


def test_a_file_replaces_the_librarys_definitions_only_when_told_to(server):
    ask, first = asker(server), FLAME | {"name": "配布の術"}

    def bring(definition, **params):
        file = ask("POST", "/definitions/write", {"ninpo": [definition]}).json()["toml"]
        read = ask("POST", "/open", file).json()["data"]["ninpo"]
        return ask("PUT", "/library/ninpo/all", {"all": read}, **params).json()

    def reach():
        return ask("GET", "/library/ninpo", name="配布の術").json()["range"]

    assert bring(first) == bring(first) == {}
    assert (bring(first | {"range": 5}), reach()) == ({"taken": ["配布の術"]}, 3)
    assert (bring(first | {"range": 5}, replace=True), reach()) == ({}, 5)
    assert "配布の術" in ask("GET", "/definitions").json()["toml"]
    ask("DELETE", "/library/ninpo", name="配布の術")


def test_a_file_has_the_definitions_that_sheets_spell_out_but_not_those_that_they_name(server):
    named = ["頑健", {"name": "射撃戦攻撃", "skill": "火術"}, {"name": "未入力", "text": "あとで"}]
    listed, own = FLAME | {"name": "里の術"}, FLAME | {"name": "焔"}
    sheet = {"name": "甲", "ninpo": [*named, own, listed | {"range": 5}]}
    form = {"ninpo": [listed], "fighters": [sheet]}
    file = tomllib.loads(asker(server)("POST", "/definitions/write", form).json()["toml"])
    assert {each["name"]: each["range"] for each in file["ninpo"]} == {"里の術": 3, "焔": 3}


def test_a_file_has_the_fate_table_and_the_cards_but_not_a_sheets_own_fate(server):
    ask = asker(server, "shinen")
    lists = {"fates": [{"number": 7, "note": "水難"}], "deck": [{"number": 3, "colour_number": 6}]}
    sheet = {"name": "甲", "fates": [{"number": 7, "name": "宿敵"}]}
    file = ask("POST", "/definitions/write", lists | {"fighters": [sheet]}).json()["toml"]
    assert tomllib.loads(file) == {"game": "shinen"} | lists
    assert ask("POST", "/open", file).json()["data"] == lists


@pytest.mark.parametrize(
    ("game", "kind", "form", "says"),
    [
        (
            "machinewalker",
            "book.parts",
            {"name": "筒（mk）", "bands": ["近"]},
            "筒（mk）には射程があるのに威力が",
        ),
        ("taiga", "items", {"name": "棒", "kind": "武器"}, "武勇・機敏・精神のどれか"),
        ("taiga", "items", {"name": "薬", "kind": "道具", "reach": 3}, "射程は働きません。種別や"),
    ],
)
def test_a_forms_fault_has_its_labels_without_a_files_keys(server, game, kind, form, says):
    assert says in asker(server, game)("POST", f"/check/{kind}", form).json()["fault"]["text"]


@pytest.mark.parametrize(
    ("path", "search", "fields"),
    [
        ("book.frames", "六脚", {"legs": 6, "arms": 2}),
        ("book.hulls", "母艦", {"price": 5000}),
        ("book.parts", "捕縛", {"effects": [{"do": "状態", "on": "命中時", "status": "転倒"}]}),
    ],
)
def test_machinewalker_has_patterns_for_frames_carriers_and_snares(server, path, search, fields):
    ask = asker(server, "machinewalker")
    [found] = ask("POST", f"/patterns/{path}", {"text": search}).json()
    made = ask("POST", f"/patterns/{path}/filled", {"id": found["id"], "name": "試作"}).json()
    assert {key: made["definition"][key] for key in fields} == fields
