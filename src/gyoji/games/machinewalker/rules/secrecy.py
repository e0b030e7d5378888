"""Introducing units as they come into sight, and choosing who hears of the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.engine.state import SPECTATOR, Actor
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.call_numbers import KEYS, give_call_number, unnumbered
from gyoji.games.machinewalker.model.sight import concealed, newly_known, sees
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit


def introduce(ref: Referee, state: MachineWalkerState) -> None:
    """Give newly seen units their public names. Until then, no player is told of them."""
    for unit in unnumbered(state):
        state.call_key = state.call_key or ref.pick(KEYS)
        give_call_number(state, unit)
    for unit in newly_known(state):
        old = unit.name
        state.meet(unit)
        if unit.name != old and not unit.aboard:
            ref.whisper([state.gm, unit], "renamed", old=old, new=unit)


def show_in_talk(state: MachineWalkerState, unit: Unit) -> None:
    """Let the players meet a unit in a scene with no field, where no obstacle can hide it."""
    if state.talking and not (unit.aboard or concealed(state, unit)):
        state.meet(unit)


def _everyone(state: MachineWalkerState) -> Iterator[Actor]:
    for seat in (*state.seats, SPECTATOR):
        yield Actor(seat=seat)


def aware_of(state: MachineWalkerState, unit: Unit) -> Iterator[Actor]:
    """Yield someone on each seat that sees this unit."""
    return (actor for actor in _everyone(state) if sees(state, actor.seat, unit))


def blind_to(state: MachineWalkerState, *units: Unit) -> Iterator[Actor]:
    """Yield someone on each seat that sees none of these units."""
    return (a for a in _everyone(state) if not any(sees(state, a.seat, unit) for unit in units))


def not_losing(state: MachineWalkerState, unit: Unit, left: Cell) -> Iterator[Actor]:
    """Yield someone on each seat but those that saw a unit where it was, and no longer do."""
    before = replace(unit, at=left)
    for actor in _everyone(state):
        if sees(state, actor.seat, unit) or not sees(state, actor.seat, before):
            yield actor


def is_public(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether every player sees a unit. Waiting for any other would tell that it is there."""
    return sees(state, SPECTATOR, unit)
