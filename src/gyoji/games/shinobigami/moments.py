"""What is going on, for the abilities that may bear on it, and what a player can do about it."""

from typing import TypeAlias

from msgspec import Struct

from gyoji.dice.rolls import Roll
from gyoji.engine.state import Actor
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.state import Harm, Ninja
from gyoji.games.shinobigami.terms import Grade, Purpose, SkillField, Tool
from gyoji.text.message import Text


class Moment(Struct):
    """The subject rolls, hits, dodges, is hurt or declares; the foe is on the other end."""

    subject: Ninja | None
    foe: Ninja | None = None
    owner: Ninja | None = None
    sources: tuple[Ninpo, ...] = ()  # the owner's ninpo, or the traits of their ougi
    harm: Harm | None = None
    cancelled: bool = False

    def other_than(self, ninja: Ninja) -> Ninja | None:
        return self.foe if ninja is self.subject else self.subject


NO_MOMENT = Moment(None)


class Check(Moment):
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
    reply: "tuple[bool, list[Act]] | None" = None  # the foe's answer to "dodge?"
    hit: "Check | None" = None  # what this check dodges
    stake: Harm | None = None  # what the table was told that its failure would cost
    pledges: "Pledges | None" = None  # None unless its last window offered them

    def numbers(self) -> tuple[object, ...]:
        """When these change, the dice must be read again."""
        return self.bonus, self.special, self.fumble, self.jams, self.forced

    def modify(self, name: Text, amount: int) -> None:
        self.bonus += amount
        self.modifiers += ((name, amount),)


class Attack(Struct, frozen=True):
    ninpo: int
    target: str = ""  # blank if it has several


class Use(Struct, frozen=True):
    ninpo: int


class Unleash(Struct, frozen=True):
    ougi: int
    target: str = ""


class Sway(Struct, frozen=True):
    """感情修正."""

    amount: int


class Flashback(Struct, frozen=True):
    """回想シーン."""

    for_damage: bool


class Pledge(Struct, frozen=True):
    """An answer given one window ahead; see `pledges`."""

    choice: Sway | Unleash | SkillField


Act: TypeAlias = Attack | Use | Unleash | Sway | Flashback | Pledge | Tool
Pledges: TypeAlias = list[tuple[Ninja, Sway | Unleash | SkillField]]
