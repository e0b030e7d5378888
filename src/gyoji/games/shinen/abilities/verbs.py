"""What each verb does to its recipient, and what that is worth to them in points of life."""

from typing import Any

from msgspec.structs import replace

from gyoji.engine.abilities.effects import leave
from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinen.model import effects as verbs
from gyoji.games.shinen.model.cards import HAND_LIMIT
from gyoji.games.shinen.model.definitions import Card
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.terms import Condition, Duration, Stat
from gyoji.games.shinen.rules import damage, dreams, hands
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of, skill_named, spend_years
from gyoji.games.shinen.rules.powers import MOST_POINTS, source_of, within
from gyoji.text.message import Msg
from gyoji.text.typed import fold

AN_ACTION = 2.5  # or a card
A_DIE = 5.5
_STAT_WORTH = {Stat.EFFECT: 8, Stat.ABSORPTION: 3, Stat.FREE_ACTIONS: 5, Stat.CHECK: 2}

WORDS.stat_worth = lambda stat: _STAT_WORTH.get(stat, 1)


def _amount(at: Scope, verb: Any) -> int:
    return within(0, at.number(verb.amount), 999)


def _count(at: Scope, dealt: int) -> None:
    """Add damage to what the spell in hand has dealt, for its odds."""
    if at.situation and at.recipient is not at.me:
        at.situation.damage += dealt


@WORDS.verb(verbs.Modify)
def modify(at: Scope, verb: verbs.Modify) -> None:
    """A modifier that is given at a trigger, with no duration, lasts for the round."""
    leave(at, replace(verb, when="", on=None, whose="", lasts=Duration.ROUND))


def _strike_worth(at: Scope, verb: verbs.Strike) -> float:
    point = 3 if verb.mental else max(0.5, A_DIE - 0.8 * sum(at.recipient.layers))
    return -point * at.number(verb.effect)


@WORDS.verb(verbs.Strike, _strike_worth)
def strike(at: Scope, verb: verbs.Strike) -> None:
    if not at.recipient.out:
        effect, pierces = (
            within(0, at.number(n), MOST_POINTS) for n in (verb.effect, verb.pierces)
        )
        blow = Blow(at.me, at.recipient, effect, verb.mental, pierces, is_attack=False)
        at.ref.tell("effect.strikes", name=source_of(at), target=blow.target, blow=blow)
        _count(at, land(at.ref, at.state, blow))


@WORDS.verb(verbs.Wound, lambda at, verb: -_amount(at, verb))
def wound(at: Scope, verb: verbs.Wound) -> None:
    amount = _amount(at, verb)
    damage.wound(at.ref, at.recipient, *((0, amount) if verb.mental else (amount, 0)))
    _count(at, amount)


def _heal_worth(at: Scope, verb: verbs.Heal) -> float:
    """A point is worth more, the nearer they are to falling."""
    who = at.recipient
    left, most = (who.mind, who.sheet.max_mind) if verb.mental else (who.life, who.sheet.max_life)
    lost = within(0, most - left, most)
    return float(lost and min(lost, _amount(at, verb)) * 3 * lost / most)


@WORDS.verb(verbs.Heal, _heal_worth)
def heal(at: Scope, verb: verbs.Heal) -> None:
    who, amount = at.recipient, _amount(at, verb)
    if not (who.out and who.life <= 0):
        before = who.life + who.mind
        damage.heal(at.ref, who, *((0, amount) if verb.mental else (amount, 0)))
        key, left = ("effect.mind", who.mind) if verb.mental else ("effect.life", who.life)
        at.ref.tell(key, who=who, amount=who.life + who.mind - before, left=left)


def _fail(at: Scope, verb: verbs.Resist) -> float:
    """Count the recipient among those who failed. A bot takes it that they will."""
    name = fold(verb.name)
    at.bound[name] = [*(at.bound[name] or ()), at.recipient]
    return 0


@WORDS.verb(verbs.Resist, _fail)
def resist(at: Scope, verb: verbs.Resist) -> None:
    who, skill = at.recipient, skill_named(verb.skill)
    rating, target = rating_of(at.state, who, skill), at.number(verb.target)
    if who.out or not attempt(
        at.ref, at.state, Check(who, skill, rating, target, pass_or_fail=True)
    ):
        _fail(at, verb)


def _condition_worth(at: Scope, verb: verbs.Afflict | verbs.Relieve) -> float:
    who, starts = at.recipient, isinstance(verb, verbs.Afflict)
    if getattr(who, verb.condition.name.lower()) == starts:
        return 0
    good: float = -2 * AN_ACTION
    if verb.condition is Condition.BERSERK:  # from then on, only their mind can be broken
        good = max(-8, 8 - 5 * who.life / max(1, who.mind))
    return good if starts else -good


