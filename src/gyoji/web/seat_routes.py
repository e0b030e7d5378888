"""The routes that the table's page uses besides its socket."""

from functools import partial
from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from gyoji.engine.state import GM
from gyoji.errors import BadInput, Refused
from gyoji.table.chat.transcript import notice
from gyoji.table.rooms.room import NoEntry
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.storage.files import Files
from gyoji.web.context import Language, bearer, context_of
from gyoji.web.visitors import for_visitor

MOST_LINK_BYTES = 500

router = APIRouter(prefix="/api")


@router.post("/qr")
async def qr_code(request: Request) -> Response:
    import segno

    link = await request.body()
    if len(link) > MOST_LINK_BYTES:
        raise BadInput("web.refused.link", most=MOST_LINK_BYTES)
    drawn = BytesIO()
    code = await for_visitor(lambda: segno.make_qr(link))
    code.save(drawn, kind="svg", light="white", scale=5, xmldecl=False)
    return Response(drawn.getvalue(), media_type="image/svg+xml")


@router.get("/rooms/{room_id}/log")
async def export_log(
    request: Request,
    room_id: str,
    lang: Language,
    kind: Annotated[Literal["html", "txt", "ccfolia"], Query(alias="format")] = "html",
    opened: Annotated[bool, Query(alias="open")] = False,
) -> Response:
    from gyoji.table.export.ccfolia_log import ccfolia_file
    from gyoji.table.export.text import text_file
    from gyoji.web.replay import html_file, with_pictures

    registry = context_of(request).registry
    room = registry.room(room_id)
    seat = await room.seat_of(bearer(request))
    room.charge(seat)

    def allow(state: RoomState, draft: Draft) -> int:
        if opened and not (seat == GM and state.match.over):
            raise Refused("table.refused.open")
        if opened:
            draft.said.notices.append(notice("table.opened"))
        return state.number

    # The rest is made from the database, in another process, while play goes on.
    upto = await room.change(allow)
    if (stored := await registry.store.load(room.id, 0, upto)) is None:
        raise NoEntry
    ending, media_type = ("txt", "text/plain") if kind == "txt" else ("html", "text/html")
    headers = {"content-disposition": f'attachment; filename="gyoji-{room.id}.{ending}"'}
    if kind == "html":
        records = await registry.store.records(room.id, upto)
        page = await registry.workers.run(
            room.id, partial(html_file, stored, records, seat, opened, lang)
        )
        whole = with_pictures(page, Files(registry.store))
        return StreamingResponse(whole, headers=headers, media_type=media_type)
    write = text_file if kind == "txt" else ccfolia_file
    written = await registry.workers.run(room.id, partial(write, stored, seat, opened, lang))
    return Response(written, headers=headers, media_type=media_type)
