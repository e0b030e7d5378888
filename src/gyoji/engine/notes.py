"""Notes on a game's types that tell a form how to draw them. A type with none gets a plain form.

    skills: Annotated[tuple[Skill, ...], in_grid(FIELDS, COLUMNS)] = ()

A path such as "book.frames" leads from the top of the file that is being edited.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, inspect

from gyoji.engine.reading import type_of
from gyoji.engine.widgets import Terrain

Name = Annotated[str, Meta(min_length=1, max_length=64)]
OptionalName = Annotated[str, Meta(max_length=64)]
Prose = Annotated[str, Meta(max_length=2000)]


class Upfront(NamedTuple):
    """Names the fields that a form shows at once, as a struct's `upfront`. Others are folded.

    A `/` among them starts a new line. `cases` gives more for each value of the field `by`; if
    they are `exclusive`, the fields of the other cases are not offered at all.
    """

    fields: str
    by: str = ""
    cases: Callable[[], Mapping[Any, Iterable[str]]] = dict
    exclusive: bool = False


type Where = tuple[str, Sequence[object]]  # a field, and the values that it may have


class Named(NamedTuple):
    shipped: Callable[[], Iterable[Any]]
    own: str
    where: Where | None


class Shelved(NamedTuple):
    shipped: Callable[[], Iterable[Any]]
    body: str


class Painted(NamedTuple):
    shape: Literal["square", "hex"]
    legend: Callable[[], Mapping[str, Terrain]]
    places: str
    own: str
    alone: bool


# Of a sheet's field that says where they start: the GM's to set, whoever writes the rest.
STAGING = Meta(extra={"staging": True})


def in_grid(heads: Sequence[Enum], columns: Sequence[Sequence[Enum]]) -> Meta:
    """Have terms picked by clicking them in a table."""
    return Meta(extra={"grid": (heads, columns)})


def follows(field: str) -> Meta:
    """Show another field's value while this one is left at its default."""
    return Meta(extra={"follows": field})


def only(members: Iterable[Enum]) -> Meta:
    """Offer only these terms of a larger family."""
    return Meta(extra={"only": tuple(members)})


def named(
    shipped: Callable[[], Iterable[Any]] = tuple,
    own: str = "",
    where: Where | None = None,
) -> Meta:
    """Offer the names of what the game ships and those at the path `own`, that fit `where`."""
    return Meta(extra={"named": Named(shipped, own, where)})


def shelved(shipped: Callable[[], Iterable[Any]] = tuple, body: str = "") -> Meta:
    """Mark a scenario's definitions, which sheets name and the host's library keeps.

    One that has `describe()` is shown in words. Written in a sheet without the field `body`, it
    only amends the definition of its name.
    """
    return Meta(extra={"shelved": Shelved(shipped, body)})


def painted(
    shape: Literal["square", "hex"],
    legend: Callable[[], Mapping[str, Terrain]],
    places: str,
    own: str = "",
    *,
    alone: bool = False,
) -> Meta:
    """Have a map painted, as lines or rows of marks. The first in `legend` is bare ground.

    `places` is the sheet's field for the name of a cell, such as C5. `alone`: one to a cell.
    The path `own` leads to further terrain, each with a `mark`, a `name` and a `look`.
    """
    return Meta(extra={"painted": Painted(shape, legend, places, own, alone)})


A_FIGHTER = named(own="fighters.name")
A_SIDE = named(own="fighters.side")


@cache
def naming_fields(kind: type) -> frozenset[str]:
    """Find the fields, at any depth, that are noted as `A_FIGHTER` or `A_SIDE`."""
    found: set[str] = set()
    walked: set[type] = set()

    def walk(info: inspect.Type, field: str) -> None:
        match info:
            case inspect.Metadata(type=inner, extra=extra):
                if (note := (extra or {}).get("named")) and note.own.startswith("fighters."):
                    found.add(field)
                walk(inner, field)
            case inspect.CollectionType(item_type=inner):
                walk(inner, field)
            case inspect.StructType(cls=struct, fields=fields) if struct not in walked:
                walked.add(struct)
                for each in fields:
                    walk(each.type, each.name)

    walk(type_of(kind), "")
    return frozenset(found)
