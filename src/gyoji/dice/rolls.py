"""A handful of thrown dice, and where their faces come from."""

from collections.abc import Callable, Hashable, Sequence
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from gyoji.text.message import Msg

P = ParamSpec("P")
Reading = TypeVar("Reading", bound=Hashable)


class Roll:
    """Rules learn about a roll only through `total` and `read`.

    Exact odds branch once for each distinct reading, so read the grade (hit, special) rather
    than the number, and put the roll itself, unread, into events.
    """

    __slots__ = ("_faces", "_sorted", "sides", "total")

    def __init__(self, faces: Sequence[int], sides: int) -> None:
        self._faces = faces
        self._sorted = tuple(sorted(faces))
        self.sides = sides
        self.total = sum(faces)

    def read(
        self,
        reader: Callable[Concatenate[tuple[int, ...], P], Reading],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Reading:
        """Apply a pure function to the faces, lowest first, and to hashable arguments."""
        return reader(self._sorted, *args, **kwargs)

    def label(self) -> Msg:
        faces = ",".join(map(str, self._faces))
        key = "text.die" if len(self._faces) == 1 else "text.roll"
        return Msg(key, total=self.total, faces=faces, sides=self.sides)


class Roller(Protocol):
    """Whatever throws dice for a rule or a formula."""

    def roll(self, count: int, sides: int) -> Roll: ...
