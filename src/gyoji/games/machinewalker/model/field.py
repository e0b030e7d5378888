"""The battlefield: a hex map, or the line of positions, which is a map of one row."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta

from gyoji.engine.cells import cell_name, cell_named
from gyoji.engine.notes import painted
from gyoji.engine.widgets import Cell, Terrain
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.book import Book, Ground, read_marks, standard
from gyoji.games.machinewalker.model.terms import Band, Kind
from gyoji.text.message import Msg, Text
from gyoji.text.typed import narrow

MOST_HEXES = 64
HEX_RANGES = ((0, 1), (2, 4), (4, 6), (6, 8))
RUBBLE = ","
ARMOUR_PLATE = "a"
MOST_SIGHTS = 512  # remembered

Going = tuple[Kind, bool, bool]  # who moves; hovering; flying


def _read_place(text: str) -> str:
    if cell := cell_named(text):
        return cell_name(cell)
    if not re.fullmatch("([1-9][0-9]?)?", narrow(text)):
        raise BadInput("bad.hex", text=text)
    return narrow(text)


PlaceName = Annotated[str, Meta(max_length=8, extra={"read": _read_place})]
Row = Annotated[str, Meta(max_length=4 * MOST_HEXES, extra={"read": read_marks})]
_HEXES = painted(
    "hex",
    lambda: {ground.mark: Terrain(ground.label(), ground.look) for ground in standard().terrain},
    "at",
    "book.terrain",
)
Map = Annotated[tuple[Row, ...], Meta(max_length=MOST_HEXES), _HEXES]


class Field:
    """Terrain, distance, sight and reach.

    It never changes, so it remembers its answers. A breach makes a new one.
    """

    def __init__(
        self,
        rows: tuple[str, ...],
        book: Book,
        holes: tuple[Cell, ...],
        line_ranges: Sequence[tuple[int, int]] | None,
    ) -> None:
        self.rows, self.holes = rows, holes
        self.width, self.height = len(rows[0]), len(rows)
        self.hexed = line_ranges is None
        self.legend = legend(book)
        self._spans = dict(zip(Band, line_ranges or HEX_RANGES, strict=True))
        self.ranges = lru_cache(64)(self._ranges)
        self.distance = lru_cache(1 << 15)(hexes.distance)
        self._sights: dict[Cell, bytes] = {}
        self.shared_sight = lru_cache(64)(self._shared_sight)
        self.named = lru_cache(128)(self._named)
        self.name = lru_cache(1024)(self._name)
        self.blast = lru_cache(1024)(self._blast)
        self.reach = lru_cache(2048)(self._reach)
        self.in_range = lru_cache(1024)(self._in_range)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def ground(self, cell: Cell) -> Ground:
        return self.legend[self.rows[cell[1]][cell[0]]]

    def _name(self, cell: Cell) -> Text:
        return cell_name(cell) if self.hexed else Msg("at.position", column=cell[0] + 1)

    def _named(self, place: str) -> Cell:
        """Find a hex by its name, or a position by its number. It may be off the field."""
        place = _read_place(place)
        if cell := cell_named(place):
            return cell if self.hexed else (cell[0], 0)
        if self.hexed or not place:
            raise BadInput("bad.hex", text=place)
        return int(place) - 1, 0

    def clear(self, a: Cell, b: Cell) -> bool:
        """Say whether no obstacle lies between two cells (MW-134). Either end's sight will do."""
        if sight := self._sights.get(b):
            return sight[a[1] * self.width + a[0]] == 1
        return self.sight(a)[b[1] * self.width + b[0]] == 1

    def sight(self, origin: Cell) -> bytes:
        """Give a byte for each cell, row by row: 1 if it can be seen from the origin."""
        if (seen := self._sights.get(origin)) is None:
            if len(self._sights) >= MOST_SIGHTS:
                self._sights.clear()
            lines = hexes.sightlines(self.width, self.height)
            seen = self._sights[origin] = lines.seen_from(origin, self._obstacles)
        return seen

    def _blast(self, centre: Cell) -> list[Cell]:
        """List the cells that an area weapon covers: a hex and its six neighbours (MW-138)."""
        around = hexes.neighbours(centre) if self.hexed else []
        return [cell for cell in (centre, *around) if cell in self]

    def cost(self, cell: Cell, going: Going) -> int:
        """Give the cost of entering a cell, or 0 if that cannot be done.

        Difficult terrain costs double (MW-128), except to those who hover or fly (MW-130).
        """
        kind, hovering, flying = going
        if cell not in self:
            return 0
        ground = self.ground(cell)
        if flying or (kind is Kind.PERSON and cell in self.holes):
            return 1
        if kind in ground.bars:
            return 0
        if hovering or kind not in ground.hinders:
            return 1
        # A step on the line cannot be halved, so there a man-made obstacle is a barrier.
        return 2 if self.hexed else 0 if ground.walker_hole else 1

    @cached_property
    def _obstacles(self) -> list[Cell]:
        cells = [(column, row) for row in range(self.height) for column in range(self.width)]
        blocking = [cell for cell in cells if self.hexed and self.ground(cell).blocks_sight]
        return [cell for cell in blocking if cell not in self.holes]

    def _shared_sight(self, origins: tuple[Cell, ...]) -> bytes:
        seen = 0
        for origin in origins:
            seen |= int.from_bytes(self.sight(origin))
        return seen.to_bytes(self.width * self.height)

    def _ranges(self, bands: tuple[Band, ...]) -> tuple[int, ...]:
        """List the distances that these bands reach (MW-131)."""
        spans = [self._spans[band] for band in bands]
        return tuple(sorted({far for least, most in spans for far in range(least, most + 1)}))

    def _in_range(self, origin: Cell, bands: tuple[Band, ...]) -> list[Cell]:
        ranges = self.ranges(bands)
        cells = hexes.within(origin, max(ranges, default=0))
        return [cell for cell in cells if cell in self and hexes.distance(origin, cell) in ranges]

    def _reach(self, origin: Cell, going: Going, speed: int) -> dict[Cell, tuple[Cell, ...]]:
        """Map where one move can end to the path there. It can always enter one passable hex."""
        paths: dict[Cell, tuple[Cell, ...]] = {}
        for cell, _, before in hexes.spread(origin, lambda c: self.cost(c, going), speed):
            if cell != origin:
                paths[cell] = (*paths.get(before, ()), cell)
        return paths | {c: (c,) for c in hexes.neighbours(origin) if self.cost(c, going)}

    def route(
        self, origin: Cell, goal: Cell, going: Going, breach_cost: Callable[[Cell], int]
    ) -> list[Cell]:
        """Find a way, listed from its end. It leads through a structure whose breach has a cost."""

        def cost(cell: Cell) -> int:
            if cell not in self:
                return 0
            return self.cost(cell, going) or breach_cost(cell) or int(cell == goal)

        return hexes.route(origin, goal, cost)


def with_ground(rows: tuple[str, ...], cell: Cell, mark: str) -> tuple[str, ...]:
    """Copy a map with one cell's terrain changed."""
    column, row = cell
    return *rows[:row], rows[row][:column] + mark + rows[row][column + 1 :], *rows[row + 1 :]


def legend(book: Book) -> dict[str, Ground]:
    """Map each mark that a map can use to its terrain."""
    return {ground.mark: ground for ground in (*standard().terrain, *book.terrain)}


field_of = lru_cache(maxsize=32)(Field)
