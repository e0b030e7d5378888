"""The HTTP application: the page, the routes behind it, and BCDice's API."""

import mimetypes
import zlib
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gyoji.errors import GyojiError
from gyoji.foresight.report import STYLE_SOURCE
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.room import NoEntry
from gyoji.web import bcdice_api, host_routes, prepare, seat_routes, simulate_routes
from gyoji.web.bundle import bundle
from gyoji.web.context import Context, NotHost, lang_of, reply
from gyoji.web.socket import with_sockets

STATIC = Path(__file__).with_name("static")
MOST_BODY_BYTES = 11 << 20  # the largest ZIP, and a little more

_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; img-src 'self' data:; base-uri 'none'; "
     b"object-src 'none'; form-action 'self'; frame-ancestors 'none'; "
     b"style-src 'self' " + STYLE_SOURCE.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]  # fmt: skip


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        await app(scope, receive, add_headers)

    return guarded


class _Static(StaticFiles):
    """A page's `main.js` comes with all that it imports."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if Path(path).name != "main.js":
            return response
        script = bundle((STATIC / path).resolve()).encode()
        headers = {"etag": f'"{zlib.crc32(script)}"'}
        if self.is_not_modified(Headers(headers), Headers(scope=scope)):
            return Response(status_code=304, headers=headers)
        return Response(script, headers=headers, media_type="text/javascript")


def create_app(registry: RoomRegistry, host_key: str, address: str = "") -> FastAPI:
    """`address` is where friends on the same network find the server, if they can."""
    # Windows' registry can call these text/plain, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        openapi_url=None, max_body_size=MOST_BODY_BYTES, lifespan=lambda _: registry.running()
    )
    app.state.context = Context(registry, host_key, address)
    app.add_middleware(GZipMiddleware)
    app.add_middleware(_with_headers)
    app.add_middleware(with_sockets)
    for routes in (seat_routes, host_routes, simulate_routes, *prepare.ROUTES):
        app.include_router(routes.router)
    app.mount("/static", _Static(directory=STATIC))
    app.mount("/v2", bcdice_api.api)

    @app.exception_handler(GyojiError)
    async def refuse(request: Request, error: GyojiError) -> Response:
        status = 403 if isinstance(error, NoEntry | NotHost) else 400
        return reply({"text": error.text(lang_of(request))}, status)

    @app.get("/")
    async def lobby() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/room/{room_id}")
    async def table() -> Response:
        return FileResponse(STATIC / "room.html")

    @app.get("/health")
    async def health() -> Response:
        try:
            await registry.store.latest([])
        except GyojiError:
            return reply({"ok": False}, 503)
        return reply({"ok": True})

    return app
