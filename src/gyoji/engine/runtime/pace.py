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

    def held(self, prompts: OpenPrompts) -> list[str]:
        """List the seats that have called 待った on the open window."""
        return [seat for seat in prompts.counting_down if (prompts.window, seat) in self.holds]

    def skipped(self, prompts: OpenPrompts) -> list[Asking]:
        """List the prompts that play does not wait for. They stay open while it waits anyway."""
        if self.always_count_down:
            return []
        waited_for = {*self.stops, *self.held(prompts)}
        return [a for a in prompts.unanswered if a.open.bystander and a.seat not in waited_for]

    def awaited(self, prompts: OpenPrompts) -> list[Asking]:
        """List the prompts that play waits for."""
        skipped = {asking.prompt.id for asking in self.skipped(prompts)}
        return [asking for asking in prompts.unanswered if asking.prompt.id not in skipped]

    def timed(self, prompts: OpenPrompts) -> list[Asking]:
        """List the prompts on which a countdown runs."""
        held = self.held(prompts)
        return [a for a in self.awaited(prompts) if a.prompt.countdown and a.seat not in held]

    def shown(self, prompts: OpenPrompts, seat: str) -> list[Prompt]:
        """List a seat's prompts: the awaited, and then the others that offer more than a pass."""
        optional = [asking for asking in self.skipped(prompts) if asking.offers_a_choice]
        return [a.prompt for a in (*self.awaited(prompts), *optional) if a.seat == seat]
