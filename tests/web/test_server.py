"""The real server, over HTTP and WebSockets."""

import json
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.seeded import SeededServer
from tests.support.server import Client


def answer(client, value):
    return client.send("answer", prompt=client.sync()["prompts"][0]["id"], value=value)


def test_a_visitor_cannot_use_the_hosts_routes(server):
    made = server.create("sumo")
    for key in ("wrong", made["tokens"]["gm"]):
        for method, path in [
            ("GET", "/api/lobby"),
            ("POST", "/api/rooms?sample=sumo"),
            ("POST", f"/api/rooms/{made['room']}/gm"),
            ("DELETE", f"/api/rooms/{made['room']}"),
        ]:
            assert server.http(method, path, key).status_code == 403


def test_a_sample_is_never_a_path(server, tmp_path):
    (tmp_path / "own.toml").write_text('game = "sumo"\nfighters = [{name = "a"}]', "utf-8")
    refused = server.http("POST", "/api/rooms", params={"sample": str(tmp_path / "own.toml")})
    assert refused.status_code == 400


def test_an_upload_is_read_or_refused_in_the_readers_language(server):
    scenario = 'game = "sumo"\ntitle = "千秋楽"\nfighters = [{name = "東"}, {nmae = "西"}]'
    refused = server.http("POST", "/api/rooms?lang=en", content=scenario.encode("cp932"))
    assert "nearest is name" in refused.json()["text"]
    server.http("POST", "/api/rooms", content=scenario.replace("nmae", "name").encode("cp932"))
    assert server.http("GET", "/api/lobby").json()["rooms"][0]["title"] == "千秋楽"


def test_a_wrong_token_gets_nothing_and_the_owner_still_joins(server):
    made, other = server.create("sumo"), server.create("sumo")
    for room, token in [(made["room"], other["tokens"]["p1"]), ("nowhere", made["tokens"]["p1"])]:
        with pytest.raises(ConnectionClosed) as closed:
            Client(server, room, token)
        assert closed.value.rcvd.code == 4403
    assert server.sit(made, "p1").state["welcome"]["seat"] == "p1"


def test_each_seat_reads_its_own_language(server):
    made = server.create("sumo")
    titles = [
        server.sit(made, "p1", lang).state["prompts"][0]["fields"][0]["title"]
        for lang in ("ja", "en")
    ]
    assert titles == ["札を選んでください", "Pick a card"]


def test_a_frame_that_makes_no_sense_is_refused_and_the_socket_lives(server):
    client = server.sit(server.create("sumo"), "p1")
    assert client.send("answer", prompt=5)["type"] == "refusal"
    for frame in ("{", "[" * 5000, b"\xff"):
        client.socket.send(frame)
        assert client.receive()["type"] == "refusal"
    assert answer(client, 1)["type"] == "done"


def test_a_frame_past_64_kib_closes_the_socket(server):
    client = server.sit(server.create("sumo"), "p1")
    with pytest.raises(ConnectionClosed) as closed:
        client.send("say", text="a" * 65536)
    assert closed.value.rcvd.code == 1009


def test_the_table_sees_a_seat_leave(server):
    made = server.create("sumo")
    gm, player = server.sit(made, "gm"), server.sit(made, "p1")
    assert gm.sync()["online"] == {"gm": 1, "p1": 1}
    player.socket.close()
    assert gm.until(lambda state: "p1" not in state["online"])["online"] == {"gm": 1}


def test_an_export_holds_what_its_seat_knew_and_keeps_markup_as_text(server):
    made = server.create("sumo")
    server.sit(made, "p1").send("say", text="S1d6 <script>毒</script>")

    def export(seat, **params):
        return server.http(
            "GET", f"/api/rooms/{made['room']}/log", made["tokens"][seat], params=params
        )

    assert "&lt;script&gt;毒" in export("p1").text
    assert "毒" not in export("gm").text + export("gm", format="txt").text
    assert export("gm", open=True).status_code == 400
    server.sit(made, "gm").send("control", key="end_match")
    assert export("p2", open=True).status_code == 400
    assert "毒" in export("gm", open=True, format="txt").text


def test_only_the_dice_api_answers_other_origins(server):
    dice = server.http("GET", "/v2/game_system/DiceBot/roll?command=1d1")
    assert (dice.json()["text"], dice.headers["access-control-allow-origin"]) == ("(1D1) ＞ 1", "*")
    health = server.http("GET", "/health")
    assert "access-control-allow-origin" not in health.headers
    assert "default-src 'self'" in health.headers["content-security-policy"]


def test_a_port_in_use_is_one_message(server, tmp_path):
    options = ["--port", str(server.port), "--db", str(tmp_path / "db"), "--lang", "en"]
    ran = subprocess.run([sys.executable, "-m", "gyoji", "serve", *options], capture_output=True)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)
    assert b"--port" in ran.stderr


def test_a_kill_keeps_the_hidden_answers_that_were_in(tmp_path):
    with SeededServer(tmp_path / "rooms.sqlite") as server:
        made = server.create("sumo")
        for seat in ("p1", "p2"):
            answer(server.sit(made, seat), 3)
        server.restart()
        clients = {seat: server.sit(made, seat) for seat in ("p1", "p3", "gm")}
        assert clients["p1"].state["changeable"][0]["answered"] == [3]
        assert "answered" not in json.dumps(clients["gm"].frames)
        answer(clients["p3"], 1)
        answer(clients["gm"], 1)
        assert [line["text"][:6] for line in clients["gm"].lines[:2]] == [
            "東の押し 3",
            "西の押し 3",
        ]
