"""A match as bytes: whole, for a file, or an input at a time, for a database."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from gyoji.engine.log import Log
from gyoji.engine.records import FORMAT_VERSION, Entry, Record
from gyoji.engine.timeline import Timeline
from gyoji.errors import BadInput


class _Versioned(Struct):
    version: int


class _Save(_Versioned):
    records: list[Record]
    entries: list[Entry]


class Change(NamedTuple):
    """What an input changed. Store every `events`, and each `record` from number `oldest` on."""

    number: int
    record: bytes
    events: bytes
    oldest: int


def save(timeline: Timeline) -> bytes:
    records = [*timeline.past, timeline.record]
    return json.encode(_Save(FORMAT_VERSION, records, timeline.log.entries))


def load(data: bytes | str) -> Timeline:
    try:
        _check_version(data)
        saved = json.decode(data, type=_Save)
        return Timeline(saved.records, Log(saved.entries))
    except (DecodeError, RecursionError, ValueError) as error:
        raise BadInput("engine.file.save", cause=str(error)) from None


def _check_version(data: bytes | str) -> None:
    version = json.decode(data, type=_Versioned).version
    if version > FORMAT_VERSION:
        raise BadInput("engine.file.newer", version=version, newest=FORMAT_VERSION)


def change(timeline: Timeline, stored_events: int) -> Change:
    record = timeline.record
    oldest = timeline.past[0] if timeline.past else record
    events = json.encode(timeline.log.entries[stored_events:])
    return Change(record.number, json.encode(record), events, oldest.number)


def resume(records: Sequence[bytes], events: Iterable[bytes]) -> Timeline:
    """Both in the order in which they were stored."""
    _check_version(records[-1])
    decoded = [json.decode(record, type=Record) for record in records]
    by_number: dict[int | None, Record] = {record.number: record for record in decoded}
    way_back = [decoded[-1]]
    while earlier := by_number.get(way_back[-1].undo_to):
        way_back.append(earlier)
    entries = (entry for batch in events for entry in json.decode(batch, type=list[Entry]))
    return Timeline(way_back[::-1], Log(entries))
