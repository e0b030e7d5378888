"""The battle as one seat knows it: a unit that the seat cannot see is simply not there."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.book import Book
from gyoji.games.machinewalker.model.closed import (
    USUAL_ARMOUR,
    is_evident,
    knows_armour,
    knows_gear,
)
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.sight import known_units
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Kind

# What is known of a unit that another seat plays: not its sheet, species or standing orders.
_public_unit = Public(
    Unit,
    OF_A_FIGHTER,
    "named kind model crew seats at aboard origin outside hidden prone flying canopy_open",
    "shoots_through features abilities marks counts stat_of regained",
    "armour damage limbs wounds compartments fainted dead gear fuel",
    "melee shooting mobility power proficiency added_actions modifications",
    "stats skills commander role section workers effects ruling ap aim commanded defences counter",
)
# And if its sheet is closed: only what can be seen of it.
_closed_unit = Public(
    Unit,
    OF_A_FIGHTER,
    "named kind crew at aboard origin outside hidden prone flying canopy_open shoots_through",
    "damage limbs wounds fainted dead fuel commander role section effects ap aim counter",
    "marks counts",
)
_public_state = Public(
    MachineWalkerState,
    OF_A_STATE,
    "rules options formulas map line holes open_hulls breaches announced talking",
)
UNKNOWN_GEAR = Gear(FittedPart(name="?"), -1)  # keeps the numbers of the gear that is known


def known(state: MachineWalkerState, seat: str) -> MachineWalkerState:
    """Copy the battle with only the units that a seat knows, and only their public facts."""
    if seat == GM:
        return state
    seen = {unit.id: unit for unit in known_units(state, seat)}
    sides = {unit.side for unit in seen.values()}
    queue = [pilot for pilot in state.queue if pilot in seen]
    return _public_state(
        state,
        book=Book(terrain=state.book.terrain),  # its machines may be those of a closed sheet
        fighters=[_seen(state, unit, seat, seen) for unit in seen.values()],
        sides=[side for side in state.sides if side in sides],
        phase=state.phase if queue else "",  # or else it looks like the pause between phases
        queue=queue,
    )


@lru_cache(maxsize=1024)
def _blank_sheet(name: str) -> UnitSheet:
    return UnitSheet(name=name)


def _closed(state: MachineWalkerState, unit: Unit, seat: str) -> Unit:
    """Copy what can be seen of a unit. Armour that has yet to be hit is taken to be the usual."""
    gear = [each if knows_gear(state, seat, unit, each) else UNKNOWN_GEAR for each in unit.gear]
    while gear and gear[-1] is UNKNOWN_GEAR:
        gear.pop()
    armour, compartments = unit.armour, unit.compartments
    if not knows_armour(state, seat, unit):
        armour = USUAL_ARMOUR[unit.kind]
        compartments = [replace(c, section=replace(c.section, armour=armour)) for c in compartments]
    bearer = state.units[unit.aboard] if unit.kind is Kind.PERSON and unit.aboard else unit
    return _closed_unit(
        unit,
        sheet=_blank_sheet(unit.name),
        gear=gear,
        armour=armour,
        compartments=compartments,
        abilities=tuple(each for each in unit.abilities if is_evident(state, bearer, each)),
    )


def _seen(state: MachineWalkerState, unit: Unit, seat: str, seen: dict[str, Unit]) -> Unit:
    if state.is_closed(unit, seat):
        unit = _closed(state, unit, seat)
    elif unit.seat != seat:
        unit = _public_unit(unit, sheet=_blank_sheet(unit.name))
    if any(member not in seen for member in unit.crew):
        unit = replace(unit, crew=[member for member in unit.crew if member in seen])
    if unit.origin and unit.origin not in seen:
        unit = replace(unit, origin="")
    if unit.aim and unit.aim.target not in seen:
        unit = replace(unit, aim=None)
    return replace(unit, counter="") if unit.counter and unit.counter not in seen else unit
