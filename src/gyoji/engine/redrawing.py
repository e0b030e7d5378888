"""Lets a view skip the parts that it drew for another seat, or for the state before.

    @reused
    def card(ninja: Ninja, active: bool) -> FighterCard: ...

Such a function reads nothing but its arguments, which are plain data. Its result is shared.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from msgspec import msgpack

T = TypeVar("T")
Args = TypeVarTuple("Args")

_encode = msgpack.Encoder().encode


class Sketchbook:
    """The parts drawn for one match's last two states."""

    def __init__(self) -> None:
        self.present: dict[object, Any] = {}
        self.before: dict[object, Any] = {}

    def turn_page(self) -> None:
        self.before, self.present = self.present, {}

    def draw(self, view: Callable[[*Args], T], *args: *Args) -> T:
        opened = _open_book.set(self)
        try:
            return view(*args)
        finally:
            _open_book.reset(opened)


_open_book: ContextVar[Sketchbook | None] = ContextVar("sketchbook", default=None)


def reused(draw: Callable[[*Args], T]) -> Callable[[*Args], T]:
    @wraps(draw)
    def drawn(*args: *Args) -> T:
        if (book := _open_book.get()) is None:
            return draw(*args)
        key = draw, _encode(args)
        part: T | None = book.present.get(key)
        if part is None:
            book.present[key] = part = book.before.pop(key, None) or draw(*args)
        return part

    return drawn
