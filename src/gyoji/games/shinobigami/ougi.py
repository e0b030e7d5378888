"""Ougi (奥義): using one, breaking one, and learning one by seeing it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import (
    attacks,
    checks,
    damage,
    knowledge,
    labels,
    reactions,
    trials,
    windows,
)
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.moments import NO_MOMENT, Act, Check, Moment, Pledges, Unleash
from gyoji.games.shinobigami.ninpo import costs, effects, using
from gyoji.games.shinobigami.ninpo.conditions import bonus, holds, standing
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.words import Stat, Trigger, Verb
from gyoji.games.shinobigami.state import Fight, Harm, Info, Ninja
from gyoji.games.shinobigami.terms import InfoKind, OugiKind, Purpose

STRIKES = (OugiKind.CRITICAL, OugiKind.AREA)
INSIGHT = Skill("見敵術")
SPARE_ALLIES = "spare_allies"


def traits_of(ninja: Ninja, place: int) -> tuple[Ninpo, ...]:
    traits = ninja.sheet.ougi[place].traits
    return tuple([trait for trait in traits if isinstance(trait, Ninpo)]) if traits else ()


def _counted_as(place: int, number: int) -> str:
    """A trait's uses are tallied in public, so not by its name."""
    return f"ougi {place}.{number}"


def might_have(fight: Fight, ninja: Ninja, kind: OugiKind) -> bool:
    """Whether, for all that the table has heard, the ninja could use an ougi of this kind."""
    for place, ougi in enumerate(ninja.sheet.ougi):
        if (place not in ninja.shown or ougi.kind is kind) and place not in fight.used_by(ninja):
            return True
    return False


def ready(fight: Fight, ninja: Ninja, kind: OugiKind, moment: Moment = NO_MOMENT) -> list[Unleash]:
    places = ninja.sheet.ougi_by_kind.get(kind)
    if not places:
        return []
    other = moment.other_than(ninja)
    return [
        Unleash(place)
        for place in places
        if _affordable(fight, ninja, place) and _allowed(fight, ninja, place, other, moment)
    ]


def _affordable(fight: Fight, ninja: Ninja, place: int) -> bool:
    if place in fight.used_by(ninja):
        return False
    return not ninja.sheet.ougi[place].traits or not any(
        costs.shortfall(fight, ninja, trait, _counted_as(place, number))
        for number, trait in enumerate(traits_of(ninja, place))
    )


def _allowed(fight: Fight, ninja: Ninja, place: int, other: Ninja | None, moment: Moment) -> bool:
    """A trait's own conditions are conditions on using the ougi."""
    return not ninja.sheet.ougi[place].traits or all(
        holds(trait.when, fight, ninja, other, moment) for trait in traits_of(ninja, place)
    )


def power(fight: Fight, ninja: Ninja, place: int, target: Ninja | None = None) -> int:
    return bonus(fight, ninja, Stat.POWER, Moment(ninja, target, ninja, traits_of(ninja, place)))


def _in_range(fight: Fight, ninja: Ninja, place: int) -> list[Ninja]:
    numbers, ougi = fight.stand_ins, ninja.sheet.ougi[place]
    base = numbers.critical_range if ougi.kind is OugiKind.CRITICAL else numbers.area_range
    others = attacks.opponents(fight, ninja)
    if not ougi.traits:
        return [other for other in others if costs.separation(ninja, other) <= base]
    # An ougi is no attack ninpo, so only its own traits stretch it.
    stretches = [e for trait in traits_of(ninja, place) for e in trait.standing.get(Stat.RANGE, ())]

    def reaches(other: Ninja) -> bool:
        extra = sum(e.amount for e in stretches if holds(e.when, fight, ninja, other, NO_MOMENT))
        return costs.separation(ninja, other) <= max(0, base + extra)

    return [n for n in others if reaches(n) and _allowed(fight, ninja, place, n, NO_MOMENT)]


