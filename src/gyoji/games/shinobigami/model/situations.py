"""What is going on, for the abilities that may bear on it. None of it is stored."""

from msgspec import Struct

from gyoji.dice.rolls import Roll
from gyoji.engine.state import Actor
from gyoji.games.shinobigami.model.choices import Act, Sway, Unleash
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo
from gyoji.games.shinobigami.model.state import Harm, Ninja
from gyoji.games.shinobigami.model.terms import Grade, OugiKind, Purpose, SkillField
from gyoji.text.message import Text

type EarlyReactions = list[tuple[Ninja, Sway | Unleash | SkillField]]


class Situation(Struct):
    """Who and what an event involves.

    The subject rolls, hits, dodges, is hurt or declares; the foe is on the other end.
    """

    subject: Ninja | None
    foe: Ninja | None = None
    owner: Ninja | None = None
    sources: tuple[Ninpo, ...] = ()  # the owner's ninpo, or the traits of their ougi
    harm: Harm | None = None
    cancelled: bool = False

    def other_than(self, ninja: Ninja) -> Ninja | None:
        return self.foe if ninja is self.subject else self.subject


NO_SITUATION = Situation(None)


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
    reply: tuple[bool, list[Act]] | None = None  # the foe's answer to "dodge?"
    hit: Check | None = None  # what this check dodges
    breaks: OugiKind | None = None
    stake: Harm | None = None  # what the table was told that its failure would cost
    early_reactions: EarlyReactions | None = None  # None unless its last window offered them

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


class Cast(Struct):
    """One effect on its way to one recipient."""

    ninpo: Ninpo
    effect: Effect
    user: Ninja
    target: Ninja | None
    who: Ninja  # the user or the target
    situation: Situation
