"""Every attack that a pilot could work towards, weighed by its gain and by how soon it comes."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from operator import itemgetter

from gyoji.engine.abilities.worth import worth
from gyoji.games.machinewalker.bot.danger import safest_post
from gyoji.games.machinewalker.bot.gain import (
    bears,
    blast_gain,
    chance,
    odds_of,
    tracks_of,
    weigher,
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


# An attack: its worth, its foe and its first action or, failing that, the ranges to get within.
type Plan = tuple[float, Unit, Act | None, tuple[int, ...]]


def best_step(
    state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
) -> Act | None:
    """Give the first action of the best plan that can be begun."""
    plans = _Planner(state, pilot, unit, enemies).plans()
    for value, foe, first, ranges in sorted(plans, key=itemgetter(0), reverse=True):
        if value <= 0:
            break
        step = first or safest_post(state, unit, enemies, foe.at, ranges)
        if step := step or approach(state, pilot, unit, foe.at, ranges):
            return step
    return None


class _Planner:
    """Lists one pilot's plans: for each weapon, against each enemy."""

    def __init__(
        self, state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]
    ) -> None:
        self.state, self.pilot, self.unit, self.enemies = state, pilot, unit, enemies
        self.odds = odds_of(state)
        self.pace = 0 if move_bar(state, pilot, unit) else speed(state, unit)
        self.views = [
            (
                foe,
                range_to(state, unit, foe),
                in_sight(state, unit, foe),
                tracks_of(state, unit.seat, foe),
            )
            for foe in (() if unit.outside else enemies)
        ]

    def plans(self) -> list[Plan]:
        state, pilot, unit = self.state, self.pilot, self.unit
        plans = list(_attribute_plans(state, pilot, unit)) if state.has_abilities else []
        for number, gear in enumerate(unit.gear):
            if gear.part.bands:
                barred = weapon_bar(state, pilot, unit, gear)
                chore = _chore(state, pilot, unit, gear, barred) if barred else None
                if chore or not barred:
                    plans += self._attacks(number, gear, chore)
        return plans

    def _attacks(self, number: int, gear: Gear, chore: Act | None) -> list[Plan]:
        state, unit, part, pace = self.state, self.unit, gear.part, self.pace
        target = _usual_target(state, self.pilot, unit, gear)
        hits, ranges = chance(self.odds, target), state.field.ranges(part.bands)
        shells = Feature.INDIRECT in part.features and state.rules.indirect_fire and not chore
        plans = list(_shellings(state, unit, number, self.enemies, hits)) if shells else []
        area, gain_of = Feature.AREA in part.features, weigher(state, unit, gear)
        for foe, apart, seen, tracks in self.views:
            gap = 0 if seen and apart in ranges else _gap(ranges, apart)
            if (gap and not pace) or (area and (foe.flying or unit.flying)):
                continue
            if area:
                gain = hits * blast_gain(state, unit, gear, foe.at, self.enemies)
            elif foe.kind is not unit.kind and state.rules.human_vs_mw:
                size = size_modifier(state, unit, gear, foe)
                gain = chance(self.odds, target + size) * gain_of(foe, tracks)
            else:
                gain = hits * gain_of(foe, tracks)
            value = gain * LATER ** (bool(chore) + (gap and ceil(gap / pace)))
            if not gap:
                attack = Act(Do.BOMBARD, gear=number) if area else Act(Do.ATTACK, foe.id, number)
                plans.append((value, foe, chore or attack, ()))
            elif foe.flying:
                height = apart - state.field.distance(unit.at, foe.at)
                plans.append((value, foe, chore, tuple(each - height for each in ranges)))
            else:
                plans.append((value, foe, chore, ranges))
        return plans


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
            yield worth(at) / DESTROYED / at.ability.cost, unit, act, ()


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
            yield hits * STRAYS * gain, foe, Act(Do.SHELL, gear=number), ()
