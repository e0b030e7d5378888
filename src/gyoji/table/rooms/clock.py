"""The countdown on a reaction window. The clock is the table's, never the engine's."""

import asyncio
import time
from collections.abc import Callable, Collection

from gyoji.table.rooms.state import RoomState

# Time enough to look up from a conversation, and yet nobody has to click to pass.
STOP_SECONDS = 30.0


def _seconds(state: RoomState, online: Collection[str]) -> float | None:
    """Work out the open window's countdown. None if no clock is to run."""
    match, seconds = state.match, state.setup.settings.countdown
    timed = match.waiting.timed
    if seconds is None or not (timed and online):
        return None
    alone = len(online) == 1 and match.timeline.state.gm.bot
    if alone and not any(asking.offers_a_choice for asking in timed):
        return 0.0  # the wait would fool nobody
    if any(asking.seat in state.setup.stops for asking in timed):
        return max(seconds, STOP_SECONDS)
    return seconds


class Clock:
    """Calls `ring` when the open window's time is up."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self.running: tuple[str, float] | None = None  # the window, and its seconds
        self.held: list[str] = []  # seats
        self._ring = ring
        self._due = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, state: RoomState, online: Collection[str]) -> None:
        """Start for a new window, and stop when nobody is left to hurry."""
        prompts, seconds = state.match.timeline.prompts, _seconds(state, online)
        self.held = state.match.waiting.held
        wanted = None if seconds is None else (prompts.window, seconds)
        if wanted != self.running:
            self.stop()
            self.running = wanted
            if wanted:
                self._due = time.monotonic() + wanted[1]
                self._timer = asyncio.get_running_loop().call_later(wanted[1], self._ring)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.running = self._timer = None

    def seconds_left(self) -> float:
        if self._timer is None:
            return 0.0
        return max(0.0, round(self._due - time.monotonic(), 1))
