"""How much a unit would be exposed at a place, going by the enemy weapons that its seat knows."""

from functools import partial
from typing import NamedTuple

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.bot.gain import gain_on, tracks_of
from gyoji.games.machinewalker.model.closed import knows_gear
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.movement import destinations
from gyoji.games.machinewalker.rules.weapons import dice_of, gear_bar

USUAL_POWER = 5


class Threat(NamedTuple):
    """An enemy's place, and the most that one of its hits would gain at each distance."""

    at: Cell
    gains: dict[int, float]


def safest_post(
    state: MachineWalkerState, unit: Unit, enemies: list[Unit], goal: Cell, ranges: tuple[int, ...]
) -> Act | None:
    """Move to where a goal can be attacked from, if one move can: the least exposed place."""
    field = state.field
    reach = destinations(state, unit)
    posts = [c for c in reach if field.distance(c, goal) in ranges and field.clear(goal, c)]
    if len(posts) > 1:
        posts.sort(key=partial(_exposure, state, _threats_to(state, unit, enemies)))
    return Act(Do.MOVE, cell=posts[0]) if posts else None


def _threats_to(state: MachineWalkerState, unit: Unit, enemies: list[Unit]) -> list[Threat]:
    tracks, found = tracks_of(state, unit.seat, unit), []
    for foe in enemies:
        gains: dict[int, float] = {}
        closed = state.is_closed(foe, unit.seat)
        for gear in foe.gear:
            if (
                gear.part.bands
                and knows_gear(state, unit.seat, foe, gear)
                and not gear_bar(foe, gear)
            ):
                dice = with_power(gear.part.formula, USUAL_POWER) if closed else dice_of(foe, gear)
                gain = gain_on(state.formulas, dice, tracks)
                for apart in state.field.ranges(gear.part.bands):
                    gains[apart] = max(gain, gains.get(apart, 0))
        found.append(Threat(foe.at, gains))
    return found


def _exposure(state: MachineWalkerState, threats: list[Threat], cell: Cell) -> float:
    """Add up what the enemies could do to a unit at a cell without moving."""
    field = state.field
    return sum(
        gain
        for at, gains in threats
        if (gain := gains.get(field.distance(at, cell))) and field.clear(at, cell)
    )
