"""The preparation routes of a real server."""

import json

import pytest
from msgspec.structs import replace

from gyoji import Match
from gyoji.engine.runtime.scenarios import load_scenario
from tests.formats.fixtures import clipboard
from tests.support.prepare import FLAME, OPEN_PLACES, asker, begin, open_room
from tests.support.seeded import SeededServer

GAMES = ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"]


def labels_in(node):
    if isinstance(node, dict):
        yield from [(node["key"], node["label"])] if "key" in node else []
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from labels_in(inner)


@pytest.mark.parametrize("game", GAMES)
def test_every_field_has_a_label(server, game):
    labels = list(labels_in(asker(server, game)("GET", "").json()["forms"]))
    assert len(labels) > 40
    assert [key for key, label in labels if key == label] == []


@pytest.mark.parametrize(
    ("sheet", "place", "text"),
    [
        ({}, "fighters[2].name", "入力してください"),
        ({"name": "乙", "extra_life": "２１"}, "fighters[2].extra_life", "0～20"),
        ({"name": "乙", "ninpo": ["頑健", "頑犬"]}, "fighters[2].ninpo[2]", "頑健"),
    ],
)
def test_a_fault_names_its_field(server, sheet, place, text):
    scenario = {"fighters": [{"name": "甲"}, sheet]}
    fault = asker(server)("POST", "/check/scenario", scenario).json()["fault"]
    assert fault["place"] == place
    assert text in fault["text"]


@pytest.mark.parametrize("kind", ["scenario", "sheet", "ninpo"])
@pytest.mark.parametrize(
    "body",
    [
        "[]",
        "{",
        b'{"name": "\xff"}',
        '{"a":' * 500 + "1" + "}" * 500,
        '{"fighters": 3, "ninpo": 3}',
        '{"fighters": [3, {"ninpo": [3, null, [], {"name": {}}]}], "ninpo": [null]}',
    ],
    ids=range(6),
)
def test_strange_contents_are_refused(server, kind, body):
    reply = asker(server)("POST", f"/check/{kind}", body)
    assert reply.status_code == 400 or "fault" in reply.json()
    assert asker(server)("POST", "/rooms", body).status_code == 400


def test_a_file_of_another_game_is_named(server):
    reply = asker(server, "taiga")("POST", "/open", 'game = "shinen"\nname = "甲"')
    assert "shinen" in reply.json()["text"]


def test_the_library_keeps_replaces_on_request_and_deletes(server):
    host, name = asker(server, "shinen"), "骸骨/<b>?#%"
    host("PUT", "/library/enemy", {"name": name, "max_life": 5})
    assert host("PUT", "/library/enemy", {"name": name}).json() == {"taken": name}
    assert host("GET", "/library/enemy", name=name).json()["max_life"] == 5
    host("PUT", "/library/enemy", {"name": name, "max_life": 9}, replace=True)
    assert host("GET", "/library/enemy", name=name).json()["max_life"] == 9
    assert name not in asker(server, "taiga")("GET", "/library/enemy").json()
    host("DELETE", "/library/enemy", name=name)
    assert host("GET", "/library/enemy").json() == []


def test_a_download_carries_the_definitions_that_it_names(server):
    host = asker(server)
    host("PUT", "/library/ninpo", FLAME | {"name": "狐火ABC"})
    host("PUT", "/library/ninpo", FLAME | {"name": "使わない"})
    sheet = {"name": "甲", "ninpo": [{"name": "狐火ａｂｃ", "range": 1}]}
    toml = host("POST", "/check/scenario", {"fighters": [sheet]}).json()["toml"]
    assert [ninpo.name for ninpo in load_scenario(toml.encode()).ninpo] == ["狐火ABC"]
    alone = host("POST", "/check/sheet", sheet).json()
    assert "ranged = 2" in alone["toml"]
    assert "間合1" in alone["about"]["ninpo[1]"]


