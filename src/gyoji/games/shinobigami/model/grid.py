"""The skill grid (特技表): how far one skill is from another."""

from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gyoji.engine.tables import read_table
from gyoji.games.shinobigami.model.terms import FIELDS

_GRID = read_table("gyoji.games.shinobigami", "grid")["field"]

if TYPE_CHECKING:

    class Skill(StrEnum):
        """One of the 66, by its Japanese name: `Skill("刀術")`."""

else:
    Skill = StrEnum("Skill", {name: name for field in _GRID for name in field["skills"]})

COLUMNS = [[Skill(name) for name in field["skills"]] for field in _GRID]
PLACE = {skill: (x, y) for x, column in enumerate(COLUMNS) for y, skill in enumerate(column)}
FIELD_OF = {skill: FIELDS[x] for skill, (x, _) in PLACE.items()}
WIDTH, HEIGHT = len(COLUMNS), len(COLUMNS[0])
BASE_TARGET = 5


class Layout(NamedTuple):
    """Which gaps of a ninja's grid are filled, and which edges are joined."""

    filled: frozenset[int] = frozenset()  # the columns whose right-hand gap is filled
    wraps_sides: bool = False
    wraps_rows: bool = False


def gaps_beside(column: int) -> frozenset[int]:
    return frozenset({column, (column - 1) % WIDTH})


def distance(start: Skill, goal: Skill, layout: Layout) -> int:
    """Count the steps between two skills. A gap that is not filled is one more step."""
    (left, y), (right, other_y) = sorted((PLACE[start], PLACE[goal]))
    steps = [1 if column in layout.filled else 2 for column in range(WIDTH)]
    across, down = sum(steps[left:right]), abs(y - other_y)
    if layout.wraps_sides:
        across = min(across, sum(steps) - across)
    if layout.wraps_rows:
        down = min(down, HEIGHT - down)
    return across + down


@lru_cache(maxsize=16384)
def substitute(usable: tuple[Skill, ...], goal: Skill, layout: Layout) -> tuple[Skill | None, int]:
    """Find the nearest usable skill and the target number. With none, no total is enough."""
    if not usable:
        return None, 999
    nearest = min(usable, key=lambda skill: distance(skill, goal, layout))
    return nearest, BASE_TARGET + distance(nearest, goal, layout)
