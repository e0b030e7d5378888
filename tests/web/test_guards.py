"""Who may use each route and each request. A new one fails here until it is given its place."""

import json
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import ConnectionClosed

from gyoji.table.protocol import Requests
from gyoji.table.rooms.setup import hashed
from gyoji.web import bcdice_api
from gyoji.web.app import create_app
from gyoji.web.tunnel import Tunnel
from tests.support.server import KEY, Client, Server

CALLERS = {"keyless", "visitor", "stranger", "link", "waiting", "spectator", "p1", "gm", "host"}
KEYLESS = {"keyless"}  # they can write a sheet with what the game ships
HOST = {"host"}
SEATS = {"spectator", "p1", "gm"}
PREPARERS = {"p1", "gm", "host"}

# These know nothing of any room.
OPEN = {
    *(
        "GET /",
        "GET /room/{room_id}",
        "GET /prepare",
        "GET /health",
        "GET /static/{version}/{name:path}",
    ),
    *("POST /api/qr", "* /v2", "GET /files/{key}"),
    *("GET /api/prepare", "GET /api/guests"),
    "GET /join/{room_id}",
}
DICE_API = {
    *("GET /version", "GET /admin", "GET /game_system", "GET /game_system/{system_id}"),
    *("GET /game_system/{system_id}/roll", "POST /game_system/{system_id}/roll"),
    "POST /original_table",
}
GUARDED = {
    "GET /api/lobby": HOST,
    "POST /api/rooms": HOST,
    "POST /api/rooms/{room_id}/gm": HOST,
    "DELETE /api/rooms/{room_id}": HOST,
    "POST /api/files": HOST,
    "DELETE /api/files": HOST,
    "GET /api/gms": HOST,
    "POST /api/gms": HOST,
    "POST /api/gms/{gm_id}/key": HOST,
    "DELETE /api/gms/{gm_id}": HOST,
    "POST /api/guests": set(),  # unless the server is open
    "POST /api/simulate": HOST,
    **{f"{method} /api/tunnel": HOST for method in ("GET", "POST", "DELETE")},
    "POST /api/rooms/{room_id}/door": {"link"},
    "GET /api/rooms/{room_id}/door": {"waiting"},
    "GET /api/rooms/{room_id}/log": SEATS,
    "POST /api/rooms/{room_id}/files": SEATS - {"spectator"},
    "GET /api/prepare/{game_id}": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/open": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/import": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/check/{kind}": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/ccfolia": PREPARERS | KEYLESS,
    "GET /api/prepare/{game_id}/written/{control}": {"gm", "host"},
    "PUT /api/prepare/{game_id}/written/{control}": {"gm", "host"},
    "PUT /api/prepare/{game_id}/sequel": {"gm", "host"},
    "POST /api/prepare/{game_id}/rooms": HOST,
    "POST /api/prepare/{game_id}/zip": HOST,
    "GET /api/prepare/{game_id}/library/{kind}": {"gm", "host"},
    "PUT /api/prepare/{game_id}/library/{kind}": HOST,
    "DELETE /api/prepare/{game_id}/library/{kind}": HOST,
    "PUT /api/prepare/{game_id}/library/{kind}/all": HOST,
    "GET /api/prepare/{game_id}/definitions": HOST,
    "POST /api/prepare/{game_id}/definitions/write": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/patterns/{kind}": PREPARERS | KEYLESS,
    "POST /api/prepare/{game_id}/patterns/{kind}/filled": PREPARERS | KEYLESS,
    "GET /api/prepare/{game_id}/sheets": PREPARERS,
    "POST /api/prepare/{game_id}/sheets/{place}/check": PREPARERS,
    "POST /api/prepare/{game_id}/sheets/{place}/build": PREPARERS,
    "PUT /api/prepare/{game_id}/sheets/{place}": PREPARERS,
    "GET /api/prepare/{game_id}/shared": {"gm", "host"},
    "PUT /api/prepare/{game_id}/shared": {"gm", "host"},
}
SECRET = "ひみつの合言葉"


def routes_of(app):
    found = iter_route_contexts(app.routes)
    return {f"{method} {route.path}" for route in found for method in route.methods or "*"}


def test_every_route_has_its_place():
    assert routes_of(create_app(None, KEY, tunnel=Tunnel(""))) == {*OPEN, *GUARDED}
    assert routes_of(bcdice_api.api) == DICE_API


@pytest.mark.parametrize("route", GUARDED)
def test_a_route_lets_in_only_those_it_is_for(server, route):
    made, elsewhere = server.create("sumo"), server.create("sumo")
    link, waiting = server.knock(made)
    tokens = made["tokens"] | {
        "link": link,
        "waiting": waiting,
        "keyless": "",
        "visitor": "wrong",
        "stranger": elsewhere["tokens"]["gm"],
    }
    filled = {"game_id": "sumo", "kind": "sheet", "place": 0, "control": "write_scene"}
    method, path = route.format(room_id=made["room"], gm_id="0", **filled).split()

    def let_in(token, **params):
        params |= {"name": "甲", "format": "txt"}
        status = server.http(method, path, token, params=params, json={}).status_code
        assert status in (200, 400, 403)
        return status != 403

    admitted = {
        caller
        for caller in CALLERS - HOST
        if let_in(tokens[caller]) or let_in(tokens[caller], room=made["room"])
    }
    assert admitted | (HOST if let_in(KEY) else set()) == GUARDED[route]


