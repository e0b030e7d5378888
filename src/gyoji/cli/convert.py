"""`gyoji convert`."""

import sys
from enum import StrEnum
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated

import typer
from rich.console import Console

from gyoji.cli.bundles import check_file, write_zip
from gyoji.cli.language import chosen
from gyoji.cli.output import Output, is_zip_name, put
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.reading import parse_toml
from gyoji.engine.runtime.archives import Archive
from gyoji.engine.runtime.scenarios import as_written, in_file, is_zip, locate, open_file
from gyoji.errors import BadInput
from gyoji.formats.bundles import Bundle, bundle_in, bundle_of, read_bundle, rewritten
from gyoji.formats.ccfolia_room.scenario import read_room
from gyoji.formats.characters import is_link, read_characters
from gyoji.formats.imported import Imported, Report
from gyoji.formats.udonarium import MOST_ZIP_BYTES
from gyoji.formats.writing import as_ccfolia, as_toml
from gyoji.text.typed import fold


class Target(StrEnum):
    TOML = "toml"
    CCFOLIA = "ccfolia"
    ZIP = "zip"


def convert(
    file: str,
    to: Annotated[
        Target | None,
        typer.Option(case_sensitive=False),
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="ID")] = None,
    output: Output = None,
) -> None:
    """Convert characters or a CCFOLIA room, or pack a scenario. The report goes to stderr."""
    to = to or (Target.ZIP if is_zip_name(output) else Target.TOML)
    if is_link(file):
        _write(read_characters(file, game), to, output, game)
    elif file == "-":
        source = BytesIO(sys.stdin.buffer.read(MOST_ZIP_BYTES + 1))
        _write(_read(source, Path(), to, game), to, output, game)
    else:
        with open_file(path := locate(file)) as opened:
            with in_file(path):
                found = _read(opened, path, to, game)
            _write(found, to, output, game)


def _read(file: IO[bytes], path: Path, to: Target, game: str | None) -> Bundle | list[Imported]:
    """Read a whole scenario with its files or, if it is none, the characters in it."""
    archive = Archive(file) if is_zip(file) else None
    if archive and archive.is_ccfolia_room:
        if game is None:
            raise BadInput("cli.convert.game", games=game_ids())
        vet = partial(check_file, Bundle("", [archive]))
        return read_room(archive, find_game(game), path.stem, vet)
    if archive and (archive.main or archive.named(".zip")):
        return bundle_in(archive)
    if to is Target.ZIP and path.suffix.lower() == ".toml":
        bundle = read_bundle(file, path.parent)
        if "fighters" in map(fold, parse_toml(bundle.text)):
            return Bundle(rewritten(bundle.text, as_written(path)), bundle.places)
    file.seek(0)
    return read_characters(file.read(MOST_ZIP_BYTES + 1), game)


def _write(
    found: Bundle | list[Imported], to: Target, output: Path | None, game: str | None
) -> None:
    match to, found:
        case Target.ZIP, Bundle():
            write_zip(found, output)
        case Target.ZIP, list():
            with TemporaryDirectory(prefix="gyoji-") as folder:
                write_zip(bundle_of(found, Path(folder)), output)
        case Target.TOML, _:
            put(found.text if isinstance(found, Bundle) else as_toml(found), output)
        case _:
            characters = read_characters(found.text) if isinstance(found, Bundle) else found
            put(as_ccfolia(characters) + "\n", output)
    if isinstance(found, list):
        for character in found:
            _report(character.game, character.sheet["name"], character.report())
    elif game:
        _report(game, "CCFOLIA", found.report)


def _report(game: str, name: str, report: Report) -> None:
    screen = Screen(find_game(game).catalogue, chosen(), Console(stderr=True))
    if report:
        screen.say(name, "bold")
    for heading, lines in report:
        screen.say(f"  {screen.text(heading)}", "cyan")
        for line in lines:
            screen.say(f"    {screen.text(line)}")
