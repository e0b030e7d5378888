"""`gyoji garage`."""

from typing import Annotated

import msgspec
import tomli_w
import typer
from rich.console import Console

from gyoji.cli.draw import draw_view
from gyoji.cli.language import chosen
from gyoji.cli.output import Output, put
from gyoji.cli.screen import Screen
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.workshop import load_build, workshop_of
from gyoji.text.message import Msg


def garage(
    file: str,
    sheet: Annotated[bool, typer.Option("--sheet")] = False,
    output: Output = None,
) -> None:
    """Show a finished machine and its bill, or the rules that the build breaks."""
    game, build = load_build(file)
    with speaking(game):
        appraisal = workshop_of(game).appraise(build)
    if appraisal.faults:
        errors = Screen(game.catalogue, chosen(), Console(stderr=True))
        errors.say(Msg("engine.workshop.faults", file=file))
        for fault in appraisal.faults:
            errors.say(Msg("engine.workshop.fault", fault=fault))
        raise typer.Exit(2)
    if sheet or output:
        nested = tomli_w.dumps({"fighters": msgspec.to_builtins(appraisal.sheet)})
        put("[[fighters]]\n" + nested.removeprefix("[fighters]\n"), output)
    else:
        screen = Screen(game.catalogue, chosen())
        screen.show(draw_view(screen, appraisal.tables))
