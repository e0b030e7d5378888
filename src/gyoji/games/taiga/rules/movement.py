"""Changing rows, and the traps that wait there."""

from gyoji.engine.abilities.scope import Situation
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import Stat, Timing
from gyoji.games.taiga.rules.attack import connects
from gyoji.games.taiga.rules.checks import fools, natural_grade, remark
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.field import path, place, reveal
from gyoji.games.taiga.rules.situations import Blow
from gyoji.games.taiga.rules.standing import happen


def walk(
    ref: Referee, state: TaigaState, who: Warrior, row: int, carried: Warrior | None = None
) -> None:
    """Move toward a row, with anyone carried. A trap on the way stops the move there."""
    if not who.flying:
        row = next((at for at in path(who.row, row) if _traps_in(state, who, at)), row)
    ref.tell("moved", who=who, start=row_name(who.row), row=row_name(row))
    if carried:
        ref.tell("carried", who=who, ally=carried)
        place(ref, state, carried, row)
    arrive(ref, state, who, row)
    happen(ref, state, Timing.MOVED, Situation(subject=who))


def arrive(ref: Referee, state: TaigaState, who: Warrior, row: int) -> None:
    """Put a warrior in a row, and spring its enemy traps if they are on the ground (HR-69)."""
    place(ref, state, who, row)
    if not who.flying:
        for trap in _traps_in(state, who, row):
            if who.up and trap in state.traps:
                _spring(ref, state, trap, who)


def _traps_in(state: TaigaState, who: Warrior, row: int) -> list[Trap]:
    return [trap for trap in state.traps if trap.row == row and trap.side != who.side]


def _spring(ref: Referee, state: TaigaState, trap: Trap, who: Warrior) -> None:
    """Fire a trap, as an attack by nobody."""
    state.traps.remove(trap)
    reveal(ref, state, who)
    ref.tell("trap_sprung", who=who, row=row_name(trap.row))
    if trap.illusory and not fools(ref, state, state.fighter(trap.setter), who):
        return
    roll = ref.roll(2, 6)
    grade = natural_grade(state, who, roll.total, 2)
    blow = Blow(stat=Stat.AGILITY, total=roll.total + trap.power, unseen_trap=not trap.found)
    ref.tell("trap_rolled", roll=roll, power=trap.power, total=blow.total, remark=remark(grade))
    if connects(ref, blow, grade):
        withstand(ref, state, blow, [who])
