"""Widgets as changes: a list, or an item of one, that is None is the same as before."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import astuple, replace


def thin(new: Sequence[Any], old: Sequence[Any]) -> list[Any]:
    """Remove from a list what it shares with the `old` one. Most of a view never changes."""
    return [*map(_thinned, new, old, strict=False), *new[len(old) :]]


def _thinned(new: Any, old: Any) -> Any:
    if new == old:
        return None
    if type(new) is not type(old):
        return new
    if isinstance(new, list):
        return thin(new, old)
    lists = {}
    for name in _lists_of(new.__class__):
        if (now := getattr(new, name)) and (before := getattr(old, name)):
            lists[name] = None if now == before else thin(now, before)
    return replace(new, **lists) if lists else new


@cache
def _lists_of(kind: type) -> tuple[str, ...]:
    """Name a part's fields that hold lists. A cell is no list, and is sent whole."""
    hints = get_type_hints(kind) if issubclass(kind, Struct) else {}
    return tuple(name for name, hint in hints.items() if get_origin(hint) is Sequence)


def fill(new: Any, old: Any) -> Any:
    """Put back what `thin` removed."""
    if new is None:
        return old
    if isinstance(new, list) and isinstance(old, list | tuple):
        return [*map(fill, new, old, strict=False), *new[len(old) :]]
    if isinstance(new, Struct) and type(new) is type(old):
        return type(new)(*map(_fill_field, astuple(new), astuple(old), strict=False))
    return new


def _fill_field(new: Any, old: Any) -> Any:
    return fill(new, old) if isinstance(old, list | tuple) else new
