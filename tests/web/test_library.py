"""The library is private, and what is saved there is whole by itself."""

import json
import sqlite3
from contextlib import closing

import pytest

from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from tests.support.prepare import FLAME, asker, open_room

CURSE = {"name": "凍傷", "type": "変調", "effects": [{"do": "修正", "stat": "判定", "amount": -1}]}
FROST = FLAME | {"name": "氷雨返し", "effects": [{"do": "変調", "own_ailment": "凍傷"}]}
SPEAR = {"name": "竜槍", "kind": "武器", "valour": 3}
CLAW = {"name": "竜爪", "personal": True, "melee": True, "bands": ["接"], "formula": "3D6"}
# A scenario's definitions, and a character who names them.
DEFINED = {
    "shinobigami": ({"ninpo": [FROST, CURSE]}, {"ninpo": ["氷雨返し"]}),
    "taiga": ({"items": [SPEAR]}, {"gear": ["竜槍"]}),
    "machinewalker": ({"book": {"parts": [CLAW]}}, {"person": {"weapons": ["竜爪"]}}),
}


def store_as_is(server, game, kind, name, body):
    """As version 0.1 saved things."""
    with closing(sqlite3.connect(server.db)) as database, database:
        row = game, kind, name, json.dumps(body).encode()
        database.execute("INSERT INTO library VALUES ('', ?, ?, ?, ?)", row)


def fault_in_a_new_scenario(host, sheet):
    return host("POST", "/check/scenario", {"fighters": [sheet]}).json().get("fault")


@pytest.mark.parametrize("game", DEFINED)
def test_a_saved_character_keeps_what_its_scenario_defined(server, game):
    host, (definitions, named) = asker(server, game), DEFINED[game]
    assert fault_in_a_new_scenario(host, named | {"name": "旅人"})
    host("PUT", "/library/sheet", named | {"name": "旅人", "_scenario": definitions})
    assert not fault_in_a_new_scenario(host, host("GET", "/library/sheet", name="旅人").json())


@pytest.mark.parametrize("game", DEFINED)
def test_a_character_saved_without_its_definitions_finds_them_in_its_scenario(server, game):
    host, (definitions, named) = asker(server, game), DEFINED[game]
    sheet = named | {"name": "古株"}
    store_as_is(server, game, "sheet", "古株", sheet)
    store_as_is(server, game, "scenario", "昔話", definitions | {"fighters": [sheet]})
    assert not fault_in_a_new_scenario(host, host("GET", "/library/sheet", name="古株").json())


def test_a_saved_characters_definition_is_not_replaced_by_a_later_scenarios(server):
    host = asker(server, "taiga")
    host(
        "PUT", "/library/sheet", {"name": "槍士", "gear": ["竜槍"], "_scenario": {"items": [SPEAR]}}
    )
    fighters = [host("GET", "/library/sheet", name="槍士").json(), {"name": "乙", "gear": ["竜槍"]}]
    scenario = {"fighters": fighters, "items": [SPEAR | {"valour": 9}]}
    toml = host("POST", "/check/scenario", scenario).json()["toml"]
    state = find_game("taiga").setup(load_scenario(toml.encode()))
    assert [item.valour for who in state.fighters for item in who.gear.values()] == [3, 9]


@pytest.mark.parametrize("change", ["delete", "replace"])
@pytest.mark.parametrize("saved_by", ["0.1", "today"])
def test_changing_a_definition_leaves_saved_things_as_they_were(server, saved_by, change):
    host, name = asker(server), f"狐火{saved_by}{change}"
    host("PUT", "/library/ninpo", FLAME | {"name": name})
    sheet = {"name": name, "npc": True, "ninpo": [name]}
    for kind, body in [("enemy", sheet), ("scenario", {"title": name, "fighters": [sheet]})]:
        if saved_by == "0.1":
            store_as_is(server, "shinobigami", kind, name, body)
        else:
            host("PUT", f"/library/{kind}", body).raise_for_status()
    if change == "delete":
        host("DELETE", "/library/ninpo", name=name).raise_for_status()
    else:
        host("PUT", "/library/ninpo", FLAME | {"name": name, "range": 6}, replace=True)
    for kind in ("enemy", "scenario"):
        assert host("GET", f"/library/{kind}", name=name).json()["ninpo"][0]["range"] == 3


