"""A skill, an art, a piece of gear, a 状態 or an attack's 特性, in the ability language."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.abilities.checking import learned_variables
from gyoji.engine.abilities.definition import Ability
from gyoji.engine.abilities.sentences import in_words
from gyoji.engine.abilities.verbs import Amount, Modify, People, expression
from gyoji.engine.notes import Name, OptionalName, Upfront
from gyoji.engine.reading import Misfit
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.gear import Attack, Bands, Small, check_reach
from gyoji.games.exorcist.model.names import said, spelt
from gyoji.games.exorcist.model.terms import ArtTable, Stat, Style
from gyoji.games.exorcist.model.verbs import AnyVerb, End, Grant, Heal, Lure, SetRelay
from gyoji.games.exorcist.model.words import (
    FIXED,
    OF_A_TARGET,
    OF_AN_ATTACKER,
    REACTIONS,
    WORDS,
    Aim,
    Attribute,
    Kind,
    Span,
    When,
)
from gyoji.text.message import Msg, Text, term

Reference = Annotated[OptionalName, spelt()]
_IN_HEADING = ("cost", "instead", "reach", "radius", "shares", "among", "resist")
_USE = ("cost", "instead", "aim", "reach")
_UPFRONT = {
    Kind.SKILL: ("price", "optional", "cost"),
    Kind.ART: _USE,
    Kind.WAY: ("art", *_USE),
    Kind.WEAPON: ("price", "hands", "styles", "/", "attack"),
    Kind.GARB: ("price",),
    Kind.SUPPLY: ("price", "stock", *_USE),
    Kind.STATUS: ("bane",),
}


class Least(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The stats that a skill requires."""

    body: Small = 0
    spirit: Small = 0
    finesse: Small = 0
    lore: Small = 0


class Definition(Ability[When, Span, AnyVerb], frozen=True, kw_only=True, cache_hash=True):
    """One thing that a sheet, an attack or another definition can name."""

    words = WORDS
    upfront = Upfront("name kind", "kind", lambda: _UPFRONT)

    name: Annotated[Name, spelt()]
    kind: Kind = Kind.SKILL
    price: Annotated[int, Meta(ge=0, le=999)] | None = None  # None: not on offer to players
    # What it requires.
    art: Reference = ""
    after: Reference = ""
    least: Least = Least()
    table: ArtTable | None = None  # on which an art is rolled
    # Gear.
    attack: Attack | None = None
    styles: Annotated[tuple[Style, ...], Meta(max_length=6)] = ()
    hands: Annotated[int, Meta(ge=1, le=2)] = 2
    pairs_with: Reference = ""  # another weapon that allows 両手利き
    basic: bool = False
    carried: bool = False  # a weapon's effects hold even while it is not in hand
    stock: Small = 0  # uses for a mission
    consumed: bool = False  # each attack takes one of them
    batteries: Small = 0  # how many 高容量充電池 run it once
    # A 状態.
    bane: bool = False
    mundane: bool = False  # it is no art's doing
    # Using it.
    short: Reference = ""  # what a way of casting is called after its art's name
    optional: bool = False
    cost: Amount = 0  # 霊力
    instead: Annotated[bool | str, expression(bool)] = False  # of the attack
    aim: Aim = Aim.NOBODY
    reach: Annotated[int, Meta(ge=0, le=64)] = 1
    radius: Small = 0
    sight: bool = False
    bands: Bands = "N"  # how hard the activation check is, by the square's distance
    among: People = ""  # who can be a target
    shares: Amount = 1
    resist: Stat | None = None
    harder: Amount = 0  # to resist

    @cached_property
    def is_optional(self) -> bool:
        return self.optional or self.on is When.TURN

    @cached_property
    def is_cast(self) -> bool:
        """Whether using it is casting an art, with an activation check."""
        return self.is_optional and (self.kind is Kind.ART or bool(self.art))

    @cached_property
    def is_supply(self) -> bool:
        return self.kind in (Kind.SUPPLY, Kind.STANDARD)

    @cached_property
    def plain(self) -> list[Modify[When, Span, Attribute]]:
        """Its modifiers that are the same at every moment, which a profile adds up once."""
        always = () if self.when or self.is_optional else self.timed.get(When.ALWAYS, ())
        return [
            each
            for each in always
            if isinstance(each, Modify)
            and isinstance(each.amount, int)
            and not (each.when or each.to or each.stat in OF_AN_ATTACKER | OF_A_TARGET)
        ]

    @cached_property
    def used(self) -> list[str]:
        """The triggers that it waits for, and the stats that it changes now and then."""
        stats = (e.stat for e in self.effects if isinstance(e, Modify) and e not in self.plain)
        triggers = (when for each in self.effects for when in (each.on, each.until) if when)
        return list(dict.fromkeys((self.on or When.ALWAYS, *triggers, *stats)))

    @cached_property
    def only_heals(self) -> bool:
        return all(isinstance(each, Heal) and each.to == "目標" for each in self.effects)

    @cached_property
    def only_harms(self) -> bool:
        return all(each.harmful and not each.to for each in self.effects)

    def references(self) -> Iterator[tuple[str, Kind]]:
        """Yield the name and kind of each definition that it needs."""
        named = ((self.art, Kind.ART), (self.after, Kind.SKILL), (self.pairs_with, Kind.WEAPON))
        yield from (each for each in named if each[0])
        yield from ((quirk, Kind.QUIRK) for quirk in (self.attack.quirks if self.attack else ()))
        for effect in self.effects:
            if isinstance(effect, Grant):
                yield effect.status, Kind.STATUS
            elif isinstance(effect, End):
                yield from ((status, Kind.STATUS) for status in effect.statuses)

    def label(self) -> Text:
        return said(self.name)

    def heading(self) -> Text:
        fields = in_words(WORDS, self, learned_variables(self))
        values = {name: fields[name] for name in _IN_HEADING}
        applies = {
            "cost": self.cost,
            "instead" if self.instead is True else "instead_if": self.instead,
            self.aim.name.lower(): self.aim is not Aim.NOBODY,
            "among": self.among,
            "resist": self.resist,
        }
        parts = [Msg(f"heading.{key}", **values) for key, holds in applies.items() if holds]
        return Msg("heading.all", parts=[term(self.kind), *parts])

    def validate(self) -> None:
        super().validate()
        if self.attack:
            check_reach(self.attack)
        if fault := self._fault():
            raise BadInput(f"bad.{fault}", reactions=REACTIONS)
        for number, effect in enumerate(self.effects, 1):
            if isinstance(effect, Modify) and effect.stat in FIXED and effect not in self.plain:
                raise Misfit(f"effects[{number}]", Msg("bad.fixed", stat=effect.stat))

    def _fault(self) -> str:
        """Name what is wrong with the header, if anything."""
        squared = self.aim in (Aim.SQUARE, Aim.VACANT)
        faults = {
            "no_attack": self.kind is Kind.WEAPON and not self.attack,
            "no_art": self.kind is Kind.WAY and not self.art,
            "no_stock": not self.stock
            and (self.kind is Kind.SUPPLY or (self.kind is Kind.WEAPON and self.consumed)),
            "optional": self.optional and self.on not in (When.TURN, *REACTIONS),
            "aim": self.on is not When.TURN and (self.aim is not Aim.NOBODY or bool(self.instead)),
            "later": self.is_optional and any(each is not self.on for each in self.timed),
            "no_square": not squared and any(isinstance(e, Lure | SetRelay) for e in self.effects),
            "table": self.table is ArtTable.EITHER,
            "bands_gap": "-" in self.bands,
        }
        return next((fault for fault, found in faults.items() if found), "")
