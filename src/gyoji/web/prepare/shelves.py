"""Definitions that sheets name: a scenario's own, the library's, and those that a game ships."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gyoji.engine.game import Game
from gyoji.engine.notes import Shelved
from gyoji.engine.reading import conform, type_of
from gyoji.errors import GyojiError
from gyoji.table.storage.library import Library
from gyoji.text.message import Text
from gyoji.text.typed import fold
from gyoji.web.prepare.data import Data, sparse, spots, unwrapped


class Shelf(NamedTuple):
    key: str  # the scenario's field, and the library's kind
    holds: type[Any]
    note: Shelved
    saved: dict[str, Any]  # by folded name

    def shipped(self) -> dict[str, Any]:
        return {fold(each.name): each for each in self.note.shipped()}

    def amended(self, entry: Any, known: dict[str, Data]) -> Any:
        """An entry of a sheet, with the definition that it names filled in."""
        written = entry if isinstance(entry, dict) else {"name": entry}
        whole = None if written.get(self.note.body) else known.get(_folded_name(written))
        return whole | written if whole else entry


def _folded_name(entry: Any) -> str:
    return fold(str(entry.get("name", ""))) if isinstance(entry, dict) else ""


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


class Shelves(list[Shelf]):
    @classmethod
    async def of(cls, game: Game[Any], library: Library) -> Shelves:
        shelves = cls()
        for field in type_of(game.scenario).fields:
            kind, notes = unwrapped(field.type)
            if note := notes.get("shelved"):
                shelf = Shelf(field.name, kind.item_type.cls, note, {})
                for body in await library.bodies(field.name):
                    with suppress(GyojiError):  # one that the rules now refuse is not offered
                        shelf.saved[_folded_name(body)] = conform(body, shelf.holds)
                shelves.append(shelf)
        return shelves

    def find(self, key: str) -> Shelf | None:
        return next((shelf for shelf in self if shelf.key == key), None)

    def stock(self, scenario: Data) -> Data:
        """The scenario with each saved definition that it names and does not define itself."""
        for shelf in self:
            while isinstance(own := scenario.get(shelf.key, []), list | tuple):
                wanted = (shelf.saved.keys() & _texts(scenario)) - set(map(_folded_name, own))
                if not wanted:
                    break
                # These may name further ones.
                more = [sparse(shelf.saved[name]) for name in sorted(wanted)]
                scenario = scenario | {shelf.key: [*own, *more]}
        return scenario

    def fill_in(self, sheet: Data, sheet_type: type[Any]) -> None:
        """For a sheet that travels alone: saved definitions take the place of their names."""
        for shelf in self:
            saved = {name: sparse(each) for name, each in shelf.saved.items()}
            for holder, key, holds, _, by_name in spots([sheet], 0, type_of(sheet_type), ""):
                if holds is shelf.holds and by_name:
                    holder[key] = shelf.amended(holder[key], saved)

    def descriptions(self, data: Data, kind: type[Any]) -> dict[str, Text]:
        """What each definition in a form says, by its place."""
        said = {}
        for shelf in (shelf for shelf in self if hasattr(shelf.holds, "describe")):
            known = {name: sparse(each) for name, each in (shelf.shipped() | shelf.saved).items()}
            own = data.get(shelf.key) if "fighters" in data else None
            listed = own if isinstance(own, list) else []
            known |= {_folded_name(e): e for e in listed if isinstance(e, dict)}
            for holder, key, holds, place, _ in spots([data], 0, type_of(kind), ""):
                if holds is shelf.holds:
                    with suppress(GyojiError):
                        said[place] = conform(shelf.amended(holder[key], known), holds).describe()
        return said
