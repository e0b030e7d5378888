"""What a definition is expected to gain, by what each of its verbs would do."""

from collections.abc import Callable
from typing import Any

from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.worth import worth
from gyoji.games.exorcist.abilities.verbs import MOST_TIMES, blow_of, bounded, pool_of
from gyoji.games.exorcist.bot.gain import Guard, gain_of, harm, passes, reserve, target_of
from gyoji.games.exorcist.bot.plans import danger, improvement, offence, over, with_effect
from gyoji.games.exorcist.model import grid, verbs
from gyoji.games.exorcist.model.completion import library
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.words import WORDS, Aim, Attribute, When
from gyoji.games.exorcist.rules import aiming
from gyoji.games.exorcist.rules.damage import level, most
from gyoji.games.exorcist.rules.targets import best_centre

POINTS = 10  # of life, the language's unit of worth, to a whole fighter
HURT = 0.65  # the share of a pool below which it is worth restoring
STATUS = 0.3  # what a 状態 is worth when it is ended

# In points, for one more of each. Any other is fixed, and so weighed through the profile.
_ATTRIBUTES = {
    Attribute.MOVE: 0.1,
    Attribute.EVASION: 0.3,
    Attribute.ARMOUR: 0.6,
    Attribute.SPIRIT_CUT: 0.4,
    Attribute.CAST_DICE: 0.1,
    Attribute.ATTACK_DICE: 0.3,
    Attribute.ATTACK_STEPS: -0.6,
    Attribute.DAMAGE: 0.7,
    Attribute.SPIRIT_DAMAGE: 0.8,
    Attribute.EVASION_STEPS: -0.5,
    Attribute.DAMAGE_TAKEN: -0.8,
}
WORDS.stat_worth = lambda attribute: _ATTRIBUTES.get(attribute, 0)


class OwnTurn(Situation, kw_only=True):
    """The bot's turn, within which it weighs a use."""

    action: float  # the gain from the best use of the attack


def may_gain(state: ExorcistState, me: Unit, used: Definition) -> bool:
    """Rule out at a glance healing with nobody hurt in reach, and harm with no foe in reach."""
    if used.aim is Aim.NOBODY or not (used.only_heals or used.only_harms):
        return True
    for other in state.fighters:
        if not other.out and (other.side == me.side) == used.only_heals:
            it = other.profile
            matters = used.only_harms or other.hp < HURT * it.hp or other.mp < HURT * it.mp
            if matters and grid.distance(me.at, other.at) <= used.reach + used.radius:
                return True
    return False


def urgency(unit: Unit, pool: Pool) -> float:
    """How much it matters to restore a pool, from 0 to 1."""
    return max(0, min(1, 4 * (HURT - level(unit, pool) / most(unit, pool))))


def weigh(at: Scope, action: float) -> float:
    """The gain from a use that is aimed as its prompts would propose."""
    used, act, me = at.ability, at.situation, at.me
    act.within = OwnTurn(action=action)
    if used.aim is Aim.SQUARE:
        act.centre = best_centre(at.state, me, aiming.squares(at), used.radius)
        at.targets = aiming.covered(at, act.centre)
    elif used.aim is Aim.AROUND:
        at.targets = aiming.usual_targets(at, me.at)
    elif used.aim is Aim.SHARED:
        at.targets = sorted(aiming.in_reach(at), key=lambda it: grid.distance(me.at, it.at))[:1]
        act.shares = {target.id: aiming.share_count(at) for target in at.targets}
    if used.aim is not Aim.NOBODY and not at.targets:
        return 0
    gain = worth(at) / POINTS
    if gain and used.resist and at.targets and at.targets[0].sheet.evades:
        gain *= 1 - passes(*aiming.resistance(at, at.targets[0]))
    return gain


