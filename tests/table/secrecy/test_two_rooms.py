"""Two rooms that differ only in a secret send every other seat the same bytes."""

from random import Random

import pytest

from gyoji.engine.game import game_ids
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry
from gyoji.table.chat import rolls
from gyoji.table.workers import Workers
from gyoji.web.prepare.asker import Asker
from tests.table.secrecy import moves
from tests.table.secrecy.pairs import PAIRS, WORD
from tests.table.secrecy.probes import LIBRARY_KINDS, probe_routes, probe_socket
from tests.table.secrecy.rooms import Leak, Rooms, Site


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder, workers = tmp_path_factory.mktemp("secrecy"), Workers()
    with Site(folder / "first", workers) as first, Site(folder / "second", workers) as second:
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


def test_every_game_has_a_pair():
    assert {pair.scenarios[0]["game"] for pair in PAIRS.values()} == set(game_ids()) - {"sumo"}


@pytest.mark.parametrize(
    ("owner", "name", "leaky", "where"),
    [
        (rolls, "as_heard", lambda talk, match: [talk], "talk_in_secret"),
        (Entry, "reaches", lambda entry, seat: True, "after"),
        (Asker, "require_host", lambda asker: None, "library"),
    ],
)
def test_a_planted_leak_is_found(sites, monkeypatch, owner, name, leaky, where):
    monkeypatch.setattr(owner, name, leaky)
    with pytest.raises(Leak, match=where):
        check(sites, PAIRS["taiga-hidden"], plan=[moves.control_the_hidden, moves.talk_in_secret])
