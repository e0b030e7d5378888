"""How much a unit would be exposed at a place, going by the enemy weapons that its seat knows."""

from functools import lru_cache

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.bot.gain import Tracks, gain_on, tracks_of
from gyoji.games.machinewalker.model.closed import knows_gear
from gyoji.games.machinewalker.model.field import Field, Going
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.remembering import per_unit
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.movement import going, speed
from gyoji.games.machinewalker.rules.weapons import gear_bar

USUAL_POWER = 5


# The dice and the distances of each weapon that a unit can use.
type Guns = tuple[tuple[str, tuple[int, ...]], ...]


def safest_post(
    state: MachineWalkerState, unit: Unit, enemies: list[Unit], goal: Cell, ranges: tuple[int, ...]
) -> Act | None:
    """Move to where a goal can be attacked from, if one move can: the least exposed place."""
    field = state.field
    posts = _posts(field, unit.at, going(unit), speed(state, unit), goal, ranges)
    if len(posts) < 2:
        return Act(Do.MOVE, cell=posts[0]) if posts else None
    tracks, exposure = tracks_of(state, unit.seat, unit), dict.fromkeys(posts, 0.0)
    for foe in enemies:
        shown = len(state.story.closed.get(foe.id, ()))
        gains = _gains(state.formulas, _known_guns(state, foe, unit.seat, shown), tracks)
        for cell in posts:
            if (gain := gains.get(field.distance(foe.at, cell))) and field.clear(foe.at, cell):
                exposure[cell] += gain
    return Act(Do.MOVE, cell=min(posts, key=exposure.__getitem__))


@lru_cache(maxsize=1 << 13)
def _posts(
    field: Field, at: Cell, going: Going, speed: int, goal: Cell, ranges: tuple[int, ...]
) -> list[Cell]:
    reach = field.reach(at, going, speed)
    return [c for c in reach if field.distance(c, goal) in ranges and field.clear(goal, c)]


@per_unit
def _known_guns(state: MachineWalkerState, foe: Unit, seat: str, shown: int) -> Guns:
    """List what a seat knows that a foe can use. That grows with all that its sheet has `shown`."""
    power = USUAL_POWER if state.is_closed(foe, seat) else foe.power
    return tuple(
        (with_power(gear.part.formula, power), state.field.ranges(gear.part.bands))
        for gear in foe.gear
        if gear.part.bands and knows_gear(state, seat, foe, gear) and not gear_bar(foe, gear)
    )


@lru_cache(maxsize=4096)
def _gains(formulas: Formulas, guns: Guns, tracks: Tracks) -> dict[int, float]:
    """Give the most that one hit would gain at each distance."""
    gains: dict[int, float] = {}
    for dice, ranges in guns:
        for apart in ranges:
            gains[apart] = max(gain_on(formulas, dice, tracks), gains.get(apart, 0))
    return gains
