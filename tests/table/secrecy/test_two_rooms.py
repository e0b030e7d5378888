"""Two rooms that differ only in a secret send every other seat the same bytes."""

from hashlib import sha256
from random import Random

import pytest

from gyoji.engine.game import game_ids
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry
from gyoji.table.chat import rolls
from gyoji.table.stage.model import Stage
from gyoji.web.prepare.asker import Asker
from tests.table.secrecy import moves
from tests.table.secrecy.pairs import PAIRS, WORD, pictures
from tests.table.secrecy.probes import LIBRARY_KINDS, probe_routes, probe_socket
from tests.table.secrecy.rooms import Leak, Rooms, Site
from tests.table.stage.test_files import picture


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrecy")
    with Site(folder / "first") as first, Site(folder / "second") as second:
        yield first, second


@pytest.fixture
def sites(running):
    yield running
    for site in running:
        site.sockets.close()


def fill_library(site, game):
    body = {"name": WORD, "title": WORD, "text": WORD}
    path = f"/api/prepare/{game}/library"
    saved = [site.http("PUT", f"{path}/{kind}?replace=true", json=body) for kind in LIBRARY_KINDS]
    assert any(reply.is_success for reply in saved)


def check(sites, pair, seed=1, plan=moves.MOVES):
    """Play and probe a pair of rooms. Returns the moves that were made."""
    if GM in pair.insiders:  # a GM may read the library's sheets
        fill_library(sites[1], pair.scenarios[0]["game"])
    rooms = Rooms(sites, pair)
    for seat, *values in pair.opening:
        moves.answer_when_offered(rooms, seat, values)
    # Or there would be no secret to keep.
    assert len({room.connect(pair.insiders[0]).frames[0] for room in rooms.both}) == 2
    intake = rooms.both[0].match.timeline.record.position.intake
    made = moves.play(rooms, Random(seed), [moves.talk_in_secret] if intake else plan)
    for seat in (rooms.outsiders[0], SPECTATOR):
        probe_socket(rooms, seat)
        probe_routes(rooms, seat)
    return made


@pytest.mark.parametrize("name", PAIRS)
def test_no_outsider_can_tell_the_rooms_apart(sites, name):
    made = check(sites, PAIRS[name])
    if "open-place" not in name:
        assert made.count(moves.answer) >= 6
    if name.endswith(("hidden", "offstage")):
        assert made.count(moves.control_the_hidden) >= 3


def test_no_outsider_is_sent_a_hidden_files_key_or_can_find_it_by_its_content(sites, tmp_path):
    other, secret = (picture(tmp_path, size=(side, side)).read_bytes() for side in (8, 9))
    uploads = zip(sites, (other, secret), strict=True)
    keys = [site.http("POST", "/api/files", content=file).json()["key"] for site, file in uploads]
    pair = pictures(keys[1], keys[0])
    check(sites, pair, plan=[moves.answer] * 4 + [moves.answer_and_undo])

    rooms, digest = Rooms(sites, pair), sha256(secret).hexdigest()
    for guess in (digest, digest[:24], f"{digest}.png"):
        assert rooms.fetch("p1", "get", f"/files/{guess}", {}).status_code == 404
    replies = [
        room.site.http(
            "POST", f"/api/rooms/{room.id}/files", room.tokens["p1"], content=secret
        ).json()
        for room in rooms.both
    ]
    assert replies[0].pop("key") != keys[1] != replies[1].pop("key")
    assert replies[0] == replies[1]
    assert sites[1].http("GET", f"/files/{keys[1]}").content == secret


def test_someone_at_the_door_learns_nothing_and_only_the_gm_learns_of_them(sites):
    rooms = Rooms(sites, PAIRS["taiga-hidden"])
    for room, name in zip(rooms.both, ("客", WORD), strict=True):
        link = room.clients["gm"].send("table_link")["token"]
        knocked = room.site.http("POST", f"/api/rooms/{room.id}/door", link, content=name)
        assert knocked.json().keys() == {"token"}
        room.tokens |= {"waiting": knocked.json()["token"]}
        (guest,) = room.clients["gm"].sync()["guests"]
        room.tokens["number"] = f'"{guest["number"]}"'  # random by design, as tokens are
    rooms.compare("when someone has knocked")
    probe_routes(rooms, "waiting")
    assert rooms.fetch("waiting", "get", "/api/rooms/{room_id}/door", {}).json().keys() == {
        "admitted",
        "number",
    }


def test_a_planted_leak_of_a_files_key_is_found(sites, monkeypatch):
    monkeypatch.setattr(Stage, "for_players", lambda stage, has_map: stage)
    with pytest.raises(Leak, match="on joining"):
        Rooms(sites, pictures("a" * 24, "b" * 24))


def test_every_game_has_a_pair():
    assert {pair.scenarios[0]["game"] for pair in PAIRS.values()} == set(game_ids()) - {"sumo"}


@pytest.mark.parametrize(
    ("owner", "name", "leaky", "where"),
    [
        (rolls, "as_heard", lambda talk, match: [talk], "talk_in_secret"),
        (Entry, "reaches", lambda entry, seat: True, "after"),
        (Asker, "require_key", lambda asker: None, "library"),
    ],
)
def test_a_planted_leak_is_found(sites, monkeypatch, owner, name, leaky, where):
    monkeypatch.setattr(owner, name, leaky)
    with pytest.raises(Leak, match=where):
        check(sites, PAIRS["taiga-hidden"], plan=[moves.control_the_hidden, moves.talk_in_secret])
