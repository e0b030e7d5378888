"""Call numbers, which tell units apart where rival players cannot see each other's.

A name is the same for every seat, so counting namesakes 1, 2, 3 would tell one side of a unit that
only another has met. There, each unit has a number that looks random, with a namesake or without.
"""

from collections.abc import Iterator
from hashlib import blake2s
from itertools import count

from gyoji.engine.state import GM, swapping
from gyoji.games.machinewalker.model.sight import secretive
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit

KEYS = range(1, 1 << 48)
_NUMBERS = range(100, 1000)


def unnumbered(state: MachineWalkerState) -> list[Unit]:
    """List the strangers who need a call number. One whom the list of seats names does not."""
    strangers = [unit for unit in state.fighters if unit.stranger and not unit.numbered]
    can_hide = secretive(state) or state.rules.carriers  # in a hangar
    if not (strangers and can_hide and _has_rivals(state)):
        return []
    return [unit for unit in strangers if not _is_named_by_seat(state, unit)]


def _has_rivals(state: MachineWalkerState) -> bool:
    """Say whether players are on several sides. Until a fight, a blank side is undecided."""
    settled = state.story.stage == "fight" and not state.talking
    played = [unit for unit in state.fighters if unit.seat != GM and not unit.origin]
    return len({unit.side for unit in played if settled or unit.sheet.side}) > 1


def _is_named_by_seat(state: MachineWalkerState, unit: Unit) -> bool:
    owner = state.units[unit.origin or unit.id].sheet
    return not (owner.npc or owner.player) or unit.sheet.name == state.seats[unit.seat]


def give_call_number(state: MachineWalkerState, unit: Unit) -> None:
    """Give a stranger a name and an id that depend on no other unit. A blank side follows."""
    others = [other for other in state.fighters if other is not unit]
    taken = {each for other in others for each in (other.name, other.id)}
    taken |= {id_ for id_, name in state.reserved_ids.items() if name != unit.sheet.name}
    name, id_ = next(pair for pair in _candidates(state, unit) if taken.isdisjoint(pair))
    if unit.side == unit.name and not unit.sheet.side:
        state.exchange_sides(swapping(unit.side, name))
    state.exchange_ids(swapping(unit.id, id_))
    unit.name, unit.numbered = name, bool(state.call_key)


def _candidates(state: MachineWalkerState, unit: Unit) -> Iterator[tuple[str, str]]:
    owner = state.units[unit.origin or unit.id].sheet
    for attempt in count():
        facts = state.call_key, attempt, unit.sheet.name, owner.name, owner.player, owner.at
        digest = blake2s(repr(facts).encode(), digest_size=4).hexdigest()
        yield f"{unit.sheet.name[:60]} {_NUMBERS[int(digest, 16) % len(_NUMBERS)]}", f"f{digest}"
