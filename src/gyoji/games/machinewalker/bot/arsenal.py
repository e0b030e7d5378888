"""A pilot's weapons as the bot sees them, worked out once until one of them changes."""

from gyoji.games.machinewalker.bot.gain import Weapon, chance
from gyoji.games.machinewalker.bot.shifts import SHIFTED
from gyoji.games.machinewalker.model.crew import drives, is_drivers, shares_roles
from gyoji.games.machinewalker.model.language import Trigger
from gyoji.games.machinewalker.model.remembering import per_unit
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import ON_FOOT, Feature, Kind, Skill
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attributes import general_attributes
from gyoji.games.machinewalker.rules.checks import grading_of, skill_value
from gyoji.games.machinewalker.rules.offers import draw_bar
from gyoji.games.machinewalker.rules.weapons import dice_of, shooter, weapon_bar

_ON_A_HIT = (Trigger.HITTING, Trigger.DAMAGING)


@per_unit
def arsenal(state: MachineWalkerState, unit: Unit, pilot_id: str) -> list[Weapon]:
    """List the weapons that a pilot can use or make ready, with those that have just fired."""
    pilot, found = state.units[pilot_id], []
    for number, gear in enumerate(unit.gear):
        if gear.part.bands:
            barred = weapon_bar(state, pilot, unit, gear)
            chore = _chore(state, pilot, unit, number, barred) if barred else None
            if chore or barred in ("", "fired"):
                found.append(weapon_of(state, pilot, unit, number, chore))
    return found


def weapon_of(
    state: MachineWalkerState, pilot: Unit, unit: Unit, number: int, chore: Act | None = None
) -> Weapon:
    gear = unit.gear[number]
    part, target = gear.part, _usual_target(state, pilot, unit, gear)
    return Weapon(
        number,
        gear,
        chore,
        target,
        hits=chance(grading_of(state, target)),
        ranges=state.field.ranges(part.bands),
        dice=dice_of(unit, gear),
        picks=part.melee and unit.kind is Kind.WALKER,
        area=Feature.AREA in part.features,
        shells=Feature.INDIRECT in part.features and state.rules.indirect_fire and not chore,
        has_attributes=not state.topics.isdisjoint((*SHIFTED, *_ON_A_HIT)),
        on_a_hit=[
            (ability, trigger)
            for trigger in _ON_A_HIT
            if trigger in state.topics
            for ability in (*general_attributes(state, unit), *part.while_in_use)
            if trigger in ability.timed and not ability.is_optional
        ],
    )


def _usual_target(state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear) -> int:
    part = gear.part
    skill = part.skill or (Skill.MW_MELEE if part.melee else Skill.MW_SHOOTING)
    pilot = shooter(state, pilot, unit, gear)
    base = skill_value(state, pilot, unit, ON_FOOT.get(skill, skill) if pilot is unit else skill)
    return base + part.hit + (unit.melee if part.melee else unit.shooting)


def _chore(
    state: MachineWalkerState, pilot: Unit, unit: Unit, number: int, barred: str
) -> Act | None:
    """Find the action that would make a barred weapon ready."""
    gear = unit.gear[number]
    spent = gear.part.ammo and not gear.ammo
    if spent or (shares_roles(state, unit) and is_drivers(gear) != drives(state, pilot, unit)):
        return None
    if barred == "jammed":
        return Act(Do.UNJAM, gear=number)
    if barred == "latched" and not draw_bar(unit, gear):
        return Act(Do.DRAW, gear=gear.item)
    return None
