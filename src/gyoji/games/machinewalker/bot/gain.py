"""What an attack is expected to gain, as a share of one enemy put out of action."""

from functools import lru_cache

from gyoji.dice.formula import chances
from gyoji.engine.policies import midway
from gyoji.engine.widgets import Cell
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.closed import USUAL_ARMOUR, knows_armour
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Kind, Loss
from gyoji.games.machinewalker.rules.barrage import covered
from gyoji.games.machinewalker.rules.damage import BODY, armour_at, exposed_marks, level_at
from gyoji.games.machinewalker.rules.weapons import dice_of

LESSER_SECTION = 0.2  # against one that sinks the carrier
OWN_LOSS = 2  # against the same harm to an enemy


@lru_cache(maxsize=4096)
def _share(dice: str, armour: int, level: int) -> float:
    """Give the share of a track's remaining levels that a hit takes, on average."""
    try:
        totals = chances(dice)
    except BadInput:  # too many dice to work out
        totals = {int(midway(dice)): 1.0}
    left = DESTROYED - level
    levels = sum(p * min(max(0, total) // armour, left) for total, p in totals.items())
    return left and levels / left


def _armour(state: MachineWalkerState, unit: Unit, target: Unit, mark: Mark) -> int:
    """Give a location's armour as far as the unit's seat knows it."""
    if knows_armour(state, unit.seat, target):
        return armour_at(target, mark)
    return USUAL_ARMOUR[target.kind]


def mark_gain(state: MachineWalkerState, unit: Unit, dice: str, target: Unit, mark: Mark) -> float:
    """Give the gain of a hit on one location."""
    share = _share(dice, _armour(state, unit, target, mark), level_at(target, mark))
    vital = mark.section is None or target.compartments[mark.section].section.loss is Loss.SINKING
    return share if vital else share * LESSER_SECTION


def hit_gain(state: MachineWalkerState, unit: Unit, gear: Gear, target: Unit) -> float:
    """Give the gain of a hit that is not stopped."""
    dice = dice_of(unit, gear)
    if not target.compartments:
        return _share(dice, _armour(state, unit, target, BODY), target.damage)
    gains = [mark_gain(state, unit, dice, target, mark) for mark in exposed_marks(state, target)]
    picks = gear.part.melee and unit.kind is Kind.WALKER
    return max(gains) if picks else sum(gains) / len(gains)


def blast_gain(
    state: MachineWalkerState, unit: Unit, gear: Gear, at: Cell, enemies: list[Unit]
) -> float:
    """Give the gain of a blast or a shell on a place, less what it does to allies."""
    cells = covered(state, gear, at)
    allies = [u for u in state.afield() if u.side == unit.side and u is not unit]
    gain, loss = (
        sum(hit_gain(state, unit, gear, each) for each in side if each.at in cells)
        for side in (enemies, allies)
    )
    return gain - OWN_LOSS * loss


def chance(state: MachineWalkerState, target: int) -> float:
    """Give the chance that a check against this target number succeeds."""
    return max(state.options.critical_up_to, min(target, state.options.fumble_from - 1)) / 100
