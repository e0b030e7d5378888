"""`gyoji samples` and `gyoji check`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gyoji.cli.bundles import check_files, write_zip
from gyoji.cli.language import chosen
from gyoji.cli.output import Output, is_zip_name, put
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.reading import parse_toml
from gyoji.engine.runtime import scenarios
from gyoji.errors import BadInput
from gyoji.formats.bundles import read_bundle
from gyoji.text.message import Msg
from gyoji.text.typed import nearest

Include = Annotated[list[Path] | None, typer.Option(metavar="FILE")]


def samples(
    name: Annotated[str | None, typer.Argument()] = None,
    output: Output = None,
) -> None:
    """List the sample scenarios, or copy one. A .zip gets its pictures too."""
    if name is None and output:
        raise BadInput("cli.samples.which")
    if name is None:
        width = max(map(len, scenarios.samples()), default=0)
        for game in map(find_game, game_ids()):
            for sample in game.samples:
                title = Msg("cli.samples.title", game=Msg("game"), title=Msg(f"sample.{sample}"))
                print(sample.ljust(width), game.catalogue.say(title, chosen()), sep="  ")
    elif is_zip_name(output):
        with scenarios.open_file(_sample(name)) as file:
            write_zip(read_bundle(file), output)
    else:
        put(_sample(name).read_text("utf-8"), output)


def _sample(name: str) -> Path:
    """Find a sample by its name, importing only its own game if there is such a sample."""
    with suppress(BadInput):
        if (path := scenarios.locate(name)) != Path(name):  # or else it is the user's file
            return path
    near = nearest(name, scenarios.samples())
    raise BadInput("cli.samples.unknown", name=name[:64], nearest=near)


def check(
    file: str,
    include: Include = None,
) -> None:
    """Check a scenario with its pictures and sounds, a character sheet or a file of definitions."""
    path, kind, names = scenarios.locate(file), "scenario", []
    with scenarios.open_file(path) as opened:
        with scenarios.in_file(path):
            bundle = read_bundle(opened, path.parent)
            game = scenarios.game_of(data := parse_toml(bundle.text))
            if scenarios.is_sheet(data):
                kind, names = "sheet", [scenarios.to_sheet(data).name]
            elif scenarios.holds_definitions(data):
                kind = "definitions"
                names = list(scenarios.read_definitions(game, bundle.text.encode()))
        if kind == "scenario":
            scenario = scenarios.load_scenario(path, include or ())
            names = [sheet.name for sheet in scenario.fighters]
            with scenarios.in_file(path):
                check_files(bundle, scenario)
    sound = Msg(f"cli.check.{kind}", file=path.name, game=Msg("game"), names=names)
    Screen(game.catalogue, chosen()).say(sound)
