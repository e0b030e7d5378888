"""An attack: its hit check, the dodge check, and what lands."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.dice.formula import throw
from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Attack, Flashback
from gyoji.games.shinobigami.model.ninpo.words import Stat, Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import AILMENTS, Grade, OugiKind, Purpose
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
from gyoji.games.shinobigami.rules.conditions import bonus

ALWAYS_DODGE = "always_dodge"


def attack(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Attack, boosts: Sequence[Act] = ()
) -> bool:
    """Make an attack with a learned ninpo (SG-13). False if the attacker backs out of aiming it.

    The hit check uses its designated skill (SG-18). A failure ends the attack (SG-20).
    """
    ninpo = ninja.sheet.kit.ninpo[act.ninpo]
    near = (
        [state.fighter(act.target)] if act.target else targeting.attack_targets(state, ninja, ninpo)
    )
    if (targets := targeting.aim(ref, state, ninja, ninpo, near)) is None:
        return False
    ninja.used.append(ninpo.name)
    ref.tell("attacks", who=ninja, ninpo=ninpo, targets=targets)
    costs.pay(ref, state, ninja, ninpo, ninpo.name)
    skill, single = using.designated_skill(ref, ninpo), len(targets) == 1
    foe = targets[0] if single else None
    hit = Check(ninja, foe, ninja, (ninpo,), purpose=Purpose.HIT, skill=skill, dodge_follows=single)
    if not checks.make(ref, state, hit, boosts):
        ref.tell("missed", who=ninja)
        return True
    for target in targets:
        if not target.out:
            dodge_or_take(ref, state, hit, target)
    return True


def dodge_check(hit: Check, target: Ninja) -> Check:
    """Build the check that dodges a hit: the same skill, on the target's grid (SG-21)."""
    foe = hit.subject
    return Check(target, foe, foe, hit.sources, purpose=Purpose.DODGE, skill=hit.skill, hit=hit)


def dodge_question(
    state: ShinobigamiState, hit: Check, target: Ninja, instead: Sequence[Act] = ()
) -> Question[Any]:
    """Ask whether the target dodges (SG-19), or first uses one of `instead` against the hit."""
    helpless = target.sakanagi and not instead and _is_helpless(state, target)
    question: One[bool | Act] = One(
        "dodge",
        [True] if helpless else [True, False, *instead],
        moments.label("dodge", state, hit, target),
        values={"who": hit.subject, "ninpo": hit.sources[0]},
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
    """Let the target try to dodge, and return whether they did."""
    tries, boosts = hit.reply or windows.ask_roller(
        ref, state, target, Purpose.DODGE, lambda: dodge_question(state, hit, target)
    )
    dodge = dodge_check(hit, target)
    if tries and checks.make(ref, state, dodge, boosts):
        _escape(ref, state, hit, target)
        return True
    _land(ref, state, hit, dodge)
    return False


def _escape(ref: Referee, state: ShinobigamiState, hit: Check, target: Ninja) -> None:
    """End an attack that was dodged (SG-22), and set off what waits for a dodge."""
    ref.tell("dodged", who=target)
    attacker, ninpo = hit.subject, hit.sources[0]
    situation = Situation(target, attacker, attacker, hit.sources)
    if due := ninpo.timed.get(Trigger.DODGE):
        effects.perform(ref, state, attacker, ninpo, due, [target], situation)
    using.occasion(ref, state, Trigger.DODGE, situation)


def _land(ref: Referee, state: ShinobigamiState, hit: Check, dodge: Check) -> None:
    """Apply the ninpo's effects to a target who did not dodge (SG-23)."""
    ninja, ninpo, target = hit.subject, hit.sources[0], dodge.subject
    ref.tell("landed", who=ninja, target=target)
    harm = damage.harm_for(state, target, ninja)
    situation = Situation(ninja, target, ninja, hit.sources, harm)
    effects.perform(
        ref, state, ninja, ninpo, effects.timed(ninpo, Trigger.HIT), [target], situation
    )
    if hit.grade is Grade.SPECIAL and state.options.special_damage:
        _add_special(ref, state, ninja, harm)
    recalled = _flashback_damage(ref, state, situation)
    if extra := bonus(state, ninja, Stat.DAMAGE, situation) + hit.extra_damage + recalled:
        harm.adjust(extra)
        ref.tell("bonus_damage", amount=f"{extra:+}")
    using.occasion(ref, state, Trigger.HIT, situation)
    damage.inflict(ref, state, harm, hit.sources, dodge)


def _flashback_damage(ref: Referee, state: ShinobigamiState, landed: Situation) -> int:
    """Offer 回想シーン for an attack that has landed, and return the damage that it adds."""
    ninja, harm = landed.subject, landed.harm
    assert ninja
    assert harm
    if state.options.late_flashback and (harm.loss or harm.group):
        acts = [Flashback(for_damage=True)]
        question = partial(windows.offer, "flashback", state, ninja, acts, landed, {})
        if knowledge.may_flash_back(state, ninja) and ref.ask(ninja, question):
            knowledge.flashback(ref, state, ninja)
            return state.stand_ins.flashback_damage
    return 0


def _add_special(ref: Referee, state: ShinobigamiState, ninja: Ninja, harm: Harm) -> None:
    """Add a special's extra damage. To group damage it adds a chosen ailment instead."""
    if harm.melee or harm.ranged:
        extra = throw(ref, state.stand_ins.special_bonus)
        harm.adjust(max(0, min(99, extra.total)))
        ref.tell("special_damage", roll=extra)
    elif harm.group:
        harm.ailments += (ref.ask(ninja, lambda: One("ailment", AILMENTS)),)
