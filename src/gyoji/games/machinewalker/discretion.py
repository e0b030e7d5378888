"""The GM's acts are announced to all, but name a unit only to those who know of it."""

from typing import Any, cast

from gyoji.engine import overrule
from gyoji.engine.controls import Control
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.sight import blind_to
from gyoji.games.machinewalker.state import Battle, Unit


def _tell(ref: Referee, battle: Battle, key: str, values: dict[str, object]) -> None:
    named = [each for v in values.values() for each in (v if isinstance(v, list) else [v])]
    blind = blind_to(battle, [each for each in named if isinstance(each, Unit)])
    ref.tell_others(blind, key, **values)
    if blind:
        ref.whisper(blind, "engine.gm.set_hidden")


def announce(ref: Referee, battle: Battle, who: Unit, key: str, /, **values: object) -> None:
    _tell(ref, battle, key, {"who": who, **values})


class _Herald:
    """Stands in for the referee in a standard control, which only tells."""

    def __init__(self, ref: Referee, battle: Battle) -> None:
        self._ref, self._battle = ref, battle

    def tell(self, key: str, /, **values: object) -> None:
        _tell(self._ref, self._battle, key, values)


def _discreet(standard: Control) -> Control:
    """A crew that has no player of its own also goes along with its machine."""

    def act(ref: Referee, battle: Battle, *answers: Any) -> None:
        pairs = [(unit, battle.units[member]) for unit in battle.fighters for member in unit.crew]
        together = [(m, p, (m.seat, m.bot)) for m, p in pairs if m.seat == p.seat]
        standard.act(cast(Referee, _Herald(ref, battle)), battle, *answers)
        for machine, person, before in together:
            if (machine.seat, machine.bot) != before:
                person.seat, person.bot = machine.seat, machine.bot

    return standard._replace(act=act)


DISCREET = [
    _discreet(standard)
    for standard in (overrule.remove, overrule.bring_back, overrule.hand_to_bot, overrule.reseat)
]
