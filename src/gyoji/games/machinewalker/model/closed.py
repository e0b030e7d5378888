"""What can be told of a unit whose sheet is closed: the gear that it has used, and its armour
once it has been hit.
"""

from gyoji.games.machinewalker.model.language import Attribute
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Environment, Feature, Figure, Kind

ARMOUR = Figure.ARMOUR.value  # as it is listed among what has been shown
USUAL_ARMOUR = {Kind.PERSON: 2, Kind.WALKER: 10, Kind.CARRIER: 14}


def is_outline(unit: Unit) -> bool:
    """Say whether this is only what `known` gives of a closed sheet."""
    return not (unit.model or unit.stats)


def has_shown(state: MachineWalkerState, unit: Unit, name: str) -> bool:
    return name in state.story.closed.get(unit.id, ())


def knows_armour(state: MachineWalkerState, seat: str, unit: Unit) -> bool:
    return not state.is_closed(unit, seat) or has_shown(state, unit, ARMOUR)


def apparent_armour(state: MachineWalkerState, seat: str, unit: Unit) -> int:
    """Give a unit's bare armour as far as a seat knows it. A carrier's is the usual."""
    known = knows_armour(state, seat, unit) and not unit.compartments
    return unit.armour if known else USUAL_ARMOUR[unit.kind]


def is_evident(state: MachineWalkerState, unit: Unit, ability: Attribute) -> bool:
    """Say whether an attribute has been used, or always bears on others and so can be felt."""
    bears_on_others = any(e.to for effects in ability.standing.values() for e in effects)
    return has_shown(state, unit, ability.name) or (bears_on_others and not ability.when)


def knows_gear(state: MachineWalkerState, seat: str, unit: Unit, gear: Gear) -> bool:
    """Say whether a seat knows of some gear: it has been used, or can be seen to be at work."""
    if not state.is_closed(unit, seat) or has_shown(state, unit, gear.part.name):
        return True
    if any(is_evident(state, unit, ability) for ability in gear.part.abilities):
        return True
    if gear.part.adapts is not Environment.ORDINARY:
        return state.rules.environments and gear.part.adapts is state.options.environment
    allied = (other.side == unit.side for other in state.fighters if other.seat == seat)
    return Feature.LINKER in gear.part.features and any(allied)


def keep_closed(state: MachineWalkerState, person: Unit, machine: Unit) -> None:
    """Close the sheet of one of the GM's people who gets out of a closed machine."""
    if machine.id in state.story.closed and person.seat == machine.seat:
        state.story.closed.setdefault(person.id, [])


def show_armour(state: MachineWalkerState, unit: Unit) -> None:
    state.show_ability(unit, ARMOUR)


def show_gear(state: MachineWalkerState, unit: Unit, gear: Gear) -> None:
    """Note that the table has seen some gear, with all that is merged with it."""
    if unit.id in state.story.closed:
        for each in unit.gear:
            if each.item == gear.item:
                state.show_ability(unit, each.part.name)
