"""CCFOLIA and Udonarium."""

import json
import zipfile
from unittest.mock import Mock

import pytest

import gyoji
from gyoji.dice.system import system_of_game
from gyoji.engine.runtime.scenarios import load_scenario, samples
from gyoji.formats import opening, palette
from gyoji.formats.changes import resource_changes
from gyoji.formats.characters import read_characters
from gyoji.formats.writing import as_ccfolia, as_toml
from tests.formats.fixtures import PNG, character_xml, clipboard, one, said, souko, zipped


def test_a_piece_finds_its_game_and_keeps_its_other_numbers_as_variables():
    character = one(
        clipboard(
            name="ガルド\0",
            status=[{"label": "ＨＰ", "value": "7", "max": 20.0}, {"label": "矢", "value": 12}],
            params=[
                {"label": "武勇", "value": "４"},
                {"label": "機敏", "value": "速い"},
                {"label": "出身", "value": "北"},
            ],
            commands="2d6+{矢}\r\n",
            color="#888888",
            initiative=None,
            x=3,
        )
    )
    assert (character.game, character.colour) == ("taiga", "#888888")
    assert character.sheet == {"name": "ガルド", "hp": 20, "valour": 4}
    assert palette.parse(character.palette).expand("{矢}") == "12"
    assert said(character, "unused") == ["出身: 北"]
    assert palette.parse(character.palette).expand("{HP}") == "7"
    assert said(character, "to_fill")[0] == "機敏: 「速い」ではなく整数が必要です"


def test_a_ninjas_skills_are_the_checks_with_a_target_of_five():
    character = one(
        clipboard(name="朧", commands="ＳＧ＠１２＃２＞＝５　《刀術》\nSG>=7 火術\n2SG>=5 (幻術)")
    )
    assert (character.game, character.sheet["skills"]) == ("shinobigami", ["刀術", "幻術"])


def test_a_guess_at_the_game_is_owned_up_to():
    assert "ゲームを指定" in said(one(clipboard(name="誰か")), "to_fill")[0]
    assert one(clipboard(name="誰か"), "sumo").game == "sumo"


def test_a_bare_palette():
    character = one("2d6+{攻撃}\r\n//攻撃=2".encode("cp932"), "sumo")
    assert character.palette == "2d6+{攻撃}\n//攻撃=2"
    data = json.loads(as_ccfolia([character]))["data"]
    assert {"label": "攻撃", "value": "2"} in data["params"]
    assert "//" not in data["commands"]


def test_an_udonarium_character_with_its_portrait():
    character = one(zipped({"data.xml": character_xml("霧&lt;b&gt;"), "abc.png": PNG}))
    assert character.sheet == {
        "name": "霧<b>",
        "clan": "鞍馬神流",
        "skills": ["刀術", "火術"],
        "extra_life": 2,
        "profile": "抜け忍",
    }
    assert character.palette == "SG>=5 刀術\n//器術=0\n//追加生命力=1\n//HP=4\n//HP^=12"
    assert character.portrait.startswith("data:image/png;base64,")
    assert character.colour == "#aa0000"
    assert said(character, "unused") == []


def test_a_room_becomes_a_scenario():
    room = f"<room><game-table/>{character_xml('東')}{character_xml('西')}</room>"
    characters = read_characters(zipped({"data.xml": room, "chat.xml": "<chat-tab-list/>"}))
    assert "テーブル ×1" in said(characters[0], "unused")[-1]
    assert [s.name for s in load_scenario(as_toml(characters).encode()).fighters] == ["東", "西"]


