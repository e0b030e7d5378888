"""Which ougi a ninja can use now, and on whom. Each kind has its own moment (SG-40).

An ougi needs no check, so it works under 逆凪 (SG-55).
"""

from collections.abc import Sequence

from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.ninpo.words import Rule, Stat
from gyoji.games.shinobigami.model.situations import Action, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind
from gyoji.games.shinobigami.rules import costs, targeting
from gyoji.games.shinobigami.rules.conditions import holds, is_under, modified, standing

STRIKES = (OugiKind.CRITICAL, OugiKind.AREA)


def counted_as(place: int, number: int) -> str:
    """Name the count of a trait's uses. The count is public, so it cannot be the trait's name."""
    return f"ougi {place}.{number}"


def might_have(state: ShinobigamiState, ninja: Ninja, kind: OugiKind) -> bool:
    """Whether, for all that the table has heard, the ninja could use an ougi of this kind."""
    for place, ougi in enumerate(ninja.sheet.ougi):
        if (place not in ninja.shown or ougi.kind is kind) and place not in state.used_by(ninja):
            return True
    return state.keeps_closed(ninja)


def action_of(ninja: Ninja, place: int, targets: Sequence[Ninja] = ()) -> Action:
    ougi, only = ninja.ougi_in_use(place), targets[0] if len(targets) == 1 else None
    traits = [(ninja, trait) for trait in ninja.sheet.traits[place]]
    return Action(ninja, only, targets=targets, ougi=ougi, sources=traits)


def ready(
    state: ShinobigamiState, ninja: Ninja, kind: OugiKind, situation: Situation | None = None
) -> list[Unleash]:
    """List the ninja's ougi of one kind that can be used in this situation."""
    return [
        Unleash(place)
        for place in ninja.sheet.ougi_by_kind.get(kind, ())
        if _affordable(state, ninja, place) and _allowed(state, ninja, place, None, situation)
    ]


def _affordable(state: ShinobigamiState, ninja: Ninja, place: int) -> bool:
    if place in state.used_by(ninja):
        return False
    for number, trait in enumerate(ninja.sheet.traits[place]):
        if costs.shortfall(state, ninja, trait, counted_as(place, number)):
            return False
    rule = Rule.NO_OUGI
    return not (rule in state.topics and is_under(state, ninja, rule, action_of(ninja, place)))


def _allowed(
    state: ShinobigamiState,
    ninja: Ninja,
    place: int,
    target: Ninja | None,
    situation: Situation | None = None,
) -> bool:
    """Test the traits' own conditions, which are conditions on using the ougi."""
    traits = ninja.sheet.traits[place]
    return not traits or all(holds(state, ninja, one, target, situation) for one in traits)


def power(state: ShinobigamiState, ninja: Ninja, place: int, target: Ninja | None = None) -> int:
    """Add up what the ninja's abilities and the ougi's traits add to its effect."""
    if Stat.POWER not in state.topics:
        return 0
    return modified(
        state, ninja, Stat.POWER, 0, action_of(ninja, place, [target] if target else ())
    )


def in_range(state: ShinobigamiState, ninja: Ninja, place: int) -> list[Ninja]:
    """List whom a クリティカルヒット or a 範囲攻撃 can be aimed at."""
    numbers, ougi = state.stand_ins, ninja.sheet.ougi[place]
    base = numbers.critical_range if ougi.kind is OugiKind.CRITICAL else numbers.area_range

    stretched = Stat.RANGE in state.topics and ougi.traits

    def reaches(other: Ninja) -> bool:
        if not stretched and state.topics.isdisjoint((Stat.OUGI_RANGE, Stat.DISTANCE)):
            return targeting.separation(ninja, other) <= base
        action = action_of(ninja, place, [other])
        reach = modified(state, ninja, Stat.OUGI_RANGE, base, action)
        # An ougi is no attack ninpo, so of what stretches those, only its own traits count.
        for at, effect in standing(state, ninja, Stat.RANGE, action) if stretched else ():
            reach += at.number(effect.amount) if at.ability in ougi.traits else 0
        return targeting.distance(state, action, other) <= max(0, reach)

    others = targeting.opponents(state, ninja)
    return [other for other in others if reaches(other) and _allowed(state, ninja, place, other)]


def strikes_open(state: ShinobigamiState, ninja: Ninja) -> list[Unleash]:
    """List the ougi that can take the place of this turn's attack, with their targets."""
    found = []
    for place, ougi in enumerate(ninja.sheet.ougi):
        if ougi.kind in STRIKES and _affordable(state, ninja, place):
            near = in_range(state, ninja, place)
            if ougi.kind is OugiKind.CRITICAL:
                found += [Unleash(place, other.id) for other in near]
            elif near:
                found.append(Unleash(place))
    return found
