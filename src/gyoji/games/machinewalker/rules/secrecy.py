"""Keeping a unit out of what is told to the seats that cannot see it."""

from collections.abc import Iterable

from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.model.sight import Knowledge, newly_known
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit


def introduce(ref: Referee, state: MachineWalkerState) -> None:
    """Call this after sight may have changed, before anyone is told or asked."""
    for unit in newly_known(state, state.fighters) if ref.watched else ():
        old = unit.name
        state.meet(unit)
        if unit.name != old and not unit.aboard:
            ref.whisper([state.gm], "renamed", old=old, new=unit)


def blind_to(
    state: MachineWalkerState, about: Iterable[Unit], *, all_of_them: bool = False
) -> list[Actor]:
    """The seats that do not know one of these units or, with `all_of_them`, any."""
    about, enough = list(about), any if all_of_them else all
    players = {seat: Knowledge(state, seat) for seat in state.seats if seat != GM}
    blind = [seat for seat, known in players.items() if not enough(u in known for u in about)]
    return [Actor(seat=seat) for seat in ([*blind, SPECTATOR] if blind else [])]


def report(
    ref: Referee, state: MachineWalkerState, who: Unit, key: str, /, **values: object
) -> None:
    """A log line about `who`, for the seats that know every unit in it."""
    if ref.watched:
        about = _named(who, values)
        if newly_known(state, about):
            introduce(ref, state)
        ref.tell_others(blind_to(state, about), key, who=who, **values)


def announce(
    ref: Referee, state: MachineWalkerState, who: Unit, key: str, /, **values: object
) -> None:
    """`report` for an act of the GM's: the other seats hear only that there was one."""
    report(ref, state, who, key, **values)
    if blind := blind_to(state, _named(who, values)):
        ref.whisper(blind, "engine.gm.unseen")


def _named(who: Unit, values: dict[str, object]) -> list[Unit]:
    return [who, *(each for each in values.values() if isinstance(each, Unit))]


def one_sided(state: MachineWalkerState, a: Unit, b: Unit) -> tuple[list[Actor], list[Actor]]:
    """The seats that know of only the first unit, and those that know of only the second."""
    miss_a, miss_b = blind_to(state, [a]), blind_to(state, [b])
    return [s for s in miss_b if s not in miss_a], [s for s in miss_a if s not in miss_b]
