"""A real `gyoji serve` on loopback, which a test can kill and start again, and a client for it."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from itertools import count

import httpx2
from websockets.sync.client import connect

KEY = "the-host-key"
SEED = int(os.environ.get("GYOJI_TEST_SEED", "1"))  # of rooms' dice, and of random answers
_request_ids = count()
# One for all, since making a client is slow. It keeps no connection, since servers restart.
_http = httpx2.Client(
    trust_env=False, timeout=60, limits=httpx2.Limits(max_keepalive_connections=0)
)


class Server:
    """`with Server(tmp_path / "rooms.sqlite") as server:`. It keeps its port across restarts."""

    program = ("-m", "gyoji", "serve")

    def __init__(self, db, *options, pace=1000, cloudflared="no-such-program"):
        self._cloudflared = str(cloudflared)  # never the real one, which would open this machine
        self.db, self.port = db, 0
        self.sockets = ExitStack()
        self._options = ["--db", str(db), "--no-browser", "--pace", str(pace), *options]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        # The search path carries the example game along.
        env = os.environ | {"GYOJI_HOST_KEY": KEY, "PYTHONPATH": os.pathsep.join(sys.path)}
        env["GYOJI_CLOUDFLARED"] = self._cloudflared
        env["PYTHONWARNINGS"] = "ignore:resource_tracker"  # of what a kill leaves it to clear up
        self.process = self._launch(["--port", str(self.port), *self._options], env)
        self.link = next((line.strip() for line in self.process.stdout if "#key=" in line), None)
        assert self.link, "the server did not start"
        self.origin, port = re.match(r"(http://[^/]+:(\d+))/", self.link).groups()
        self.port = int(port)

    def _launch(self, options, env):
        command = [sys.executable, *self.program, *options]
        return subprocess.Popen(command, stdout=subprocess.PIPE, env=env, encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.sockets.close()

    def restart(self):
        self.kill()
        self.start()

    def http(self, method, path, token=KEY, **options):
        headers = options.pop("headers", {})
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        return _http.request(method, self.origin + path, headers=headers, **options)

    def create(self, sample, **params):
        """{room, seat, tokens}"""
        made = self.http("POST", "/api/rooms", params={"sample": sample, **params})
        return made.raise_for_status().json()

    def knock(self, made, name="客"):
        """Waits at a room's door. Gives the token of the table's link, and the guest's own."""
        gm = self.sit(made, "gm")
        link = gm.send("table_link")["token"]
        gm.socket.close()
        knocked = self.http("POST", f"/api/rooms/{made['room']}/door", link, content=name)
        return link, knocked.raise_for_status().json()["token"]

    def sit(self, made, seat, lang="ja"):
        return Client(self, made["room"], made["tokens"][seat], lang)


def filled(change, before):
    if isinstance(change, dict):
        earlier = before if isinstance(before, dict) else {}
        return {key: filled(part, earlier.get(key)) for key, part in change.items()}
    if isinstance(change, list):
        earlier = dict(enumerate(before or ()))
        return [filled(part, earlier.get(at)) for at, part in enumerate(change)]
    return before if change is None else change


class Client:
    """Keeps the table as a browser would: `state` by field, `lines`, and every raw frame."""

    def __init__(self, server, room, token, lang="ja"):
        self.state, self.lines, self.frames = {}, [], []
        address = f"ws://127.0.0.1:{server.port}/ws/{room}"
        # With no limit to its queue, a client that has stopped reading can still be closed at once.
        # Pings would draw from `random` on a thread, which Hypothesis blames on its strategies.
        opening = connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None)
        self.socket = server.sockets.enter_context(opening)
        self.socket.send(json.dumps({"type": "hello", "token": token, "lang": lang}))
        self.receive()

    def receive(self):
        self.frames.append(self.socket.recv(timeout=30))
        message = json.loads(self.frames[-1])
        if message["type"] == "update":
            self.lines = ([] if message.get("fresh_log") else self.lines) + message.get("lines", [])
            widgets = filled(message.get("widgets"), self.state.get("widgets"))
            self.state |= message | {"widgets": widgets}
        return message

    def post(self, kind, **fields):
        request = {"type": kind, "id": f"r{next(_request_ids)}", **fields}
        self.socket.send(json.dumps(request))
        return request["id"]

    def reply_to(self, request_id):
        while (message := self.receive()).get("id") != request_id:
            pass
        return message

    def send(self, kind, **fields):
        """Returns the reply: a "done" or a "refusal"."""
        return self.reply_to(self.post(kind, **fields))

    def sync(self):
        self.send("ping")
        return self.state

    def until(self, test):
        while not test(self.state):
            self.receive()
        return self.state
