"""`gyoji`, with discord.py pointed at the stand-in and unable to leave loopback."""

import os
import sys


def _loopback_only(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise PermissionError(f"a test may not reach {host}")


if __name__ == "__main__":
    import discord
    import yarl

    from gyoji.cli import main
    from gyoji.discord import channel
    from gyoji.table.rooms.registry import RoomRegistry
    from tests.support.server import SEED

    RoomRegistry.seed = SEED
    sys.addaudithook(_loopback_only)
    where = f"127.0.0.1:{int(os.environ['STAND_IN_PORT'])}"
    discord.http.Route.BASE = f"http://{where}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{where}/gateway")
    channel.RETRY_SECONDS = 0.1
    if os.environ.get("WITHOUT_EXTRA"):
        sys.modules["discord"] = None
    main()
