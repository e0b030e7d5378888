"""Every attack that a pilot could work towards, weighed by its gain and by how soon it comes."""

from functools import lru_cache
from math import ceil
from operator import itemgetter

from gyoji.engine.abilities.worth import worth
from gyoji.games.machinewalker.bot.arsenal import arsenal
from gyoji.games.machinewalker.bot.danger import safest_post
from gyoji.games.machinewalker.bot.gain import (
    Weapon,
    bears,
    blast_gain,
    chance,
    hit_gain,
    tracks_of,
)
from gyoji.games.machinewalker.bot.routes import approach
from gyoji.games.machinewalker.model.language import Trigger
from gyoji.games.machinewalker.model.sight import in_sight
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.attributes import action_scope
from gyoji.games.machinewalker.rules.barrage import indirect_spots
from gyoji.games.machinewalker.rules.checks import grading_of
from gyoji.games.machinewalker.rules.movement import move_bar, speed
from gyoji.games.machinewalker.rules.offers import attribute_actions
from gyoji.games.machinewalker.rules.weapons import range_to, size_modifier

LATER = 0.4  # what a gain is worth when it comes one action later
STRAYS = 0.5  # the share of well-aimed shells that do their work

# What a plan is worth; its foe; its first action, or else its weapon; how far out of range it is.
type Plan = tuple[float, Unit, Act | Weapon, int]


def best_step(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> Act | None:
    """Give the first action of the best plan that can be begun."""
    plans = _attribute_plans(state, pilot, unit) if Trigger.ACTION in state.topics else []
    plans += _attack_plans(state, pilot, unit, enemies)
    plans.sort(key=itemgetter(0), reverse=True)
    for value, foe, how, gap in plans:
        if value <= 0:
            break
        if isinstance(how, Act):
            return how
        if not gap:
            return (
                Act(Do.BOMBARD, "", how.number) if how.area else Act(Do.ATTACK, foe.id, how.number)
            )
        ranges = how.ranges
        if foe.flying:
            height = range_to(state, unit, foe) - state.field.distance(unit.at, foe.at)
            ranges = tuple(each - height for each in ranges)
        step = safest_post(state, unit, enemies, foe.at, ranges)
        if step := step or approach(state, pilot, unit, foe.at, ranges):
            return step
    return None


def _attack_plans(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> list[Plan]:
    """List a plan for each weapon against each enemy."""
    pace = 0 if move_bar(state, pilot, unit) else speed(state, unit)
    views = [
        (
            foe,
            range_to(state, unit, foe),
            in_sight(state, unit, foe),
            tracks_of(state, unit.seat, foe),
        )
        for foe in (() if unit.outside else enemies)
    ]
    plans: list[Plan] = []
    for weapon in arsenal(state, unit, pilot.id):
        if weapon.gear.fired:
            continue
        if weapon.shells:
            plans += _shellings(state, unit, weapon, enemies)
        by_kind = {unit.kind: weapon.hits}  # the first foe of a kind stands for the rest
        for foe, apart, seen, tracks in views:
            gap, soon = _delay(weapon.ranges, apart, seen, pace, weapon.chore is not None)
            if not soon or (weapon.area and (foe.flying or unit.flying)):
                continue
            hits = weapon.hits
            if weapon.area:
                gain = blast_gain(state, unit, weapon, foe.at, enemies)
            else:
                gain = hit_gain(state, unit, weapon, foe, tracks)
                if state.rules.human_vs_mw and gain:
                    if foe.kind not in by_kind:
                        size = size_modifier(state, unit, weapon.gear, foe)
                        by_kind[foe.kind] = chance(grading_of(state, weapon.target + size))
                    hits = by_kind[foe.kind]
            plans.append((hits * gain * soon, foe, weapon.chore or weapon, gap))
    return plans


@lru_cache(maxsize=4096)
def _delay(
    ranges: tuple[int, ...], apart: int, seen: bool, pace: int, chore: bool
) -> tuple[int, float]:
    """Give how far out of range a foe is, and the share of a gain that is left after the wait."""
    gap = 0 if seen and apart in ranges else max(1, min(abs(apart - each) for each in ranges))
    return gap, 0 if gap and not pace else LATER ** (chore + (gap and ceil(gap / pace)))


def _attribute_plans(state: MachineWalkerState, pilot: Unit, unit: Unit) -> list[Plan]:
    """List a plan for each attribute's action that can be taken now, by its effects' worth."""
    plans: list[Plan] = []
    for act, barred in attribute_actions(state, pilot, unit):
        at = action_scope(state, unit, act.gear or 0, act.target)
        if not (barred or bears(at.target or unit, at.ability.name)):
            plans.append((worth(at) / DESTROYED / at.ability.cost, unit, act, 0))
    return plans


def _shellings(
    state: MachineWalkerState, unit: Unit, weapon: Weapon, enemies: list[Unit]
) -> list[Plan]:
    cells, act = indirect_spots(state, unit, weapon.gear), Act(Do.SHELL, gear=weapon.number)
    return [
        (weapon.hits * STRAYS * blast_gain(state, unit, weapon, foe.at, enemies), foe, act, 0)
        for foe in enemies
        if foe.at in cells and not foe.flying
    ]
