"""One free defence against each hit: evade, parry, intercept or block."""

from enum import Enum

from msgspec import Struct

from gyoji.dice.formula import Thrown
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.body import crippled, stalled
from gyoji.games.machinewalker.book import Part
from gyoji.games.machinewalker.checks import (
    CRITICAL,
    FUMBLE,
    SUCCESS,
    Terms,
    check,
    fighting,
    working,
)
from gyoji.games.machinewalker.combat.weapons import gear_bar, shooter, weapon_bar
from gyoji.games.machinewalker.crew import driver
from gyoji.games.machinewalker.secrecy import report
from gyoji.games.machinewalker.state import Battle, Gear, Mark, Unit
from gyoji.games.machinewalker.terms import Boost, Grade, Skill, Trait
from gyoji.text.message import Msg


class Defence(Enum):
    EVADE = "evade"
    PARRY = "parry"
    INTERCEPT = "intercept"
    BLOCK = "block"


EVADE, PARRY, INTERCEPT, BLOCK = Defence


class Guard(Struct, frozen=True):
    how: Defence
    gear: int = 0


EVASION = Guard(EVADE)


class Blow(Struct):
    """A hit on its way. An area weapon's victims share one, and so one roll of damage."""

    attacker: str
    part: Part
    dice: str
    critical: bool = False
    mark: Mark | None = None
    roll: Thrown | None = None

    @property
    def stopped_by(self) -> Grade:
        return CRITICAL if self.critical else SUCCESS


def explosive(part: Part) -> bool:
    return Trait.ROCKET in part.traits or Trait.MISSILE in part.traits


def guards(battle: Battle, pilot: Unit, unit: Unit, part: Part) -> list[Guard]:
    """What the unit can try against this weapon."""
    if stalled(battle, unit):
        return []
    found = [] if unit.compartments or crippled(unit) else [EVASION]
    stoppable = part.melee or explosive(part)
    for number, gear in enumerate(unit.gear):
        if (stoppable or gear.part.shield) and (how := _use_of(gear, part)):
            if unit.compartments:
                ready = how is INTERCEPT and weapon_bar(battle, pilot, unit, gear) in ("", "fired")
            else:
                ready = not gear_bar(unit, gear)
            if ready:
                found.append(Guard(how, number))
    return found


def _use_of(gear: Gear, against: Part) -> Defence | None:
    if gear.part.shield:
        return BLOCK
    if against.melee:
        return PARRY if gear.part.melee and Trait.UNARMED not in gear.part.traits else None
    return INTERCEPT if Trait.MACHINE_GUN in gear.part.traits else None


def defender(battle: Battle, pilot: Unit, unit: Unit, guard: Guard) -> Unit:
    """Whose check it is."""
    return shooter(battle, pilot, unit, unit.gear[guard.gear]) if guard.how is INTERCEPT else pilot


def guard_terms(battle: Battle, pilot: Unit, unit: Unit, guard: Guard) -> Terms:
    if guard.how is EVADE:
        terms = fighting(battle, pilot, unit, Skill.MW_EVASION, Boost.DEFENCE)
        terms["mobility"] = unit.mobility
    elif guard.how is INTERCEPT:
        pilot = defender(battle, pilot, unit, guard)
        terms = fighting(battle, pilot, unit, Skill.MW_SHOOTING, Boost.DEFENCE)
        terms["machine"] = unit.shooting
    else:
        terms = fighting(battle, pilot, unit, Skill.MW_MELEE, Boost.DEFENCE)
        if guard.how is PARRY:
            terms["machine"] = unit.melee
        else:
            terms["shield"] = battle.options.shield_bonus
    terms["repeat"] = battle.options.repeat_defence * unit.defences
    return terms


def likeliest(battle: Battle, pilot: Unit, unit: Unit, options: list[Guard]) -> Guard | None:
    if len(options) < 2:
        return options[0] if options else None
    return max(options, key=lambda guard: sum(guard_terms(battle, pilot, unit, guard).values()))


def unasked_guard(battle: Battle, unit: Unit, part: Part) -> Guard | None:
    pilot = driver(battle, unit)
    return likeliest(battle, pilot, unit, guards(battle, pilot, unit, part)) if pilot else None


def guard_label(battle: Battle, pilot: Unit, unit: Unit, guard: Guard | None) -> Label:
    if guard is None:
        return Label(Msg("guard.none"), Msg("guard.none_hint"))
    text = Msg(f"guard.{guard.how.value}", gear=unit.gear[guard.gear])
    return Label(text, working(guard_terms(battle, pilot, unit, guard)))


def holds(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, guard: Guard, blow: Blow) -> bool:
    terms = guard_terms(battle, pilot, unit, guard)
    if guard.how is INTERCEPT:
        gun = unit.gear[guard.gear]
        gun.ammo = max(0, gun.ammo - 1)
    unit.defences += 1
    grade = check(ref, battle, defender(battle, pilot, unit, guard), guard.how.value, terms)
    if guard.how is EVADE and battle.rules.criticals:
        if grade is CRITICAL:
            unit.counter = blow.attacker
            report(ref, battle, unit, "counter", bonus=battle.options.counter_bonus)
        elif grade is FUMBLE and not unit.flying:
            unit.prone = True
            report(ref, battle, unit, "fell")
    return grade >= blow.stopped_by
