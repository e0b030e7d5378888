"""Every attack that a pilot could work towards, weighed by its gain and by how soon it comes."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from gyoji.engine.abilities.worth import worth
from gyoji.games.machinewalker.bot.gain import (
    Tracks,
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
from gyoji.games.machinewalker.model.terms import DESTROYED, ON_FOOT, Feature, Skill
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attributes import action_scope
from gyoji.games.machinewalker.rules.checks import skill_value
from gyoji.games.machinewalker.rules.movement import move_bar, speed
from gyoji.games.machinewalker.rules.offers import attribute_actions, draw_bar, spots
from gyoji.games.machinewalker.rules.weapons import (
    range_to,
    shooter,
    size_modifier,
    weapon_bar,
)

LATER = 0.4  # what a gain is worth when it comes one action later
STRAYS = 0.5  # the share of well-aimed shells that do their work


class Plan(NamedTuple):
    """An attack on a foe. With no `first` action, it begins by getting within `ranges`."""

    worth: float
    foe: Unit
    first: Act | None
    ranges: tuple[int, ...] = ()


class View(NamedTuple):
    """A foe as the unit has it from where it stands."""

    foe: Unit
    apart: int
    seen: bool
    tracks: Tracks


def best_step(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> Act | None:
    """Give the first action of the best plan that can be begun."""
    plans = _plans(state, pilot, unit, enemies)
    plans.sort(key=itemgetter(0), reverse=True)
    for _, foe, first, ranges in plans:
        if step := first or approach(state, pilot, unit, foe.at, ranges):
            return step
    return None


def _plans(state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]) -> list[Plan]:
    """List the plans that are worth anything, for each weapon and each enemy."""
    plans = list(_attribute_plans(state, pilot, unit)) if state.has_abilities else []
    pace = 0 if unit.outside or move_bar(state, pilot, unit) else speed(state, unit)
    views = [
        View(
            foe,
            range_to(state, unit, foe),
            in_sight(state, unit, foe),
            tracks_of(state, unit.seat, foe),
        )
        for foe in enemies
    ]
    for number, gear in enumerate(unit.gear):
        if gear.part.bands:
            barred = weapon_bar(state, pilot, unit, gear)
            chore = _chore(state, pilot, unit, gear, barred) if barred else None
            if chore or not barred:
                _add_attacks(plans, state, pilot, unit, number, views, pace, chore)
    return [plan for plan in plans if plan.worth > 0]


def _add_attacks(
    plans: list[Plan],
    state: MachineWalkerState,
    pilot: Unit,
    unit: Unit,
    number: int,
    views: list[View],
    pace: int,
    chore: Act | None,
) -> None:
    gear = unit.gear[number]
    part, odds, enemies = gear.part, odds_of(state), [view.foe for view in views]
    target = _usual_target(state, pilot, unit, gear)
    if not chore and state.rules.indirect_fire and Feature.INDIRECT in part.features:
        plans += _shellings(state, unit, number, enemies, chance(odds, target))
    ranges, area = state.field.ranges(part.bands), Feature.AREA in part.features
    for foe, apart, seen, tracks in () if unit.outside else views:
        gap = 0 if seen and apart in ranges else _gap(ranges, apart)
        if (gap and not pace) or (area and (foe.flying or unit.flying)):
            continue
        if area:
            gain = chance(odds, target) * blast_gain(state, unit, gear, foe.at, enemies)
        else:
            size = size_modifier(state, unit, gear, foe) if state.rules.human_vs_mw else 0
            gain = chance(odds, target + size) * hit_gain(state, unit, gear, foe, tracks)
        value = gain * LATER ** (bool(chore) + (gap and ceil(gap / pace)))
        if gap:
            height = foe.flying and apart - state.field.distance(unit.at, foe.at)
            plans.append(
                Plan(value, foe, chore, tuple(r - height for r in ranges) if height else ranges)
            )
        else:
            attack = Act(Do.BOMBARD, gear=number) if area else Act(Do.ATTACK, foe.id, number)
            plans.append(Plan(value, foe, chore or attack))


@lru_cache(maxsize=1024)
def _gap(ranges: tuple[int, ...], apart: int) -> int:
    return max(1, min(abs(apart - each) for each in ranges))


def _usual_target(state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear) -> int:
    """Reckon a weapon's number to hit, without the modifiers that every weapon shares."""
    part = gear.part
    skill = part.skill or (Skill.MW_MELEE if part.melee else Skill.MW_SHOOTING)
    pilot = shooter(state, pilot, unit, gear)
    base = skill_value(state, pilot, unit, ON_FOOT.get(skill, skill) if pilot is unit else skill)
    return base + part.hit + (unit.melee if part.melee else unit.shooting)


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