def strikes_open(fight: Fight, ninja: Ninja) -> list[Unleash]:
    found = []
    for place, ougi in enumerate(ninja.sheet.ougi):
        if ougi.kind in STRIKES and _affordable(fight, ninja, place):
            near = _in_range(fight, ninja, place)
            if ougi.kind is OugiKind.CRITICAL:
                found += [Unleash(place, other.id) for other in near]
            elif near:
                found.append(Unleash(place))
    return found


def strike(ref: Referee, fight: Fight, ninja: Ninja, act: Unleash) -> None:
    """クリティカルヒット and 範囲攻撃. They cannot be dodged, and their loss is not damage."""
    place, numbers = act.ougi, fight.stand_ins
    if act.target:
        targets = [fight.fighter(act.target)]
    else:
        values: dict[str, object] = {"what": ninja.sheet.ougi[place]}
        near = _in_range(fight, ninja, place)
        targets = ref.ask(ninja, lambda: using.several(ninja, near, values))
    per_target = not act.target and fight.options.break_per_target
    breakers = _declare(ref, fight, ninja, place, targets)
    struck = [t for t in targets if t not in breakers] if per_target or not breakers else []
    if breakers and not struck:
        ref.tell("ougi_broken", ougi=ninja.sheet.ougi[place])
    witnesses, was_simultaneous, fight.simultaneous = fight.others(ninja), fight.simultaneous, True
    for target in struck:
        harm = Harm(target.id, ninja.id, drops=True, is_damage=False)
        harm.melee, harm.ranged = (
            (numbers.critical_loss, 0) if act.target else (0, numbers.area_loss)
        )
        harm.adjust(power(fight, ninja, place, target))
        damage.inflict(ref, fight, harm)
    _follow_up(ref, fight, ninja, place, struck, breakers)
    if not was_simultaneous:
        damage.land_held(ref, fight)
    _witness(ref, fight, ninja, place, witnesses)
    if not was_simultaneous:
        damage.drop_the_beaten(ref, fight)


def unleash(ref: Referee, fight: Fight, ninja: Ninja, place: int, targets: list[Ninja]) -> bool:
    """Any other kind. The caller applies its effect if it was not broken."""
    breakers = _declare(ref, fight, ninja, place, targets)
    if breakers:
        ref.tell("ougi_broken", ougi=ninja.sheet.ougi[place])
    _follow_up(ref, fight, ninja, place, None if breakers else targets, breakers)
    _witness(ref, fight, ninja, place, fight.others(ninja))
    return not breakers


def _declare(
    ref: Referee, fight: Fight, ninja: Ninja, place: int, targets: list[Ninja]
) -> list[Ninja]:
    """Spend the ougi, and return those who broke it."""
    ougi, traits = ninja.sheet.ougi[place], traits_of(ninja, place)
    fight.used_by(ninja).append(place)
    if place not in ninja.shown:
        ninja.shown.append(place)
    key = "ougi_on" if targets else "ougi_used"
    ref.tell(key, who=ninja, ougi=ougi, kind=ougi.kind, targets=targets)
    for number, trait in enumerate(traits):
        costs.pay(ref, fight, ninja, trait, _counted_as(place, number))
    info = Info(InfoKind.OUGI, ninja.id, place)
    able = [other for other in fight.others(ninja) if info in other.knows]
    return _attempts(ref, fight, ninja, place, able, targets) if able else []


def break_check(fight: Fight, breaker: Ninja, ninja: Ninja, place: int) -> Check:
    info = Info(InfoKind.OUGI, ninja.id, place)
    knowers = [other for other in fight.fighters if info in other.knows]
    return Check(
        breaker,
        ninja,
        ninja,
        traits_of(ninja, place),
        purpose=Purpose.BREAK,
        skill=ninja.sheet.ougi[place].skill,
        insiders=[ninja, *knowers, *fight.confidants(ninja)],
    )


