"""What a blow does, for the odds on a button.

Nothing here changes the battle, and what follows the damage, such as ejection, is not played.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gyoji.dice.formula import throw
from gyoji.dice.rolls import conclude, rejoin
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.checks import bounds, grade_of
from gyoji.games.machinewalker.combat.damage import exposed_marks, levels_dealt
from gyoji.games.machinewalker.combat.defence import Blow, Guard, defender, guard_terms
from gyoji.games.machinewalker.crew import driver
from gyoji.games.machinewalker.formulas import points_of
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Grade

# A victim scores the levels taken, plus this if hit at all. No sum of levels comes near it.
_HIT = 1000


def reckon(
    ref: Referee,
    battle: Battle,
    blow: Blow,
    victims: Sequence[tuple[Unit, Guard | None]],
    outcome: Callable[[bool, int], Outcome] = Outcome,
) -> Outcome:
    """Ends a trial with the `outcome` of whether anyone is hit, and of the levels taken in all."""
    rejoin(ref, blow.critical, [unit.id for unit, _ in victims])
    marks = [[blow.mark] if blow.mark else exposed_marks(unit) for unit, _ in victims]
    stops = [_stopper(battle, blow, unit, guard) for unit, guard in victims]

    def total(ref: Referee) -> int:
        points = points_of(throw(ref, blow.dice))  # one roll for them all
        levels = [
            [levels_dealt(battle, unit, mark, points) for mark in each]
            for (unit, _), each in zip(victims, marks, strict=True)
        ]
        rejoin(ref, levels)
        scores = [partial(_score, *victim) for victim in zip(stops, levels, strict=True)]
        return conclude(ref, scores, int)

    return conclude(
        ref, [total] if victims else [], lambda sum_: outcome(sum_ >= _HIT, sum_ % _HIT)
    )


def _stopper(
    battle: Battle, blow: Blow, unit: Unit, guard: Guard | None
) -> Callable[[Referee], bool]:
    pilot = driver(battle, unit)
    if not (pilot and guard):
        return lambda ref: False
    ruling = defender(battle, pilot, unit, guard).ruling
    if ruling is not None:
        return lambda ref: ruling >= blow.stopped_by
    against = bounds(battle, guard_terms(battle, pilot, unit, guard))
    return lambda ref: ref.roll(1, 100).read(_reaches, blow.stopped_by, against)


def _reaches(faces: tuple[int, ...], grade: Grade, against: tuple[int, int, int]) -> bool:
    return grade_of(faces, *against) >= grade


def _score(stops: Callable[[Referee], bool], levels: list[int], ref: Referee) -> int:
    return 0 if stops(ref) else _HIT + ref.pick(levels)