def test_a_player_can_neither_read_nor_write_a_definition(server):
    asker(server)("PUT", "/library/ninpo", FLAME | {"name": "秘中の秘", "text": "黒幕専用"})
    made = open_room(server)
    player, sheet = asker(server, made=made, seat="p1"), {"name": "甲", "ninpo": ["秘中の秘"]}
    assert "秘中の秘" not in player("GET", "").text
    for path in ("/check/sheet", "/check/enemy", "/sheets/0/check", "/ccfolia"):
        assert "黒幕専用" not in player("POST", path, sheet).text
        assert "秘中の秘" not in player("POST", path, sheet | {"ninpo": ["秘中の"]}).text
    assert player("PUT", "/sheets/0", sheet).status_code == 400
    assert player("GET", "/shared").status_code == player("PUT", "/shared", {}).status_code == 403
    for seat in (player, asker(server, made=made, seat="gm")):
        assert seat("PUT", "/library/ninpo", FLAME | {"name": "秘伝"}).status_code == 403


def test_a_shared_definition_reaches_one_room_and_stays_on_the_sheet(server):
    host = asker(server)
    for definition in (CURSE, FROST):
        host("PUT", "/library/ninpo", definition).raise_for_status()
    made, other = open_room(server), asker(server, made=open_room(server), seat="p1")
    gm, first, second = (asker(server, made=made, seat=seat) for seat in ("gm", "p1", "p2"))
    gm("PUT", "/shared", {"names": ["氷雨返し"]}).raise_for_status()
    assert ["氷雨返し", True] in gm("GET", "/shared").json()["scenario"]
    assert "氷雨返し" in first("GET", "").text
    assert "氷雨返し" not in other("GET", "").text
    first("PUT", "/sheets/0", {"name": "甲", "ninpo": ["氷雨返し"]}).raise_for_status()
    gm("PUT", "/shared", {"names": []}).raise_for_status()
    for name in ("氷雨返し", "凍傷"):
        host("DELETE", "/library/ninpo", name=name)
    assert second("PUT", "/sheets/1", {"name": "乙", "ninpo": ["氷雨返し"]}).status_code == 400
    second("PUT", "/sheets/1", {"name": "乙"}).raise_for_status()
    assert first("GET", "/sheets").json()["playing"][0]["ninpo"][0]["range"] == 3


def test_a_definition_past_its_size_is_refused(server):
    wordy = FLAME["effects"][0] | {"when": {"ask": "𠮷" * 200}}
    huge = FLAME | {"name": "長編", "text": "𠮷" * 2000, "effects": [wordy] * 12}
    assert "16 KiB" in asker(server)("PUT", "/library/ninpo", huge).json()["text"]


@pytest.mark.parametrize("kind", ["sheet", "scenario"])
def test_a_palette_comes_back_from_a_download(server, kind):
    host, palette = asker(server), "2D6 秘伝\n\n# [見出し]\n//攻撃=2"
    sheet = {"name": "霧]丸", "_extras": {"voice": {"palette": palette}}}
    contents = sheet if kind == "sheet" else {"fighters": [{"name": "甲"}, sheet]}
    toml = host("POST", f"/check/{kind}", contents).json()["toml"].replace("\n", "\r\n")
    opened = host("POST", "/open", toml).json()["data"]
    assert opened.get("fighters", [opened])[-1] == sheet
    if kind == "scenario":
        made = server.http("POST", "/api/rooms", content=toml).json()
        assert server.sit(made, "p2").state["voices"] == {"f2": {"palette": palette}}
