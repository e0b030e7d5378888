"""A crowded server lets its quietest rooms go from memory, and nobody in them can tell."""

import pytest

from gyoji.table import protocol
from gyoji.table.rooms import registry as rooms
from tests.support.table import new_table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def tables(registry, monkeypatch):
    """Two rooms on a server that has space for one. The first was used longer ago."""
    monkeypatch.setattr(rooms, "MOST_AWAKE", 1)
    return [(await new_table(registry))[1] for _ in range(2)]


async def test_a_room_that_rested_goes_on_and_is_sent_nothing_twice(registry, tables, monkeypatch):
    quiet, busy = tables
    for table in tables:
        await table["p1"].answer(1)
    monkeypatch.setattr(rooms, "QUIET_SECONDS", 0)
    registry.rest_the_quietest()
    assert [table["gm"].room.is_awake for table in tables] == [False, True]
    for table in tables:
        await table["p2"].answer(2)
        await table["gm"].do(protocol.UseControl, "undo")
    assert all(quiet[seat].sent == busy[seat].sent for seat in quiet)


async def test_a_room_that_is_in_use_does_not_rest(registry, tables, monkeypatch):
    monkeypatch.setattr(rooms, "QUIET_SECONDS", 3600)
    registry.rest_the_quietest()
    assert all(table["gm"].room.is_awake for table in tables)


async def test_only_a_new_change_from_another_server_wakes_a_room(tables):
    room = tables[0]["gm"].room
    number = await room.look(lambda state: state.number)
    room.rest()
    await room.catch_up(number)
    assert not room.is_awake
    await room.catch_up(number + 1)
    assert room.is_awake
