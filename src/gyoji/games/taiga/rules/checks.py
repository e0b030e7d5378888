"""2D6 plus a stat: against a target number, or against another's roll."""

from collections.abc import Sequence
from typing import NamedTuple

from gyoji.dice.rolls import Roll
from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import TOTAL_PLUS, Modifier, tally
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import SPELLS, Grade, Skill, Stat, Status, Timing
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.situations import Throw
from gyoji.games.taiga.rules.standing import happen
from gyoji.games.taiga.rules.values import dice_of, on_any_roll
from gyoji.text.message import Msg

_RANK = {Grade.FUMBLE: 0, Grade.PLAIN: 1, Grade.CRITICAL: 2}


class Check(NamedTuple):
    """The result of a roll."""

    total: int
    grade: Grade


def roll_dice(ref: Referee, state: TaigaState, who: Warrior, dice: int) -> tuple[Roll, Grade]:
    """Roll and grade the dice of a total. All ones fumble; only two can be a critical (HR-19)."""
    roll = ref.roll(dice, 6)
    return roll, who.ruling or natural_grade(state, who, roll.total, dice)


def natural_grade(state: TaigaState, who: Warrior, total: int, dice: int) -> Grade:
    if formulas.fumble(state, who, None, total, dice):
        return Grade.FUMBLE
    return Grade.CRITICAL if formulas.critical(state, who, None, total, dice) else Grade.PLAIN


def after_roll(ref: Referee, state: TaigaState, throw: Throw) -> None:
    """Use up 応援, the GM's ruling and whatever else lasts for one roll."""
    who = throw.subject
    who.ruling = None
    who.effects.pop(Status.CHEER, None)
    happen(ref, state, Timing.ROLLED, throw)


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
    helped_by: Mode | None = None,
) -> Check:
    """Roll 2D6 plus a stat. Against the undiscovered it is secret, and uses up nothing."""
    throw = Throw(subject=who, other=next(iter(against), None), stat=stat, against=against)
    if helped_by:
        throw.sources = [(who, helped_by)]
        perform(Scope(WORDS, state, who, throw, helped_by, ref), helped_by.now)
    value = tally(
        stat, who.stats[stat], [*on_any_roll(state, throw, kit_of(state, who)), *modifiers]
    )
    unknown = [other for other in against if other.undiscovered and not who.undiscovered]
    roll, grade = roll_dice(ref, state, who, dice_of(state, who))
    total = formulas.check_total(state, who, ref, roll.total, value.value)
    shown = {"roll": roll, "value": value, "total": total, "remark": remark(grade)}
    ref.tell("checked", who=who, why=why, concerning=unknown, **shown)
    if not unknown:
        after_roll(ref, state, throw)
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


def fools(ref: Referee, state: TaigaState, caster: Warrior, target: Warrior) -> bool:
    """Roll the 精神 contest of an illusion. True if the target takes it as real (HR-87)."""
    if contest(ref, state, Skill.ILLUSION, (caster, Stat.SPIRIT), (target, Stat.SPIRIT)):
        return True
    ref.tell("saw_through", who=target)
    return False


def spells_on(who: Warrior) -> list[Status]:
    return [spell for spell in SPELLS if spell in who.effects]


def spell_penalties(state: TaigaState, who: Warrior) -> list[Modifier]:
    """What a warrior's active spells take off a roll to go unnoticed (HR-38)."""
    return [(TOTAL_PLUS, spell, -state.options.spell_penalty) for spell in spells_on(who)]
