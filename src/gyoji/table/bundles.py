"""Moves a scenario's pictures and sounds between a bundle and the store, one at a time."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gyoji.engine.runtime.scenarios import load_scenario, open_file
from gyoji.engine.scenery import files_in, with_files
from gyoji.errors import BadInput
from gyoji.formats.bundles import Bundle, about_file, read_bundle
from gyoji.formats.writing import palettes_in_comments
from gyoji.table.protocol import Voice
from gyoji.table.rooms.registry import NewRoom, RoomRegistry
from gyoji.table.stage.media import MIB, MOST_SOUND_MIB, checked
from gyoji.table.storage.files import DRAFTS, File, Files
from gyoji.table.storage.schema import HOST
from gyoji.table.workers import Workers
from gyoji.text.message import Msg

_ENDINGS = {"jpeg": "jpg", "mpeg": "mp3", "mp4": "m4a"}


async def create_room(
    registry: RoomRegistry, path: Path, *, solo: bool, owner: str = HOST
) -> NewRoom:
    """Open a room on a sample, or on a TOML file or a ZIP that was sent."""
    with open_file(path) as file:
        work = registry.workers.on_thread
        bundle = await work(owner, partial(read_bundle, file))
        scenario = await work(owner, partial(load_scenario, bundle.text.encode()))
        palettes = palettes_in_comments(bundle.text)
        voices = {name: Voice(palette=palette) for name, palette in palettes.items()}
        async with stored(scenario, bundle, registry, owner) as with_keys:
            return await registry.create(with_keys, solo=solo, voices=voices, owner=owner)


@asynccontextmanager
async def stored[T](
    value: T, bundle: Bundle, registry: RoomRegistry, owner: str, faults: list[Msg] | None = None
) -> AsyncIterator[T]:
    """Store the files that structs or plain data name, and give those with keys for the names.

    Whoever wants to keep the files must come to hold them inside the block. A file that cannot
    be used refuses the whole; or, given `faults`, is noted there and left blank.
    """
    # Named so, what a crash leaves behind lapses as a draft's files do.
    files, user = Files(registry.store, owner), f"{DRAFTS} {secrets.token_hex(8)}"
    keys: dict[str, str] = {}
    try:
        for name in files_in(value):
            if name.startswith("data:") or (not bundle.has(name) and await files.find(name)):
                continue
            try:
                with about_file(name):
                    keys[name] = await _store(name, bundle, registry.workers, files, user)
            except BadInput as error:
                if faults is None:
                    raise
                keys[name] = ""
                faults.append(error.message)
        yield with_files(value, lambda name: keys.get(name, name)) if keys else value
    finally:
        if keys:
            await asyncio.shield(files.release(user))


async def _store(name: str, bundle: Bundle, workers: Workers, files: Files, user: str) -> str:
    with TemporaryDirectory(prefix="gyoji-") as folder:
        path = await asyncio.to_thread(bundle.copy, name, folder, MOST_SOUND_MIB * MIB)
        # A sample's pictures are small, and are not worth waiting for a process to start.
        run = workers.run if bundle.is_packed else workers.on_thread
        return (await files.add(user, await run(files.owner, partial(checked, path)))).key


async def unpacked[T](value: T, files: Files, folder: Path) -> T:
    """Write the stored files that are named into a folder, and put their paths for their keys."""
    by_hash: dict[str, str] = {}
    paths: dict[str, str] = {}
    for key in files_in(value):
        if (file := await files.find(key)) is None:
            raise BadInput("table.bundle.gone", name=key[:100])
        if file.hash not in by_hash:
            by_hash[file.hash] = file_name(file.type, len(by_hash) + 1)
            await _write(files, file, folder / by_hash[file.hash])
        paths[key] = by_hash[file.hash]
    return with_files(value, paths.__getitem__)


def file_name(media_type: str, number: int) -> str:
    """Name a stored file by its kind and a number, such as picture-001.png."""
    kind, _, form = media_type.partition("/")
    return f"{'picture' if kind == 'image' else 'sound'}-{number:03}.{_ENDINGS.get(form, form)}"


async def lightest(files: Files, file: File) -> tuple[str, bytes]:
    """Read a picture's smaller copy, or itself if it has none. Gives its media type too."""
    if file.small_size:
        kind, pieces = "image/webp", files.read(file, "small", 0, file.small_size)
    else:
        kind, pieces = file.type, files.read(file, "full", 0, file.size)
    return kind, b"".join([piece async for piece in pieces])


async def _write(files: Files, file: File, path: Path) -> None:
    with path.open("wb") as copy:
        async for piece in files.read(file, "full", 0, file.size):
            await asyncio.to_thread(copy.write, piece)
