"""`gyoji samples` and `gyoji check`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gyoji.cli.language import chosen
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.reading import parse_toml
from gyoji.engine.runtime import scenarios
from gyoji.errors import BadInput
from gyoji.text.message import Msg
from gyoji.text.typed import nearest

Include = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Add this file's definitions.")
]


def samples(
    name: Annotated[str | None, typer.Argument(help="Print this sample as TOML.")] = None,
) -> None:
    """List the sample scenarios, or print one."""
    if name is None:
        width = max(map(len, scenarios.samples()), default=0)
        for game in map(find_game, game_ids()):
            for sample in game.samples:
                title = Msg("cli.samples.title", game=Msg("game"), title=Msg(f"sample.{sample}"))
                print(sample.ljust(width), game.catalogue.say(title, chosen()), sep="  ")
    else:
        print(_sample(name).read_text("utf-8"), end="")


def _sample(name: str) -> Path:
    """Find a sample by its name, importing only its own game if there is such a sample."""
    with suppress(BadInput):
        if (path := scenarios.locate(name)) != Path(name):  # or else it is the user's file
            return path
    near = nearest(name, scenarios.samples())
    raise BadInput("cli.samples.unknown", name=name[:64], nearest=near)


def check(
    file: Annotated[str, typer.Argument(help="A TOML file, or a sample's name.")],
    include: Include = None,
) -> None:
    """Check a scenario, a character sheet or a file of definitions."""
    path, kind, names = scenarios.locate(file), "scenario", []
    content = scenarios.read_file(path)
    with scenarios.in_file(path):
        data = parse_toml(scenarios.read_text(content))
        game = scenarios.game_of(data)
        if scenarios.is_sheet(data):
            kind, names = "sheet", [scenarios.to_sheet(data).name]
        elif scenarios.holds_definitions(data):
            kind, names = "definitions", list(scenarios.read_definitions(game, content))
    if kind == "scenario":
        names = [sheet.name for sheet in scenarios.load_scenario(path, include or ()).fighters]
    sound = Msg(f"cli.check.{kind}", file=path.name, game=Msg("game"), names=names)
    Screen(game.catalogue, chosen()).say(sound)
