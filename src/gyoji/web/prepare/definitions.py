"""Definitions that sheets refer to by name, such as ninpo, items and machine parts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from msgspec import inspect

from gyoji.engine.abilities.patterns import patterns_of
from gyoji.engine.game import Game
from gyoji.engine.reading import conform, conform_to, type_of
from gyoji.engine.runtime.scenarios import speaking
from gyoji.errors import GyojiError
from gyoji.text.message import Text
from gyoji.text.typed import fold
from gyoji.web.prepare.data import Data, list_at, sparse, spots, types_in, unwrapped, with_list
from gyoji.web.prepare.language import readings


class Kind(NamedTuple):
    """One list of definitions that a game's scenario can have."""

    path: str  # such as "ninpo" or "book.parts"
    holds: type[Any]
    shipped: Callable[[], Iterable[Any]]
    body: str = ""  # see `shelved`
    in_library: bool = False
    named: bool = True  # False: sheets do not go by its names, as with a table of numbered cards

    def is_whole(self, entry: Any) -> bool:
        """Whether a sheet's entry is a named definition that stands by itself."""
        has_body = _folded_name(entry) and entry.get(self.body or "name")
        return bool(has_body) and not entry.get("provisional")

    def amended(self, entry: Any, known: dict[str, Any]) -> Any:
        """Fill in a sheet's entry from the definition that it names, if it has no body itself.

        A body that an import marked `provisional` counts as none.
        """
        written = entry if isinstance(entry, dict) else {"name": entry}
        if written.get("provisional"):
            written = {k: v for k, v in written.items() if k not in (self.body, "provisional")}
        whole = None if written.get(self.body) else known.get(_folded_name(written))
        return sparse(whole) | written if whole else entry


@cache
def kinds_of(game: Game[Any]) -> dict[str, Kind]:
    """Find the lists that have patterns, that a `named` note points into, or that are `shelved`."""
    listed = ((path, _struct_listed_at(game.scenario, path)) for path in patterns_of(game.package))
    kinds = {path: Kind(path, holds, tuple, named=False) for path, holds in listed if holds}
    for note in filter(None, (notes.get("named") for _, notes in types_in(type_of(game.sheet)))):
        path = note.own.removesuffix(".name")
        if not path.startswith("fighters") and (holds := _struct_listed_at(game.scenario, path)):
            kinds[path] = Kind(path, holds, note.shipped)
    return kinds | {kind.path: kind for kind in _shelves(type_of(game.scenario), "")}


def _shelves(struct: inspect.StructType, path: str) -> Iterator[Kind]:
    for field in struct.fields:
        bare, notes = unwrapped(field.type)
        if note := notes.get("shelved"):
            holds = bare.item_type.cls
            yield Kind(path + field.name, holds, note.shipped, note.body, in_library=True)
        elif isinstance(bare, inspect.StructType):
            yield from _shelves(bare, f"{path}{field.name}.")


def library_kinds(game: Game[Any]) -> dict[str, Kind]:
    return {path: kind for path, kind in kinds_of(game).items() if kind.in_library}


def _struct_listed_at(struct: type[Any], path: str) -> type[Any] | None:
    kind = type_of(struct)
    for key in path.split("."):
        fields = {field.name: field.type for field in getattr(kind, "fields", ())}
        kind = unwrapped(fields[key])[0] if key in fields else None
    item = getattr(kind, "item_type", None)
    return item.cls if isinstance(item, inspect.StructType) else None


def _folded_name(entry: Any) -> str:
    return fold(str(entry.get("name", ""))) if isinstance(entry, dict) else ""


def names_of(definition: Any) -> set[str]:
    """Give the folded names by which a sheet can refer to a definition."""
    return {fold(name) for name in (definition.name, getattr(definition, "english", "")) if name}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


