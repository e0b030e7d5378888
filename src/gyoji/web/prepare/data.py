"""A form's contents: what a file would hold, with every default left out."""

from collections.abc import Iterator
from typing import Any

from msgspec import NODEFAULT, Struct, inspect, to_builtins

from gyoji.engine.reading import type_of

Data = dict[str, Any]

# A sheet in a form also carries what its import brought: a voice, and the report.
EXTRAS = "_extras"


def default_of(field: inspect.Field) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def sparse(value: Any) -> Any:
    if isinstance(value, Struct):
        fields = ((field, getattr(value, field.name)) for field in type_of(type(value)).fields)
        return {f.encode_name: sparse(given) for f, given in fields if given != default_of(f)}
    if isinstance(value, tuple | list):
        return [sparse(item) for item in value]
    return to_builtins(value)


def without_extras(data: Data) -> Data:
    bare = {key: value for key, value in data.items() if key != EXTRAS}
    if isinstance(sheets := data.get("fighters"), list):
        bare["fighters"] = [without_extras(s) if isinstance(s, dict) else s for s in sheets]
    return bare


def unwrapped(kind: inspect.Type) -> tuple[Any, Data]:
    """A type, and the notes on it."""
    return (kind.type, kind.extra or {}) if isinstance(kind, inspect.Metadata) else (kind, {})


def spots(holder: Any, key: Any, kind: inspect.Type, place: str) -> Iterator[tuple[Any, ...]]:
    """Each struct's spot from `holder[key]` down: its holder, key, class and place, and whether
    a name alone may stand there. The data need not fit the type."""
    bare = unwrapped(kind)[0]
    kinds = bare.types if isinstance(bare, inspect.UnionType) else [bare]
    for one in kinds:
        if isinstance(one, inspect.StructType):
            by_name = any(isinstance(other, inspect.StrType) for other in kinds)
            yield holder, key, one.cls, place, by_name
            for field in one.fields if isinstance(value := holder[key], dict) else ():
                if (name := field.encode_name) in value:
                    yield from spots(value, name, field.type, f"{place}.{name}".lstrip("."))
        elif isinstance(one, inspect.CollectionType) and isinstance(value := holder[key], list):
            for at in range(len(value)):
                yield from spots(value, at, one.item_type, f"{place}[{at + 1}]")
