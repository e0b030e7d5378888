"""Guests at a table that is also played in a channel."""

from functools import partial

import pytest

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.table.rooms import door, relay
from gyoji.table.rooms.setup import Relay, hashed
from tests.support.table import open_registry

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("ending", ["vacate", "dismiss"])
async def test_a_guests_seat_is_taken_until_they_have_lost_every_way_into_it(tmp_path, ending):
    async with open_registry(tmp_path / "db") as registry:
        room = registry.room((await registry.create(load_scenario("sumo"))).room)
        await room.change(partial(relay.tie, relay=Relay("channel", "ja")))
        vacate = partial(relay.vacate, seat="p1", by="gm")
        await room.change(vacate)
        token = await room.change(partial(door.knock, name="甲"))
        await room.change(partial(door.admit, guest_id=hashed(token), seat="p1"))
        assert await room.look(relay.free_seats) == []
        await room.change(partial(relay.sit, seat="p1", user="1", name="甲"))
        dismiss = partial(door.dismiss, guest_id=hashed(token))
        await room.change(vacate if ending == "vacate" else dismiss)
        assert await room.look(relay.free_seats) == ["p1"]
        assert await room.look(lambda state: state.setup.seat_of(token)) is None
