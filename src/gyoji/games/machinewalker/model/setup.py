"""Setting a battle up: from sheets to units on the field."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from gyoji.engine.widgets import Cell
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.assembly import assemble, kit, not_adopted
from gyoji.games.machinewalker.model.book import Book, find, standard
from gyoji.games.machinewalker.model.field import legend
from gyoji.games.machinewalker.model.sheet import (
    MOST_HEXES,
    ORDINARY_STAT,
    TRAINED,
    Machine,
    MachineWalkerScenario,
    Person,
    UnitSheet,
    carrier_roles,
)
from gyoji.games.machinewalker.model.sight import newly_known
from gyoji.games.machinewalker.model.state import Compartment, Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    ARMS,
    LEGS,
    SEAT_ROLES,
    SPECIAL,
    TITLES,
    Figure,
    Kind,
    Role,
    Skill,
    Stat,
)
from gyoji.text.message import Msg
from gyoji.text.typed import fold

OPEN_MAP = ("." * 10,) * 10

_ANYONE = Person()
_STATS = dict.fromkeys(Stat, ORDINARY_STAT)
_SKILLS = dict.fromkeys(Skill, 0)


def setup(scenario: MachineWalkerScenario) -> MachineWalkerState:
    """Make the opening state. A hex battle with no map gets an open one of 10 by 10 (MW-122)."""
    rows = tuple(filter(None, scenario.map))
    state = MachineWalkerState(
        rules=replace(scenario.rules, hex_map=True) if rows else scenario.rules,
        options=scenario.options,
        book=scenario.book,
        map=rows or OPEN_MAP,
        line=scenario.line,
    )
    _check_maps(state)
    for sheet in scenario.roster():
        add_unit(state, sheet)
    for unit in newly_known(state):
        state.meet(unit)
    return state


def _check_maps(state: MachineWalkerState) -> None:
    marks = legend(state.book)
    for key, rows in (("map", state.map), ("line", (state.line,))):
        for number, row in enumerate(rows, 1):
            if not 1 <= len(row) <= MOST_HEXES:
                raise BadInput("bad.row_size", key=key, row=number, size=len(row), most=MOST_HEXES)
            if len(row) != len(rows[0]):
                raise BadInput("bad.ragged", row=number, size=len(row), first=len(rows[0]))
            if strange := row.strip("".join(marks)):
                raise BadInput(
                    "bad.mark", key=key, row=number, mark=strange[0], marks=" ".join(marks)
                )


def add_unit(state: MachineWalkerState, sheet: UnitSheet) -> Unit:
    """Build a sheet's unit, and put it and its crew in their starting place."""
    book = sheet.book.over(state.book.over(standard()))
    if sheet.machine:
        unit = _walker(state, sheet, sheet.machine, book)
    elif sheet.hull:
        unit = _carrier(sheet, book)
    else:
        unit = _person(state, sheet, sheet.person or _ANYONE, book)
    if sheet.hidden and not state.rules.sensors:
        raise BadInput("bad.hidden", name=sheet.name)  # it would be in plain view
    unit.outside, unit.hidden, unit.fuel = sheet.outside, sheet.hidden, sheet.fuel
    state.enlist(unit)
    if sheet.docked_in:
        unit.aboard = _carrier_docked_in(state, unit).id
    else:
        unit.at = _starting_place(state, unit)
    if unit.kind is not Kind.PERSON:
        _add_crew(state, unit, book)
    return unit


def _refuse(name: str, faults: Sequence[Msg]) -> None:
    if faults:
        raise BadInput("bad.build", name=name, faults=faults)


def _person(state: MachineWalkerState, sheet: UnitSheet, person: Person, book: Book) -> Unit:
    carried = kit(person.weapons, book)
    _refuse(sheet.name, carried.faults)
    if person.species in SPECIAL and not state.rules.special_characters:
        _refuse(sheet.name, [not_adopted("special_characters")])
    return Unit(
        sheet=sheet,
        armour=person.armour,
        limbs=ARMS[:2] + LEGS[:2],
        gear=list(map(copy, carried.gear)),
        species=person.species,
        stats=_STATS | person.stats,
        skills=_SKILLS | (person.skills or TRAINED),
        commander=person.commander,
        named=True,
    )


