"""An ability as it is written, and what it leaves on a fighter. A game extends both.

class Heal(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="回復"):
    key = "heal"
    amount: Amount = 1

type Effect = Heal | Modify[Trigger, Duration, Stat] | Choose[Trigger, Duration] | ...

class Skill(Ability[Trigger, Duration, Effect], frozen=True, kw_only=True):
    words = WORDS
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from gyoji.engine.abilities.checking import check_ability
from gyoji.engine.abilities.sentences import describe
from gyoji.engine.abilities.verbs import Amount, Anything, Condition, People, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.notes import Name, OptionalName, Prose
from gyoji.engine.state import INTERNAL, Fighter, Sheet
from gyoji.text.message import Msg, Text

MOST_EFFECTS = 12


class Learn(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A choice made when an ability is learned. Its effects know the answer by `name`."""

    name: Name
    among: Anything


class Ability[T: Enum, D: Enum, V: Verb[Any, Any]](
    Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True
):
    """A definition. A game adds its own header, such as a cost and a range."""

    words: ClassVar[Vocabulary]
    obvious: ClassVar[Enum | None] = None  # a trigger that its description need not name

    name: Name
    on: T | None = None
    whose: People = ""
    when: Condition = ""
    uses: Amount = ""  # blank: no limit
    per: D | None = None  # None: for the whole match
    learn: Annotated[tuple[Learn, ...], Meta(max_length=4)] = ()
    chosen: Annotated[tuple[OptionalName, ...], Meta(max_length=4)] = ()  # an answer for each
    effects: Annotated[tuple[V, ...], Meta(max_length=MOST_EFFECTS)] = ()
    tags: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    text: Prose = ""

    @property
    def trigger(self) -> Enum:
        """When it is used, and when its effects happen unless they say."""
        return self.on or self.words.always

    @property
    def is_optional(self) -> bool:
        """Whether its holder chooses to use it. If not, it works by itself."""
        return False

    def heading(self) -> Text:
        """Put the game's own header into words."""
        return ""

    def trigger_of(self, effect: V) -> Enum:
        """Say when an effect is done or, if it is a mark, when it is left."""
        return self.trigger if effect.is_left or effect.on is None else effect.on

    @cached_property
    def timed(self) -> dict[Enum, list[V]]:
        timed: dict[Enum, list[V]] = {}
        for effect in self.effects:
            timed.setdefault(self.trigger_of(effect), []).append(effect)
        return timed

    @cached_property
    def standing(self) -> dict[object, list[V]]:
        """Its effects that always hold, by topic."""
        standing: dict[object, list[V]] = {}
        for effect in self.timed.get(self.words.always, ()):
            standing.setdefault(effect.topic, []).append(effect)
        return standing

    def label(self) -> Text:
        """Name it. A game's shipped ones can have a name in each language."""
        return self.name

    def validate(self) -> None:
        check_ability(self)

    def describe(self) -> Msg:
        return describe(self)


class Kit[A: Ability[Any, Any, Any]]:
    """Someone's abilities, sorted by when they matter, so that a rule finds them in one look-up."""

    def __init__(self, abilities: Iterable[A]) -> None:
        self.abilities = tuple(abilities)
        self.offered: dict[Enum, list[A]] = {}
        self.automatic: dict[Enum, list[A]] = {}
        self.standing: dict[object, list[tuple[A, Any]]] = {}
        for ability in self.abilities:
            if ability.is_optional:
                self.offered.setdefault(ability.trigger, []).append(ability)
                continue
            for trigger in ability.timed:
                self.automatic.setdefault(trigger, []).append(ability)
            for topic, effects in ability.standing.items():
                self.standing.setdefault(topic, []).extend((ability, each) for each in effects)

    def __iter__(self) -> Iterator[A]:
        return iter(self.abilities)


class Mark[V: Verb[Any, Any]](Struct, frozen=True):
    """An effect that lasts. What was chosen when it was left is written into it."""

    name: str  # of the ability
    effect: V
    by: str = ""  # the id of whoever left it
    about: str = ""  # the id of their target then


class Count(Struct):
    """A number that an ability keeps on a fighter, or how often one has been used."""

    name: str
    about: str = ""
    value: int = 0
    lasts: str = ""  # a duration's value; blank: the whole match


class Holder[S: Sheet, V: Verb[Any, Any]](Fighter[S], kw_only=True):
    """A fighter in a game that has abilities. Both fields are public."""

    marks: Annotated[list[Mark[V]], INTERNAL] = []
    counts: Annotated[list[Count], INTERNAL] = []
