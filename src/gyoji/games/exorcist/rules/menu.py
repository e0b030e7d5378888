"""A turn: one prompt holds everything that the fighter can do next, until they end it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Phase
from gyoji.games.exorcist.rules.attacks import out_of_reach, smashes, strikes
from gyoji.games.exorcist.rules.barriers import barrier_choices
from gyoji.games.exorcist.rules.casting import casts, unaffordable
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.group import rushes
from gyoji.games.exorcist.rules.moments import CHOICES, ODDS
from gyoji.games.exorcist.rules.movement import Dash, may_dash, moves, moves_left
from gyoji.games.exorcist.rules.uses import usable, use_choices
from gyoji.text.message import Msg, Text


class End(Choice, frozen=True, tag="End"):
    """End the turn."""

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        return Label(Msg("turn.end"), group=Msg("group.turn"))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        state.turn.who = -1


END = End()


def choices(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    yield END
    if may_dash(state, unit):
        yield Dash()
    if not unit.relay:
        if not state.turn.attacked and state.phase is Phase.COMBAT:
            yield from strikes(state, unit)
            yield from rushes(state, unit)
        yield from casts(state, unit)
        for offer in CHOICES.in_play(state.arts):
            yield from offer(state, unit)
        yield from barrier_choices(state, unit)
        yield from use_choices(state, unit)
        if not state.turn.attacked:
            yield from smashes(state, unit)
    yield from moves(state, unit)


def has_more(state: ExorcistState, unit: Unit) -> bool:
    """Whether a fighter may have anything to do but move and attack."""
    return bool(unit.items or unit.sheet.art or unit.made or state.pegs or usable(unit))


class _Choices(Menu[Choice]):
    """The turn's menu, listed only when someone reads it."""

    __slots__ = ("_listed", "state", "unit")

    def __init__(self, state: ExorcistState, unit: Unit) -> None:
        self.state, self.unit = state, unit
        self._listed: list[Choice] | None = None

    def __iter__(self) -> Iterator[Choice]:
        if self._listed is None:
            self._listed = list(choices(self.state, self.unit))
        return iter(self._listed)

    def label(self, choice: Choice) -> Label:
        return choice.look(self.state, self.unit)

    def barred(self) -> Iterator[tuple[Choice, Text]]:
        return chain(out_of_reach(self.state, self.unit), unaffordable(self.state, self.unit))


class TurnQuestion(One[Choice]):
    """What a fighter does next."""

    def heading(self) -> Text:
        state, unit = self.about.state, self.about.unit
        key = "ask.turn_after" if state.turn.attacked else "ask.turn"
        return Msg(key, who=unit, left=max(0, moves_left(state, unit)))

    def is_settled(self) -> bool:
        """Whether nothing is left to do but end the turn."""
        state, unit = self.about.state, self.about.unit
        if not state.turn.attacked or unit.items or moves_left(state, unit) > 0:
            return False
        return not has_more(state, unit) or len(self.options) < 2

    def unasked(self) -> Choice:
        return END


def question(state: ExorcistState, unit: Unit) -> TurnQuestion:
    menu = _Choices(state, unit)
    return TurnQuestion(
        "turn", menu, menu.label, menu.barred, about=menu, fallback=END, trial=ODDS.handlers["turn"]
    )


def act(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    ref.ask(unit, partial(question, state, unit)).take(ref, state, unit)
