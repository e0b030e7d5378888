"""Decorators that keep a function's results on the state, until what they depend on changes.

Such a function reads only what seldom changes, and never a place, a damage level, a count of
rounds or a mark. Its result is shared. A rule that changes the map, a rule or a sheet
calls `state.drop_caches`; for less, there are `regrouped` and `refitted`.
"""

from collections.abc import Callable
from functools import wraps

from gyoji.games.machinewalker.model.state import BATTLE, MachineWalkerState, Unit


def per_battle[*Keys, T](
    work: Callable[[MachineWalkerState, *Keys], T],
) -> Callable[[MachineWalkerState, *Keys], T]:
    @wraps(work)
    def recall(state: MachineWalkerState, *keys: *Keys) -> T:
        kept, key = state.memory[BATTLE], (work, keys)
        found: T | None = kept.get(key)
        if found is None:
            found = kept[key] = work(state, *keys)
        return found

    return recall


def per_unit[*Keys, T](
    work: Callable[[MachineWalkerState, Unit, *Keys], T],
) -> Callable[[MachineWalkerState, Unit, *Keys], T]:
    """For a function that reads no other unit than this one and its crew."""

    @wraps(work)
    def recall(state: MachineWalkerState, unit: Unit, *keys: *Keys) -> T:
        kept, key = state.memory[unit.id], (work, keys)
        found: T | None = kept.get(key)
        if found is None:
            found = kept[key] = work(state, unit, *keys)
        return found

    return recall
