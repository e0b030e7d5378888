"""An attack: its hit check, the dodge check, and what lands."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.dice.formula import throw
from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Attack, Flashback
from gyoji.games.shinobigami.model.ninpo.words import Duration, Rule, Stat, Trigger
from gyoji.games.shinobigami.model.situations import Action, Check, Situation, Targeted
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import AILMENTS, DamageKind, Grade, OugiKind, Purpose
from gyoji.games.shinobigami.rules import (
    checks,
    costs,
    damage,
    effects,
    knowledge,
    moments,
    ready_ougi,
    targeting,
    using,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import is_under, kit, modified

ALWAYS_DODGE = "always_dodge"


def attack(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Attack, boosts: Sequence[Act] = ()
) -> bool:
    """Make an attack with a learned ninpo (SG-13). False if the attacker backs out of aiming it.

    The hit check uses its designated skill (SG-18). A failure ends the attack (SG-20).
    """
    ninpo = kit(state, ninja).ninpo[act.ninpo]
    near = (
        [state.fighter(act.target)] if act.target else targeting.attack_targets(state, ninja, ninpo)
    )
    paying = Action.of(ninja, ninpo)
    paying.cost = using.choose_cost(ref, state, ninja, ninpo)
    if (targets := targeting.aim(ref, state, ninja, ninpo, near, paying)) is None:
        return False
    action = Action.of(ninja, ninpo, targets)
    ninja.used.append(ninpo.name)
    ref.tell("attacks", who=ninja, ninpo=ninpo, targets=targets)
    costs.pay(ref, state, ninja, ninpo, ninpo.name, paying.cost)
    action.cost, action.skill = paying.cost, using.designated_skill(ref, state, action)
    if is_carried_out(ref, state, action):
        _roll_to_hit(ref, state, action, boosts)
    finish(ref, state, action)
    return True


def is_carried_out(ref: Referee, state: ShinobigamiState, action: Action) -> bool:
    """Let ninpo answer a declared attack. It is called off if its user or every target falls."""
    goes_on = moments.happen(ref, state, Trigger.ATTACK, action)
    return goes_on and not (action.subject.out or all(target.out for target in action.targets))


def finish(ref: Referee, state: ShinobigamiState, action: Action) -> None:
    for target in action.targets:
        moments.happen(ref, state, Trigger.ATTACK_END, Situation(action.subject, target, action))
    state.expire(Duration.ATTACK)


def _roll_to_hit(
    ref: Referee, state: ShinobigamiState, action: Action, boosts: Sequence[Act]
) -> None:
    ninja, only = action.subject, action.other
    hit = Check(ninja, only, action, purpose=Purpose.HIT, skill=action.skill)
    hit.dodge_follows = only is not None and _may_dodge(state, hit, only)
    if not checks.make(ref, state, hit, boosts):
        ref.tell("missed", who=ninja)
        return
    for target in action.targets:
        if not target.out:
            dodge_or_take(ref, state, hit, target)


def dodge_check(hit: Check, target: Ninja) -> Check:
    """Build the check that dodges a hit: the same skill, on the target's grid (SG-21)."""
    return Check(target, hit.subject, hit.within, purpose=Purpose.DODGE, skill=hit.skill, hit=hit)


def _may_dodge(state: ShinobigamiState, hit: Check, target: Ninja) -> bool:
    return not is_under(state, target, Rule.NO_DODGE, Situation(target, hit.subject, hit.within))


def dodge_question(
    state: ShinobigamiState, hit: Check, target: Ninja, instead: Sequence[Act] = ()
) -> Question[Any]:
    """Ask whether the target dodges (SG-19), or first uses one of `instead` against the hit."""
    helpless = target.sakanagi and not instead and _is_helpless(state, target)
    question: One[bool | Act] = One(
        "dodge",
        [True] if helpless else [True, False, *instead],
        moments.label("dodge", state, hit, target),
        values={"who": hit.subject, "ninpo": hit.ninpo},
        about=hit,
        order=ALWAYS_DODGE,
        trial=moments.odds("dodge", hit, target.id),
    )
    return windows.with_boosts(question, state, target, Purpose.DODGE)


def _is_helpless(state: ShinobigamiState, target: Ninja) -> bool:
    """Whether everyone can tell that the target can do nothing about a hit."""
    might_react = target.tool_count or ready_ougi.might_have(state, target, OugiKind.JAM)
    return not might_react and windows.is_hopeless(state, target)


