"""What each seat sees of a state, kept for as long as the state stays the same."""

from collections.abc import Iterable, Sequence
from typing import Any

from gyoji.engine.game import Game
from gyoji.engine.prompts import Seat
from gyoji.engine.redrawing import PartCache
from gyoji.engine.state import GM, Actor, State
from gyoji.engine.story.known import known
from gyoji.engine.story.view import view
from gyoji.engine.widgets import Widget


class StateView:
    """The part of a view that depends on the state alone."""

    def __init__(self, widgets: Sequence[Widget], known: State[Any]) -> None:
        self.widgets = widgets
        self.fighters: dict[str, list[str]] = {seat: [] for seat in known.seats}  # ids, by seat
        self._bots: dict[str, list[str]] = {}
        self._names, self._apparent_seat = known.seats, known.apparent_seat()
        self._known_ids = {GM}
        for fighter in known.fighters:
            self._known_ids.add(fighter.id)
            self.fighters.get(fighter.seat, []).append(fighter.id)
            if fighter.bot:
                self._bots.setdefault(fighter.seat, []).append(fighter.id)

    def seats(self, awaited: Iterable[Actor]) -> list[Seat]:
        """Mark the seats that play waits for. A player's unseen fighter does not mark theirs."""
        marked, own, bots = set(map(self._seat_shown, awaited)), self.fighters, self._bots
        return [
            Seat(id_, name, own[id_], bots.get(id_, []), id_ in marked)
            for id_, name in self._names.items()
        ]

    def _seat_shown(self, actor: Actor) -> str:
        is_plain = actor.seat == GM or actor.id in self._known_ids
        return actor.seat if is_plain else self._apparent_seat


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
