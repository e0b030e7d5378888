"""加護防壁: walls that block the way, or take the damage of whoever stands in them."""

from collections.abc import Iterator

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import SPECTATOR
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import floor, vacant, within
from gyoji.games.exorcist.model.known import knows
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.state import ExorcistState, Thing, Unit
from gyoji.games.exorcist.model.terms import Art, Prop, Skill
from gyoji.games.exorcist.rules.aiming import ask_origin, in_range
from gyoji.games.exorcist.rules.blows import Blow, afflict
from gyoji.games.exorcist.rules.casting import (
    WAYS,
    WORKS,
    Cast,
    KnownArt,
    activate,
    has_coded,
    known_arts,
)
from gyoji.games.exorcist.rules.damage import can_pay
from gyoji.games.exorcist.rules.moments import BEFORE_DAMAGE, UNMAKE
from gyoji.games.exorcist.rules.movement import put
from gyoji.games.exorcist.rules.targets import ask_spot
from gyoji.text.message import Msg

TOUGHNESS = 3
RADIUS = 2


@WAYS.on(Art.WALL)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    if Art.WALL not in unit.cast:
        yield Cast(Art.WALL, 1)
        for skill in (Skill.WALL_LAUNCH, Skill.WALL_SPEAR):
            if skill in known.skills:
                yield Cast(Art.WALL, 1, skill)


@WORKS.on(Art.WALL)
def raise_walls(
    ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast
) -> None:
    """Put up 術 walls in place of the old ones. 鉾 strikes, and 翔 throws, whoever is there."""

    def reaches(origin: int) -> bool:
        return not cast.target or grid.distance(origin, cast.target.at) <= RADIUS

    remove_walls(ref, state, unit)
    area = grid.square(ask_origin(ref, state, unit, cast.name, reaches), RADIUS) & floor(state)
    suggested = None if cast.way else (cast.target or unit).at
    raised = []
    for number in range(1, known.level + 1):
        what = Msg("wall.nth", number=number, most=known.level)
        spot = ask_spot(ref, state, unit, what, lambda: area, 0, suggested, rolled=True)
        if spot is not None:
            raised.append(spot)
    struck = [(other, raised.count(other.at)) for other in within(state, grid.mask_of(raised))]
    for other, walls in struck:
        if cast.way is Skill.WALL_SPEAR and other.side != unit.side:
            afflict(
                ref, state, Blow(unit, other, harm_mode(cast.name, str(2 * walls), spiritual=False))
            )
        elif cast.way is Skill.WALL_LAUNCH:
            _launch(ref, state, unit, other)
    state.things += [Thing(Prop.WALL, spot, TOUGHNESS, owner=unit.id) for spot in raised]
    ref.tell("wall.raised", who=unit, at=[grid.name(spot) for spot in raised])


def _launch(ref: Referee, state: ExorcistState, unit: Unit, other: Unit) -> None:
    """翔: throw a fighter up to three squares in a straight line."""

    def landings() -> int:
        free, mask = vacant(state), 0
        for neighbour in grid.spots(grid.square(other.at, 1) & free):
            for spot in grid.ray(other.at, neighbour, 3):
                if not grid.BIT[spot] & free:
                    break
                mask |= grid.BIT[spot]
        return mask

    spot = ask_spot(ref, state, unit, Msg("wall.landing", who=other), landings, rolled=True)
    if spot is not None:
        put(ref, state, other, spot)


@UNMAKE.on(Art.WALL)
def remove_walls(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Remove a fighter's walls."""
    if any(thing.owner == unit.id for thing in state.things):
        state.things = [thing for thing in state.things if thing.owner != unit.id]
        ref.tell("wall.gone", who=unit)


@BEFORE_DAMAGE.on(Art.WALL)
def interpose(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """Let a wall be raised against a blow. A copy is cast only on one's own turn (EX-55)."""
    victim = blow.target

    def is_near(unit: Unit) -> bool:
        reached = in_range(state, unit, RADIUS) & grid.BIT[victim.at]
        return not unit.out and unit.side == victim.side and bool(reached)

    def is_able(unit: Unit) -> bool:
        return (
            has_coded(unit, Art.WALL)
            and not (Art.WALL in unit.cast or unit.profile.sealed > 0)
            and can_pay(unit, 1)
            and is_near(unit)
            and bool(known_arts(state, unit))
        )

    def offer(unit: Unit) -> One[Cast | None]:
        options = [Cast(Art.WALL, 1, target=victim), None] if is_able(unit) else [None]
        values: dict[str, object] = {"who": victim, "damage": blow.mode.attack.damage}
        secret = _is_unknown(state, unit)
        return One(
            "interpose", options, _label, values=values, about=blow, secret=secret, order="no_wall"
        )

    casters = [u for u in state.fighters if is_able(u) or (_is_unknown(state, u) and is_near(u))]
    waited = None if _is_unknown(state, victim) else victim
    while casters and (reaction := ref.window(casters, offer, outright=waited, by=blow.attacker)):
        unit, cast = reaction
        casters = [other for other in casters if other is not unit]
        known = known_arts(state, unit)[0]
        if activate(ref, state, unit, known, cast):
            raise_walls(ref, state, unit, known, cast)


def _is_unknown(state: ExorcistState, unit: Unit) -> bool:
    """Whether players cannot tell which art a fighter has, so that not offering it would tell."""
    return not knows(state, SPECTATOR, unit, unit.sheet.art)


def _label(cast: Cast | None) -> Msg:
    return Msg("cast.label", name=cast.name, cost=cast.cost) if cast else Msg("engine.pass")
