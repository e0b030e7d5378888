"""`gyoji play`."""

import json
import sys
from typing import Annotated

import typer
from rich.console import Console

from gyoji.cli.draw import event_line
from gyoji.cli.files import Include
from gyoji.cli.hotseat import HotSeat, find_seat
from gyoji.cli.language import chosen
from gyoji.cli.options import number
from gyoji.cli.screen import Screen
from gyoji.engine.game import find_game
from gyoji.engine.runtime.match import Match
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.state import SPECTATOR
from gyoji.engine.storage.records import Event
from gyoji.errors import Refused
from gyoji.text.message import Msg
from gyoji.text.typed import escaped


def play(
    scenario: str,
    auto: Annotated[bool, typer.Option("--auto")] = False,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME"),
    ] = None,
    seed: Annotated[int | None, number()] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    include: Include = None,
) -> None:
    """Play a scenario in the terminal, passing the keyboard round."""
    loaded = load_scenario(scenario, include or ())
    seats = find_game(loaded.game).setup(loaded).seats
    humans = [] if auto else [find_seat(seats, name) for name in seat or ()] or list(seats)
    match = Match.start(loaded, seed=seed, humans=humans)
    screen = Screen(match.game.catalogue, chosen(), Console(stderr=as_json))
    record = _PublicRecord(match, screen, as_json)
    if auto:
        _watch(match, record)
        return
    at_a_terminal = sys.stdin.isatty() and screen.console.is_terminal
    table = HotSeat(match, screen, shared=at_a_terminal and len(set(humans)) > 1)
    if at_a_terminal:
        table.complete_with_tab()
    screen.say(Msg("cli.play.welcome"), "dim")
    try:
        while not match.over:
            if as_json:
                record.print_news()
            table.turn()
    except EOFError, KeyboardInterrupt:
        screen.console.line()
    table.finish()
    if as_json:
        record.print_news()


class _PublicRecord:
    def __init__(self, match: Match, screen: Screen, as_json: bool) -> None:
        self.log, self.screen, self.as_json = match.timeline.log, screen, as_json
        self.printed = 0

    def print_news(self) -> None:
        for event in self.log.of(SPECTATOR, self.printed):
            self._print(event)
        self.printed = len(self.log)

    def _print(self, event: Event) -> None:
        line = event_line(self.screen, event)
        if self.as_json:
            data = {"key": event.key, "values": event.values, "text": line.plain}
            print(escaped(json.dumps(data, ensure_ascii=False)), flush=True)
        else:
            self.screen.console.print(line, soft_wrap=True)


def _watch(match: Match, record: _PublicRecord) -> None:
    """Show a match of bots alone, which is over already unless a rule has halted it."""
    record.print_news()
    if not match.over:
        raise Refused("cli.play.unfinished")
