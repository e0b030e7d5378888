"""Features of a real server, through its socket and its routes. Every seat is connected."""

from functools import partial
from itertools import chain

from msgspec import json, toml

from benchmarks.features import routes
from benchmarks.features.cases import MOVES, best, once, served
from benchmarks.features.library import story_uses, uses
from gyoji import Match
from tests.support import server as support


class Client(support.Client):
    """Keeps only its prompts and guests, so that the time is the server's."""

    def receive(self):
        self.latest = json.decode(self.socket.recv(timeout=30))
        self.state |= {key: self.latest[key] for key in ("prompts", "guests") if key in self.latest}
        return self.latest


def sit(server, made, seat):
    return Client(server, made["room"], made["tokens"][seat])


def timings(cases):
    with served(cases) as (server, rooms):
        for case, made in rooms:
            yield case, "Load a match or enter a room", once(partial(sit, server, made, "gm"))
            yield case, "Load a match or enter a room", best(partial(sit, server, made, "p1"))
            server.sockets.close()
            seats = {seat: sit(server, made, seat) for seat in made["tokens"]}
            gm = seats["gm"]
            await_turn(gm)
            parts = talking(case, gm), playing(seats), overruling(case, gm)
            for timing in chain(*parts, routes.exporting(server, made)):
                yield case, *timing
                for client in seats.values():
                    client.sync()
            files = routes.carrying(server, case) if case.is_first else ()
            for timing in chain(telling(server, case), routes.preparing(server, case), files):
                yield case, *timing
            server.sockets.close()


def do(client, kind, **fields):
    reply = client.send(kind, **fields)
    assert reply["type"] == "done", reply
    return reply


def await_turn(gm):
    do(gm, "configure", settings={"countdown": None})
    while all(prompt.get("countdown") for prompt in gm.sync()["prompts"]):
        do(gm, "control", key="pass_for_all")


def talking(case, gm):
    say = partial(do, gm, "say")
    yield "Chat or a roll", best(partial(say, text="こんばんは"))
    yield "Chat or a roll", best(partial(say, text="2D6>=7"))
    yield "The odds of a roll", best(partial(say, text="/odds 2D6>=7"))
    do(gm, "dress", speaker="gm", voice={"palette": "//矢=8", "faces": [{"label": "怒り"}]})
    for text in (":矢-2d6+5Z", ":矢^+2", "行くぞ @怒り"):
        yield f"Change a value or a face in chat: {text}", once(partial(say, text=text))
    yield "Older lines", best(partial(do, gm, "older"))
    yield "`/help`", once(partial(say, text="/help"))
    yield "A typed command", best(partial(say, text="/set_value ラウンド value=1"))
    for text in ("/", "/set_value ", "/set_value ラ"):
        yield "Complete a command", once(partial(do, gm, "complete", text=text))
    if case.has_advice:
        while gm.sync()["prompts"][0]["fields"][0]["key"] != "plot":
            do(gm, "control", key="pass_for_all")
            await_turn(gm)
        yield "Plot advice", once(partial(say, text="/advice"))


def playing(seats):
    """Everyone takes their first choice."""
    for _ in range(MOVES):
        for client in [client for client in seats.values() if client.sync()["prompts"]][:1]:
            prompt = client.state["prompts"][0]
            field = prompt["fields"][0]
            offered = [c["value"] for c in field.get("choices", ()) if not c.get("barred")]
            value = offered[0] if field["kind"] == "one" else field.get("default")
            yield "An answer", once(partial(do, client, "answer", prompt=prompt["id"], value=value))


def overruling(case, gm):
    yield "List the GM's controls", best(partial(do, gm, "controls"))
    for key, values in uses(case, Match.start(case.path, seed=1)):
        request = gm.post("control", key=key, values=values)
        ms = once(partial(gm.reply_to, request))
        if gm.latest["type"] == "done" and key != "next_roll":
            yield f"A GM's control: {key}", ms
            yield "Undo", once(partial(do, gm, "control", key="undo"))


def telling(server, case):
    made = story_room(server, case)
    seats = {seat: sit(server, made, seat) for seat in made["tokens"]}
    gm = partial(do, seats["gm"])
    yield from routes.writing(server, case, made)
    for feature, key, values in story_uses(lambda: gm("controls")["controls"]):
        yield feature, once(partial(gm, "control", key=key, values=values))
    moved = {"panels": {"n1": {"text": "扉", "x": 10}}}
    yield "Change the stage", once(partial(gm, "set_stage", change=moved))
    yield "Change the stage: its note", once(partial(gm, "pin_note", text="休憩は21時", was=""))
    yield "A cut-in", best(partial(gm, "cut_in", name="一閃"))
    yield "A cut-in: by a line", best(partial(gm, "say", text="2D6 @一閃"))
    door, link = f"/api/rooms/{made['room']}/door", gm("table_link")["token"]
    yield "The door: knock", once(routes.fetch(server, "POST", door, link, content="客"))
    guest = seats["gm"].sync()["guests"][0]["id"]
    yield "The door: admit", once(partial(gm, "admit", guest=guest, seat="spectator"))


def story_room(server, case):
    return routes.fetch(server, "POST", "/api/rooms", content=toml.encode(case.story))().json()
