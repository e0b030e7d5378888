"""Listens on a port and runs the application."""

import asyncio
import gc
import ipaddress
import logging
import socket
import sys
from collections.abc import Awaitable, Callable

import uvicorn
from fastapi import FastAPI

from gyoji.engine.runtime.faults import without_text
from gyoji.errors import BadInput
from gyoji.table.protocol import MOST_MESSAGE_BYTES

_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation, and so on no local network
# Windows' own loop closes the port for good when one client resets while it connects.
_LOOP = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise BadInput("web.refused.port", host=host, port=port, cause=error.strerror) from None
    # asyncio sets this only on sockets of its own making. Without it, each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origins(listener: socket.socket) -> tuple[str, str]:
    """Give the server's address for this machine, and for others on its network if it has one."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)

    def origin(name: str) -> str:
        return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"

    if not bound.is_unspecified:
        return origin(host), "" if bound.is_loopback else origin(host)
    outside = _own_address()
    return origin("::1" if bound.version == 6 else "127.0.0.1"), outside and origin(outside)


def _own_address() -> str:
    """Find the address of this machine's default route, which no virtual adapter has.

    Connecting a UDP socket only picks a route; nothing is sent.
    """
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_NOWHERE)
        except OSError:
            return ""
        return str(probe.getsockname()[0])


class Server(uvicorn.Server):
    """Runs the application.

    `beside` runs while the application does. If it raises, the server stops and raises too.
    """

    def __init__(self, app: FastAPI, beside: Callable[[], Awaitable[None]]) -> None:
        self._beside = beside
        self._failure: Exception | None = None
        super().__init__(
            uvicorn.Config(
                app,
                loop=_LOOP,
                log_level="warning",
                access_log=False,
                ws_max_size=MOST_MESSAGE_BYTES,
                ws_per_message_deflate=False,
                # A dropped phone shows as gone within the sum of these two.
                ws_ping_interval=10,
                ws_ping_timeout=15,
                timeout_graceful_shutdown=3,
            )
        )
        # A client that resets while it connects is nothing that the host must hear of.
        logging.getLogger("asyncio").addFilter(lambda r: "._accept_connection(" not in str(r.msg))
        for library in ("uvicorn.error", "asyncio"):
            logging.getLogger(library).addFilter(without_text)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # The store's thread needs the interpreter often and briefly.
        sys.setswitchinterval(0.0005)
        await super().startup(sockets)
        # Or reading a long log sets off a collection through every library, and all rooms wait.
        gc.freeze()
        # Views are many small objects and no cycles, so frequent collections only cost time.
        gc.set_threshold(50_000)
        self._companion = asyncio.create_task(self._accompany())

    async def _accompany(self) -> None:
        try:
            await self._beside()
        except Exception as failure:
            self._failure, self.should_exit = failure, True

    async def main_loop(self) -> None:
        await super().main_loop()
        self._companion.cancel()
        await asyncio.wait([self._companion])

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run(sockets)
        if self._failure:
            raise self._failure
