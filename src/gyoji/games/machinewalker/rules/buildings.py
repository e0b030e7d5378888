"""Knocking holes in structures. They are always hit, and most weapons do them half damage."""

from gyoji.dice.formula import throw
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.book import Part
from gyoji.games.machinewalker.model.field import RUBBLE
from gyoji.games.machinewalker.model.formulas import points_of
from gyoji.games.machinewalker.model.state import Breach, Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Band, Scale, Trait
from gyoji.games.machinewalker.rules.attack import discharge
from gyoji.games.machinewalker.rules.barrage import direct_spots
from gyoji.games.machinewalker.rules.weapons import dice_of
from gyoji.text.message import Msg


def armour_against(state: MachineWalkerState, cell: Cell, size: Scale) -> int:
    """Give a structure's armour against a hole of this size, or 0 if none can be made."""
    ground = state.field.ground(cell)
    if size is Scale.WALKER:
        return ground.walker_hole
    return 0 if cell in state.holes else ground.human_hole


def breach_spots(state: MachineWalkerState, unit: Unit, gear: Gear, size: Scale) -> list[Cell]:
    """List the structures that a weapon can attack, in range and in sight as usual (MW-95)."""
    cells = direct_spots(state, unit, gear)
    if Band.CONTACT in gear.part.bands:
        # A wall fills its position, so whoever stands next to it is in contact.
        beside = [cell for cell in hexes.neighbours(unit.at) if cell in state.field]
        cells = list(dict.fromkeys([*cells, *beside]))
    return [cell for cell in cells if armour_against(state, cell, size)]


def full_effect(part: Part) -> bool:
    """Say whether a weapon's damage to structures is not halved (MW-98)."""
    return Trait.UNARMED in part.traits or Trait.DEMOLITION in part.traits


def progress(state: MachineWalkerState, cell: Cell, size: Scale) -> Breach:
    """Find the damage done so far towards a hole."""
    begun = (b for b in state.breaches if b.cell == cell and b.size is size)
    return next(begun, Breach(cell, size))


def demolish(
    ref: Referee, state: MachineWalkerState, unit: Unit, gear: Gear, at: Cell, size: Scale
) -> Outcome:
    """Attack a structure, with no hit check (MW-96). At level 6 the hole opens (MW-97)."""
    discharge(ref, state, unit, gear)
    ground, armour = state.field.ground(at), armour_against(state, at, size)
    roll = throw(ref, dice_of(unit, gear))
    points = points_of(roll) // (1 if full_effect(gear.part) else 2)
    breach = progress(state, at, size)
    before, breach.damage = breach.damage, min(DESTROYED, breach.damage + points // armour)
    where = Msg("structure", what=ground, at=state.field.name(at), size=size)
    key = "demolishes" if full_effect(gear.part) else "demolishes_halved"
    sums = {"points": points, "armour": armour, "now": breach.damage}
    ref.tell(key, who=unit, weapon=gear, where=where, roll=roll, **sums)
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
        state.reshaped()
    else:
        set_ground(state, at, RUBBLE)


def set_ground(state: MachineWalkerState, at: Cell, mark: str) -> None:
    """Change one cell's terrain."""
    column, row = at
    rows = list(state.field.rows)
    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    if state.rules.hex_map:
        state.map = tuple(rows)
    else:
        state.line = rows[0]
    state.holes = tuple(cell for cell in state.holes if cell != at)
    state.breaches = [breach for breach in state.breaches if breach.cell != at]
    state.reshaped()
