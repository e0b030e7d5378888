import pytest
from websockets.exceptions import ConnectionClosed

from tests.discord.people import Channel, find, link_in
from tests.discord.stand_in import BLOCKED_WORD, GM_ROLE
from tests.support.server import Client


def invite_link(bot, made, seat):
    return f"{bot.origin}/room/{made['room']}#{made['tokens'][seat]}"


def is_shut_out(bot, room, token):
    with pytest.raises(ConnectionClosed) as closed:
        Client(bot, room, token)
    return closed.value.rcvd.code == 4403


def test_only_the_owner_and_those_allowed_start_a_table(channel):
    stranger = channel.user()
    assert f"--allow {stranger.id}" in stranger.slash("start", sample="sumo").text
    assert "no table" in stranger.slash("status").text
    assert "Pick a card" in channel.user(roles=[GM_ROLE]).slash("start", sample="sumo").text


def test_a_sample_is_never_a_path(gm):
    assert "sumo" in gm.slash("start", sample="examples/sumo/gyoji_sumo/samples/sumo.toml").text
    assert "no table" in gm.slash("status").text


def test_a_channel_that_the_bot_cannot_write_in_is_refused(channel, gm):
    channel.permissions = 0
    assert "Send Messages" in gm.slash("start", sample="sumo").text


def test_a_table_in_play_is_not_replaced_or_closed_by_a_player(channel, gm, east):
    assert "/close it first" in gm.slash("start", sample="sumo").text
    assert "Only the bot's owner" in east.slash("close").text
    gm.slash("close")
    channel.shows("is closed")
    assert "Pick a card" in gm.slash("start", sample="sumo").text
    assert "no seat" in east.slash("prompt").text


def test_taking_a_seat_is_announced_and_a_taken_seat_is_kept(channel, gm, east):
    channel.shows("Azuma took the seat “東”")
    gm.slash("invite", seat="西")
    other = channel.user()
    for seat in ("東", "西", "ＧＭ"):
        assert "is taken" in other.slash("sit", seat=seat).text
    assert "already hold" in east.slash("sit", seat="南").text
    assert "Only the GM" in east.slash("leave", seat="西").text
    gm.slash("leave")
    assert "Only the bot's owner" in other.slash("sit", seat="GM").text


def test_a_board_link_is_private_and_costs_no_seat(bot, channel, east):
    reply = east.slash("board")
    assert reply.reader == east.id
    browser = Client(bot, *link_in(reply))
    assert link_in(east.slash("board")) == link_in(reply)
    east.click(east.slash("prompt"), "2")
    assert browser.sync()["changeable"][0]["answered"] == [2]
    channel.shows("got their own link")
    assert link_in(reply)[1] not in channel.log


@pytest.mark.parametrize("how", ["leave", "invite"])
def test_a_seat_that_the_gm_takes_back_loses_its_link_and_its_buttons(bot, gm, east, how):
    link, panel = link_in(east.slash("board")), east.slash("prompt")
    gm.slash(how, seat="東")
    assert "no seat" in east.click(panel, "1").text
    assert is_shut_out(bot, *link)


def test_a_room_from_the_browser_is_attached_by_its_gm(bot, channel):
    made = bot.create("sumo")
    page = bot.sit(made, "gm")
    first = page.state["seats"][1]["id"]
    master, player = channel.user(), channel.user()
    assert "GM's link" in player.slash("attach", link=invite_link(bot, made, first)).text
    assert "not a room's link" in master.slash("attach", link=bot.origin).text
    master.slash("attach", link=invite_link(bot, made, "gm"))
    assert page.sync()["settings"]["countdown"] == 20

    assert "is taken" in player.slash("sit", seat="東").text
    assert "cannot be entered" in player.slash("sit", seat=invite_link(bot, made, "spectator")).text
    assert "東: Pick a card" in player.slash("sit", seat=invite_link(bot, made, first)).text
    page.send("say", text="from the page")
    channel.shows("from the page")

    elsewhere = Channel(bot.discord)
    elsewhere.user(id=master.id).slash("attach", link=invite_link(bot, made, "gm"))
    assert find(elsewhere.user(id=player.id).slash("prompt"), "pick:0.0")
    assert not player.slash("prompt").parts


def test_a_deleted_room_leaves_its_channel(bot, gm, east):
    room, _ = link_in(gm.slash("board"))
    bot.http("DELETE", f"/api/rooms/{room}").raise_for_status()
    assert "no table" in east.slash("prompt").text


def test_solo_seats_its_starter_as_the_first_player(gm):
    panel = gm.slash("start", sample="sumo", solo=True)
    assert "東: Pick a card" in panel.text
    assert "Throw salt" in gm.click(panel, "1").text


def test_an_undone_seat_is_lost_and_the_channel_plays_on(bot, channel, gm, east):
    browser = Client(bot, *link_in(gm.slash("board")))
    browser.send("control", key="add", values={"sheet": 'name = "遅刻"'})
    late = channel.user("Late")
    late.slash("sit", seat="遅刻")
    assert browser.send("control", key="undo")["type"] == "done"
    browser.send("control", key="add", values={"sheet": 'name = "後任"'})
    assert "no seat" in late.slash("prompt").text
    east.slash("say", text="まだ動く")
    channel.shows("まだ動く")


def test_a_message_that_discord_blocks_holds_back_no_other(bot, channel, east):
    browser = Client(bot, *link_in(east.slash("board")))
    browser.send("say", text=BLOCKED_WORD)
    channel.shows("Discord blocked some lines")
    browser.send("say", text="気を取り直して")
    channel.shows("気を取り直して")
