"""What the end of a turn costs: fuel, and exposure to an extreme environment."""

from gyoji.engine.effects import ROUND_END, tick
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.body import unadapted
from gyoji.games.machinewalker.combat.damage import BODY, harm, wound
from gyoji.games.machinewalker.crew import occupants
from gyoji.games.machinewalker.secrecy import report
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Environment, Gait, Kind, Modification

BURN = {Gait.ORDINARY: 1, Gait.FULL_SPEED: 3, Gait.COMBAT: 6}


def burn(ref: Referee, battle: Battle, walker: Unit, gait: Gait, minutes: int) -> None:
    if walker.fuel:
        walker.fuel = max(0, walker.fuel - BURN[gait] * minutes)
        if not walker.fuel:
            walker.flying = False
            report(ref, battle, walker, "out_of_fuel")


def wear_off(ref: Referee, battle: Battle, unit: Unit, clock: str) -> None:
    for boost in tick(unit.effects, clock):
        report(ref, battle, unit, "wore_off", boost=boost)


def end_turn(ref: Referee, battle: Battle) -> None:
    rules = battle.rules
    for unit in battle.fighters:
        unit.defences = 0
        if unit.effects:
            wear_off(ref, battle, unit, ROUND_END)
        if unit.compartments:
            for gear in unit.gear:
                gear.fired = False
    for unit in battle.afield() if rules.fuel or rules.environments else ():
        if rules.fuel and unit.kind is Kind.WALKER:
            burn(ref, battle, unit, Gait.COMBAT, battle.options.turn_minutes)
        if unadapted(battle, unit):
            _expose(ref, battle, unit)


def _expose(ref: Referee, battle: Battle, walker: Unit) -> None:
    environment, levels = battle.options.environment, battle.options.exposure_levels
    if environment is Environment.HIGH_ALTITUDE:
        roll = ref.roll(battle.options.fall_dice, 6)
        report(ref, battle, walker, "falls", roll=roll)
        harm(ref, battle, walker, BODY, roll.total)
        walker.outside, walker.flying = True, False
        return
    sealed = Modification.AIRTIGHT in walker.modifications and not walker.canopy_open
    exposed = [] if sealed else [person for person in occupants(battle, walker) if not person.dead]
    for victim in [*exposed, *([walker] if environment is Environment.DEEP_SEA else [])]:
        report(ref, battle, victim, "exposed", environment=environment, levels=levels)
        wound(ref, battle, victim, BODY, levels)
