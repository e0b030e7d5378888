"""What a blow does, for the odds on a button.

What follows the damage, such as ejection, is not played, unless attributes take part in the blow.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.dice.formula import throw
from gyoji.dice.rolls import conclude, rejoin
from gyoji.engine.abilities.standing import changed
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.crew import driver, occupants
from gyoji.games.machinewalker.model.language import (
    Attribute,
    Duration,
    Harm,
    Trigger,
    Wound,
)
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Grade
from gyoji.games.machinewalker.model.weapon_dice import points_of
from gyoji.games.machinewalker.rules.actions import use_attribute
from gyoji.games.machinewalker.rules.acts import HOLES, Act, Do, unit_of
from gyoji.games.machinewalker.rules.attack import AFTER_A_BLOW, damage_changes, defend_with, strike
from gyoji.games.machinewalker.rules.attributes import actions_of, general_attributes, holders
from gyoji.games.machinewalker.rules.checks import Grading, grade_of, grading_of, roll_check
from gyoji.games.machinewalker.rules.damage import (
    BODY,
    armour_at,
    exposed_marks,
    level_at,
    levels_dealt,
    marks,
)
from gyoji.games.machinewalker.rules.defence import (
    Blow,
    Guard,
    defender,
    guard_terms,
    unasked_guard,
)
from gyoji.games.machinewalker.rules.weapon_actions import breach_at, fire_at, roll_to_hit

# A victim scores the levels taken, plus this if hit at all. No sum of levels comes near it.
_HIT = 1000


MISS = Outcome(success=False)
_IN_A_BLOW = (Trigger.DEFENDING, Trigger.STRUCK, Trigger.HITTING, *AFTER_A_BLOW)


def try_spot(
    pilot_id: str, act: Act, ref: Referee, state: MachineWalkerState, cell: Cell | None
) -> Outcome | None:
    """Play an attack on a place out. It has no odds unless the enemies in reach are known."""
    if cell is None or state.options.by_hand:
        return None
    pilot = state.fighter(pilot_id)
    if act.do in HOLES:
        return breach_at(ref, state, pilot, act, cell)
    side, distance = unit_of(state, pilot).side, state.field.distance
    near = [unit for unit in state.afield() if unit.side != side and distance(cell, unit.at) <= 2]
    if not near or any(state.is_closed(unit, pilot.seat) for unit in near):
        return None
    if blast := fire_at(ref, state, pilot, act, cell):
        enemies = [victim for victim in blast.victims if victim.side != side]
        return _try_blow(ref, state, blast.blow, enemies)
    return MISS


def try_act(pilot_id: str, ref: Referee, state: MachineWalkerState, act: Act) -> Outcome | None:
    """Play an attack on a unit out, against its likeliest defence."""
    if act.do not in (Do.ATTACK, Do.USE) or not act.target or state.options.by_hand:
        return None
    pilot, target = state.fighter(pilot_id), state.units[act.target]
    if state.is_closed(target, pilot.seat):
        return None  # its defence is not known
    if act.do is Do.USE:
        return _try_attribute(ref, state, pilot, act, target)
    blow = roll_to_hit(ref, state, pilot, unit_of(state, pilot), act, target)
    return _try_blow(ref, state, blow, [target]) if blow else MISS


def _try_attribute(
    ref: Referee, state: MachineWalkerState, pilot: Unit, act: Act, target: Unit
) -> Outcome | None:
    """Play an attribute's action out, if it can do damage. It succeeds if it does."""
    unit, before = unit_of(state, pilot), _levels_on(state, target)
    if not any(isinstance(e, Harm | Wound) for e in actions_of(state, unit)[act.gear or 0].effects):
        return None
    use_attribute(ref, state, pilot, unit, act)
    levels = max(0, _levels_on(state, target) - before)
    return Outcome(levels > 0, levels)


def _levels_on(state: MachineWalkerState, unit: Unit) -> int:
    crew = (person for person in occupants(state, unit) if not unit.out)
    own = sum(level_at(unit, mark) for mark in (BODY, *marks(unit)))
    return own + max((person.damage for person in crew), default=0)


def _sets_effects_off(state: MachineWalkerState, blow: Blow) -> bool:
    """Say whether a blow might do more than its numbers say, and so has to be played in full."""
    for unit in () if state.topics.isdisjoint(_IN_A_BLOW) else holders(state):
        if any(mark.effect.on in _IN_A_BLOW for mark in unit.marks):
            return True
        in_use = blow.part.while_in_use if unit.id == blow.attacker else ()
        if any(map(_changes_a_blow, (*general_attributes(state, unit), *in_use))):
            return True
    return False


