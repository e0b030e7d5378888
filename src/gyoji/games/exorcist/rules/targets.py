"""Asking for a square or a fighter to aim at."""

from collections.abc import Callable
from functools import lru_cache

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, floor
from gyoji.games.exorcist.model.grid import BIT
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.text.message import Msg, Text


def best_centre(state: ExorcistState, unit: Unit, centres: int, radius: int) -> int:
    """The centre that catches most foes and fewest friends."""
    return _best_centre(*camps(state, unit), centres, radius)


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
    state: ExorcistState,
    unit: Unit,
    what: Text,
    squares: Callable[[], int],
    radius: int = 0,
    suggested: int | None = None,
    *,
    rolled: bool = False,
) -> int | None:
    """Ask for one of the squares, showing the area around it.

    None if there are none, or if the fighter backs out, which they may until a die is `rolled`.
    """

    def label(spot: int | None) -> Label:
        if spot is None:
            return Label(Msg("turn.back"))
        area = grid.cells(grid.square(spot, radius) & floor(state)) if radius else ()
        return Label(grid.name(spot), group=Msg("group.square"), cell=grid.cell(spot), area=area)

    def question() -> One[int | None]:
        mask, best = squares(), suggested
        if best is None or not BIT[best] & mask:
            best = best_centre(state, unit, mask, radius) if mask else None
        options = [*grid.spots(mask), *([] if rolled else [None])]
        return One("spot", options, label, values={"what": what}, fallback=best)

    return ref.ask(unit, question)


def pointing_at(unit: Unit) -> Label:
    return Label(unit.name, cell=grid.cell(unit.at))
