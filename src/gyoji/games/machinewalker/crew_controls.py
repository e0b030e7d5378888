"""Standard controls, extended so that a crew with no player of its own follows its machine."""

from typing import Any

from gyoji.engine import overrule
from gyoji.engine.controls import Control
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.crew import occupants
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import DESTROYED


def restore(battle: Battle, unit: Unit) -> None:
    """Back into the fight, with those of its crew who only withdrew."""
    unit.out = unit.dead = False
    for person in occupants(battle, unit):
        person.out = person.dead or person.damage == DESTROYED


def _with_crew(standard: Control) -> Control:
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


WITH_CREW = list(map(_with_crew, (overrule.bring_back, overrule.hand_to_bot, overrule.reseat)))
