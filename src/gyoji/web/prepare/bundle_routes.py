"""Routes that fill a form from a file, and write a scenario with its pictures and sounds."""

from asyncio import to_thread
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from gyoji.engine.game import Game
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.runtime.archives import MOST_ZIP_MIB, Archive
from gyoji.engine.runtime.scenarios import (
    as_written,
    game_of,
    holds_definitions,
    is_sheet,
    is_zip,
    open_file,
    read_definitions,
    read_file,
    speaking,
)
from gyoji.engine.scenery import files_in
from gyoji.engine.state import GM
from gyoji.engine.workshop import is_build, workshop_of
from gyoji.errors import BadInput
from gyoji.formats.bundles import Bundle, Folder, read_bundle
from gyoji.formats.ccfolia_room.scenario import read_room
from gyoji.formats.characters import read_characters
from gyoji.formats.imported import Imported
from gyoji.formats.udonarium import MOST_ZIP_BYTES
from gyoji.formats.writing import palettes_in_comments
from gyoji.table.bundles import stored, unpacked
from gyoji.table.protocol import Voice
from gyoji.table.stage.media import MIB
from gyoji.table.storage.files import Files
from gyoji.text.message import Msg
from gyoji.text.typed import fold
from gyoji.web.file_routes import MOST_ZIP_BODY, received
from gyoji.web.prepare.asker import Anyone, Asker, Contents, Preparing
from gyoji.web.prepare.checking import as_form, scenario_text
from gyoji.web.prepare.data import EXTRAS, SHEETS, Data, list_at, sparse
from gyoji.web.prepare.speakers import onto_sheets

router = APIRouter(prefix="/api/prepare/{game_id}")


def samples_of(game: Game[Any]) -> dict[str, tuple[str, Path]]:
    builds = game.workshop.samples if game.workshop else {}
    scenarios = {name: ("scenario", path) for name, path in game.samples.items()}
    return scenarios | {name: ("build", path) for name, path in builds.items()}


@router.post("/open", max_body_size=MOST_ZIP_BODY)
async def open_in_form(
    asker: Anyone, request: Request, sample: str = "", name: str = ""
) -> Response:
    """Open a sample, or the file in the body. `name` is that file's, to title a CCFOLIA room."""
    known = samples_of(asker.game).get(sample)
    async with nullcontext(known[1]) if known else _received(asker, request) as path:
        with open_file(path) as file:
            return asker.reply(await _open(asker, file, name))


@router.post("/import", max_body_size=MOST_ZIP_BODY)
async def import_sheets(
    asker: Anyone, request: Request, name: str = "", whole: bool = False
) -> Response:
    """Read another tool's characters. With `whole`, a room's ZIP is opened as a scenario."""
    game = asker.game
    async with _received(asker, request) as path:
        with open_file(path) as file, speaking(game):
            if await asker.work(lambda: is_zip(file) and Archive(file).main):
                form = await _open(asker, file, name)
                return asker.reply(form if whole else list_at(form, "data.fighters"))
        found = await asker.work(lambda: read_characters(read_file(path, MOST_ZIP_BYTES), game.id))
    return asker.reply(await asker.keep([_imported(game, each) for each in found]))


@router.post("/zip")
async def download_zip(asker: Preparing, contents: Contents) -> Response:
    asker.require_key()
    known, contents = await asker.definitions(), await asker.keep(contents)
    with TemporaryDirectory(prefix="gyoji-") as folder:
        named = await unpacked(contents, Files(asker.registry.store), Path(folder))
        bundle = Bundle(
            await to_thread(scenario_text, asker.game, known, named), [Folder(Path(folder))]
        )
        packed = await to_thread(_packed, bundle, files_in(named))
    return StreamingResponse(_pieces(packed), media_type="application/zip")


def _packed(bundle: Bundle, names: list[str]) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (`_pieces` closes it)
    bundle.write(file, names)
    file.seek(0)
    return file


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(MIB):
            yield piece


def _received(asker: Asker, request: Request) -> AbstractAsyncContextManager[Path]:
    return received(request, MOST_ZIP_MIB if asker.seat == GM else MOST_ZIP_BYTES // MIB)


async def _open(asker: Asker, file: IO[bytes], name: str) -> Data:
    """Read a file into a form, and store the pictures and sounds that it names."""
    bundle = await asker.work(lambda: _read(asker, file, name))
    form = await asker.work(lambda: _opened(asker.game, bundle.text))
    if form["kind"] != "scenario":
        return form
    if asker.seat != GM:
        asker.require_key()
    # A room starts its next scenario at once, so no form would show what is missing.
    faults: list[Msg] | None = None if asker.room else []
    async with stored(form["data"], bundle, asker.registry, asker.owner, faults) as with_keys:
        data = await asker.keep(with_keys)
    unusable = [(Msg("formats.bundle.unusable"), faults)] if faults else []
    report = [*bundle.report, *unusable]
    return form | {"data": data | ({EXTRAS: {"report": report}} if report else {})}


def _read(asker: Asker, file: IO[bytes], name: str) -> Bundle:
    """Read a file. A CCFOLIA room is brought in only by key, to be looked over in a form."""
    has_key = asker.seat == GM and not asker.room
    if has_key and is_zip(file) and (archive := Archive(file)).is_ccfolia_room:
        return read_room(archive, asker.game, name.rpartition(".")[0])
    return read_bundle(file)


def _opened(game: Game[Any], text: str) -> Data:
    """Give the kind of form that a file belongs in, and its contents there with any palettes."""
    file = text.encode()
    if holds_definitions(written := parse_toml(text)):
        return {"kind": "definitions", "data": as_form(game, read_definitions(game, file))}
    kind, data = _form_of(game, written if is_sheet(written) else as_written(file))
    palettes = palettes_in_comments(text)
    for sheet in [data] if kind in SHEETS else data.get("fighters", ()):
        if palette := palettes.get(sheet["name"]):
            sheet[EXTRAS] = {"voice": {"palette": palette}}
    return {"kind": kind, "data": onto_sheets(data)}


def _form_of(game: Game[Any], data: Data) -> tuple[str, Data]:
    """Tell which form holds the data. Faults beyond its types are left for the form to show."""
    if (found := game_of(data)) is not game:
        raise BadInput("formats.bad.other_game", found=found.id, wanted=game.id)
    keys = set(map(fold, data))
    with speaking(game):
        if "fighters" in keys or "name" not in keys:
            return "scenario", sparse(conform(data, game.scenario))
        if is_build(game, data):
            return "build", sparse(conform(data, workshop_of(game).build))
        sheet = conform({k: v for k, v in data.items() if fold(k) != "game"}, game.sheet)
    return "enemy" if sheet.npc else "sheet", sparse(sheet)


def _imported(game: Game[Any], character: Imported) -> Data:
    voice = Voice(character.colour, character.portrait, character.palette)
    with speaking(game):
        sheet: Data = sparse(conform(character.sheet, game.sheet))
    return sheet | {EXTRAS: {"voice": voice, "report": character.report()}}
