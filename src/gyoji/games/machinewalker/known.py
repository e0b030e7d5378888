"""The battle as one seat knows it: a unit that the seat cannot see is simply not there."""

from msgspec.structs import replace

from gyoji.engine.state import GM
from gyoji.games.machinewalker.sight import Knowledge
from gyoji.games.machinewalker.state import Battle, Unit


def known(battle: Battle, seat: str) -> Battle:
    if seat == GM:
        return battle
    knowledge = Knowledge(battle, seat)
    seen = {unit.id: unit for unit in battle.fighters if unit in knowledge}
    sides = {unit.side for unit in seen.values()}
    return Battle(
        fighters=[_without_strangers(unit, seen) for unit in seen.values()],
        gm=battle.gm,
        seats=battle.seats,
        round=battle.round,
        over=battle.over,
        winners=battle.winners,
        rules=battle.rules,
        options=battle.options,
        book=battle.book,
        map=battle.map,
        line=battle.line,
        holes=battle.holes,
        breaches=battle.breaches,
        announced=battle.announced,
        sides=[side for side in battle.sides if side in sides],
        phase=battle.phase if battle.phase in sides else "",
        queue=[pilot for pilot in battle.queue if pilot in seen],
    )


def _without_strangers(unit: Unit, seen: dict[str, Unit]) -> Unit:
    if unit.aim and unit.aim.target not in seen:
        unit = replace(unit, aim=None)
    return replace(unit, counter="") if unit.counter and unit.counter not in seen else unit
