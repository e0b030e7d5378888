"""The battle as one seat knows it: a unit that the seat cannot see is simply not there."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.sight import known_units
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit

# What is known of a unit that another seat plays: not its sheet, species or standing orders.
_public_unit = Public(
    Unit,
    OF_A_FIGHTER,
    "named kind model crew seats at aboard outside hidden prone flying canopy_open shoots_through",
    "armour damage limbs wounds compartments fainted dead gear fuel",
    "melee shooting mobility power proficiency added_actions modifications",
    "stats skills commander role section workers effects ruling ap aim commanded defences counter",
)
_public_state = Public(
    MachineWalkerState,
    OF_A_STATE,
    "rules options book map line holes open_hulls breaches announced",
)


def known(state: MachineWalkerState, seat: str) -> MachineWalkerState:
    """Copy the battle with only the units that a seat knows, and only their public facts."""
    if seat == GM:
        return state
    seen = {unit.id: unit for unit in known_units(state, seat)}
    sides = {unit.side for unit in seen.values()}
    queue = [pilot for pilot in state.queue if pilot in seen]
    return _public_state(
        state,
        fighters=[_seen(unit, seat, seen) for unit in seen.values()],
        sides=[side for side in state.sides if side in sides],
        phase=state.phase if queue else "",  # or else it looks like the pause between phases
        queue=queue,
    )


@lru_cache(maxsize=1024)
def _blank_sheet(name: str) -> UnitSheet:
    return UnitSheet(name=name)


def _seen(unit: Unit, seat: str, seen: dict[str, Unit]) -> Unit:
    if unit.seat != seat:
        unit = _public_unit(unit, sheet=_blank_sheet(unit.name))
    if any(member not in seen for member in unit.crew):
        unit = replace(unit, crew=[member for member in unit.crew if member in seen])
    if unit.aim and unit.aim.target not in seen:
        unit = replace(unit, aim=None)
    return replace(unit, counter="") if unit.counter and unit.counter not in seen else unit
