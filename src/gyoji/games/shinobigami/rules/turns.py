"""A turn: what a ninja can do with it, and why they cannot do the rest."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Attack, Unleash, Use
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Action
from gyoji.games.shinobigami.model.state import Encore, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.games.shinobigami.rules import (
    attacks,
    costs,
    extra_ninpo,
    moments,
    ougi,
    ready_ougi,
    recovery,
    remedies,
    targeting,
    using,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import kit
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def attack_again(ref: Referee, state: ShinobigamiState, encore: Encore) -> None:
    ninja = state.fighter(encore.who)
    if not ninja.out:
        take_turn(ref, state, ninja, encore)
    state.expire(Duration.ATTACK)


def take_turn(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, again: Encore | None = None
) -> None:
    """Play a turn: one attack or a pass (SG-12). What does not use it up can come first.

    An extra attack (`again`) is only that attack.
    """
    state.acting = ninja.id
    ref.tell("encore" if again else "turn", who=ninja, plot=ninja.plot)
    while not ninja.out and ninja.plot is not None:
        question = partial(_turn_question, state, ninja, again)
        act, boosts = windows.ask_roller(ref, state, ninja, Purpose.HIT, question)
        if act is None:
            ref.tell("passes", who=ninja)
            return
        if carry_out(ref, state, ninja, act, boosts):
            return


def carry_out(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Act, boosts: Sequence[Act]
) -> bool:
    """Do what was chosen on a turn, and return whether it used the turn up."""
    if isinstance(act, Attack):
        return attacks.attack(ref, state, ninja, act, boosts)
    if isinstance(act, Use):
        instead = kit(state, ninja).ninpo[act.ninpo].trigger is Trigger.INSTEAD
        return using.use(ref, state, ninja, act.ninpo) is not None and instead
    if isinstance(act, Unleash) and ninja.sheet.ougi[act.ougi].kind in ready_ougi.STRIKES:
        return ougi.strike(ref, state, ninja, act)
    if isinstance(act, Unleash) and act in extra_ninpo.hidden(ninja):
        extra_ninpo.show(ref, state, ninja, act.ougi)
    else:
        remedies.tend(ref, state, ninja, act)
    return False


def _turn_question(state: ShinobigamiState, ninja: Ninja, again: Encore | None) -> Question[Any]:
    acts: list[Act | None] = [*attacks_open(state, ninja, again)]
    hurt = not again and recovery.needs_care(ninja)
    if not again:
        acts += ready_ougi.strikes_open(state, ninja)
        acts += extra_ninpo.hidden(ninja)
        acts += using.usable(state, ninja, Trigger.TURN)
        acts += using.usable(state, ninja, Trigger.INSTEAD)
    if hurt:
        acts += remedies.open_to(state, ninja)
    acts.append(None)
    # Striking an ally is legal, but comes after everything else, even after passing.
    if [other.side for other in state.fighters].count(ninja.side) > 1:
        acts.sort(key=partial(at_allies, state, ninja))
    question = One(
        "turn",
        acts,
        moments.label("turn", state, ninja),
        partial(_attacks_barred, state, ninja, again),
        secret=state.keeps_closed(ninja)
        or (len(acts) < 2 and not again and _might_act_in_secret(state, ninja)),
        trial=moments.odds("turn", ninja.id),
    )
    return windows.with_boosts(question, state, ninja, Purpose.HIT)


def _might_act_in_secret(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether others could suspect an ougi or a pill, so that not asking would tell."""
    if recovery.needs_care(ninja) and remedies.might_mend(state, ninja):
        return True
    if any(using.might_use(state, ninja, each, None) for each in (Trigger.TURN, Trigger.INSTEAD)):
        return True
    return any(ready_ougi.might_have(state, ninja, kind) for kind in ready_ougi.STRIKES)


def attacks_open(
    state: ShinobigamiState, ninja: Ninja, again: Encore | None = None
) -> list[Attack]:
    """List the attacks that a ninja can make now, one for each target."""
    found = []
    for place, ninpo in kit(state, ninja).attacks:
        if _obstacle(state, ninja, place, again):
            continue
        targets = targeting.attack_targets(state, ninja, ninpo)
        if again and again.targets is not None:
            found += [Attack(place, target.id) for target in targets if target.id in again.targets]
        elif ninpo.aims_at_one:
            found += [Attack(place, target.id) for target in targets]
        elif targets:
            found.append(Attack(place))
    return found


def _obstacle(state: ShinobigamiState, ninja: Ninja, place: int, again: Encore | None) -> str:
    only = again.ninpo if again else None
    if only is not None and fold(kit(state, ninja).ninpo[place].name) not in map(fold, only):
        return "not_this_time"
    return costs.obstacle(state, ninja, place, again=again is not None)


def _attacks_barred(
    state: ShinobigamiState, ninja: Ninja, again: Encore | None
) -> Iterator[tuple[Attack, Msg]]:
    """List the attacks that a ninja cannot make now, each with the reason."""
    others, on_offer = targeting.opponents(state, ninja), attacks_open(state, ninja, again)
    for place, ninpo in kit(state, ninja).attacks:
        why = _obstacle(state, ninja, place, again)
        if not ninpo.aims_at_one and Attack(place) not in on_offer:
            yield Attack(place), _why_not(state, ninja, ninpo, why or "nobody")
        for other in others if ninpo.aims_at_one else ():
            if (act := Attack(place, other.id)) in on_offer:
                continue
            action = Action.of(ninja, ninpo, [other])
            apart = targeting.distance(state, action, other)
            reach = targeting.reach(state, ninja, ninpo, action)
            if why or apart <= reach:
                yield act, _why_not(state, ninja, ninpo, why or "condition")
            else:
                yield act, Msg("barred.range", distance=apart, range=reach)


def targets_of(state: ShinobigamiState, ninja: Ninja, act: Act | None) -> list[Ninja]:
    """List whom an attack or an ougi is aimed at, or can be. Any other act has nobody."""
    if not isinstance(act, (Attack, Unleash)):
        return []
    if act.target:
        return [state.fighter(act.target)]
    if isinstance(act, Attack):
        return targeting.attack_targets(state, ninja, kit(state, ninja).ninpo[act.ninpo])
    strikes = ninja.sheet.ougi[act.ougi].kind in ready_ougi.STRIKES
    return ready_ougi.in_range(state, ninja, act.ougi) if strikes else []


def at_allies(state: ShinobigamiState, ninja: Ninja, act: Act | None) -> bool:
    """Whether an act would strike allies and nobody else."""
    targets = targets_of(state, ninja, act)
    return {target.side for target in targets} == {ninja.side}


def _why_not(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, why: str) -> Msg:
    cost = costs.cost_of(state, ninja, ninpo)
    return Msg(f"barred.{why}", cost=cost, left=costs.allowance(state, ninja))
