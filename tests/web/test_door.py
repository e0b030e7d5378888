"""One link for the table, and taking over the GM's seat."""

from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.seeded import SeededServer
from tests.support.server import Client


class Table:
    def __init__(self, server):
        self.server, self.made = server, server.create("sumo")
        self.gm = server.sit(self.made, "gm")
        self.link = self.gm.send("table_link")["token"]
        self.door = partial(server.http, path=f"/api/rooms/{self.made['room']}/door")

    def knock(self, name):
        return self.door("POST", token=self.link, content=name)

    def guests(self):
        return self.gm.sync()["guests"]

    def let_in(self, name, seat):
        token = self.knock(name).json()["token"]
        assert self.gm.send("admit", guest=self.guests()[-1]["id"], seat=seat)["type"] == "done"
        assert self.door("GET", token=token).json()["admitted"]
        return Client(self.server, self.made["room"], token)


@pytest.fixture
def table(server):
    return Table(server)


def assert_expelled(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda state: False)
    assert closed.value.rcvd.code == 4403


def test_a_friend_comes_back_in_place_of_their_old_phone_and_the_seats_link_lives(table):
    by_link = table.server.sit(table.made, "p1")
    old, watcher = table.let_in("あおい", "p1"), table.let_in("見物", "spectator")
    new, second = table.let_in("あおい", "p1"), table.let_in("見物", "spectator")
    assert_expelled(old)
    seats = [client.sync()["welcome"]["seat"] for client in (by_link, new, watcher, second)]
    assert seats == ["p1", "p1", "spectator", "spectator"]
    assert "あおいさんが「東」の席に着きました" in [line["text"] for line in by_link.lines]
    assert by_link.state["guests"] == []


def test_reissuing_a_seat_or_dismissing_a_guest_ends_their_token(table):
    player, watcher = table.let_in("甲", "p1"), table.let_in("乙", "spectator")
    table.gm.send("invite", seat="p1")
    assert_expelled(player)
    (guest,) = table.guests()
    table.gm.send("dismiss", guest=guest["id"])
    assert_expelled(watcher)


@pytest.mark.parametrize("seat", ["gm", "", "p99"])
def test_a_guest_is_given_only_a_players_seat(table, seat):
    token = table.knock("甲").json()["token"]
    assert table.gm.send("admit", guest=table.guests()[0]["id"], seat=seat)["type"] == "refusal"
    assert not table.door("GET", token=token).json()["admitted"]


def test_a_name_is_one_visible_line(table):
    for name in ("", " \u3000\n", "\u200b", "あ" * 65):
        assert table.knock(name).status_code == 400
    table.knock("\u3000<b>山田\r\n\u202e太郎\0 ")
    assert [guest["name"] for guest in table.guests()] == ["<b>山田 太郎"]


def test_the_list_is_bounded_and_a_new_link_clears_it_but_for_those_who_are_in(table):
    player = table.let_in("甲", "p1")
    knocks = [table.knock("乙") for _ in range(21)]
    assert [knock.status_code for knock in knocks] == [200] * 20 + [400]
    assert table.gm.send("table_link")["token"] == table.link
    renewed = [table.gm.reply_to(table.gm.post("table_link", id="a", renew=True)) for _ in "12"]
    assert renewed[0]["token"] == renewed[1]["token"] != table.link
    assert table.knock("乙").status_code == 403
    assert table.door("GET", token=knocks[0].json()["token"]).status_code == 403
    assert [guest["name"] for guest in table.guests()] == ["甲"]
    assert player.sync()["welcome"]["seat"] == "p1"


def test_a_room_whose_gm_never_asked_for_the_link_takes_no_knock(server):
    path = f"/api/rooms/{server.create('sumo')['room']}/door"
    assert server.http("POST", path, "", content="甲").status_code == 403


def test_knocks_are_paced_apart_from_the_seats_and_outlast_a_restart(tmp_path):
    with SeededServer(tmp_path / "db", pace=1) as server:
        table = Table(server)
        token = table.knock("甲").json()["token"]
        assert any("速すぎ" in table.knock("").text for _ in range(50))
        assert table.gm.send("say", text="やあ")["type"] == "done"
        server.restart()
        table.gm = server.sit(table.made, "gm")
        table.gm.send("admit", guest=table.guests()[0]["id"], seat="p2")
        assert Client(server, table.made["room"], token).state["welcome"]["seat"] == "p2"


def test_a_live_gm_is_disconnected_only_by_force(table):
    enter = partial(table.server.http, "POST", f"/api/rooms/{table.made['room']}/gm")
    assert enter().json() == {"token": None}
    assert table.gm.send("say", text="まだいる")["type"] == "done"
    assert enter(params={"force": True}).json()["token"]
    assert_expelled(table.gm)
