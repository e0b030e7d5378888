"""An attack on one unit: the hit check, the defence, the location and the damage."""

from gyoji.engine.abilities.effects import wait_for_gm
from gyoji.engine.abilities.scope import Change
from gyoji.engine.abilities.standing import changed
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.closed import show_gear
from gyoji.games.machinewalker.model.crew import driver
from gyoji.games.machinewalker.model.language import Modified, Trigger
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import Grade
from gyoji.games.machinewalker.model.weapon_dice import points_of
from gyoji.games.machinewalker.rules.attributes import Clash, happen, modifiers, offer
from gyoji.games.machinewalker.rules.checks import CRITICAL, FUMBLE, SUCCESS, check
from gyoji.games.machinewalker.rules.damage import (
    BODY,
    armour_at,
    harm,
    levels_dealt,
    mark_hit,
    mark_name,
)
from gyoji.games.machinewalker.rules.defence import (
    BLOCK,
    Blow,
    Guard,
    holds,
    unasked_guard,
)
from gyoji.games.machinewalker.rules.moments import ask
from gyoji.games.machinewalker.rules.secrecy import aware_of, introduce
from gyoji.games.machinewalker.rules.weapons import dice_of, hit_terms, shooter, spend_round

AUTO_DEFEND = "auto_defend"
AFTER_A_BLOW = (Trigger.DAMAGING, Trigger.DAMAGED)


def attack(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, target: Unit
) -> Blow | None:
    """Declare an attack on a unit and roll to hit. Return the blow, or None for a miss."""
    mark = called(pilot, target)
    discharge(ref, state, unit, gear)
    key, where = "attacks_at" if mark else "attacks", mark_name(target, mark or BODY)
    ref.tell(key, who=unit, target=target, weapon=gear, where=where)
    ref.tell_others(aware_of(state, target), "attacks_unseen", who=unit, weapon=gear)
    ref.tell_others(aware_of(state, unit), "attacked_unseen", who=target)
    if is_left_to_gm(ref, state, unit, gear):
        return None
    grade = hit_check(ref, state, pilot, unit, gear, target)
    return blow_of(state, unit, gear, grade, mark) if grade >= SUCCESS else None


def is_left_to_gm(ref: Referee, state: MachineWalkerState, unit: Unit, gear: Gear) -> bool:
    """With `by_hand`, wait while the table resolves a declared attack in its own way."""
    if state.options.by_hand:
        wait_for_gm(ref, state, unit, gear)
    return state.options.by_hand


def prepare(
    ref: Referee,
    state: MachineWalkerState,
    pilot: Unit,
    unit: Unit,
    gear: Gear,
    target: Unit | None,
) -> bool:
    """Use the attributes that go before an attack. Say whether it can still be made."""
    if Trigger.ATTACKING not in state.topics:
        return True
    clash = Clash(subject=unit, other=target, attacker=unit, part=gear.part)
    offer(ref, state, pilot, Trigger.ATTACKING, clash)
    happen(ref, state, Trigger.ATTACKING, clash)
    return not (clash.cancelled or unit.out or (target and target.out))


def called(pilot: Unit, target: Unit) -> Mark | None:
    """Give the location that this pilot has aimed at on the target, if any (MW-63)."""
    return pilot.aim.mark if pilot.aim and pilot.aim.target == target.id else None


def discharge(ref: Referee, state: MachineWalkerState, unit: Unit, gear: Gear) -> None:
    """Spend a round of a weapon. Using one also gives a hidden unit away."""
    was_hidden, unit.hidden, unit.shoots_through = unit.hidden, False, False
    show_gear(state, unit, gear)
    spend_round(state, unit, gear)
    if unit.compartments:
        gear.fired = True
    if was_hidden:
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
        state.refitted(unit)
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
) -> bool:
    """Resolve a hit, and say whether it lands. Without `asking`, the likeliest defence is made."""
    pilot = driver(state, target)
    if Trigger.DEFENDING in state.topics:
        clash = blow.suffered_by(state, target)
        if pilot and asking:
            offer(ref, state, pilot, Trigger.DEFENDING, clash)
        if _is_stopped(ref, state, Trigger.DEFENDING, clash, target):
            return False
    if pilot and asking:
        guard = ask(ref, state, pilot, "defend", target, blow)
    else:
        guard = unasked_guard(state, target, blow)
    return defend_with(ref, state, blow, target, guard)


def defend_with(
    ref: Referee, state: MachineWalkerState, blow: Blow, target: Unit, guard: Guard | None
) -> bool:
    """Roll a defence, and deal with the blow. Say whether it lands."""
    pilot = driver(state, target)
    if target.out:
        return False
    if not (pilot and guard and holds(ref, state, pilot, target, guard, blow)):
        return _land(ref, state, blow, target)
    if guard.how is BLOCK and blow.part.formula:
        shield, points = target.gear[guard.gear].part.shield, _points(ref, state, blow, target)
        harm(ref, state, target, Mark(gear=guard.gear), points, shield)
    return False


def _land(ref: Referee, state: MachineWalkerState, blow: Blow, target: Unit) -> bool:
    """Deal a blow that no defence has stopped, with what attributes do before and after it."""
    suffered = blow.suffered_by(state, target)
    dealt = blow.clash(state, suffered.other, target)
    for trigger, clash in ((Trigger.STRUCK, suffered), (Trigger.HITTING, dealt)):
        if _is_stopped(ref, state, trigger, clash, target):
            return False
    if not blow.part.formula or target.out:
        return True
    mark = blow.mark or mark_hit(ref, state, target)
    points, armour = _points(ref, state, blow, target), armour_at(state, target, mark, suffered)
    levels = not state.topics.isdisjoint(AFTER_A_BLOW) and levels_dealt(
        state, target, mark, points, armour
    )
    harm(ref, state, target, mark, points, armour)
    if levels:
        dealt.levels = suffered.levels = levels
        happen(ref, state, Trigger.DAMAGING, dealt)
        happen(ref, state, Trigger.DAMAGED, suffered)
    return True


def _is_stopped(
    ref: Referee, state: MachineWalkerState, trigger: Trigger, clash: Clash, target: Unit
) -> bool:
    if not clash.cancelled:
        happen(ref, state, trigger, clash)
    if clash.cancelled:
        ref.tell("stopped", who=target)
    return clash.cancelled


def damage_changes(state: MachineWalkerState, blow: Blow, target: Unit) -> list[Change]:
    """List what attributes do to a blow's points: the attacker's, and then the target's."""
    if state.topics.isdisjoint((Modified.DAMAGE, Modified.DAMAGE_TAKEN)):
        return []
    suffered = blow.suffered_by(state, target)
    found = list(modifiers(state, target, Modified.DAMAGE_TAKEN, suffered))
    if attacker := suffered.other:
        dealt = blow.clash(state, attacker, target)
        found[:0] = modifiers(state, attacker, Modified.DAMAGE, dealt)
    return found


def _points(ref: Referee, state: MachineWalkerState, blow: Blow, target: Unit) -> int:
    roll = blow.thrown(ref)
    ref.tell("damage_roll", who=target, dice=blow.dice, roll=roll)
    points = points_of(roll)
    if changes := damage_changes(state, blow, target):
        points, sources = max(0, changed(points, changes)), [each.source for each in changes]
        ref.tell("damage_changed", sources=sources, points=points, concerning=[target])
    return points
