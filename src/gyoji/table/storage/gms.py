"""The GMs who share a server with its host. Each has a key, which is stored hashed."""

import secrets
import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from gyoji.errors import BadInput, Refused
from gyoji.table.protocol import MOST_NAME_CHARACTERS
from gyoji.table.rooms.setup import hashed, new_token
from gyoji.table.storage.files import delete_unused
from gyoji.table.storage.quotas import bytes_of
from gyoji.table.storage.schema import file_uses, gms, library, rooms
from gyoji.table.storage.store import Store
from gyoji.text.typed import one_line

MOST_GUESTS = 1000


class Quota(NamedTuple):
    rooms: int
    mib: int


INVITED = Quota(rooms=20, mib=1024)
GUEST = Quota(rooms=3, mib=100)


class Gm(NamedTuple):
    id: str
    name: str
    guest: bool
    most_rooms: int
    most_mib: int
    seen: float  # when they last opened the lobby


class NewKey(NamedTuple):
    id: str
    key: str


_GMS = select(*(gms.c[name] for name in Gm._fields))


class Gms(NamedTuple):
    store: Store

    async def add(self, name: str, quota: Quota = INVITED) -> NewKey:
        name = one_line(name)
        if not 1 <= len(name) <= MOST_NAME_CHARACTERS:
            raise BadInput("table.gm.name", most=MOST_NAME_CHARACTERS)
        return await self.store.run(lambda connection: _add(connection, name, quota, guest=False))

    async def add_guest(self) -> NewKey:
        def work(connection: Connection) -> NewKey:
            if (connection.scalar(select(func.count()).where(gms.c.guest)) or 0) >= MOST_GUESTS:
                raise Refused("table.gm.full")
            return _add(connection, "", GUEST, guest=True)

        return await self.store.run(work)

    async def with_key(self, key: str) -> Gm | None:
        query = _GMS.where(gms.c.key_hash == hashed(key))
        row = await self.store.run(lambda connection: connection.execute(query).first())
        return Gm(*row) if row else None

    async def all(self) -> list[Gm]:
        query = _GMS.order_by(gms.c.guest, gms.c.name, gms.c.id)
        return await self.store.run(lambda connection: [Gm(*r) for r in connection.execute(query)])

    async def bytes_of(self, owner: str) -> int:
        return await self.store.run(lambda connection: bytes_of(connection, owner))

    async def rekey(self, id_: str) -> NewKey:
        """Give a GM a new key, and end the old one."""
        key = new_token()
        await self._update(id_, key_hash=hashed(key))
        return NewKey(id_, key)

    async def note_visit(self, id_: str) -> None:
        await self._update(id_, seen=time.time())

    async def _update(self, id_: str, **values: object) -> None:
        query = update(gms).where(gms.c.id == id_).values(values)
        if not id_.isalnum() or not await self.store.run(lambda c: c.execute(query).rowcount):
            raise _unknown(id_)

    async def remove(self, id_: str) -> Collection[str]:
        """Delete a GM with all that they store. Gives the ids of their rooms."""

        def work(connection: Connection) -> Collection[str]:
            if not (id_.isalnum() and connection.execute(delete(gms).filter_by(id=id_)).rowcount):
                raise _unknown(id_)
            theirs = connection.scalars(select(rooms.c.id).filter_by(owner=id_)).all()
            for table in (rooms, library, file_uses):
                connection.execute(delete(table).filter_by(owner=id_))
            delete_unused(connection)
            return theirs

        return await self.store.run(work)


def _add(connection: Connection, name: str, quota: Quota, *, guest: bool) -> NewKey:
    new = NewKey(secrets.token_hex(6), new_token())
    gm = Gm(new.id, name, guest, quota.rooms, quota.mib, time.time())
    connection.execute(insert(gms).values(**gm._asdict(), key_hash=hashed(new.key)))
    return new


def _unknown(id_: str) -> BadInput:
    return BadInput("table.gm.unknown", id=id_[:64])