def _changes_a_blow(ability: Attribute) -> bool:
    """Say whether it acts in a blow by itself. A mark that it leaves afterwards changes nothing."""
    return not ability.is_optional and any(
        moment in _IN_A_BLOW and not (effect.is_left and moment in AFTER_A_BLOW)
        for moment, effects in ability.timed.items()
        for effect in effects
    )


def _try_blow(ref: Referee, state: MachineWalkerState, blow: Blow, enemies: list[Unit]) -> Outcome:
    if _sets_effects_off(state, blow):
        before = sum(_levels_on(state, enemy) for enemy in enemies)
        hits = [strike(ref, state, blow, enemy, asking=False) for enemy in enemies]
        return Outcome(any(hits), max(0, sum(_levels_on(state, e) for e in enemies) - before))
    guarded = [(enemy, unasked_guard(state, enemy, blow)) for enemy in enemies]
    return blow_outcome(ref, state, blow, guarded)


def try_guard(
    blow: Blow, unit_id: str, ref: Referee, state: MachineWalkerState, guard: Guard | None
) -> Outcome:
    """Play a defence out. It succeeds if it stops the blow; the damage is the defender's."""
    unit = state.fighter(unit_id)
    if _sets_effects_off(state, blow):
        before = _levels_on(state, unit)
        hit = defend_with(ref, state, replace(blow, roll=None), unit, guard)
        return _defended(hit, max(0, _levels_on(state, unit) - before) if hit else 0)
    return blow_outcome(ref, state, blow, [(unit, guard)], _defended)


def _defended(hit: bool, levels: int) -> Outcome:
    return Outcome(not hit, levels)


def blow_outcome(
    ref: Referee,
    state: MachineWalkerState,
    blow: Blow,
    victims: Sequence[tuple[Unit, Guard | None]],
    outcome: Callable[[bool, int], Outcome] = Outcome,
) -> Outcome:
    """End a trial with the `outcome` of whether anyone is hit, and of the levels taken in all."""
    if Duration.ATTACK not in state.topics:  # or else an earlier roll may have left a modifier
        rejoin(ref, blow.critical, [unit.id for unit, _ in victims])
    takings = [_taking(state, blow, unit) for unit, _ in victims]
    stops = [_stopper(state, blow, unit, guard) for unit, guard in victims]

    def total(ref: Referee) -> int:
        points = points_of(throw(ref, blow.dice))  # one roll for them all
        levels = [taking(points) for taking in takings]
        rejoin(ref, levels)
        scores = [partial(_score, *victim) for victim in zip(stops, levels, strict=True)]
        return conclude(ref, scores, int)

    return conclude(
        ref, [total] if victims else [], lambda sum_: outcome(sum_ >= _HIT, sum_ % _HIT)
    )


def _taking(state: MachineWalkerState, blow: Blow, unit: Unit) -> Callable[[int], list[int]]:
    """Make the function from a damage roll to the levels at each place where it could land."""
    changes, clash = damage_changes(state, blow, unit), blow.suffered_by(state, unit)
    places = [blow.mark] if blow.mark else exposed_marks(state, unit)
    armours = [(mark, armour_at(state, unit, mark, clash)) for mark in places]

    def levels(roll: int) -> list[int]:
        points = max(0, changed(roll, changes))
        harms = bool(blow.part.formula)
        return [harms * levels_dealt(state, unit, mark, points, armour) for mark, armour in armours]

    return levels


def _stopper(
    state: MachineWalkerState, blow: Blow, unit: Unit, guard: Guard | None
) -> Callable[[Referee], bool]:
    """Make the roll that says whether a defence stops the blow."""
    pilot = driver(state, unit)
    if not (pilot and guard):
        return lambda ref: False
    ruling = defender(state, pilot, unit, guard).ruling
    if ruling is not None:
        return lambda ref: ruling >= blow.stopped_by
    against = grading_of(state, sum(guard_terms(state, pilot, unit, guard, blow).values()))
    return lambda ref: roll_check(ref, state).read(_reaches, blow.stopped_by, against)


def _reaches(faces: tuple[int, ...], grade: Grade, against: Grading) -> bool:
    return grade_of(faces, against) >= grade


def _score(stops: Callable[[Referee], bool], levels: list[int], ref: Referee) -> int:
    return 0 if stops(ref) else _HIT + ref.pick(levels)
