"""A match's events. They are never recomputed or removed: an undo only strikes them out."""

from collections.abc import Iterable

from msgspec.structs import replace

from gyoji.engine.storage.records import Entry, Event


class Log:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.extend(entries)

    def __len__(self) -> int:
        return len(self.entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.strikes_from is not None:
                self._strike(entry.strikes_from)
            self.entries.append(entry)

    def _strike(self, first: int) -> None:
        for entry in self.entries[first:]:
            if entry.strikes_from is None:
                entry.event = replace(entry.event, undone=True)

    def start_of_last(self, count: int, before: int) -> int:
        """Find where the last `count` events begin that still stand, of those up to `before`."""
        entries = enumerate(self.entries[:before])
        standing = [at for at, e in entries if not e.event.undone and e.strikes_from is None]
        return min(standing[-count:], default=before) if count else before

    def of(self, seat: str, since: int = 0) -> list[Event]:
        return [entry.event for entry in self.entries[since:] if entry.reaches(seat)]
