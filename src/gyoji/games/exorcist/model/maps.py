"""A scenario's map: a character a square, a line a row."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from gyoji.engine.notes import painted
from gyoji.engine.widgets import Terrain
from gyoji.errors import BadInput
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.terms import Prop
from gyoji.text.message import Msg, term
from gyoji.text.typed import narrow

FLOOR, WALL, DOOR, BARRICADE, RESPAWN = ".#+OR"
OPEN_FIELD = "\n".join([FLOOR * 12] * 10)


def _read_map(text: str) -> str:
    rows = ["".join(line.split()) for line in narrow(text).upper().splitlines() if line.strip()]
    if not rows or max(len(rows), *map(len, rows)) > grid.SIDE:
        raise BadInput("bad.map_size", most=grid.SIDE)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput("bad.map_row", row=number, length=len(row), width=len(rows[0]))
        if strange := row.strip(FLOOR + WALL + DOOR + BARRICADE + RESPAWN):
            raise BadInput("bad.map_mark", row=number, mark=strange[0])
    return "\n".join(rows)


def spot_named(text: str) -> int:
    spot = grid.named(text)
    if spot is None:
        raise BadInput("bad.square", text=text[:20])
    return spot


def _read_square(text: str) -> str:
    return text and grid.name(spot_named(text))


LEGEND = {
    FLOOR: Terrain(Msg("terrain.floor"), "open"),
    WALL: Terrain(Msg("terrain.wall"), "wall"),
    DOOR: Terrain(Msg("terrain.door"), "building"),
    RESPAWN: Terrain(Msg("terrain.respawn"), "high"),
}
_PAINTED = painted(
    "square",
    lambda: LEGEND | {BARRICADE: Terrain(term(Prop.BARRICADE), "hazard")},
    "at",
    alone=True,
)

MapText = Annotated[str, Meta(max_length=20_000, extra={"read": _read_map}), _PAINTED]
OptionalMap = Annotated[
    str, Meta(max_length=20_000, extra={"read": lambda text: text and _read_map(text)}), _PAINTED
]
SquareName = Annotated[str, Meta(max_length=8, extra={"read": _read_square})]


class Layout(NamedTuple):
    """A map's rows, and the mask of each kind of square."""

    rows: list[str]
    floor: int
    walls: int
    barricades: int
    respawns: int


@lru_cache(maxsize=64)
def layout(text: str) -> Layout:
    rows = text.split("\n")

    def marked(marks: str) -> int:
        return grid.mask_of(
            grid.spot_at(x, y)
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark in marks
        )

    floor = marked(FLOOR + DOOR + BARRICADE + RESPAWN)
    drawn = [row.replace(BARRICADE, FLOOR) for row in rows]
    return Layout(drawn, floor, marked(WALL), marked(BARRICADE), marked(RESPAWN))


def on_floor(map_text: str, square: str) -> int:
    """Read a square's name, which must be on the map's floor."""
    spot = spot_named(square)
    if not grid.BIT[spot] & layout(map_text).floor:
        raise BadInput("bad.off_map", square=grid.name(spot))
    return spot
