"""What an attack is expected to gain, as a share of one enemy put out of action."""

from functools import lru_cache

from msgspec import Struct

from gyoji.dice.formula import chances
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.worth import worth
from gyoji.engine.policies import midway
from gyoji.engine.widgets import Cell
from gyoji.errors import BadInput
from gyoji.games.machinewalker.bot.shifts import shifts
from gyoji.games.machinewalker.model.closed import USUAL_ARMOUR, knows_armour
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.language import WORDS, Attribute, Trigger
from gyoji.games.machinewalker.model.remembering import per_battle
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Loss
from gyoji.games.machinewalker.rules.acts import Act
from gyoji.games.machinewalker.rules.attributes import Clash
from gyoji.games.machinewalker.rules.barrage import covered
from gyoji.games.machinewalker.rules.checks import SUCCESS, Grading, grade_of

LESSER_SECTION = 0.2  # against one that sinks the carrier
OWN_LOSS = 2  # against the same harm to an enemy

# Each place where a blow can land: its armour, its level, and whether its loss ends the unit.
type Tracks = tuple[tuple[int, int, bool], ...]


class Weapon(Struct):
    """A weapon that a pilot can use, with all that the bot works out about it alone."""

    number: int
    gear: Gear
    chore: Act | None  # the action that would make it ready
    target: int  # its number to hit, without the modifiers that every weapon shares
    hits: float
    ranges: tuple[int, ...]
    dice: str
    picks: bool  # a carrier's section
    area: bool
    shells: bool
    has_attributes: bool  # any in the battle that could bear on its hits
    on_a_hit: list[tuple[Attribute, Trigger]]  # those that it sets off


@lru_cache(maxsize=4096)
def chance(grading: Grading) -> float:
    """Give the chance that a check succeeds."""
    rolls = chances(grading[0].check_dice).items()
    return sum(p for total, p in rolls if grade_of((total,), grading) >= SUCCESS)


def tracks_of(state: MachineWalkerState, seat: str, target: Unit) -> Tracks:
    """Describe a target with the armour that a seat knows it to have."""
    unknown = state.story.closed and not knows_armour(state, seat, target)
    guess = USUAL_ARMOUR[target.kind] if unknown else 0
    if not target.compartments:
        return ((guess or target.armour, target.damage, True),)
    sections = ((each.section, each.damage) for each in target.compartments)
    return tuple([(guess or s.armour, level, s.loss is Loss.SINKING) for s, level in sections])


@lru_cache(maxsize=1 << 14)
def gain_on(formulas: Formulas, dice: str, tracks: Tracks, picks: bool = False) -> float:
    """Give the share of its remaining levels that a hit takes: on any track, or on the best."""
    if tracks[1:]:
        gains = [gain_on(formulas, dice, (track,)) for track in tracks]
        return max(gains) if picks else sum(gains) / len(gains)
    try:
        totals = chances(dice)
    except BadInput:  # too many dice to work out
        totals = {int(midway(dice)): 1.0}
    ((armour, level, vital),) = tracks
    left = DESTROYED - level
    dealt = (
        p * min(left, max(0, formulas.work_out("levels_dealt", max(0, total), armour)))
        for total, p in totals.items()
    )
    return left and sum(dealt) / left * (1 if vital else LESSER_SECTION)


def hit_gain(
    state: MachineWalkerState, unit: Unit, weapon: Weapon, target: Unit, tracks: Tracks
) -> float:
    """Give the gain of a weapon's hit that is not stopped."""
    if not weapon.has_attributes:
        return gain_on(state.formulas, weapon.dice, tracks, weapon.picks)
    dice, part = weapon.dice, weapon.gear.part
    if part.formula and not state.is_closed(target, unit.seat):
        points, added = shifts(state, unit, weapon.gear, target)
        dice += f"{points:+}" if points else ""
        if added:
            tracks = tuple([(max(1, bare + added), level, vital) for bare, level, vital in tracks])
    gain = gain_on(state.formulas, dice, tracks, weapon.picks)
    for ability, trigger in weapon.on_a_hit:
        clash = Clash(subject=unit, other=target, attacker=unit, part=part)
        at = Scope(WORDS, state, unit, clash, ability)
        if not bears(target, ability.name) and at.holds(ability.when):
            gain += worth(at, ability.timed[trigger]) / DESTROYED
    return gain


def bears(unit: Unit, name: str) -> bool:
    """Say whether a unit has an attribute's mark already, so that another would be wasted."""
    return any(mark.name == name for mark in unit.marks)


def blast_gain(
    state: MachineWalkerState, unit: Unit, weapon: Weapon, at: Cell, enemies: list[Unit]
) -> float:
    """Give the gain of a blast or a shell on a place, less what it does to allies."""
    cells, gain = covered(state, weapon.gear, at), 0.0
    for victims, weight in ((enemies, 1), (_allies(state, unit.side), -OWN_LOSS)):
        for each in victims:
            if each.at in cells and each is not unit:
                tracks = tracks_of(state, unit.seat, each)
                gain += weight * hit_gain(state, unit, weapon, each, tracks)
    return gain


@per_battle
def _allies(state: MachineWalkerState, side: str) -> list[Unit]:
    return [unit for unit in state.afield() if unit.side == side]
