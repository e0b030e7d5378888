"""A cell's name on any board, square or hex. As in a spreadsheet, A1 is the top left."""

import re
from string import ascii_uppercase as LETTERS

from gyoji.engine.widgets import Cell
from gyoji.text.typed import fold


def column_name(column: int) -> str:
    rest, last = divmod(column, len(LETTERS))
    return (column_name(rest - 1) if rest else "") + LETTERS[last]


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def cell_named(text: str) -> Cell | None:
    """Read a cell's name, in any width or case. None if the text is no cell's name."""
    found = re.fullmatch(r"([A-Z]?)([A-Z])0?([1-9][0-9]?)", fold(text).upper())
    if not found:
        return None
    laps = LETTERS.index(found[1]) + 1 if found[1] else 0
    return laps * len(LETTERS) + LETTERS.index(found[2]), int(found[3]) - 1
