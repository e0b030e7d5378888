"""Spells, weapons, traits, fates and cards: each a header of its own, and effects."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Annotated, ClassVar

from msgspec import Meta

from gyoji.engine.abilities.definition import Ability as Definition
from gyoji.engine.notes import Name, OptionalName, Upfront
from gyoji.engine.reading import Misfit, conform
from gyoji.engine.tables import read_table
from gyoji.games.shinen.model.cards import card_name
from gyoji.games.shinen.model.effects import WORDS, Effect, Strike
from gyoji.games.shinen.model.terms import Aim, CardUse, Constellation, Duration, Trigger
from gyoji.text.message import Msg, Text

type Level = Annotated[int, Meta(ge=0, le=10)]
type Target = Annotated[int, Meta(ge=1, le=99)]
type Hardness = Annotated[int, Meta(ge=0, le=999)]
type Note = Annotated[str, Meta(max_length=200)]
type CardNumber = Annotated[int, Meta(ge=1, le=100)]

_OF_AN_ATTACK = (Trigger.ALWAYS, Trigger.HIT, Trigger.PARRIED, Trigger.AFTER_ATTACK)


class Power(Definition[Trigger, Duration, Effect], frozen=True, kw_only=True):
    """What every kind of definition has."""

    words = WORDS
    obvious = Trigger.USED
    triggers: ClassVar[tuple[Trigger, ...]] = tuple(t for t in Trigger if t is not Trigger.USED)

    english: OptionalName = ""

    def label(self) -> Text:
        return Msg("engine.word", ja=self.name, en=self.english) if self.english else self.name

    def validate(self) -> None:
        """Also refuse a trigger that this kind never meets, and a limit on what always holds."""
        super().validate()
        for at, effect in enumerate(self.effects, 1):
            if (trigger := self.trigger_of(effect)) not in self.triggers:
                cause = Msg("refused.trigger", trigger=trigger, triggers=list(self.triggers))
                raise Misfit(f"effects[{at}]", cause)
        if self.standing and self.uses != "":
            raise Misfit("uses", Msg("refused.standing_uses"))


class Trait(Power, frozen=True):
    """Something about a character that works by itself."""

    upfront = Upfront("name")


class Weapon(Power, frozen=True):
    """What a character attacks with. Its effects work in its own attacks."""

    upfront = Upfront("name effect hardness skill pierces")
    triggers = _OF_AN_ATTACK

    name: OptionalName = ""
    effect: Level = 2
    hardness: Hardness = 25  # 0: part of the body, which cannot parry, break or be dropped
    skill: Name = "攻撃"
    pierces: Level = 0

    def heading(self) -> Text:
        numbers = {"effect": self.effect, "hardness": self.hardness, "pierces": self.pierces}
        return Msg("heading.weapon", skill=self.skill, **numbers)


class Spell(Power, frozen=True):
    """A spell, with the numbers that the book would give."""

    upfront = Upfront("name constellation target rounds backlash effect mental / note")
    triggers = (Trigger.USED,)

    name: Name
    constellation: Constellation
    target: Target = 10
    rounds: Annotated[int, Meta(ge=1, le=10)] = 1
    backlash: Level = 1  # each round
    effect: Level = 0  # dealt to its victim, before its other effects
    mental: bool = False
    note: Note = ""
    skill: Name = "魔法"
    aim: Aim | None = None  # None: as its effects imply

    @property
    def trigger(self) -> Trigger:
        return self.on or Trigger.USED

    @cached_property
    def released(self) -> tuple[Effect, ...]:
        """All that it does once it is cast."""
        blow = [Strike(effect=self.effect, mental=self.mental)] if self.effect else []
        return (*blow, *self.effects)

    @cached_property
    def aimed_at(self) -> Aim:
        if self.aim:
            return self.aim
        if any(each.harmful and each.to in ("", "目標", "target") for each in self.released):
            return Aim.FOE
        return Aim.ANYONE if any(e.to in ("目標", "target") for e in self.effects) else Aim.NOBODY

    def heading(self) -> Text:
        numbers = {"rounds": self.rounds, "backlash": self.backlash, "effect": self.effect}
        key = "heading.damage_spell" if self.effect else "heading.spell"
        return Msg(key, sign=self.constellation, target=self.target, **numbers)


class Fate(Power, frozen=True, kw_only=True):
    """A 運命: a card's number, and what the table makes of it. Its effects work as a trait's."""

    upfront = Upfront("number name note")

    number: CardNumber
    note: Note = ""
    name: OptionalName = ""

    @property
    def title(self) -> Text:
        return " ".join(filter(None, (self.name, self.note))) or card_name(self.number)


class Card(Power, frozen=True, kw_only=True):
    """A fate card's data. One with neither `use` nor `effects` keeps those that the card has."""

    upfront = Upfront("number name colour_number use")
    triggers = (Trigger.USED, *_OF_AN_ATTACK)

    number: CardNumber
    name: OptionalName = ""
    colour_number: Annotated[int, Meta(ge=0, le=30)] | None = None
    use: CardUse | None = None

    @property
    def trigger(self) -> Trigger:
        return self.on or (Trigger.USED if self.use is CardUse.ACTION else Trigger.ALWAYS)

    def heading(self) -> Text:
        return Msg("heading.card", use=self.use) if self.use else ""

    def validate(self) -> None:
        super().validate()
        if self.effects and not self.use:
            raise Misfit("use", Msg("refused.card_use"))


def _shipped[P: Power](name: str, kind: type[tuple[P, ...]]) -> Callable[[], tuple[P, ...]]:
    return cache(lambda: conform(read_table("gyoji.games.shinen", name)[name], kind))


shipped_weapons = _shipped("weapons", tuple[Weapon, ...])
shipped_spells = _shipped("spells", tuple[Spell, ...])
shipped_cards = _shipped("cards", tuple[Card, ...])
