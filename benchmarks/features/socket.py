"""Features of a real server, through its socket and its routes. Every seat is connected."""

from functools import partial
from itertools import chain

from msgspec import json

from benchmarks.features.cases import MOVES, best, once, served
from benchmarks.features.library import uses
from gyoji import Match
from tests.support import server as support


class Client(support.Client):
    """Keeps only its prompts, so that the time is the server's."""

    def receive(self):
        self.latest = json.decode(self.socket.recv(timeout=30))
        self.state["prompts"] = self.latest.get("prompts", self.state.get("prompts"))
        return self.latest


def sit(server, made, seat):
    return Client(server, made["room"], made["tokens"][seat])


def timings(cases):
    with served(cases) as (server, rooms):
        for case, made in rooms:
            yield case, "first join", once(partial(sit, server, made, "gm"))
            yield case, "join", best(partial(sit, server, made, "p1"))
            server.sockets.close()
            seats = {seat: sit(server, made, seat) for seat in made["tokens"]}
            gm = seats["gm"]
            await_turn(gm)
            parts = talking(case, gm), playing(seats), overruling(case, gm)
            for timing in chain(*parts, fetching(server, case, made)):
                yield case, *timing
                for client in seats.values():
                    client.sync()
            server.sockets.close()


def do(client, kind, **fields):
    reply = client.send(kind, **fields)
    assert reply["type"] == "done", reply


def await_turn(gm):
    do(gm, "configure", settings={"countdown": None})
    while all(prompt.get("countdown") for prompt in gm.sync()["prompts"]):
        do(gm, "control", key="pass_for_all")


def talking(case, gm):
    say = partial(do, gm, "say")
    yield "chat", best(partial(say, text="こんばんは"))
    yield "roll", best(partial(say, text="2D6>=7"))
    yield "odds of a roll", best(partial(say, text="/odds 2D6>=7"))
    yield "older lines", best(partial(do, gm, "older"))
    yield "/help", once(partial(say, text="/help"))
    yield "typed command", best(partial(say, text="/set_value ラウンド value=1"))
    for text in ("/", "/set_value ", "/set_value ラ"):
        yield "complete a command", once(partial(do, gm, "complete", text=text))
    if case.has_advice:
        while gm.sync()["prompts"][0]["fields"][0]["key"] != "plot":
            do(gm, "control", key="pass_for_all")
            await_turn(gm)
        yield "advice", once(partial(say, text="/advice"))


def playing(seats):
    """Everyone takes their first choice."""
    for _ in range(MOVES):
        for client in [client for client in seats.values() if client.sync()["prompts"]][:1]:
            prompt = client.state["prompts"][0]
            field = prompt["fields"][0]
            offered = [c["value"] for c in field.get("choices", ()) if not c.get("barred")]
            value = offered[0] if field["kind"] == "one" else field.get("default")
            yield "answer", once(partial(do, client, "answer", prompt=prompt["id"], value=value))


def overruling(case, gm):
    yield "list controls", best(partial(do, gm, "controls"))
    for key, values in uses(case, Match.start(case.path, seed=1)):
        request = gm.post("control", key=key, values=values)
        ms = once(partial(gm.reply_to, request))
        if gm.latest["type"] == "done" and key != "next_roll":
            yield f"GM control: {key}", ms
            yield "undo", once(partial(do, gm, "control", key="undo"))


def fetching(server, case, made):
    def fetch(*arguments, **options):
        return lambda: server.http(*arguments, **options).raise_for_status()

    log = partial(fetch, "GET", f"/api/rooms/{made['room']}/log", made["tokens"]["gm"])
    check = f"/api/prepare/{case.game}/check/scenario"
    yield "export as text", best(log(params={"format": "txt"}))
    yield "export a replay", best(log())
    yield "read and check", best(fetch("POST", check, json=case.data))
    yield "create a room", best(fetch("POST", "/api/rooms", content=case.path.read_bytes()))
