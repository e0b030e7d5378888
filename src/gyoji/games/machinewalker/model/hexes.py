"""Hex geometry. It knows no rule. Hexes point up, and odd rows sit half a hex to the right."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import atan2, pi, tau

from gyoji.engine.widgets import Cell

# North-east first, then clockwise; in half hexes across and rows down.
_DIRECTIONS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
# In half hexes across and thirds of a row down, where every corner is a whole number.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HAIR = 1e-9  # far less than the angle between any two centres


def _span(across: int, down: int) -> int:
    across, down = abs(across), abs(down)
    return (across + down) // 2 if across > down else down


def distance(a: Cell, b: Cell) -> int:
    return _span(2 * (a[0] - b[0]) + (a[1] & 1) - (b[1] & 1), a[1] - b[1])


def neighbours(cell: Cell) -> list[Cell]:
    """List the six cells around one, from the north-east and clockwise."""
    across, row = 2 * cell[0] + (cell[1] & 1), cell[1]
    return [((across + right) >> 1, row + down) for right, down in _DIRECTIONS]


def within(centre: Cell, radius: int) -> Iterator[Cell]:
    for row in range(centre[1] - radius, centre[1] + radius + 1):
        for column in range(centre[0] - radius, centre[0] + radius + 1):
            if distance(centre, (column, row)) <= radius:
                yield column, row


def spread(
    origin: Cell, cost: Callable[[Cell], int], budget: int
) -> Iterator[tuple[Cell, int, Cell]]:
    """Yield each cell in reach, cheapest first, with its cost and the cell before it. 0 bars."""
    frontier, met = [(0, origin, origin)], {origin}
    while frontier:
        spent, cell, before = heappop(frontier)
        yield cell, spent, before
        for onward in neighbours(cell):
            if onward not in met:
                met.add(onward)
                if (step := cost(onward)) and spent + step <= budget:
                    heappush(frontier, (spent + step, onward, cell))


def route(origin: Cell, goal: Cell, cost: Callable[[Cell], int]) -> list[Cell]:
    """Find a cheap way, listed from its end: the goal or, if that is cut off, the nearest cell."""
    frontier, before = [(0, distance(origin, goal), 0, origin)], {origin: origin}
    nearest = frontier[0][1], origin
    while frontier and nearest[0]:
        _, left, spent, cell = heappop(frontier)
        nearest = min(nearest, (left, cell))
        for onward in neighbours(cell):
            if onward not in before and (step := cost(onward)):
                before[onward], left = cell, distance(onward, goal)
                heappush(frontier, (spent + step + left, left, spent + step, onward))
    way = [nearest[1]]
    while way[-1] != origin:
        way.append(before[way[-1]])
    return way


class Sightlines:
    """Lines from centre to centre on a map of one size.

    Each direction has two rays, a hair to either side, and a line is blocked only if both are.
    So a line along an edge needs an obstacle on each side, and sight is symmetric.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        across, down = range(-2 * width, 2 * width + 1), range(1 - height, height)
        angles = {(x, y): _bearing(x, y) for y in down for x in across if (x + y) % 2 == 0}
        directions = sorted(set(angles.values()))
        self._rays = [angle + side for angle in directions for side in (-_HAIR, _HAIR)]
        first_ray = {angle: 2 * rank for rank, angle in enumerate(directions)}
        self._centres = {
            y: [(first_ray[angles[x, y]], _span(x, y)) for x in across if (x, y) in angles]
            for y in down
        }
        self._shadows: dict[tuple[int, int], list[tuple[int, int, int]]] = {}

    def seen_from(self, origin: Cell, obstacles: Iterable[Cell]) -> bytes:
        """Give a byte for each cell, row by row: 1 if no obstacle hides it from the origin."""
        x, y = 2 * origin[0] + (origin[1] & 1), origin[1]
        shadows = []
        for column, row in obstacles:
            offset = 2 * column + (row & 1) - x, row - y
            shadows += self._shadows.get(offset) or self._shadow(*offset)
        horizon = bytearray(b"\xff" * len(self._rays))
        for span, first, last in sorted(shadows, reverse=True):
            horizon[first:last] = span.to_bytes() * (last - first)
        seen = []
        for row in range(self._height):
            start = ((row & 1) - x + 2 * self._width) // 2
            centres = self._centres[row - y][start : start + self._width]
            seen += [span <= horizon[ray] or span <= horizon[ray + 1] for ray, span in centres]
        return bytes(seen)

    def _shadow(self, x: int, y: int) -> list[tuple[int, int, int]]:
        """List the runs of rays that the hex at this offset stops, each with its distance."""
        if not (x or y):
            return []
        centre = _bearing(x, y)
        corners = (atan2(3 * y + down, x + right) for right, down in _CORNERS)
        edges = [centre + (corner - centre + pi) % tau - pi for corner in corners]
        runs = [
            (
                _span(x, y),
                bisect(self._rays, min(edges) + lap),
                bisect(self._rays, max(edges) + lap),
            )
            for lap in (-tau, 0, tau)
        ]
        self._shadows[x, y] = [run for run in runs if run[1] < run[2]]
        return self._shadows[x, y]


def _bearing(x: int, y: int) -> float:
    """Give an offset's angle. Parallel offsets get the very same number."""
    scale = max(abs(x), abs(y), 1)
    return atan2(3 * y / scale, x / scale)


sightlines = lru_cache(maxsize=8)(Sightlines)
