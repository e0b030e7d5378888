"""The kinds of value that an expression can have, which are Python types or lists of one."""

from collections.abc import Sequence
from enum import Enum
from types import GenericAlias, NoneType, UnionType
from typing import Any, TypeAliasType, get_args, get_origin

from gyoji.engine.state import Fighter
from gyoji.text.message import Msg, Text, term

type Kind = Any  # int, bool, str, an enum, a class of the game's, or `list[...]` of one
type Variables = tuple[tuple[str, Kind], ...]  # by folded name


def kind_of(annotation: Any) -> Kind:
    """Read a kind off an annotation. None is allowed everywhere, and any sequence is a list."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return kind_of(annotation.__value__)
    if origin is UnionType:
        return kind_of(next(part for part in parts if part is not NoneType))
    if origin in (list, tuple, Sequence):
        return list_of(kind_of(parts[0]))
    return origin or annotation


def list_of(kind: Kind) -> Kind:
    return GenericAlias(list, item_of(kind))


def is_list(kind: Kind) -> bool:
    return isinstance(kind, GenericAlias)


def item_of(kind: Kind) -> Any:
    return kind.__args__[0] if is_list(kind) else kind


def is_term(kind: Kind) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def can_be_written(kind: Kind) -> bool:
    """Whether `literal` can spell a value of this kind."""
    return issubclass(item_of(kind), int | str | Enum | Fighter)


def literal(value: Any) -> str:
    """Spell a value as an expression."""
    if isinstance(value, Enum):
        return f"《{value.value}》"
    if isinstance(value, Fighter):
        return f"@{value.id}"
    if isinstance(value, str):
        return "「{}」".format(value.replace("「", "『").replace("」", "』"))
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return "[]" if value is None else f"({int(value)})"


def name_of(kind: Kind) -> Text:
    """Name a kind for an error message. A term's family is named by examples."""
    if is_list(kind):
        return Msg("engine.kind.list", kind=name_of(item_of(kind)))
    if is_term(kind):
        return Msg("engine.kind.term", examples=[term(member) for member in list(kind)[:3]])
    plain = {int: "number", bool: "truth", str: "text"}.get(kind)
    return Msg(f"engine.kind.{plain or ('fighter' if issubclass(kind, Fighter) else 'thing')}")
