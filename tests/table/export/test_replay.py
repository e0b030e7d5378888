import zlib
from base64 import b64encode

import pytest
from msgspec import json

from gyoji.engine.storage.records import Record
from gyoji.table import protocol
from gyoji.table.export.replay import replay_of
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage import store
from gyoji.table.sync.patches import fill
from tests.support.table import new_table, open_registry, sit

pytestmark = pytest.mark.anyio


async def replay(registry, made, seat, spoil=lambda records: records):
    stored = await registry.store.load(made.room, 0)
    records = await registry.store.records(made.room, stored.changes[-1].number)
    return replay_of(RoomState(made.room, stored), spoil(records), seat, opened=False)


def views(widgets):
    """The different views that a run of changes leads through."""
    seen = [[]]
    for change in widgets:
        if (view := fill(change, seen[-1])) != seen[-1]:
            seen.append(view)
    return seen[1:]


async def play(table, answers):
    room = table["gm"].room
    for _ in range(answers):
        asked = ((seat, prompt) for seat, one in table.items() for prompt in one.latest("prompts"))
        if (first := next(asked, None)) is None:
            return
        seat, prompt = first
        match = await room.look(lambda state: state.match)
        await table[seat].answer(match.suggest(seat, prompt.id))


@pytest.mark.parametrize("sample", ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"])
async def test_a_replay_goes_through_the_views_and_lines_that_the_seat_was_sent(registry, sample):
    made, table = await new_table(registry, sample)
    await play(table, 25)
    for seat in ("gm", "p1", "spectator"):
        kept = await replay(registry, made, seat)
        sent = views(update.widgets or None for update in table[seat].sent)
        assert views(step.widgets for step in kept.steps) == sent
        assert len(sent) > 1
        assert kept.lines == table[seat].lines


async def test_nothing_in_a_replay_tells_of_a_hidden_input(registry):
    async def bout(dithers):
        made, table = await new_table(registry)
        await table["p1"].answer(3)
        await table["p2"].say("まだかな")
        if dithers:
            await table["p1"].do(protocol.Answer, table["p1"].latest("changeable")[0].id, 1)
            await table["p1"].say("内緒の話", to=("gm",))
        await table["p2"].say("もういい？")
        await table["p2"].answer(2)
        return await replay(registry, made, "p2")

    assert await bout(dithers=True) == await bout(dithers=False)


async def test_what_was_undone_is_left_out(registry):
    made, table = await new_table(registry)
    for seat in ("p1", "p2", "p3"):
        await table[seat].answer(1)
    before = await replay(registry, made, "p1")
    await table["gm"].answer(3)
    assert len((await replay(registry, made, "p1")).steps) > len(before.steps)

    await table["gm"].do(protocol.UseControl, "undo")
    after = await replay(registry, made, "p1")
    assert views(s.widgets for s in after.steps) == views(s.widgets for s in before.steps)
    assert after.lines[:-1] == before.lines
    assert table["p1"].read(after.lines[-1].text).startswith("GMがひとつ戻しました")


async def test_a_record_that_no_longer_draws_is_skipped(registry):
    def spoil(records):
        first = json.decode(records[0])
        first["position"]["checkpoint"] = b64encode(
            zlib.compress(b'{"fighters": "other"}')
        ).decode()
        assert json.decode(json.encode(first), type=Record)
        return [json.encode(first), *records[1:]]

    made, table = await new_table(registry)
    await play(table, 6)
    whole, spoilt = await replay(registry, made, "gm"), await replay(registry, made, "gm", spoil)
    assert spoilt.lines == whole.lines
    assert views(s.widgets for s in spoilt.steps)[-1] == views(s.widgets for s in whole.steps)[-1]


async def test_a_replay_has_colours_but_no_palette(registry):
    made, table = await new_table(registry)
    await table["p1"].do(protocol.Dress, "p1", protocol.Voice("#aa0000", palette="奥の手"))
    assert (await replay(registry, made, "p1")).voices == {"p1": protocol.Voice("#aa0000")}


async def test_a_log_of_many_pages_is_read_whole_and_in_order(db, monkeypatch):
    monkeypatch.setattr(store, "ROWS_A_PAGE", 3)
    async with open_registry(db) as registry:
        made, table = await new_table(registry)
        for count in range(8):
            await table["p1"].say(f"{count}行目")
    async with open_registry(db) as registry:
        assert (await sit(registry, made, "p2")).texts == [f"{count}行目" for count in range(8)]
        assert len((await registry.store.load(made.room, 0, upto=5)).changes) == 5
