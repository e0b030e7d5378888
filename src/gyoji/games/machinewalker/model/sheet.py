"""Units and scenarios as files describe them."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct

from gyoji.engine.notes import A_FIGHTER, STAGING, Upfront
from gyoji.engine.reading import Misfit
from gyoji.engine.scenes import MOST_SCENES
from gyoji.engine.state import Name, OptionalName, Scenario, Sheet
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.book import (
    A_FRAME,
    A_HULL,
    A_PART,
    A_SIDEARM,
    A_SKILL,
    A_STAT,
    A_TRAIT,
    NO_BOOK,
    Armour,
    Book,
    Names,
    Price,
    distinct,
    find,
    known_as,
    label_of,
)
from gyoji.games.machinewalker.model.field import Map, PlaceName, Row
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.options import Options, Rules
from gyoji.games.machinewalker.model.scene import MachineWalkerScene
from gyoji.games.machinewalker.model.terms import Modification, Place, Role, Skill, Species
from gyoji.text.message import Msg

MOST_POINTS = 999
MOST_FITTINGS = 40
HIGHEST_STAT = 99
HIGHEST_LEVEL = 20
FULL_TANK = 24 * 60  # minutes of ordinary running
ORDINARY_STAT = 30
TRAINED: dict[str, int] = {
    **dict.fromkeys((Skill.MW_MELEE, Skill.MW_SHOOTING, Skill.MW_EVASION, Skill.DETECTION), 3),
    **dict.fromkeys((Skill.MELEE, Skill.SHOOTING, Skill.EVASION, Skill.ENDURANCE), 2),
    **dict.fromkeys((Skill.CONCEALMENT, Skill.COMMAND, Skill.MEDICINE), 2),
}

StatValue = Annotated[int, Meta(ge=0, le=HIGHEST_STAT)]
SkillLevel = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]
_BY_NAME = Meta(extra={"read": known_as, "label": label_of})
StatName = Annotated[Name, A_STAT, _BY_NAME]
SkillName = Annotated[Name, A_SKILL, _BY_NAME]
Fuel = Annotated[int, Meta(ge=0, le=FULL_TANK)]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


class Person(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A pilot, a member of a crew, or someone on foot."""

    upfront = Upfront("name species weapons / stats skills")

    species: Species = Species.ZEMNOOZAN
    unearthly_colours: bool = False  # hair or eyes of a colour that no Earthian has
    stats: dict[StatName, StatValue] = {}  # the usual value unless given
    skills: dict[SkillName, SkillLevel] = {}  # none at all: an ordinary trained pilot's
    armour: Armour = 2
    weapons: Annotated[Names, A_SIDEARM] = ()
    traits: Annotated[Names, A_TRAIT] = ()
    commander: bool = False
    # Experience gained in play, spent or not:
    physical: Points = 0
    mental: Points = 0
    # For a member of a crew:
    name: OptionalName = ""
    role: Role | None = None
    player: OptionalName = ""  # blank: whoever plays the machine
    count: Annotated[int, Meta(ge=1, le=20)] = 1

    def validate(self) -> None:
        if self.unearthly_colours and self.species is Species.EARTHIAN:
            raise BadInput("bad.colours")

    def stats_in(self, book: Book) -> dict[str, int]:
        """Give every stat that the book has, and refuse any other."""
        usual = {stat.name: stat.usual for stat in distinct(book.stats)}
        return usual | {
            n if n in usual else find(book.stats, n).name: v for n, v in self.stats.items()
        }

    def skills_in(self, book: Book) -> dict[str, int]:
        """Give the level of every skill that the book has, and refuse any other."""
        levels = dict.fromkeys([skill.name for skill in distinct(book.skills)], 0)
        given = (self.skills or TRAINED).items()
        return levels | {n if n in levels else find(book.skills, n).name: v for n, v in given}


ANYONE = Person()


def carrier_roles(crew: list[Person]) -> list[Role]:
    """Give each of a crew a post. Unless they name one, the first is captain and the rest work."""
    return [one.role or (Role.WORKER if n else Role.CAPTAIN) for n, one in enumerate(crew)]


class Fitting(Struct, frozen=True, omit_defaults=True):
    """One piece of equipment on a walker. In a composite weapon, `part` is the base (MW-53)."""

    upfront = Upfront("part place")

    part: Annotated[Name, A_PART]
    place: Place | None = None  # None: the first that is free
    merged: Annotated[Names, A_PART] = ()  # the further parts of a composite weapon
    weapon_arm: bool = False
    latched: bool = False


class Machine(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A walker as bought: a frame, the work done to it and its equipment."""

    upfront = Upfront("frame modifications equipment")

    frame: Annotated[Name, A_FRAME]
    modifications: Annotated[tuple[Modification, ...], Meta(max_length=60)] = ()
    added_slots: Annotated[tuple[Place, ...], Meta(max_length=20)] = ()
    equipment: Annotated[tuple[Fitting, ...], Meta(max_length=MOST_FITTINGS)] = ()


class UnitSheet(Sheet, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """One unit: a walker if it has a `machine`, a carrier if a `hull`, else a person on foot."""

    upfront = Upfront("funds / machine crew")

    machine: Machine | None = None
    hull: Annotated[OptionalName, A_HULL] = ""
    armament: Annotated[Names, A_PART] = ()  # a carrier's weapons, besides its hull's
    crew: Annotated[tuple[Person, ...], Meta(max_length=30)] = ()
    person: Person | None = None
    at: Annotated[PlaceName, STAGING] = ""
    # beyond the battlefield, from where only indirect fire reaches
    outside: Annotated[bool, STAGING] = False
    docked_in: Annotated[OptionalName, A_FIGHTER, STAGING] = ""
    hidden: Annotated[bool, STAGING] = False
    fuel: Fuel = FULL_TANK
    funds: Price | None = None  # all the money that its owner has had, spent or not
    book: Book = NO_BOOK

    @cached_property
    def built(self) -> dict[tuple[Book, Rules], list[Any]]:
        """The units that `setup` has made of it, to copy: itself, and then its crew."""
        return {}

    @property
    def owner(self) -> Person:
        """The person whose sheet it is: the one on foot, or the first of the crew."""
        return self.person or next(iter(self.crew), ANYONE)

    @property
    def comes_with(self) -> str:
        return self.docked_in

    def validate(self) -> None:
        if sum(map(bool, (self.machine, self.hull, self.person))) > 1:
            raise BadInput("bad.two_kinds", name=self.name)
        if self.armament and not self.hull:
            raise BadInput("bad.armament", name=self.name)
        if self.crew and not (self.machine or self.hull):
            raise BadInput("bad.crew_on_foot", name=self.name)


class MachineWalkerScenario(Scenario[UnitSheet], frozen=True, kw_only=True):
    """A battle as a file sets it up."""

    upfront = Upfront("map rules options")

    rules: Rules = Rules()
    options: Options = Options()
    formulas: Formulas = Formulas()
    map: Map = ()  # turns the hex map on
    line: Row = "......"
    scenes: Annotated[tuple[MachineWalkerScene, ...], Meta(max_length=MOST_SCENES)] = ()
    book: Book = NO_BOOK

    def doubt(self) -> Misfit | None:
        """Point at a side of carriers alone, which cannot fight without their rule."""
        able = {sheet.side or sheet.name for sheet in self.fighters if not sheet.hull}
        idle = [sheet.name for sheet in self.fighters if (sheet.side or sheet.name) not in able]
        if idle and not self.rules.carriers:
            return Misfit("rules.carriers", Msg("bad.only_carriers", who=idle))
        return None
