"""Many copies of one state, each sharing with it all that rules cannot change."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from gyoji.engine.state import Sheet

type Plan = Callable[[], Any]
type Parts = list[tuple[Any, Plan]]  # by field, index or key: those that need copying

_ATOMS = frozenset([str, int, bool, type(None)])


def copier[T](original: T) -> Callable[[], T]:
    """Make a function that copies plain data. The original must not change afterwards."""
    return _plan(original) or (lambda: original)


def _plan(value: Any) -> Plan | None:
    """Work out how to copy the value, or give None if it can be shared."""
    if isinstance(value, Sheet):  # as written in a file; what is cached on it is shared too
        return None
    if isinstance(value, Struct):
        parts = _parts(zip(value.__struct_fields__, astuple(value), strict=True))
        if not value.__struct_config__.frozen:
            return partial(_struct, value, parts)
        return partial(_frozen_struct, value, parts) if parts else None
    if isinstance(value, list | dict):
        parts = _parts(value.items() if isinstance(value, dict) else enumerate(value))
        return partial(_container, value, parts) if parts else value.copy
    if isinstance(value, tuple) and (parts := _parts(enumerate(value))):
        build = getattr(value, "_make", tuple)  # a named tuple has its own
        return lambda: build(_container(list(value), parts))
    return value.copy if isinstance(value, set | bytearray) else None


def _parts(items: Iterable[tuple[Any, Any]]) -> Parts:
    return [(at, plan) for at, item in items if type(item) not in _ATOMS and (plan := _plan(item))]


def _struct(value: Any, parts: Parts) -> Any:
    copy = value.__copy__()
    for name, plan in parts:
        setattr(copy, name, plan())
    return copy


def _frozen_struct(value: Struct, parts: Parts) -> Struct:
    return replace(value, **{name: plan() for name, plan in parts})


def _container(value: Any, parts: Parts) -> Any:
    copy = value.copy()
    for at, plan in parts:
        copy[at] = plan()
    return copy
