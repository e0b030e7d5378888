"""Decides whom a reaction window waits for, from public facts and each seat's own setting."""

from collections.abc import Collection, Container
from typing import NamedTuple

from gyoji.engine.prompts import Prompt
from gyoji.engine.runtime.open_prompts import Asking, OpenPrompts


class Pace(NamedTuple):
    """How a table wants its reactions handled. The default waits for everyone."""

    always_count_down: bool = True  # or else only on what a bot does
    stops: Collection[str] = ()  # the seats that have armed "stop for me"
    holds: Container[tuple[str, str]] = ()  # 待った: the window and the seat


class Waiting:
    """The unanswered prompts, sorted by how play waits for them at a pace."""

    def __init__(self, prompts: OpenPrompts, pace: Pace) -> None:
        self.prompts, self.pace = prompts, pace
        # The seats that have called 待った on the open window.
        self.held = [seat for seat in prompts.counting_down if (prompts.window, seat) in pace.holds]
        self.awaited: list[Asking] = []
        self.skipped: list[Asking] = []  # not waited for, but open while play waits anyway
        for asking in prompts.unanswered:
            asked_for = asking.seat in pace.stops or asking.seat in self.held
            waits = pace.always_count_down or not asking.open.bystander or asked_for
            (self.awaited if waits else self.skipped).append(asking)
        # Those on which a countdown runs.
        self.timed = [a for a in self.awaited if a.prompt.countdown and a.seat not in self.held]

    def shown(self, seat: str) -> list[Prompt]:
        """List a seat's prompts: the awaited, and then the others that offer more than a pass."""
        optional = [a.prompt for a in self.skipped if a.seat == seat and a.offers_a_choice]
        return [asking.prompt for asking in self.awaited if asking.seat == seat] + optional
