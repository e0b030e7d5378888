"""Knocking holes in structures. They are always hit, and most weapons do them half damage."""

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.field import RUBBLE, with_ground
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.state import Breach, Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Band, Scale
from gyoji.games.machinewalker.model.weapon_dice import points_of
from gyoji.games.machinewalker.rules.attributes import Clash, modified
from gyoji.games.machinewalker.rules.barrage import direct_spots
from gyoji.games.machinewalker.rules.damage import levels_of
from gyoji.games.machinewalker.rules.defence import Blow
from gyoji.text.message import Msg

HALF = 50


def armour_against(state: MachineWalkerState, cell: Cell, size: Scale) -> int:
    """Give a structure's armour against a hole of this size, or 0 if none can be made."""
    ground = state.field.ground(cell)
    if size is Scale.WALKER:
        return ground.walker_hole
    return 0 if cell in state.holes else ground.human_hole


def breach_spots(state: MachineWalkerState, unit: Unit, gear: Gear, size: Scale) -> list[Cell]:
    """List the structures that a weapon can attack, in range and in sight as usual (MW-95)."""
    if not gear.part.formula:
        return []
    cells = direct_spots(state, unit, gear)
    if Band.CONTACT in gear.part.bands:
        # A wall fills its position, so whoever stands next to it is in contact.
        beside = [cell for cell in hexes.neighbours(unit.at) if cell in state.field]
        cells = list(dict.fromkeys([*cells, *beside]))
    return [cell for cell in cells if armour_against(state, cell, size)]


def share_of(state: MachineWalkerState, unit: Unit, part: FittedPart) -> int:
    """Give the percentage of a weapon's points that a structure takes: usually half (MW-98)."""
    clash = Clash(subject=unit, attacker=unit, part=part)
    return max(0, modified(state, unit, Modified.DEMOLITION, HALF, clash))


def progress(state: MachineWalkerState, cell: Cell, size: Scale) -> Breach:
    """Find the damage done so far towards a hole."""
    begun = (b for b in state.breaches if b.cell == cell and b.size is size)
    return next(begun, Breach(cell, size))


def structures_in(
    state: MachineWalkerState, cells: list[Cell], wanted: Scale | None
) -> list[tuple[Cell, Scale]]:
    """List the structures that a blast covers, each with the hole that its damage counts towards.

    That is the wanted size, or else the battle's scale; failing that, a hole for walkers.
    """
    size = wanted or state.options.scale
    holes = [(c, size if armour_against(state, c, size) else Scale.WALKER) for c in cells]
    return [hole for hole in holes if state.rules.buildings and armour_against(state, *hole)]


def demolish(
    ref: Referee, state: MachineWalkerState, unit: Unit, blow: Blow, at: Cell, size: Scale
) -> Outcome:
    """Attack a structure, with no hit check (MW-96). At level 6 the hole opens (MW-97)."""
    ground, armour = state.field.ground(at), armour_against(state, at, size)
    roll = blow.thrown(ref)
    share = share_of(state, unit, blow.part)
    points = points_of(roll) * share // 100
    breach = progress(state, at, size)
    before, breach.damage = (
        breach.damage,
        min(DESTROYED, breach.damage + levels_of(state, points, armour)),
    )
    where = Msg("structure", what=ground, at=state.field.name(at), size=size)
    key = "demolishes_halved" if share == HALF else "demolishes"
    sums = {"points": points, "armour": armour, "now": breach.damage}
    ref.tell(key, who=unit, weapon=blow.part, where=where, roll=roll, **sums)
    state.breaches = [other for other in state.breaches if other is not breach]
    if breach.damage == DESTROYED:
        ref.tell("breached", where=where)
        _open(state, at, size)
    elif breach.damage:
        state.breaches.append(breach)
    return Outcome(breach.damage == DESTROYED, breach.damage - before)


def _open(state: MachineWalkerState, at: Cell, size: Scale) -> None:
    if size is Scale.HUMAN:
        state.holes += (at,)
        state.drop_caches()
        return
    if any(unit.at == at and state.is_building(unit) for unit in state.afield()):
        state.open_hulls += (at,)
    set_ground(state, at, RUBBLE)


def set_ground(state: MachineWalkerState, at: Cell, mark: str) -> None:
    """Change one cell's terrain."""
    rows = with_ground(state.terrain.rows, at, mark)
    if state.rules.hex_map:
        state.map = rows
    else:
        state.line = rows[0]
    state.holes = tuple(cell for cell in state.holes if cell != at)
    state.breaches = [breach for breach in state.breaches if breach.cell != at]
    state.drop_caches()
