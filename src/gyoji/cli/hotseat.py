"""Play by several people at one terminal. The screen is wiped before the next one's turn."""

import sys
from collections.abc import Callable
from contextlib import suppress

from gyoji.cli.draw import draw_prompt, draw_view, event_line
from gyoji.cli.screen import Screen
from gyoji.engine.prompts import Prompt
from gyoji.engine.runtime.match import Match
from gyoji.engine.state import SPECTATOR
from gyoji.errors import BadInput, GyojiError
from gyoji.foresight.odds import Forecast, assumptions, caveat, with_odds
from gyoji.table.chat import typed
from gyoji.table.chat.typed.menus import Menu
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

_ODDS_SECONDS = 0.25  # the prompt waits for them


def find_seat(seats: dict[str, str], name: str) -> str:
    """Find a seat by its name, or else its id, or else a part of its name."""
    wanted = fold(name)
    found = (
        [seat for seat, own in seats.items() if wanted == fold(own)]
        or [seat for seat in seats if wanted == seat]
        or [seat for seat, own in seats.items() if wanted in fold(own)]
    )
    if len(found) != 1:
        raise BadInput("cli.play.no_seat", name=name[:64], seats=seats.values())
    return found[0]


def _is_optional(prompt: Prompt) -> bool:
    return prompt.fields[0].kind == "some" and not prompt.fields[0].least


class HotSeat:
    def __init__(self, match: Match, screen: Screen, *, shared: bool) -> None:
        """Set up play. With `shared`, more than one person can see this screen."""
        self.match, self.screen, self.shared = match, screen, shared
        self.seat = SPECTATOR
        self.visiting = False  # the seat was asked for, and stays until it has acted
        self.read_up_to: dict[str, int] = {}
        self.commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "?": self._help,
            "look": self._look,
            "auto": self._auto,
            "seat": self._visit,
            "quit": self._quit,
        }

    def turn(self) -> None:
        """Carry on until one more input has been taken."""
        waiting = {s: prompts for s in self.match.seats if (prompts := self.match.prompts(s))}
        pressed = [s for s, prompts in waiting.items() if not all(p.countdown for p in prompts)]
        if not self.visiting:
            if self.shared and not pressed:
                self._offer_reactions(list(waiting))
                return
            due = pressed or list(waiting)
            self._hand_to(self.seat if self.seat in due else due[0])
        self.visiting = False
        self._catch_up()
        self.screen.show(draw_view(self.screen, self.match.view(self.seat).widgets, unfold=False))
        self._show_prompt()
        self._until_understood(self._name(self.seat), self._obey)

    def finish(self) -> None:
        if self.shared:
            self._go_public()
        self._catch_up()

    def _name(self, seat: str) -> str:
        return self.match.timeline.state.seats[seat]

    def _prompt(self) -> Prompt | None:
        return min(self.match.prompts(self.seat), key=lambda p: p.countdown, default=None)

    def _show_prompt(self) -> None:
        if prompt := self._prompt():
            odds = Forecast(self.match, self.seat, prompt.id, seconds=_ODDS_SECONDS).odds()
            self.screen.show(draw_prompt(self.screen, Menu(self.match, with_odds(prompt, odds))))
            if odds:
                self.screen.say(assumptions(odds), "dim")
                if warning := caveat(self.match, self.seat):
                    self.screen.say(warning, "dim")
        if not prompt or prompt.countdown or _is_optional(prompt):
            self.screen.say(Msg("cli.play.enter_passes"), "dim")

    def _catch_up(self) -> None:
        log = self.match.timeline.log
        for event in log.of(self.seat, self.read_up_to.get(self.seat, 0)):
            self.screen.console.print(event_line(self.screen, event), soft_wrap=True)
        self.read_up_to[self.seat] = len(log)

    def _go_public(self) -> None:
        if self.seat != SPECTATOR:
            self.screen.wipe()
        self.seat = SPECTATOR
        self._catch_up()

    def _hand_to(self, seat: str) -> None:
        if self.shared and seat != self.seat:
            self._go_public()
            self._input(Msg("cli.play.hand_over", name=self._name(seat)))
            self.screen.wipe()
        self.seat = seat

    def _offer_reactions(self, seats: list[str]) -> None:
        """Ask the whole table once whether anyone reacts, in place of their countdowns."""

        def claim(line: str) -> bool:
            if not line:
                return self.match.expire()
            if fold(line).lstrip("/") == "quit":
                self._quit("")
            self._visit(line.removeprefix("seat "))
            return True

        self._go_public()
        self.screen.say(Msg("cli.play.reactions", names=[self._name(seat) for seat in seats]))
        self._until_understood("", claim)

    def _until_understood(self, name: str, take: Callable[[str], bool]) -> None:
        while True:
            try:
                if take(self._input(f"{name}>")):
                    return
            except GyojiError as refusal:
                self.screen.say(refusal.text(self.screen.lang), "red")

    def _input(self, asking: object) -> str:
        text = f"{self.screen.text(asking).plain} "
        if self.screen.console.stderr:
            self.screen.console.out(text, end="", highlight=False)
            text = ""
        return input(text).encode(errors="replace").decode().strip()

    def _obey(self, line: str) -> bool:
        """Carry out a typed line. Return whether the match or the seat at the keyboard changed."""
        line, prompt = line.lstrip("/／"), self._prompt()
        word, _, rest = narrow(line).partition(" ")
        before = self.match.timeline.record
        if not line:
            if prompt and not prompt.countdown:
                return self._pick_nothing(prompt)
            self.match.expire(held=[seat for seat in self.match.seats if seat != self.seat])
            return True
        if command := self.commands.get(word.lower()):
            command(rest)
            return self.visiting or self.match.timeline.record is not before
        meant = typed.read(
            self.match, self.seat, line, self.screen.lang, shown=prompt.id if prompt else None
        )
        if isinstance(meant, typed.TypedAnswer):
            self.match.answer(self.seat, *meant)
        else:
            self.match.control(self.seat, meant.key, **meant.values)
        return True

    def _pick_nothing(self, prompt: Prompt) -> bool:
        if not _is_optional(prompt):
            self._show_prompt()
            return False
        self.match.answer(self.seat, prompt.id, [])
        return True

    def _help(self, _: str) -> None:
        self.screen.say(typed.explain(self.match, self.seat, self.screen.lang))
        self.screen.say(Msg("cli.play.commands"))

    def _look(self, _: str) -> None:
        self.screen.show(draw_view(self.screen, self.match.view(self.seat).widgets))
        self._show_prompt()

    def _auto(self, _: str) -> None:
        if prompt := self._prompt():
            self.match.answer(self.seat, prompt.id, self.match.suggest(self.seat, prompt.id))

    def _visit(self, name: str) -> None:
        self._hand_to(find_seat(self.match.timeline.state.seats, name))
        self.visiting = True

    def _quit(self, _: str) -> None:
        raise EOFError

    def complete_with_tab(self) -> None:
        """Turn on Tab completion, where there is readline.

        A history would show plots, so is off.
        """

        def nth(line: str, index: int) -> str | None:
            lines = typed.complete(self.match, self.seat, line, self.screen.lang)
            return self.screen.text(lines[index]).plain if index < len(lines) else None

        if sys.platform == "win32":
            return
        with suppress(ImportError):
            import readline

            readline.set_auto_history(False)
            readline.set_completer_delims("")
            readline.set_completer(nth)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
