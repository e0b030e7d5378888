"""Lets a view skip the parts that it drew for another seat, or for the state before.

    @reused
    def card(id_: str, ninja: Ninja, active: bool) -> FighterCard: ...

Such a function reads nothing but its arguments, and its result is shared. The first argument is
hashable, and files the part; the others are compared with those of the parts filed there.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, cast

type _Parts = dict[object, list[tuple[object, Any]]]


class PartCache:
    """Keeps the parts drawn for one match's last two states."""

    def __init__(self) -> None:
        self.present: _Parts = {}
        self.before: _Parts = {}

    def next_state(self) -> None:
        self.before, self.present = self.present, {}

    def take_over(self, place: object, args: object) -> Any:
        """Take the part out of the last state's, if it is there, so that state can be freed."""
        filed = self.before.get(place, [])
        for at, (alike, _) in enumerate(filed):
            if alike == args:
                return filed.pop(at)[1]
        return None

    def draw[*Args, T](self, view: Callable[[*Args], T], *args: *Args) -> T:
        opened = _in_use.set(self)
        try:
            return view(*args)
        finally:
            _in_use.reset(opened)


_in_use: ContextVar[PartCache | None] = ContextVar("part_cache", default=None)


def reused[*Args, T](draw: Callable[[*Args], T]) -> Callable[[*Args], T]:
    @wraps(draw)
    def drawn(*args: *Args) -> T:
        if (cache := _in_use.get()) is None:
            return draw(*args)
        place = draw, next(iter(args), None)
        filed = cache.present.setdefault(place, [])
        for alike, part in filed:
            if alike == args:
                return cast(T, part)
        fresh: T = cache.take_over(place, args) or draw(*args)
        filed.append((args, fresh))
        return fresh

    return drawn
