"""Attacks on a place: area weapons, and indirect fire with its scatter."""

from itertools import product
from typing import TypeAlias

from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker import hexes
from gyoji.games.machinewalker.body import is_scenery
from gyoji.games.machinewalker.checks import SUCCESS
from gyoji.games.machinewalker.combat.attack import blow_of, discharge, hit_check, strike
from gyoji.games.machinewalker.combat.defence import Blow
from gyoji.games.machinewalker.combat.weapons import range_to
from gyoji.games.machinewalker.secrecy import blind_to, introduce, report
from gyoji.games.machinewalker.sight import foes, observers
from gyoji.games.machinewalker.state import Battle, Gear, Unit
from gyoji.games.machinewalker.terms import Trait

# On a larger map, a gun outside it is offered only the hexes at and beside a reported enemy.
MOST_SPOTS = 20 * 20

Blast: TypeAlias = tuple[Blow, list[Unit]]  # and its victims


def direct_spots(battle: Battle, unit: Unit, gear: Gear) -> list[Cell]:
    """The places in range that the unit itself can see."""
    field = battle.field
    cells = field.in_range(unit.at, gear.part.bands)
    if unit.flying or unit.shoots_through:
        return cells
    sight, width = field.sight(unit.at), field.width
    return [cell for cell in cells if sight[cell[1] * width + cell[0]]]


def indirect_spots(battle: Battle, unit: Unit, gear: Gear) -> list[Cell]:
    """The places in range that a spotter sees. From outside, every place is in range."""
    field, spotters = battle.field, observers(battle, unit.side)
    if not unit.outside:
        cells = field.in_range(unit.at, gear.part.bands)
    elif field.width * field.height > MOST_SPOTS:
        cells = sorted({c for foe in foes(battle, unit, spotters) for c in field.blast(foe.at)})
    else:
        cells = list(product(range(field.width), range(field.height)))
    if any(spotter.flying for spotter in spotters):
        return cells
    sight = field.shared_sight(tuple([spotter.at for spotter in spotters]))
    return [cell for cell in cells if sight[cell[1] * field.width + cell[0]]]


def covered(battle: Battle, gear: Gear, centre: Cell) -> list[Cell]:
    return battle.field.blast(centre) if Trait.AREA in gear.part.traits else [centre]


def bombard(
    ref: Referee, battle: Battle, pilot: Unit, unit: Unit, gear: Gear, at: Cell
) -> Blast | None:
    victims = _caught(battle, unit, gear, at)
    discharge(unit, gear)
    report(ref, battle, unit, "bombards", weapon=gear, at=ref.watched and battle.field.name(at))
    grade = hit_check(ref, battle, pilot, unit, gear, None)
    if grade < SUCCESS:
        return None
    ranges = battle.field.ranges(gear.part.bands)
    victims = [v for v in victims if not v.flying or range_to(battle, unit, v) in ranges]
    return blow_of(battle, unit, gear, grade), victims


def shell(
    ref: Referee, battle: Battle, pilot: Unit, unit: Unit, gear: Gear, at: Cell
) -> Blast | None:
    discharge(unit, gear)
    report(ref, battle, unit, "shells", weapon=gear, at=ref.watched and battle.field.name(at))
    grade = hit_check(ref, battle, pilot, unit, gear, None)
    scatter = _scatter_on_hexes if battle.rules.hex_map else _scatter_on_line
    at = scatter(ref, battle, unit, at, grade >= SUCCESS)
    if at not in battle.field:
        report(ref, battle, unit, "lands_outside")
        return None
    if ref.watched:
        ref.tell("lands", at=battle.field.name(at))
    victims = [victim for victim in _caught(battle, unit, gear, at) if not victim.flying]
    if victims and Trait.AREA not in gear.part.traits:
        victims = [ref.pick(victims)]
    return blow_of(battle, unit, gear, grade), victims


def _is_odd(faces: tuple[int, ...]) -> bool:
    return faces[0] % 2 == 1


def _is_low(faces: tuple[int, ...]) -> bool:
    return faces[0] <= 3


def _scatter_on_line(ref: Referee, battle: Battle, unit: Unit, at: Cell, hit: bool) -> Cell:
    """Odd falls short, towards the firing side's end, and even falls long."""
    if hit:
        return at
    roll = ref.roll(1, 6)
    short = roll.read(_is_odd)
    report(ref, battle, unit, "falls_short" if short else "falls_long", roll=roll)
    if unit.outside or unit.at == at:
        from_the_left = 2 * unit.at[0] < battle.field.width
    else:
        from_the_left = unit.at[0] < at[0]
    return at[0] + (-1 if short == from_the_left else 1), 0


def _scatter_on_hexes(ref: Referee, battle: Battle, unit: Unit, at: Cell, hit: bool) -> Cell:
    if hit:
        roll = ref.roll(1, 6)
        true = roll.read(_is_low)
        report(ref, battle, unit, "flies_true" if true else "strays", roll=roll)
        if true:
            return at
    roll = ref.roll(1, 6)
    report(ref, battle, unit, "scatters", roll=roll)
    return hexes.neighbours(at)[roll.total - 1]


def _caught(battle: Battle, attacker: Unit, gear: Gear, at: Cell) -> list[Unit]:
    cells = covered(battle, gear, at)
    there = [unit for unit in battle.afield() if unit.at in cells and unit is not attacker]
    return [unit for unit in there if not is_scenery(battle, unit)]


def land(ref: Referee, battle: Battle, blow: Blow, victims: list[Unit]) -> None:
    for victim in victims:
        introduce(ref, battle)  # a player who has just fallen looks on through other eyes
        report(ref, battle, victim, "caught", weapon=blow.part)
        # Waiting for the answer of a unit that someone cannot see would tell them it is there.
        strike(ref, battle, blow, victim, ask=not (ref.watched and blind_to(battle, [victim])))
