"""Pieces laid out as popular converters lay them out, and Gyoji's own on their way back."""

import json

import pytest

from gyoji import GyojiError
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario, samples, to_scenario, to_sheet
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.workshop import sample_builds
from gyoji.formats import palette
from gyoji.formats.characters import read_characters
from gyoji.formats.writing import as_ccfolia, as_toml
from tests.formats.fixtures import clipboard, ninpo, one, said, souko

HEADS = "忍法　タイプ/指定特技/間合/コスト/エフェクト"


def ninja_xml(lines="", **groups):
    detail = "".join(f'<data name="{name}">{inner}</data>' for name, inner in groups.items())
    return f"""<character><data name="character">
<data name="common"><data name="name">篝</data></data><data name="detail">{detail}</data></data>
<chat-palette dicebot="ShinobiGami">{lines}</chat-palette></character>"""


def leaf(name, text, now=None):
    resource = "" if now is None else f' type="numberResource" currentValue="{now}"'
    return f'<data name="{name}"{resource}>{text}</data>'


def test_a_converted_ninja_has_its_skills_and_ninpo_and_no_life_from_an_empty_gauge():
    character = one(
        ninja_xml(
            "[水礫] {水礫}",
            体力=leaf("忍術", 1, now=1) + leaf("頑健", 4, now=0),
            情報=leaf("階級", "中忍頭") + leaf("信念", "情") + leaf("功績", "３"),
            特技=leaf("特技1", "水術(器術)") + leaf("特技2", "瞳術（妖術）"),
            忍具=leaf("神通丸", 6, now=2),
            **{HEADS: leaf("水礫", "攻撃／水術／3／1／射撃戦ダメージ2点。")},
        )
    )
    [learned] = character.sheet.pop("ninpo")
    assert character.sheet == {
        "name": "篝",
        "rank": "中忍頭",
        "belief": "情",
        "merit": 3,
        "skills": ["水術", "瞳術"],
        "tools": ["神通丸", "神通丸"],
    }
    assert [learned[key] for key in ("name", "skill", "range", "cost")] == ["水礫", "水術", 3, 1]
    assert learned["effects"] == [{"do": "ダメージ", "ranged": 2}]
    assert palette.parse(character.palette).expand("{水礫}").startswith("攻撃／水術")
    assert "頑健" in said(character, "unused")[0]


@pytest.mark.parametrize(
    ("group", "note"),
    [
        ("忍法", "攻撃/水術/3/1/射撃戦ダメージ2点"),
        ("忍法 指定特技/タイプ/コスト/間合/効果", "水術／攻撃／1／3／射撃戦ダメージ2点"),
        ("忍法", "タイプ：攻撃　指定特技：《水術》　間合：３　コスト：１\n射撃戦ダメージ2点"),
    ],
)
def test_a_note_is_read_by_its_columns_or_its_labels(group, note):
    [learned] = one(ninja_xml(**{group: leaf("水礫", note)})).sheet["ninpo"]
    assert [learned[key] for key in ("type", "skill", "range", "cost")] == ["攻撃", "水術", 3, 1]
    assert learned["effects"] == [{"do": "ダメージ", "ranged": 2}]


@pytest.mark.parametrize(
    "written",
    [
        *(f"比良坂機関{mark}霞衆" for mark in "/／・:：-－　、→＞"),
        "比良坂機関（霞衆）",
        "霞衆(比良坂機関)",
    ],
)
def test_a_clan_is_parted_from_its_school(written):
    sheet = one(clipboard(name="篝", memo=f"流派：{written}"), "shinobigami").sheet
    assert (sheet["clan"], sheet["school"]) == ("比良坂機関", "霞衆")


@pytest.mark.parametrize(
    "lines",
    [
        "2D6>=5 《水術》\n2D6>=6 《針術》\n２ｄ６＞＝５【瞳術】",
        "SG>=({器術}*5+(1-{器術})*8) | 【水術】\nSG>=({妖術}*5+(1-{妖術})*8) 瞳術\nSG>=(5+1) 針術",
        "//的=5\nSG+{修正}>={的} 水術(器術)\nSG>={的} 瞳術(妖術)",
    ],
)
def test_skills_are_whatever_a_palette_rolls_at_five_unhurt(lines):
    character = one(lines)
    assert character.sheet["skills"] == ["水術", "瞳術"]
    assert "ゲームを指定" not in "".join(said(character, "to_fill"))


