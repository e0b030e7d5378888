"""2D6 plus a stat: against a target number, or against another's roll."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from gyoji.dice.rolls import Roll
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import SPELLS, Grade, Stat, Status
from gyoji.games.taiga.rules.modifiers import TOTAL_PLUS, Modifier, tally
from gyoji.games.taiga.rules.values import on_any_roll
from gyoji.text.message import Msg

_RANK = {Grade.FUMBLE: 0, Grade.PLAIN: 1, Grade.CRITICAL: 2}


class Check(NamedTuple):
    """The result of a roll."""

    total: int
    grade: Grade


def natural_grade(total: int, dice: int) -> Grade:
    """Grade the dice. All ones fumble, and only two dice can be a critical (HR-19)."""
    if total == dice:
        return Grade.FUMBLE
    return Grade.CRITICAL if total == 12 else Grade.PLAIN


def throw(ref: Referee, who: Warrior, dice: int) -> tuple[Roll, Grade]:
    """Roll and grade the dice of a total. This uses up 応援 and the GM's ruling."""
    roll = ref.roll(dice, 6)
    grade = who.ruling or natural_grade(roll.total, dice)
    who.ruling = None
    who.effects.pop(Status.CHEER, None)
    return roll, grade


def remark(grade: Grade) -> Msg | str:
    """The log's note on a critical or a fumble."""
    return "" if grade is Grade.PLAIN else Msg("remark", grade=grade)


def roll_check(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    stat: Stat,
    why: object,
    against: Sequence[Warrior] = (),
    modifiers: Sequence[Modifier] = (),
) -> Check:
    """Roll 2D6 plus a stat. Against the undiscovered it is secret, and uses up nothing."""
    value = tally(stat, who.stats[stat], [*on_any_roll(state, who, stat, against), *modifiers])
    unknown = [other for other in against if other.undiscovered and not who.undiscovered]
    roll, grade = throw(ref, deepcopy(who) if unknown else who, 2)
    total = roll.total + value.value
    shown = {"roll": roll, "value": value, "total": total, "remark": remark(grade)}
    ref.tell("checked", who=who, why=why, concerning=unknown, **shown)
    return Check(total, grade)


def reaches(check: Check, target: int) -> bool:
    """Whether a check succeeds against a target number."""
    return check.grade is Grade.CRITICAL or (check.grade is Grade.PLAIN and check.total >= target)


def beats(initiator: Check, other: Check) -> bool:
    """Whether the initiator wins a contest. A tie goes to them."""
    if initiator.grade is Grade.FUMBLE:
        return False
    return (_RANK[initiator.grade], initiator.total) >= (_RANK[other.grade], other.total)


def contest(
    ref: Referee,
    state: TaigaState,
    why: object,
    initiator: tuple[Warrior, Stat],
    resister: tuple[Warrior, Stat],
    modifiers: Sequence[Modifier] = (),
) -> tuple[Check, Check] | None:
    """Roll a contest, and return both checks if the initiator wins.

    The modifiers are the resister's.
    """
    (me, my_stat), (them, their_stat) = initiator, resister
    mine = roll_check(ref, state, me, my_stat, why, [them])
    theirs = roll_check(ref, state, them, their_stat, Msg("why.resist"), [me], modifiers)
    won, unknown = beats(mine, theirs), [who for who in (me, them) if who.undiscovered]
    ref.tell("contest_won", who=me if won else them, concerning=unknown)
    return (mine, theirs) if won else None


def spells_on(who: Warrior) -> list[Status]:
    return [spell for spell in SPELLS if spell in who.effects]


def spell_penalties(state: TaigaState, who: Warrior) -> list[Modifier]:
    """What a warrior's active spells take off a roll to go unnoticed (HR-38)."""
    return [(TOTAL_PLUS, spell, -state.options.spell_penalty) for spell in spells_on(who)]