def test_a_ninja_goes_out_ready_to_roll_and_comes_back():
    ougi = [{"name": "朧月", "skill": "刀術", "effect": "不死身"}]
    pasted = as_ccfolia([one(souko(specialEffect=ougi))])
    data = json.loads(pasted)["data"]
    assert data["status"][0] == {"label": "器術", "value": 1, "max": 1}
    # 怪力 is next below 刀術.
    assert "SG@{スペシャル値}#{ファンブル値}>=6 《怪力》(刀術で代用)" in data["commands"]
    assert "朧月" not in pasted
    back = one(pasted).sheet
    assert (back["clan"], back["skills"]) == ("鞍馬神流", ["刀術", "火術"])
    assert [each["name"] for each in back["ninpo"]] == ["接近戦攻撃", "焔返し"]


@pytest.mark.parametrize("name", samples())
def test_every_line_of_every_samples_palette_works(name):
    for character in read_characters(samples()[name].read_bytes()):
        data = json.loads(as_ccfolia([character]))["data"]
        values = {each["label"]: each["value"] for each in data["status"] + data["params"]}
        for line in data["commands"].splitlines():
            line = palette.parse("").expand(line, values)
            if line.startswith(":"):
                assert resource_changes(line)[0].name in values
            else:
                assert gyoji.roll(line, system=system_of_game(character.game))


def test_a_scenario_is_set_up_once_for_all_of_its_pieces(monkeypatch):
    characters = read_characters(samples()["taiga-ambush"].read_bytes())
    singly = [as_ccfolia([character]) for character in characters]
    monkeypatch.setattr(opening, "to_scenario", counted := Mock(wraps=opening.to_scenario))
    assert as_ccfolia(characters).splitlines() == singly
    assert counted.call_count == 1


BAD = {
    "prose": ("こんにちは", "none of the formats"),
    "empty": (b"", "none of the formats"),
    "cut JSON": (souko()[:-20], "all of it was copied"),
    "deep JSON": ('{"base":' * 3000 + "1" + "}" * 3000, "too deep"),
    "another system": ('{"base": {"name": "x"}}', "only Shinobigami"),
    "not a character": ('{"kind": "room"}', "only a character"),
    "long name": (clipboard(name="名" * 65), "65 characters"),
    "cut XML": (character_xml()[:-5], "line"),
    "entities": ('<!DOCTYPE a [<!ENTITY b "c">]><character>&b;</character>', "DTD"),
    "nobody": ("<room/>", "no character"),
    "crowd": ("<room>" + "<character/>" * 101 + "</room>", "100 fighters"),
    "cut ZIP": (zipped({"data.xml": character_xml()})[:-30], "Cannot open the ZIP"),
    "many entries": (zipped({str(n): "" for n in range(201)}), "200 entries"),
    "large XML": (zipped({"data.xml": "<room>" + " " * 2**20}), "1 MiB"),
    "bzip2": (zipped({"data.xml": character_xml()}, zipfile.ZIP_BZIP2), "deflate"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_names_its_cause(case):
    source, says = BAD[case]
    with pytest.raises(gyoji.GyojiError, match=says):
        read_characters(source)


def test_a_zip_damaged_at_any_byte_loads_or_is_refused():
    whole, refused = zipped({"data.xml": character_xml()}), 0
    for at in range(len(whole)):
        try:
            assert one(whole[:at] + b"\xff" + whole[at + 1 :]).sheet["name"] == "霧丸"
        except gyoji.GyojiError:
            refused += 1
    assert refused > len(whole) / 2


def test_a_sheet_for_another_game_is_refused():
    with pytest.raises(gyoji.GyojiError, match="for shinobigami, not sumo"):
        read_characters(souko(), "sumo")


def test_a_pasted_name_that_could_be_cp932_is_kept():
    piece = {"kind": "character", "data": {"name": "術絡祈祷"}}
    assert one(json.dumps(piece, ensure_ascii=False)).sheet["name"] == "術絡祈祷"


def test_a_piece_or_a_file_as_it_may_be_saved():
    piece = clipboard(name="朧", status=[{"label": "矢", "value": None, "max": 8}])
    assert one(piece.replace("character", "Character")).palette == "//矢=8\n//矢^=8"
    assert one('# 朧\rgame = "taiga"\rname = "朧"\r').sheet == {"name": "朧"}
