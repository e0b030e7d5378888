"""What the rulebook's lists would hold: bodies, parts, carriers and terrain.

The standard entries are stand-ins. A file's own `book` adds to them, or replaces them by name.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gyoji.engine.abilities.definition import MOST_EFFECTS
from gyoji.engine.abilities.verbs import Modify
from gyoji.engine.notes import Upfront, named, shelved
from gyoji.engine.reading import conform
from gyoji.engine.state import Name, OptionalName
from gyoji.engine.tables import look_up, read_table
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.language import Attribute, Duration, Effect, Modified, Trigger
from gyoji.games.machinewalker.model.terms import (
    Band,
    Environment,
    Kind,
    Loss,
    Mount,
    Rank,
    Role,
    in_both,
)
from gyoji.games.machinewalker.model.weapon_dice import Damage
from gyoji.text.message import Text
from gyoji.text.typed import fold, narrow

MOST_NAMES = 20
MOST_FUNDS = 10_000_000

Small = Annotated[int, Meta(ge=0, le=99)]
Modifier = Annotated[int, Meta(ge=-200, le=200)]
Rating = Annotated[int, Meta(ge=-100, le=100)]
Armour = Annotated[int, Meta(ge=1, le=999)]
Price = Annotated[int, Meta(ge=0, le=MOST_FUNDS)]  # 万Cr
A_FRAME = named(lambda: _shipped().frames, "book.frames.name")
A_HULL = named(lambda: _shipped().hulls, "book.hulls.name")
A_PART = named(lambda: _shipped().parts, "book.parts.name", ("personal", (False,)))
A_SIDEARM = named(lambda: _shipped().parts, "book.parts.name", ("personal", (True,)))
A_TRAIT = named(lambda: _shipped().traits, "book.traits.name")
A_STAT = named(lambda: _shipped().stats, "book.stats.name")
A_SKILL = named(lambda: _shipped().skills, "book.skills.name")
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_NAMES)]


def _shipped() -> Book:
    return standard()


def read_marks(text: str) -> str:
    """Read a row of a map. Spaces only line the hexes up."""
    return "".join(narrow(text).lower().split())


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Something in the book, named in Japanese and perhaps in English."""

    name: Name
    english: OptionalName = ""

    def label(self) -> Text:
        return in_both(self.name, self.english)

    def title(self) -> Entry:
        """Copy the names alone."""
        return Entry(name=self.name, english=self.english)


class Part(Entry, frozen=True, kw_only=True):
    """A weapon or another piece of equipment."""

    upfront = Upfront("name mounts price load / bands melee hit formula ammo armour / traits")

    mounts: tuple[Mount, ...] = ()  # none: it takes no slot
    personal: bool = False  # carried by people
    melee: bool = False
    bands: tuple[Band, ...] = ()  # none: it is no weapon
    skill: Annotated[OptionalName, A_SKILL] = ""  # to hit; blank: melee or shooting
    hit: Modifier = 0  # on what is no weapon, for every attack
    armour: Rating = 0  # added to its bearer's
    formula: Damage = ""
    ammo: Small = 0  # 0: it needs none
    shield: Small = 0  # its armour when it blocks
    adapts: Environment = Environment.ORDINARY
    traits: Annotated[Names, A_TRAIT] = ()
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS - 2)] = ()
    price: Price = 0
    load: Small = 0

    def as_attribute(self) -> Attribute:
        """Give its own effects and figures as an attribute of its name."""
        figures = {Modified.HIT: 0 if self.bands else self.hit, Modified.ARMOUR: self.armour}
        added = (
            Modify[Trigger, Duration, Modified](stat=s, amount=n) for s, n in figures.items() if n
        )
        return Attribute(name=self.name, english=self.english, effects=(*self.effects, *added))

    def validate(self) -> None:
        if self.effects:
            self.as_attribute().validate()
        if self.bands and self.armour:
            raise BadInput("bad.weapon_armour", part=self)
        if self.bands and not (self.formula or self.effects or self.traits):
            raise BadInput("bad.no_formula", part=self)


class Frame(Entry, frozen=True, kw_only=True):
    """A walker's body as it is sold."""

    rank: Rank = Rank.C
    price: Price = 0
    melee: Rating = 0
    shooting: Rating = 0
    mobility: Rating = 0
    armour: Annotated[int, Meta(ge=1, le=99)] = 8
    power: Annotated[int, Meta(ge=1, le=30)] = 4
    proficiency: Annotated[int, Meta(ge=0, le=50)] = 0
    limit: Small = 0
    legs: Literal[0, 2, 4, 6] = 2
    arms: Literal[0, 2, 4] | None = None  # None: two on a biped, and else none
    seats: Literal[1, 2] = 1
    head_slots: Small = 1
    torso_slots: Small = 2
    limb_slots: Small = 1
    load_per_power: Small = 3
    fixed: Annotated[Names, A_PART] = ()
    traits: Annotated[Names, A_TRAIT] = ()


