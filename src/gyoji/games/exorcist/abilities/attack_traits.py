"""Skills and weapon quirks that change an attack."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import vacant
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Quirk, Skill, Status
from gyoji.games.exorcist.rules import effects
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.checks import reaches
from gyoji.games.exorcist.rules.moments import AIMING, EVADED, LANDED, ROLLED, UNMAKE
from gyoji.games.exorcist.rules.movement import put

_NOT_FROM_ARTS = (Status.VEILED, Status.DAZZLED, Status.SEALED)


@ROLLED.on(Skill.SHARPSHOOTER)
def sharpshooter(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """A shot that shows a 6, or a 5 under 攻撃集中, deals 1 more."""
    if blow.check and blow.mode.attack.ranged:
        blow.bonus += blow.check.roll.read(reaches, 5 if blow.focused else 6)


@AIMING.on(Skill.CHARGE)
def charge(state: ExorcistState, blow: Blow) -> None:
    """斬り込み: the first melee attack after a straight move of 3 or more deals 3 more."""
    turn, here = state.turn, blow.attacker.at
    straight = (
        grid.is_straight(turn.origin, here) and grid.distance(turn.origin, here) == turn.moved
    )
    if blow.first and not blow.mode.attack.ranged and turn.moved >= 3 and straight:
        blow.bonus += 3


@AIMING.on(Quirk.SILVER)
def silver(state: ExorcistState, blow: Blow) -> None:
    blow.bonus += 3 * blow.target.sheet.kaii


@ROLLED.on(Quirk.QUICKDRAW)
def quickdraw(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """抜き撃ち: the fight's first shot is a step harder to evade, or two on a 6."""
    if blow.check and not blow.attacker.has_drawn:
        blow.attacker.has_drawn = True
        blow.evasion_steps += 1 + blow.check.roll.read(reaches, 6)


@EVADED.on(Quirk.SUPPRESS)
def suppress(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """Evading the shot costs two more evasion dice, once a turn."""
    if not state.turn.suppressed:
        state.turn.suppressed = True
        _strip_evasion(ref, blow.target)


@LANDED.on(Quirk.DRAIN)
def drain(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    _strip_evasion(ref, blow.target)


def _strip_evasion(ref: Referee, unit: Unit) -> None:
    if unit.evasion:
        unit.evasion = max(0, unit.evasion - 2)
        ref.tell("evade.stripped", who=unit, left=unit.evasion)


@LANDED.on(Quirk.PULL)
def pull(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """Bring the target next to the attacker."""
    beside = grid.square(blow.attacker.at, 1) & vacant(state)
    if beside and grid.distance(blow.attacker.at, blow.target.at) > 1:
        put(ref, state, blow.target, grid.closest(beside, blow.target.at))


@LANDED.on(Quirk.SEAL)
def seal(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """Damage ends what arts gave the target, and bars their activation checks for a round."""
    target = blow.target
    if blow.dealt:
        for status in [status for status in target.effects if status not in _NOT_FROM_ARTS]:
            effects.end(ref, state, target, status)
        for unmake in UNMAKE.among([Art.SHAPING]):
            unmake(ref, state, target)
        if target.omens:
            ref.tell("omen.faded", who=target, count=len(target.omens))
            target.omens = []
        effects.grant(ref, state, target, Status.SEALED, blow.attacker, 1)
