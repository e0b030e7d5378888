"""The battle as one seat knows it: a unit that the seat cannot see is simply not there."""

from operator import attrgetter

from msgspec.structs import replace

from gyoji.engine.state import GM
from gyoji.games.machinewalker.sheet import UnitSheet
from gyoji.games.machinewalker.sight import known_units
from gyoji.games.machinewalker.state import Battle, Unit

# What is known of a unit that another seat plays: not its sheet, species or standing orders.
_PLAIN = (
    *("id", "name", "named", "seat", "bot", "out", "side", "kind", "model", "crew", "seats"),
    *("at", "aboard", "outside", "hidden", "prone", "flying", "canopy_open", "shoots_through"),
    *("armour", "damage", "limbs", "wounds", "compartments", "fainted", "dead", "gear", "fuel"),
    *("melee", "shooting", "mobility", "power", "proficiency", "added_actions", "modifications"),
    *("stats", "skills", "commander", "role", "section", "workers", "effects", "ruling"),
    *("ap", "aim", "commanded", "defences", "counter"),
)
_plain = attrgetter(*_PLAIN)


def known(battle: Battle, seat: str) -> Battle:
    if seat == GM:
        return battle
    seen = {unit.id: unit for unit in known_units(battle, seat)}
    sides = {unit.side for unit in seen.values()}
    return Battle(
        fighters=[_as_seen(unit, seat, seen) for unit in seen.values()],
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


def _as_seen(unit: Unit, seat: str, seen: dict[str, Unit]) -> Unit:
    if unit.seat != seat:
        unit = Unit(sheet=UnitSheet(name=unit.name), **dict(zip(_PLAIN, _plain(unit), strict=True)))
    if unit.aim and unit.aim.target not in seen:
        unit = replace(unit, aim=None)
    return replace(unit, counter="") if unit.counter and unit.counter not in seen else unit
