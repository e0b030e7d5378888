"""`gyoji gms`: the keys of the GMs who share a server."""

import asyncio
from typing import Annotated, Literal

import typer

from gyoji.cli.language import chosen
from gyoji.cli.options import number
from gyoji.cli.serve import Database, open_store
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg
from gyoji.text.typed import printable

Rooms = Annotated[int | None, number(min=1, max=10**6)]
Mib = Annotated[int | None, number(min=1, max=10**9)]


def _say(what: str, **values: object) -> None:
    print(printable(CORE.say(Msg(f"cli.gms.{what}", **values), chosen())))


def gms(
    action: Literal["add", "list", "remove", "rekey"],
    who: Annotated[str, typer.Argument()] = "",
    db: Database = "",
    rooms: Rooms = None,
    mib: Mib = None,
) -> None:
    """Give a GM a key or a new one, list the GMs, or remove one with all that they store."""
    from gyoji.table.storage.gms import INVITED, Gms, Quota

    stored = Gms(open_store(db, create=action == "add"))

    async def run() -> None:
        match action:
            case "add":
                new = await stored.add(who, Quota(rooms or INVITED.rooms, mib or INVITED.mib))
                _say("key", id=new.id, token=new.key)
            case "rekey":
                _say("key", id=who, token=(await stored.rekey(who)).key)
            case "remove":
                _say("removed", id=who, rooms=len(await stored.remove(who)))
            case "list":
                for gm in await stored.all():
                    _say(
                        "listed",
                        id=gm.id,
                        name=gm.name or Msg("cli.gms.guest"),
                        rooms=f"{len(await stored.store.listing(gm.id))}/{gm.most_rooms}",
                        mib=f"{await stored.bytes_of(gm.id) / 2**20:.1f}/{gm.most_mib}",
                    )

    asyncio.run(run())
