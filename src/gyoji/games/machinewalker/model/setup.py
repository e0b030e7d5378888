"""Setting a battle up: from sheets to units on the field."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import NODEFAULT
from msgspec.structs import fields, replace

from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.assembly import assemble, kit, not_adopted
from gyoji.games.machinewalker.model.book import Book, distinct, find, shipped_stat_of
from gyoji.games.machinewalker.model.call_numbers import give_call_number, unnumbered
from gyoji.games.machinewalker.model.fitted import (
    abilities_of,
    attributes_named,
    features_of,
    fitted,
)
from gyoji.games.machinewalker.model.funds import balance_of
from gyoji.games.machinewalker.model.placing import check_rows, goes_by, lay_out, take_place
from gyoji.games.machinewalker.model.scene import MachineWalkerScene
from gyoji.games.machinewalker.model.sheet import (
    ANYONE,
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
)
from gyoji.text.message import Msg
from gyoji.text.typed import fold

OPEN_MAP = ("." * 10,) * 10

_NO_SCENE = MachineWalkerScene()
_CONTAINERS = [each.name for each in fields(Unit) if each.default_factory is not NODEFAULT]
_FROM_THE_SHEET = """armour limbs gear model melee shooting mobility power proficiency
    added_actions seats modifications compartments workers species stats skills commander balance
    stat_of features abilities
""".split()  # noqa: SIM905


def setup(scenario: MachineWalkerScenario) -> MachineWalkerState:
    """Make the opening state. A hex battle with no map gets an open one of 10 by 10 (MW-122)."""
    rows = tuple(filter(None, scenario.map))
    state = MachineWalkerState(
        rules=replace(scenario.rules, hex_map=True) if rows else scenario.rules,
        options=scenario.options,
        formulas=scenario.formulas,
        book=scenario.book,
        map=rows or OPEN_MAP,
        line=scenario.line,
    )
    check_rows(state.book, "map", state.map)
    check_rows(state.book, "line", (state.line,))
    first = scenario.scenes[0] if scenario.scenes else _NO_SCENE
    if scenario.scenes:  # already, so that the first scene's fog hides what it should
        state.story.directed, state.story.stage = True, "start"
        lay_out(state, first)
    for sheet in scenario.roster():
        add_unit(state, sheet, first)
    waiting = unnumbered(state)
    for unit in waiting:  # for their own side to see, until the first step draws the key
        give_call_number(state, unit)
    for unit in newly_known(state):
        if not any(unit is each for each in waiting):
            state.meet(unit)
    return state


def add_unit(state: MachineWalkerState, sheet: UnitSheet, scene: MachineWalkerScene) -> Unit:
    """Put a sheet's unit and its crew in their starting place."""
    unit, *crew = map(_copied, _built(state, sheet))
    state.enlist(unit)
    if carrier := sheet.docked_in and _carrier_docked_in(state, unit):
        unit.aboard, unit.outside, unit.hidden = carrier.id, sheet.outside, sheet.hidden
    else:
        take_place(state, unit, scene)
    for member in crew:
        state.enlist(member, None if member.sheet.player else unit)
        member.aboard, member.origin, member.side = unit.id, unit.id, unit.side
        unit.crew.append(member.id)
    return unit


def check_sheet(state: MachineWalkerState, sheet: UnitSheet) -> None:
    """Refuse a sheet that could not be brought on."""
    _built(state, sheet)


def _built(state: MachineWalkerState, sheet: UnitSheet) -> list[Unit]:
    """Build a sheet's unit and then its crew, once. They are shared: use `_copied` ones."""
    key = state.book, state.rules
    if key not in sheet.built:
        unit = _unit(state, sheet)
        sheet.built[key] = [unit, *(() if unit.kind is Kind.PERSON else _crew(state, unit, sheet))]
    return sheet.built[key]


def _copied(unit: Unit) -> Unit:
    fresh = replace(unit, **{name: getattr(unit, name).copy() for name in _CONTAINERS})
    fresh.gear[:] = [replace(each) for each in unit.gear]
    fresh.compartments[:] = [replace(each) for each in unit.compartments]
    return fresh


def _unit(state: MachineWalkerState, sheet: UnitSheet) -> Unit:
    book = state.book_for(sheet)
    if sheet.machine:
        unit = _walker(state, sheet, sheet.machine, book)
    elif sheet.hull:
        unit = _carrier(sheet, book)
    else:
        unit = _person(state, sheet, sheet.owner, book)
    if sheet.hidden and not state.rules.sensors:
        raise BadInput("bad.hidden", name=sheet.name)  # it would be in plain view
    unit.fuel = sheet.fuel
    if sheet.funds is not None or not sheet.npc:
        unit.balance = balance_of(sheet, book, state.rules)
    return unit


def refit(state: MachineWalkerState, unit: Unit, sheet: UnitSheet) -> None:
    """Give a unit in play another sheet. It keeps its damage, and its gear what it has left."""
    fresh, *people = map(_copied, _built(state, sheet))
    crew = [member for member in state.fighters if member.origin == unit.id]
    if fresh.kind is not unit.kind or len(people) != len(crew):
        raise BadInput("bad.refit", name=unit.name)
    _carry_over(unit, fresh)
    unit.sheet = sheet
    for member, person in zip(crew, people, strict=True):
        _carry_over(member, person)
        member.sheet = replace(member.sheet, person=person.sheet.person)
    state.drop_caches()
    for pilot in state.fighters:
        if pilot.aim and pilot.aim.target == unit.id:
            pilot.aim = None  # the gear that it named may be gone


