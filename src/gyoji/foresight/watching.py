"""Notes each fight of one run of a scenario: who took part, on which side, and how it ended."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gyoji.engine.state import Fighter, State
from gyoji.engine.story.flow import title_of
from gyoji.engine.widgets import FighterCard
from gyoji.text.message import Text

type Cards = dict[str, FighterCard]  # by true name


def true_name(state: State[Any], fighter: Fighter[Any]) -> str:
    """Name a fighter alike in every run, which an id does not: summons can come before them."""
    role = state.story.role_of(fighter.id)
    return fighter.name.replace(role.alias, role.name, 1) if role and role.alias else fighter.name


@dataclass
class Fight:
    title: Text
    sides: dict[str, str]  # of those who took part, by true name
    first_cards: Cards
    last_cards: Cards = field(default_factory=dict)
    fallen: list[str] = field(default_factory=list)
    winners: tuple[str, ...] = ()
    rounds: int = 0


class Watcher:
    """Follows a state from step to step. A scenario without scenes needs only `finish`."""

    def __init__(self, state: State[Any], draw: Callable[[State[Any]], Cards]) -> None:
        self.fights: list[Fight] = []
        self._state, self._draw = state, draw
        self._in_hand: Fight | None = None
        self._before = 0  # how many fighters there were as it began
        self._taking_part: list[Fighter[Any]] = []
        if not state.story.directed:
            self._begin(state.fighters, {})

    def after_step(self) -> None:
        state = self._state
        if state.story.stage != "fight":
            self.finish()
        elif not self._in_hand:
            self._begin(state.standing(), self._draw(state))

    def _begin(self, fighters: list[Fighter[Any]], cards: Cards) -> None:
        state = self._state
        self._taking_part, self._before = list(fighters), len(state.fighters)
        sides = {true_name(state, fighter): fighter.side for fighter in fighters}
        self._in_hand = Fight(title_of(state.story.scene), sides, cards)
        self.fights.append(self._in_hand)

    def finish(self) -> None:
        """Note how the fight in hand stands, if there is one."""
        state, fight, self._in_hand = self._state, self._in_hand, None
        if fight:
            fighters = (*self._taking_part, *state.fighters[self._before :])
            fight.fallen = [true_name(state, each) for each in fighters if each.is_down]
            fight.winners, fight.rounds = tuple(state.winners), state.round
            fight.last_cards = self._draw(state)
