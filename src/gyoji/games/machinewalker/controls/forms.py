"""Every damage track in the battle, and every terrain, as choices on the GM's forms."""

from typing import Annotated

from msgspec import Struct

from gyoji.engine.controls import Among
from gyoji.engine.picks import Pick
from gyoji.engine.prompts import Label
from gyoji.games.machinewalker.model.state import MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.rules.damage import BODY, is_cockpit, level_at, mark_name, marks
from gyoji.text.message import Msg


class Marking(Struct, frozen=True):
    """A kind of terrain, as a choice."""

    id: str  # the terrain's character on a map
    look: Label


def _tracks(state: MachineWalkerState, seat: str) -> list[Pick[Unit, Mark]]:
    found = []
    for unit in state.fighters:
        own = marks(unit) if unit.compartments else [BODY, *marks(unit)]
        for number, mark in enumerate(own):
            if not is_cockpit(unit, mark):
                now = Msg("engine.now", value=level_at(unit, mark))
                look = Label(mark_name(unit, mark), now, unit.label())
                found.append(Pick(f"{unit.id}.{number}", unit, mark, look))
    return found


def _markings(state: MachineWalkerState, seat: str) -> list[Marking]:
    return [Marking(mark, Label(ground.label())) for mark, ground in state.field.legend.items()]


Track = Annotated[Pick[Unit, Mark], Among(_tracks)]
markings = Among(_markings, lambda marking: marking.look)
