"""An answer played out through the real rules, for the odds on its button."""

from typing import Any

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import attacks, checks, damage, ougi, reactions
from gyoji.games.shinobigami.moments import Attack, Check, Unleash, Use
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.conditions import bonus
from gyoji.games.shinobigami.ninpo.words import Stat
from gyoji.games.shinobigami.state import Fight, Harm


def _hold_harm(fight: Fight) -> None:
    """As among equal plots: the damage is counted, and the dice for its fields are spared."""
    fight.simultaneous, fight.held = True, []


def _dealt_by(fight: Fight, id_: str) -> list[Harm]:
    harms = [harm for harm in fight.held if harm.by == id_ != harm.victim]
    for harm in harms:
        if harm.is_damage:
            victim, moment = fight.fighter(harm.victim), damage.moment_of(fight, harm)
            harm.adjust(bonus(fight, victim, Stat.TAKEN, moment))
    return harms


def turn(id_: str, ref: Referee, fight: Fight, answer: Any) -> Outcome | None:
    """With several targets: whether any is hit, and the life that they lose between them."""
    act, boosts = reactions.unpack(answer)
    ninja = fight.fighter(id_)
    _hold_harm(fight)
    if isinstance(act, Use) and ninja.sheet.kit.ninpo[act.ninpo].rolls:
        return Outcome(using.use(ref, fight, ninja, act.ninpo))
    strikes = isinstance(act, Unleash) and ninja.sheet.ougi[act.ougi].kind in ougi.STRIKES
    if not (strikes or isinstance(act, Attack)):
        return None
    attacks.carry_out(ref, fight, ninja, act, boosts)
    harms = _dealt_by(fight, id_)
    return Outcome(bool(harms), sum(harm.loss for harm in harms))


def dodge(real: Check, id_: str, ref: Referee, fight: Fight, answer: Any) -> Outcome | None:
    """Only what is public of the real hit is carried over."""
    tries, boosts = reactions.unpack(answer)
    if not isinstance(tries, bool):
        return None
    attacker, target = fight.fighter(real.subject.id), fight.fighter(id_)
    hit = Check(attacker, target, attacker, real.sources, purpose=real.purpose, skill=real.skill)
    hit.grade, hit.extra_damage, hit.reply = real.grade, real.extra_damage, (tries, boosts)
    _hold_harm(fight)
    dodged = attacks.dodge_or_take(ref, fight, hit, target)
    return Outcome(dodged, sum(h.loss for h in _dealt_by(fight, attacker.id) if h.victim == id_))


def break_ougi(
    id_: str, user_id: str, place: int, ref: Referee, fight: Fight, answer: Any
) -> Outcome | None:
    tries, boosts = reactions.unpack(answer)
    if not tries:
        return None
    _hold_harm(fight)
    attempt = ougi.break_check(fight, fight.fighter(id_), fight.fighter(user_id), place)
    return Outcome(checks.make(ref, fight, attempt, boosts))
