"""The routes with which the host looks after GMs, and a visitor of an open server becomes one."""

from fastapi import APIRouter, Request, Response

from gyoji.table.rooms.expiry import ABSENT_DAYS, IDLE_DAYS, WARNING_DAYS
from gyoji.table.storage.gms import GUEST, Gms
from gyoji.table.storage.schema import HOST
from gyoji.web.context import AsHost, Language, NotHost, context_of, reply
from gyoji.web.host_routes import listed

router = APIRouter(prefix="/api")


@router.get("/gms")
async def usage(host: AsHost, lang: Language) -> Response:
    """Tell what the host stores, and each GM."""
    store = host.registry.store
    gms = [
        gm._asdict()
        | {
            "bytes": await Gms(store).bytes_of(gm.id),
            "rooms": [listed(room, host, lang) for room in await store.listing(gm.id)],
        }
        for gm in await Gms(store).all()
    ]
    return reply({"gms": gms, "bytes": await Gms(store).bytes_of(HOST)})


@router.post("/gms")
async def add(host: AsHost, name: str = "") -> Response:
    return reply((await Gms(host.registry.store).add(name))._asdict())


@router.post("/gms/{gm_id}/key")
async def rekey(host: AsHost, gm_id: str) -> Response:
    return reply((await Gms(host.registry.store).rekey(gm_id))._asdict())


@router.delete("/gms/{gm_id}")
async def remove(host: AsHost, gm_id: str) -> Response:
    await host.registry.remove_gm(gm_id)
    return reply({})


@router.get("/guests")
async def terms(request: Request) -> Response:
    """Give the terms on which a visitor can start as a GM, or null if they cannot."""
    days = {"idle": IDLE_DAYS, "warning": WARNING_DAYS, "absent": ABSENT_DAYS}
    return reply(GUEST._asdict() | days if context_of(request).is_open else None)


@router.post("/guests")
async def start_as_guest(request: Request) -> Response:
    context = context_of(request)
    if not context.is_open:
        raise NotHost("web.refused.closed")
    context.registry.paces.charge("new guests")
    return reply((await Gms(context.registry.store).add_guest())._asdict())
