"""What a blow does, for the odds on a button.

Nothing here changes the battle, and what follows the damage, such as ejection, is not played.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gyoji.dice.formula import throw
from gyoji.dice.rolls import conclude, rejoin
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.crew import driver
from gyoji.games.machinewalker.model.formulas import points_of
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Grade
from gyoji.games.machinewalker.rules.acts import HOLES, Act, Do, unit_of
from gyoji.games.machinewalker.rules.checks import bounds, grade_of
from gyoji.games.machinewalker.rules.damage import exposed_marks, levels_dealt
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


def try_spot(
    pilot_id: str, act: Act, ref: Referee, state: MachineWalkerState, cell: Cell | None
) -> Outcome | None:
    """Play an attack on a place out. It has no odds unless the enemies in reach are known."""
    if cell is None:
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
    if act.do is not Do.ATTACK:
        return None
    pilot, target = state.fighter(pilot_id), state.units[act.target]
    if state.is_closed(target, pilot.seat):
        return None  # its defence is not known
    blow = roll_to_hit(ref, state, pilot, unit_of(state, pilot), act, target)
    return _try_blow(ref, state, blow, [target]) if blow else MISS


def _try_blow(ref: Referee, state: MachineWalkerState, blow: Blow, enemies: list[Unit]) -> Outcome:
    guarded = [(enemy, unasked_guard(state, enemy, blow.part)) for enemy in enemies]
    return blow_outcome(ref, state, blow, guarded)


def try_guard(
    blow: Blow, unit_id: str, ref: Referee, state: MachineWalkerState, guard: Guard | None
) -> Outcome:
    """Play a defence out. It succeeds if it stops the blow; the damage is the defender's."""
    return blow_outcome(ref, state, blow, [(state.fighter(unit_id), guard)], _defended)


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
    rejoin(ref, blow.critical, [unit.id for unit, _ in victims])
    marks = [[blow.mark] if blow.mark else exposed_marks(state, unit) for unit, _ in victims]
    stops = [_stopper(state, blow, unit, guard) for unit, guard in victims]

    def total(ref: Referee) -> int:
        points = points_of(throw(ref, blow.dice))  # one roll for them all
        levels = [
            [levels_dealt(state, unit, mark, points) for mark in each]
            for (unit, _), each in zip(victims, marks, strict=True)
        ]
        rejoin(ref, levels)
        scores = [partial(_score, *victim) for victim in zip(stops, levels, strict=True)]
        return conclude(ref, scores, int)

    return conclude(
        ref, [total] if victims else [], lambda sum_: outcome(sum_ >= _HIT, sum_ % _HIT)
    )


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
    against = bounds(state, guard_terms(state, pilot, unit, guard))
    return lambda ref: ref.roll(1, 100).read(_reaches, blow.stopped_by, against)


def _reaches(faces: tuple[int, ...], grade: Grade, against: tuple[int, int, int]) -> bool:
    return grade_of(faces, *against) >= grade


def _score(stops: Callable[[Referee], bool], levels: list[int], ref: Referee) -> int:
    return 0 if stops(ref) else _HIT + ref.pick(levels)
