"""What each seat sees of a state, kept for as long as the state stays the same."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

from msgspec.structs import replace

from gyoji.engine.game import Game
from gyoji.engine.prompts import Seat
from gyoji.engine.redrawing import PartCache
from gyoji.engine.state import State
from gyoji.engine.story.known import known
from gyoji.engine.story.view import view
from gyoji.engine.widgets import Widget


class StateView:
    """The part of a view that depends on the state alone."""

    def __init__(self, widgets: Sequence[Widget], known: State[Any]) -> None:
        self.widgets = widgets
        own: dict[str, list[str]] = defaultdict(list)
        bots: dict[str, list[str]] = defaultdict(list)
        for fighter in known.fighters:
            own[fighter.seat].append(fighter.id)
            if fighter.bot:
                bots[fighter.seat].append(fighter.id)
        self._seats = [Seat(id_, name, own[id_], bots[id_]) for id_, name in known.seats.items()]

    def seats(self, awaited: Container[str]) -> list[Seat]:
        return [replace(seat, awaited=True) if seat.id in awaited else seat for seat in self._seats]


class ViewCache:
    """Keeps each seat's view until the state changes, which a plot or a pass does not do."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._state: State[Any] | None = None
        self._by_seat: dict[str, StateView] = {}
        self._parts = PartCache()

    def for_seat(self, state: State[Any], seat: str) -> StateView:
        if state is not self._state:
            if state != self._state:
                self._by_seat = {}
                self._parts.next_state()
            self._state = state
        if seat not in self._by_seat:
            seen = known(self._game, state, seat)
            widgets = self._parts.draw(view, self._game, seen, seat)
            self._by_seat[seat] = StateView(widgets, seen)
        return self._by_seat[seat]
