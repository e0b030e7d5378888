"""One free defence against each hit: evade, parry, intercept or block."""

from msgspec import Struct
from msgspec.structs import replace

from gyoji.dice.formula import Thrown, throw
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.body import crippled, stalled
from gyoji.games.machinewalker.model.closed import show_gear
from gyoji.games.machinewalker.model.crew import driver
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import Boost, Defence, Feature, Grade, Skill
from gyoji.games.machinewalker.rules.attributes import Clash
from gyoji.games.machinewalker.rules.checks import (
    CRITICAL,
    FUMBLE,
    SUCCESS,
    Terms,
    add_modifiers,
    apply_formula,
    check,
    fighting,
)
from gyoji.games.machinewalker.rules.weapons import gear_bar, shooter, spend_round, weapon_bar

EVADE, PARRY, INTERCEPT, BLOCK = Defence
_EVADING = (Modified.DEFENCE, Modified.EVASION)


class Guard(Struct, frozen=True, tag="Guard"):
    """A defence, with the number of the gear that it uses."""

    how: Defence
    gear: int = 0


EVASION = Guard(EVADE)


class Blow(Struct):
    """A hit on its way. An area weapon's victims share one, and so one roll of damage."""

    attacker: str
    part: FittedPart
    dice: str
    critical: bool = False
    mark: Mark | None = None
    roll: Thrown | None = None

    def thrown(self, ref: Referee) -> Thrown:
        """Roll its damage, unless that has been rolled for another victim."""
        self.roll = self.roll or throw(ref, self.dice)
        return self.roll

    def clash(self, state: MachineWalkerState, subject: Unit | None, other: Unit | None) -> Clash:
        """Describe it for attributes, as one party has it."""
        attacker = state.units.get(self.attacker)  # a seat may not know who it is
        return Clash(
            subject=subject, other=other, attacker=attacker, part=self.part, critical=self.critical
        )

    def suffered_by(self, state: MachineWalkerState, victim: Unit) -> Clash:
        return self.clash(state, victim, state.units.get(self.attacker))

    @property
    def stopped_by(self) -> Grade:
        """The grade of defence that stops it (MW-62)."""
        return CRITICAL if self.critical else SUCCESS


def guards(state: MachineWalkerState, pilot: Unit, unit: Unit, part: FittedPart) -> list[Guard]:
    """List what a unit can try against this weapon.

    Without legs it cannot evade (MW-67), but has the rest (MW-68). A carrier only intercepts
    (MW-113).
    """
    if stalled(state, unit):
        return []
    found = [] if unit.compartments or crippled(unit) else [EVASION]
    stoppable = part.melee or Feature.INTERCEPTED in part.features
    for number, gear in enumerate(unit.gear):
        if (stoppable or gear.part.shield) and (how := _use_of(gear, part)):
            if unit.compartments:
                ready = how is INTERCEPT and weapon_bar(state, pilot, unit, gear) in ("", "fired")
            else:
                ready = not gear_bar(unit, gear)
            if ready:
                found.append(Guard(how, number))
    return found


def _use_of(gear: Gear, against: FittedPart) -> Defence | None:
    if gear.part.shield:
        return BLOCK
    if against.melee:
        return PARRY if gear.part.melee and Feature.UNARMED not in gear.part.features else None
    return INTERCEPT if Feature.INTERCEPTS in gear.part.features else None


def defender(state: MachineWalkerState, pilot: Unit, unit: Unit, guard: Guard) -> Unit:
    """Find who makes the check: on a carrier, the intercepting weapon's gunner."""
    return shooter(state, pilot, unit, unit.gear[guard.gear]) if guard.how is INTERCEPT else pilot


def guard_terms(
    state: MachineWalkerState, pilot: Unit, unit: Unit, guard: Guard, blow: Blow
) -> Terms:
    if guard.how is EVADE:
        terms = fighting(state, pilot, unit, Skill.MW_EVASION, Boost.DEFENCE)
        terms["mobility"] = unit.mobility
    elif guard.how is INTERCEPT:
        pilot = defender(state, pilot, unit, guard)
        terms = fighting(state, pilot, unit, Skill.MW_SHOOTING, Boost.DEFENCE)
        terms["machine"] = unit.shooting
    else:
        terms = fighting(state, pilot, unit, Skill.MW_MELEE, Boost.DEFENCE)
        if guard.how is PARRY:
            terms["machine"] = unit.melee
        else:
            terms["shield"] = state.options.shield_bonus
    terms["repeat"] = state.options.repeat_defence * unit.defences
    for stat in _EVADING if guard.how is EVADE else _EVADING[:1]:
        if stat in state.topics:
            clash = replace(blow.suffered_by(state, unit), defence=guard.how)
            add_modifiers(state, terms, clash, stat)
    base, machine = terms["base"], terms.get("mobility") or terms.get("machine", 0)
    rest = sum(terms.values()) - base - machine
    return apply_formula(terms, state.formulas.work_out("defence_total", base, machine, rest))


def likeliest(
    state: MachineWalkerState, pilot: Unit, unit: Unit, options: list[Guard], blow: Blow
) -> Guard | None:
    """Pick the defence with the highest target number."""
    if len(options) == 1:
        return options[0]
    return max(
        options,
        key=lambda guard: sum(guard_terms(state, pilot, unit, guard, blow).values()),
        default=None,
    )


def unasked_guard(state: MachineWalkerState, unit: Unit, blow: Blow) -> Guard | None:
    """Pick the defence that a unit makes when it is not asked."""
    pilot = driver(state, unit)
    return (
        likeliest(state, pilot, unit, guards(state, pilot, unit, blow.part), blow)
        if pilot
        else None
    )


def holds(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, guard: Guard, blow: Blow
) -> bool:
    """Roll a defence, and say whether it stops the blow. Evasion has criticals too (MW-62)."""
    terms = guard_terms(state, pilot, unit, guard, blow)
    if guard.how is not EVADE:
        show_gear(state, unit, unit.gear[guard.gear])
    if guard.how is INTERCEPT:
        spend_round(state, unit, unit.gear[guard.gear])
    unit.defences += 1
    grade = check(ref, state, defender(state, pilot, unit, guard), guard.how, terms)
    if guard.how is EVADE and state.rules.criticals:
        if grade is CRITICAL:
            unit.counter = blow.attacker
            ref.tell("counter", who=unit, bonus=state.options.counter_bonus)
        elif grade is FUMBLE and not unit.flying:
            unit.prone = True
            ref.tell("fell", who=unit)
    return grade >= blow.stopped_by
