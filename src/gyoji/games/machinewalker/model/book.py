"""What the rulebook's lists would hold: bodies, parts, carriers and terrain.

The standard entries are stand-ins. A file's own `book` adds to them, or replaces them by name.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gyoji.engine.notes import named
from gyoji.engine.reading import conform
from gyoji.engine.state import Name, OptionalName
from gyoji.engine.tables import look_up, read_table
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.formulas import Damage
from gyoji.games.machinewalker.model.terms import (
    Band,
    Environment,
    Kind,
    Loss,
    Mount,
    Rank,
    Role,
    Trait,
)
from gyoji.text.message import Msg, Text
from gyoji.text.typed import narrow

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
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_NAMES)]


def _shipped() -> Book:
    return standard()


def read_marks(text: str) -> str:
    """Read a row of a map. Spaces only line the hexes up."""
    return "".join(narrow(text).lower().split())


@lru_cache(maxsize=1024)
def _in_both(japanese: str, english: str) -> Msg:
    return Msg("named", ja=japanese, en=english)


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something in the book, named in Japanese and perhaps in English."""

    name: Name
    english: OptionalName = ""

    def label(self) -> Text:
        return _in_both(self.name, self.english) if self.english else self.name

    def title(self) -> Entry:
        """Copy the names alone."""
        return Entry(name=self.name, english=self.english)


class Part(Entry, frozen=True, kw_only=True):
    """A weapon or another piece of equipment."""

    mounts: tuple[Mount, ...] = ()  # none: it takes no slot
    personal: bool = False  # carried by people
    melee: bool = False
    bands: tuple[Band, ...] = ()  # none: it is no weapon
    hit: Modifier = 0
    formula: Damage = ""
    ammo: Small = 0  # 0: it needs none
    shield: Small = 0  # its armour when it blocks
    adapts: Environment = Environment.ORDINARY
    traits: tuple[Trait, ...] = ()
    price: Price = 0
    load: Small = 0

    def validate(self) -> None:
        if self.bands and not self.formula:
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
    legs: Literal[0, 2, 4] = 2  # only a biped has arms
    seats: Literal[1, 2] = 1
    head_slots: Small = 1
    torso_slots: Small = 2
    limb_slots: Small = 1
    load_per_power: Small = 3
    fixed: Annotated[Names, A_PART] = ()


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


type Entries[AnyEntry: Entry] = Annotated[tuple[AnyEntry, ...], Meta(max_length=200)]


class Book(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The lists of frames, parts, hulls and terrain."""

    frames: Entries[Frame] = ()
    parts: Entries[Part] = ()
    hulls: Entries[Hull] = ()
    terrain: Entries[Ground] = ()

    def over(self, other: Book) -> Book:
        """Join two books, so that this one's entries are found first."""
        if self == NO_BOOK:
            return other
        lists = (getattr(self, name) + getattr(other, name) for name in self.__struct_fields__)
        return Book(*lists)


NO_BOOK = Book()


def find[AnyEntry: Entry](entries: Iterable[AnyEntry], name: str) -> AnyEntry:
    """Look an entry up by either of its names."""
    names = [(each, entry) for entry in entries for each in (entry.name, entry.english) if each]
    return look_up(name, names, "bad.unknown")


@cache
def standard() -> Book:
    """Load the book that is shipped."""
    machines, parts, terrain = (
        read_table("gyoji.games.machinewalker", name) for name in ("machines", "parts", "terrain")
    )
    return conform(machines | parts | terrain, Book)


@cache
def _standard_parts() -> dict[str, Part]:
    return {part.name: part for part in standard().parts}


def shared(part: Part) -> Part:
    """Swap a part for the shipped one that equals it, if any, so that no state holds a copy."""
    shipped = _standard_parts().get(part.name, part)
    return shipped if shipped == part else part
