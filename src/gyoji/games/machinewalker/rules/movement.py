"""Moving by scale and terrain, on the ground and in the air."""

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.body import crippled, equipped, has_lost, toppled
from gyoji.games.machinewalker.model.crew import drives, posted
from gyoji.games.machinewalker.model.field import Going
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Feature, Kind, Loss, Role, Scale
from gyoji.games.machinewalker.rules.attributes import modified

HEXES_A_MOVE = 2
FASTEST = 12


def going(unit: Unit) -> Going:
    """Describe how a unit moves, for the cost of terrain."""
    return unit.kind, equipped(unit, Feature.HOVER), unit.flying


def _out_of_scale(state: MachineWalkerState, unit: Unit) -> bool:
    applies = state.rules.hex_map or state.rules.human_vs_mw
    return applies and (unit.kind is Kind.PERSON) != (state.options.scale is Scale.HUMAN)


def speed(state: MachineWalkerState, unit: Unit) -> int:
    """Count the cells in one move (MW-124).

    A walker among people goes twice as far (MW-126), and a person among walkers half (MW-127).
    """
    usual = HEXES_A_MOVE if state.rules.hex_map else 1
    if _out_of_scale(state, unit):
        usual = 1 if unit.kind is Kind.PERSON else 2 * usual
    return min(FASTEST, modified(state, unit, Modified.SPEED, usual))


def move_cost(state: MachineWalkerState, unit: Unit) -> int:
    """Count the action points for a move. The line has no half step, so the slow pay twice."""
    slow = not state.rules.hex_map and unit.kind is Kind.PERSON and _out_of_scale(state, unit)
    return 2 if slow else 1


def move_bar(state: MachineWalkerState, pilot: Unit, unit: Unit) -> str:
    """Give the `barred` key for why this pilot cannot move the unit, or a blank."""
    if unit.outside:
        return "outside"
    if unit.compartments:
        if has_lost(unit, Loss.MOVEMENT):
            return "section"
        return "" if posted(state, unit, Role.HELMSMAN) else "helmsman"
    if not drives(state, pilot, unit):
        return "drivers"
    if crippled(unit):
        return "legs"
    if Modified.SPEED in state.topics and speed(state, unit) < 1:
        return "speed"
    if unit.prone and not toppled(unit):  # one that can never stand still crawls
        return "prone"
    return "ap" if pilot.ap < move_cost(state, unit) else ""


def destinations(state: MachineWalkerState, unit: Unit) -> dict[Cell, tuple[Cell, ...]]:
    """Map where a move can end to its path. Units never block, so none is given away."""
    return state.field.reach(unit.at, going(unit), speed(state, unit))


def can_land(state: MachineWalkerState, unit: Unit) -> bool:
    return state.field.cost(unit.at, (unit.kind, False, False)) > 0
