"""Ougi (奥義): using one, breaking one, and learning one by seeing it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.verbs import Conceal
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.sheet import Ougi
from gyoji.games.shinobigami.model.situations import Action, Check, Situation
from gyoji.games.shinobigami.model.state import Harm, Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind, OugiKind, Purpose
from gyoji.games.shinobigami.rules import (
    attacks,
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
    place, numbers, ougi = act.ougi, state.stand_ins, ninja.sheet.ougi[act.ougi]
    if act.target:
        targets = [state.fighter(act.target)]
    else:
        near = ready_ougi.in_range(state, ninja, place)
        targets = ref.ask(ninja, lambda: targeting.several(state, ninja, near, ougi))
    if not targets:
        return False
    per_target = not act.target and state.options.break_per_target
    action = _declare(ref, state, ninja, place, targets)
    if action.cancelled or not attacks.is_carried_out(ref, state, action):
        _conclude(ref, state, action, place, state.others(ninja))
        return True
    breakers = _attempts(ref, state, action, place)
    struck = [t for t in targets if not t.out and t not in breakers]
    struck = struck if per_target or not breakers else []
    if breakers and not struck:
        ref.tell("ougi_broken", ougi=ougi)
    witnesses, was_simultaneous, state.simultaneous = state.others(ninja), state.simultaneous, True
    heard = Ougi(name=ougi.name, kind=ougi.kind)
    loss = (numbers.critical_loss, 0) if act.target else (0, numbers.area_loss)
    for target in struck:
        harm = Harm(target.id, ninja.id, drops=True, is_damage=False, ougi=heard)
        harm.melee, harm.ranged = loss
        harm.adjust(ready_ougi.power(state, ninja, place, target))
        damage.inflict(ref, state, harm)
    _follow_up(ref, state, ninja, place, struck, breakers)
    if not was_simultaneous:
        damage.land_held(ref, state)
    _conclude(ref, state, action, place, witnesses, breakers)
    if not was_simultaneous:
        damage.drop_the_beaten(ref, state)
    attacks.finish(ref, state, action)
    return True


def unleash(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, targets: list[Ninja]
) -> bool:
    """Use any other kind of ougi, and return whether it worked. The caller applies its effect."""
    action = _declare(ref, state, ninja, place, targets)
    breakers = [] if action.cancelled else _attempts(ref, state, action, place)
    if breakers:
        ref.tell("ougi_broken", ougi=ninja.ougi_in_use(place))
    worked = not (breakers or action.cancelled)
    _follow_up(ref, state, ninja, place, targets if worked else None, breakers)
    _conclude(ref, state, action, place, state.others(ninja), breakers)
    return worked


def _conclude(
    ref: Referee,
    state: ShinobigamiState,
    action: Action,
    place: int,
    witnesses: list[Ninja],
    breakers: Sequence[Ninja] = (),
) -> None:
    ninja = action.subject
    if breakers:
        moments.happen(ref, state, Trigger.BROKEN, Situation(ninja, breakers[0], action))
    _witness(ref, state, ninja, place, witnesses)
    moments.happen(ref, state, Trigger.OUGI_END, Situation(ninja, action.other, action))


def _declare(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, targets: list[Ninja]
) -> Action:
    """Spend the ougi (SG-42), and let ninpo answer it."""
    ougi, traits = ninja.ougi_in_use(place), ninja.sheet.traits[place]
    state.used_by(ninja).append(place)
    if place not in ninja.shown:
        ninja.shown.append(place)
    key = "ougi_on" if targets else "ougi_used"
    ref.tell(key, who=ninja, ougi=ougi, kind=ougi.kind, targets=targets)
    for number, trait in enumerate(traits):
        costs.pay(ref, state, ninja, trait, ready_ougi.counted_as(place, number))
    action = ready_ougi.action_of(ninja, place, targets)
    moments.happen(ref, state, Trigger.OUGI, action)
    return action


def break_check(state: ShinobigamiState, breaker: Ninja, ninja: Ninja, place: int) -> Check:
    """Build the check that breaks an ougi, on the ougi's skill (SG-49)."""
    info = Info(InfoKind.OUGI, ninja.id, place)
    knowers = [other for other in state.fighters if info in other.knows]
    return Check(
        breaker,
        ninja,
        ready_ougi.action_of(ninja, place),
        purpose=Purpose.BREAK,
        skill=ninja.sheet.ougi[place].skill,
        insiders=[ninja, *knowers, *state.confidants(ninja)],
    )


def _attempts(ref: Referee, state: ShinobigamiState, action: Action, place: int) -> list[Ninja]:
    """Let each who knows the ougi try to break it, until one succeeds (SG-48).

    If nobody knows it, it works (SG-43).
    """
    ninja, targets, ougi = action.subject, action.targets, action.subject.ougi_in_use(place)
    info = Info(InfoKind.OUGI, ninja.id, place)
    if not (knowers := [other for other in state.others(ninja) if info in other.knows]):
        return []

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
        moments.BEFORE_PROMPT.run(ref, state, other, Purpose.BREAK)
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
    for _, trait in ready_ougi.action_of(ninja, place).sources:
        if worked and (due := trait.due(Trigger.HIT)):
            effects.perform(ref, state, ninja, trait, due, targets or ())
        if breakers and (due := trait.due(Trigger.DODGE)):
            effects.perform(ref, state, ninja, trait, due, breakers)


def _witness(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, witnesses: list[Ninja]
) -> None:
    """Teach the ougi to all who saw it (SG-44).

    Against 揺音 each may try a 見切り判定 with 見敵術; only a success learns it (SG-46, SG-47).
    """
    info = Info(InfoKind.OUGI, ninja.id, place)
    learners = [other for other in witnesses if info not in other.knows]
    if learners and standing(state, ninja, Conceal.key, ready_ougi.action_of(ninja, place)):
        learners = [
            other
            for other, tries in ref.ask_all(learners, partial(_insight_question, state, ninja))
            if tries and checks.make(ref, state, _insight(other, ninja))
        ]
    ninja.ougi_in_use(place)  # nobody learns one that is gone
    knowledge.gain(ref, state, learners, info)


def _insight(witness: Ninja, ninja: Ninja) -> Check:
    return Check(witness, ninja, purpose=Purpose.INSIGHT, skill=INSIGHT)


def _insight_question(state: ShinobigamiState, ninja: Ninja, witness: Ninja) -> One[bool]:
    """Ask whether to try, since a fumble costs dearly."""
    label = moments.label("break", state, _insight(witness, ninja))
    options = [True] if windows.is_hopeless(state, witness) else [True, False]
    return One("insight", options, label, values={"who": ninja})
