"""The controls of every game, fitted to crews and to fog."""

from typing import Any

from msgspec.structs import replace

from gyoji.engine.controls import Control
from gyoji.engine.overruling.standard import standard_controls
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.known import known
from gyoji.games.machinewalker.model.setup import recruit
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.sight import newly_known
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED
from gyoji.games.machinewalker.rules.attack import AUTO_DEFEND
from gyoji.games.machinewalker.rules.secrecy import introduce


def restore(state: MachineWalkerState, unit: Unit) -> None:
    """Bring a unit back into the fight, with those of its crew who only withdrew."""
    unit.out = unit.dead = False
    for person in occupants(state, unit):
        person.out = person.dead or person.damage == DESTROYED


def _with_crew(standard: Control) -> Control:
    """Wrap a control so that a crew with no player of its own follows its machine."""

    def act(ref: Referee, state: MachineWalkerState, *answers: Any) -> None:
        before = [(unit, unit.seat, unit.bot, unit.out) for unit in state.fighters]
        standard.act(ref, state, *answers)
        for unit, seat, bot, out in before:
            if out and not unit.out:
                restore(state, unit)
            for person in occupants(state, unit) if (seat, bot) != (unit.seat, unit.bot) else ():
                if person.seat == seat:
                    person.seat, person.bot = unit.seat, unit.bot

    return standard._replace(act=act)


def introducing(control: Control) -> Control:
    """Wrap a control so that any unit that it brings into sight is introduced."""

    def act(ref: Referee, state: MachineWalkerState, *answers: Any) -> None:
        control.act(ref, state, *answers)
        introduce(ref, state)

    return control._replace(act=act)


def _already_met(state: MachineWalkerState, seat: str) -> MachineWalkerState:
    """Give what a seat knows, less the strangers just revealed, whose names are yet to change."""
    seen = known(state, seat)
    new = [unit.id for unit in newly_known(state, state.fighters)] if seat != GM else []
    return replace(seen, fighters=[u for u in seen.fighters if u.id not in new]) if new else seen


STANDARD = [
    _with_crew(control) if control.key in ("bring_back", "hand_to_bot", "reseat") else control
    for control in standard_controls(UnitSheet, recruit, _already_met, [AUTO_DEFEND])
]
