"""The HTTP application: the page, the routes behind it, and BCDice's API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gyoji.errors import GyojiError
from gyoji.table.rooms.expiry import keep_sweeping
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.room import NoEntry
from gyoji.web import (
    assets,
    bcdice_api,
    door_routes,
    file_routes,
    gm_routes,
    host_routes,
    prepare,
    seat_routes,
    simulate_routes,
    tunnel_routes,
)
from gyoji.web.assets import POLICY, page_response
from gyoji.web.context import Context, NotHost, lang_of, reply
from gyoji.web.socket import with_sockets
from gyoji.web.tunnel import Tunnel

MOST_BODY_BYTES = 11 << 20  # the largest ZIP, and a little more

# For each response that has none of that name.
_HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"no-cache",
}


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", ())
                named = dict(own)
                message["headers"] = [*own, *(h for h in _HEADERS.items() if h[0] not in named)]
            await send(message)

        await app(scope, receive, add_headers)

    return guarded


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    context: Context = app.state.context
    async with context.registry.running():
        sweeping = asyncio.create_task(keep_sweeping(context.registry)) if context.is_open else None
        yield
        if sweeping:
            sweeping.cancel()
        if tunnel := app.state.tunnel:
            await tunnel.stop()


def create_app(
    registry: RoomRegistry,
    host_key: str,
    address: str = "",
    tunnel: Tunnel | None = None,
    *,
    is_open: bool = False,
) -> FastAPI:
    """Build the application. `address` is where friends on the same network find it."""
    app = FastAPI(openapi_url=None, max_body_size=MOST_BODY_BYTES, lifespan=_running)
    app.state.tunnel = tunnel
    app.state.context = Context(registry, host_key, address, is_open)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(_with_headers)
    app.add_middleware(with_sockets)
    for routes in (
        assets,
        seat_routes,
        door_routes,
        file_routes,
        gm_routes,
        host_routes,
        simulate_routes,
        *prepare.ROUTES,
    ):
        app.include_router(routes.router)
    if tunnel:
        app.include_router(tunnel_routes.router)
    app.mount("/v2", bcdice_api.api)

    @app.exception_handler(GyojiError)
    async def refuse(request: Request, error: GyojiError) -> Response:
        status = 403 if isinstance(error, NoEntry | NotHost) else 400
        return reply({"text": error.text(lang_of(request))}, status)

    @app.get("/")
    async def lobby() -> Response:
        return page_response("lobby")

    @app.get("/room/{room_id}")
    async def table() -> Response:
        return page_response("room")

    @app.get("/health")
    async def health() -> Response:
        try:
            await registry.store.latest([])
        except GyojiError:
            return reply({"ok": False}, 503)
        return reply({"ok": True})

    return app
