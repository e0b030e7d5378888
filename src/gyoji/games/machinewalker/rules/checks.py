"""The percentile check, and the modifiers that many checks share."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from gyoji.dice.rolls import Roll
from gyoji.engine.abilities.standing import changed
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.body import is_prone
from gyoji.games.machinewalker.model.book import label_of, shipped_stat_of
from gyoji.games.machinewalker.model.crew import level, posted, shown_as
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    GUIDED,
    ON_FOOT,
    Boost,
    Grade,
    Role,
)
from gyoji.games.machinewalker.rules.attributes import Clash, modifiers
from gyoji.text.message import Msg

BY = "by "
FUMBLE, FAILURE, SUCCESS, CRITICAL = Grade
_machine_skills = itemgetter(*ON_FOOT)
_IN_PERSON = ("endure", "life", "eject", "treat")


class Terms(dict[str, int]):
    """The terms of a target number. Each is the message `term.<key>`, or `BY` an attribute."""

    __slots__ = ()

    def label(self) -> Msg:
        return _working(tuple(self.items()))


# All that a roll is held against: the formulas, the target number, and the bounds of the grades.
type Grading = tuple[Formulas, int, int, int]


def grading_of(state: MachineWalkerState, target: int) -> Grading:
    return state.formulas, target, state.options.critical_up_to, state.options.fumble_from


@lru_cache(maxsize=1 << 15)
def grade_of(faces: tuple[int, ...], grading: Grading) -> Grade:
    """Grade a check's roll."""
    formulas, *numbers = grading
    for name, grade in (("critical", CRITICAL), ("fumble", FUMBLE), ("success", SUCCESS)):
        if formulas.work_out(name, sum(faces), *numbers):
            return grade
    return FAILURE


def roll_check(ref: Referee, state: MachineWalkerState) -> Roll:
    return ref.roll(*state.formulas.dice_of_a_check)


def skill_value(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str) -> int:
    stat = pilot.stats.get(pilot.stat_of.get(skill) or shipped_stat_of().get(skill, ""), 0)
    rank = level(state, pilot, unit, skill)
    return state.formulas.work_out("skill_value", stat, rank, state.options.per_level)


def bare(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str) -> Terms:
    """Give the terms of a check that wounds do not hinder: the acting pilot's abilities (MW-44)."""
    terms = Terms()
    terms["base"] = skill_value(state, pilot, unit, skill)
    if unit.effects or pilot.effects:
        terms["boost"] = _boost(pilot, unit, Boost.CHECKS)
    if Modified.CHECKS in state.topics:
        add_modifiers(state, terms, Clash(subject=unit, skill=skill), Modified.CHECKS)
    return terms


def add_modifiers(state: MachineWalkerState, terms: Terms, clash: Clash, stat: Modified) -> None:
    """Add a term for each attribute that changes a check of the subject's."""
    for change in modifiers(state, clash.subject, stat, clash):
        total, key = sum(terms.values()), BY + change.source
        terms[key] = terms.get(key, 0) + changed(total, [change]) - total


def ordinary(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str) -> Terms:
    """Give the terms of most checks: `bare`, less damage and any want of workers (MW-106)."""
    terms = bare(state, pilot, unit, skill)
    if unit.damage:
        terms["damage"] = _hurt(state, unit)
    if pilot.damage and pilot is not unit:
        terms["wounded"] = _hurt(state, pilot)
    if unit.workers and len(posted(state, unit, Role.WORKER)) < unit.workers:
        terms["short_handed"] = state.options.short_handed
    return terms


def fighting(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str, boost: Boost) -> Terms:
    """Give the terms to hit or to defend. On foot, a walker's skill gives way to its match."""
    terms = ordinary(state, pilot, unit, ON_FOOT.get(skill, skill) if pilot is unit else skill)
    if is_prone(unit):
        terms["prone"] = state.options.prone_penalty
    if unit.effects or pilot.effects:
        terms["boost"] += _boost(pilot, unit, boost)
        terms["guided"] = _boost(pilot, unit, GUIDED[boost])
    lacking = unit.proficiency - sum(_machine_skills(pilot.skills))
    if lacking > 0:
        terms["unskilled"] = state.options.unskilled * ((lacking + 1) // 2)
    return terms


def _hurt(state: MachineWalkerState, unit: Unit) -> int:
    heavy, mortal = state.options.heavy_damage, state.options.mortal_damage
    return state.formulas.work_out("wound_penalty", unit.damage, heavy, mortal)


def _boost(pilot: Unit, unit: Unit, boost: Boost) -> int:
    bearers = (unit,) if pilot is unit else (unit, pilot)
    return sum(bearer.effects[boost].amount for bearer in bearers if boost in bearer.effects)


def apply_formula(terms: Terms, total: int) -> Terms:
    """Add a term for whatever the table's formula makes of a total."""
    terms["formula"] = total - sum(terms.values())
    return terms


@lru_cache(maxsize=4096)
def _working(terms: tuple[tuple[str, int], ...]) -> Msg:
    shown = [
        Msg("term.named", name=name.removeprefix(BY), value=value)
        if name.startswith(BY)
        else Msg(f"term.{name}", value=value)
        for name, value in terms
        if value
    ]
    target = sum(value for _, value in terms)
    return Msg("working", target=target, terms=shown)


def judge(state: MachineWalkerState, pilot: Unit, roll: Roll, terms: Terms) -> Grade:
    """Grade a roll, unless the GM has decided this pilot's next check."""
    if pilot.ruling is not None:
        ruled, pilot.ruling = pilot.ruling, None
        return ruled
    return roll.read(grade_of, grading_of(state, sum(terms.values())))


def check(
    ref: Referee, state: MachineWalkerState, pilot: Unit, purpose: str | Msg, terms: Terms
) -> Grade:
    """Roll a check and log it, under the name `check.<purpose>`. `by_hand` asks the GM instead."""
    who = pilot if purpose in _IN_PERSON else shown_as(state, pilot)
    what = _name_of(purpose)
    if state.options.by_hand:
        values: dict[str, object] = {"who": who, "what": what}
        grade = ref.ask(
            state.gm, lambda: One("grade", list(Grade), values=values, fallback=SUCCESS)
        )
        ref.tell("decided", who=who, what=what, grade=grade)
        return grade
    roll = roll_check(ref, state)
    grade = judge(state, pilot, roll, terms)
    for name in terms if state.story.closed else ():
        if name.startswith(BY):
            state.show_ability(state.outermost(pilot), name.removeprefix(BY))
    ref.tell("checked", who=who, roll=roll, what=what, working=terms, grade=grade)
    return grade


@lru_cache(maxsize=256)
def _name_of(purpose: str | Msg) -> Msg:
    return Msg(f"check.{purpose}") if isinstance(purpose, str) else purpose


def check_skill(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str, modifier: int
) -> Grade:
    """Check any skill, for a purpose that the rules do not know."""
    terms = ordinary(state, pilot, unit, skill)
    terms["modifier"] = modifier
    return check(ref, state, pilot, Msg("check.skill", skill=label_of(skill)), terms)


class Effort(NamedTuple):
    """One side of an opposed check. The greater wins, and a tie goes to the passive side."""

    grade: Grade
    margin: int


def effort(state: MachineWalkerState, pilot: Unit, roll: Roll, terms: Terms) -> Effort:
    """Grade one side's roll in an opposed check."""
    margin = state.formulas.work_out("margin", roll.total, sum(terms.values()))
    return Effort(judge(state, pilot, roll, terms), margin)
