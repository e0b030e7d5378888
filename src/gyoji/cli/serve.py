"""`gyoji serve`, and looking after its database.

`gyoji --help` imports this module, so the server and SQLAlchemy are imported where they are used.
"""

import asyncio
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple
from urllib.parse import quote

import typer

from gyoji.cli.language import chosen
from gyoji.cli.options import number
from gyoji.errors import BadInput
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg

if TYPE_CHECKING:
    from gyoji.table.rooms.registry import RoomRegistry
    from gyoji.table.storage.store import Store
    from gyoji.web.tunnel import Status, Tunnel

Database = Annotated[
    str,
    typer.Option(
        metavar="PATH_OR_URL",
        envvar="GYOJI_DB",
    ),
]
Port = Annotated[int, number(min=0, max=65535)]
Share = Annotated[bool, typer.Option("--share")]
Open = Annotated[bool, typer.Option("--open")]
Pace = Annotated[
    float | None,
    number(parser=float, min=1),
]


def _say(key: str, **values: object) -> None:
    print(CORE.say(Msg(f"cli.serve.{key}", **values), chosen()), flush=True)


class Site(NamedTuple):
    registry: RoomRegistry
    address: str  # the best that is known for other people's browsers
    ready: Callable[[], None]  # shows the host their link
    tunnel: Tunnel


def serve(
    host: str = "127.0.0.1",
    port: Port = 8765,
    db: Database = "",
    browser: bool = True,
    pace: Pace = None,
    share: Share = False,
    is_open: Open = False,
) -> None:
    """Host tables for browsers."""

    async def alone(site: Site) -> None:
        site.ready()
        if share:
            site.tunnel.start()

    host_tables(host, port, db, browser, pace, alone, is_open=is_open)


def host_tables(
    host: str,
    port: int,
    db: str,
    browser: bool,
    pace: float | None,
    beside: Callable[[Site], Awaitable[None]],
    address: str = "",
    *,
    is_open: bool = False,
) -> None:
    """Run the web server until Ctrl+C, and `beside` on the same rooms."""
    from gyoji.table.rooms.registry import INPUTS_A_SECOND, RoomRegistry
    from gyoji.table.storage.database import default_path, sole_server
    from gyoji.web.app import create_app
    from gyoji.web.host_key import host_key
    from gyoji.web.server import Server, listen, origins
    from gyoji.web.tunnel import Tunnel

    listener = listen(host, port)
    here, outside = origins(listener)
    tunnel = Tunnel(here)

    def report(status: Status) -> None:
        if not server.should_exit:  # Ctrl+C reaches cloudflared too, which is then no failure
            _say(
                f"tunnel.{status.state}",
                address=status.address,
                why=status.why,
                install=status.install,
            )

    def ready() -> None:
        link = f"{here}/#key={quote(key)}"
        _say("ready", link=link)
        if browser:
            # A text browser would not return, and the server must go on.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)

    with sole_server(db or str(default_path())), suppress(KeyboardInterrupt):
        registry = RoomRegistry(open_store(db, create=True), pace or INPUTS_A_SECOND)
        key = host_key(registry.store.engine)
        site = Site(registry, address or outside or here, ready, tunnel)
        app = create_app(registry, key, address or outside, tunnel, is_open=is_open)
        server = Server(app, lambda: beside(site))
        tunnel.watchers.append(report)
        server.run([listener])


def open_store(db: str, *, create: bool = False) -> Store:
    from gyoji.table.storage.database import connect, default_path
    from gyoji.table.storage.store import Store

    where = db or str(default_path())
    if not create and "://" not in where and not Path(where).expanduser().exists():
        raise BadInput("cli.serve.no_database", path=where)
    return Store(connect(where))


def backup(copy: Annotated[Path, typer.Argument(metavar="FILE")], db: Database = "") -> None:
    """Copy every room to a new SQLite file. Safe while the server runs."""
    from gyoji.table.storage.database import back_up

    back_up(open_store(db).engine, copy)
    _say("backed_up", path=str(copy))


def rooms(
    db: Database = "",
    delete: Annotated[str, typer.Option(metavar="ID")] = "",
) -> None:
    """List the stored rooms, or delete one."""
    from gyoji.table.rooms.registry import RoomRegistry

    store = open_store(db)
    if not delete:
        for room in asyncio.run(store.listing()):
            title = "".join(filter(str.isprintable, room.title))
            print(
                room.id, f"{datetime.fromtimestamp(room.updated):%Y-%m-%d %H:%M}", room.game, title
            )
    elif asyncio.run(store.owner_of(delete)) is not None:
        asyncio.run(RoomRegistry(store).delete(delete))
        _say("deleted", room=delete)
    else:
        raise BadInput("cli.serve.no_room", room=delete)