def _carry_over(unit: Unit, fresh: Unit) -> None:
    unmatched = unit.gear.copy()
    for gear in fresh.gear:
        if old := next((each for each in unmatched if each.part == gear.part), None):
            unmatched.remove(old)
            gear.ammo, gear.damage, gear.broken = old.ammo, old.damage, old.broken
    for new, worn in zip(fresh.compartments, unit.compartments, strict=True):
        new.damage = worn.damage
    for name in _FROM_THE_SHEET:
        setattr(unit, name, getattr(fresh, name))


def _refuse(name: str, faults: Sequence[Msg]) -> None:
    if faults:
        raise BadInput("bad.build", name=name, faults=faults)


def _person(state: MachineWalkerState, sheet: UnitSheet, person: Person, book: Book) -> Unit:
    carried = kit(person.weapons, book)
    _refuse(sheet.name, carried.faults)
    if person.species in SPECIAL and not state.rules.special_characters:
        _refuse(sheet.name, [not_adopted("special_characters")])
    attributes = attributes_named(book, person.traits)
    return Unit(
        sheet=sheet,
        features=features_of(attributes),
        abilities=abilities_of(attributes),
        armour=person.armour,
        limbs=ARMS[:2] + LEGS[:2],
        gear=carried.gear,
        species=person.species,
        stats=person.stats_in(book),
        skills=person.skills_in(book),
        stat_of=dict(_own_stat_of(book)),
        commander=person.commander,
        named=True,
    )


@lru_cache(maxsize=64)
def _own_stat_of(book: Book) -> dict[str, str]:
    """Map each skill that the book adds, or moves to another stat, to its stat."""
    pairs = ((skill.name, find(book.stats, skill.stat).name) for skill in distinct(book.skills))
    return {skill: stat for skill, stat in pairs if shipped_stat_of().get(skill) != stat}


def _walker(state: MachineWalkerState, sheet: UnitSheet, machine: Machine, book: Book) -> Unit:
    walker = assemble(machine, book, state.rules)
    _refuse(sheet.name, walker.faults)
    figures, attributes = walker.figures, attributes_named(book, walker.frame.traits)
    return Unit(
        sheet=sheet,
        kind=Kind.WALKER,
        model=walker.frame.title(),
        features=features_of(attributes),
        abilities=abilities_of(attributes),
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
        gear=walker.gear,
    )


def _carrier(sheet: UnitSheet, book: Book) -> Unit:
    hull = find(book.hulls, sheet.hull)
    parts = [fitted(book, name) for name in (*hull.fixed, *sheet.armament)]
    _refuse(
        sheet.name, [Msg("fault.personal", part=p) for p in parts[len(hull.fixed) :] if p.personal]
    )
    attributes = attributes_named(book, hull.traits)
    return Unit(
        sheet=sheet,
        kind=Kind.CARRIER,
        model=hull.title(),
        features=features_of(attributes),
        abilities=abilities_of(attributes),
        gear=[Gear(part, item, ammo=part.ammo) for item, part in enumerate(parts)],
        compartments=[Compartment(section) for section in hull.sections],
        workers=hull.workers,
    )


def _crew(state: MachineWalkerState, unit: Unit, of: UnitSheet) -> Iterator[Unit]:
    people = [person for person in of.crew or [ANYONE] for _ in range(person.count)]
    for person, role in zip(people, _roles(unit, people), strict=True):
        named = person.name not in ("", of.name)  # a pilot who shares the machine's goes by that
        name = person.name if named else f"{of.name[:56]}の{TITLES[role]}"
        sheet = UnitSheet(
            name=name, side=of.side, player=person.player, person=person, book=of.book
        )
        member = _person(state, sheet, person, state.book_for(of))
        member.role, member.named = role, named
        for number, compartment in enumerate(unit.compartments):
            if role in compartment.section.posts:
                member.section = number
        yield member


def _roles(unit: Unit, crew: list[Person]) -> list[Role]:
    """Share the roles out among a crew (MW-39)."""
    if unit.kind is Kind.CARRIER:
        return carrier_roles(crew)
    if len(crew) > unit.seats:
        raise BadInput("bad.seats", name=unit.sheet.name, seats=unit.seats, crew=len(crew))
    named = [person.role for person in crew if person.role]
    free = [role for role in SEAT_ROLES if role not in named]
    if len(free) + len(named) != len(SEAT_ROLES):
        raise BadInput("bad.roles", name=unit.sheet.name)
    return [person.role or free.pop(0) for person in crew]


def _carrier_docked_in(state: MachineWalkerState, unit: Unit) -> Unit | None:
    """Find a walker's carrier. None: it is of the story, but is not here or is lost."""
    name = [unit.sheet.docked_in]
    for carrier in state.standing() if unit.kind is Kind.WALKER else ():
        allied = carrier.side == unit.side or state.story.directed  # sides are settled at a fight
        if carrier.kind is Kind.CARRIER and allied and goes_by(state, carrier, name):
            return carrier
    away = [role for role in state.story.roles if role.waiting and role.waiting.get("hull")]
    known = [role.alias or role.name for role in away]
    known += [each.sheet.name for each in state.fighters if each.compartments and each.out]
    if unit.kind is Kind.WALKER and state.story.directed and fold(name[0]) in map(fold, known):
        return None
    raise BadInput("bad.dock", name=unit.name, carrier=name[0])
