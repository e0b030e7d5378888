"""Keeping a unit out of what is told to the seats that cannot see it."""

from collections.abc import Iterable

from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.sight import Knowledge, newly_known
from gyoji.games.machinewalker.state import Battle, Unit


def introduce(ref: Referee, battle: Battle) -> None:
    """Call this after sight may have changed, before anyone is told or asked."""
    for unit in newly_known(battle, battle.fighters) if ref.watched else ():
        old = unit.name
        battle.meet(unit)
        if unit.name != old and not unit.aboard:
            ref.whisper([battle.gm], "renamed", old=old, new=unit)


def blind_to(battle: Battle, about: Iterable[Unit], *, all_of_them: bool = False) -> list[Actor]:
    """The seats that do not know one of these units or, with `all_of_them`, any."""
    about, enough = list(about), any if all_of_them else all
    players = {seat: Knowledge(battle, seat) for seat in battle.seats if seat != GM}
    blind = [seat for seat, known in players.items() if not enough(u in known for u in about)]
    return [Actor(seat=seat) for seat in ([*blind, SPECTATOR] if blind else [])]


def report(ref: Referee, battle: Battle, who: Unit, key: str, /, **values: object) -> None:
    """A log line about `who`, for the seats that know every unit in it."""
    if ref.watched:
        about = _named(who, values)
        if newly_known(battle, about):
            introduce(ref, battle)
        ref.tell_others(blind_to(battle, about), key, who=who, **values)


def announce(ref: Referee, battle: Battle, who: Unit, key: str, /, **values: object) -> None:
    """`report` for an act of the GM's: the other seats hear only that there was one."""
    report(ref, battle, who, key, **values)
    if blind := blind_to(battle, _named(who, values)):
        ref.whisper(blind, "engine.gm.unseen")


def _named(who: Unit, values: dict[str, object]) -> list[Unit]:
    return [who, *(each for each in values.values() if isinstance(each, Unit))]


def one_sided(battle: Battle, a: Unit, b: Unit) -> tuple[list[Actor], list[Actor]]:
    """The seats that know of only the first unit, and those that know of only the second."""
    miss_a, miss_b = blind_to(battle, [a]), blind_to(battle, [b])
    return [s for s in miss_b if s not in miss_a], [s for s in miss_a if s not in miss_b]
