"""Each seat's widgets, kept for as long as the state stays the same."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from gyoji.engine.game import Game
from gyoji.engine.state import State
from gyoji.engine.widgets import Widget


class Drawn:
    """Most inputs, such as a plot or a pass, change who is waited for and nothing else."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._state: State[Any] | None = None
        self._packed = b""
        self._by_seat: dict[str, tuple[Sequence[Widget], State[Any]]] = {}

    def for_seat(self, state: State[Any], seat: str) -> tuple[Sequence[Widget], State[Any]]:
        """The seat's widgets, and the known state that they were drawn from."""
        if state is not self._state:
            packed = json.encode(state)
            if packed != self._packed:
                self._by_seat = {}
            self._state, self._packed = state, packed
        if seat not in self._by_seat:
            known = self._game.known(state, seat)
            self._by_seat[seat] = self._game.view(known, seat), known
        return self._by_seat[seat]
