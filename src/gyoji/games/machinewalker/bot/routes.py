"""Getting somewhere: round an obstacle or through it, whichever takes fewer actions."""

from functools import lru_cache
from math import ceil

from gyoji.engine.policies import midway
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.bot.arsenal import arsenal
from gyoji.games.machinewalker.model.book import Ground
from gyoji.games.machinewalker.model.field import Field, Going
from gyoji.games.machinewalker.model.remembering import per_unit
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Band, Kind
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.buildings import share_of
from gyoji.games.machinewalker.rules.movement import going, speed

# Everyone searches the same places in the same turns, and so they meet. In quarters of the map.
PATROL = ((2, 2), (1, 1), (3, 1), (3, 3), (1, 3), (0, 0), (4, 0), (4, 4), (0, 4))


def patrol_goal(state: MachineWalkerState) -> Cell:
    field = state.field
    across, down = PATROL[state.round // (2 + field.width // 8) % len(PATROL)]
    return (field.width - 1) * across // 4, (field.height - 1) * down // 4


def approach(
    state: MachineWalkerState, pilot: Unit, unit: Unit, goal: Cell, ranges: tuple[int, ...] = ()
) -> Act | None:
    """Take a step to the goal or, with `ranges`, towards a place to attack it from.

    A breach is given with its cell. None if no step helps.
    """
    points, tool = _best_tool(state, pilot, unit) if state.rules.buildings else (0, None)
    how = going(unit), speed(state, unit)
    cell = _next_cell(state.field, unit.at, goal, ranges, *how, points)
    if cell is None:
        return None
    if state.field.cost(cell, how[0]):
        return Act(Do.MOVE, cell=cell)
    return Act(Do.HUMAN_HOLE if unit.kind is Kind.PERSON else Do.WALKER_HOLE, "", tool, cell)


def _best_tool(state: MachineWalkerState, pilot: Unit, unit: Unit) -> tuple[float, int | None]:
    """Find the weapon that does most to a wall beside the unit, and its usual points."""
    tools = _tools(state, unit, pilot.id)
    return max([each for each in tools if not unit.gear[each[1]].fired], default=(0, None))


@per_unit
def _tools(state: MachineWalkerState, unit: Unit, pilot_id: str) -> list[tuple[float, int]]:
    return [
        (midway(weapon.dice) * share_of(state, unit, weapon.gear.part) / 100, weapon.number)
        for weapon in arsenal(state, unit, pilot_id)
        if Band.CONTACT in weapon.gear.part.bands and not (weapon.area or weapon.chore)
    ]


def _blows_needed(ground: Ground, kind: Kind, points: float) -> int:
    """Estimate the attacks that open a way through a structure, or give 0 if none would."""
    armour = ground.human_hole if kind is Kind.PERSON else ground.walker_hole
    return ceil(DESTROYED / (points // armour)) if 0 < armour <= points else 0


@lru_cache(maxsize=1 << 14)
def _next_cell(
    field: Field,
    at: Cell,
    goal: Cell,
    ranges: tuple[int, ...],
    going: Going,
    speed: int,
    points: float,
) -> Cell | None:
    """Find where to move next, or else the structure that is in the way."""

    def commands_goal(cell: Cell) -> bool:
        return field.distance(cell, goal) in ranges and field.clear(goal, cell)

    def breach_cost(cell: Cell) -> int:
        return speed * _blows_needed(field.ground(cell), going[0], points)

    reach = field.reach(at, going, speed)
    way = field.route(at, goal, going, breach_cost)  # listed from its end
    if len(way) < 2 or (ranges and way[0] != goal and not any(map(commands_goal, way))):
        return None
    wall = way[-2] if breach_cost(way[-2]) else None
    return next((cell for cell in way[:-1] if cell in reach), wall)
