"""Has a room, a draft or a library's item hold the files that it names."""

import asyncio
from base64 import b64decode
from binascii import Error as NotBase64
from pathlib import Path
from tempfile import TemporaryDirectory

from gyoji.engine.scenery import files_in, with_files
from gyoji.errors import BadInput
from gyoji.table.stage.media import checked
from gyoji.table.storage.files import DRAFTS, Files


def has_inline(value: object) -> bool:
    """Whether a picture is written into the value itself, as imports and version 0.1 have it."""
    return any(map(_is_inline, files_in(value)))


def without_inline[T](value: T) -> T:
    return with_files(value, lambda name: "" if _is_inline(name) else name)


async def kept[T](value: T, files: Files, user: str) -> T:
    """Have `user` hold the files in structs or plain data. Inline pictures become files."""
    named = await asyncio.to_thread(files_in, value)
    if stored := [name for name in named if not _is_inline(name)]:
        await files.share(user, stored)
    if user == DRAFTS:
        await files.renew_drafts(stored)
    keys = {url: await _stored(url, files, user) for url in filter(_is_inline, named)}
    return with_files(value, lambda name: keys.get(name, name)) if keys else value


def _is_inline(name: str) -> bool:
    return name.startswith("data:")


async def _stored(url: str, files: Files, user: str) -> str:
    """Store a data: URL and give its key, or nothing if it is no picture."""
    with TemporaryDirectory(prefix="gyoji-") as folder:
        path = Path(folder, "inline")
        try:
            path.write_bytes(b64decode(url.partition(",")[2]))
            media = await asyncio.to_thread(checked, path)
        except BadInput, NotBase64:
            return ""
        return (await files.add(user, media)).key
