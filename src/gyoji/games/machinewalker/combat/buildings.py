"""Knocking holes in structures. They are always hit, and most weapons do them half damage."""

from gyoji.dice.formula import throw
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker import hexes
from gyoji.games.machinewalker.book import Part
from gyoji.games.machinewalker.combat.attack import discharge
from gyoji.games.machinewalker.combat.barrage import direct_spots
from gyoji.games.machinewalker.combat.weapons import dice_of
from gyoji.games.machinewalker.field import RUBBLE
from gyoji.games.machinewalker.formulas import points_of
from gyoji.games.machinewalker.secrecy import report
from gyoji.games.machinewalker.state import Battle, Breach, Gear, Unit
from gyoji.games.machinewalker.terms import DESTROYED, Band, Scale, Trait
from gyoji.text.message import Msg


def armour_against(battle: Battle, cell: Cell, size: Scale) -> int:
    """0 if no hole of this size can be made there."""
    ground = battle.field.ground(cell)
    if size is Scale.WALKER:
        return ground.walker_hole
    return 0 if cell in battle.holes else ground.human_hole


def breach_spots(battle: Battle, unit: Unit, gear: Gear, size: Scale) -> list[Cell]:
    cells = direct_spots(battle, unit, gear)
    if Band.CONTACT in gear.part.bands:
        # A wall fills its position, so whoever stands next to it is in contact.
        beside = [cell for cell in hexes.neighbours(unit.at) if cell in battle.field]
        cells = list(dict.fromkeys([*cells, *beside]))
    return [cell for cell in cells if armour_against(battle, cell, size)]


def full_effect(part: Part) -> bool:
    return Trait.UNARMED in part.traits or Trait.DEMOLITION in part.traits


def progress(battle: Battle, cell: Cell, size: Scale) -> Breach:
    begun = (b for b in battle.breaches if b.cell == cell and b.size is size)
    return next(begun, Breach(cell, size))


def demolish(
    ref: Referee, battle: Battle, unit: Unit, gear: Gear, at: Cell, size: Scale
) -> Outcome:
    discharge(unit, gear)
    ground, armour = battle.field.ground(at), armour_against(battle, at, size)
    roll = throw(ref, dice_of(unit, gear))
    points = points_of(roll) // (1 if full_effect(gear.part) else 2)
    breach = progress(battle, at, size)
    before, breach.damage = breach.damage, min(DESTROYED, breach.damage + points // armour)
    where = Msg("structure", what=ground, at=battle.field.name(at), size=size)
    key = "demolishes" if full_effect(gear.part) else "demolishes_halved"
    sums = {"points": points, "armour": armour, "now": breach.damage}
    report(ref, battle, unit, key, weapon=gear, where=where, roll=roll, **sums)
    battle.breaches = [other for other in battle.breaches if other is not breach]
    if breach.damage == DESTROYED:
        ref.tell("breached", where=where)
        _open(battle, at, size)
    elif breach.damage:
        battle.breaches.append(breach)
    return Outcome(breach.damage == DESTROYED, breach.damage - before)


def _open(battle: Battle, at: Cell, size: Scale) -> None:
    if size is Scale.HUMAN:
        battle.holes += (at,)
        battle.reshaped()
    else:
        lay(battle, at, RUBBLE)


def lay(battle: Battle, at: Cell, mark: str) -> None:
    """Change one cell's terrain."""
    column, row = at
    rows = list(battle.field.rows)
    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    if battle.rules.hex_map:
        battle.map = tuple(rows)
    else:
        battle.line = rows[0]
    battle.holes = tuple(cell for cell in battle.holes if cell != at)
    battle.breaches = [breach for breach in battle.breaches if breach.cell != at]
    battle.reshaped()
