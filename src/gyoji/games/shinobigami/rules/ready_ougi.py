"""Which ougi a ninja can use now, and on whom. Each kind has its own moment (SG-40).

An ougi needs no check, so it works under 逆凪 (SG-55).
"""

from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Stat
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind
from gyoji.games.shinobigami.rules import costs, targeting
from gyoji.games.shinobigami.rules.conditions import bonus, holds

STRIKES = (OugiKind.CRITICAL, OugiKind.AREA)


def traits_of(ninja: Ninja, place: int) -> tuple[Ninpo, ...]:
    traits = ninja.sheet.ougi[place].traits
    return tuple([trait for trait in traits if isinstance(trait, Ninpo)])


def counted_as(place: int, number: int) -> str:
    """Name the count of a trait's uses. The count is public, so it cannot be the trait's name."""
    return f"ougi {place}.{number}"


def might_have(state: ShinobigamiState, ninja: Ninja, kind: OugiKind) -> bool:
    """Whether, for all that the table has heard, the ninja could use an ougi of this kind."""
    if state.keeps_closed(ninja):
        return True
    for place, ougi in enumerate(ninja.sheet.ougi):
        if (place not in ninja.shown or ougi.kind is kind) and place not in state.used_by(ninja):
            return True
    return False


def ready(
    state: ShinobigamiState, ninja: Ninja, kind: OugiKind, situation: Situation = NO_SITUATION
) -> list[Unleash]:
    """List the ninja's ougi of one kind that can be used in this situation."""
    return [
        Unleash(place)
        for place in ninja.sheet.ougi_by_kind.get(kind, ())
        if _affordable(state, ninja, place)
        and _allowed(state, ninja, place, situation.other_than(ninja), situation)
    ]


def _affordable(state: ShinobigamiState, ninja: Ninja, place: int) -> bool:
    if place in state.used_by(ninja):
        return False
    return not any(
        costs.shortfall(state, ninja, trait, counted_as(place, number))
        for number, trait in enumerate(traits_of(ninja, place))
    )


def _allowed(
    state: ShinobigamiState, ninja: Ninja, place: int, other: Ninja | None, situation: Situation
) -> bool:
    """Test the traits' own conditions, which are conditions on using the ougi."""
    return all(
        holds(trait.when, state, ninja, other, situation) for trait in traits_of(ninja, place)
    )


def power(state: ShinobigamiState, ninja: Ninja, place: int, target: Ninja | None = None) -> int:
    """Add up what the ninja's abilities and the ougi's traits add to its effect."""
    return bonus(state, ninja, Stat.POWER, Situation(ninja, target, ninja, traits_of(ninja, place)))


def in_range(state: ShinobigamiState, ninja: Ninja, place: int) -> list[Ninja]:
    """List whom a クリティカルヒット or a 範囲攻撃 can be aimed at."""
    numbers, ougi = state.stand_ins, ninja.sheet.ougi[place]
    base = numbers.critical_range if ougi.kind is OugiKind.CRITICAL else numbers.area_range
    others = targeting.opponents(state, ninja)
    # An ougi is no attack ninpo, so only its own traits stretch it.
    stretches = [e for trait in traits_of(ninja, place) for e in trait.standing.get(Stat.RANGE, ())]

    def reaches(other: Ninja) -> bool:
        extra = sum(e.amount for e in stretches if holds(e.when, state, ninja, other, NO_SITUATION))
        return targeting.separation(ninja, other) <= max(0, base + extra)

    return [n for n in others if reaches(n) and _allowed(state, ninja, place, n, NO_SITUATION)]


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
