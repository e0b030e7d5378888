import json
import shutil
import subprocess

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from gyoji.web.bcdice_api import BODY_LIMIT, api

ROLL = "/v2/game_system/DiceBot/roll"


@pytest.fixture(scope="module")
def client():
    server = FastAPI()
    server.mount("/v2", api)
    return TestClient(server)


@pytest.mark.parametrize(
    ("method", "sent"),
    [
        ("GET", {"params": {"command": "S2d1+1>=3 攻撃"}}),
        ("POST", {"params": {"command": "S2d1+1>=3 攻撃"}}),
        ("POST", {"data": {"command": "Ｓ２ｄ１＋１＞＝３"}}),
        ("POST", {"files": {"command": (None, "Ｓ２ｄ１＋１＞＝３")}}),
    ],
)
def test_a_roll_by_each_kind_of_parameter(client, method, sent):
    reply = client.request(method, ROLL, **sent)
    assert reply.headers["access-control-allow-origin"] == "*"
    assert reply.json() == {
        "ok": True,
        "text": "(2D1+1>=3) ＞ 2[1,1]+1 ＞ 3 ＞ 成功",
        "secret": True,
        "success": True,
        "failure": False,
        "critical": False,
        "fumble": False,
        "rands": [{"kind": "normal", "sides": 1, "value": 1}] * 2,
    }


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        (ROLL, 400, "unsupported command"),
        (f"{ROLL}?command=こんにちは", 400, "unsupported command"),
        ("/v2/game_system/Cthulhu/roll?command=1d6", 400, "unsupported game system"),
        ("/v2/game_system/Cthulhu", 400, "unsupported game system"),
        ("/v2/nothing", 404, "not found"),
        ("/v2/original_table", 404, "not found"),
    ],
)
def test_errors(client, path, status, reason):
    reply = client.get(path)
    assert (reply.status_code, reply.json()) == (status, {"ok": False, "reason": reason})
    assert reply.headers["access-control-allow-origin"] == "*"


def test_a_refusal_is_text_for_the_player(client):
    reply = client.get(ROLL, params={"command": "9999999d6"}).json()
    assert "1,000 個まで" in reply["text"]
    assert reply["rands"] == []


def test_a_body_past_the_limit_is_refused(client):
    assert client.post(ROLL, data={"command": "1" * BODY_LIMIT}).status_code == 413


def test_original_table(client):
    reply = client.post("/v2/original_table", params={"table": "表\n1D1\n1:水"})
    rands = [{"kind": "normal", "sides": 1, "value": 1}]
    assert reply.json() == {"ok": True, "text": "表(1) ＞ 水", "rands": rands}
    reply = client.post("/v2/original_table", data={"table": "表\n1D1\n水"})
    assert reply.status_code == 400
    assert reply.json()["reason"].startswith("3 行目")


def test_what_clients_ask_at_start_up(client):
    assert set(client.get("/v2/version").json()) == {"api", "bcdice"}
    assert client.get("/v2/admin").json() == {"name": "", "url": "", "email": ""}
    listed = client.get("/v2/game_system").json()["game_system"]
    assert [system["id"] for system in listed] == ["DiceBot", "ShinobiGami", "TacticalExorcist"]
    assert listed[1] == {"id": "ShinobiGami", "name": "シノビガミ", "sort_key": "しのひかみ"}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(("system", "own"), [("ShinobiGami", "ssg"), ("TacticalExorcist", "uh3")])
def test_javascript_compiles_the_command_pattern(client, system, own):
    pattern = client.get(f"/v2/game_system/{system}").json()["command_pattern"]
    lines = json.dumps([own, "(1+1)d6", "x2 d6", "hello"])
    script = f"console.log({lines}.map((l) => +RegExp({json.dumps(pattern)}, 'i').test(l)).join())"
    assert subprocess.check_output(["node", "-e", script], text=True).strip() == "1,1,1,0"
