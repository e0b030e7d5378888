"""Plays against a real server while killing it at random moments."""

import threading
from contextlib import suppress
from itertools import count

from websockets.exceptions import WebSocketException


class Party:
    """Rolls dice, pins notes and answers prompts, room after room, resending as a page would."""

    def __init__(self, server, sample, rng):
        self.server, self.sample, self.rng = server, sample, rng
        self.rolls = count()
        self.unacknowledged = None
        self.acknowledged = 0
        self._new_room()

    def _new_room(self):
        self.made = self.server.create(self.sample)
        self.said = []  # acknowledged chat, in order
        self.note = ""  # as last acknowledged
        self.seen = {}  # the log that each seat has been shown

    def rejoin(self):
        self.clients = {seat: self.server.sit(self.made, seat) for seat in self.made["tokens"]}
        for seat, before in self.seen.items():
            assert self._log(seat)[: len(before)] == before, "a line that was shown has changed"
        if self.unacknowledged:
            self._send(*self.unacknowledged)
        talk = [line["text"] for line in self._log("gm") if line["kind"] == "say"]
        assert talk == self.said, "an input was lost, or applied twice"
        assert self.clients["gm"].state["stage"].get("note", "") == self.note, "a note was lost"
        if self.clients["gm"].state["over"]:
            self._new_room()
            self.rejoin()

    def _log(self, seat):
        client = self.clients[seat]
        client.sync()
        while older := client.send("older").get("lines"):
            client.lines = older + client.lines
        return client.lines

    def _send(self, seat, kind, fields):
        self.unacknowledged = seat, kind, fields
        reply = self.clients[seat].send(kind, **fields)
        assert reply["type"] == "done", reply
        self.unacknowledged = None
        self.acknowledged += 1
        if kind == "say":
            self.said.append(fields["text"])
        elif kind == "pin_note":
            self.note = fields["text"]

    def _move(self):
        number = next(self.rolls)
        asked = [(s, p) for s, client in self.clients.items() for p in client.sync()["prompts"]]
        if self.rng.random() < 0.1:
            self._send(
                "gm", "pin_note", {"id": f"c{number}", "text": str(number), "was": self.note}
            )
            return
        if not asked or self.rng.random() < 0.3:
            self._send("gm", "say", {"id": f"c{number}", "text": f"1d10000 {number}"})
            return
        seat, prompt = self.rng.choice(asked)
        field = prompt["fields"][0]
        offered = [c["value"] for c in field.get("choices", ()) if "barred" not in c]
        value = self.rng.choice(offered) if field["kind"] == "one" else field.get("default")
        if field["kind"] == "some":
            value = self.rng.sample(offered, field.get("least", 0))
        self._send(seat, "answer", {"id": f"c{number}", "prompt": prompt["id"], "value": value})

    def play_until_killed(self):
        self.clients["gm"].send("configure", settings={"countdown": None})
        killer = threading.Timer(self.rng.uniform(0.005, 0.15), self.server.process.kill)
        killer.start()
        with suppress(WebSocketException, OSError):
            while True:
                self._move()
        killer.join()
        self.seen = {seat: list(client.lines) for seat, client in self.clients.items()}


def survive_kills(server, sample, kills, rng):
    """Returns how many inputs were acknowledged."""
    party = Party(server, sample, rng)
    for _ in range(kills):
        party.rejoin()
        party.play_until_killed()
        server.restart()
    party.rejoin()
    return party.acknowledged
