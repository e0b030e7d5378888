"""Reads and writes rooms on one thread. Inputs that arrive together share one commit."""

import asyncio
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from gyoji.engine.storage.saves import Change, way_back
from gyoji.errors import Refused
from gyoji.table.storage.database import cause_of
from gyoji.table.storage.quotas import count_change, require_another_room
from gyoji.table.storage.schema import HOST, changes, rooms

CHANNEL = "gyoji_rooms"
ROWS_A_PAGE = 1000
_RECORDS_A_FETCH = 40
_LAST_NUMBER = 2**31 - 1
_ADD_CHANGE = insert(changes)


class Outrun(Exception):
    """Another server has changed the room, or deleted it."""


class Write(NamedTuple):
    room: str
    number: int
    said: bytes
    match: Change | None = None
    setup: bytes | None = None


class StoredChange(NamedTuple):
    number: int
    said: bytes
    events: bytes | None


class Stored(NamedTuple):
    game: str
    title: str
    setup: bytes
    changes: Sequence[StoredChange]
    records: Sequence[bytes]  # those that undo can reach, and the present one
    owner: str = HOST


class Listing(NamedTuple):
    id: str
    game: str
    title: str
    updated: float
    owner: str
    warned: float | None


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()

    async def run[T](self, work: Callable[[Connection], T]) -> T:
        """Do `work` in one transaction."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

    def _transact[T](self, work: Callable[[Connection], T]) -> T:
        try:
            with self.engine.begin() as connection:
                return work(connection)
        except IntegrityError:
            raise Outrun from None
        except SQLAlchemyError as error:
            raise Refused("table.database.failed", cause=cause_of(error)) from None

    async def create(self, game: str, title: str, first: Write, owner: str = HOST) -> None:
        def work(connection: Connection) -> None:
            require_another_room(connection, owner)
            room = {"id": first.room, "game": game, "title": title.replace("\0", "")}
            connection.execute(insert(rooms).values(**room, setup=first.setup, owner=owner))
            _write(connection, [first])

        await self.run(work)

    async def commit(self, write: Write) -> None:
        """Write a change to disk, or raise `Outrun` or `Refused`."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await done

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write_batch(batch)

    async def _write_batch(self, batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
        try:
            await self.run(lambda connection: _write(connection, [write for write, _ in batch]))
        except Exception as error:
            if len(batch) > 1:  # one room's trouble is not the others'
                for one in batch:
                    await self._write_batch([one])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
        else:
            for _, done in batch:
                if not done.cancelled():
                    done.set_result(None)

    async def load(self, room: str, after: int, upto: int = _LAST_NUMBER) -> Stored | None:
        """Read the room's changes past number `after`."""
        row = changes.c
        rows = await self._pages(select(row.number, row.said, row.events), room, after, upto)
        # Another server may have written since, so stop where the rows stop.
        reached = row.number <= (rows[-1].number if rows else after)
        latest = select(row.record).where(row.room == room, reached, row.record.is_not(None))

        def work(connection: Connection) -> Stored | None:
            head = connection.execute(select(rooms).where(rooms.c.id == room)).first()
            if head is None:
                return None
            newest = latest.order_by(row.number.desc()).execution_options(
                yield_per=_RECORDS_A_FETCH
            )
            with connection.scalars(newest) as fetched:
                records = way_back(fetched)
            found = [StoredChange(*each) for each in rows]
            return Stored(head.game, head.title, head.setup, found, records, head.owner)

        return await self.run(work)

    async def records(self, room: str, upto: int) -> list[bytes]:
        """Read every record of the room's match, oldest first."""
        row = changes.c
        query = select(row.number, row.record).where(row.record.is_not(None))
        return [record for _, record in await self._pages(query, room, 0, upto)]

    async def _pages(self, query: Any, room: str, after: int, upto: int) -> list[Any]:
        """Read a page at a time, so that other rooms' commits get their turn in between."""
        number = changes.c.number
        query = query.where(changes.c.room == room, number <= upto).order_by(number)

        def next_page(connection: Connection) -> Sequence[Any]:
            later = number > (rows[-1].number if rows else after)
            return connection.execute(query.where(later).limit(ROWS_A_PAGE)).all()

        rows: list[Any] = []
        while True:
            rows += (page := await self.run(next_page))
            if len(page) < ROWS_A_PAGE:
                return rows

    async def latest(self, among: Collection[str]) -> dict[str, int]:
        """Read the number of each room's last change."""
        query = select(rooms.c.id, _last(changes.c.number)).where(rooms.c.id.in_(among))
        return await self.run(lambda connection: dict(connection.execute(query).all()))

    async def owner_of(self, room: str) -> str | None:
        query = select(rooms.c.owner).where(rooms.c.id == room)
        owner: str | None = await self.run(lambda connection: connection.scalar(query))
        return owner

    async def listing(self, owner: str | None = None) -> list[Listing]:
        """List one owner's rooms, or everyone's, the latest first."""
        row, updated = rooms.c, _last(changes.c.at)
        query = select(row.id, row.game, row.title, updated, row.owner, row.warned)
        query = (query if owner is None else query.filter(row.owner == owner)).order_by(
            updated.desc()
        )
        return await self.run(lambda connection: [Listing(*r) for r in connection.execute(query)])

    async def setup(self, room: str) -> bytes | None:
        query = select(rooms.c.setup).where(rooms.c.id == room)
        return await self.run(lambda connection: connection.scalars(query).first())

    async def setups(self) -> dict[str, bytes]:
        query = select(rooms.c.id, rooms.c.setup)
        return await self.run(lambda connection: dict(connection.execute(query).all()))

    async def delete(self, room: str) -> bool:
        query = delete(rooms).where(rooms.c.id == room)
        return await self.run(lambda connection: connection.execute(query).rowcount > 0)


def _last(column: Any) -> Any:
    mine = select(column).where(changes.c.room == rooms.c.id)
    return mine.order_by(changes.c.number.desc()).limit(1).scalar_subquery()


def _write(connection: Connection, writes: Sequence[Write]) -> None:
    connection.execute(_ADD_CHANGE, [_row(write) for write in writes])
    for write in writes:
        if write.setup is not None:
            connection.execute(
                update(rooms).where(rooms.c.id == write.room), {"setup": write.setup}
            )
        count_change(connection, write.room, write.number)
        if connection.dialect.name == "postgresql":
            # Every database user can hear this, so it holds no more than the room and the number.
            connection.execute(select(func.pg_notify(CHANNEL, f"{write.room} {write.number}")))


def _row(write: Write) -> dict[str, object]:
    match = write.match
    return {
        "room": write.room,
        "number": write.number,
        "at": time.time(),
        "said": write.said,
        "events": match and match.events,
        "record": match and match.record,
    }
