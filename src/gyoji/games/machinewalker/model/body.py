"""What a unit's body and gear still allow."""

from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    ARMS,
    DESTROYED,
    LEGS,
    Environment,
    Feature,
    Kind,
    Loss,
    Place,
    Scale,
)


def intact(unit: Unit, places: tuple[Place, ...]) -> list[Place]:
    """List the limbs among these places that the unit has and that are not destroyed."""
    return [p for p in unit.limbs if p in places and unit.wounds.get(p, 0) < DESTROYED]


def toppled(unit: Unit) -> bool:
    """Say whether it was built with four legs or more, and is down to three (MW-66)."""
    hurt = bool(unit.wounds) and not unit.flying
    return hurt and LEGS[3] in unit.limbs and len(intact(unit, LEGS)) <= 3


def crippled(unit: Unit) -> bool:
    """Say whether it is down to one leg, and so can neither move nor evade (MW-67)."""
    hurt = bool(unit.wounds) and not unit.flying
    return hurt and LEGS[0] in unit.limbs and len(intact(unit, LEGS)) <= 1


def is_prone(unit: Unit) -> bool:
    return unit.prone or toppled(unit)


def equipped(unit: Unit, feature: Feature) -> bool:
    for gear in unit.gear:
        if feature in gear.part.features and not gear.broken:
            return True
    return feature in unit.features


def has_lost(carrier: Unit, loss: Loss) -> bool:
    """Say whether a section with this effect has been destroyed (MW-118)."""
    return any(c.damage >= DESTROYED and c.section.loss is loss for c in carrier.compartments)


def is_sunk(carrier: Unit) -> bool:
    """Say whether a carrier has lost a section that sinks it (MW-119), or else all six."""
    wrecked = [each for each in carrier.compartments if each.damage >= DESTROYED]
    return has_lost(carrier, Loss.SINKING) or 0 < len(wrecked) == len(carrier.compartments)


def is_removed(unit: Unit) -> bool:
    """Say whether a unit is out of the fight without having been wrecked or killed."""
    return unit.out and not (unit.dead or unit.damage == DESTROYED or is_sunk(unit))


def is_scenery(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether a carrier takes no part: without its rules (MW-104), or among people (MW-111)."""
    if not unit.compartments:
        return False
    return not state.rules.carriers or state.options.scale is Scale.HUMAN


def unadapted(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether a walker lacks the kit for an extreme environment (MW-46)."""
    environment = state.options.environment
    if not state.rules.environments or environment is Environment.ORDINARY:
        return False
    adapted = any(gear.part.adapts is environment and not gear.broken for gear in unit.gear)
    return unit.kind is Kind.WALKER and not adapted


def stalled(state: MachineWalkerState, unit: Unit) -> str:
    """Give the `barred` key for why a walker cannot be used at all (MW-46, MW-49), or a blank."""
    if not unit.fuel and state.rules.fuel and unit.kind is Kind.WALKER:
        return "fuel"
    return "environment" if state.rules.environments and unadapted(state, unit) else ""


def hands(unit: Unit) -> list[Place]:
    """List the hands that can hold or work: neither destroyed nor replaced by a weapon (MW-29)."""
    replaced = [hand for gear in unit.gear if gear.weapon_arm for hand in gear.hands]
    return [hand for hand in intact(unit, ARMS) if hand not in replaced]