@WORDS.verb(verbs.Afflict, _condition_worth)
def afflict(at: Scope, verb: verbs.Afflict) -> None:
    if not at.recipient.out:
        damage.afflict(at.ref, at.recipient, verb.condition)


@WORDS.verb(verbs.Relieve, _condition_worth)
def relieve(at: Scope, verb: verbs.Relieve) -> None:
    if getattr(at.recipient, verb.condition.name.lower()):
        at.ref.tell("effect.relieved", who=at.recipient, condition=verb.condition)
        damage.relieve(at.ref, at.recipient, verb.condition)


def _drawn(at: Scope, verb: verbs.Draw) -> int:
    return min(_amount(at, verb), HAND_LIMIT - len(at.recipient.hand))


def _lost(at: Scope, verb: verbs.Discard | verbs.Steal) -> int:
    return min(_amount(at, verb), len(at.recipient.hand))


@WORDS.verb(verbs.Draw, lambda at, verb: AN_ACTION * _drawn(at, verb))
def draw(at: Scope, verb: verbs.Draw) -> None:
    hands.draw(at.ref, at.state, at.recipient, _drawn(at, verb), HAND_LIMIT)


@WORDS.verb(verbs.Discard, lambda at, verb: -AN_ACTION * _lost(at, verb))
def discard(at: Scope, verb: verbs.Discard) -> None:
    hands.give_up(at.ref, at.state, at.recipient, _lost(at, verb))


@WORDS.verb(verbs.Steal, lambda at, verb: -2 * AN_ACTION * _lost(at, verb))
def steal(at: Scope, verb: verbs.Steal) -> None:
    hands.steal(at.ref, at.state, at.me, at.recipient, _lost(at, verb))


@WORDS.verb(verbs.Hasten, lambda at, verb: AN_ACTION * at.number(verb.amount))
def hasten(at: Scope, verb: verbs.Hasten) -> None:
    who = at.recipient
    who.free = within(0, who.free + at.number(verb.amount), 99)
    at.ref.tell("effect.hastened", who=who, free=who.free)


@WORDS.verb(verbs.Corrode, lambda at, verb: -2 * min(_amount(at, verb), max(at.recipient.layers)))
def corrode(at: Scope, verb: verbs.Corrode) -> None:
    """SE-19, SE-20, SE-26."""
    who, amount = at.recipient, _amount(at, verb)
    before = who.layers
    hit = range(len(before)) if verb.every_layer else [before.index(max(before))]
    who.layers = [max(0, layer - amount) if n in hit else layer for n, layer in enumerate(before)]
    if any(who.layers):
        for n in (n for n in hit if who.layers[n] != before[n]):
            at.ref.tell("armour.corroded", who=who, before=before[n], after=who.layers[n])
            if not who.layers[n]:
                at.ref.tell("armour.layer_lost", who=who)
    elif any(before):
        at.ref.tell("armour.destroyed", who=who)


@WORDS.verb(verbs.Wear, lambda at, verb: -min(4, _amount(at, verb) / 5) * at.recipient.can_parry)
def wear(at: Scope, verb: verbs.Wear) -> None:
    """SE-21, SE-25."""
    who = at.recipient
    gear = "shield" if who.shield_hardness else "weapon"
    if before := getattr(who, f"{gear}_hardness"):
        setattr(who, f"{gear}_hardness", left := max(0, before - _amount(at, verb)))
        key = "gear.worn" if left else "gear.broken"
        at.ref.tell(key, who=who, what=Msg(f"gear.{gear}"), left=left)


@WORDS.verb(verbs.Age, lambda at, verb: -AN_ACTION * _amount(at, verb))
def age(at: Scope, verb: verbs.Age) -> None:
    spend_years(at.ref, at.recipient, _amount(at, verb), source_of(at))


@WORDS.verb(verbs.GainFate)
def gain_fate(at: Scope, verb: verbs.GainFate) -> None:
    dreams.gain_fate(at.ref, at.state, at.recipient)


@WORDS.verb(verbs.Dream)
def dream(at: Scope, verb: verbs.Dream) -> None:
    card = at.ability.number if isinstance(at.ability, Card) else 0
    target, bonus = at.state.options.dream_target, at.number(verb.amount)
    dreams.walk_dream(at.ref, at.state, at.recipient, target, bonus, card)