def test_the_socket_takes_only_a_token_of_its_own_room(server):
    made, elsewhere = server.create("sumo"), server.create("sumo")
    for token in ("", KEY, elsewhere["tokens"]["gm"], *server.knock(made)):
        with pytest.raises(ConnectionClosed):
            Client(server, made["room"], token)


def overreaching(prompt, secret, guest=""):
    """By type, each way to name what is p1's or the GM's."""
    return {
        "answer": [{"prompt": prompt, "value": 2}],
        "control": [
            {"key": "pass_for_all"},
            {"key": "undo"},
            {"key": "reseat", "values": {"who": "f1", "seat": "p2"}},
            {"key": "adjust", "values": {"what": "f1.footing", "by": 1}},
        ],
        "say": [
            *({"text": "やあ", "speaker": speaker} for speaker in ("f1", "p1", "gm", "東")),
            {"text": "/pass_for_all"},
            {"text": "/table 表\n1D1\n1:水"},
        ],
        "ask_back": [{"prompt": prompt}],
        "grant": [{"seat": "p1"}],
        "reveal": [{"secret": secret}],
        "configure": [{"settings": {"odds": False}}],
        "dress": [{"speaker": speaker, "voice": {}} for speaker in ("f1", "p1", "gm")],
        "set_stage": [{"change": {"picture": "mine"}}],
        "set_cues": [{"cues": {}}],
        "cut_in": [{"name": "雷"}],
        "table_link": [{}, {"renew": True}],
        "admit": [{"guest": guest, "seat": seat} for seat in ("p1", "p2", "spectator")],
        "dismiss": [{"guest": guest}],
        "invite": [{"seat": seat} for seat in ("p1", "p2", "spectator")],
    }


def harmless(prompt):
    """These may be done or refused. Their replies are searched for p1's secret."""
    return {
        "hold": [{}],
        "stop_for_me": [{}],
        "controls": [{}],
        "pin_note": [{"text": "", "was": ""}],
        "older": [{}],
        "complete": [{"text": "/"}, {"text": "/set_value "}],
        "foresee": [{"prompt": prompt}],
        "ping": [{"seat": "p1"}],
    }


def test_every_request_has_its_place():
    kinds = {kind.__struct_config__.tag for kind in get_args(Requests.__value__)}
    assert kinds == {*overreaching("", ""), *harmless("")}


@pytest.mark.parametrize("seat", ["p2", "spectator"])
def test_no_request_acts_or_reads_as_another_seat(server, seat):
    made = server.create("sumo")
    guest = hashed(server.knock(made)[1])
    owner, other = server.sit(made, "p1"), server.sit(made, seat)
    owner.send("say", text=f"S1D6 {SECRET}")
    owner.send("dress", speaker="f1", voice={"palette": f"//合言葉={SECRET}"})
    prompt, secret = owner.state["prompts"][0]["id"], owner.lines[-1]["secret"]
    owner.send("answer", prompt=prompt, value=1)
    heard = len(owner.frames)
    for kind, attempts in overreaching(prompt, secret, guest).items():
        for fields in attempts:
            # A spectator's talk is always a spectator's, whatever name it gives.
            if not (seat == "spectator" and kind == "say" and "speaker" in fields):
                assert other.send(kind, **fields)["type"] == "refusal", (kind, fields)
    for kind, attempts in harmless(prompt).items():
        for fields in attempts:
            other.send(kind, **fields)
    owner.sync()
    assert len(owner.frames) == heard + 1, "the owner was sent more than the answer to its ping"
    other.send("say", text="やあ {合言葉}", speaker="f1" if seat == "spectator" else "")
    assert other.lines[-1]["speaker"] == seat
    assert not any(mark in frame for frame in other.frames for mark in (SECRET, secret, prompt))


class FaultyServer(Server):
    """A route and a request raise, and quote what they were given."""

    program = (
        "-c",
        "from gyoji.cli import main; from gyoji.table.chat import saying; "
        "from gyoji.web import "
        "seat_routes as routes; saying.say = lambda request, *_: int(request.text); "
        "routes.bearer = lambda request: int(request.headers['authorization']); main()",
        "serve",
    )


def test_the_log_holds_no_token_and_no_secret(tmp_path, capfd):
    with FaultyServer(tmp_path / "rooms.sqlite") as server:
        made = server.create("sumo")
        token, client = made["tokens"]["p1"], server.sit(made, "p1")
        assert server.http("GET", f"/api/rooms/{made['room']}/log", token).status_code == 500
        assert client.send("say", text=SECRET)["type"] == "refusal"
        client.socket.send(json.dumps({"type": SECRET, "token": token}))
        client.sync()
        server.process.kill()
        logged = server.process.stdout.read() + capfd.readouterr().err
    assert logged.count("failed with ValueError") == 2
    assert not any(mark in logged for mark in (SECRET, KEY, *made["tokens"].values()))


def test_the_hosts_key_is_read_as_the_page_encodes_it(server):
    assert server.http("GET", "/api/lobby", KEY.replace("-", "%2D")).status_code == 200


@pytest.mark.parametrize(
    ("path", "size", "status"),
    [("/api/qr", 500, 200), ("/api/qr", 501, 400), ("/api/qr", (11 << 20) + 1, 413)],
)
def test_a_visitors_body_is_bounded(server, path, size, status):
    assert server.http("POST", path, "none", content=b"a" * size).status_code == status
