"""Keeping a unit out of what is told to the seats that cannot see it."""

from collections.abc import Callable, Iterable, Iterator

from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.model.sight import Knowledge, newly_known
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit


def introduce(ref: Referee, state: MachineWalkerState) -> None:
    """Give newly seen units their public names. Call it before anyone is told or asked of them."""
    for unit in newly_known(state, state.fighters):
        old = unit.name
        state.meet(unit)
        if unit.name != old and not unit.aboard:
            ref.whisper([state.gm], "renamed", old=old, new=unit)


def _blind(
    state: MachineWalkerState, about: list[Unit], enough: Callable[[Iterable[bool]], bool]
) -> Iterator[Actor]:
    players = {seat: Knowledge(state, seat) for seat in state.seats if seat != GM}
    blind = [seat for seat, known in players.items() if not enough(u in known for u in about)]
    yield from (Actor(seat=seat) for seat in ([*blind, SPECTATOR] if blind else []))


def blind_to(state: MachineWalkerState, unit: Unit) -> list[Actor]:
    """List the seats that do not know this unit."""
    return list(_blind(state, [unit], all))


def blind_to_all(state: MachineWalkerState, units: list[Unit]) -> Iterator[Actor]:
    """Yield the seats that know none of these units."""
    return _blind(state, units, any)


def report(
    ref: Referee, state: MachineWalkerState, who: Unit, key: str, /, **values: object
) -> None:
    """Log a line about `who`, for the seats that know every unit in it."""
    about = _named(who, values)
    if newly_known(state, about):
        introduce(ref, state)
    ref.tell_others(_blind(state, about, all), key, who=who, **values)


def announce(
    ref: Referee, state: MachineWalkerState, who: Unit, key: str, /, **values: object
) -> None:
    """`report` for an act of the GM's: the other seats hear only that there was one."""
    report(ref, state, who, key, **values)
    if blind := list(_blind(state, _named(who, values), all)):
        ref.whisper(blind, "engine.gm.unseen")


def _named(who: Unit, values: dict[str, object]) -> list[Unit]:
    return [who, *(each for each in values.values() if isinstance(each, Unit))]


def one_sided(state: MachineWalkerState, a: Unit, b: Unit) -> tuple[list[Actor], list[Actor]]:
    """List the seats that know only the first unit, and those that know only the second."""
    miss_a, miss_b = blind_to(state, a), blind_to(state, b)
    return [s for s in miss_b if s not in miss_a], [s for s in miss_a if s not in miss_b]
