"""Ougi (奥義): using one, breaking one, and learning one by seeing it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Trigger, Verb
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Check, Situation
from gyoji.games.shinobigami.model.state import Harm, Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind, OugiKind, Purpose
from gyoji.games.shinobigami.rules import (
    checks,
    costs,
    damage,
    effects,
    knowledge,
    moments,
    ready_ougi,
    targeting,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import standing

INSIGHT = Skill("見敵術")
SPARE_ALLIES = "spare_allies"


def strike(ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Unleash) -> bool:
    """Use クリティカルヒット or 範囲攻撃, which cannot be dodged. Their loss is not damage.

    One successful break cancels the ougi for all its targets (SG-50). False if its user backs
    out of aiming it.
    """
    place, numbers = act.ougi, state.stand_ins
    if act.target:
        targets = [state.fighter(act.target)]
    else:
        near = ready_ougi.in_range(state, ninja, place)
        targets = ref.ask(
            ninja, lambda: targeting.several(state, ninja, near, ninja.sheet.ougi[place])
        )
    if not targets:
        return False
    per_target = not act.target and state.options.break_per_target
    breakers = _declare(ref, state, ninja, place, targets)
    struck = [t for t in targets if t not in breakers] if per_target or not breakers else []
    if breakers and not struck:
        ref.tell("ougi_broken", ougi=ninja.sheet.ougi[place])
    witnesses, was_simultaneous, state.simultaneous = state.others(ninja), state.simultaneous, True
    for target in struck:
        harm = Harm(target.id, ninja.id, drops=True, is_damage=False)
        harm.melee, harm.ranged = (
            (numbers.critical_loss, 0) if act.target else (0, numbers.area_loss)
        )
        harm.adjust(ready_ougi.power(state, ninja, place, target))
        damage.inflict(ref, state, harm)
    _follow_up(ref, state, ninja, place, struck, breakers)
    if not was_simultaneous:
        damage.land_held(ref, state)
    _witness(ref, state, ninja, place, witnesses)
    if not was_simultaneous:
        damage.drop_the_beaten(ref, state)
    return True


def unleash(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, targets: list[Ninja]
) -> bool:
    """Use any other kind of ougi, and return whether it worked. The caller applies its effect."""
    breakers = _declare(ref, state, ninja, place, targets)
    if breakers:
        ref.tell("ougi_broken", ougi=ninja.sheet.ougi[place])
    _follow_up(ref, state, ninja, place, None if breakers else targets, breakers)
    _witness(ref, state, ninja, place, state.others(ninja))
    return not breakers


def _declare(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, targets: list[Ninja]
) -> list[Ninja]:
    """Spend the ougi (SG-42), and return who broke it. If nobody knows it, it works (SG-43)."""
    ougi, traits = ninja.sheet.ougi[place], ready_ougi.traits_of(ninja, place)
    state.used_by(ninja).append(place)
    if place not in ninja.shown:
        ninja.shown.append(place)
    key = "ougi_on" if targets else "ougi_used"
    ref.tell(key, who=ninja, ougi=ougi, kind=ougi.kind, targets=targets)
    for number, trait in enumerate(traits):
        costs.pay(ref, state, ninja, trait, ready_ougi.counted_as(place, number))
    info = Info(InfoKind.OUGI, ninja.id, place)
    able = [other for other in state.others(ninja) if info in other.knows]
    return _attempts(ref, state, ninja, place, able, targets) if able else []


def break_check(state: ShinobigamiState, breaker: Ninja, ninja: Ninja, place: int) -> Check:
    """Build the check that breaks an ougi, on the ougi's skill (SG-49)."""
    info = Info(InfoKind.OUGI, ninja.id, place)
    knowers = [other for other in state.fighters if info in other.knows]
    return Check(
        breaker,
        ninja,
        ninja,
        ready_ougi.traits_of(ninja, place),
        purpose=Purpose.BREAK,
        skill=ninja.sheet.ougi[place].skill,
        breaks=ninja.sheet.ougi[place].kind,
        insiders=[ninja, *knowers, *state.confidants(ninja)],
    )


def _attempts(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    place: int,
    knowers: list[Ninja],
    targets: list[Ninja],
) -> list[Ninja]:
    """Let each who knows the ougi try to break it, until one succeeds (SG-48)."""
    ougi = ninja.sheet.ougi[place]

    def question(other: Ninja) -> Question[Any]:
        ally = state.allied(other, ninja)
        attempt = break_check(state, other, ninja, place)
        asked = One(
            "break",
            [False] if windows.is_hopeless(state, other) else [True, False],
            moments.label("break", state, attempt),
            values={"who": ninja, "ougi": ougi},
            about=attempt,
            fallback=not ally,
            order=SPARE_ALLIES if ally else "",
            trial=moments.odds("break", other.id, ninja.id, place),
        )
        return windows.with_boosts(asked, state, other, Purpose.BREAK)

    breakers: list[Ninja] = []
    each_alone = ougi.kind is OugiKind.AREA and state.options.break_per_target
    able = [other for other in knowers if other in targets] if each_alone else knowers
    for other in able:
        moments.reach(moments.BEFORE_PROMPT, ref, state, other, Purpose.BREAK)
    for other, answer in ref.ask_all(able, question):
        tries, boosts = windows.unpack(answer)
        if (
            tries
            and (each_alone or not breakers)
            and checks.make(ref, state, break_check(state, other, ninja, place), boosts)
        ):
            breakers.append(other)
    return breakers


def _follow_up(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    place: int,
    targets: Sequence[Ninja] | None,
    breakers: list[Ninja],
) -> None:
    """Apply the traits' effects: to the targets if the ougi worked, or else to who broke it."""
    worked = targets is not None and (bool(targets) or not breakers)
    for trait in ready_ougi.traits_of(ninja, place):
        if worked and (due := effects.timed(trait, Trigger.HIT)):
            effects.perform(ref, state, ninja, trait, due, targets or (), NO_SITUATION)
        if breakers and (due := effects.timed(trait, Trigger.DODGE)):
            effects.perform(ref, state, ninja, trait, due, breakers, NO_SITUATION)


def _witness(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, witnesses: list[Ninja]
) -> None:
    """Teach the ougi to all who saw it (SG-44).

    Against 揺音 each may try a 見切り判定 with 見敵術; only a success learns it (SG-46, SG-47).
    """
    info = Info(InfoKind.OUGI, ninja.id, place)
    learners = [other for other in witnesses if info not in other.knows]
    situation = Situation(ninja, None, ninja, ready_ougi.traits_of(ninja, place))
    if learners and standing(state, ninja, Verb.CONCEAL, situation):
        learners = [
            other
            for other, tries in ref.ask_all(learners, partial(_insight_question, state, ninja))
            if tries and checks.make(ref, state, _insight(other, ninja))
        ]
    knowledge.gain(ref, state, learners, info)


def _insight(witness: Ninja, ninja: Ninja) -> Check:
    return Check(witness, ninja, purpose=Purpose.INSIGHT, skill=INSIGHT)


def _insight_question(state: ShinobigamiState, ninja: Ninja, witness: Ninja) -> One[bool]:
    """Ask whether to try, since a fumble costs dearly."""
    label = moments.label("break", state, _insight(witness, ninja))
    options = [True] if windows.is_hopeless(state, witness) else [True, False]
    return One("insight", options, label, values={"who": ninja})
