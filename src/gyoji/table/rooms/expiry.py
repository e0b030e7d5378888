"""On an open server, clears away what guests have left. A room is warned of first."""

import asyncio
import time
from contextlib import suppress

from sqlalchemy import Connection, update

from gyoji.errors import GyojiError
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.storage.gms import Gms
from gyoji.table.storage.schema import rooms
from gyoji.table.storage.store import Listing

DAY = 86400
IDLE_DAYS = 30
WARNING_DAYS = 7  # the last of those. They count from the warning, however long the server was off
ABSENT_DAYS = 90  # for a guest with no room; one who stores nothing is forgotten after a day
_SWEEP_SECONDS = 3600


def expires(room: Listing) -> float | None:
    """Tell when a room will be deleted, if it has been warned of and not used since."""
    if room.warned is None or room.warned < room.updated:
        return None
    return room.warned + WARNING_DAYS * DAY


async def sweep(registry: RoomRegistry, now: float) -> None:
    store, gms = registry.store, Gms(registry.store)
    for guest in (gm for gm in await gms.all() if gm.guest):
        theirs, idle = await store.listing(guest.id), []
        for room in theirs:
            if (due := expires(room)) and due <= now:
                await registry.delete(room.id)
            elif not due and room.updated <= now - (IDLE_DAYS - WARNING_DAYS) * DAY:
                idle.append(room.id)
        if idle:
            await _warn(registry, idle, now)
        if not theirs:
            days = ABSENT_DAYS if await gms.bytes_of(guest.id) else 1
            if guest.seen <= now - days * DAY:
                await registry.remove_gm(guest.id)


async def _warn(registry: RoomRegistry, idle: list[str], now: float) -> None:
    def work(connection: Connection) -> None:
        connection.execute(update(rooms).where(rooms.c.id.in_(idle)).values(warned=now))

    await registry.store.run(work)


async def keep_sweeping(registry: RoomRegistry) -> None:
    while True:
        with suppress(GyojiError):  # the database is away, or another server was first
            await sweep(registry, time.time())
        await asyncio.sleep(_SWEEP_SECONDS)
