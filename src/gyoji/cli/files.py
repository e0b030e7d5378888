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


def check(file: Annotated[str, typer.Argument(help="A TOML file, or a sample's name.")]) -> None:
    """Check a scenario or a character sheet."""
    path = scenarios.locate(file)
    content = scenarios.read_file(path)
    with scenarios.in_file(path):
        data = parse_toml(scenarios.read_text(content))
        game = scenarios.game_of(data)
        if scenarios.is_sheet(data):
            kind, names = "sheet", [scenarios.to_sheet(data).name]
        else:
            kind, names = "scenario", [sheet.name for sheet in scenarios.to_scenario(data).fighters]
    sound = Msg(f"cli.check.{kind}", file=path.name, game=Msg("game"), names=names)
    Screen(game.catalogue, chosen()).say(sound)
