"""Finds and loads scenarios and sheets: a sample's name, a file, or a file's bytes."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.questions import NoAnswer
from gyoji.engine.reading import MOST_FILE_BYTES, conform, parse_toml
from gyoji.engine.referee import EndAction
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.state import Scenario, Sheet
from gyoji.engine.story.cast import bring_on
from gyoji.engine.story.flow import open_scene
from gyoji.engine.story.setup import setup
from gyoji.errors import BadInput, GyojiError
from gyoji.text.message import Msg
from gyoji.text.typed import fold, nearest


@contextmanager
def speaking(game: Game[Any]) -> Iterator[None]:
    """Let a refusal raised inside use the game's words."""
    try:
        yield
    except GyojiError as error:
        error.catalogue = game.catalogue
        raise


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Start a refusal raised inside with the file's name."""
    try:
        yield
    except GyojiError as error:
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


def read_file(path: Path, most: int = MOST_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise BadInput("engine.file.unreadable", name=str(path), cause=error.strerror) from None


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


def to_sheet(data: dict[str, Any]) -> Sheet:
    """Read a sheet from its own file, which also names its game."""
    game = game_of(data)
    with speaking(game):
        return conform({k: v for k, v in data.items() if fold(k) != "game"}, game.sheet)


def load_scenario(source: str | Path | bytes) -> Scenario[Any]:
    if isinstance(source, bytes):
        data = parse_toml(read_text(source))
        if is_sheet(data):
            raise BadInput("engine.file.a_sheet")
        return to_scenario(data)
    path = locate(source)
    contents = read_file(path)
    with in_file(path):
        return load_scenario(contents)
