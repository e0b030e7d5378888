"""Attacks on a place: area weapons, and indirect fire with its scatter."""

from itertools import product
from typing import NamedTuple

from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.body import is_scenery
from gyoji.games.machinewalker.model.sight import foes, spotters
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Feature
from gyoji.games.machinewalker.rules.attack import (
    blow_of,
    discharge,
    hit_check,
    is_left_to_gm,
    strike,
)
from gyoji.games.machinewalker.rules.checks import SUCCESS
from gyoji.games.machinewalker.rules.defence import Blow
from gyoji.games.machinewalker.rules.secrecy import introduce, is_public
from gyoji.games.machinewalker.rules.weapons import range_to

# On a larger map, a gun outside it is offered only the hexes at and beside a reported enemy.
MOST_SPOTS = 20 * 20


class Blast(NamedTuple):
    """A blow at a place, the units that it hits and the cells that it covers."""

    blow: Blow
    victims: list[Unit]
    cells: list[Cell]


def direct_spots(state: MachineWalkerState, unit: Unit, gear: Gear) -> list[Cell]:
    """List the places in range that the unit itself can see."""
    field = state.field
    cells = field.in_range(unit.at, gear.part.bands)
    if unit.flying or unit.shoots_through:
        return cells
    sight, width = field.sight(unit.at), field.width
    return [cell for cell in cells if sight[cell[1] * width + cell[0]]]


def indirect_spots(state: MachineWalkerState, unit: Unit, gear: Gear) -> list[Cell]:
    """List the places that a spotter sees (MW-88, MW-140). From outside, all are in range."""
    field, eyes = state.field, spotters(state, unit.side)
    if not unit.outside:
        cells = field.in_range(unit.at, gear.part.bands)
    elif field.width * field.height > MOST_SPOTS:
        cells = sorted({c for foe in foes(state, unit, eyes) for c in field.blast(foe.at)})
    else:
        cells = list(product(range(field.width), range(field.height)))
    if any(spotter.flying for spotter in eyes):
        return cells
    sight = field.shared_sight(tuple([spotter.at for spotter in eyes]))
    return [cell for cell in cells if sight[cell[1] * field.width + cell[0]]]


def covered(state: MachineWalkerState, gear: Gear, centre: Cell) -> list[Cell]:
    return state.field.blast(centre) if Feature.AREA in gear.part.features else [centre]


def bombard(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, at: Cell
) -> Blast | None:
    """Fire an area weapon straight at a place, with one hit check for all units (MW-138)."""
    victims = _caught(state, unit, gear, at)
    discharge(ref, state, unit, gear)
    ref.tell("bombards", who=unit, weapon=gear, at=state.field.name(at))
    if is_left_to_gm(ref, state, unit, gear):
        return None
    grade = hit_check(ref, state, pilot, unit, gear, None)
    ranges = state.field.ranges(gear.part.bands)
    victims = [v for v in victims if not v.flying or range_to(state, unit, v) in ranges]
    blow = blow_of(state, unit, gear, grade)
    return Blast(blow, victims if grade >= SUCCESS else [], covered(state, gear, at))


def shell(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, at: Cell
) -> Blast | None:
    """Fire indirectly at a place, never at a unit (MW-89).

    Unless it is an area weapon, it hits one of those where it lands, at random (MW-93).
    """
    discharge(ref, state, unit, gear)
    ref.tell("shells", who=unit, weapon=gear, at=state.field.name(at))
    if is_left_to_gm(ref, state, unit, gear):
        return None
    grade = hit_check(ref, state, pilot, unit, gear, None)
    scatter = _scatter_on_hexes if state.rules.hex_map else _scatter_on_line
    at = scatter(ref, state, unit, at, grade >= SUCCESS)
    if at not in state.field:
        ref.tell("lands_outside", who=unit)
        return None
    ref.tell("lands", at=state.field.name(at))
    victims = [victim for victim in _caught(state, unit, gear, at) if not victim.flying]
    if victims and Feature.AREA not in gear.part.features:
        victims = [ref.pick(victims)]
    return Blast(blow_of(state, unit, gear, grade), victims, covered(state, gear, at))


def _is_odd(faces: tuple[int, ...]) -> bool:
    return faces[0] % 2 == 1


def _is_low(faces: tuple[int, ...]) -> bool:
    return faces[0] <= 3


def _scatter_on_line(
    ref: Referee, state: MachineWalkerState, unit: Unit, at: Cell, hit: bool
) -> Cell:
    """Land a hit on its position (MW-91), and a miss one short or one long (MW-92)."""
    if hit:
        return at
    roll = ref.roll(1, 6)
    short = roll.read(_is_odd)
    ref.tell("falls_short" if short else "falls_long", who=unit, roll=roll)
    if unit.outside or unit.at == at:
        from_the_left = 2 * unit.at[0] < state.field.width
    else:
        from_the_left = unit.at[0] < at[0]
    return at[0] + (-1 if short == from_the_left else 1), 0


def _scatter_on_hexes(
    ref: Referee, state: MachineWalkerState, unit: Unit, at: Cell, hit: bool
) -> Cell:
    """Land a miss, and half of all hits (MW-141), on the neighbour that 1D6 gives (MW-142)."""
    if hit:
        roll = ref.roll(1, 6)
        true = roll.read(_is_low)
        ref.tell("flies_true" if true else "strays", who=unit, roll=roll)
        if true:
            return at
    roll = ref.roll(1, 6)
    ref.tell("scatters", who=unit, roll=roll)
    return hexes.neighbours(at)[roll.total - 1]


def _caught(state: MachineWalkerState, attacker: Unit, gear: Gear, at: Cell) -> list[Unit]:
    """List those in a blast: friend and foe alike, but never the attacker (MW-139)."""
    cells = covered(state, gear, at)
    there = [unit for unit in state.afield() if unit.at in cells and unit is not attacker]
    return [unit for unit in there if not is_scenery(state, unit)]


def land(ref: Referee, state: MachineWalkerState, blow: Blow, victims: list[Unit]) -> None:
    """Strike each victim of a blast, who defends as usual (MW-94)."""
    for victim in victims:
        introduce(ref, state)  # a player who has just fallen looks on through other eyes
        ref.tell("caught", who=victim, weapon=blow.part)
        strike(ref, state, blow, victim, asking=is_public(state, victim))
