"""What the end of a turn costs: fuel, and exposure to an extreme environment."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.effects import ROUND_END, tick
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.body import unadapted
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.language import Duration, Trigger
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Environment, Gait, Kind, Modification
from gyoji.games.machinewalker.rules.attributes import happen
from gyoji.games.machinewalker.rules.damage import BODY, harm, wound

BURN = {Gait.ORDINARY: 1, Gait.FULL_SPEED: 3, Gait.COMBAT: 6}


def burn(ref: Referee, state: MachineWalkerState, walker: Unit, gait: Gait, minutes: int) -> None:
    """Use fuel (MW-49): three times as fast at full speed (MW-50), and six in combat (MW-51)."""
    if walker.fuel:
        walker.fuel = max(0, walker.fuel - BURN[gait] * minutes)
        if not walker.fuel:
            walker.flying = False
            state.regrouped(walker)
            ref.tell("out_of_fuel", who=walker)


def wear_off(ref: Referee, state: MachineWalkerState, clock: str) -> None:
    """Count the units' modifiers down on this clock, and log those that end."""
    for unit in state.fighters:
        for boost in tick(unit.effects, clock) if unit.effects else ():
            ref.tell("wore_off", who=unit, boost=boost)


def end_turn(ref: Referee, state: MachineWalkerState) -> None:
    """Reset what is counted by the turn, then burn fuel and apply the environment."""
    happen(ref, state, Trigger.TURN_END)
    expire(state, Duration.TURN)
    wear_off(ref, state, ROUND_END)
    for unit in state.fighters:
        unit.defences = 0
        for gear in unit.gear if unit.compartments else ():
            gear.fired = False
    for unit in state.afield() if state.rules.fuel or state.rules.environments else ():
        if state.rules.fuel and unit.kind is Kind.WALKER:
            burn(ref, state, unit, Gait.COMBAT, state.options.turn_minutes)
        if unadapted(state, unit):
            _expose(ref, state, unit)


def _expose(ref: Referee, state: MachineWalkerState, walker: Unit) -> None:
    """Harm an unadapted walker (MW-47), and its crew unless it is airtight (MW-35)."""
    environment, levels = state.options.environment, state.options.exposure_levels
    if environment is Environment.HIGH_ALTITUDE:
        roll = ref.roll(state.options.fall_dice, 6)
        ref.tell("falls", who=walker, roll=roll)
        harm(ref, state, walker, BODY, roll.total)
        walker.outside, walker.flying = True, False
        state.regrouped(walker)
        return
    sealed = Modification.AIRTIGHT in walker.modifications and not walker.canopy_open
    exposed = [] if sealed else [person for person in occupants(state, walker) if not person.dead]
    for victim in [*exposed, *([walker] if environment is Environment.DEEP_SEA else [])]:
        ref.tell("exposed", who=victim, environment=environment, levels=levels)
        wound(ref, state, victim, BODY, levels)
