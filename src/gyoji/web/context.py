"""What routes ask of a request: the server's parts, the reader's language, and who is asking."""

import secrets
from collections.abc import Callable
from functools import cache
from typing import Annotated, NamedTuple
from urllib.parse import unquote

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from msgspec import json

from gyoji.errors import Refused
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.setup import hashed
from gyoji.text.catalogue import CORE, Catalogue
from gyoji.text.message import Lang


class Context(NamedTuple):
    registry: RoomRegistry
    host_key: str
    address: str


class NotHost(Refused):
    pass


def context_of(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


def lang_of(request: Request) -> Lang:
    return "en" if request.query_params.get("lang") == "en" else "ja"


def bearer(request: Request) -> str:
    """Read the request's key or token. It is percent-encoded, as it may hold any character."""
    return unquote(request.headers.get("authorization", "").removeprefix("Bearer "))


async def as_host(request: Request) -> Context:
    """Require the host's key. Loopback is not trusted, because a tunnel connects from there."""
    context = context_of(request)
    if not secrets.compare_digest(hashed(bearer(request)), hashed(context.host_key)):
        raise NotHost("web.refused.host")
    return context


AsHost = Annotated[Context, Depends(as_host)]
Language = Annotated[Lang, Depends(lang_of)]


@cache
def encoder(catalogue: Catalogue, lang: Lang) -> Callable[[object], bytes]:
    """Make a JSON encoder that writes each message as its text."""
    return json.Encoder(enc_hook=catalogue.reader(lang)).encode


def reply(
    data: object, status: int = 200, catalogue: Catalogue = CORE, lang: Lang = "ja"
) -> Response:
    return Response(encoder(catalogue, lang)(data), status, media_type="application/json")
