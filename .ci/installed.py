"""The main job, run by an installed copy: serve the page and play a fight to its end."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

gyoji = Path(sys.executable).with_name("gyoji")
fetch = build_opener(ProxyHandler({})).open
command = [gyoji, "serve", "--port", "0", "--db", "rooms.sqlite", "--no-browser"]

with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
    try:
        origin, key = (
            next(line for line in server.stdout if "#key=" in line).strip().split("/#key=")
        )
        assert b"<script" in fetch(origin).read()
        host = {"Authorization": f"Bearer {key}"}
        made = json.load(fetch(Request(f"{origin}/api/rooms?sample=shinobigami", b"", host)))
        with connect(f"ws{origin[4:]}/ws/{made['room']}", proxy=None, max_size=None) as socket:
            socket.send(json.dumps({"type": "hello", "token": made["tokens"]["gm"]}))
            seats = json.loads(socket.recv(30))["seats"]
            everyone = {"fighters": [one for seat in seats for one in seat.get("fighters", ())]}
            act = {"type": "control", "id": "1", "key": "hand_to_bot", "values": everyone}
            socket.send(json.dumps(act))
            assert json.loads(socket.recv(30))["over"]
    finally:
        server.terminate()
print("The installed copy refereed a fight.")
