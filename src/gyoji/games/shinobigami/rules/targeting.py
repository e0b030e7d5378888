"""Range (間合), and whom a ninpo can be aimed at."""

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Terrain
from gyoji.games.shinobigami.model.ninpo.words import Kind, Rule, Stat, Targets
from gyoji.games.shinobigami.model.sheet import Ougi
from gyoji.games.shinobigami.model.situations import Action, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield
from gyoji.games.shinobigami.rules import battlefields, moments
from gyoji.games.shinobigami.rules.conditions import holds, is_under, modified, scope
from gyoji.text.message import Msg

_OF_RANGE = (Stat.DISTANCE, Stat.RANGE, Stat.SUPPORT_RANGE, Terrain.key)


def opponents(state: ShinobigamiState, ninja: Ninja) -> list[Ninja]:
    """List whom a ninja can attack (SG-14). One who joined in mid-round has no plot, and waits."""
    return [
        n
        for n in state.fighters
        if n.plot is not None and n.present and not n.out and n is not ninja
    ]


def attack_targets(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> list[Ninja]:
    """List the opponents who are in an attack's range and meet its conditions."""
    near = in_reach(state, ninja, ninpo, opponents(state, ninja))
    if not (ninpo.when or ninpo.among or Rule.NO_NINPO in state.topics):
        return near
    named = {each.id for each in _among(state, ninja, ninpo, None)}
    aimed = ((other, Action.of(ninja, ninpo, [other])) for other in near if other.id in named)
    return [
        other
        for other, action in aimed
        if holds(state, ninja, ninpo, other, action)
        and not is_under(state, ninja, Rule.NO_NINPO, action)
    ]


def separation(ninja: Ninja, target: Ninja) -> int:
    """Get the distance between two plots. It is 0 to plot 0, and while there are no plots."""
    return abs(ninja.plot - target.plot) if target.plot and ninja.plot is not None else 0


def distance(state: ShinobigamiState, action: Action, target: Ninja) -> int:
    """Get how far a target counts as being, for a ninpo or an ougi."""
    apart = separation(action.subject, target)
    return modified(state, target, Stat.DISTANCE, apart, action)


def reach(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, action: Action) -> int:
    """Get a ninpo's range in an action."""
    if ninpo.type is Kind.ATTACK:
        storm = Battlefield.STORM in battlefields.around(state, ninja)
        return max(0, modified(state, ninja, Stat.RANGE, ninpo.reach, action) + storm)
    if ninpo.range is None:
        return ninpo.reach
    return max(0, modified(state, ninja, Stat.SUPPORT_RANGE, ninpo.reach, action))


def in_reach(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, others: list[Ninja]
) -> list[Ninja]:
    """Pick those whose plots differ from the ninja's by at most the ninpo's range (SG-15)."""
    if state.battlefield is not Battlefield.STORM and state.topics.isdisjoint(_OF_RANGE):
        return [other for other in others if separation(ninja, other) <= ninpo.reach]
    aimed = [(other, Action.of(ninja, ninpo, [other])) for other in others]
    return [n for n, at in aimed if distance(state, at, n) <= reach(state, ninja, ninpo, at)]


def fits(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation | None) -> bool:
    """Whether a support ninpo's range and conditions let it be used in this situation."""
    if picks_targets(ninpo, ninja, situation):
        return bool(candidates_for(state, ninja, ninpo, situation))
    other = situation.other_than(ninja) if situation else None
    near = other is None or bool(in_reach(state, ninja, ninpo, [other]))
    return near and holds(state, ninja, ninpo, other, situation)


def picks_targets(ninpo: Ninpo, ninja: Ninja, situation: Situation | None) -> bool:
    """Whether the user picks the targets. If not, it is whoever else the situation involves."""
    if ninpo.targets or ninpo.among or ninpo.target_count != "":
        return True
    return ninpo.needs_target and not (situation and situation.other_than(ninja))


def _among(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation | None
) -> list[Ninja]:
    if not ninpo.among:
        return state.others(ninja)
    named = scope(state, ninja, ninpo, situation).people(ninpo.among)
    return list({each.id: each for each in named}.values())


def candidates_for(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation | None
) -> list[Ninja]:
    near = in_reach(state, ninja, ninpo, _among(state, ninja, ninpo, situation))
    return [other for other in near if holds(state, ninja, ninpo, other, situation)]


def support_targets(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    situation: Situation | None,
    *,
    optional: bool = True,
) -> list[Ninja] | None:
    """Get a support ninpo's targets, asking if its user picks them. None if they back out."""
    if picks_targets(ninpo, ninja, situation):
        candidates = candidates_for(state, ninja, ninpo, situation)
        return aim(ref, state, ninja, ninpo, candidates, situation, optional=optional)
    other = situation.other_than(ninja) if situation else None
    return [other] if other else []


def aim(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    candidates: list[Ninja],
    situation: Situation | None = None,
    *,
    optional: bool = True,
) -> list[Ninja] | None:
    """Ask for a ninpo's targets, if there is a choice. None if its user backs out."""
    if ninpo.targets is Targets.ALL or len(candidates) < 2:
        return candidates
    at = scope(state, ninja, ninpo, situation)
    values: dict[str, object] = {"what": ninpo}
    if ninpo.target_count != "":
        values["n"] = count = max(1, at.number(ninpo.target_count))
        title = Msg("ask.so_many_targets", **values)
        exactly = Some("targets", candidates, count, count, title=title, about=at)
        return ref.ask(ninja, lambda: exactly)
    if ninpo.targets is Targets.SEVERAL:
        question = several(state, ninja, candidates, ninpo, optional)
        question.about = at
        return ref.ask(ninja, lambda: question) or None
    options: list[Ninja | None] = [*candidates, *([None] if optional else [])]
    label, first = moments.label("target"), candidates[0]
    target = ref.ask(
        ninja, lambda: One("target", options, label, values=values, about=at, fallback=first)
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
    blow = isinstance(what, Ougi) or what.type is Kind.ATTACK
    enemies = [other for other in candidates if blow and not state.allied(ninja, other)]
    may_back_out = optional and len(candidates) > 1
    return Some(
        "targets",
        candidates,
        0 if may_back_out else 1,
        title=Msg("ask.targets_or_none" if may_back_out else "ask.targets", what=what),
        fallback=enemies or candidates[:1],
    )
