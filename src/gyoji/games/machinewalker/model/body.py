"""What a unit's body and gear still allow."""

from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    ARMS,
    DESTROYED,
    LEGS,
    Environment,
    Kind,
    Loss,
    Place,
    Scale,
    Trait,
)


def intact(unit: Unit, places: tuple[Place, ...]) -> list[Place]:
    return [p for p in unit.limbs if p in places and unit.wounds.get(p, 0) < DESTROYED]


def toppled(unit: Unit) -> bool:
    """Built with four legs or more, and down to three."""
    if not unit.wounds or unit.flying:
        return False
    return LEGS[3] in unit.limbs and len(intact(unit, LEGS)) <= 3


def crippled(unit: Unit) -> bool:
    """Down to one leg: it can neither move nor evade."""
    if not unit.wounds or unit.flying:
        return False
    return LEGS[0] in unit.limbs and len(intact(unit, LEGS)) <= 1


def is_prone(unit: Unit) -> bool:
    return unit.prone or (bool(unit.wounds) and toppled(unit))


def equipped(unit: Unit, trait: Trait) -> bool:
    for gear in unit.gear:  # noqa: SIM110 (asked at every move, and faster than `any`)
        if trait in gear.part.traits and not gear.broken:
            return True
    return False


def has_lost(carrier: Unit, loss: Loss) -> bool:
    return any(c.damage >= DESTROYED and c.section.loss is loss for c in carrier.compartments)


def is_scenery(state: MachineWalkerState, unit: Unit) -> bool:
    """A carrier is only a base unless its rules are in use, and only a building among people."""
    if not unit.compartments:
        return False
    return not state.rules.carriers or state.options.scale is Scale.HUMAN


def unadapted(state: MachineWalkerState, unit: Unit) -> bool:
    environment = state.options.environment
    if not state.rules.environments or environment is Environment.ORDINARY:
        return False
    adapted = any(gear.part.adapts is environment and not gear.broken for gear in unit.gear)
    return unit.kind is Kind.WALKER and not adapted


def stalled(state: MachineWalkerState, unit: Unit) -> str:
    """Why a walker cannot be used at all, as a `barred` key; blank if it can."""
    if not unit.fuel and state.rules.fuel and unit.kind is Kind.WALKER:
        return "fuel"
    return "environment" if state.rules.environments and unadapted(state, unit) else ""


def hands(unit: Unit) -> list[Place]:
    """Those that can hold or work: neither destroyed nor replaced by a weapon."""
    replaced = [hand for gear in unit.gear if gear.weapon_arm for hand in gear.hands]
    return [hand for hand in intact(unit, ARMS) if hand not in replaced]
