"""The percentile check, and the modifiers that many checks share."""

from collections.abc import Mapping
from typing import NamedTuple

from gyoji.dice.rolls import Roll
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.body import is_prone
from gyoji.games.machinewalker.model.crew import level, posted, shown_as
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    GUIDED,
    HEAVY,
    MORTAL,
    ON_FOOT,
    STAT_OF,
    Boost,
    Grade,
    Role,
    Skill,
)
from gyoji.text.message import Msg

# The terms of a target number, each named by the message `term.<key>`.
type Terms = dict[str, int]

FUMBLE, FAILURE, SUCCESS, CRITICAL = Grade
_IN_PERSON = ("endure", "life", "eject", "treat")


def grade_of(faces: tuple[int, ...], target: int, critical_up_to: int, fumble_from: int) -> Grade:
    """Grade a percentile roll against its target number."""
    if faces[0] <= critical_up_to:
        return CRITICAL
    return FUMBLE if faces[0] >= fumble_from else SUCCESS if faces[0] <= target else FAILURE


def bare(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: Skill) -> Terms:
    """Give the terms of a check that wounds do not hinder: the acting pilot's abilities (MW-44)."""
    skilled = state.options.per_level * level(state, pilot, unit, skill)
    return {
        "base": pilot.stats[STAT_OF[skill]] + skilled,
        "boost": _boost(pilot, unit, Boost.CHECKS),
    }


def ordinary(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: Skill) -> Terms:
    """Give the terms of most checks: `bare`, less damage and any want of workers (MW-106)."""
    terms = bare(state, pilot, unit, skill)
    if unit.damage >= HEAVY:
        terms["damage"] = _hurt(state, unit)
    if pilot.damage >= HEAVY and pilot is not unit:
        terms["wounded"] = _hurt(state, pilot)
    if unit.workers and len(posted(state, unit, Role.WORKER)) < unit.workers:
        terms["short_handed"] = state.options.short_handed
    return terms


def fighting(
    state: MachineWalkerState, pilot: Unit, unit: Unit, skill: Skill, boost: Boost
) -> Terms:
    """Give the terms to hit or to defend. `skill` is the walker's; on foot its match is used."""
    terms = ordinary(state, pilot, unit, ON_FOOT[skill] if pilot is unit else skill)
    if is_prone(unit):
        terms["prone"] = state.options.prone_penalty
    terms["boost"] += _boost(pilot, unit, boost)
    terms["guided"] = _boost(pilot, unit, GUIDED[boost])
    lacking = unit.proficiency - sum(pilot.skills[each] for each in ON_FOOT)
    if lacking > 0:
        terms["unskilled"] = state.options.unskilled * ((lacking + 1) // 2)
    return terms


def _hurt(state: MachineWalkerState, unit: Unit) -> int:
    return state.options.mortal_damage if unit.damage >= MORTAL else state.options.heavy_damage


def _boost(pilot: Unit, unit: Unit, boost: Boost) -> int:
    bearers = (unit,) if pilot is unit else (unit, pilot)
    return sum(bearer.effects[boost].amount for bearer in bearers if boost in bearer.effects)


def working(terms: Mapping[str, int]) -> Msg:
    """Spell a target number out for the log."""
    shown = [Msg(f"term.{name}", value=value) for name, value in terms.items() if value]
    return Msg("working", target=sum(terms.values()), terms=shown)


def bounds(state: MachineWalkerState, terms: Terms) -> tuple[int, int, int]:
    """Give the three numbers that `grade_of` holds a roll against."""
    return sum(terms.values()), state.options.critical_up_to, state.options.fumble_from


def judge(state: MachineWalkerState, pilot: Unit, roll: Roll, terms: Terms) -> Grade:
    """Grade a roll, unless the GM has decided this pilot's next check."""
    if pilot.ruling is not None:
        ruled, pilot.ruling = pilot.ruling, None
        return ruled
    return roll.read(grade_of, *bounds(state, terms))


def check(
    ref: Referee, state: MachineWalkerState, pilot: Unit, purpose: str, terms: Terms
) -> Grade:
    """Roll a check and log it, under the name `check.<purpose>`."""
    roll = ref.roll(1, 100)
    grade = judge(state, pilot, roll, terms)
    who = pilot if purpose in _IN_PERSON else shown_as(state, pilot)
    shown = {"what": Msg(f"check.{purpose}"), "working": working(terms), "grade": grade}
    ref.tell("checked", who=who, roll=roll, **shown)
    return grade


class Effort(NamedTuple):
    """One side of an opposed check. The greater wins, and a tie goes to the passive side."""

    grade: Grade
    margin: int


def effort(state: MachineWalkerState, pilot: Unit, roll: Roll, terms: Terms) -> Effort:
    """Grade one side's roll in an opposed check."""
    return Effort(judge(state, pilot, roll, terms), sum(terms.values()) - roll.total)
