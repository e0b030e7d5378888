"""The routes that take pictures and sounds in, and serve them with ranges and caching."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from gyoji.engine.runtime.archives import MOST_ZIP_MIB
from gyoji.engine.state import SPECTATOR
from gyoji.errors import BadInput
from gyoji.table.rooms.room import NoEntry
from gyoji.table.stage.media import MIB, MOST_SOUND_MIB, checked
from gyoji.table.storage.files import DRAFTS, Copy, Files, room_user
from gyoji.web.context import WithKey, bearer, context_of, reply

MOST_ZIP_BODY = 2 * MOST_ZIP_MIB * MIB  # `received` refuses sooner, and says why
_KEPT = {"cache-control": "private, max-age=31536000, immutable"}

router = APIRouter()


@asynccontextmanager
async def received(request: Request, most_mib: int) -> AsyncIterator[Path]:
    """Write a request's body to a scratch folder as it comes, so that it is never in memory."""
    too_large = BadInput("table.file.large", most=most_mib)
    if int(request.headers.get("content-length", 0)) > most_mib * MIB:
        raise too_large
    with TemporaryDirectory(prefix="gyoji-") as folder:
        with (path := Path(folder, "upload")).open("wb") as file:
            async for piece in request.stream():
                await asyncio.to_thread(file.write, piece)
                if file.tell() > most_mib * MIB:
                    raise too_large
        yield path


async def upload(request: Request, files: Files, user: str, party: str) -> Response:
    """Store the picture or the sound in a request's body, and answer with its key."""
    registry = context_of(request).registry
    async with received(request, MOST_SOUND_MIB) as path:
        media = await registry.workers.run(party, partial(checked, path))
        file = await files.add(user, media)
    return reply({"key": file.key, "type": file.type, "width": file.width, "height": file.height})


@router.post("/api/rooms/{room_id}/files", max_body_size=2 * MOST_SOUND_MIB * MIB)
async def upload_to_room(request: Request, room_id: str) -> Response:
    room = context_of(request).registry.room(room_id)
    if (seat := await room.seat_of(bearer(request))) == SPECTATOR:
        raise NoEntry
    room.charge(seat)
    return await upload(request, room.files, room_user(room.id), room.id)


@router.post("/api/files", max_body_size=2 * MOST_SOUND_MIB * MIB)
async def upload_to_drafts(holder: WithKey, request: Request) -> Response:
    return await upload(request, Files(holder.registry.store, holder.owner), DRAFTS, holder.owner)


@router.delete("/api/files")
async def release_drafts(holder: WithKey) -> Response:
    await Files(holder.registry.store, holder.owner).release(DRAFTS)
    return reply({})


@router.get("/files/{key}")
async def fetch(request: Request, key: str, small: bool = False, face: bool = False) -> Response:
    """Serve a file to whoever has its key, or a phone's copy or a face's if there is one."""
    files = Files(context_of(request).registry.store)
    if not re.fullmatch(r"[\w-]{24}", key, re.ASCII) or not (file := await files.find(key)):
        return Response(status_code=404)
    if face and (content := await files.face(file)):
        return Response(content, headers=_KEPT, media_type="image/webp")
    copy: Copy = "small" if small and file.small_size else "full"
    size, kind = (file.small_size, "image/webp") if copy == "small" else (file.size, file.type)
    asked = _range(request.headers.get("range", ""), size)
    start, end = asked or (0, size)
    if start >= end:
        return Response(status_code=416, headers={"content-range": f"bytes */{size}"})
    headers = {"accept-ranges": "bytes", "content-length": str(end - start)} | _KEPT
    if asked:
        headers["content-range"] = f"bytes {start}-{end - 1}/{size}"
    return StreamingResponse(
        files.read(file, copy, start, end), 206 if asked else 200, headers, kind
    )


def _range(header: str, size: int) -> tuple[int, int] | None:
    """Read a Range header as a start and an end. None: it asks for no one range."""
    found = re.fullmatch(r"bytes=(\d{0,12})-(\d{0,12})", header, re.ASCII)
    if not found or not (found[1] or found[2]):
        return None
    if not found[1]:
        return max(0, size - int(found[2])), size
    return int(found[1]), min(size, int(found[2] or size) + 1)
