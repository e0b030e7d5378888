"""Changing rows, and the traps that wait there."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.attack import connects, fools
from gyoji.games.taiga.checks import natural_grade, remark
from gyoji.games.taiga.defence import withstand
from gyoji.games.taiga.field import path, place, reveal, row_name
from gyoji.games.taiga.moments import Blow
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight, Trap, Warrior
from gyoji.games.taiga.terms import Stat


def walk(ref: Referee, fight: Fight, who: Warrior, row: int) -> None:
    """A trap on the way stops the move there."""
    if fight.traps and not who.flying:
        row = next((at for at in path(who.row, row) if _traps_in(fight, who, at)), row)
    if ref.watched:
        report(ref, fight, who, "moved", start=row_name(who.row), row=row_name(row))
    arrive(ref, fight, who, row)


def arrive(ref: Referee, fight: Fight, who: Warrior, row: int) -> None:
    place(ref, fight, who, row)
    if fight.traps and not who.flying:
        for trap in _traps_in(fight, who, row):
            if who.up and trap in fight.traps:
                _spring(ref, fight, trap, who)


def _traps_in(fight: Fight, who: Warrior, row: int) -> list[Trap]:
    return [trap for trap in fight.traps if trap.row == row and trap.side != who.side]


def _spring(ref: Referee, fight: Fight, trap: Trap, who: Warrior) -> None:
    fight.traps.remove(trap)
    reveal(ref, fight, who)
    ref.tell("trap_sprung", who=who, row=row_name(trap.row))
    if trap.illusory and not fools(ref, fight, fight.fighter(trap.setter), who):
        return
    roll = ref.roll(2, 6)
    grade = natural_grade(roll.total, 2)
    blow = Blow(None, Stat.AGILITY, total=roll.total + trap.power, unseen_trap=not trap.found)
    ref.tell("trap_rolled", roll=roll, power=trap.power, total=blow.total, remark=remark(grade))
    if connects(ref, blow, grade):
        withstand(ref, fight, blow, [who])
