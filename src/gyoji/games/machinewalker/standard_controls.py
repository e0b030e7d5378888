"""The controls of every game, fitted to crews and to fog."""

from typing import Any

from msgspec.structs import replace

from gyoji.engine.controls import Control
from gyoji.engine.overruling.standard import standard_controls
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.combat.attack import AUTO_DEFEND
from gyoji.games.machinewalker.crew import occupants
from gyoji.games.machinewalker.known import known
from gyoji.games.machinewalker.muster import recruit
from gyoji.games.machinewalker.secrecy import introduce
from gyoji.games.machinewalker.sheet import UnitSheet
from gyoji.games.machinewalker.sight import newly_known
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import DESTROYED


def restore(battle: Battle, unit: Unit) -> None:
    """Back into the fight, with those of its crew who only withdrew."""
    unit.out = unit.dead = False
    for person in occupants(battle, unit):
        person.out = person.dead or person.damage == DESTROYED


def _with_crew(standard: Control) -> Control:
    """A crew with no player of its own follows its machine."""

    def act(ref: Referee, battle: Battle, *answers: Any) -> None:
        before = [(unit, unit.seat, unit.bot, unit.out) for unit in battle.fighters]
        standard.act(ref, battle, *answers)
        for unit, seat, bot, out in before:
            if out and not unit.out:
                restore(battle, unit)
            for person in occupants(battle, unit) if (seat, bot) != (unit.seat, unit.bot) else ():
                if person.seat == seat:
                    person.seat, person.bot = unit.seat, unit.bot

    return standard._replace(act=act)


def introducing(control: Control) -> Control:
    """Any control may bring a unit into sight."""

    def act(ref: Referee, battle: Battle, *answers: Any) -> None:
        control.act(ref, battle, *answers)
        introduce(ref, battle)

    return control._replace(act=act)


def _already_met(battle: Battle, seat: str) -> Battle:
    """A value that reveals a stranger is set in secret, since the line would have its old name."""
    seen = known(battle, seat)
    new = [unit.id for unit in newly_known(battle, battle.fighters)] if seat != GM else []
    return replace(seen, fighters=[u for u in seen.fighters if u.id not in new]) if new else seen


STANDARD = [
    _with_crew(control) if control.key in ("bring_back", "hand_to_bot", "reseat") else control
    for control in standard_controls(UnitSheet, recruit, _already_met, [AUTO_DEFEND])
]
