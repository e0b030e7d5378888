"""The routes that the table's page uses besides its socket."""

from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from gyoji.engine.state import GM
from gyoji.errors import BadInput, Refused
from gyoji.table.scene import Draft, Scene
from gyoji.table.transcript import notice
from gyoji.text.catalogue import templates
from gyoji.web.context import Language, bearer, context_of, reply

MOST_LINK_BYTES = 500

router = APIRouter(prefix="/api")


@router.get("/words")
async def words(lang: Language) -> Response:
    own = templates("gyoji.web").items()
    return reply({key[5:]: texts[lang] for key, texts in own if key.startswith("page.")})


@router.post("/qr")
async def qr_code(request: Request) -> Response:
    import segno

    link = await request.body()
    if len(link) > MOST_LINK_BYTES:
        raise BadInput("web.refused.link", most=MOST_LINK_BYTES)
    drawn = BytesIO()
    segno.make_qr(link).save(drawn, kind="svg", light="white", scale=5, xmldecl=False)
    return Response(drawn.getvalue(), media_type="image/svg+xml")


@router.get("/rooms/{room_id}/log")
async def export_log(
    request: Request,
    room_id: str,
    lang: Language,
    kind: Annotated[Literal["html", "txt"], Query(alias="format")] = "html",
    opened: Annotated[bool, Query(alias="open")] = False,
) -> Response:
    from gyoji.table.export import as_html, as_text

    room = context_of(request).hall.room(room_id)
    seat = await room.seat_of(bearer(request))

    def write(scene: Scene, draft: Draft) -> str:
        transcript = scene.transcript
        if opened and not (seat == GM and scene.match.over):
            raise Refused("table.refused.open")
        if opened:
            draft.said.notices.append(notice("table.opened"))
        lines = transcript.lines(transcript.opened(seat)) if opened else transcript.since(seat, 0)
        return (as_html if kind == "html" else as_text)(scene, lines, lang)

    headers = {"content-disposition": f'attachment; filename="gyoji-{room.id}.{kind}"'}
    media_type = "text/html" if kind == "html" else "text/plain"
    return Response(await room.change(write), headers=headers, media_type=media_type)
