"""Who and what stands where, and who can see whom."""

from gyoji.errors import Refused
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.grid import BIT
from gyoji.games.exorcist.model.maps import layout
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Unit
from gyoji.games.exorcist.model.terms import Ward


def objects(state: ExorcistState) -> int:
    """The squares with an object on them."""
    mask = 0
    for thing in state.things:
        mask |= BIT[thing.at]
    return mask


def camps(state: ExorcistState, unit: Unit) -> tuple[int, int]:
    """Where a fighter's side stands, and where their foes do."""
    friends = foes = 0
    side = unit.side
    for other in state.fighters:
        if other.out:
            continue
        if other.side == side:
            friends |= BIT[other.at]
        else:
            foes |= BIT[other.at]
    return friends, foes


def nearest_foe(state: ExorcistState, unit: Unit) -> Unit | None:
    nearest, least, away = None, grid.SIDE, grid.distances(unit.at)
    for other in state.fighters:
        if other.side != unit.side and not other.out and away[other.at] < least:
            nearest, least = other, away[other.at]
    return nearest


def floor(state: ExorcistState) -> int:
    return layout(state.map).floor


def vacant(state: ExorcistState) -> int:
    taken = grid.mask_of([unit.at for unit in state.fighters if not unit.out])
    return floor(state) & ~(taken | objects(state))


def vacant_near(state: ExorcistState, spot: int) -> int:
    """The free square that is the fewest steps from a spot."""
    free = vacant(state)
    near = grid.first_met(BIT[spot], free, floor(state))
    near = near or grid.first_met(BIT[spot], free, grid.EVERYWHERE)
    if not near:
        raise Refused("bad.crowded")
    return grid.closest(near, spot)


def cover(state: ExorcistState) -> int:
    """What blocks any line."""
    return layout(state.map).walls | objects(state)


def screens(state: ExorcistState, unit: Unit) -> int:
    """What blocks this fighter's line of fire: cover, and their foes."""
    return cover(state) | camps(state, unit)[1]


def in_view(state: ExorcistState, spot: int, radius: int) -> int:
    """The floor within the radius that no wall or object hides."""
    around = grid.square(spot, radius)
    return grid.unhidden(spot, around & floor(state), around & cover(state))


def within(state: ExorcistState, mask: int) -> list[Unit]:
    return [unit for unit in state.fighters if not unit.out and BIT[unit.at] & mask]


def extent(peg: Peg) -> int:
    """The squares that a 結界 covers."""
    return grid.cross(peg.at) if peg.size == 5 else grid.square(peg.at, peg.size // 9)


def extents(pegs: list[Peg]) -> int:
    mask = 0
    for peg in pegs:
        mask |= extent(peg)
    return mask


def barriers_of(state: ExorcistState, unit: Unit) -> list[Peg]:
    return [peg for peg in state.pegs if peg.ward and peg.owner == unit.id]


def warded(state: ExorcistState, ward: Ward) -> int:
    return extents([peg for peg in state.pegs if peg.ward is ward])


def under(state: ExorcistState, unit: Unit, ward: Ward) -> bool:
    """Whether a kind of 結界 works on a fighter: on 界異 alone, and two do no more than one."""
    return bool(state.pegs and unit.sheet.kaii and warded(state, ward) & BIT[unit.at])
