"""A turn: one prompt holds everything that the fighter can do next, until they end it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec.structs import asdict, replace

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.attacks import out_of_reach, smashes, strikes
from gyoji.games.exorcist.barriers import barrier_choices
from gyoji.games.exorcist.blows import rehearsal
from gyoji.games.exorcist.casting import casts, unaffordable
from gyoji.games.exorcist.choices import Choice
from gyoji.games.exorcist.group import rushes
from gyoji.games.exorcist.moments import CHOICES
from gyoji.games.exorcist.movement import Dash, may_dash, moves, moves_left
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.supplies import supply_choices
from gyoji.text.message import Msg, Text


class End(Choice, frozen=True):
    def look(self, battle: Battle, unit: Unit) -> Label:
        return Label(Msg("turn.end"), group=Msg("group.turn"))

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        battle.turn.who = -1


END = End()


def choices(battle: Battle, unit: Unit) -> Iterator[Choice]:
    yield END
    if may_dash(battle, unit):
        yield Dash()
    if not unit.relay:
        if not battle.turn.attacked:
            yield from strikes(battle, unit)
            yield from rushes(battle, unit)
        yield from casts(battle, unit)
        for offer in CHOICES.among(battle.arts):
            yield from offer(battle, unit)
        yield from barrier_choices(battle, unit)
        yield from supply_choices(battle, unit)
        if not battle.turn.attacked:
            yield from smashes(battle, unit)
    yield from moves(battle, unit)


class _Choices(Menu[Choice]):
    __slots__ = ("_listed", "battle", "unit")

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self._listed: list[Choice] | None = None

    def __iter__(self) -> Iterator[Choice]:
        if self._listed is None:
            self._listed = list(choices(self.battle, self.unit))
        return iter(self._listed)

    def label(self, choice: Choice) -> Label:
        return choice.look(self.battle, self.unit)

    def barred(self) -> Iterator[tuple[Choice, Text]]:
        return chain(out_of_reach(self.battle, self.unit), unaffordable(self.battle, self.unit))


class TurnQuestion(One[Choice]):
    def heading(self) -> Text:
        battle, unit = self.about.battle, self.about.unit
        key = "ask.turn_after" if battle.turn.attacked else "ask.turn"
        return Msg(key, who=unit, left=max(0, moves_left(battle, unit)))

    def is_settled(self) -> bool:
        """With the attack to come, a square to move to or a 祓串 to plant, there is a choice."""
        battle, unit = self.about.battle, self.about.unit
        if not battle.turn.attacked or unit.items or moves_left(battle, unit) > 0:
            return False
        has_more = unit.sheet.art or unit.made or battle.pegs
        return not has_more or len(self.options) < 2

    def unasked(self) -> Choice:
        return END


def question(battle: Battle, unit: Unit) -> TurnQuestion:
    menu = _Choices(battle, unit)
    return TurnQuestion("turn", menu, menu.label, menu.barred, about=menu, fallback=END, trial=_try)


def act(ref: Referee, battle: Battle, unit: Unit) -> None:
    ref.ask(unit, partial(question, battle, unit)).take(ref, battle, unit)


def _try(ref: Referee, battle: Battle, choice: Choice) -> Outcome | None:
    if not choice.has_odds():
        return None
    parts = asdict(choice).items()
    twins = {name: battle.fighter(part.id) for name, part in parts if isinstance(part, Unit)}
    unit = battle.fighters[battle.turn.who]
    success = replace(choice, **twins).take(ref, rehearsal(battle), unit)
    # What a lost duel costs the caster is not damage that they deal.
    return Outcome(bool(success), battle.dealt if success else 0)
