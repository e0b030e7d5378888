"""An owner's library: sheets, enemies, scenarios, builds and definitions, each by its name."""

from asyncio import to_thread
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import Connection, delete, func, insert, select

from gyoji.engine.scenery import files_in
from gyoji.errors import BadInput, Refused
from gyoji.table.stage.keeping import has_inline, kept
from gyoji.table.storage.files import Files
from gyoji.table.storage.quotas import require_space
from gyoji.table.storage.schema import HOST, library
from gyoji.table.storage.store import Outrun, Store

MOST_OF_A_KIND = 2000
MOST_BODY_BYTES = 1 << 20


class Library(NamedTuple):
    store: Store
    game: str
    owner: str = HOST

    def _of(self, kind: str, name: str | None = None) -> list[Any]:
        row = library.c
        chosen = [] if name is None else [row.name == name.replace("\0", "")]
        return [row.owner == self.owner, row.game == self.game, row.kind == kind, *chosen]

    def _user(self, kind: str, name: str) -> str:
        """Name an item as the holder of its files."""
        return f"library {self.game} {kind} {name}".replace("\0", "")

    async def item(self, kind: str, name: str) -> dict[str, Any] | None:
        """Read one item. Portraits that version 0.1 wrote into it become files first."""
        if has_inline(found := await self.bodies(kind, name)):
            await self.save(kind, name, found[0], overwrite=True)
            found = await self.bodies(kind, name)
        return found[0] if found else None

    async def names(self, kind: str) -> list[str]:
        query = select(library.c.name).where(*self._of(kind)).order_by(library.c.name)
        return await self.store.run(lambda connection: list(connection.scalars(query)))

    async def bodies(self, kind: str, name: str | None = None) -> list[dict[str, Any]]:
        query = select(library.c.body).where(*self._of(kind, name)).order_by(library.c.name)
        found = await self.store.run(lambda connection: list(connection.scalars(query)))
        return await to_thread(lambda: [json.decode(body) for body in found]) if found else []

    async def items(self, kind: str) -> dict[str, dict[str, Any]]:
        query = select(library.c.name, library.c.body).where(*self._of(kind))
        found = await self.store.run(lambda connection: list(connection.execute(query)))
        return await to_thread(lambda: {name: json.decode(body) for name, body in found})

    async def save(self, kind: str, name: str, body: dict[str, Any], *, overwrite: bool) -> None:
        row = {"owner": self.owner, "game": self.game, "kind": kind, "name": name.replace("\0", "")}
        files, user = Files(self.store, self.owner), self._user(kind, name)
        body = await kept(body, files, user)
        packed = json.encode(body)
        if len(packed) > MOST_BODY_BYTES:
            raise BadInput("engine.file.size")

        def work(connection: Connection) -> None:
            if overwrite:
                connection.execute(delete(library).where(*self._of(kind, name)))
            held = connection.scalar(select(func.count()).where(*self._of(kind))) or 0
            if held >= MOST_OF_A_KIND:
                raise Refused("web.library.full", most=MOST_OF_A_KIND)
            connection.execute(insert(library).values(**row, body=packed))
            require_space(connection, self.owner)

        try:
            await self.store.run(work)
        except Outrun:
            raise Refused("web.library.taken", name=name) from None
        await files.release(user, but=files_in(body))

    async def delete(self, kind: str, name: str) -> None:
        query = delete(library).where(*self._of(kind, name))
        await self.store.run(lambda connection: connection.execute(query))
        await Files(self.store, self.owner).release(self._user(kind, name))
