"""Skills and weapon quirks that change an attack."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist import effects, grid
from gyoji.games.exorcist.blows import Blow
from gyoji.games.exorcist.checks import reaches
from gyoji.games.exorcist.field import vacant
from gyoji.games.exorcist.moments import AIMING, EVADED, LANDED, ROLLED, UNMAKE
from gyoji.games.exorcist.movement import put
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Quirk, Skill, Status

_NOT_FROM_ARTS = (Status.VEILED, Status.DAZZLED, Status.SEALED)


@ROLLED.on(Skill.SHARPSHOOTER)
def sharpshooter(ref: Referee, battle: Battle, blow: Blow) -> None:
    if blow.check and blow.mode.attack.ranged:
        blow.bonus += blow.check.roll.read(reaches, 5 if blow.focused else 6)


@AIMING.on(Skill.CHARGE)
def charge(battle: Battle, blow: Blow) -> None:
    turn, here = battle.turn, blow.attacker.at
    straight = (
        grid.is_straight(turn.origin, here) and grid.distance(turn.origin, here) == turn.moved
    )
    if blow.first and not blow.mode.attack.ranged and turn.moved >= 3 and straight:
        blow.bonus += 3


@AIMING.on(Quirk.SILVER)
def silver(battle: Battle, blow: Blow) -> None:
    blow.bonus += 3 * blow.target.sheet.kaii


@ROLLED.on(Quirk.QUICKDRAW)
def quickdraw(ref: Referee, battle: Battle, blow: Blow) -> None:
    if blow.check and not blow.attacker.has_drawn:
        blow.attacker.has_drawn = True
        blow.evasion_steps += 1 + blow.check.roll.read(reaches, 6)


@EVADED.on(Quirk.SUPPRESS)
def suppress(ref: Referee, battle: Battle, blow: Blow) -> None:
    if not battle.turn.suppressed:
        battle.turn.suppressed = True
        _strip_evasion(ref, blow.target)


@LANDED.on(Quirk.DRAIN)
def drain(ref: Referee, battle: Battle, blow: Blow) -> None:
    _strip_evasion(ref, blow.target)


def _strip_evasion(ref: Referee, unit: Unit) -> None:
    if unit.evasion:
        unit.evasion = max(0, unit.evasion - 2)
        ref.tell("evade.stripped", who=unit, left=unit.evasion)


@LANDED.on(Quirk.PULL)
def pull(ref: Referee, battle: Battle, blow: Blow) -> None:
    beside = grid.square(blow.attacker.at, 1) & vacant(battle)
    if beside and grid.distance(blow.attacker.at, blow.target.at) > 1:
        put(ref, battle, blow.target, grid.closest(beside, blow.target.at))


@LANDED.on(Quirk.SEAL)
def seal(ref: Referee, battle: Battle, blow: Blow) -> None:
    target = blow.target
    if blow.dealt:
        for status in [status for status in target.effects if status not in _NOT_FROM_ARTS]:
            effects.end(ref, battle, target, status)
        for unmake in UNMAKE.among([Art.SHAPING]):
            unmake(ref, battle, target)
        if target.omens:
            ref.tell("omen.faded", who=target, count=len(target.omens))
            target.omens = []
        effects.grant(ref, battle, target, Status.SEALED, blow.attacker, 1)
