"""Every attack that a pilot could work towards, weighed by its gain and by how soon it comes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gyoji.engine.abilities.worth import worth
from gyoji.games.machinewalker.bot.gain import (
    bears,
    blast_gain,
    chance,
    hit_gain,
    odds_of,
    tracks_of,
)
from gyoji.games.machinewalker.bot.routes import approach
from gyoji.games.machinewalker.model.crew import drives, is_drivers, shares_roles
from gyoji.games.machinewalker.model.sight import in_sight
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Feature
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attributes import action_scope
from gyoji.games.machinewalker.rules.movement import move_bar, speed
from gyoji.games.machinewalker.rules.offers import attribute_actions, draw_bar, spots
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
    odds = odds_of(state)
    views = [
        (
            foe,
            range_to(state, unit, foe),
            in_sight(state, unit, foe),
            tracks_of(state, unit.seat, foe),
        )
        for foe in enemies
    ]
    if state.has_abilities:
        yield from _attribute_plans(state, pilot, unit)
    for number, gear in enumerate(unit.gear):
        if not gear.part.bands:
            continue
        barred = weapon_bar(state, pilot, unit, gear)
        chore = _chore(state, pilot, unit, gear, barred) if barred else None
        if barred and not chore:
            continue
        target = sum(hit_terms(state, pilot, unit, gear, None).values())
        if not barred and state.rules.indirect_fire and Feature.INDIRECT in gear.part.features:
            yield from _shellings(state, unit, number, enemies, chance(odds, target))
        ranges, area = state.field.ranges(gear.part.bands), Feature.AREA in gear.part.features
        for foe, apart, seen, tracks in () if unit.outside else views:
            gap = 0 if seen and apart in ranges else max(1, min(abs(apart - r) for r in ranges))
            if (gap and not pace) or (area and (foe.flying or unit.flying)):
                continue
            if area:
                gain = chance(odds, target) * blast_gain(state, unit, gear, foe.at, enemies)
            else:
                size = size_modifier(state, unit, gear, foe) if state.rules.human_vs_mw else 0
                gain = chance(odds, target + size) * hit_gain(state, unit, gear, foe, tracks)
            value = gain * LATER ** (bool(chore) + (gap and ceil(gap / pace)))
            if gap:
                height = apart - state.field.distance(unit.at, foe.at)
                yield Plan(value, foe, chore, tuple(r - height for r in ranges))
            else:
                attack = Act(Do.BOMBARD, gear=number) if area else Act(Do.ATTACK, foe.id, number)
                yield Plan(value, foe, chore or attack)


def _attribute_plans(state: MachineWalkerState, pilot: Unit, unit: Unit) -> Iterator[Plan]:
    """Yield a plan for each attribute's action that can be taken now, by its effects' worth."""
    for act, barred in attribute_actions(state, pilot, unit):
        at = action_scope(state, unit, act.gear or 0, act.target)
        if not (barred or bears(at.target or unit, at.ability.name)):
            yield Plan(worth(at) / DESTROYED / at.ability.cost, unit, act)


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
