"""An attack on one unit: the hit check, the defence, the location and the damage."""

from functools import partial

from gyoji.dice.formula import throw
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.checks import CRITICAL, FUMBLE, SUCCESS, check
from gyoji.games.machinewalker.combat.damage import BODY, exposed_marks, harm, mark_name
from gyoji.games.machinewalker.combat.defence import (
    BLOCK,
    Blow,
    Guard,
    guard_label,
    guards,
    holds,
    likeliest,
    unasked_guard,
)
from gyoji.games.machinewalker.combat.reckoning import reckon
from gyoji.games.machinewalker.combat.weapons import dice_of, hit_terms, shooter
from gyoji.games.machinewalker.crew import driver, voice
from gyoji.games.machinewalker.formulas import points_of
from gyoji.games.machinewalker.secrecy import one_sided, report
from gyoji.games.machinewalker.state import Battle, Gear, Mark, Unit
from gyoji.games.machinewalker.terms import Grade

AUTO_DEFEND = "auto_defend"


def attack(
    ref: Referee, battle: Battle, pilot: Unit, unit: Unit, gear: Gear, target: Unit
) -> Blow | None:
    """None if it misses."""
    mark = called(pilot, target)
    discharge(unit, gear)
    if ref.watched:
        where = mark_name(target, mark or BODY)
        key = "attacks_at" if mark else "attacks"
        report(ref, battle, unit, key, target=target, weapon=gear, where=where)
        see_attacker, see_target = one_sided(battle, unit, target)
        if see_attacker:
            ref.whisper(see_attacker, "attacks_unseen", who=unit, weapon=gear)
        if see_target:
            ref.whisper(see_target, "attacked_unseen", who=target)
    grade = hit_check(ref, battle, pilot, unit, gear, target)
    return blow_of(battle, unit, gear, grade, mark) if grade >= SUCCESS else None


def called(pilot: Unit, target: Unit) -> Mark | None:
    return pilot.aim.mark if pilot.aim and pilot.aim.target == target.id else None


def discharge(unit: Unit, gear: Gear) -> None:
    """Using a weapon spends a round, and gives a hidden unit away."""
    unit.hidden = unit.shoots_through = False
    if gear.ammo:
        gear.ammo -= 1
    if unit.compartments:
        gear.fired = True


def hit_check(
    ref: Referee, battle: Battle, pilot: Unit, unit: Unit, gear: Gear, target: Unit | None
) -> Grade:
    terms = hit_terms(battle, pilot, unit, gear, target)
    if "counter" in terms:
        unit.counter = ""
    grade = check(ref, battle, shooter(battle, pilot, unit, gear), "hit", terms)
    if grade is FUMBLE and battle.rules.criticals:
        gear.jammed = True
        report(ref, battle, unit, "jammed", weapon=gear)
    elif grade is CRITICAL and battle.rules.criticals:
        report(ref, battle, unit, "critical_hit")
    return grade


def blow_of(battle: Battle, unit: Unit, gear: Gear, grade: Grade, mark: Mark | None = None) -> Blow:
    critical = grade is CRITICAL and battle.rules.criticals
    return Blow(unit.id, gear.part, dice_of(unit, gear), critical, mark)


def strike(ref: Referee, battle: Battle, blow: Blow, target: Unit, *, ask: bool = True) -> None:
    """Without `ask`, the target makes its likeliest defence unasked."""
    pilot = driver(battle, target)
    if pilot and ask:
        guard = ref.ask(voice(pilot, target), lambda: _defence(battle, pilot, target, blow))
    else:
        guard = unasked_guard(battle, target, blow.part)
    if target.out:
        return
    if not (pilot and guard and holds(ref, battle, pilot, target, guard, blow)):
        mark = blow.mark or _mark_hit(ref, battle, target)
        harm(ref, battle, target, mark, _points(ref, battle, blow, target))
    elif guard.how is BLOCK:
        shield, points = target.gear[guard.gear].part.shield, _points(ref, battle, blow, target)
        harm(ref, battle, target, Mark(gear=guard.gear), points, shield)


def _defence(battle: Battle, pilot: Unit, unit: Unit, blow: Blow) -> One[Guard | None]:
    options = guards(battle, pilot, unit, blow.part)
    return One(
        "defend_critical" if blow.critical else "defend",
        [*options, None],
        partial(guard_label, battle, pilot, unit),
        values={"who": unit, "weapon": blow.part, "dice": blow.dice},
        fallback=likeliest(battle, pilot, unit, options),
        order=AUTO_DEFEND,
        trial=partial(_try_guard, blow, unit.id),
    )


def _try_guard(
    blow: Blow, unit_id: str, ref: Referee, battle: Battle, guard: Guard | None
) -> Outcome:
    """A defence succeeds if it stops the blow; the damage is what the defender takes."""
    return reckon(ref, battle, blow, [(battle.fighter(unit_id), guard)], _defended)


def _defended(hit: bool, levels: int) -> Outcome:
    return Outcome(not hit, levels)


def _points(ref: Referee, battle: Battle, blow: Blow, target: Unit) -> int:
    if blow.roll is None:
        blow.roll = throw(ref, blow.dice)
    if ref.watched:
        report(ref, battle, target, "damage_roll", dice=blow.dice, roll=blow.roll)
    return points_of(blow.roll)


def _mark_hit(ref: Referee, battle: Battle, unit: Unit) -> Mark:
    """On a carrier, 1D6 while all six sections stand, and later a smaller die."""
    sections = exposed_marks(unit)
    if len(sections) == 1:
        return sections[0]
    roll = ref.roll(1, len(sections))
    mark = sections[roll.total - 1]
    report(ref, battle, unit, "section_roll", roll=roll, where=mark_name(unit, mark))
    return mark
