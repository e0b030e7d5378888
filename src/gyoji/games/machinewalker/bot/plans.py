"""Every attack that a pilot could work towards, weighed by its gain and by how soon it comes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gyoji.games.machinewalker.bot.gain import blast_gain, chance, hit_gain
from gyoji.games.machinewalker.bot.routes import approach
from gyoji.games.machinewalker.model.crew import drives, is_drivers, shares_roles
from gyoji.games.machinewalker.model.sight import in_sight
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Trait
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.movement import move_bar, speed
from gyoji.games.machinewalker.rules.offers import draw_bar, spots
from gyoji.games.machinewalker.rules.weapons import hit_terms, range_to, size_modifier, weapon_bar

LATER = 0.4  # what a gain is worth when it comes one action later
STRAYS = 0.5  # the share of well-aimed shells that do their work


class Plan(NamedTuple):
    """An attack on a foe. With no `first` action, it begins by getting within `ranges`."""

    worth: float
    foe: Unit
    first: Act | None
    ranges: tuple[int, ...] = ()


def best_step(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> Act | None:
    """Give the first action of the best plan that can be begun."""
    plans = [plan for plan in _plans(state, pilot, unit, enemies) if plan.worth > 0]
    for plan in sorted(plans, key=lambda plan: -plan.worth):
        if step := plan.first or approach(state, pilot, unit, plan.foe.at, plan.ranges):
            return step
    return None


def _plans(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> Iterator[Plan]:
    """Yield a plan for each weapon and each enemy."""
    pace = 0 if move_bar(state, pilot, unit) else speed(state, unit)
    views = [(foe, range_to(state, unit, foe), in_sight(state, unit, foe)) for foe in enemies]
    for number, gear in enumerate(unit.gear):
        if not gear.part.bands:
            continue
        barred = weapon_bar(state, pilot, unit, gear)
        chore = _chore(state, pilot, unit, gear, barred) if barred else None
        if barred and not chore:
            continue
        target = sum(hit_terms(state, pilot, unit, gear, None).values())
        if not barred and state.rules.indirect_fire and Trait.INDIRECT in gear.part.traits:
            yield from _shellings(state, unit, number, enemies, chance(state, target))
        ranges, area = state.field.ranges(gear.part.bands), Trait.AREA in gear.part.traits
        for foe, apart, seen in () if unit.outside else views:
            gap = 0 if seen and apart in ranges else max(1, min(abs(apart - r) for r in ranges))
            if (gap and not pace) or (area and (foe.flying or unit.flying)):
                continue
            if area:
                gain = chance(state, target) * blast_gain(state, unit, gear, foe.at, enemies)
            else:
                size = size_modifier(state, unit, gear, foe) if state.rules.human_vs_mw else 0
                gain = chance(state, target + size) * hit_gain(state, unit, gear, foe)
            worth = gain * LATER ** (bool(chore) + (gap and ceil(gap / pace)))
            if gap:
                height = apart - state.field.distance(unit.at, foe.at)
                yield Plan(worth, foe, chore, tuple(r - height for r in ranges))
            else:
                attack = Act(Do.BOMBARD, gear=number) if area else Act(Do.ATTACK, foe.id, number)
                yield Plan(worth, foe, chore or attack)


def _chore(
    state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, barred: str
) -> Act | None:
    """Find the action that would make a barred weapon ready."""
    spent = gear.part.ammo and not gear.ammo
    if spent or (shares_roles(state, unit) and is_drivers(gear) != drives(state, pilot, unit)):
        return None
    if barred == "jammed":
        return Act(Do.UNJAM, gear=next(n for n, each in enumerate(unit.gear) if each is gear))
    if barred == "latched" and not draw_bar(unit, gear):
        return Act(Do.DRAW, gear=gear.item)
    return None


def _shellings(
    state: MachineWalkerState, unit: Unit, number: int, enemies: list[Unit], hits: float
) -> Iterator[Plan]:
    gear = unit.gear[number]
    cells = spots(state, unit, gear, Do.SHELL)
    for foe in enemies:
        if foe.at in cells and not foe.flying:
            gain = blast_gain(state, unit, gear, foe.at, enemies)
            yield Plan(hits * STRAYS * gain, foe, Act(Do.SHELL, gear=number))
