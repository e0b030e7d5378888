"""Answers given one window ahead, so that an attack has one countdown for each of its rolls.

The window after the hit also takes 感情修正 for the dodge. The window after a failed dodge also
takes 絶対防御, and the life that the victim would give up. A pledge stays unseen, and is spent only
if its window closes with no other reaction and things turn out as the table was told.
"""

from __future__ import annotations

from gyoji.games.shinobigami import damage, ougi
from gyoji.games.shinobigami.moments import Check, Moment, Pledge, Pledges
from gyoji.games.shinobigami.ninpo.conditions import bonus, extra_life
from gyoji.games.shinobigami.ninpo.words import Stat
from gyoji.games.shinobigami.state import Fight, Harm, Ninja
from gyoji.games.shinobigami.terms import Grade, OugiKind

_GUARD, _SPECIAL, _DAMAGE = OugiKind.GUARD, Grade.SPECIAL, Stat.DAMAGE


def at_stake(fight: Fight, hit: Check, victim: Ninja) -> Harm | None:
    """The life that a hit will cost, unless dice decide that or it waits among equal plots."""
    if fight.simultaneous or hit.grade is _SPECIAL:
        return None
    attacker = hit.subject
    harm = Harm(victim.id, attacker.id)
    for blow in hit.sources[0].blows:
        harm.melee += blow.melee
        harm.ranged += blow.ranged
    moment = Moment(attacker, victim, attacker, hit.sources, harm)
    if extra := bonus(fight, attacker, _DAMAGE, moment) + hit.extra_damage:
        harm.adjust(extra)
    return harm if harm.loss else None


def against_loss(fight: Fight, ninja: Ninja, dodge: Check, stake: Harm) -> list[Pledge]:
    found = []
    if _GUARD in ninja.sheet.ougi_by_kind:
        moment = Moment(dodge.subject, dodge.foe, dodge.foe, dodge.sources, stake)
        found += [Pledge(act) for act in ougi.ready(fight, ninja, _GUARD, moment)]
    if ninja is dodge.subject and not (stake.melee or extra_life(fight, ninja)):
        found += [Pledge(field) for field in damage.fields_to_lose(ninja, stake.ranged)]
    return found


def binding(dodge: Check | None, harm: Harm) -> Pledges | None:
    """None if the harm is not what was foretold, so that everyone is asked afresh."""
    if dodge and (stake := dodge.stake) and harm.victim == stake.victim and harm.loss <= stake.loss:
        return dodge.pledges
    return None