def test_who_may_use_what(server):
    made = open_room(server)
    player, gm, watcher = (asker(server, made=made, seat=s) for s in ("p1", "gm", "spectator"))
    for method, path in [("GET", ""), ("POST", "/import"), ("GET", "/library/enemy")]:
        assert server.http(method, f"/api/prepare/shinobigami{path}", "wrong").status_code == 403
        assert watcher(method, path).status_code == 403
    assert asker(server, "taiga", made, "p1")("GET", "").status_code == 403
    assert gm("GET", "/library/enemy").status_code == 200
    assert player("GET", "/library/enemy").status_code == 403
    for seat in (player, gm):
        assert seat("GET", "/library/scenario").status_code == 403
        assert seat("PUT", "/library/enemy", {"name": "甲"}).status_code == 403
        assert seat("DELETE", "/library/ninpo", name="甲").status_code == 403
        assert seat("POST", "/rooms", OPEN_PLACES).status_code == 403


def test_a_handout_follows_its_place_to_the_new_name(server):
    made = open_room(server)
    player = asker(server, made=made, seat="p1")
    for name in ("霧丸", "霧丸改"):
        player("PUT", "/sheets/0", {"name": name, "npc": True, "count": 3}).raise_for_status()
    asker(server, made=made, seat="p2")("PUT", "/sheets/1", {"name": "PC1"}).raise_for_status()
    server.restart()
    gm, first, second = (server.sit(made, seat) for seat in ("gm", "p1", "p2"))
    begin(gm)
    assert [seat["fighters"] for seat in first.sync()["seats"]] == [["f3"], ["f1"], ["f2"]]
    assert any("霧丸改" in (text := line["text"]) and "実は抜け忍" in text for line in first.lines)
    second.sync()
    assert "実は" not in "".join(second.frames)


def test_only_ones_own_place_is_open_and_only_before_play(server):
    made = open_room(server)
    player, gm = asker(server, made=made, seat="p1"), server.sit(made, "gm")
    for place in (1, 2, -3, 9):
        assert player("PUT", f"/sheets/{place}", {"name": "霧丸"}).status_code == 400
    assert player("POST", "/sheets/0/check", {"name": "黒幕"}).json()["fault"]["place"] == "name"
    assert asker(server, made=made, seat="gm")("GET", "/sheets").json()["open"] == {}
    assert gm.send("control", key="end_match")["type"] == "refusal"
    begin(gm)
    assert player("PUT", "/sheets/0", {"name": "霧丸"}).status_code == 400
    assert player("GET", "/sheets").json()["open"] == {}


def test_a_name_that_a_waiting_npc_has_is_not_refused_and_the_npc_still_enters(server):
    def room(*waiting):
        fighters = [{"name": "PC1", "own_sheet": True, "side": "東"}]
        fighters += [{"name": n, "npc": True, "offstage": True, "side": "西"} for n in waiting]
        scenes = [{"title": "村"}, {"title": "井戸", "enter": waiting}]
        made = open_room(server, {"fighters": fighters, "scenes": scenes}, "shinen")
        player = server.sit(made, "p1")
        asker(server, "shinen", made, "p1")("PUT", "/sheets/0", {"name": "狼"}).raise_for_status()
        player.sync()
        return made, player

    (made, player), (_, alone) = room("狼"), room()
    assert player.frames[:-1] == alone.frames[:-1]
    gm = server.sit(made, "gm")
    begin(gm)
    gm.send("answer", prompt=gm.sync()["prompts"][0]["id"], value="next_scene")
    (roster,) = [widget for widget in player.sync()["widgets"] if widget["type"] == "roster"]
    assert [card["name"] for card in roster["cards"]] == ["狼", "狼 2"]


def test_two_sheets_that_differ_in_secrets_show_the_gm_the_same(server):
    def seen(ougi, tools):
        made = open_room(server)
        gm = server.sit(made, "gm")
        sheet = {"name": "霧丸", "skills": ["刀術", "火術"], "ougi": [ougi], "tools": tools}
        asker(server, made=made, seat="p1")("PUT", "/sheets/0", sheet).raise_for_status()
        begin(gm)
        gm.send("controls")
        assert any("PC1がシートを提出" in line["text"] for line in gm.lines)
        log = server.http("GET", f"/api/rooms/{made['room']}/log?format=txt", made["tokens"]["gm"])
        return [json.loads(frame) | {"id": ""} for frame in gm.frames], log.text

    one = seen({"name": "朧", "kind": "完全成功", "skill": "刀術"}, ["兵糧丸"])
    other = seen({"name": "緋燕", "kind": "不死身", "skill": "火術"}, ["神通丸"])
    assert one == other


