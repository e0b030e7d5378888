"""What each seat sees of a state, kept for as long as the state stays the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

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
        self._known_ids = {GM, *(fighter.id for fighter in known.fighters)}
        self._apparent_seat = known.apparent_seat()
        own: dict[str, list[str]] = defaultdict(list)
        bots: dict[str, list[str]] = defaultdict(list)
        for fighter in known.fighters:
            own[fighter.seat].append(fighter.id)
            if fighter.bot:
                bots[fighter.seat].append(fighter.id)
        self._seats = [Seat(id_, name, own[id_], bots[id_]) for id_, name in known.seats.items()]

    def seats(self, awaited: Iterable[Actor]) -> list[Seat]:
        """Mark the seats that play waits for. A player's unseen fighter does not mark theirs."""
        marked = set(map(self._seat_shown, awaited))
        return [replace(seat, awaited=True) if seat.id in marked else seat for seat in self._seats]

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
