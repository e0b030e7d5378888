"""Information: command support, sensors against stealth, and telling a species by its signs."""

from gyoji.engine.effects import Effect, turn_start
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.checks import SUCCESS, Effort, check, effort, ordinary, working
from gyoji.games.machinewalker.crew import awake
from gyoji.games.machinewalker.secrecy import report
from gyoji.games.machinewalker.sight import in_sight
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import (
    GUIDED,
    SPECIAL,
    Boost,
    Kind,
    Modification,
    Skill,
)
from gyoji.text.message import Msg

STEALTH_PENALTY = -10


def command(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, boost: Boost) -> None:
    pilot.commanded.append(boost)
    if check(ref, battle, pilot, "command", ordinary(battle, pilot, unit, Skill.COMMAND)) < SUCCESS:
        return
    bonus = battle.options.command_bonus
    for ally in battle.standing():
        if ally.side == unit.side and not ally.aboard:
            ally.effects[GUIDED[boost]] = Effect(turn_start(unit.side), amount=bonus)
    report(ref, battle, pilot, "commands", boost=boost, bonus=bonus)


def detect(ref: Referee, battle: Battle, pilot: Unit, unit: Unit) -> None:
    """One roll against each hidden enemy in sight. Only the GM sees the working of a miss."""
    terms = ordinary(battle, pilot, unit, Skill.DETECTION)
    roll = ref.roll(1, 100)
    report(ref, battle, pilot, "searches", working=working(terms), roll=roll)
    ruling, found = pilot.ruling, False
    for foe in battle.afield():
        if foe.hidden and foe.side != unit.side and in_sight(battle, unit, foe):
            radar = Kind.PERSON not in (unit.kind, foe.kind)
            terms["radar"] = battle.options.radar_bonus if radar else 0
            terms["stealth"] = STEALTH_PENALTY * foe.modifications.count(Modification.STEALTH)
            pilot.ruling = ruling
            seeking = effort(battle, pilot, roll, terms)
            ref.whisper(
                [battle.gm], "searches_for", who=foe, working=working(terms), grade=seeking.grade
            )
            if _beats_concealment(ref, battle, seeking, foe):
                foe.hidden, found = False, True
                report(ref, battle, foe, "found", at=battle.field.name(foe.at))
    pilot.ruling = None
    if not found:
        report(ref, battle, pilot, "finds_nothing")


def _beats_concealment(ref: Referee, battle: Battle, seeking: Effort, unit: Unit) -> bool:
    for hider in awake(battle, unit)[:1]:
        terms, roll = ordinary(battle, hider, unit, Skill.CONCEALMENT), ref.roll(1, 100)
        hiding = effort(battle, hider, roll, terms)
        shown = {"what": Msg("check.hide"), "working": working(terms), "grade": hiding.grade}
        ref.whisper([battle.gm, hider], "checked", who=hider, roll=roll, **shown)
        return seeking > hiding
    return seeking.grade >= SUCCESS


def examine(ref: Referee, battle: Battle, examiner: Unit, subject: Unit, *, hiding: bool) -> None:
    terms = ordinary(battle, examiner, examiner, Skill.DETECTION)
    if hiding:
        roll = ref.roll(1, 100)
        report(ref, battle, examiner, "searches", working=working(terms), roll=roll)
        noticed = _beats_concealment(ref, battle, effort(battle, examiner, roll, terms), subject)
    else:
        terms["plain_sign"] = battle.options.sign_bonus
        noticed = check(ref, battle, examiner, "detect", terms) >= SUCCESS
    sign = _sign(subject) if noticed else "none"
    ref.whisper([examiner, battle.gm], f"sign.{sign}", who=subject)


def _sign(person: Unit) -> str:
    if person.species in SPECIAL:
        return person.species.name.lower()
    return "colours" if person.sheet.person and person.sheet.person.unearthly_colours else "none"
