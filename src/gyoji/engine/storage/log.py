"""A match's events. None is ever recomputed or removed: an undo strikes them out."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import json
from msgspec.structs import replace

from gyoji.engine.state import SPECTATOR
from gyoji.engine.storage.records import Entry, Event


class Log:
    """Holds the entries in order, and strikes out those that an undo takes back."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.extend(entries)

    def __len__(self) -> int:
        return len(self.entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.strikes_from is not None:
                self._strike(entry.strikes_from, set(entry.spares))
            self.entries.append(entry)

    def _strike(self, first: int, spared: set[int]) -> None:
        for at, entry in self._standing(first):
            if at not in spared:
                entry.event = replace(entry.event, undone=True)

    def _standing(self, first: int) -> Iterator[tuple[int, Entry]]:
        """Yield the entries that an undo can strike out, with their places, from `first` on."""
        for at, entry in enumerate(self.entries[first:], first):
            if _stands(entry):
                yield at, entry

    def compare(
        self, first: int, retold: Sequence[Entry]
    ) -> tuple[tuple[int, ...], list[Entry], Sequence[Entry]]:
        """Match the events from `first` on against a replay of that stretch.

        Gives the places of those that the replay tells too, those that it does not, and the rest
        of the replay.
        """
        spared: list[int] = []
        struck = []
        for at, entry in self._standing(first):
            if len(spared) < len(retold) and _same(entry, retold[len(spared)]):
                spared.append(at)
            else:
                struck.append(entry)
        return tuple(spared), struck, retold[len(spared) :]

    def start_of_last(self, count: int, before: int) -> int:
        """Find where the last `count` events begin that still stand, of those up to `before`."""
        standing = [at for at, _ in self._standing(0) if at < before]
        return min(standing[-count:], default=before) if count else before

    def last_public(self) -> Event | None:
        """Find the last event that everyone heard and that an undo could take back."""
        for entry in reversed(self.entries):
            if _stands(entry) and entry.reaches(SPECTATOR):
                return entry.event
        return None

    def of(self, seat: str, since: int = 0) -> list[Event]:
        return [entry.event for entry in self.entries[since:] if entry.reaches(seat)]


def _stands(entry: Entry) -> bool:
    return not (entry.event.undone or entry.lasting or entry.strikes_from is not None)


def _same(stored: Entry, retold: Entry) -> bool:
    return json.encode(stored) == json.encode(retold)  # storing turns a tuple into a list
