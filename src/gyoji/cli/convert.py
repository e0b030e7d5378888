"""`gyoji convert`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer
from rich.console import Console

from gyoji.cli.language import chosen
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import in_file, locate, read_file
from gyoji.formats.characters import is_link, read_characters
from gyoji.formats.imported import Imported
from gyoji.formats.udonarium import MOST_ZIP_BYTES
from gyoji.formats.writing import as_ccfolia, as_toml
from gyoji.text.typed import escaped


class Target(StrEnum):
    TOML = "toml"
    CCFOLIA = "ccfolia"


def convert(
    file: Annotated[str, typer.Argument(help="A file, a sample, a 倉庫 link, or - for stdin.")],
    to: Annotated[Target, typer.Option(case_sensitive=False)] = Target.TOML,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="For a piece that does not say.")
    ] = None,
) -> None:
    """Convert characters from another tool, or for CCFOLIA. The report goes to stderr."""
    characters = _read(file, game)
    if to is Target.TOML:
        print(escaped(as_toml(characters)), end="")
    else:
        print(escaped(as_ccfolia(characters)))
    for character in characters:
        _report(character)


def _read(file: str, game: str | None) -> list[Imported]:
    if is_link(file):
        return read_characters(file, game)
    if file == "-":
        return read_characters(sys.stdin.buffer.read(MOST_ZIP_BYTES + 1), game)
    path = locate(file)
    content = read_file(path, MOST_ZIP_BYTES)
    with in_file(path):
        return read_characters(content, game)


def _report(character: Imported) -> None:
    screen = Screen(find_game(character.game).catalogue, chosen(), Console(stderr=True))
    if report := character.report():
        screen.say(character.sheet["name"], "bold")
    for heading, lines in report:
        screen.say(f"  {screen.text(heading)}", "cyan")
        for line in lines:
            screen.say(f"    {screen.text(line)}")
