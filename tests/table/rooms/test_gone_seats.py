"""A seat or a fighter that an undo takes away leaves nothing for the next one."""

import pytest

from gyoji.table.protocol import Dress, Invite, Say, UseControl, Voice
from gyoji.table.rooms import relay
from gyoji.table.rooms.room import NoEntry
from gyoji.table.rooms.setup import Relay
from gyoji.table.rooms.state import RoomState
from gyoji.table.sync.parts import Showing
from tests.support.table import new_table, open_registry, sit, sit_all

pytestmark = pytest.mark.anyio


async def add_player(registry, made, gm, name):
    await gm.do(UseControl, "add", {"sheet": f'name = "{name}"'})
    seat = gm.latest("seats")[-1].id
    made.tokens[seat] = (await gm.do(Invite, seat)).token
    return await sit(registry, made, seat)


@pytest.mark.parametrize("restart", [False, True])
async def test_an_undone_seat_is_closed_and_the_next_player_inherits_nothing(tmp_path, restart):
    async with open_registry(tmp_path / "db") as first, open_registry(tmp_path / "db") as second:
        made, table = await new_table(first)
        gm, room = table["gm"], first.room(made.room)
        late = await add_player(first, made, gm, "遅刻")
        own = gm.latest("seats")[-1]
        await gm.say("内緒の話", to=(own.id,))
        await late.say("内緒の返事", to=("gm",))
        await late.say("S2d6 内緒の判定")
        for speaker in (own.id, *own.fighters):
            await late.do(Dress, speaker, Voice(palette="内緒の技"))
        await room.change(lambda s, d: relay.tie(s, d, Relay("1", "ja", holders={own.id: "7"})))

        await gm.do(UseControl, "undo")
        assert late.expelled
        assert await room.look(lambda state: state.setup.relay.holders) == {}
        await table["p1"].say("まだ動く")
        assert table["p2"].texts[-1] == "まだ動く"
        assert "no seat" in await gm.refused(Say, "内緒の続き", to=(own.id,))

        registry, old_link = second if restart else first, made.tokens.pop(own.id)
        gm = await sit(registry, made, "gm")
        await gm.do(UseControl, "add", {"sheet": 'name = "後任"'})
        with pytest.raises(NoEntry):
            await registry.room(made.room).seat_of(old_link)
        heir = await add_player(registry, made, gm, "後任")
        assert "内緒".encode() not in heir.words.render(heir.sent)
        assert "内緒の返事" in gm.texts


async def test_an_undone_fighters_palette_is_dropped(registry):
    _, table = await new_table(registry)
    gm, add = table["gm"], {"sheet": 'name = "鬼"\nnpc = true'}
    await gm.do(UseControl, "add", add)
    await gm.do(Dress, gm.latest("seats")[0].fighters[-1], Voice(palette="2d6 金棒"))
    await gm.do(UseControl, "undo")
    await gm.do(UseControl, "add", add)
    assert gm.latest("voices") == {}


async def test_a_seat_that_cannot_be_shown_holds_up_no_other(registry, monkeypatch, caplog):
    _, table = await new_table(registry)
    parts_for = Showing.parts_for
    monkeypatch.setattr(
        Showing, "parts_for", lambda showing, seat: parts_for(showing, seat.replace("gm", "?"))
    )
    await table["p1"].say("届く")
    assert table["p2"].texts == ["届く"]
    assert "An update failed" in caplog.text


async def test_an_input_that_cannot_be_written_does_not_go_in_with_the_next(registry, monkeypatch):
    _, table = await new_table(registry)
    with monkeypatch.context() as patched:
        patched.setattr(RoomState, "to_write", lambda *_: 1 / 0)
        await table["gm"].refused(UseControl, "end_match")
    await table["p1"].say("続けます")
    assert not table["p1"].latest("over")


async def test_a_resent_invite_gives_a_working_token(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        first, again = [await table["gm"].do(Invite, "p1", id="same") for _ in range(2)]
        assert first == again
        assert await registry.room(made.room).seat_of(again.token) == "p1"
        assert len(table["p2"].lines) == 1
        await table["p2"].say("やあ", id="own")
        assert "Only the GM" in await table["p2"].refused(Invite, "p1", id="own")
    async with open_registry(tmp_path / "db") as registry:
        made.tokens["p1"] = (
            await (await sit(registry, made, "gm")).do(Invite, "p1", id="same")
        ).token
        assert (await sit_all(registry, made))["p1"].connection.seat == "p1"
