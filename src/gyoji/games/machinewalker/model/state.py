"""A battle as plain data. People and machines are all units; a crew is `aboard` its machine."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Holder
from gyoji.engine.effects import Effect, turn_start
from gyoji.engine.state import GM, INTERNAL, Fighter, State
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.book import (
    NO_BOOK,
    Armour,
    Book,
    Entry,
    Modifier,
    Price,
    Section,
    Small,
    standard,
)
from gyoji.games.machinewalker.model.field import ARMOUR_PLATE, Field, field_of, with_ground
from gyoji.games.machinewalker.model.fitted import FittedPart, shared
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.language import Attribute, topics_of
from gyoji.games.machinewalker.model.language import Effect as Verb
from gyoji.games.machinewalker.model.options import Options, Rules
from gyoji.games.machinewalker.model.sheet import (
    FULL_TANK,
    Fuel,
    SkillLevel,
    SkillName,
    StatName,
    StatValue,
    UnitSheet,
)
from gyoji.games.machinewalker.model.terms import (
    DESTROYED,
    TITLES,
    Boost,
    Feature,
    Grade,
    Kind,
    Modification,
    Place,
    Role,
    Scale,
    Species,
)
from gyoji.text.message import Msg, Text

BATTLE = "battle"
ON_TORSO = (Place.TORSO,)
_TITLED = {title: role for role, title in TITLES.items()}
_CREW_NAME = re.compile(rf"(.+)の({'|'.join(_TITLED)})( \d+)?")


class Gear(Struct, omit_defaults=True):
    """One part on a unit.

    The parts of a composite weapon share their `item` and their damage, but each has its own
    ammunition (MW-58).
    """

    part: Annotated[FittedPart, INTERNAL]
    item: Annotated[int, INTERNAL]
    places: Annotated[tuple[Place, ...], INTERNAL] = ON_TORSO
    grip: Annotated[int, INTERNAL] = 0  # the hands that it needs
    weapon_arm: Annotated[bool, INTERNAL] = False
    latched: Annotated[bool, INTERNAL] = False
    damage: Annotated[int, INTERNAL] = 0
    broken: Annotated[bool, INTERNAL] = False
    fired: Annotated[bool, INTERNAL] = False  # this turn, on a carrier
    ammo: Small = 0
    jammed: bool = False

    def __post_init__(self) -> None:
        self.part = shared(self.part)

    @property
    def name(self) -> Text:
        return self.part.label()

    @property
    def hands(self) -> tuple[Place, ...]:
        """The hands that hold it now."""
        return self.places if self.grip and not self.latched else ()


class Compartment(Struct):
    """One of a carrier's sections, with its damage level."""

    section: Section
    damage: int = 0


class Mark(Struct, frozen=True, tag="Mark"):
    """What is hit: a location, or else a piece of gear or a carrier's section, by its number."""

    place: Place | None = None
    gear: int | None = None
    section: int | None = None


class Aim(Struct, frozen=True):
    """What a pilot has aimed at, for their next action (MW-63)."""

    target: str
    mark: Mark | None = None