def _walker(state: MachineWalkerState, sheet: UnitSheet, machine: Machine, book: Book) -> Unit:
    walker = assemble(machine, book, state.rules)
    _refuse(sheet.name, walker.faults)
    figures = walker.figures
    return Unit(
        sheet=sheet,
        kind=Kind.WALKER,
        model=walker.frame.title(),
        armour=figures[Figure.ARMOUR],
        melee=figures[Figure.MELEE],
        shooting=figures[Figure.SHOOTING],
        mobility=figures[Figure.MOBILITY],
        power=figures[Figure.POWER],
        proficiency=figures[Figure.PROFICIENCY],
        added_actions=figures[Figure.ACTIONS],
        limbs=walker.limbs,
        seats=walker.seats,
        modifications=tuple(walker.done.elements()),
        gear=list(map(copy, walker.gear)),
    )


def _carrier(sheet: UnitSheet, book: Book) -> Unit:
    hull = find(book.hulls, sheet.hull)
    parts = [find(book.parts, name) for name in hull.fixed]
    return Unit(
        sheet=sheet,
        kind=Kind.CARRIER,
        model=hull.title(),
        gear=[Gear(part, item, ammo=part.ammo) for item, part in enumerate(parts)],
        compartments=[Compartment(section) for section in hull.sections],
        workers=hull.workers,
    )


def _add_crew(state: MachineWalkerState, unit: Unit, book: Book) -> None:
    crew = [person for person in unit.sheet.crew or [_ANYONE] for _ in range(person.count)]
    roles = _roles(unit, crew)
    for person, role in zip(crew, roles, strict=True):
        name = person.name or f"{unit.sheet.name[:56]}の{TITLES[role]}"
        sheet = UnitSheet(name=name, side=unit.side, player=person.player, person=person)
        member = _person(state, sheet, person, book)
        state.enlist(member, None if person.player else unit)
        member.aboard, member.role, member.named = unit.id, role, bool(person.name)
        for number, compartment in enumerate(unit.compartments):
            if role in compartment.section.posts:
                member.section = number
        unit.crew.append(member.id)


def _roles(unit: Unit, crew: list[Person]) -> list[Role]:
    """Share the roles out among a crew (MW-39)."""
    if unit.kind is Kind.CARRIER:
        return carrier_roles(crew)
    if len(crew) > unit.seats:
        raise BadInput("bad.seats", name=unit.name, seats=unit.seats, crew=len(crew))
    named = [person.role for person in crew if person.role]
    free = [role for role in SEAT_ROLES if role not in named]
    if len(free) + len(named) != len(SEAT_ROLES):
        raise BadInput("bad.roles", name=unit.name)
    return [person.role or free.pop(0) for person in crew]


def _carrier_docked_in(state: MachineWalkerState, unit: Unit) -> Unit:
    for carrier in state.fighters:
        fits = carrier.kind is Kind.CARRIER and unit.kind is Kind.WALKER and not carrier.out
        if fits and carrier.side == unit.side and fold(carrier.name) == fold(unit.sheet.docked_in):
            return carrier
    raise BadInput("bad.dock", name=unit.name, carrier=unit.sheet.docked_in)


def _starting_place(state: MachineWalkerState, unit: Unit) -> Cell:
    field, at, going = state.terrain, unit.sheet.at, (unit.kind, False, False)
    cell = field.named(at) if at else _own_end(state, unit)
    if not field.cost(cell, going):
        raise BadInput("bad.place", name=unit.name, at=field.name(cell))
    return cell


def _own_end(state: MachineWalkerState, unit: Unit) -> Cell:
    """Choose a place for a unit that was given none: the second column at its side's end."""
    field = state.terrain
    sides = list(dict.fromkeys(each.side for each in state.fighters))
    inset = min(1, field.width - 1)
    column = field.width - 1 - inset if sides.index(unit.side) % 2 else inset
    return nearest_place(state, unit, (column, field.height // 2))


def nearest_place(state: MachineWalkerState, unit: Unit, wanted: Cell) -> Cell:
    """Find the nearest place to the wanted one where a unit can stand, if possible alone."""
    field, going = state.terrain, (unit.kind, False, False)
    allies = [other for other in state.afield() if other.side == unit.side and other is not unit]
    taken = [other.at for other in allies if field.hexed]
    shared = []
    for cell, _, _ in hexes.spread(wanted, field.__contains__, 2 * MOST_HEXES):
        if field.cost(cell, going):
            if cell not in taken:
                return cell
            shared.append(cell)
    return shared[0] if shared else wanted
