"""The records that undo can reach. Their checkpoints, half of a room's memory, are compressed."""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec import Raw
from msgspec.structs import replace

from gyoji.engine.records import MOST_UNDOS, Record, Taped


def _with(record: Record, checkpoint: Raw) -> Record:
    return replace(record, position=replace(record.position, checkpoint=checkpoint))


def _unpacked(record: Record) -> Record:
    return _with(record, Raw(zlib.decompress(record.position.checkpoint)))


class Past:
    """Oldest first."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._packed: deque[Record] = deque(maxlen=MOST_UNDOS)
        self._latest = Raw(), Raw()  # a checkpoint and its packed form: a step's inputs share one
        for record in records:
            self.append(record)

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[Record]:
        return map(_unpacked, self._packed)

    def append(self, record: Record) -> None:
        if (checkpoint := record.position.checkpoint) != self._latest[0]:
            self._latest = checkpoint, Raw(zlib.compress(checkpoint, 1))
        self._packed.append(_with(record, self._latest[1]))

    def last(self) -> Record:
        return _unpacked(self._packed[-1])

    def pop(self) -> Record:
        return _unpacked(self._packed.pop())

    def trails(self) -> list[tuple[Taped, ...]]:
        return [record.trail for record in self._packed]
