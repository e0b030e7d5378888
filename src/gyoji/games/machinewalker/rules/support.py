"""Information: command support, sensors against stealth, and telling a species by its signs."""

from gyoji.engine.effects import Effect, turn_start
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.crew import awake
from gyoji.games.machinewalker.model.sight import in_sight
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    GUIDED,
    SPECIAL,
    Boost,
    Kind,
    Modification,
    Skill,
)
from gyoji.games.machinewalker.rules.checks import (
    SUCCESS,
    Effort,
    check,
    effort,
    ordinary,
    roll_check,
)
from gyoji.games.machinewalker.rules.secrecy import introduce
from gyoji.text.message import Msg

STEALTH_PENALTY = -10


def command(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, boost: Boost) -> None:
    """Check 指揮/戦術 to give the whole side a bonus until its next phase (MW-61)."""
    pilot.commanded.append(boost)
    if check(ref, state, pilot, "command", ordinary(state, pilot, unit, Skill.COMMAND)) < SUCCESS:
        return
    bonus = state.options.command_bonus
    for ally in state.standing():
        if ally.side == unit.side and not ally.aboard:
            ally.effects[GUIDED[boost]] = Effect(turn_start(unit.side), amount=bonus)
    ref.tell("commands", who=pilot, boost=boost, bonus=bonus)


def detect(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit) -> None:
    """Roll once against each hidden enemy in sight (MW-48), harder for its stealth (MW-33).

    Only the GM sees the working against an enemy.
    """
    terms = ordinary(state, pilot, unit, Skill.DETECTION)
    roll = roll_check(ref, state)
    ref.tell("searches", who=pilot, working=terms, roll=roll)
    ruling, found = pilot.ruling, False
    for foe in state.afield():
        if foe.hidden and foe.side != unit.side and in_sight(state, unit, foe):
            radar = Kind.PERSON not in (unit.kind, foe.kind)
            terms["radar"] = state.options.radar_bonus if radar else 0
            terms["stealth"] = STEALTH_PENALTY * foe.modifications.count(Modification.STEALTH)
            pilot.ruling = ruling
            seeking = effort(state, pilot, roll, terms)
            ref.whisper([state.gm], "searches_for", who=foe, working=terms, grade=seeking.grade)
            if _beats_concealment(ref, state, seeking, foe):
                foe.hidden, found = False, True
                state.drop_caches()  # it may be a building
                introduce(ref, state)
                ref.tell("found", who=foe, at=state.field.name(foe.at))
    pilot.ruling = None
    if not found:
        ref.tell("finds_nothing", who=pilot)


def _beats_concealment(
    ref: Referee, state: MachineWalkerState, seeking: Effort, unit: Unit
) -> bool:
    for hider in awake(state, unit)[:1]:
        terms, roll = ordinary(state, hider, unit, Skill.CONCEALMENT), roll_check(ref, state)
        hiding = effort(state, hider, roll, terms)
        shown = {"what": Msg("check.hide"), "working": terms, "grade": hiding.grade}
        ref.whisper([state.gm, hider], "checked", who=hider, roll=roll, **shown)
        return seeking > hiding
    return seeking.grade >= SUCCESS


def examine(
    ref: Referee, state: MachineWalkerState, examiner: Unit, subject: Unit, *, hiding: bool
) -> None:
    """Look for the signs of a species: 索敵/感知, against 隠蔽 if they are being hidden (MW-13)."""
    terms = ordinary(state, examiner, examiner, Skill.DETECTION)
    if hiding:
        roll = roll_check(ref, state)
        ref.tell("searches", who=examiner, working=terms, roll=roll)
        noticed = _beats_concealment(ref, state, effort(state, examiner, roll, terms), subject)
    else:
        terms["plain_sign"] = state.options.sign_bonus
        noticed = check(ref, state, examiner, "detect", terms) >= SUCCESS
    sign = _sign(subject) if noticed else "none"
    ref.whisper([examiner, state.gm], f"sign.{sign}", who=subject)


def _sign(person: Unit) -> str:
    """Name what gives a species away: a connector or serial (MW-12), or colours (MW-11)."""
    if person.species in SPECIAL:
        return person.species.name.lower()
    return "colours" if person.sheet.person and person.sheet.person.unearthly_colours else "none"
