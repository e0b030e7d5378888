"""TODO."""

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, Stat, Targets
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield
from gyoji.games.shinobigami.rules.conditions import bonus, holds


def opponents(state: ShinobigamiState, ninja: Ninja) -> list[Ninja]:
    return [other for other in state.others(ninja) if other.plot is not None]


def attack_targets(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> list[Ninja]:
    situation = Situation(ninja, None, ninja, (ninpo,))
    return [
        other
        for other in opponents(state, ninja)
        if in_reach(state, ninja, ninpo, other)
        and holds(ninpo.when, state, ninja, other, situation)
    ]


def separation(ninja: Ninja, target: Ninja) -> int:
    """Plot 0 is in everyone's range, and so is anyone while there are no plots."""
    return abs(ninja.plot - target.plot) if target.plot and ninja.plot is not None else 0


def reach(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> int:
    if ninpo.type is not Kind.ATTACK:
        return 99 if ninpo.range is None else ninpo.range
    extra = bonus(state, ninja, Stat.RANGE, Situation(ninja, target, ninja, (ninpo,)))
    return max(0, (ninpo.range or 0) + (state.battlefield is Battlefield.STORM) + extra)


def in_reach(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> bool:
    apart = separation(ninja, target)
    return not apart or apart <= reach(state, ninja, ninpo, target)


def fits(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation) -> bool:
    if picks_targets(ninpo, ninja, situation):
        return bool(_candidates(state, ninja, ninpo, situation))
    other = situation.other_than(ninja)
    near = other is None or in_reach(state, ninja, ninpo, other)
    return near and holds(ninpo.when, state, ninja, other, situation)


def picks_targets(ninpo: Ninpo, ninja: Ninja, situation: Situation) -> bool:
    """Unless it says otherwise, a ninpo's target is whoever else the moment involves."""
    if ninpo.targets:
        return True
    now = ninpo.timed.get(ninpo.trigger, ())
    return situation.other_than(ninja) is None and any(effect.needs_target for effect in now)


def _candidates(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation
) -> list[Ninja]:
    involved = situation.other_than(ninja)
    return [
        other
        for other in state.others(ninja)
        if in_reach(state, ninja, ninpo, other)
        and holds(ninpo.when, state, ninja, involved or other, situation)
    ]


def support_targets(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation
) -> list[Ninja]:
    if picks_targets(ninpo, ninja, situation):
        return aim(ref, ninja, ninpo, _candidates(state, ninja, ninpo, situation))
    other = situation.other_than(ninja)
    return [other] if other else []


def aim(ref: Referee, ninja: Ninja, ninpo: Ninpo, candidates: list[Ninja]) -> list[Ninja]:
    if ninpo.targets is Targets.ALL or len(candidates) < 2:
        return candidates
    values: dict[str, object] = {"what": ninpo}
    if ninpo.targets is Targets.SEVERAL:
        return ref.ask(ninja, lambda: several(ninja, candidates, values, ninpo))
    return [ref.ask(ninja, lambda: One("target", candidates, values=values, about=ninpo))]


def several(
    ninja: Ninja, candidates: list[Ninja], values: dict[str, object], ninpo: Ninpo | None = None
) -> Some[Ninja]:
    """A blow is aimed at every enemy unless its user says otherwise."""
    blow = ninpo is None or ninpo.type is Kind.ATTACK
    enemies = [other for other in candidates if blow and other.side != ninja.side]
    fallback = enemies or candidates[:1]
    return Some("targets", candidates, 1, values=values, about=ninpo, fallback=fallback)
