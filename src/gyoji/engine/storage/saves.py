"""A match as bytes: whole, for a file, or an input at a time, for a database."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import FORMAT_VERSION, MOST_UNDOS, Entry, Record
from gyoji.errors import BadInput

# Undos and changed answers are records too, which the way back skips.
RECORDS_FOR_UNDO = 3 * MOST_UNDOS


class _Versioned(Struct):
    version: int


class _Save(_Versioned):
    records: list[Record]
    entries: list[Entry]


class Change(NamedTuple):
    """The match after an input, and the events that the input added."""

    record: bytes
    events: bytes


def save(timeline: Timeline) -> bytes:
    records = [*timeline.past, timeline.record]
    return json.encode(_Save(FORMAT_VERSION, records, timeline.log.entries))


def load(data: bytes | str) -> Timeline:
    try:
        _check_version(data)
        saved = json.decode(data, type=_Save)
        return Timeline(saved.records, Log(saved.entries))
    except (DecodeError, RecursionError, ValueError, zlib.error) as error:
        raise BadInput("engine.file.save", cause=str(error)) from None


def _check_version(data: bytes | str) -> None:
    version = json.decode(data, type=_Versioned).version
    if version > FORMAT_VERSION:
        raise BadInput("engine.file.newer", version=version, newest=FORMAT_VERSION)


def change(timeline: Timeline, stored_events: int) -> Change:
    return Change(json.encode(timeline.record), json.encode(timeline.log.entries[stored_events:]))


def way_back(records: Sequence[bytes]) -> list[Record]:
    """Of the latest stored records, the last and those that undo leads to, oldest first."""
    _check_version(records[-1])
    decoded = [json.decode(record, type=Record) for record in records]
    by_number: dict[int | None, Record] = {record.number: record for record in decoded}
    way = [decoded[-1]]
    while earlier := by_number.get(way[-1].undo_to):
        way.append(earlier)
    return way[::-1]