def dodge_or_take(ref: Referee, state: ShinobigamiState, hit: Check, target: Ninja) -> bool:
    """Let the target try to dodge, and return whether they did.

    A ninpo can have another roll for them, or turn the hit on someone who cannot dodge it.
    """
    aimed = Targeted(target, hit.subject, hit.within)
    moments.happen(ref, state, Trigger.TARGETED, aimed)
    dodge = dodge_check(hit, aimed.dodger or aimed.subject)
    if aimed.subject is target and _may_dodge(state, hit, target):
        question = partial(dodge_question, state, hit, target)
        reply = (True, None) if aimed.dodger else hit.reply
        tries, boosts = reply or windows.ask_roller(ref, state, target, Purpose.DODGE, question)
        if tries and checks.make(ref, state, dodge, boosts):
            _escape(ref, state, hit, target)
            return True
    _land(ref, state, hit, dodge, aimed.subject)
    return False


def _escape(ref: Referee, state: ShinobigamiState, hit: Check, target: Ninja) -> None:
    """End an attack that was dodged (SG-22), and set off what waits for a dodge."""
    ref.tell("dodged", who=target)
    attacker, ninpo = hit.subject, hit.ninpo
    situation = Situation(target, attacker, hit.within)
    if due := ninpo.timed.get(Trigger.DODGE):
        effects.perform(ref, state, attacker, ninpo, due, [target], situation)
    moments.happen(ref, state, Trigger.DODGE, situation)


def _land(ref: Referee, state: ShinobigamiState, hit: Check, dodge: Check, target: Ninja) -> None:
    """Apply the ninpo's effects to a target who did not dodge (SG-23)."""
    ninja, ninpo = hit.subject, hit.ninpo
    ref.tell("landed", who=ninja, target=target)
    harm = Harm(target.id, ninja.id, drops=True)
    situation = Situation(ninja, target, dodge, harm)
    effects.perform(ref, state, ninja, ninpo, ninpo.due(Trigger.HIT), [target], situation)
    if hit.grade is Grade.SPECIAL and state.options.special_damage:
        _add_special(ref, state, ninja, harm)
    recalled = _flashback_damage(ref, state, situation)
    if extra := damage_bonus(state, situation) + hit.extra_damage + recalled:
        harm.adjust(extra)
        ref.tell("bonus_damage", amount=f"{extra:+}")
    if moments.happen(ref, state, Trigger.HIT, situation):
        damage.inflict(ref, state, harm, (ninpo,), dodge)


def damage_bonus(state: ShinobigamiState, landed: Situation) -> int:
    """Work out what the attacker's modifiers add to the harm in hand."""
    assert landed.subject
    assert landed.harm
    points = landed.harm.loss + landed.harm.group
    return modified(state, landed.subject, Stat.DAMAGE, points, landed) - points


def flash_back(ref: Referee, state: ShinobigamiState, ninja: Ninja, stat: Stat) -> int:
    """Play a ninja's 回想シーン, and return its bonus to the check or to the damage."""
    knowledge.flashback(ref, state, ninja)
    moments.happen(ref, state, Trigger.FLASHBACK, Situation(ninja, things=[stat]))
    numbers = state.stand_ins
    usual = numbers.flashback_check if stat is Stat.FLASHBACK_CHECK else numbers.flashback_damage
    return modified(state, ninja, stat, usual)


def _flashback_damage(ref: Referee, state: ShinobigamiState, landed: Situation) -> int:
    """Offer 回想シーン for an attack that has landed, and return the damage that it adds."""
    ninja, harm = landed.subject, landed.harm
    assert ninja
    assert harm
    if state.options.late_flashback and (harm.loss or harm.group):
        acts = [Flashback(for_damage=True)]
        question = partial(windows.offer, "flashback", state, ninja, acts, landed, {})
        if knowledge.may_flash_back(state, ninja) and ref.ask(ninja, question):
            return flash_back(ref, state, ninja, Stat.FLASHBACK_DAMAGE)
    return 0


def _add_special(ref: Referee, state: ShinobigamiState, ninja: Ninja, harm: Harm) -> None:
    """Add a special's extra damage. To group damage it adds a chosen ailment instead."""
    if harm.loss or harm.kind in (DamageKind.MELEE, DamageKind.RANGED):
        extra = throw(ref, state.stand_ins.special_bonus)
        harm.adjust(max(0, min(99, extra.total)))
        ref.tell("special_damage", roll=extra)
    elif harm.group:
        harm.ailments += (ref.ask(ninja, lambda: One("ailment", AILMENTS)),)
