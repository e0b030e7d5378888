"""The shape of all that is stored, as text. `python -m tests.stored.shapes` writes it down.

A shape is written anew only once its version has grown, so a change needs an upgrade.
"""

import sys
from pathlib import Path
from typing import get_origin

from msgspec import NODEFAULT, Struct, inspect, json
from msgspec.structs import fields

from gyoji.engine.game import find_game
from gyoji.engine.storage.records import FORMAT_VERSION, Entry, Record
from gyoji.table.rooms.setup import Setup
from gyoji.table.rooms.state import Said
from gyoji.text.message import term

FOLDER = Path(__file__).parent / "shapes"
GAMES = ["exorcist", "machinewalker", "shinen", "shinobigami", "taiga"]
_BOUNDS = ("ge", "le", "min_length", "max_length")


def in_full(value):
    """A value as JSON data, with the defaults that storing it leaves out."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | {f.encode_name: in_full(getattr(value, f.name)) for f in fields(value)}
    if isinstance(value, dict):
        return dict(
            zip(
                json.decode(json.encode(dict.fromkeys(value))),
                map(in_full, value.values()),
                strict=True,
            )
        )
    if isinstance(value, list | tuple):
        return [in_full(item) for item in value]
    return json.decode(json.encode(value))


def _described(kind, path, seen):
    """A line for each value under `path`. No class name is in it, since none is stored."""
    bounds = [f"{name}={n}" for name in _BOUNDS if (n := getattr(kind, name, None)) is not None]
    if bounds:
        yield f"{path}: {' '.join(bounds)}"
    if getattr(kind, "cls", None) and seen.setdefault(kind.cls, path) != path:
        yield f"{path}: as {seen[kind.cls]}"
        return
    if isinstance(kind, inspect.EnumType):
        yield from (f"{path}: {one.value!r}, told as {term(one).key}" for one in kind.cls)
    elif isinstance(kind, inspect.LiteralType):
        yield from (f"{path}: {value!r}" for value in kind.values)
    elif isinstance(kind, inspect.StructType | inspect.NamedTupleType):
        yield from _fields(kind, path, seen)
    elif parts := _parts(kind):
        for suffix, part in parts:
            yield from _described(part, path + suffix, seen)
    else:
        yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def _parts(kind):
    match kind:
        case inspect.Metadata():
            return [("", kind.type)]
        case inspect.UnionType():
            return [(f"<{one.tag}>" if getattr(one, "tag", 0) else "", one) for one in kind.types]
        case inspect.CollectionType():
            return [("[]", kind.item_type)]
        case inspect.TupleType():
            return [(f"[{place}]", item) for place, item in enumerate(kind.item_types)]
        case inspect.DictType():
            return [("{key}", kind.key_type), ("{}", kind.value_type)]
    return []


def _fields(kind, path, seen):
    by_place = getattr(kind, "array_like", True)
    sparse = not by_place and (get_origin(kind.cls) or kind.cls).__struct_config__.omit_defaults
    for place, field in enumerate(kind.fields):
        inner = f"{path}.{place if by_place else field.encode_name}"
        if sparse and not field.required:
            default = field.default_factory() if field.default is NODEFAULT else field.default
            yield f"{inner}: left out when {json.encode(default).decode()}"
        yield from _described(field.type, inner, seen)


def _shape(version, **kinds):
    seen = {}
    lines = [
        line
        for name, kind in kinds.items()
        for line in _described(inspect.type_info(kind), name, seen)
    ]
    return "\n".join([version, *lines, ""])


def shapes():
    """By file name. The first line of each is its version."""
    version = f"format {FORMAT_VERSION}"
    found = {"records": _shape(version, record=Record, entry=Entry)}
    found["rooms"] = _shape(version, setup=Setup, said=Said)
    for game in map(find_game, GAMES):
        own = f"{version}, state {game.state_version}"
        found[game.id] = _shape(own, state=game.state, scenario=game.scenario)
    return found


def main():
    FOLDER.mkdir(exist_ok=True)
    for name, shape in shapes().items():
        path = FOLDER / f"{name}.txt"
        before = path.read_text("utf-8") if path.exists() else ""
        if shape != before and shape.partition("\n")[0] == before.partition("\n")[0]:
            unreleased = f"If its version is not released, extend that and delete {path.name}."
            sys.exit(f"The shape of {name} changed with no new upgrade. {unreleased}")
        path.write_text(shape, "utf-8")


if __name__ == "__main__":
    main()
