"""All that an outsider can ask of a room, aimed at the secret, by socket and by every route."""

from itertools import product
from string import Formatter
from typing import get_args

from msgspec.inspect import CollectionType, type_info

from gyoji.table.protocol import Requests
from gyoji.web.prepare.story_routes import Writing
from tests.table.secrecy.moves import hidden_ids
from tests.table.secrecy.pairs import HIDDEN, WORD

GUESSES = (WORD, WORD[:-1], HIDDEN, HIDDEN[:-1])
LIBRARY_KINDS = ("sheet", "enemy", "scenario", "ninpo", "traits")
# These change the room or its seats for good, and are only the GM's.
NOT_PROBED = {"configure", "invite", "table_link"}


def requests(rooms, seat):
    """Yield socket requests that name what only the second room has."""
    client, match = rooms.both[0].clients[seat], rooms.both[1].match
    (target, *_) = *hidden_ids(match), "f99"
    yield from [("older", {}), ("hold", {}), ("ping", {}), ("controls", {})]
    yield from [("stop_for_me", {"on": False}), ("ask_back", {"prompt": "p1-1"}), ("grant", {})]
    yield from [("admit", {"guest": WORD, "seat": seat}), ("dismiss", {"guest": WORD})]
    yield "reveal", {"secret": WORD}
    yield "dress", {"speaker": target, "voice": {}}
    yield "say", {"text": "誰だ", "speaker": target}
    for text in ("/help", "/表", "/助言", "/"):
        yield from [("say", {"text": text}), ("complete", {"text": text})]
    yield from [("set_stage", {"change": {}}), ("set_cues", {"cues": {}})]
    yield "pin_note", {"text": "", "was": WORD}
    for guess in GUESSES:
        yield from [("cut_in", {"name": guess}), ("say", {"text": f"見よ@{guess}"})]
        for text in (f"/{guess}", f"/help {guess}", f":{guess}-1", f"2d6+{{{guess}}}"):
            yield "say", {"text": text}
        yield "say", {"text": f"t:HP-1 {guess}"}
        yield "complete", {"text": f"/{guess[:2]}"}
    for form in rooms.both[0].match.controls(seat) if seat != "gm" else ():
        yield "complete", {"text": f"/{form.key} "}
        yield "say", {"text": f"/{form.key} {HIDDEN[:-1]}"}
        for field in form.fields:
            if field.kind == "one":
                yield "control", {"key": form.key, "values": {field.key: target}}
    yield "answer", {"prompt": "none", "value": target}
    yield "control", {"key": "remove", "values": {"who": target}}
    yield "foresee", {"prompt": next((p["id"] for p in client.state["prompts"]), "none")}


def probe_socket(rooms, seat):
    sent = set()
    for kind, fields in requests(rooms, seat):
        rooms.send(seat, kind, **fields)
        sent.add(kind)
    assert sent | NOT_PROBED == {
        kind.__struct_config__.tag for kind in get_args(Requests.__value__)
    }
    for room in rooms.both:
        room.settle()
    rooms.compare(f"when {seat} asks")
    fresh = [room.connect(seat).frames[0] for room in rooms.both]
    rooms.require_same(seat, "on a new connection", fresh)


def sheets(rooms):
    """Yield the first sheet with a guess in each of its lists, and in the lists inside those."""
    sheet = rooms.pair.scenarios[0]["fighters"][0]
    fields = type_info(rooms.both[0].match.game.sheet).fields
    for guess in GUESSES[:2]:
        for key in (field.encode_name for field in fields if _is_list(field.type)):
            yield sheet | {key: [guess]}
            for inner in [each for each in sheet.get(key, ()) if isinstance(each, dict)][:1]:
                for name in (name for name in inner if isinstance(inner[name], list)):
                    yield sheet | {key: [inner | {name: [guess]}]}


def _is_list(kind):
    return isinstance(getattr(kind, "type", kind), CollectionType)


def _story_ids(rooms):
    """List whatever the GM of the second room might ask to rewrite."""
    story = rooms.both[1].match.timeline.state.story
    return [each.id for each in (*story.roles, *story.coming, *story.cards)]


def probe_routes(rooms, seat):
    """Call every route that the server has, so that a new one is covered from its first day."""
    game = rooms.both[0].match.game.id
    known = {"room_id": ["{room_id}"], "game_id": [game], "kind": LIBRARY_KINDS, "place": [0]}
    known["gm_id"] = ["0" * 12]
    known |= {"key": ["x" * 24], "version": ["0"], "name": ["icon.svg"]}
    known["control"] = get_args(Writing.__value__)
    for route, methods in rooms.both[0].site.app.openapi()["paths"].items():
        names = [name for _, name, _, _ in Formatter().parse(route) if name]
        for values, method in product(product(*(known[name] for name in names)), methods):
            path = route.format(**dict(zip(names, values, strict=True)))
            body = None if method == "get" else {"name": WORD}
            reply = rooms.fetch(seat, method, path, {}, body)
            takes = [parameter["name"] for parameter in methods[method].get("parameters", ())]
            for name, value in [
                ("name", WORD),
                ("format", "txt"),
                ("format", "ccfolia"),
                ("open", "true"),
            ]:
                if name in takes and (name != "open" or seat != "gm"):
                    rooms.fetch(seat, method, path, {name: value}, body)
            for id_ in _story_ids(rooms) if "id" in takes and method == "get" else ():
                rooms.fetch(seat, method, path, {"id": id_}, body)
            if path.endswith(("/check", "/check/sheet")) and reply.status_code == 200:
                for sheet in sheets(rooms):
                    rooms.fetch(seat, method, path, {}, sheet)
    rooms.compare(f"when {seat} has called the routes")
