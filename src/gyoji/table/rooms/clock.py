"""The countdown on a reaction window. The clock is the table's, never the engine's."""

import asyncio
import time
from collections.abc import Callable, Collection

from gyoji.engine.runtime.match import Match
from gyoji.table.rooms.state import RoomState


def held_seats(state: RoomState) -> list[str]:
    opened = state.match.timeline.prompts
    return [seat for seat in opened.counting_down if (opened.window, seat) in state.holds]


def _only_bluffs(match: Match) -> bool:
    """Whether someone who plays against bots can only pass. That wait would fool nobody."""
    prompts = [a.prompt for a in match.timeline.prompts.unanswered if a.prompt.countdown]
    offered = [c for p in prompts for field in p.fields for c in field.choices if not c.barred]
    return match.timeline.state.gm.bot and len(offered) == len(prompts)


class Clock:
    def __init__(self, ring: Callable[[], None]) -> None:
        self.running: tuple[str, float] | None = None  # the window, and its seconds
        self.held: list[str] = []  # seats
        self._ring = ring
        self._due = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, state: RoomState, online: Collection[str]) -> None:
        """Start for a new window, and stop when nobody is left to hurry."""
        seconds = state.setup.settings.countdown
        if seconds and len(online) == 1 and _only_bluffs(state.match):
            seconds = 0.0
        opened, self.held = state.match.timeline.prompts, held_seats(state)
        hurried = len(opened.counting_down) > len(self.held)
        wanted = (opened.window, seconds) if online and hurried and seconds is not None else None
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
