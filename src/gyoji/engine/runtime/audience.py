"""Works out which seats hear an event, so that none hears of a fighter whom it cannot see."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeGuard

from gyoji.engine.state import SPECTATOR, Fighter

Sees = Callable[[str, Fighter[Any]], bool]  # seat, fighter


class Version(NamedTuple):
    """An event's values as some seats hear them. The audience is given as `Entry` has it."""

    values: dict[str, object]
    only: tuple[str, ...] | None
    but: tuple[str, ...]


def versions(
    values: dict[str, object], seats: Collection[str], but: tuple[str, ...], sees: Sees
) -> Iterator[Version]:
    """Split an event among `seats` and the spectators, less those in `but`.

    The spectators' version is the public one: a seat that is added later reads that alone.
    """
    lists = {name: value for name, value in values.items() if _holds_fighters(value)}
    needed = [value for value in values.values() if isinstance(value, Fighter)]
    needed += lists.pop("concerning", ())
    told = {name: value for name, value in values.items() if name != "concerning"}
    hearing = [seat for seat in (*seats, SPECTATOR) if seat not in but]
    for fighter in needed:
        hearing = [seat for seat in hearing if sees(seat, fighter)]
    for places, group in _by_places_seen(hearing, lists.values(), sees).items():
        pairs = zip(lists.items(), places, strict=True)
        heard = told | {name: [items[at] for at in seen] for (name, items), seen in pairs}
        if SPECTATOR in group:
            left_out = [seat for seat in seats if seat not in group and seat not in but]
            yield Version(heard, None, (*but, *left_out))
        else:
            yield Version(heard, tuple(group), ())


def _holds_fighters(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, (list, tuple)) and any(isinstance(item, Fighter) for item in value)


def _by_places_seen(
    seats: list[str], lists: Collection[Sequence[Any]], sees: Sees
) -> dict[tuple[tuple[int, ...], ...], list[str]]:
    """Group seats by what they see of each list. One that sees nothing of a list is in no group."""
    if seats and not lists:
        return {(): seats}
    groups: dict[tuple[tuple[int, ...], ...], list[str]] = {}
    for seat in seats:
        places = tuple([_places_seen(items, seat, sees) for items in lists])
        if all(places):
            groups.setdefault(places, []).append(seat)
    return groups


def _places_seen(items: Sequence[object], seat: str, sees: Sees) -> tuple[int, ...]:
    return tuple(
        at for at, item in enumerate(items) if not isinstance(item, Fighter) or sees(seat, item)
    )