@pytest.mark.parametrize("game", GAMES)
def test_each_game_takes_a_brought_sheet_and_copies_it_out(server, game):
    scenario = asker(server, game)("POST", "/open", sample=game).json()["data"]
    sheet = scenario["fighters"][0]
    scenario["fighters"][0] = {"name": sheet["name"], "own_sheet": True} | {
        key: sheet[key] for key in ("side", "at", "row") if key in sheet
    }
    made = open_room(server, scenario, game)
    player = asker(server, game, made, "p1")
    player("PUT", "/sheets/0", sheet | {"name": "新顔"}).raise_for_status()
    begin(server.sit(made, "gm"))
    playing = player("GET", "/sheets").json()["playing"][0]
    assert json.loads(player("POST", "/ccfolia", playing).json()["text"])["data"]["name"] == "新顔"


def test_an_imported_voice_is_the_rooms(server):
    piece = clipboard(name="霧丸", color="#336699", commands="2D6 秘伝", memo="抜け忍")
    (sheet,) = asker(server)("POST", "/import", piece).json()
    assert "抜け忍" in str(sheet["_extras"]["report"])
    made = open_room(server, {"fighters": [{"name": "甲"}, sheet]})
    assert server.sit(made, "p2").state["voices"] == {
        "f2": {"colour": "#336699", "palette": "2D6 秘伝"}
    }
    assert server.sit(made, "gm").state["voices"] == {"f2": {"colour": "#336699"}}


def test_a_brought_ougi_that_others_find_out_is_not_told_to_the_gm():
    sample = load_scenario("shinobigami")
    brought = replace(sample, fighters=tuple(replace(s, own_sheet=True) for s in sample.fighters))

    def told(scenario, seats):
        matches = (Match.start(scenario, seed=seed, humans=[]) for seed in range(12))
        return {event.key for match in matches for seat in seats for event in match.log(seat)}

    assert "ougi_is" in told(sample, ["gm"])
    assert "ougi_is" in told(brought, ["p1", "p2", "p3", "p4"])
    assert "ougi_is" not in told(brought, ["gm"])


@pytest.fixture(scope="module")
def slow_server(tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("pace") / "rooms.sqlite", pace=1) as running:
        yield running


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/api/rooms/{room}/log?format=txt"),
        ("GET", "/api/rooms/{room}/log?format=html"),
        ("PUT", "/api/prepare/shinobigami/sheets/0?room={room}"),
        ("POST", "/api/prepare/shinobigami/sheets/0/check?room={room}"),
        ("POST", "/api/prepare/shinobigami/check/sheet?room={room}"),
    ],
)
def test_costly_routes_count_against_the_seats_own_pace(slow_server, method, path):
    made = open_room(slow_server)
    other = slow_server.sit(made, "p2")
    address, token = path.format(**made) + "&lang=en", made["tokens"]["p1"]
    replies = (slow_server.http(method, address, token, json={"name": "霧丸"}) for _ in range(99))
    assert next(replies).is_success
    refusal = next(reply for reply in replies if not reply.is_success)
    assert "too many inputs" in refusal.json()["text"]
    assert other.send("say", text="こんばんは")["type"] == "done"


def test_library_saves_are_paced(slow_server):
    path = "/api/prepare/sumo/library/sheet?replace=true&lang=en"
    replies = (slow_server.http("PUT", path, json={"name": "雷電"}) for _ in range(99))
    assert next(replies).is_success
    assert "too many inputs" in next(r for r in replies if not r.is_success).json()["text"]


@pytest.mark.parametrize(
    ("ninpo", "cause"), [(["影"] * 40_000, "There are 40000 items"), ([[0] * 5000] * 21, "100000")]
)
def test_an_oversized_form_is_refused_unread(server, ninpo, cause):
    path = "/api/prepare/shinobigami/check/sheet?lang=en"
    reply = server.http("POST", path, json={"name": "霧丸", "ninpo": ninpo})
    assert reply.status_code == 400
    assert cause in reply.json()["text"]
