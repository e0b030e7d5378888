"""Finds and loads scenarios and sheets: a sample's name, a file or a ZIP, or its bytes."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from random import Random
from typing import IO, TYPE_CHECKING, Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.places import in_form_words
from gyoji.engine.questions import NoAnswer
from gyoji.engine.reading import MOST_FILE_BYTES, Misfit, conform, conform_to, parse_toml, type_of
from gyoji.engine.referee import EndAction
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.includes import INCLUDE, MOST_INCLUDED, lists_in, merged
from gyoji.engine.state import Scenario, Sheet
from gyoji.engine.story.cast import bring_on
from gyoji.engine.story.flow import open_scene
from gyoji.engine.story.setup import setup
from gyoji.errors import BadInput, GyojiError
from gyoji.text.message import Msg
from gyoji.text.typed import fold, nearest

if TYPE_CHECKING:
    from gyoji.engine.runtime.archives import Archive

MOST_PIPED_BYTES = 10 << 20

_Files = Annotated[tuple[str, ...], Meta(max_length=MOST_INCLUDED)]


@contextmanager
def speaking(game: Game[Any]) -> Iterator[None]:
    """Let a refusal raised inside use the game's words."""
    try:
        yield
    except GyojiError as error:
        if isinstance(error, Misfit) and error.catalogue is not game.catalogue:
            error.message = in_form_words(game.catalogue, error)
        error.catalogue = game.catalogue
        raise


@contextmanager
def in_file(path: Path | None) -> Iterator[None]:
    """Start a refusal raised inside with the file's name, if it has one."""
    try:
        yield
    except GyojiError as error:
        if path:
            error.message = Msg("engine.file.at", place=path.name, cause=error.message)
        raise


def samples() -> dict[str, Path]:
    return {name: path for id_ in game_ids() for name, path in find_game(id_).samples.items()}


def locate(name: str | Path) -> Path:
    """Find the sample of that name, or else the file. A sample's name starts with its game's id."""
    if isinstance(name, str) and (game_id := fold(name).partition("_")[0]) in game_ids():
        for sample, path in find_game(game_id).samples.items():
            if fold(sample) == fold(name):
                return path
    if not os.path.exists(name):  # noqa: PTH110 (Path.exists raises on an overlong name)
        near = nearest(str(name), samples())
        raise BadInput("engine.file.absent", name=str(name)[:200], nearest=near)
    return Path(name)


def open_file(path: Path) -> IO[bytes]:
    try:
        file = path.open("rb")
        if file.seekable():
            return file
        with file:  # a pipe, which a ZIP's reader could not go back in
            return BytesIO(file.read(MOST_PIPED_BYTES + 1))
    except OSError as error:
        raise BadInput("engine.file.unreadable", name=str(path), cause=error.strerror) from None


def read_file(path: Path, most: int = MOST_FILE_BYTES) -> bytes:
    with open_file(path) as file:
        return file.read(most + 1)


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start in (b"PK\x03\x04", b"PK\x05\x06")


def read_text(data: bytes) -> str:
    from gyoji.text.files import decode

    if len(data) > MOST_FILE_BYTES:
        raise BadInput("engine.file.size")
    text = decode(data)
    if text is None:
        raise BadInput("engine.file.encoding")
    # Text copied out of a chat may still be in its code fence.
    fenced = re.fullmatch(r"\s*```\w*(\s.*)```\s*", text, re.DOTALL)
    return fenced[1] if fenced else text


def game_of(data: dict[str, Any]) -> Game[Any]:
    named = next((value for key, value in data.items() if fold(key) == "game"), None)
    if not isinstance(named, str):
        raise BadInput("engine.file.no_game", games=game_ids())
    return find_game(named)


def to_scenario(data: dict[str, Any]) -> Scenario[Any]:
    game = game_of(data)
    with speaking(game):
        scenario = replace(conform(data, game.scenario), game=game.id)
        _rehearse(game, scenario)
    return scenario


def _rehearse(game: Game[Any], scenario: Scenario[Any]) -> None:
    """Set up, open each scene and bring everyone on, since some faults show only then."""
    state = setup(game, scenario)
    bots = BotReferee(game, state, Random(0))
    for coming in state.story.coming:
        with suppress(EndAction, NoAnswer):
            open_scene(game, bots, state, coming.written)
    for role in state.story.roles:
        if role.waiting:
            with suppress(EndAction, NoAnswer):
                bring_on(game, bots, state, role)


def is_sheet(data: dict[str, Any]) -> bool:
    keys = set(map(fold, data))
    return "name" in keys and "fighters" not in keys


def holds_definitions(data: dict[str, Any]) -> bool:
    """Whether a file is one of definitions, and so neither a sheet nor a scenario."""
    keys = set(map(fold, data)) - {"game"}
    return bool(keys) and not keys & {"name", "fighters", "title", "options", INCLUDE}


def to_sheet(data: dict[str, Any]) -> Sheet:
    """Read a sheet from its own file, which also names its game."""
    game = game_of(data)
    with speaking(game):
        return conform({k: v for k, v in data.items() if fold(k) != "game"}, game.sheet)


def read_definitions(game: Game[Any], file: bytes) -> dict[str, Any]:
    """Read a file of definitions for a game, and give its lists."""
    data = parse_toml(read_text(file))
    if (found := game_of(data)) is not game:
        raise BadInput("engine.file.other_game", found=found.id, wanted=game.id)
    with speaking(game):
        return lists_in(game, data)


def as_written(source: str | Path | bytes, include: Sequence[Path] = ()) -> dict[str, Any]:
    """Read a scenario's data, with the files of definitions that it names, and then these.

    Bytes may come from anyone, so they can name no file of this machine.
    """
    path = None if isinstance(source, bytes) else locate(source)
    opened = BytesIO(source) if isinstance(source, bytes) else open_file(locate(source))
    with opened, in_file(path):
        data = _toml_in(opened)
        if is_sheet(data):
            raise BadInput("engine.file.a_sheet")
        if (beside := _take_included(data)) and not path:
            raise BadInput("engine.file.include")
        game = game_of(data)
    for file in (*(path.parent / name for name in beside if path), *include):
        shared = read_file(file)
        with in_file(file):
            data = merged(data, read_definitions(game, shared))
    return data


def _toml_in(file: IO[bytes]) -> dict[str, Any]:
    if not is_zip(file):
        return parse_toml(read_text(file.read(MOST_FILE_BYTES + 1)))
    from gyoji.engine.runtime.archives import Archive

    return as_zipped(Archive(file))


def as_zipped(archive: Archive) -> dict[str, Any]:
    """Read a ZIP's scenario, with the files of definitions that it names in that ZIP."""
    data = parse_toml(read_text(archive.scenario(MOST_FILE_BYTES)))
    for name in _take_included(data):
        with in_file(Path(name)):
            if not archive.has(name):
                raise BadInput("engine.zip.absent")
            shared = archive.read(name, MOST_FILE_BYTES)
            data = merged(data, read_definitions(game_of(data), shared))
    return data


def _take_included(data: dict[str, Any]) -> tuple[str, ...]:
    named = [data.pop(key) for key in list(data) if fold(key) == INCLUDE]
    return conform_to(named[0], type_of(_Files), INCLUDE) if named else ()


def load_scenario(source: str | Path | bytes, include: Sequence[Path] = ()) -> Scenario[Any]:
    data = as_written(source, include)
    with in_file(None if isinstance(source, bytes) else locate(source)):
        return to_scenario(data)
