"""`gyoji discord`."""

import os
import re
from importlib.util import find_spec
from typing import Annotated

import typer

from gyoji.cli.language import chosen
from gyoji.cli.options import number
from gyoji.cli.serve import Database, Pace, Port, Share, Site, host_tables
from gyoji.errors import BadInput
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg
from gyoji.text.typed import narrow

Address = Annotated[str, typer.Option(metavar="URL")]
Allow = Annotated[
    list[int] | None,
    number(metavar="ID"),
]


def discord(
    address: Address = "",
    allow: Allow = None,
    host: str = "127.0.0.1",
    port: Port = 8765,
    db: Database = "",
    browser: bool = False,
    pace: Pace = None,
    share: Share = False,
) -> None:
    """Host tables for Discord and browsers. The bot's token comes from DISCORD_TOKEN."""
    if find_spec("discord") is None:
        raise BadInput("cli.discord.extra")
    token, address = _token(), _origin(address)
    from gyoji.discord.bot import Bot
    from gyoji.web.tunnel import Status

    async def run_bot(site: Site) -> None:
        def ready(link: str) -> None:
            print(CORE.say(Msg("cli.discord.ready", link=link), chosen()))
            site.ready()

        def follow(tunnel: Status) -> None:
            bot.address = tunnel.address or site.address

        bot = Bot(site.registry, site.address, allow or ())
        site.tunnel.watchers.append(follow)
        if share:
            site.tunnel.start()
        await bot.serve(token, ready)

    host_tables(host, port, db, browser, pace, run_bot, address)


def _token() -> str:
    # Windows' `set` keeps the quotes that people type.
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'")
    if not token:
        raise BadInput("cli.discord.no_token")
    if not re.fullmatch(r"[!-~]+", token):
        raise BadInput("cli.discord.wrong_token")
    return token


def _origin(address: str) -> str:
    origin = narrow(address).strip().rstrip("/").lower()
    if origin and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", origin):
        raise BadInput("cli.discord.address", address=address)
    return origin