def _attempts(
    ref: Referee, fight: Fight, ninja: Ninja, place: int, knowers: list[Ninja], targets: list[Ninja]
) -> list[Ninja]:
    """奥義破り判定, once each, until one succeeds."""
    ougi = ninja.sheet.ougi[place]

    def question(other: Ninja) -> Question[Any]:
        ally = other.side == ninja.side
        asked = One(
            "break",
            [False] if reactions.is_hopeless(fight, other) else [True, False],
            lambda tries: labels.attempt(fight, break_check(fight, other, ninja, place), tries),
            values={"who": ninja, "ougi": ougi},
            about=ninja,
            fallback=not ally,
            order=SPARE_ALLIES if ally else "",
            trial=partial(trials.break_ougi, other.id, ninja.id, place),
        )
        return reactions.with_boosts(asked, fight, other, Purpose.BREAK)

    breakers: list[Ninja] = []
    each_alone = ougi.kind is OugiKind.AREA and fight.options.break_per_target
    able = [other for other in knowers if other in targets] if each_alone else knowers
    for other, answer in ref.ask_all(able, question):
        tries, boosts = reactions.unpack(answer)
        if (
            tries
            and (each_alone or not breakers)
            and checks.make(ref, fight, break_check(fight, other, ninja, place), boosts)
        ):
            breakers.append(other)
    return breakers


def _follow_up(
    ref: Referee,
    fight: Fight,
    ninja: Ninja,
    place: int,
    targets: Sequence[Ninja] | None,
    breakers: list[Ninja],
) -> None:
    """The traits' own effects: on the targets if the ougi worked, on whoever broke it if not."""
    worked = targets is not None and (bool(targets) or not breakers)
    for trait in traits_of(ninja, place):
        if worked and (due := using.timed(trait, Trigger.HIT)):
            effects.perform(ref, fight, ninja, trait, due, targets or (), NO_MOMENT)
        if breakers and (due := using.timed(trait, Trigger.DODGE)):
            effects.perform(ref, fight, ninja, trait, due, breakers, NO_MOMENT)


def _witness(ref: Referee, fight: Fight, ninja: Ninja, place: int, witnesses: list[Ninja]) -> None:
    """All who saw it learn it; against 揺音, only those who pass a 見切り判定."""
    info = Info(InfoKind.OUGI, ninja.id, place)
    learners = [other for other in witnesses if info not in other.knows]
    moment = Moment(ninja, None, ninja, traits_of(ninja, place))
    if learners and standing(fight, ninja, Verb.CONCEAL, moment):
        learners = [
            other
            for other in learners
            if checks.make(ref, fight, Check(other, ninja, purpose=Purpose.INSIGHT, skill=INSIGHT))
        ]
    knowledge.gain(ref, fight, learners, info)


def guard(ref: Referee, fight: Fight, victim: Ninja, harm: Harm, pledged: Pledges | None) -> None:
    """絶対防御, for anyone in the scene who is about to lose life."""
    kind = OugiKind.GUARD

    def on_offer(ninja: Ninja) -> list[Unleash]:
        return ready(fight, ninja, kind, damage.moment_of(fight, harm))

    def question(ninja: Ninja) -> One[Act | None]:
        values: dict[str, object] = {"who": victim, "n": harm.loss}
        moment = damage.moment_of(fight, harm)
        return windows.offer("guard", fight, ninja, on_offer(ninja), moment, values)

    if pledged is not None:
        guards = [(n, act) for n, act in pledged if not n.out and act in on_offer(n)]
        if not (guards and isinstance(first := guards[0][1], Unleash)):
            return
        _shield(ref, fight, guards[0][0], first.ougi, harm)
    while harm.loss:
        able = [ninja for ninja in fight.here() if might_have(fight, ninja, kind)]
        heard_of = any(victim.sheet.ougi[place].kind is kind for place in victim.shown)
        reaction = ref.window(able, question, outright=victim if heard_of else None)
        if not (reaction and isinstance(reaction[1], Unleash)):
            return
        _shield(ref, fight, reaction[0], reaction[1].ougi, harm)


def _shield(ref: Referee, fight: Fight, ninja: Ninja, place: int, harm: Harm) -> None:
    victim = fight.fighter(harm.victim)
    if unleash(ref, fight, ninja, place, [victim]):
        amount = fight.stand_ins.guard + power(fight, ninja, place, victim)
        harm.adjust(-max(0, min(harm.loss, amount)))
        ref.tell("guarded", who=victim, n=harm.loss)
