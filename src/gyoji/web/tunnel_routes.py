"""Starts and stops the tunnel, which only the host may do: it lets in the whole internet."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from gyoji.web.context import AsHost, Language, reply
from gyoji.web.tunnel import Tunnel

router = APIRouter(prefix="/api/tunnel")


async def _hosts_tunnel(request: Request, host: AsHost) -> Tunnel:
    tunnel: Tunnel = request.app.state.tunnel
    return tunnel


HostsTunnel = Annotated[Tunnel, Depends(_hosts_tunnel)]


@router.get("")
async def tunnel_status(tunnel: HostsTunnel, lang: Language) -> Response:
    return reply(tunnel.status, lang=lang)


@router.post("")
async def start_tunnel(tunnel: HostsTunnel, lang: Language) -> Response:
    tunnel.start()
    return reply(tunnel.status, lang=lang)


@router.delete("")
async def stop_tunnel(tunnel: HostsTunnel, lang: Language) -> Response:
    await tunnel.stop()
    return reply(tunnel.status, lang=lang)