class Unit(Holder[UnitSheet, Verb], kw_only=True, omit_defaults=True):
    """A person, a walker or a carrier. It has a place, but no facing (MW-125)."""

    sheet: Annotated[UnitSheet, INTERNAL]
    kind: Annotated[Kind, INTERNAL] = Kind.PERSON
    at: Annotated[Cell, INTERNAL] = (0, 0)
    aboard: str = ""
    origin: Annotated[str, INTERNAL] = ""  # of a crew: the machine whose sheet they are on
    outside: bool = False
    hidden: bool = False
    prone: bool = False
    armour: Armour = 2
    damage: Annotated[int, INTERNAL] = 0  # to the torso or main body
    limbs: Annotated[tuple[Place, ...], INTERNAL] = ()
    wounds: Annotated[dict[Place, int], INTERNAL] = {}
    gear: list[Gear] = []
    features: Annotated[tuple[Feature, ...], INTERNAL] = ()  # its own, apart from its gear's
    abilities: Annotated[tuple[Attribute, ...], INTERNAL] = ()
    effects: dict[Boost, Effect] = {}
    defences: Annotated[int, INTERNAL] = 0  # made this turn
    counter: str = ""  # the attacker who was evaded with a critical
    shoots_through: bool = False  # the GM lets the next attack pass obstacles
    numbered: Annotated[bool, INTERNAL] = False  # its name and id are from a call number
    balance: Price = 0  # the money that its owner has left

    # A machine's
    model: Annotated[Entry | None, INTERNAL] = None
    crew: list[str] = []
    melee: Modifier = 0
    shooting: Modifier = 0
    mobility: Modifier = 0
    power: Small = 0
    proficiency: Small = 0
    added_actions: Annotated[int, Meta(ge=0, le=9)] = 0
    seats: Annotated[int, INTERNAL] = 1
    modifications: tuple[Modification, ...] = ()
    fuel: Fuel = FULL_TANK
    flying: bool = False
    canopy_open: bool = False
    compartments: Annotated[list[Compartment], INTERNAL] = []
    workers: Annotated[int, INTERNAL] = 0  # that a carrier needs

    # A person's
    species: Species = Species.ZEMNOOZAN
    stats: dict[StatName, StatValue] = {}
    skills: dict[SkillName, SkillLevel] = {}
    stat_of: Annotated[dict[str, str], INTERNAL] = {}  # by skill, where the table's book differs
    commander: bool = False
    named: Annotated[bool, INTERNAL] = False  # by the sheet, and not after their machine
    role: Annotated[Role, INTERNAL] = Role.DRIVER
    section: Annotated[int, INTERNAL] = 0
    ap: Small = 0
    regained: Annotated[int, INTERNAL] = 0  # action points that effects have given this turn
    aim: Annotated[Aim | None, INTERNAL] = None
    commanded: Annotated[list[Boost], INTERNAL] = []  # this turn
    fainted: bool = False
    dead: Annotated[bool, INTERNAL] = False
    ruling: Annotated[Grade | None, INTERNAL] = None  # the GM's result for the next check

    @property
    def leader(self) -> str:
        return self.aboard or self.origin

    def label(self) -> Text:
        """Give the name to show. An unnamed member of a crew gets one in the reader's language."""
        given = self.kind is Kind.PERSON and not self.named and _CREW_NAME.fullmatch(self.name)
        if not given:
            return self.name
        machine, title, number = given.groups("")
        return Msg("crew_name", ja=self.name, machine=machine, role=_TITLED[title], number=number)


class Breach(Struct):
    """The damage done towards one hole in a structure."""

    cell: Cell
    size: Scale
    damage: int = 0


