"""Moving by scale and terrain, on the ground and in the air."""

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.body import crippled, equipped, has_lost, toppled
from gyoji.games.machinewalker.crew import drives, posted
from gyoji.games.machinewalker.field import Going
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Kind, Loss, Role, Scale, Trait

HEXES_A_MOVE = 2


def going(unit: Unit) -> Going:
    return unit.kind, equipped(unit, Trait.HOVER), unit.flying


def _out_of_scale(battle: Battle, unit: Unit) -> bool:
    applies = battle.rules.hex_map or battle.rules.human_vs_mw
    return applies and (unit.kind is Kind.PERSON) != (battle.options.scale is Scale.HUMAN)


def speed(battle: Battle, unit: Unit) -> int:
    """Doubled for a walker among people, and halved for a person among walkers."""
    usual = HEXES_A_MOVE if battle.rules.hex_map else 1
    if not _out_of_scale(battle, unit):
        return usual
    return 1 if unit.kind is Kind.PERSON else 2 * usual


def move_cost(battle: Battle, unit: Unit) -> int:
    """Half a position is no step at all, so on the line the slow pay twice."""
    slow = not battle.rules.hex_map and unit.kind is Kind.PERSON and _out_of_scale(battle, unit)
    return 2 if slow else 1


def move_bar(battle: Battle, pilot: Unit, unit: Unit) -> str:
    """Why this pilot cannot move the unit, as a `barred` key; blank if they can."""
    if unit.outside:
        return "outside"
    if unit.compartments:
        if has_lost(unit, Loss.MOVEMENT):
            return "section"
        return "" if posted(battle, unit, Role.HELMSMAN) else "helmsman"
    if not drives(battle, pilot, unit):
        return "drivers"
    if crippled(unit):
        return "legs"
    if unit.prone and not toppled(unit):  # one that can never stand still crawls
        return "prone"
    return "ap" if pilot.ap < move_cost(battle, unit) else ""


def destinations(battle: Battle, unit: Unit) -> dict[Cell, tuple[Cell, ...]]:
    """Units never block a path, so this tells nothing of those that are unseen."""
    return battle.field.reach(unit.at, going(unit), speed(battle, unit))


def can_land(battle: Battle, unit: Unit) -> bool:
    return battle.field.cost(unit.at, (unit.kind, False, False)) > 0
