"""A room's `__data.json`. Every field is optional, and other tools write them loosely."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gyoji.engine.runtime.archives import Archive
from gyoji.engine.scenery import MOST_PANELS
from gyoji.errors import BadInput
from gyoji.formats.imported import Report
from gyoji.formats.leaves import parse_json, without_control_codes
from gyoji.text.files import decode
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

MOST_JSON_MIB = 8
MOST_LINES = 30  # of one kind in a report

type Vet = Callable[[str], object]  # raises `BadInput` for a file that cannot be shown


class Entity(NamedTuple):
    """The room, or a scene, a panel, a character or the like."""

    fields: dict[str, Any]

    def text(self, *keys: str) -> str:
        """Read the first of these fields that has any text."""
        texts = (str(value) for key in keys if type(value := self.fields.get(key)) in (str, int))
        lines = re.sub(r"\r\n?", "\n", next(filter(None, texts), ""))
        return without_control_codes(lines).strip()

    def name(self, *keys: str) -> str:
        return " ".join(filter(None, re.split(r"[\n\t\xa0]", self.text(*keys))))[:60].strip()

    def number(self, key: str, default: float = 0) -> float:
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := float(narrow(str(self.fields.get(key))))):
                return max(-1e15, min(number, 1e15))
        return default

    def switch(self, key: str, default: bool = False) -> bool:
        known = {"true": True, "1": True, "false": False, "0": False}
        return known.get(fold(str(self.fields.get(key))), default)

    def part(self, key: str) -> Entity:
        inner = self.fields.get(key)
        return Entity(inner if isinstance(inner, dict) else {})

    def each(self, key: str) -> list[Entity]:
        """List the entities of a map or a list, by their `order`."""
        inner = self.fields.get(key)
        values = inner.values() if isinstance(inner, dict) else inner
        found = values if isinstance(inner, dict | list) and values else ()
        entities = [Entity(each) for each in found if isinstance(each, dict)]
        return sorted(entities, key=lambda each: each.number("order"))


class Room:
    """A room that is being read, and what there is to report of it so far."""

    def __init__(self, archive: Archive, vet: Vet) -> None:
        self.entities = _read(archive).part("entities")
        self._archive, self._vet = archive, vet
        self._pictures: dict[str, str] = {}
        self._notes: dict[str, list[Msg]] = defaultdict(list)
        self.items = self.first(MOST_PANELS, self.entities.each("items"), "panels")

    def note(self, what: str, /, **values: object) -> None:
        """Add a line to the report. `what` starts with its heading: `left_out.decks`."""
        self._notes[what].append(Msg(f"formats.room.{what}", **values))

    def report(self) -> Report:
        parts: dict[str, list[Msg]] = {"brought": [], "hidden": [], "left_out": [], "check": []}
        for what, lines in self._notes.items():
            more = [Msg("formats.room.more", n=len(lines) - MOST_LINES)]
            parts[what.partition(".")[0]] += lines[:MOST_LINES] + more * (len(lines) > MOST_LINES)
        return [(Msg(f"formats.room.heading.{key}"), part) for key, part in parts.items() if part]

    def picture(self, entity: Entity, *keys: str) -> str:
        """Give the name of a picture in the ZIP, or else report it. A link is never fetched."""
        name = entity.text(*keys)
        if name and name not in self._pictures:
            self._pictures[name] = ""
            try:
                if ":" in name or len(name) > 200 or not self._archive.has(name):
                    raise BadInput("formats.room.link" if ":" in name else "engine.zip.absent")
                self._vet(name)
                self._pictures[name] = name
            except BadInput as error:
                self.note("left_out.picture", name=name[:100], cause=error.message)
        return self._pictures.get(name, "")

    def first[T](self, most: int, things: Sequence[T], what: str) -> list[T]:
        """Keep as many things as a scenario can have."""
        if len(things) > most:
            kind = Msg(f"formats.room.kind.{what}")
            self.note("left_out.too_many", what=kind, most=most, n=len(things) - most)
        return list(things[:most])

    def cut(self, most: int, text: str, owner: str) -> str:
        if len(text) > most:
            self.note("left_out.too_long", name=owner, most=most, n=len(text) - most)
        return text[:most]


def _read(archive: Archive) -> Entity:
    content = archive.read(archive.main, MOST_JSON_MIB << 20)
    if len(content) > MOST_JSON_MIB << 20:
        raise BadInput("formats.room.size", most=MOST_JSON_MIB)
    if (text := decode(content)) is None:
        raise BadInput("engine.file.encoding")
    data = parse_json(text.removeprefix("\ufeff"))
    if not isinstance(data, dict) or not isinstance(data.get("entities"), dict):
        raise BadInput("formats.room.no_entities")
    version = Entity(data).part("meta").text("version")
    if version and narrow(version).partition(".")[0] != "1":
        raise BadInput("formats.room.version", version=version[:20])
    return Entity(data)


def unique(name: str, taken: set[str]) -> str:
    """Number a name if another has it, and note it as taken."""
    numbered = (f"{name} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
    free = next(each for each in numbered if fold(each) not in taken)
    taken.add(fold(free))
    return free


def filled(**fields: Any) -> dict[str, Any]:
    """Make a table of a scenario's file, without its blanks."""
    return {key: value for key, value in fields.items() if value}
