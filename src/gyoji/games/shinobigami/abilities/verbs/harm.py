"""The verbs of damage, ailments and recovery."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinobigami.abilities.verbs.worths import SOME, always
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import WORDS
from gyoji.games.shinobigami.model.situations import Check, Targeted
from gyoji.games.shinobigami.model.state import Harm
from gyoji.games.shinobigami.model.terms import Ailment, DamageKind, InfoKind, Purpose
from gyoji.games.shinobigami.rules import ailments, damage, recovery

MOST_POINTS = 99


def points(at: Scope, amount: int | str) -> int:
    return max(0, min(MOST_POINTS, at.number(amount or 0)))


def _deal(at: Scope, **parts: object) -> None:
    """Deal harm to the recipient. On a hit, it joins the attack's own."""
    victim, situation, by = at.recipient, at.situation, at.user or at.me
    in_hand: Harm | None = situation and situation.harm
    joins = in_hand and in_hand.victim == victim.id and situation.other is victim
    drops = by is not victim or at.state.options.own_damage_drops
    harm = in_hand if in_hand and joins else Harm(victim.id, by.id, drops=drops)
    harm.add(**parts)
    if not joins:
        # Held harm is public, and a trait's definition is not.
        named = isinstance(at.ability, Ninpo) and not at.ability.is_trait
        damage.inflict(at.ref, at.state, harm, (at.ability,) if named else ())


def _worth_of_damage(at: Scope, verb: verbs.Damage | verbs.SetDamage) -> float:
    amounts = verb.points.items()
    return -sum(points(at, n) * (SOME if kind is DamageKind.GROUP else 1) for kind, n in amounts)


@WORDS.verb(verbs.Damage, _worth_of_damage)
def deal_damage(at: Scope, verb: verbs.Damage) -> None:
    amounts = {kind.name.lower(): points(at, amount) for kind, amount in verb.points.items()}
    if any(amounts.values()):
        _deal(at, **amounts)
    elif list(verb.points.values()) == [0]:  # it counts as damage all the same
        _deal(at, kind=next(iter(verb.points)))


def _worth_of_setting(at: Scope, verb: verbs.SetDamage) -> float:
    harm = at.situation and at.situation.harm
    if not harm:
        return 0
    saved = sum(getattr(harm, kind.name.lower()) - points(at, n) for kind, n in verb.points.items())
    return float(saved if at.state.allied(at.recipient, at.state.fighter(harm.victim)) else -saved)


@WORDS.verb(verbs.SetDamage, _worth_of_setting)
def set_damage(at: Scope, verb: verbs.SetDamage) -> None:
    if harm := at.situation and at.situation.harm:
        amounts = {kind.name.lower(): points(at, amount) for kind, amount in verb.points.items()}
        for kind, amount in amounts.items():
            setattr(harm, kind, amount)


@WORDS.verb(verbs.Afflict, always(-SOME))
def afflict(at: Scope, verb: verbs.Afflict) -> None:
    if verb.own_ailment:
        _deal(at, own_ailments=(verb.own_ailment,))
    elif ailment := at.value(verb.ailment, Ailment) if verb.ailment else ailments.roll(at.ref):
        _deal(at, ailments=(ailment,))


@WORDS.verb(verbs.Sakanagi, always(-SOME))
def sakanagi(at: Scope, verb: verbs.Sakanagi) -> None:
    _deal(at, sakanagi=True)


@WORDS.verb(verbs.PayLife, lambda at, verb: -points(at, verb.amount))
def pay_life(at: Scope, verb: verbs.PayLife) -> None:
    damage.pay_life(at.ref, at.state, at.recipient, points(at, verb.amount))


def _worth_of_healing(at: Scope, verb: verbs.Heal) -> float:
    who = at.recipient
    return float(min(points(at, verb.amount), len(who.lost) + who.extra_lost))


@WORDS.verb(verbs.Heal, _worth_of_healing)
def heal(at: Scope, verb: verbs.Heal) -> None:
    recovery.recover(at.ref, at.state, at.recipient, points(at, verb.amount), cures=False)


@WORDS.verb(verbs.Cure, lambda at, verb: SOME * ailments.any_held(at.recipient))
def cure(at: Scope, verb: verbs.Cure) -> None:
    amount = points(at, verb.amount)
    if not (verb.ailment or verb.named):
        recovery.recover(at.ref, at.state, at.recipient, amount, heals=False)
        return
    wanted = [at.value(verb.ailment, Ailment)] if verb.ailment else []
    wanted += at.value(verb.named, list[str]) if verb.named else []
    for ailment in ailments.held(at.recipient):
        if amount and ailment in wanted:
            ailments.cure(at.ref, at.recipient, ailment, amount)


def _worth_of_redirecting(at: Scope, verb: verbs.Redirect) -> float:
    """Passing it to an enemy is good for whoever passes it; within a side, nothing changes."""
    subject = at.situation and at.situation.subject
    return 0 if subject is None or at.state.allied(subject, at.recipient) else -1


@WORDS.verb(verbs.Redirect, _worth_of_redirecting)
def redirect(at: Scope, verb: verbs.Redirect) -> None:
    """Turn the harm, the hit, the check or the ambush in hand on the recipient."""
    situation, who = at.situation, at.recipient
    if situation.harm:
        situation.harm.victim = who.id
    elif isinstance(situation, Targeted):
        situation.subject = who
    elif not isinstance(situation, Check):
        situation.other = situation.other if who is situation.subject else who
    elif situation.purpose is Purpose.INFORMATION:
        kinds = at.value(verb.info, list[InfoKind]) if verb.info else situation.things
        pieces = (info for kind in kinds[:1] for info in information.pieces(at.state, who, kind))
        if any(information.lacks(at.state, situation.subject, info) for info in pieces):
            situation.other, situation.things = who, list(kinds[:1])
