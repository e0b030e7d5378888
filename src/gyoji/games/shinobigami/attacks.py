"""A turn: one attack, with its hit check, dodge check and damage."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gyoji.dice.formula import throw
from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import (
    checks,
    damage,
    labels,
    ougi,
    reactions,
    recovery,
    trials,
    windows,
)
from gyoji.games.shinobigami.moments import Act, Attack, Check, Moment, Unleash, Use
from gyoji.games.shinobigami.ninpo import costs, effects, using
from gyoji.games.shinobigami.ninpo.conditions import bonus, holds
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.words import Stat, Targets, Trigger
from gyoji.games.shinobigami.state import Fight, Harm, Ninja
from gyoji.games.shinobigami.terms import AILMENTS, Grade, OugiKind, Purpose
from gyoji.text.message import Msg

ALWAYS_DODGE = "always_dodge"
_ONE_TARGET = (None, Targets.ONE)


def take_turn(ref: Referee, fight: Fight, ninja: Ninja, *, again: bool = False) -> None:
    """What does not use up the attack can come first. An extra attack (`again`) is only that."""
    fight.acting = ninja.id
    ref.tell("encore" if again else "turn", who=ninja, plot=ninja.plot)
    while not ninja.out and ninja.plot is not None:
        act, boosts = reactions.unpack(ref.ask(ninja, lambda: _turn_question(fight, ninja, again)))
        if act is None:
            ref.tell("passes", who=ninja)
            return
        if carry_out(ref, fight, ninja, act, boosts):
            return


def carry_out(ref: Referee, fight: Fight, ninja: Ninja, act: Act, boosts: Sequence[Act]) -> bool:
    """Whether it used up the turn."""
    if isinstance(act, Attack):
        attack(ref, fight, ninja, act, boosts)
        return True
    if isinstance(act, Use):
        instead = ninja.sheet.kit.ninpo[act.ninpo].trigger is Trigger.INSTEAD
        using.use(ref, fight, ninja, act.ninpo)
        return instead
    if isinstance(act, Unleash) and ninja.sheet.ougi[act.ougi].kind in ougi.STRIKES:
        ougi.strike(ref, fight, ninja, act)
        return True
    recovery.tend(ref, fight, ninja, act)
    return False


def _turn_question(fight: Fight, ninja: Ninja, again: bool) -> Question[Any]:
    acts: list[Act | None] = [*attacks_open(fight, ninja, again)]
    hurt = not again and recovery.needs_care(ninja)
    if not again:
        acts += ougi.strikes_open(fight, ninja)
        if ninja.sheet.kit.offered:
            acts += using.usable(fight, ninja, Trigger.TURN)
            acts += using.usable(fight, ninja, Trigger.INSTEAD)
    if hurt:
        acts += recovery.remedies(fight, ninja)
    if ninja.sheet.side or ninja.master:
        # Striking an ally is legal, but should not be the first button.
        acts.sort(key=lambda act: labels.at_ally(fight, ninja, getattr(act, "target", "")))
    acts.append(None)
    question = One(
        "turn",
        acts,
        partial(labels.turn, fight, ninja),
        partial(_attacks_barred, fight, ninja, again),
        secret=len(acts) < 2 and not again and _might_act_in_secret(fight, ninja),
        trial=partial(trials.turn, ninja.id),
    )
    return reactions.with_boosts(question, fight, ninja, Purpose.HIT)


def _might_act_in_secret(fight: Fight, ninja: Ninja) -> bool:
    if recovery.needs_care(ninja) and recovery.might_mend(fight, ninja):
        return True
    return any(ougi.might_have(fight, ninja, kind) for kind in ougi.STRIKES)


def opponents(fight: Fight, ninja: Ninja) -> list[Ninja]:
    """Someone who joins in mid-round has no plot, and waits for the next."""
    return [
        other
        for other in fight.fighters
        if other.plot is not None and other is not ninja and other.present and not other.out
    ]


def _in_range(fight: Fight, ninja: Ninja, ninpo: Ninpo, others: list[Ninja]) -> list[Ninja]:
    near = costs.within_reach(fight, ninja, ninpo, others)
    if ninpo.when is None:
        return near
    moment = Moment(ninja, None, ninja, (ninpo,))
    return [other for other in near if holds(ninpo.when, fight, ninja, other, moment)]


def attacks_open(fight: Fight, ninja: Ninja, again: bool = False) -> list[Attack]:
    others, found = opponents(fight, ninja), []
    for place, ninpo in ninja.sheet.kit.attacks:
        if not costs.obstacle(fight, ninja, place, again=again):
            targets = _in_range(fight, ninja, ninpo, others)
            if ninpo.targets in _ONE_TARGET:
                found += [Attack(place, target.id) for target in targets]
            elif targets:
                found.append(Attack(place))
    return found


def _attacks_barred(fight: Fight, ninja: Ninja, again: bool) -> Iterator[tuple[Attack, Msg]]:
    others, on_offer = opponents(fight, ninja), attacks_open(fight, ninja, again)
    for place, ninpo in ninja.sheet.kit.attacks:
        why = costs.obstacle(fight, ninja, place, again=again)
        if ninpo.targets not in _ONE_TARGET and Attack(place) not in on_offer:
            yield Attack(place), labels.barred(fight, ninja, ninpo, why or "nobody")
        for other in others if ninpo.targets in _ONE_TARGET else ():
            if (act := Attack(place, other.id)) in on_offer:
                continue
            apart, reach = costs.separation(ninja, other), costs.reach(fight, ninja, ninpo, other)
            if why or apart <= reach:
                yield act, labels.barred(fight, ninja, ninpo, why or "condition")
            else:
                yield act, Msg("barred.range", distance=apart, range=reach)


def attack(
    ref: Referee, fight: Fight, ninja: Ninja, act: Attack, boosts: Sequence[Act] = ()
) -> None:
    ninpo = ninja.sheet.kit.ninpo[act.ninpo]
    if act.target:
        targets = [fight.fighter(act.target)]
    else:
        targets = using.aim(
            ref, ninja, ninpo, _in_range(fight, ninja, ninpo, opponents(fight, ninja))
        )
    ninja.used.append(ninpo.name)
    ref.tell("attacks", who=ninja, ninpo=ninpo, targets=targets)
    costs.pay(ref, fight, ninja, ninpo, ninpo.name)
    skill, single = using.designated_skill(ref, ninpo), len(targets) == 1
    foe = targets[0] if single else None
    hit = Check(ninja, foe, ninja, (ninpo,), purpose=Purpose.HIT, skill=skill, dodge_follows=single)
    if not checks.make(ref, fight, hit, boosts):
        ref.tell("missed", who=ninja)
        return
    for target in targets:
        if not target.out:
            dodge_or_take(ref, fight, hit, target)


def dodge_check(hit: Check, target: Ninja) -> Check:
    foe = hit.subject
    return Check(target, foe, foe, hit.sources, purpose=Purpose.DODGE, skill=hit.skill, hit=hit)


def dodge_question(
    fight: Fight, hit: Check, target: Ninja, instead: Sequence[Act] = ()
) -> Question[Any]:
    helpless = target.sakanagi and not instead and _is_helpless(fight, target)
    question: One[bool | Act] = One(
        "dodge",
        [True] if helpless else [True, False, *instead],
        partial(labels.dodge, fight, hit, target),
        values={"who": hit.subject, "ninpo": hit.sources[0]},
        about=hit,
        order=ALWAYS_DODGE,
        trial=partial(trials.dodge, hit, target.id),
    )
    return reactions.with_boosts(question, fight, target, Purpose.DODGE)


def _is_helpless(fight: Fight, target: Ninja) -> bool:
    might_react = target.tool_count or ougi.might_have(fight, target, OugiKind.JAM)
    return not might_react and reactions.is_hopeless(fight, target)


def dodge_or_take(ref: Referee, fight: Fight, hit: Check, target: Ninja) -> bool:
    """Whether they dodged."""
    tries, boosts = hit.reply or reactions.unpack(
        ref.ask(target, lambda: dodge_question(fight, hit, target))
    )
    dodge = dodge_check(hit, target)
    if tries and checks.make(ref, fight, dodge, boosts):
        _escape(ref, fight, hit, target)
        return True
    _land(ref, fight, hit, dodge)
    return False


def _escape(ref: Referee, fight: Fight, hit: Check, target: Ninja) -> None:
    ref.tell("dodged", who=target)
    attacker, ninpo = hit.subject, hit.sources[0]
    moment = Moment(target, attacker, attacker, hit.sources)
    if due := ninpo.timed.get(Trigger.DODGE):
        effects.perform(ref, fight, attacker, ninpo, due, [target], moment)
    windows.occasion(ref, fight, Trigger.DODGE, moment)


def _land(ref: Referee, fight: Fight, hit: Check, dodge: Check) -> None:
    ninja, ninpo, target = hit.subject, hit.sources[0], dodge.subject
    ref.tell("landed", who=ninja, target=target)
    harm = damage.harm_for(fight, target, ninja)
    moment = Moment(ninja, target, ninja, hit.sources, harm)
    effects.perform(ref, fight, ninja, ninpo, using.timed(ninpo, Trigger.HIT), [target], moment)
    if hit.grade is Grade.SPECIAL and fight.options.special_damage:
        _add_special(ref, fight, ninja, harm)
    if extra := bonus(fight, ninja, Stat.DAMAGE, moment) + hit.extra_damage:
        harm.adjust(extra)
        ref.tell("bonus_damage", amount=f"{extra:+}")
    windows.occasion(ref, fight, Trigger.HIT, moment)
    damage.inflict(ref, fight, harm, hit.sources, dodge)


def _add_special(ref: Referee, fight: Fight, ninja: Ninja, harm: Harm) -> None:
    if harm.melee or harm.ranged:
        extra = throw(ref, fight.stand_ins.special_bonus)
        harm.adjust(max(0, min(99, extra.total)))
        ref.tell("special_damage", roll=extra)
    elif harm.group:
        harm.ailments += (ref.ask(ninja, lambda: One("ailment", AILMENTS)),)
