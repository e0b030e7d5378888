"""Several GMs on one server: each reaches only their own."""

from functools import partial
from io import BytesIO
from itertools import product
from string import Formatter
from typing import get_args

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from gyoji.table.protocol import Requests
from gyoji.web.app import create_app
from gyoji.web.tunnel import Tunnel
from tests.support.seeded import SeededServer
from tests.support.server import KEY, Client
from tests.web.test_guards import harmless, overreaching

GAME = "/api/prepare/shinobigami"
NAME, SECRET = "霧丸", "ひみつの合言葉"


def new_gm(server, name="甲"):
    return server.http("POST", "/api/gms", params={"name": name}).raise_for_status().json()


def new_room(server, key, sample="shinobigami"):
    return server.http("POST", "/api/rooms", key, params={"sample": sample}).json()


def get(server, path, key, **params):
    return server.http("GET", path, key, params=params).raise_for_status().json()


def furnish(server, key):
    """Give a key's holder a room, a library and a picture, with the secret in each."""
    Image.new("RGB", (8, 8), "red").save(png := BytesIO(), "png")
    file = server.http("POST", "/api/files", key, content=png.getvalue()).json()["key"]
    ninja = {"name": NAME, "_extras": {"voice": {"palette": SECRET, "portrait": file}}}
    ninpo = {"name": SECRET, "type": "攻撃", "text": SECRET}
    for kind, item in [("sheet", ninja), ("enemy", ninja), ("ninpo", ninpo)]:
        server.http("PUT", f"{GAME}/library/{kind}", key, json=item).raise_for_status()
    scenario = {"title": SECRET, "fighters": [ninja]}
    server.http("PUT", f"{GAME}/library/scenario", key, json=scenario).raise_for_status()
    made = new_room(server, key)
    seat = server.sit(made, "gm")
    seat.send("say", text=f"S1D6 {SECRET}")
    return made, seat, file


def holdings(server, key, file):
    names = {"sheet": NAME, "enemy": NAME, "ninpo": SECRET, "scenario": SECRET}
    items = [get(server, f"{GAME}/library/{kind}", key, name=name) for kind, name in names.items()]
    return (
        get(server, "/api/lobby", key)["rooms"],
        items,
        server.http("GET", f"/files/{file}").content,
    )


def every_route(rooms, gm_id):
    """Yield each route that the server has, so that a new one is covered from its first day."""
    known = {"room_id": rooms, "gm_id": [gm_id], "game_id": ["shinobigami"], "key": ["x" * 24]}
    known |= {"kind": ["sheet", "ninpo"], "place": [0], "control": ["write_scene"]}
    known |= {"version": ["0"], "name": ["icon.svg"]}
    for route, methods in create_app(None, KEY, tunnel=Tunnel("")).openapi()["paths"].items():
        names = [name for _, name, _, _ in Formatter().parse(route) if name]
        for values, method in product(product(*map(known.__getitem__, names)), methods):
            path = route.format(**dict(zip(names, values, strict=True)))
            yield method, path, {"name": NAME, "replace": "true", "format": "txt"}
            if method == "get" and "/library/" in path:
                yield method, path, {}


def test_another_gm_gets_nothing_by_any_route_or_message(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # so that no fault can start a real tunnel
    with SeededServer(tmp_path / "rooms.sqlite") as server:
        first, other = new_gm(server, SECRET), new_gm(server, "乙")
        keys = KEY, first["key"]
        made, seats, files = zip(*(furnish(server, key) for key in keys), strict=True)
        rooms, heard = [each["room"] for each in made], [len(seat.frames) for seat in seats]
        before = list(map(partial(holdings, server), keys, files, strict=True))
        assert all(SECRET in str(items) and picture for _, items, picture in before)
        marks = [SECRET, first["id"], *files, *rooms]

        own = new_room(server, other["key"])
        key, token = other["key"], own["tokens"]["gm"]
        callers = [(key, ""), (token, own["room"]), (token, rooms[0]), (key, rooms[1])]
        barred = ("/api/gms", "/api/tunnel", *(f"/api/rooms/{room}" for room in rooms))
        routes = every_route(rooms, first["id"])
        for (method, path, params), (shown, room) in product(routes, callers):
            query = params | {"room": room}
            reply = server.http(method, path, shown, params=query, json={"name": NAME})
            assert reply.status_code < 500, (method, path)
            assert not [mark for mark in marks if mark in reply.text], (method, path)
            if path.startswith(barred) or (room in rooms and path.startswith(GAME)):
                assert reply.status_code == 403, (method, path)

        for room, shown in product(rooms, (key, *own["tokens"].values())):
            with pytest.raises(ConnectionClosed):
                Client(server, room, shown)
        requests = harmless("p1-1") | overreaching("p1-1", seats[1].lines[-1]["secret"])
        assert set(requests) == {k.__struct_config__.tag for k in get_args(Requests.__value__)}
        client = server.sit(own, "gm")
        for kind, attempts in requests.items():
            for fields in attempts:
                client.send(kind, **fields, room=rooms[1])
        assert not [mark for mark in marks for frame in client.frames if mark in frame]

        for seat, count in zip(seats, heard, strict=True):
            seat.sync()
            assert len(seat.frames) == count + 1, "more came than the answer to its ping"
        assert list(map(partial(holdings, server), keys, files, strict=True)) == before


def test_a_room_reads_its_owners_library(server):
    key = new_gm(server)["key"]
    made, _, _ = furnish(server, key)
    assert get(server, f"{GAME}/library/sheet", made["tokens"]["gm"], room=made["room"]) == [NAME]
    assert [room["id"] for room in get(server, "/api/lobby", key)["rooms"]] == [made["room"]]
    assert server.http("POST", f"/api/rooms/{made['room']}/gm", key).is_success


def test_the_host_sees_usage_and_removes_but_does_not_enter(server):
    gm = new_gm(server)
    (made, seat, file), spare = furnish(server, gm["key"]), new_room(server, gm["key"], "sumo")
    (listed,) = (each for each in get(server, "/api/gms", KEY)["gms"] if each["id"] == gm["id"])
    assert (len(listed["rooms"]), listed["most_rooms"], listed["most_mib"]) == (2, 20, 1024)
    assert listed["bytes"] > 0
    assert server.http("POST", f"/api/rooms/{made['room']}/gm").status_code == 403
    assert server.http("DELETE", f"/api/rooms/{spare['room']}").is_success

    key = server.http("POST", f"/api/gms/{gm['id']}/key").json()["key"]
    assert server.http("GET", "/api/lobby", gm["key"]).status_code == 403
    assert len(get(server, "/api/lobby", key)["rooms"]) == 1

    assert server.http("DELETE", f"/api/gms/{gm['id']}").is_success
    with pytest.raises(ConnectionClosed):
        seat.sync()
    assert server.http("GET", "/api/lobby", key).status_code == 403
    assert server.http("GET", f"/files/{file}").status_code == 404


def test_only_an_open_server_takes_guests(server, tmp_path):
    assert get(server, "/api/guests", "") is None
    assert server.http("POST", "/api/guests", "").status_code == 403
    with SeededServer(tmp_path / "rooms.sqlite", "--open") as opened:
        key = opened.http("POST", "/api/guests", "").json()["key"]
        assert all("room" in new_room(opened, key, "sumo") for _ in range(3))
        assert "卓は3個まで" in new_room(opened, key, "sumo")["text"]