class MachineWalkerState(State[Unit], kw_only=True, dict=True):
    """A whole battle: the rules in use, the field, the units and whose turn it is."""

    rules: Annotated[Rules, INTERNAL] = Rules()
    options: Options = Options()
    formulas: Formulas = Formulas()
    book: Annotated[Book, INTERNAL] = NO_BOOK
    map: Annotated[tuple[str, ...], INTERNAL] = ()
    line: Annotated[str, INTERNAL] = ""
    holes: Annotated[tuple[Cell, ...], INTERNAL] = ()  # that only people can pass
    open_hulls: Annotated[tuple[Cell, ...], INTERNAL] = ()  # carriers breached for walkers
    breaches: Annotated[list[Breach], INTERNAL] = []
    announced: Annotated[bool, INTERNAL] = False
    talking: Annotated[bool, INTERNAL] = False  # the scene has no field, so nobody has a place
    call_key: Annotated[int, INTERNAL] = 0  # the secret behind call numbers, once it is drawn
    sides: list[str] = []  # whose phases are still to come this turn
    phase: str = ""  # the side that is acting
    queue: list[str] = []  # its pilots with actions left; the first is acting

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.fighters}

    @cached_property
    def memory(self) -> defaultdict[str, dict[object, Any]]:
        """What `remembering` keeps, by a unit's id or under `BATTLE`."""
        return defaultdict(dict)

    @cached_property
    def topics(self) -> set[object]:
        """The numbers and moments that any attribute or mark here could touch. Most are idle."""
        found: set[object] = set()
        for unit in self.fighters:
            for ability in unit.abilities:
                found |= ability.topics
            for gear in unit.gear:
                found |= gear.part.topics
            for mark in unit.marks:
                found |= topics_of(mark.effect)
        return found

    @property
    def terrain(self) -> Field:
        """The field with nothing standing on it."""
        return self._field_of(self.map if self.rules.hex_map else (self.line,))

    @cached_property
    def field(self) -> Field:
        """The terrain, with armour plate (MW-101) wherever a carrier is a building."""
        rows = self.terrain.rows
        for unit in self.afield():
            if self.is_building(unit) and unit.at not in self.open_hulls:
                rows = with_ground(rows, unit.at, ARMOUR_PLATE)
        return self._field_of(rows)

    def _field_of(self, rows: tuple[str, ...]) -> Field:
        line_ranges = None if self.rules.hex_map else self.options.line_ranges
        return field_of(rows, self.book, self.holes, line_ranges)

    def book_for(self, sheet: UnitSheet) -> Book:
        """Give the entries that a sheet can name: its own, the scenario's and the shipped."""
        return sheet.book.over(self.book.over(standard()))

    def is_closed(self, fighter: Unit, seat: str) -> bool:
        """Say whether a seat may not read a unit's sheet, which covers its crew.

        Whoever has someone in that crew may read it.
        """
        if not self.story.closed or seat in (GM, fighter.seat):
            return False
        if (
            fighter.kind is Kind.PERSON
            and fighter.seat == GM
            and fighter.aboard in self.story.closed
        ):
            return True
        aboard = (self.units[member].seat for member in fighter.crew)
        return fighter.id in self.story.closed and seat not in aboard

    def apparent_seat(self) -> str:
        return self.units[self.queue[0]].seat if self.queue else GM

    def is_building(self, unit: Unit) -> bool:
        """Say whether a unit is a carrier that stands in plain view among people (MW-111)."""
        return self.options.scale is Scale.HUMAN and unit.kind is Kind.CARRIER and not unit.hidden

    def enlist(self, fighter: Unit, owner: Fighter[Any] | None = None) -> Unit:
        """Add a unit. Each starts as a stranger, since one player may not see another's."""
        fighter.stranger = True
        return super().enlist(fighter, owner)

    def meet(self, fighter: Unit) -> None:
        if fighter.numbered:
            fighter.stranger = False
        super().meet(fighter)

    def exchange_ids(self, swap: Callable[[str], str]) -> None:
        super().exchange_ids(swap)
        for unit in self.fighters:
            unit.aboard, unit.counter = swap(unit.aboard), swap(unit.counter)
            unit.marks[:] = [replace(m, by=swap(m.by), about=swap(m.about)) for m in unit.marks]
            unit.origin = swap(unit.origin)
            unit.crew[:] = map(swap, unit.crew)
            unit.aim = unit.aim and replace(unit.aim, target=swap(unit.aim.target))
        self.queue[:] = map(swap, self.queue)
        self.memory.clear()
        self.units.clear()
        self.units.update({unit.id: unit for unit in self.fighters})

    def exchange_sides(self, swap: Callable[[str], str]) -> None:
        clocks = {turn_start(unit.side): turn_start(swap(unit.side)) for unit in self.fighters}
        super().exchange_sides(swap)
        for unit in self.fighters:
            for effect in unit.effects.values():
                effect.clock = clocks.get(effect.clock, effect.clock)
        self.sides, self.phase = [*map(swap, self.sides)], swap(self.phase)
        self.drop_caches()

    def reseat(self, fighter: Unit, seat: str) -> None:
        for unit in self._played_with(fighter):
            unit.seat = seat

    def hand_to_bot(self, fighter: Unit, bot: bool) -> None:
        for unit in self._played_with(fighter):
            unit.bot = bot

    def _played_with(self, unit: Unit) -> list[Unit]:
        """List a unit and those of its crew who have no player of their own."""
        return [unit, *(self.units[id_] for id_ in unit.crew if self.units[id_].seat == unit.seat)]

    def bring_back(self, fighter: Unit) -> None:
        """Return a unit to the fight, with those of its crew who only withdrew."""
        fighter.out = fighter.dead = False
        for person in (self.units[member] for member in fighter.crew):
            person.out = person.dead or person.damage == DESTROYED
        self.regrouped(fighter)

    def regrouped(self, *units: Unit) -> None:
        """Call this when these units fall, faint, stall, or change their place in a crew."""
        self.memory.pop(BATTLE, None)
        for unit in units:
            self.refitted(unit)

    def refitted(self, unit: Unit) -> None:
        """Call this when a unit's weapon becomes ready, or ceases to be."""
        self.memory.pop(unit.id, None)
        self.memory.pop(unit.aboard, None)

    def outermost(self, unit: Unit) -> Unit:
        """Find what stands on the field for this unit: itself, or whatever carries it."""
        while unit.aboard:
            unit = self.units[unit.aboard]
        return unit

    def afield(self) -> list[Unit]:
        """List the units that stand on the field and are still in the fight."""
        return [u for u in self.fighters if not (u.aboard or u.out or u.outside)]
