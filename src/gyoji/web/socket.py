"""A seat's WebSocket.

The token comes in the first frame and no cookie counts, so a page of another origin gains nothing
by connecting, and `Origin` is not checked. That keeps tunnels and proxies free of set-up.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from msgspec import DecodeError, Struct, json
from starlette.types import ASGIApp, Receive, Scope, Send

from gyoji.errors import BadInput, GyojiError
from gyoji.table.protocol import Hello, Message, Refusal, Request, Requests
from gyoji.table.rooms.room import NoEntry, Room
from gyoji.table.rooms.setup import hashed
from gyoji.table.sync.connection import Connection
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg
from gyoji.web.context import context_of, encoder

FORBIDDEN = 4403
TRY_AGAIN = 1013
HELLO_SECONDS = 10
MOST_QUEUED = 200
MOST_QUEUED_CHARACTERS = 16 << 20

_read_request: Callable[[str | bytes], Request] = json.Decoder(Requests).decode


class _Identified(Struct):
    id: str = ""


class Outbox:
    """A socket's unsent frames. They are bounded, so a phone that stops reading delays nobody."""

    def __init__(self) -> None:
        self.encode = encoder(CORE, "ja")
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._frames: deque[str] = deque()
        self._characters = 0
        self._waking: asyncio.Future[None] | None = None

    def send(self, message: Message) -> None:
        if len(self._frames) >= MOST_QUEUED or self._characters > MOST_QUEUED_CHARACTERS:
            self.close(TRY_AGAIN)
            return
        frame = self.encode(message).decode()
        self._characters += len(frame)
        self._frames.append(frame)
        if self._waking and not self._waking.done():
            self._waking.set_result(None)

    def close(self, code: int) -> None:
        if not self.closed.done():
            self.closed.set_result(code)

    async def drain(self, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self.flush(socket)
                self._waking = self.closed.get_loop().create_future()
                await self._waking
        self.close(TRY_AGAIN)

    async def flush(self, socket: WebSocket) -> None:
        while self._frames:
            frame = self._frames.popleft()
            self._characters -= len(frame)
            await socket.send_text(frame)


def with_sockets(app: ASGIApp) -> ASGIApp:
    """Serve `/ws/ROOM` ahead of the routes, whose layers each open socket would hold in memory."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await _attend(WebSocket(scope, receive, send), scope["path"].removeprefix("/ws/"))
        else:
            await app(scope, receive, send)

    return route


async def _attend(socket: WebSocket, room_id: str) -> None:
    await socket.accept()
    outbox = Outbox()
    busy = asyncio.Lock()
    sending = asyncio.create_task(outbox.drain(socket))
    serving = asyncio.create_task(_serve(socket, room_id, outbox, busy))
    code = await outbox.closed
    sending.cancel()
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        async with asyncio.timeout(1):
            await outbox.flush(socket)
            await socket.close(code)
    # An input that is being committed finishes; only the wait for the next one is cut short.
    async with busy:
        serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving


async def _serve(socket: WebSocket, room_id: str, outbox: Outbox, busy: asyncio.Lock) -> None:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = json.decode(await _frame(socket), type=Hello)
        room = context_of(socket).registry.room(room_id)
        seat = await room.seat_of(hello.token)
        catalogue = await room.look(lambda state: state.match.game.catalogue)
        outbox.encode = encoder(catalogue, hello.lang)
        token = hashed(hello.token)
        connection = Connection(
            seat, hello.lang, outbox.send, lambda: outbox.close(FORBIDDEN), token
        )
        await _sit(socket, room, connection, busy)
    except NoEntry, DecodeError, RecursionError:
        outbox.close(FORBIDDEN)
    except GyojiError as error:
        outbox.send(Refusal("", error.message))
        # Trying again cannot mend a room that is stored damaged, or by a newer Gyoji.
        outbox.close(FORBIDDEN if isinstance(error, BadInput) else TRY_AGAIN)
    except WebSocketDisconnect, TimeoutError:
        pass
    finally:
        outbox.close(TRY_AGAIN)


async def _sit(socket: WebSocket, room: Room, connection: Connection, busy: asyncio.Lock) -> None:
    try:
        await room.join(connection)
        while True:
            frame = await _frame(socket)
            try:
                request = _read_request(frame)
            except (DecodeError, RecursionError) as error:
                connection.send(
                    Refusal(_id_in(frame), Msg("web.refused.frame", cause=str(error)[:200]))
                )
            else:
                async with busy:
                    connection.send(await room.handle(connection, request))
    finally:
        room.leave(connection)


async def _frame(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    frame: str | bytes = message.get("text") or message.get("bytes") or ""
    return frame


def _id_in(frame: str | bytes) -> str:
    with suppress(DecodeError, RecursionError):
        return json.decode(frame, type=_Identified).id[:40]
    return ""
