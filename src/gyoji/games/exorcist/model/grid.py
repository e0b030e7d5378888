"""Square-grid geometry. A square is an int, a spot; a set of squares is an int's bits, a mask."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from gyoji.engine.cells import cell_name, cell_named

SIDE = 64
# One unused column keeps a shifted mask from wrapping into the next row.
STRIDE = SIDE + 1
EVERYWHERE = sum(((1 << SIDE) - 1) << (row * STRIDE) for row in range(SIDE))

_CELLS = [(spot % STRIDE, spot // STRIDE) for spot in range(SIDE * STRIDE)]
# For each number of rows away, the distances from 64 columns left to 64 right.
_ROWS = [bytes(max(rows, abs(x)) for x in range(-SIDE, SIDE + 1)) for rows in range(SIDE)]
BIT = [1 << spot for spot in range(SIDE * STRIDE)]


def spot_at(column: int, row: int) -> int:
    return row * STRIDE + column


def cell(spot: int) -> tuple[int, int]:
    return _CELLS[spot]


@cache
def name(spot: int) -> str:
    return cell_name(_CELLS[spot])


def named(text: str) -> int | None:
    found = cell_named(text)
    return spot_at(*found) if found and max(found) < SIDE else None


def mask_of(members: Iterable[int]) -> int:
    mask = 0
    for spot in members:
        mask |= BIT[spot]
    return mask


def spots(mask: int) -> Iterator[int]:
    while mask:
        spot = mask.bit_length() - 1
        yield spot
        mask ^= BIT[spot]


def cells(mask: int) -> list[tuple[int, int]]:
    return [_CELLS[spot] for spot in spots(mask)]


@lru_cache(maxsize=1024)
def distances(start: int) -> bytes:
    """The steps from a square to each other, by its spot. A diagonal step counts as one."""
    x, y = _CELLS[start]
    return b"".join([_ROWS[abs(row - y)][SIDE - x :][:STRIDE] for row in range(SIDE)])


def distance(a: int, b: int) -> int:
    return distances(a)[b]


def is_straight(a: int, b: int) -> bool:
    (ax, ay), (bx, by) = _CELLS[a], _CELLS[b]
    return ax == bx or ay == by or abs(ax - bx) == abs(ay - by)


def spread(mask: int) -> int:
    """The squares and their eight neighbours. Mask the result: it may spill over the edge."""
    mask |= mask << 1 | mask >> 1
    return mask | mask << STRIDE | mask >> STRIDE


@lru_cache(maxsize=8192)
def square(centre: int, radius: int) -> int:
    """The squares within a radius of a centre. Radius 1 is 3*3."""
    mask = BIT[centre]
    for _ in range(radius):
        mask = spread(mask) & EVERYWHERE
    return mask


@cache
def cross(centre: int) -> int:
    bit = BIT[centre]
    return (bit | bit << 1 | bit >> 1 | bit << STRIDE | bit >> STRIDE) & EVERYWHERE


@lru_cache(maxsize=1 << 15)
def between(a: int, b: int) -> int:
    """The squares on the line from centre to centre, without its ends; the same both ways."""
    (ax, ay), (bx, by) = _CELLS[min(a, b)], _CELLS[max(a, b)]
    steps = distance(a, b)
    return mask_of(
        spot_at(
            ax + (2 * (bx - ax) * step + steps) // (2 * steps),
            ay + (2 * (by - ay) * step + steps) // (2 * steps),
        )
        for step in range(1, steps)
    )


@lru_cache(maxsize=1024)
def unhidden(eye: int, mask: int, blocked: int) -> int:
    """Those of the squares to which the line from a spot is not blocked."""
    return mask_of(spot for spot in spots(mask) if not between(eye, spot) & blocked)


def ray(start: int, through: int, length: int) -> list[int]:
    """The spots beyond `start` in the direction of its neighbour `through`."""
    return [through, *away(start, through, length - 1)]


def away(source: int, start: int, length: int) -> list[int]:
    """The spots beyond `start`, in whichever of the eight directions leads away from `source`."""
    (sx, sy), (x, y) = _CELLS[source], _CELLS[start]
    across, down = (x > sx) - (x < sx), (y > sy) - (y < sy)
    line = [(x + across * step, y + down * step) for step in range(1, length + 1)]
    return [spot_at(column, row) for column, row in line if 0 <= column < SIDE and 0 <= row < SIDE]


@lru_cache(maxsize=2048)
def flood(start: int, passable: int, budget: int, slow: int = 0, toll: int = 1) -> list[int]:
    """For each cost up to `budget`, all that can be reached. A `slow` square costs `toll`."""
    reached, quick = BIT[start], passable & ~slow
    within = [reached]
    for cost in range(1, budget + 1):
        reached |= spread(reached) & quick
        if slow and cost >= toll:
            reached |= spread(within[cost - toll]) & passable & slow
        within.append(reached)
    return within


def path(within: list[int], goal: int) -> list[int]:
    """A cheapest way through a `flood`, from its start to `goal`, as straight as may be."""
    start, way = within[0].bit_length() - 1, [goal]
    while way[-1] != start:
        around = square(way[-1], 1)
        way.append(closest(next(m & around for m in within if m & around), start))
    return way[::-1]


@lru_cache(maxsize=1024)
def closest(mask: int, to: int) -> int:
    """The square of a mask that is nearest to a spot in a straight line."""
    x, y = _CELLS[to]
    return min(spots(mask), key=lambda s: (_CELLS[s][0] - x) ** 2 + (_CELLS[s][1] - y) ** 2)


def first_met(source: int, wanted: int, passable: int) -> int:
    """Those of the `wanted` squares that are the fewest steps from `source`; 0 if cut off."""
    while not (met := source & wanted):
        grown = source | spread(source) & passable
        if grown == source:
            return 0
        source = grown
    return met