def _weighs[F: Callable[[Scope, Any], float]](verb: type) -> Callable[[F], F]:
    """Register the good that a verb does its recipient, as a share of a fighter."""

    def register(gain: F) -> F:
        doing = WORDS.verbs[verb]
        WORDS.verbs[verb] = doing._replace(worth=lambda at, each: POINTS * gain(at, each))
        return gain

    return register


@_weighs(verbs.Damage)
def _damage(at: Scope, verb: verbs.Damage) -> float:
    target = target_of(at.state, at.recipient)
    target = target if verb.evadable else target._replace(evasion=0)
    return -gain_of(at.state, blow_of(at, verb), target) * bounded(at, verb.times, MOST_TIMES)


@_weighs(verbs.Heal)
def _heal(at: Scope, verb: verbs.Heal) -> float:
    unit, pool = at.recipient, pool_of(at, verb)
    healed = min(bounded(at, verb.amount), most(unit, pool) - level(unit, pool))
    return healed * urgency(unit, pool) / reserve(unit, pool)


@_weighs(verbs.Lose)
def _lose(at: Scope, verb: verbs.Lose) -> float:
    unit = at.recipient
    guard = Guard(level(unit, verb.pool), 0, reserve(unit, verb.pool))
    return -harm("0", bounded(at, verb.amount), guard)


@_weighs(verbs.ShiftEvasion)
def _shift_evasion(at: Scope, verb: verbs.ShiftEvasion) -> float:
    dice = max(-at.recipient.evasion, at.number(verb.amount)) * at.recipient.sheet.evades
    return float(dice * _ATTRIBUTES[Attribute.EVASION] / POINTS)


@_weighs(verbs.Grant)
def _grant(at: Scope, verb: verbs.Grant) -> float:
    """Weigh a 状態 on a copy of its bearer who has it, and add what it does as turns begin."""
    state, unit, status = at.state, at.recipient, library(at.state)[verb.status]
    if status.name in unit.effects:
        return 0
    twin = with_effect(state, unit, status.name, bounded(at, verb.amount))
    if twin.profile.controlled > unit.profile.controlled:
        return -2 * offence(state, unit)  # their blow is not struck for their side, but against it
    turn = at.happening(OwnTurn)
    if turn and unit is at.me and at.ability.aim is Aim.NOBODY:
        gain = improvement(state, unit, twin, turn.action)
    else:
        gain = _change(at, twin)
    upkeep = status.timed.get(When.TURN_START, ())
    upkeep = [each for each in upkeep if not isinstance(each, verbs.Grant)]
    rounds = bounded(at, verb.rounds, 5) or 5
    later = worth(Scope(WORDS, state, twin, None, status), upkeep) / POINTS if upkeep else 0
    return gain * over(rounds) + later * (rounds - 1)


def _change(at: Scope, twin: Any) -> float:
    """How much more a copy of the recipient stands to gain in a round, and less to lose."""
    state, unit = at.state, at.recipient
    before, after = unit.profile, twin.profile
    gain = 0.0
    if after.kit.standing or after.twice or after.move != before.move or after.main != before.main:
        gain += offence(state, twin) - offence(state, unit)
    if after.kit.standing or target_of(state, twin) != target_of(state, unit):
        gain += danger(state, unit) - danger(state, twin)
    return gain


def _ending(at: Scope, statuses: list[str]) -> float:
    book = at.recipient.sheet.book
    return sum(STATUS if book[status].bane else -STATUS for status in statuses)


@_weighs(verbs.End)
def _end(at: Scope, verb: verbs.End) -> float:
    return _ending(at, [status for status in verb.statuses if status in at.recipient.effects])


@_weighs(verbs.Unravel)
def _unravel(at: Scope, verb: verbs.Unravel) -> float:
    unit = at.recipient
    return _ending(at, [status for status in unit.effects if not unit.sheet.book[status].mundane])


@_weighs(verbs.Lure)
def _lure(at: Scope, verb: verbs.Lure) -> float:
    return 0 if at.recipient.lure is not None else -offence(at.state, at.recipient)
