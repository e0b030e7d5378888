"""Pictures and sounds, each stored once, in pieces, for as long as anything uses it.

A file is fetched by a random key, so only a seat that has been sent the key can fetch it. Each
upload gets a key of its own, so nobody can learn whether a file is here by knowing its content.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from gyoji.errors import Refused
from gyoji.table.stage.media import MIB, Media
from gyoji.table.storage.quotas import require_space
from gyoji.table.storage.schema import HOST, file_pieces, file_uses, files
from gyoji.table.storage.store import Outrun, Store

PIECE_BYTES = 256 << 10  # one transaction each, so that rooms' commits get their turn between
MOST_MIB_A_USER = 300

# Drafts are in browsers, which never say that one is gone, so their files lapse.
DRAFTS = "drafts"
DRAFT_DAYS = 90

type Copy = Literal["full", "small", "face"]


class File(NamedTuple):
    key: str
    hash: str
    type: str
    size: int
    width: int
    height: int
    small_size: int  # 0: there is no smaller copy


def room_user(room_id: str) -> str:
    return f"room {room_id}"


class Files(NamedTuple):
    """An owner's files. A `user` is whatever holds one: a room, a library's item, a draft."""

    store: Store
    owner: str = HOST

    async def add(self, user: str, media: Media) -> File:
        """Store a checked file for a user, under a new key."""
        size, small = (path.stat().st_size if path else 0 for path in (media.path, media.small))
        key = secrets.token_urlsafe(18)
        file = File(key, media.hash, media.type, size, media.width, media.height, small)
        if not await self.store.run(partial(_begin, self.owner, user, file)):
            await self._write(file.hash, "full", media.path)
            if media.small and media.face:
                await self._write(file.hash, "small", media.small)
                await self._write(file.hash, "face", media.face)
            whole = update(files).where(files.c.hash == file.hash).values(whole=True)
            await self.store.run(lambda connection: connection.execute(whole))
        return file

    async def _write(self, hash_: str, copy: Copy, path: Path) -> None:
        def write(number: int, piece: bytes, connection: Connection) -> None:
            row = {"hash": hash_, "copy": copy, "number": number, "bytes": piece}
            connection.execute(insert(file_pieces), row)

        with path.open("rb") as source:
            number = 0
            while piece := await asyncio.to_thread(source.read, PIECE_BYTES):
                with suppress(Outrun):  # another upload of the same file has written it
                    await self.store.run(partial(write, number, piece))
                number += 1

    async def find(self, key: str) -> File | None:
        kept = (files.c[name] for name in File._fields[1:])
        query = (
            select(file_uses.c.key, *kept).join(files).where(file_uses.c.key == key, files.c.whole)
        )
        row = await self.store.run(lambda connection: connection.execute(query).first())
        return File(*row) if row else None

    async def read(self, file: File, copy: Copy, start: int, end: int) -> AsyncIterator[bytes]:
        """Yield the bytes from `start` up to `end`, a piece at a time."""
        row = file_pieces.c
        pieces = select(row.bytes).where(row.hash == file.hash, row.copy == copy)
        for at in range(start - start % PIECE_BYTES, end, PIECE_BYTES):
            query = pieces.where(row.number == at // PIECE_BYTES)
            piece = await self.store.run(partial(Connection.scalar, statement=query))
            yield (piece or b"")[max(0, start - at) : end - at]

    async def face(self, file: File) -> bytes:
        """Read a picture's smallest copy, which is one piece. It is empty if there is none."""
        return await anext(self.read(file, "face", 0, PIECE_BYTES))

    async def share(self, user: str, keys: Collection[str]) -> None:
        """Have one more user hold files that are stored already. An unknown key is passed over."""

        def work(connection: Connection) -> None:
            row = file_uses.c
            held = select(row.key).where(_held_by(self.owner, user))
            new = (
                select(row.key, row.hash).where(row.key.in_(keys), row.key.not_in(held)).distinct()
            )
            for key, hash_ in connection.execute(new).all():
                _use(connection, self.owner, user, key, hash_)

        await self.store.run(work)

    async def release(self, user: str, *, but: Collection[str] = ()) -> None:
        """Let go of a user's files, and delete each that nothing else holds."""

        def work(connection: Connection) -> None:
            gone = _held_by(self.owner, user), file_uses.c.key.not_in(but)
            connection.execute(delete(file_uses).where(*gone))
            delete_unused(connection)

        await self.store.run(work)

    async def renew_drafts(self, keys: Collection[str]) -> None:
        """Note that a draft still names these files, and let go of those that none has of late."""
        row, now = file_uses.c, time.time()
        used = (
            update(file_uses).where(_held_by(self.owner, DRAFTS), row.key.in_(keys)).values(at=now)
        )
        lapsed = delete(file_uses).where(
            row.user.startswith(DRAFTS), row.at < now - DRAFT_DAYS * 86400
        )

        def work(connection: Connection) -> None:
            connection.execute(used)
            if connection.execute(lapsed).rowcount:
                delete_unused(connection)

        await self.store.run(work)

    async def bytes_of(self, user: str) -> int:
        return await self.store.run(partial(_bytes_of, owner=self.owner, user=user))


def _held_by(owner: str, user: str) -> ColumnElement[bool]:
    return (file_uses.c.owner == owner) & (file_uses.c.user == user)


def delete_unused(connection: Connection) -> None:
    connection.execute(delete(files).where(~exists().where(file_uses.c.hash == files.c.hash)))


def _begin(owner: str, user: str, file: File, connection: Connection) -> bool:
    """Note a file and its user. Says whether its pieces are all stored already."""
    whole = connection.scalar(select(files.c.whole).where(files.c.hash == file.hash))
    if whole is None:
        row = {name: value for name, value in file._asdict().items() if name != "key"}
        connection.execute(insert(files).values(**row, whole=False))
    _use(connection, owner, user, file.key, file.hash)
    return bool(whole)


def _use(connection: Connection, owner: str, user: str, key: str, hash_: str) -> None:
    row = {"owner": owner, "key": key, "user": user, "hash": hash_, "at": time.time()}
    connection.execute(insert(file_uses).values(row))
    require_space(connection, owner)
    if user != DRAFTS and _bytes_of(connection, owner, user) > MOST_MIB_A_USER * MIB:
        raise Refused("table.file.full", most=MOST_MIB_A_USER)


def _bytes_of(connection: Connection, owner: str, user: str) -> int:
    held = select(file_uses.c.hash).where(_held_by(owner, user))
    return int(connection.scalar(select(func.sum(files.c.size)).where(files.c.hash.in_(held))) or 0)
