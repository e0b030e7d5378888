"""An attack on one unit: the hit check, the defence, the location and the damage."""

from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.closed import show_gear
from gyoji.games.machinewalker.model.crew import driver
from gyoji.games.machinewalker.model.formulas import points_of
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import Grade
from gyoji.games.machinewalker.rules.checks import CRITICAL, FUMBLE, SUCCESS, check
from gyoji.games.machinewalker.rules.damage import BODY, exposed_marks, harm, mark_name
from gyoji.games.machinewalker.rules.defence import (
    BLOCK,
    Blow,
    holds,
    unasked_guard,
)
from gyoji.games.machinewalker.rules.moments import ask
from gyoji.games.machinewalker.rules.secrecy import aware_of, introduce
from gyoji.games.machinewalker.rules.weapons import dice_of, hit_terms, shooter

AUTO_DEFEND = "auto_defend"


def attack(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, target: Unit
) -> Blow | None:
    """Declare an attack on a unit and roll to hit. Return the blow, or None for a miss."""
    mark = called(pilot, target)
    discharge(ref, state, unit, gear)
    where = mark_name(target, mark or BODY)
    key = "attacks_at" if mark else "attacks"
    ref.tell(key, who=unit, target=target, weapon=gear, where=where)
    ref.tell_others(aware_of(state, target), "attacks_unseen", who=unit, weapon=gear)
    ref.tell_others(aware_of(state, unit), "attacked_unseen", who=target)
    grade = hit_check(ref, state, pilot, unit, gear, target)
    return blow_of(state, unit, gear, grade, mark) if grade >= SUCCESS else None


def called(pilot: Unit, target: Unit) -> Mark | None:
    """Give the location that this pilot has aimed at on the target, if any (MW-63)."""
    return pilot.aim.mark if pilot.aim and pilot.aim.target == target.id else None


def discharge(ref: Referee, state: MachineWalkerState, unit: Unit, gear: Gear) -> None:
    """Spend a round of a weapon. Using one also gives a hidden unit away."""
    unit.hidden = unit.shoots_through = False
    show_gear(state, unit, gear)
    if gear.ammo:
        gear.ammo -= 1
    if unit.compartments:
        gear.fired = True
    introduce(ref, state)


def hit_check(
    ref: Referee,
    state: MachineWalkerState,
    pilot: Unit,
    unit: Unit,
    gear: Gear,
    target: Unit | None,
) -> Grade:
    """Roll to hit. With the rule for criticals, a fumble jams the weapon (MW-62)."""
    terms = hit_terms(state, pilot, unit, gear, target)
    if "counter" in terms:
        unit.counter = ""
    grade = check(ref, state, shooter(state, pilot, unit, gear), "hit", terms)
    if grade is FUMBLE and state.rules.criticals:
        gear.jammed = True
        ref.tell("jammed", who=unit, weapon=gear)
    elif grade is CRITICAL and state.rules.criticals:
        ref.tell("critical_hit", who=unit)
    return grade


def blow_of(
    state: MachineWalkerState, unit: Unit, gear: Gear, grade: Grade, mark: Mark | None = None
) -> Blow:
    critical = grade is CRITICAL and state.rules.criticals
    return Blow(unit.id, gear.part, dice_of(unit, gear), critical, mark)


def strike(
    ref: Referee, state: MachineWalkerState, blow: Blow, target: Unit, *, asking: bool = True
) -> None:
    """Resolve a hit: defence, location, damage. Without `asking`, the likeliest defence is made."""
    pilot = driver(state, target)
    if pilot and asking:
        guard = ask(ref, state, pilot, "defend", target, blow)
    else:
        guard = unasked_guard(state, target, blow.part)
    if target.out:
        return
    if not (pilot and guard and holds(ref, state, pilot, target, guard, blow)):
        mark = blow.mark or _mark_hit(ref, state, target)
        harm(ref, state, target, mark, _points(ref, blow, target))
    elif guard.how is BLOCK:
        shield, points = target.gear[guard.gear].part.shield, _points(ref, blow, target)
        harm(ref, state, target, Mark(gear=guard.gear), points, shield)


def _points(ref: Referee, blow: Blow, target: Unit) -> int:
    roll = blow.thrown(ref)
    ref.tell("damage_roll", who=target, dice=blow.dice, roll=roll)
    return points_of(roll)


def _mark_hit(ref: Referee, state: MachineWalkerState, unit: Unit) -> Mark:
    """Find where an uncalled blow lands. On a carrier, 1D6 gives the section's number (MW-117)."""
    if not unit.compartments:
        return BODY
    while True:
        roll = ref.roll(1, 6)
        mark = Mark(section=roll.total - 1)
        ref.tell("section_roll", who=unit, roll=roll, where=mark_name(unit, mark))
        if mark in exposed_marks(state, unit):
            return mark
        ref.tell("already_wrecked", who=unit, where=mark_name(unit, mark))