def test_a_list_of_skills_gives_the_best_and_a_varying_cost_its_least():
    character = one(
        souko(ninpou=[ninpo("霞", "サポート", "《幻術》《怪力》《呪術》", cost="2～4")])
    )
    [learned] = character.sheet["ninpo"]
    # 怪力 is next to the sheet's 刀術.
    assert (learned["skill"], learned["cost"], learned["text"]) == ("怪力", 2, "コスト: 2～4")
    assert "「2～4」" in said(character, "to_fill")[0]


def test_control_characters_are_stripped_from_xml():
    assert one(ninja_xml(情報=leaf("信念", "\x08情&#x1B;&#11;&#33;"))).sheet["belief"] == "情!"


def test_the_report_has_each_thing_once_and_in_words():
    status = [{"label": "忍具", "value": 2}, {"label": "所持 金", "value": 30}]
    piece = one(
        clipboard(name="篝", memo="信念: 情\n甘党", status=status, secret=True), "shinobigami"
    )
    assert said(piece, "unused") == ["所持 金: 30", "メモ: 甘党", "秘密・非公開: オン"]
    assert "カードの開始時の値として: 忍具 2/2" in said(piece, "understood")
    sheet = one(souko(ninpou=[ninpo("斬") | {"page": "基78"}]))
    assert said(sheet, "unused") == ["斬の参照ページ: 基78"]


def test_a_maximum_that_the_card_cannot_take_is_reported():
    status = [{"label": "残り耐久", "value": 9, "max": 9}]
    piece = one(clipboard(name="篝", status=status), "machinewalker")
    assert "駒では9ですが、このシートでは6" in said(piece, "to_fill")[-1]


@pytest.mark.parametrize("name", samples())
def test_what_is_exported_comes_back_the_same_but_for_secrets(name):
    characters, scenario = read_characters(samples()[name].read_bytes()), load_scenario(name)
    game = find_game(scenario.game)
    left_out = {*staging_fields(game), "ougi", "tools", "special_tools"}
    if getattr(scenario, "ninpo", ()):  # its definitions are written into the sheets
        left_out |= {"ninpo", "background"}
    backs = read_characters(as_ccfolia(characters))
    for sheet, back in zip(scenario.fighters, backs, strict=True):
        again = to_sheet({"game": back.game} | back.sheet)
        for key in set(sheet.__struct_fields__) - left_out:
            assert getattr(again, key) == getattr(sheet, key)
        assert back.unused == []


def test_an_exported_ninja_takes_the_scenarios_definitions_along():
    blow = {"name": "水礫", "type": "攻撃", "effects": [{"do": "ダメージ", "ranged": 2}]}
    fighters = [{"name": "篝", "side": "裏切り者", "ninpo": ["水礫"]}]
    data = {"game": "shinobigami", "ninpo": [blow], "fighters": fighters}
    character = one(souko())
    character.sheet, character.scenario = fighters[0], data
    pasted = as_ccfolia([character])
    assert one(pasted).sheet["ninpo"] == [blow]
    assert "裏切り者" not in pasted


def test_a_closed_sheet_goes_out_private_with_nothing_in_its_memo():
    def exported(**keys):
        character = one(souko())
        character.sheet |= keys
        return json.loads(as_ccfolia([character]))["data"]

    closed, opened = exported(npc=True), exported(npc=True, open_sheet=True)
    assert (closed["secret"], closed["memo"]) == (True, "")
    assert "secret" not in opened
    assert "刀術" in opened["memo"]


def test_what_was_changed_in_ccfolia_wins():
    piece = json.loads(as_ccfolia(read_characters(samples()["taiga"].read_bytes())[:1]))
    gear = one(json.dumps(piece)).sheet["gear"]
    piece["data"]["params"][0] |= {"value": "1"}
    piece["data"]["status"][0] |= {"value": 3}
    back = one(json.dumps(piece))
    assert (back.sheet["valour"], back.sheet["gear"]) == (1, gear)
    assert palette.parse(back.palette).definitions == {"HP": "3"}


def test_a_build_from_the_garage_is_read_as_its_sheet():
    build = sample_builds()["machinewalker-garage"].read_text("utf-8")
    character = one(build)
    assert to_scenario({"game": character.game, "fighters": [character.sheet]}).fighters[0].machine
    with pytest.raises(GyojiError, match="breaks the rules"):
        read_characters(build.replace("funds = 1000", "funds = 1"))


def test_an_entry_cut_from_a_scenario_and_a_palette_in_comments_are_read():
    assert one('[[fighters]]\nname = "篝"', "taiga").sheet == {"name": "篝"}
    assert one(as_toml([one("2d6+{矢}\n//矢=2", "taiga")])).palette == "2d6+{矢}\n//矢=2"
