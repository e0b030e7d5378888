"""Widgets as changes: a list, or an item of one, that is None is the same as before."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

type Thinned = dict[tuple[int, int], tuple[Any, Any, Any]]


def thin(new: Any, old: Any, made: Thinned | None = None) -> Any:
    """Remove from `new` what it shares with `old`. Most of a view never changes.

    Seats share most parts of their views, so one `made` can serve them all.
    """
    made = {} if made is None else made
    if (pair := (id(new), id(old))) not in made:
        made[pair] = _thinned(new, old, made), new, old  # held, so that their ids stay theirs
    return made[pair][0]


def _thinned(new: Any, old: Any, made: Thinned) -> Any:
    if _is_list(new) and _is_list(old):
        pairs = zip(new, old, strict=False)
        paired = [None if a is b or a == b else thin(a, b, made) for a, b in pairs]
        return [*paired, *new[len(old) :]]
    if isinstance(new, Struct) and type(new) is type(old):
        fields = list(astuple(new))
        for at, before in enumerate(astuple(old)):
            if _is_list(field := fields[at]):
                fields[at] = None if field == before else _thinned(field, before, made)
        return type(new)(*fields)
    return new


def _is_list(value: Any) -> bool:
    """Whether a value is a list, and not a cell, which is sent whole."""
    return type(value) in (list, tuple) and len(value) > 0 and type(value[0]) is not int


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
