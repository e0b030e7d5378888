"""Kills and stalls. `benchmarks/faults.py` runs the same for longer."""

import json
import socket
from random import Random

from websockets.sync.client import connect

from tests.support.crashes import survive_kills
from tests.support.seeded import SeededServer


def test_kills_lose_no_input_apply_none_twice_and_reroll_no_die(tmp_path, monkeypatch):
    monkeypatch.setattr(SeededServer, "seed", None)  # or a die rolled again would fall the same
    with SeededServer(tmp_path / "rooms.sqlite") as server:
        assert survive_kills(server, "shinobigami", 4, Random(1)) > 0


def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(tmp_path):
    with SeededServer(tmp_path / "rooms.sqlite", pace=100_000) as server:
        made = server.create("sumo")
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", server.port))
        address = f"ws://127.0.0.1:{server.port}/ws/{made['room']}"
        with connect(address, sock=line, max_queue=1, close_timeout=0) as stalled:
            stalled.send(json.dumps({"type": "hello", "token": made["tokens"]["p1"]}))
            talker = server.sit(made, "gm")
            talker.until(lambda state: "p1" in state["online"])
            for _ in range(3000):
                assert talker.send("say", text="𠮷" * 2000)["type"] == "done"
                if "p1" not in talker.state["online"]:
                    break
            assert "p1" not in talker.state["online"]
        assert server.sit(made, "p1").state["prompts"]


def test_play_goes_on_when_one_of_two_servers_is_killed(postgres):
    with SeededServer(postgres) as first, SeededServer(postgres) as second:
        made = first.create("sumo")
        east, gm = first.sit(made, "p1"), second.sit(made, "gm")
        east.send("answer", prompt=east.state["prompts"][0]["id"], value=3)
        gm.until(lambda state: not state["seats"][1].get("awaited"))
        first.kill()
        gm.send("control", key="pass_for_all")
        assert any(line["text"].startswith("東の押し 3") for line in second.sit(made, "p1").lines)
