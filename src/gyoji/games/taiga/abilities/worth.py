"""What each verb is worth to its recipient, in HP, for a bot."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.verbs import Modify
from gyoji.engine.abilities.worth import worth
from gyoji.games.taiga.abilities.steadiness import OF_DAMAGE, is_steady, notes_on
from gyoji.games.taiga.model.shelf import status_modes
from gyoji.games.taiga.model.state import Warrior
from gyoji.games.taiga.model.terms import Procedure, Role, Status, Value
from gyoji.games.taiga.model.verbs import (
    WORDS,
    Afflict,
    AnyEffect,
    Conjure,
    Cure,
    Damage,
    Heal,
    Special,
)
from gyoji.games.taiga.rules.situations import Blow, Clash
from gyoji.games.taiga.rules.values import damage_value

FELLING = 6  # what downing someone is worth, on top of their last HP
TURN = 3  # what a turn, or one attack, is worth
_LIKELY_ROUNDS = 3  # that are left of a fight
_LOSE_A_TURN = (Status.STUNNED, Status.COWED, Status.RECOIL)
_OF_A_POINT = {Value.TAKEN: -0.5, Value.INITIATIVE: 0.05, Value.REACH: 0.2, Value.DISCOUNT: 0}
# A bot does not hide, fly, ride or shop, and so finds no worth in those.
_OF_A_PROCEDURE = {Procedure.FLURRY: 2 * TURN, Procedure.SHAPESHIFT: TURN}

WORDS.stat_worth = lambda value: _OF_A_POINT.get(value, 0.5)  # about half of all attacks hit


def loss(damage: float, hp: int) -> float:
    """What damage costs its victim. Any beyond their HP is wasted."""
    return max(0, damage) if damage < hp else hp + FELLING


def menace(who: Warrior) -> float:
    """How much a warrior's HP matters: about 1, and more for the strong and the skilled."""
    return (max(who.stats.values()) + len(who.uses) + 3) / 10


def of_healing(at: Scope, verb: Heal) -> float:
    """Healing is worth more as someone nears the ground, and most if it raises them."""
    who: Warrior = at.recipient
    hp = min(who.most_hp, who.hp + at.number(verb.amount))
    if who.hp <= 0:
        return hp + FELLING if hp > 0 else 0
    return (hp - who.hp) * (1 - who.hp / who.most_hp)


def of_damage(at: Scope, verb: Damage) -> float:
    return -loss(at.number(verb.amount), at.recipient.hp) * menace(at.recipient)


def _of_status(at: Scope, status: Status, amount: int, rounds: int) -> float:
    who: Warrior = at.recipient
    if status in _LOSE_A_TURN:
        return -TURN * menace(who)
    if status is Status.POISON:
        return -amount * min(_LIKELY_ROUNDS, rounds or _LIKELY_ROUNDS)
    notes, each_round = notes_on(at.state, who, OF_DAMAGE), 0.0
    for mode in status_modes(status):
        if mode not in notes or not is_steady(mode):
            notes[mode] = worth(Scope(WORDS, at.state, who, None, mode))
        each_round += notes[mode]
        for effect in mode.now if amount else ():
            each_round += amount * WORDS.stat_worth(effect.topic) * isinstance(effect, Modify)
    return each_round * min(_LIKELY_ROUNDS, rounds or 1) * menace(who)


def of_affliction(at: Scope, verb: Afflict) -> float:
    if verb.status in at.recipient.effects:
        return 0
    return _of_status(at, verb.status, at.number(verb.amount), at.number(verb.rounds))


def of_cure(at: Scope, verb: Cure) -> float:
    effect = at.recipient.effects.get(verb.status)
    return -_of_status(at, verb.status, effect.amount, 0) if effect else 0


def of_helper(at: Scope, verb: Conjure) -> float:
    return at.number(verb.hp) / (2 if verb.role is Role.BARRIER else 1)


def _impending(at: Scope) -> tuple[Clash, Blow, int] | None:
    """Give the hit that is about to land, with its damage."""
    clash, blow = at.happening(Clash), at.happening(Blow)
    return (clash, blow, damage_value(at.state, blow, clash).value) if clash and blow else None


def of_evading(at: Scope, verb: object) -> float:
    return loss(hit[2], hit[0].target.hp) if (hit := _impending(at)) else 0


def of_reflecting(at: Scope, verb: object) -> float:
    if not (hit := _impending(at)):
        return 0
    clash, blow, damage = hit
    returned = loss(blow.total - clash.total, blow.by.hp) if blow.by else 0
    return loss(damage, clash.target.hp) + returned


def of_covering(at: Scope, verb: object) -> float:
    """Between two who would both stay up, the healthier takes it."""
    if not (hit := _impending(at)):
        return 0
    damage, theirs, mine = hit[2], hit[0].target.hp, int(at.recipient.hp)
    return loss(damage, theirs) - loss(damage, mine) + (mine - theirs) / 100


def of_procedure(at: Scope, verb: Special) -> float:
    if verb.procedure in (Procedure.SOFTEN, Procedure.STAY_UP):
        return of_evading(at, verb)
    return _OF_A_PROCEDURE.get(verb.procedure, 0)


def may_be_worth(effect: AnyEffect) -> bool:
    """Whether an effect of a turn could be worth anything."""
    return not isinstance(effect, Special) or effect.procedure in _OF_A_PROCEDURE
