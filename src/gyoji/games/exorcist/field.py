"""Who and what stands where, and who can see whom."""

from collections.abc import Callable
from functools import lru_cache

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.grid import BIT
from gyoji.games.exorcist.maps import layout
from gyoji.games.exorcist.state import Battle, Peg, Unit
from gyoji.games.exorcist.terms import Ward
from gyoji.text.message import Msg, Text


def objects(battle: Battle) -> int:
    mask = 0
    for thing in battle.things:
        mask |= BIT[thing.at]
    return mask


def camps(battle: Battle, unit: Unit) -> tuple[int, int]:
    """Where a fighter's side stands, and where their foes do."""
    friends = foes = 0
    side = unit.side
    for other in battle.fighters:
        if other.out:
            continue
        if other.side == side:
            friends |= BIT[other.at]
        else:
            foes |= BIT[other.at]
    return friends, foes


def floor(battle: Battle) -> int:
    return layout(battle.map).floor


def vacant(battle: Battle) -> int:
    taken = grid.mask_of([unit.at for unit in battle.fighters if not unit.out])
    return floor(battle) & ~(taken | objects(battle))


def vacant_near(battle: Battle, spot: int) -> int:
    free = vacant(battle)
    near = grid.first_met(BIT[spot], free, floor(battle))
    near = near or grid.first_met(BIT[spot], free, grid.EVERYWHERE)
    if not near:
        raise Refused("bad.crowded")
    return grid.closest(near, spot) if near & (near - 1) else near.bit_length() - 1


def cover(battle: Battle) -> int:
    """What blocks any line."""
    return layout(battle.map).walls | objects(battle)


def screens(battle: Battle, unit: Unit) -> int:
    """What blocks this fighter's line of fire: cover, and their foes."""
    return cover(battle) | camps(battle, unit)[1]


def in_view(battle: Battle, spot: int, radius: int) -> int:
    """The floor within the radius that no wall or object hides."""
    blocked, around = cover(battle), grid.square(spot, radius) & floor(battle)
    return grid.mask_of(s for s in grid.spots(around) if not grid.between(spot, s) & blocked)


def within(battle: Battle, mask: int) -> list[Unit]:
    return [unit for unit in battle.fighters if not unit.out and BIT[unit.at] & mask]


def extent(peg: Peg) -> int:
    return grid.cross(peg.at) if peg.size == 5 else grid.square(peg.at, peg.size // 9)


def extents(pegs: list[Peg]) -> int:
    mask = 0
    for peg in pegs:
        mask |= extent(peg)
    return mask


def barriers_of(battle: Battle, unit: Unit) -> list[Peg]:
    return [peg for peg in battle.pegs if peg.ward and peg.owner == unit.id]


def warded(battle: Battle, ward: Ward) -> int:
    return extents([peg for peg in battle.pegs if peg.ward is ward])


def under(battle: Battle, unit: Unit, ward: Ward) -> bool:
    """A 結界 works on 界異 alone, and two of a kind do no more than one."""
    return unit.sheet.kaii and bool(warded(battle, ward) & BIT[unit.at])


def best_centre(battle: Battle, unit: Unit, centres: int, radius: int) -> int:
    """The centre that catches most foes and fewest friends."""
    return _best_centre(*camps(battle, unit), centres, radius)


@lru_cache(maxsize=256)
def _best_centre(friends: int, foes: int, centres: int, radius: int) -> int:
    near = foes
    for _ in range(radius):
        near = grid.spread(near)

    def catch(spot: int) -> tuple[int, bool]:
        area = grid.square(spot, radius)
        return (area & foes).bit_count() - (area & friends).bit_count(), bool(BIT[spot] & foes)

    if centres & near:
        return max(grid.spots(centres & near), key=catch)
    return (grid.first_met(foes, centres, grid.EVERYWHERE) or centres).bit_length() - 1


def ask_spot(
    ref: Referee,
    battle: Battle,
    unit: Unit,
    what: Text,
    squares: Callable[[], int],
    radius: int = 0,
    suggested: int | None = None,
) -> int | None:
    """One of the squares, with the template of the area around it. None if there are none."""

    def label(spot: int | None) -> Label:
        assert spot is not None
        area = grid.cells(grid.square(spot, radius) & floor(battle)) if radius else ()
        return Label(grid.name(spot), group=Msg("group.square"), cell=grid.cell(spot), area=area)

    def question() -> One[int | None]:
        mask, best = squares(), suggested
        if best is None or not BIT[best] & mask:
            best = best_centre(battle, unit, mask, radius) if mask else None
        return One("spot", list(grid.spots(mask)), label, values={"what": what}, fallback=best)

    return ref.ask(unit, question)


def pointing_at(unit: Unit) -> Label:
    return Label(unit.name, cell=grid.cell(unit.at))
