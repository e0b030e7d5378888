"""Answers given one window ahead, so that an attack has one countdown for each of its rolls.

The window after the hit also takes 感情修正 for the dodge. The window after a failed dodge also
takes 絶対防御, and the life that the victim would give up. An early reaction stays unseen, and is
spent only if its window closes with no other reaction and things turn out as the table was
told.
"""

from gyoji.games.shinobigami.model.choices import EarlyReaction
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import DamageKind, Grade, OugiKind
from gyoji.games.shinobigami.rules import attacks, damage, ready_ougi
from gyoji.games.shinobigami.rules.conditions import extra_life


def at_stake(state: ShinobigamiState, hit: Check, victim: Ninja) -> Harm | None:
    """Foretell the harm of a hit. None if dice decide it, or if it waits among equal plots."""
    if state.simultaneous or hit.grade is Grade.SPECIAL:
        return None
    attacker = hit.subject
    harm = Harm(victim.id, attacker.id)
    for kind, amount in (point for blow in hit.ninpo.blows for point in blow.items()):
        if not isinstance(amount, int):
            return None
        if kind is not DamageKind.GROUP:
            harm.add(**{kind.name.lower(): amount})
    situation = Situation(attacker, victim, hit.within, harm)
    harm.adjust(attacks.damage_bonus(state, situation) + hit.extra_damage)
    return harm if harm.loss else None


def against_loss(
    state: ShinobigamiState, ninja: Ninja, dodge: Check, stake: Harm
) -> list[EarlyReaction]:
    """List what a ninja can commit to now, against the loss that a failed dodge will bring."""
    situation = Situation(dodge.subject, dodge.other, dodge.within, stake)
    found = [
        EarlyReaction(act) for act in ready_ougi.ready(state, ninja, OugiKind.GUARD, situation)
    ]
    if ninja is dodge.subject and not (stake.melee or extra_life(state, ninja)):
        found += [EarlyReaction(field) for field in damage.fields_to_lose(ninja, stake.ranged)]
    return found
