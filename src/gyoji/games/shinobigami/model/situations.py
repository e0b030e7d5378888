"""What is going on, for the abilities that may bear on it. None of it is stored."""

from collections.abc import Sequence
from typing import Any

from gyoji.dice.rolls import Roll
from gyoji.engine.abilities import scope
from gyoji.engine.state import Actor
from gyoji.games.shinobigami.model.choices import Act, Sway, Unleash
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.sheet import Ougi
from gyoji.games.shinobigami.model.state import Harm, Ninja
from gyoji.games.shinobigami.model.terms import PASSING, Grade, Purpose, SkillField
from gyoji.text.message import Text

type EarlyReactions = list[tuple[Ninja, Sway | Unleash | SkillField]]
type Plotted = list[tuple[Ninja, int | list[int]]]

TOTAL_WITHOUT_A_ROLL = {True: 10, False: 4}  # by whether it passes


class Situation(scope.Situation):
    """Who and what an event involves.

    The subject rolls, hits, dodges, is hurt or declares; the other is on the other end.
    """

    subject: Ninja | None = None
    other: Ninja | None = None
    within: Situation | None = None
    harm: Harm | None = None  # that is yet to land
    things: Sequence[Any] = ()  # the tool, emotion, ailment or such that it is about
    answered: tuple[tuple[object, str, str], ...] = ()  # trigger, user's id and ninpo's name

    def other_than(self, ninja: Ninja) -> Ninja | None:
        return self.other if ninja is self.subject else self.subject

    @property
    def action(self) -> Action | None:
        """The use of a ninpo or an ougi that it is part of."""
        return self.within.action if self.within else None


class Action(Situation):
    """One use of a ninpo, or of an ougi with its traits."""

    subject: Ninja
    targets: Sequence[Ninja] = ()
    ninpo: Ninpo | None = None
    ougi: Ougi | None = None
    skill: Skill | None = None
    cost: int = 0

    @staticmethod
    def of(user: Ninja, ninpo: Ninpo, targets: Sequence[Ninja] = ()) -> Action:
        only = targets[0] if len(targets) == 1 else None
        return Action(user, only, targets=targets, ninpo=ninpo, sources=((user, ninpo),))

    @property
    def action(self) -> Action:
        return self

    def aims_at(self, who: Ninja) -> bool:
        return any(target is who for target in self.targets)


class Landed(Situation):
    """Harm that has been dealt, and the life that it took."""

    dealt: Harm | None = None
    life_lost: int = 0


class Targeted(Situation):
    """A hit that its target, the subject, has yet to dodge."""

    subject: Ninja
    dodger: Ninja | None = None  # who rolls in their place


class Plotting(Situation):
    """The plots, once all are set and before they are shown."""

    plotted: Plotted = []


class Check(Situation):
    """One check, from its declaration to its grade."""

    subject: Ninja
    purpose: Purpose = Purpose.OTHER
    skill: Skill | None = None
    insiders: list[Actor] | None = None  # if only they may see the skill
    start: Skill | None = None  # the learned skill that stands in for it
    target: int = 0
    special: int = 12
    fumble: int = 2
    bonus: int = 0
    modifiers: tuple[tuple[Text, int], ...] = ()
    roll: Roll | None = None
    jams: int = 0
    grade: Grade | None = None
    forced: Grade | None = None  # by an ougi or a ninpo, whatever the dice say
    reroll: bool = False
    extra_damage: int = 0
    dodge_follows: bool = False
    reply: tuple[bool, list[Act]] | None = None  # the other's answer to "dodge?"
    hit: Check | None = None  # what this check dodges
    stake: Harm | None = None  # what the table was told that its failure would cost
    early_reactions: EarlyReactions | None = None  # None unless its last window offered them

    @property
    def ninpo(self) -> Ninpo:
        """The attack that it hits or dodges."""
        assert type(self.within) is Action
        assert self.within.ninpo
        return self.within.ninpo

    @property
    def passed(self) -> bool:
        return self.grade in PASSING

    def aims_at(self, who: Ninja) -> bool:
        own = isinstance(self.within, Action) and self.within.subject is self.subject
        return self.other is who or bool(own and self.within and self.within.aims_at(who))

    def numbers(self) -> tuple[object, ...]:
        """List what the grade depends on. When it changes, the dice must be read again."""
        return self.bonus, self.special, self.fumble, self.jams, self.forced

    def binding(self, harm: Harm) -> EarlyReactions | None:
        """Get this dodge's early reactions, or None if the harm is not what they answered."""
        as_told = self.stake and harm.victim == self.stake.victim and harm.loss <= self.stake.loss
        return self.early_reactions if as_told else None

    def modify(self, name: Text, amount: int) -> None:
        self.bonus += amount
        self.modifiers += ((name, amount),)
