"""`gyoji advise`."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from gyoji.cli.draw import draw_view
from gyoji.cli.files import Include
from gyoji.cli.language import chosen
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.widgets import Table
from gyoji.foresight.advice import Advice, Contest
from gyoji.foresight.rates import percent
from gyoji.text.message import Msg
from gyoji.text.typed import escaped


def advise(
    scenario: str,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    include: Include = None,
) -> None:
    """Show the mix of plots that cannot be exploited, for a fight's first round."""
    loaded = load_scenario(scenario, include or ())
    game = find_game(loaded.game)
    advice = Contest(game, game.setup(loaded)).advice()
    screen = Screen(game.catalogue, chosen())
    if as_json:
        data = {
            "plots": {b.name: mix for b, mix in zip(advice.bidders, advice.mixes, strict=True)},
            "exploitability": advice.exploitability,
            "estimate": not advice.matrix,
            "value": advice.value,
            "payoffs": advice.matrix,
            "payoff_error": advice.error,
            "assumes": [screen.text(note).plain for note in advice.notes()],
        }
        print(escaped(json.dumps(data, ensure_ascii=False)))
        return
    for table in _tables(advice):
        screen.show(draw_view(screen, [table]))
        screen.console.line()
    if advice.matrix:
        screen.say(Msg("foresight.advice.value", who=advice.bidders[0], value=advice.value))
    for note in advice.notes():
        screen.say(note)


def _tables(advice: Advice) -> Iterator[Table]:
    bids = list(map(str, advice.bids))
    mixes = zip(advice.bidders, advice.mixes, strict=True)
    rows = [[bidder.name, *map(percent, mix)] for bidder, mix in mixes]
    yield Table(Msg("foresight.advice.title"), ["", *bids], rows)
    if advice.matrix:
        who, other = advice.bidders
        payoffs = zip(bids, advice.matrix, strict=True)
        rows = [[bid, *(f"{payoff:+.3f}" for payoff in row)] for bid, row in payoffs]
        yield Table(Msg("foresight.advice.matrix", who=who, other=other), ["", *bids], rows)
