"""The countdown on a reaction window. The clock is the table's, never the engine's."""

import asyncio
from collections.abc import Callable, Collection

from gyoji.engine.match import Match
from gyoji.engine.rewrites import unanswered
from gyoji.table.scene import Scene


def hurried_seats(match: Match) -> list[str]:
    waiting = unanswered(match.timeline)
    return list(dict.fromkeys(a.open.actor.seat for a in waiting if a.prompt.countdown))


def window_of(match: Match) -> str:
    """Names the open reaction window. Blank if there is none."""
    timeline = match.timeline
    ordinals = (a.open.ordinal for a in timeline.asking.values() if a.prompt.countdown)
    return next((f"{timeline.record.position.step}/{ordinal}" for ordinal in ordinals), "")


def held_seats(scene: Scene) -> list[str]:
    window = window_of(scene.match)
    return [seat for seat in hurried_seats(scene.match) if (window, seat) in scene.holds]


def _only_bluffs(match: Match) -> bool:
    """Whether someone who plays against bots can only pass. That wait would fool nobody."""
    prompts = [a.prompt for a in unanswered(match.timeline) if a.prompt.countdown]
    offered = [c for p in prompts for field in p.fields for c in field.choices if not c.barred]
    return match.timeline.state.gm.bot and len(offered) == len(prompts)


class Clock:
    def __init__(self, ring: Callable[[], None]) -> None:
        self.running: tuple[str, float] | None = None  # the window, and its seconds
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, scene: Scene, online: Collection[str]) -> None:
        """Start for a new window, and stop when nobody is left to hurry."""
        seconds = scene.setup.settings.countdown
        if seconds and len(online) == 1 and _only_bluffs(scene.match):
            seconds = 0.0
        hurried = len(hurried_seats(scene.match)) > len(held_seats(scene))
        wanted = (window_of(scene.match), seconds) if hurried and seconds is not None else None
        if wanted != self.running:
            self.stop()
            self.running = wanted
            if wanted:
                self._timer = asyncio.get_running_loop().call_later(wanted[1], self._ring)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.running = self._timer = None

    def seconds_left(self) -> float:
        now = asyncio.get_running_loop().time()
        return max(0.0, round(self._timer.when() - now, 1)) if self._timer else 0.0
