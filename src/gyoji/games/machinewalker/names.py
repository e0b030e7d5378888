"""Ids and names that do not tell how many units there are.

An id comes from the name on the sheet. Namesakes are numbered in the order in which the players
meet them: the one just met trades with the stranger who had the lowest number.
"""

import re
from collections.abc import Iterator
from hashlib import blake2s
from itertools import count

from msgspec.structs import replace

from gyoji.engine.effects import turn_start
from gyoji.engine.state import unused_name
from gyoji.games.machinewalker.state import Battle, Unit


def _ids(unit: Unit) -> Iterator[str]:
    for number in count():
        yield "f" + blake2s(f"{number} {unit.sheet.name}".encode(), digest_size=4).hexdigest()


def enlist(battle: Battle, unit: Unit, owner: Unit | None = None) -> None:
    unit.sheet = replace(unit.sheet, count=1)  # the first of several has no number
    taken = battle.units
    battle.enlist(unit, owner)
    unit.id, unit.stranger = next(each for each in _ids(unit) if each not in taken), True
    taken[unit.id] = unit


def meet(battle: Battle, unit: Unit) -> None:
    """Give a stranger the first id and name that no unit already met has."""
    met = [other for other in battle.fighters if not other.stranger]
    ids = {other.id for other in met}
    unit.stranger = False
    _trade_ids(battle, unit.id, next(each for each in _ids(unit) if each not in ids))
    if re.fullmatch(re.escape(unit.sheet.name[:60]) + r" \d+", unit.name):
        _trade_names(battle, unit, unused_name(unit.sheet, met))


def _trade_ids(battle: Battle, old: str, new: str) -> None:
    if old == new:
        return

    def traded(each: str) -> str:
        return new if each == old else old if each == new else each

    for unit in battle.fighters:
        unit.id, unit.aboard, unit.counter = map(traded, (unit.id, unit.aboard, unit.counter))
        unit.crew[:] = map(traded, unit.crew)
        unit.aim = unit.aim and replace(unit.aim, target=traded(unit.aim.target))
    battle.queue[:] = map(traded, battle.queue)
    battle.units.clear()
    battle.units.update({unit.id: unit for unit in battle.fighters})


def _trade_names(battle: Battle, unit: Unit, new: str) -> None:
    old = unit.name
    trade = {old: new, new: old}
    for other in battle.fighters:
        if other is unit or other.name == new:
            other.name = trade[other.name]
    # A seat or a side that was given no name has the unit's.
    if not (unit.sheet.npc or unit.sheet.player) and battle.seats[unit.seat] == old:
        battle.seats[unit.seat] = new
    if not unit.sheet.side and unit.side == old:
        _rename_sides(battle, trade)


def _rename_sides(battle: Battle, trade: dict[str, str]) -> None:
    clocks = {turn_start(old): turn_start(new) for old, new in trade.items()}
    for unit in battle.fighters:
        unit.side = trade.get(unit.side, unit.side)
        for effect in unit.effects.values():
            effect.clock = clocks.get(effect.clock, effect.clock)
    battle.sides = [trade.get(side, side) for side in battle.sides]
    battle.phase = trade.get(battle.phase, battle.phase)
