"""Range (間合), and whom a ninpo can be aimed at."""

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, Stat, Targets
from gyoji.games.shinobigami.model.sheet import Ougi
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield
from gyoji.games.shinobigami.rules import moments
from gyoji.games.shinobigami.rules.conditions import bonus, holds
from gyoji.text.message import Msg


def opponents(state: ShinobigamiState, ninja: Ninja) -> list[Ninja]:
    """List whom a ninja can attack (SG-14). One who joined in mid-round has no plot, and waits."""
    return [other for other in state.others(ninja) if other.plot is not None]


def attack_targets(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> list[Ninja]:
    """List the opponents who are in an attack's range and meet its conditions."""
    situation = Situation(ninja, None, ninja, (ninpo,))
    return [
        other
        for other in opponents(state, ninja)
        if in_reach(state, ninja, ninpo, other)
        and holds(ninpo.when, state, ninja, other, situation)
    ]


def separation(ninja: Ninja, target: Ninja) -> int:
    """Get the distance between two plots. It is 0 to plot 0, and while there are no plots."""
    return abs(ninja.plot - target.plot) if target.plot and ninja.plot is not None else 0


def reach(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> int:
    """Get a ninpo's range against a target. A support ninpo that gives none reaches everyone."""
    if ninpo.type is not Kind.ATTACK:
        return 99 if ninpo.range is None else ninpo.range
    extra = bonus(state, ninja, Stat.RANGE, Situation(ninja, target, ninja, (ninpo,)))
    return max(0, (ninpo.range or 0) + (state.battlefield is Battlefield.STORM) + extra)


def in_reach(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> bool:
    """Whether two plots differ by at most the ninpo's range (SG-15)."""
    apart = separation(ninja, target)
    return not apart or apart <= reach(state, ninja, ninpo, target)


def fits(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation) -> bool:
    """Whether a support ninpo's range and conditions let it be used in this situation."""
    if picks_targets(ninpo, ninja, situation):
        return bool(_candidates(state, ninja, ninpo, situation))
    other = situation.other_than(ninja)
    near = other is None or in_reach(state, ninja, ninpo, other)
    return near and holds(ninpo.when, state, ninja, other, situation)


def picks_targets(ninpo: Ninpo, ninja: Ninja, situation: Situation) -> bool:
    """Whether the user picks the targets. If not, it is whoever else the situation involves."""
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
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    situation: Situation,
    *,
    optional: bool = True,
) -> list[Ninja] | None:
    """Get a support ninpo's targets, asking if its user picks them. None if they back out."""
    if picks_targets(ninpo, ninja, situation):
        candidates = _candidates(state, ninja, ninpo, situation)
        return aim(ref, state, ninja, ninpo, candidates, optional=optional)
    other = situation.other_than(ninja)
    return [other] if other else []


def aim(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    candidates: list[Ninja],
    *,
    optional: bool = True,
) -> list[Ninja] | None:
    """Ask for a ninpo's targets, if there is a choice. None if its user backs out."""
    if ninpo.targets is Targets.ALL or len(candidates) < 2:
        return candidates
    if ninpo.targets is Targets.SEVERAL:
        return ref.ask(ninja, lambda: several(state, ninja, candidates, ninpo, optional)) or None
    options: list[Ninja | None] = [*candidates, *([None] if optional else [])]
    values: dict[str, object] = {"what": ninpo}
    label, first = moments.label("target"), candidates[0]
    target = ref.ask(
        ninja, lambda: One("target", options, label, values=values, about=ninpo, fallback=first)
    )
    return [target] if target else None


def several(
    state: ShinobigamiState,
    ninja: Ninja,
    candidates: list[Ninja],
    what: Ninpo | Ougi,
    optional: bool = True,
) -> Some[Ninja]:
    """Ask for several targets; picking nobody backs out. A blow's default is every enemy."""
    ninpo = what if isinstance(what, Ninpo) else None
    blow = ninpo is None or ninpo.type is Kind.ATTACK
    enemies = [other for other in candidates if blow and not state.allied(ninja, other)]
    may_back_out = optional and len(candidates) > 1
    return Some(
        "targets",
        candidates,
        0 if may_back_out else 1,
        title=Msg("ask.targets_or_none" if may_back_out else "ask.targets", what=what),
        about=ninpo,
        fallback=enemies or candidates[:1],
    )
