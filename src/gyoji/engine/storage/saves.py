"""A match as bytes: whole, for a file, or an input at a time, for a database."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import DecodeError, Raw, Struct, json

from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import FORMAT_VERSION, MOST_UNDOS, Entry, Record
from gyoji.engine.storage.upgrades import Damaged, read_record, require_known_format
from gyoji.errors import BadInput


class _Save(Struct):
    version: int
    records: list[Raw]
    entries: list[Entry]


class _Link(Struct):
    """A record's place on the way back."""

    number: int
    undo_to: int | None = None


class Change(NamedTuple):
    """The match after an input, and the events that the input added."""

    record: bytes
    events: bytes


def save(timeline: Timeline) -> bytes:
    records = [Raw(json.encode(record)) for record in (*timeline.past, timeline.record)]
    return json.encode(_Save(FORMAT_VERSION, records, timeline.log.entries))


def load(data: bytes | str) -> Timeline:
    try:
        require_known_format(data)
        saved = json.decode(data, type=_Save)
        records = read_way_back([bytes(raw) for raw in saved.records], "a save")
        return Timeline(records, Log(saved.entries))
    except (DecodeError, RecursionError, ValueError) as error:
        raise BadInput("engine.file.save", cause=str(error)) from None


def change(timeline: Timeline, stored_events: int) -> Change:
    return Change(json.encode(timeline.record), json.encode(timeline.log.entries[stored_events:]))


def way_back(newest_first: Iterable[bytes], most: int | None = MOST_UNDOS) -> list[bytes]:
    """Pick the last record and those that undo leads to, oldest first. Reads no more than that."""
    way: list[bytes] = []
    wanted = None
    for stored in newest_first:
        try:
            link = json.decode(stored, type=_Link)
        except DecodeError:
            if way:
                continue
            return [stored]  # reading it will say that it is damaged
        if not way or link.number == wanted:
            way.append(stored)
            wanted = link.undo_to
            if wanted is None or len(way) - 1 == most:
                break
    return way[::-1]


def read_way_back(way: Sequence[bytes], owner: str) -> list[Record]:
    """Read the records of `way_back`. Undo stops short of a damaged one; the last must be whole."""
    records: list[Record] = []
    for stored in reversed(way):
        try:
            records.append(read_record(stored, owner))
        except Damaged:
            if not records:
                raise
            break
    return records[::-1]
