"""Quotas, expiry, and who owns what was stored before there were GMs."""

import random
import time

import pytest
from PIL import Image
from sqlalchemy import func, select, text

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import Refused
from gyoji.table.rooms.expiry import DAY, expires, sweep
from gyoji.table.stage.media import checked
from gyoji.table.storage import database
from gyoji.table.storage.files import DRAFTS, Files
from gyoji.table.storage.gms import Gms, Quota
from gyoji.table.storage.library import Library
from gyoji.table.storage.schema import HOST, metadata
from gyoji.table.storage.store import Write
from tests.support.table import open_registry, sit

pytestmark = pytest.mark.anyio


async def room_of(registry, owner):
    return await registry.create(load_scenario("sumo"), owner=owner)


async def test_a_gm_is_held_to_their_quota_and_leaves_nothing_when_removed(db, tmp_path):
    noise = random.Random(1).randbytes(400 * 400 * 3)
    Image.frombytes("RGB", (400, 400), noise).save(picture := tmp_path / "noise.png")
    async with open_registry(db) as registry:
        gms = Gms(registry.store)
        gm = (await gms.add("甲", Quota(rooms=1, mib=1))).id
        made = await room_of(registry, gm)
        with pytest.raises(Refused):
            await room_of(registry, gm)

        library, files = Library(registry.store, "sumo", gm), Files(registry.store, gm)
        await library.save("sheet", "東", {"text": "x" * 900_000}, overwrite=False)
        for more in (
            library.save("sheet", "西", {"text": "x" * 200_000}, overwrite=False),
            files.add(DRAFTS, checked(picture)),
        ):
            with pytest.raises(Refused) as refusal:
                await more
            assert refusal.value.message.key == "table.quota.bytes"
        assert await library.names("sheet") == ["東"]
        await library.delete("sheet", "東")
        await files.add(DRAFTS, checked(picture))
        await library.save("sheet", "西", {}, overwrite=False)

        # A log may run to twice the quota.
        for number in range(2, 51):
            await registry.store.commit(Write(made.room, number, b" " * 50_000))
        with pytest.raises(Refused):
            await registry.store.commit(Write(made.room, 51, b" "))

        await registry.remove_gm(gm)
        for table in metadata.tables.values():
            count = select(func.count()).select_from(table)
            assert await registry.store.run(lambda c, count=count: c.scalar(count)) == 0, table


async def test_only_a_guests_idle_room_expires_and_only_after_its_warning(db):
    async with open_registry(db) as registry:
        gms, store, now = Gms(registry.store), registry.store, time.time()
        guest, invited = await gms.add_guest(), await gms.add("甲")
        idle, *kept = [await room_of(registry, o) for o in (guest.id, invited.id, HOST)]
        await sweep(registry, now + 22 * DAY)
        assert not any(map(expires, await store.listing()))

        await sweep(registry, now + 365 * DAY)  # the server was off meanwhile
        assert [expires(room) for room in await store.listing(guest.id)] == [now + 372 * DAY]
        await sweep(registry, now + 371 * DAY)
        assert await store.owner_of(idle.room) == guest.id
        await sweep(registry, now + 373 * DAY)
        assert {room.id for room in await store.listing()} == {made.room for made in kept}
        await sweep(registry, now + 373 * DAY)
        assert [gm.id for gm in await gms.all()] == [invited.id]


async def test_a_word_at_the_table_ends_the_warning(registry, monkeypatch):
    guest, later = await Gms(registry.store).add_guest(), time.time() + 24 * DAY
    made = await room_of(registry, guest.id)
    await sweep(registry, later)
    monkeypatch.setattr(time, "time", lambda: later + DAY)
    await (await sit(registry, made, "p1")).say("まだ遊びます")
    await sweep(registry, later + 8 * DAY)
    assert [expires(room) for room in await registry.store.listing()] == [None]


async def test_what_version_1_stored_becomes_the_hosts(db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "VERSION", 1)
        engine = database.connect(str(db))
    with engine.begin() as old:
        old.execute(text("INSERT INTO rooms VALUES ('abc', 'sumo', '', :b)"), {"b": b"{}"})
        old.execute(text("INSERT INTO changes VALUES ('abc', 1, 0, :b, :b, NULL)"), {"b": b"[]"})
        old.execute(text("INSERT INTO library VALUES ('sumo', 'sheet', 'a', :b)"), {"b": b"{}"})
    engine.dispose()
    async with open_registry(db) as registry:
        assert await registry.store.owner_of("abc") == HOST
        assert await Library(registry.store, "sumo", HOST).items("sheet") == {"a": {}}
        assert await Gms(registry.store).bytes_of(HOST) == 8