class Definitions:
    """A set of definitions, by the path of their kind and then by their folded name."""

    def __init__(self, game: Game[Any], pairs: Iterable[tuple[Kind, Any]] = ()) -> None:
        self.game = game
        self.by_path: dict[str, dict[str, Any]] = {path: {} for path in kinds_of(game)}
        for kind, definition in pairs:
            if kind.named:
                self.by_path[kind.path][fold(definition.name)] = definition

    @classmethod
    def listed_in(cls, game: Game[Any], scenario: Any) -> Definitions:
        """Read the lists of a scenario, leaving out any entry that the rules refuse."""
        pairs = []
        for kind in kinds_of(game).values():
            for entry in list_at(scenario, kind.path):
                with suppress(GyojiError):
                    pairs.append((kind, conform(entry, kind.holds)))
        return cls(game, pairs)

    @classmethod
    def on_sheets(cls, game: Game[Any], scenario: Data) -> Definitions:
        """Read those that a scenario's sheets spell out, and do not just name."""
        sheets, pairs = list_at(scenario, "fighters"), []
        for kind, at in product(kinds_of(game).values(), range(len(sheets))):
            for holder, key, holds, *_ in spots(sheets, at, type_of(game.sheet), ""):
                if holds is kind.holds and kind.is_whole(holder[key]):
                    with speaking(game):
                        pairs.append((kind, conform_to(holder[key], type_of(holds), kind.path)))
        return cls(game, pairs)

    @classmethod
    def shipped(cls, game: Game[Any]) -> Definitions:
        return cls(game, ((k, each) for k in kinds_of(game).values() for each in k.shipped()))

    def __iter__(self) -> Iterator[tuple[Kind, Any]]:
        for path, kind in kinds_of(self.game).items():
            yield from ((kind, definition) for definition in self.by_path[path].values())

    def __or__(self, other: Definitions) -> Definitions:
        """Join two sets. Of two definitions of one name, the other's is kept."""
        return Definitions(self.game, [*self, *other])

    def names(self) -> set[str]:
        return {name for _, definition in self for name in names_of(definition)}

    def without(self, other: Definitions) -> Definitions:
        kept = ((k, each) for k, each in self if fold(each.name) not in other.by_path[k.path])
        return Definitions(self.game, kept)

    def named_in(self, data: Any) -> Definitions:
        """Keep those whose name is a text in the data, or in another one that is kept."""
        texts = set(_texts(data))
        while True:
            found = [(kind, each) for kind, each in self if names_of(each) & texts]
            further = set(_texts([sparse(each) for _, each in found])) - texts
            if not further:
                return Definitions(self.game, found)
            texts |= further

    def added_to(self, data: Data) -> Data:
        """Append these to the data's lists, except where it defines the name itself."""
        for kind, definition in self:
            own = list_at(data, kind.path)
            if fold(definition.name) not in map(_folded_name, own):
                data = with_list(data, kind.path, [*own, sparse(definition)])
        return data

    def written_into(self, sheet: Data) -> tuple[Data, Definitions]:
        """Copy into a sheet the definitions that it names.

        Also gives those that a sheet has no place for, such as an ailment that a ninpo inflicts.
        """
        sheet, placed = sparse(sheet), []
        for kind in kinds_of(self.game).values():
            known = self.by_path[kind.path]
            for holder, key, holds, _, by_name in spots([sheet], 0, type_of(self.game.sheet), ""):
                if holds is kind.holds and by_name:
                    holder[key] = kind.amended(holder[key], known)
                    placed.append(_folded_name(holder[key]))
        named = [(k, each) for k, each in self.named_in(sheet) if fold(each.name) not in placed]
        listed = [(k, each) for k, each in named if _struct_listed_at(self.game.sheet, k.path)]
        own = Definitions(self.game, listed)
        return own.added_to(sheet), Definitions(self.game, named).without(own)

    def descriptions(self, data: Data, struct: type[Any]) -> dict[str, Text]:
        """Put each definition and expression in a form into words, by its place."""
        said = readings(self.game, data, struct)
        known = Definitions.shipped(self.game) | self
        if struct is self.game.scenario:
            known |= Definitions.listed_in(self.game, data)
        for kind in (k for k in kinds_of(self.game).values() if hasattr(k.holds, "describe")):
            for holder, key, holds, place, by_name in spots([data], 0, type_of(struct), ""):
                if holds is kind.holds:
                    entry = holder[key]
                    if by_name or kind.body:
                        entry = kind.amended(entry, known.by_path[kind.path])
                    with suppress(GyojiError):
                        said[place] = conform(entry, holds).describe()
        return said
