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
from gyoji.table.storage.gms import Gm, Gms
from gyoji.table.storage.schema import HOST
from gyoji.text.catalogue import CORE, Catalogue
from gyoji.text.message import Lang


class Context(NamedTuple):
    registry: RoomRegistry
    host_key: str
    address: str
    is_open: bool = False  # whether any visitor may start as a GM


class Keyholder(NamedTuple):
    """The host or a GM, who has shown their key."""

    registry: RoomRegistry
    gm: Gm | None  # None: the host

    @property
    def owner(self) -> str:
        return self.gm.id if self.gm else HOST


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
    if not _shows_hosts_key(request):
        raise NotHost("web.refused.host")
    return context_of(request)


async def as_keyholder(request: Request) -> Keyholder:
    """Require the host's key or a GM's, and count the request against its pace."""
    registry, gm = context_of(request).registry, None
    if not _shows_hosts_key(request) and not (
        gm := await Gms(registry.store).with_key(bearer(request))
    ):
        raise NotHost("web.refused.key")
    holder = Keyholder(registry, gm)
    registry.paces.charge(holder.owner, looking=True)
    return holder


def _shows_hosts_key(request: Request) -> bool:
    return secrets.compare_digest(hashed(bearer(request)), hashed(context_of(request).host_key))


AsHost = Annotated[Context, Depends(as_host)]
WithKey = Annotated[Keyholder, Depends(as_keyholder)]
Language = Annotated[Lang, Depends(lang_of)]


@cache
def encoder(catalogue: Catalogue, lang: Lang) -> Callable[[object], bytes]:
    """Make a JSON encoder that writes each message as its text."""
    return json.Encoder(enc_hook=catalogue.reader(lang)).encode


def reply(
    data: object, status: int = 200, catalogue: Catalogue = CORE, lang: Lang = "ja"
) -> Response:
    return Response(encoder(catalogue, lang)(data), status, media_type="application/json")