class Section(Entry, frozen=True, kw_only=True):
    """One of a carrier's six sections, with its own armour and effect (MW-118)."""

    armour: Armour
    loss: Loss = Loss.NOTHING
    posts: tuple[Role, ...] = ()


class Hull(Entry, frozen=True, kw_only=True):
    """A model of carrier. Its sections are in the order of their numbers."""

    price: Price = 0
    sections: Annotated[tuple[Section, ...], Meta(min_length=6, max_length=6)]
    fixed: Annotated[Names, A_PART] = ()
    traits: Annotated[Names, A_TRAIT] = ()
    workers: Small = 4


class Ground(Entry, frozen=True, kw_only=True):
    """A kind of terrain, which names whom it hinders or stops (MW-129)."""

    mark: Annotated[str, Meta(min_length=1, max_length=1, extra={"read": read_marks})]
    look: Literal["open", "wall", "rough", "forest", "water", "building", "road", "high", "hazard"]
    blocks_sight: bool = False
    hinders: tuple[Kind, ...] = ()
    bars: tuple[Kind, ...] = ()
    # The armour of a structure against a hole of each size. 0: no such hole can be made.
    human_hole: Annotated[int, Meta(ge=0, le=999)] = 0
    walker_hole: Annotated[int, Meta(ge=0, le=999)] = 0


class StatEntry(Entry, frozen=True, kw_only=True):
    usual: Small = 30
    physical: bool = False  # whether physical experience buys its skills


class SkillEntry(Entry, frozen=True, kw_only=True):
    stat: Annotated[Name, A_STAT]


type Entries[AnyEntry] = Annotated[tuple[AnyEntry, ...], Meta(max_length=200)]


class Book(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The lists of all that a sheet or a map can name."""

    frames: Entries[Frame] = ()
    parts: Annotated[Entries[Part], shelved(lambda: _shipped().parts)] = ()
    hulls: Entries[Hull] = ()
    terrain: Entries[Ground] = ()
    traits: Annotated[Entries[Attribute], shelved(lambda: _shipped().traits)] = ()
    stats: Entries[StatEntry] = ()
    skills: Entries[SkillEntry] = ()

    def over(self, other: Book) -> Book:
        """Join two books, so that this one's entries are found first."""
        if self == NO_BOOK:
            return other
        lists = (getattr(self, name) + getattr(other, name) for name in self.__struct_fields__)
        return Book(*lists)


NO_BOOK = Book()


def _spellings(entry: Entry | Attribute) -> list[str]:
    """List an entry's names. The English one can also be written as a key, such as `mw_melee`."""
    return [entry.name, *filter(None, (entry.english, entry.english.replace(" ", "_")))]


def find[AnyEntry: Entry | Attribute](entries: Iterable[AnyEntry], name: str) -> AnyEntry:
    """Look an entry up by either of its names."""
    names = [(each, entry) for entry in entries for each in _spellings(entry)]
    return look_up(name, names, "bad.unknown")


@cache
def standard() -> Book:
    """Load the book that is shipped."""
    lists: dict[str, object] = {}
    for name in ("machines", "parts", "terrain", "traits", "people"):
        lists |= read_table("gyoji.games.machinewalker", name)
    return conform(lists, Book)


@lru_cache(maxsize=64)
def distinct[AnyEntry: Entry](entries: tuple[AnyEntry, ...]) -> list[AnyEntry]:
    """List the entry that each name finds, the shipped names first."""
    by_name = {entry.name: entry for entry in reversed(entries)}
    shipped = [name for name in _stats_and_skills() if name in by_name]
    return [by_name[name] for name in dict.fromkeys([*shipped, *(each.name for each in entries)])]


@cache
def _stats_and_skills() -> dict[str, Entry]:
    return {entry.name: entry for entry in (*standard().stats, *standard().skills)}


@lru_cache(maxsize=1024)
def known_as(name: str) -> str:
    """Spell a shipped stat or skill as the book does. Any other name stays as it is."""
    for entry in _stats_and_skills().values():
        if fold(name) in map(fold, _spellings(entry)):
            return entry.name
    return name


def label_of(name: str) -> Text:
    """Name a stat or a skill for the reader."""
    entry = _stats_and_skills().get(name)
    return entry.label() if entry else name


@cache
def shipped_stat_of() -> dict[str, str]:
    return {skill.name: skill.stat for skill in standard().skills}
