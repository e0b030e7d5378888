"""A form's contents: what a file would hold, with every default left out."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, ValidationError, convert, inspect, structs, to_builtins

from gyoji.errors import BadInput
from gyoji.table.protocol import Voice

Data = dict[str, Any]

SHEETS = ("sheet", "enemy")  # the kinds of form that hold one sheet
# What a form's sheet has besides a file's keys: a voice, an import's report, and definitions.
EXTRAS = "_extras"


# Not `type_of`: a verb's class is generic, and has no type until its game's words are put in.
_fields_of = cache(structs.fields)


def default_of(field: inspect.Field | structs.FieldInfo) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def sparse(value: Any) -> Any:
    """Copy a value into plain data, leaving out each field that has its default."""
    if isinstance(value, Struct):
        fields = ((field, getattr(value, field.name)) for field in _fields_of(type(value)))
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | {f.encode_name: sparse(v) for f, v in fields if v != default_of(f)}
    if isinstance(value, tuple | list):
        return [sparse(item) for item in value]
    return to_builtins(value)


def list_at(data: Any, path: str) -> list[Any]:
    """Give the list at a path such as "book.parts", or an empty one if there is none."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return list(data) if isinstance(data, list | tuple) else []


def with_list(data: Data, path: str, items: list[Any]) -> Data:
    """Copy the data, with the list at a path replaced."""
    key, _, rest = path.partition(".")
    inner = data[key] if isinstance(data.get(key), dict) else {}
    return data | {key: with_list(inner, rest, items) if rest else items}


def extras_of(sheet: Any) -> Data:
    extras = sheet.get(EXTRAS) if isinstance(sheet, dict) else None
    return extras if isinstance(extras, dict) else {}


def voice_of(sheet: Any) -> Voice:
    try:
        return convert(extras_of(sheet).get("voice", {}), Voice)
    except ValidationError:
        raise BadInput("web.prepare.contents") from None


def without_extras(data: Data) -> Data:
    bare = {key: value for key, value in data.items() if key != EXTRAS}
    if isinstance(sheets := data.get("fighters"), list):
        bare["fighters"] = [without_extras(s) if isinstance(s, dict) else s for s in sheets]
    return bare


def unwrapped(kind: inspect.Type) -> tuple[Any, Data]:
    """Split an annotated type into the type and the notes on it."""
    return (kind.type, kind.extra or {}) if isinstance(kind, inspect.Metadata) else (kind, {})


def types_in(kind: inspect.Type, walked: set[type] | None = None) -> Iterator[tuple[Any, Data]]:
    """Yield a type and each one inside it, with the notes on it. A struct is entered once."""
    walked = set() if walked is None else walked
    bare, notes = unwrapped(kind)
    yield bare, notes
    inner: Iterable[inspect.Type] = getattr(bare, "types", ())
    if isinstance(bare, inspect.CollectionType):
        inner = [bare.item_type]
    elif isinstance(bare, inspect.StructType) and bare.cls not in walked:
        walked.add(bare.cls)
        inner = [field.type for field in bare.fields]
    for each in inner:
        yield from types_in(each, walked)


def _may_be(value: Any, struct: inspect.StructType) -> bool:
    """Whether a value has a struct's tag, in either language, if that has one."""
    tags = (struct.tag, getattr(struct.cls, "key", struct.tag))
    return not struct.tag_field or (isinstance(value, dict) and value.get(struct.tag_field) in tags)


def spots(holder: Any, key: Any, kind: inspect.Type, place: str) -> Iterator[tuple[Any, ...]]:
    """Find each place for a struct from `holder[key]` down. The data need not fit the type.

    Yields its holder, key, class and place, and whether a name alone may stand there.
    """
    bare = unwrapped(kind)[0]
    kinds = bare.types if isinstance(bare, inspect.UnionType) else [bare]
    for one in kinds:
        if isinstance(one, inspect.StructType) and _may_be(holder[key], one):
            by_name = any(isinstance(other, inspect.StrType) for other in kinds)
            yield holder, key, one.cls, place, by_name
            for field in one.fields if isinstance(value := holder[key], dict) else ():
                if (name := field.encode_name) in value:
                    yield from spots(value, name, field.type, f"{place}.{name}".lstrip("."))
        elif isinstance(one, inspect.CollectionType) and isinstance(value := holder[key], list):
            for at in range(len(value)):
                yield from spots(value, at, one.item_type, f"{place}[{at + 1}]")
