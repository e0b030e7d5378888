"""Widgets as changes: a list, or an item of one, that is None is the same as before."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


def thin(new: Any, old: Any) -> Any:
    """`new`, which differs from `old`, without what they share. Most of a view never changes."""
    if _is_list(new) and _is_list(old):
        paired = [None if a is b or a == b else thin(a, b) for a, b in zip(new, old, strict=False)]
        return [*paired, *new[len(old) :]]
    if isinstance(new, Struct) and type(new) is type(old):
        return type(new)(*map(_thin_field, astuple(new), astuple(old)))
    return new


def _thin_field(new: Any, old: Any) -> Any:
    return new if not _is_list(new) else None if new == old else thin(new, old)


def _is_list(value: Any) -> bool:
    """And not a cell, which is sent whole."""
    return type(value) in (list, tuple) and bool(value) and type(value[0]) is not int


def fill(new: Any, old: Any) -> Any:
    """Undoes `thin`."""
    if new is None:
        return old
    if isinstance(new, list) and isinstance(old, list | tuple):
        return [*map(fill, new, old), *new[len(old) :]]
    if isinstance(new, Struct) and type(new) is type(old):
        return type(new)(*map(_fill_field, astuple(new), astuple(old)))
    return new


def _fill_field(new: Any, old: Any) -> Any:
    return fill(new, old) if isinstance(old, list | tuple) else new
