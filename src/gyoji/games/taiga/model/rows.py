"""The six fixed rows of the field (HR-20), the places beyond its ends, and their names."""

from functools import cache

from gyoji.games.taiga.model.bounds import ROWS
from gyoji.text.message import Msg

FIELD = range(1, ROWS + 1)
EVERYWHERE = range(ROWS + 2)


@cache
def row_name(row: int) -> Msg:
    if row in FIELD:
        return Msg("row.number", row=row)
    return Msg("row.beyond", row=max(1, row - 1))
