"""The actions, as data."""

from enum import StrEnum
from typing import Final, Literal

from msgspec import Struct

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.body import stalled
from gyoji.games.machinewalker.model.crew import pilots
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Boost, Scale


class Do(StrEnum):
    """The kinds of action."""

    END = "end"
    WAIT = "wait"
    MOVE = "move"
    ATTACK = "attack"
    BOMBARD = "bombard"
    SHELL = "shell"
    HUMAN_HOLE = "human_hole"
    WALKER_HOLE = "walker_hole"
    AIM = "aim"
    STAND = "stand"
    TAKE_OFF = "take_off"
    LAND = "land"
    OPEN_CANOPY = "open_canopy"
    CLOSE_CANOPY = "close_canopy"
    LEAVE = "leave"
    BOARD = "board"
    SWITCH_ROLE = "switch_role"
    DRAW = "draw"
    UNJAM = "unjam"
    DETECT = "detect"
    HIDE = "hide"
    GUIDE_FIRE = "guide_fire"
    GUIDE_DEFENCE = "guide_defence"
    LAUNCH = "launch"
    RECOVER = "recover"
    RELOAD = "reload"
    USE = "use"


HOLES = {Do.HUMAN_HOLE: Scale.HUMAN, Do.WALKER_HOLE: Scale.WALKER}
GUIDANCE = {Do.GUIDE_FIRE: Boost.HIT, Do.GUIDE_DEFENCE: Boost.DEFENCE}
AT_A_PLACE = (Do.BOMBARD, Do.SHELL, *HOLES)


class Act(Struct, frozen=True, tag="Act"):
    """One action, with whichever of a target, a weapon and a place it needs."""

    do: Do
    target: str = ""  # a unit's id
    gear: int | None = None  # or, for USE, the number of one of the unit's `actions_of`
    cell: Cell | None = None


END = Act(Do.END)

# The answer that takes the choice of a target back, where None would be a choice of its own.
type Back = Literal["back"]
BACK: Final = "back"


def unit_of(state: MachineWalkerState, pilot: Unit) -> Unit:
    """Find what a person acts with: their machine, or their own body."""
    return state.units[pilot.aboard] if pilot.aboard else pilot


def can_act(state: MachineWalkerState, pilot: Unit, unit: Unit) -> bool:
    """Say whether a pilot has an action point and is at the controls of a working unit."""
    if pilot.ap < 1 or unit.out or unit.aboard:
        return False
    if not state.rules.human_vs_mw and stalled(state, unit):
        return False  # there is not even a way to climb out
    return pilot in pilots(state, unit)
