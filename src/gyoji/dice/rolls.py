"""A handful of thrown dice, and where their faces come from."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Concatenate, NoReturn, Protocol

from gyoji.text.message import Msg


class Roll:
    """Thrown dice. Rules learn about them only through `total` and `read`.

    Exact odds branch once for each distinct reading, so read the grade (hit, special) rather
    than the number, and put the roll itself, unread, into events.
    """

    __slots__ = ("_faces", "_sorted", "sides", "total")

    def __init__(self, faces: Sequence[int], sides: int) -> None:
        self._faces = faces
        self._sorted = tuple(sorted(faces))
        self.sides = sides
        self.total = sum(faces)

    def read[Reading: Hashable, **P](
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


def faces_in(values: object) -> Iterator[tuple[int, int]]:
    """Find the sides and the face of each die of the rolls among a message's values."""
    match values:
        case {"values": {"faces": str(faces)} as roll}:
            sides = roll.get("sides", 6)  # a game of six-sided pools may tell the faces alone
            yield from ((sides, int(face)) for face in faces.split(",") if face.isdecimal())
        case dict():
            yield from faces_in([*values.values()])
        case list():
            for each in values:
                yield from faces_in(each)


class Roller(Protocol):
    """Whatever throws dice for a rule or a formula."""

    def roll(self, count: int, sides: int) -> Roll: ...


class ExactRoller:
    """A roller that walks every outcome. The two functions below save it most of its runs."""

    def rejoin(self, facts: tuple[object, ...]) -> None:
        raise NotImplementedError

    def conclude(
        self,
        parts: Sequence[Callable[[Any], int]],
        result: Callable[[int], Hashable],
        facts: tuple[object, ...],
    ) -> NoReturn:
        raise NotImplementedError


def rejoin(roller: Roller, *facts: object) -> None:
    """Promise that all that follows depends on this plain data alone, and on no earlier roll.

    Exact odds then walk the rest once for each set of facts, however many ways lead to it.
    """
    if isinstance(roller, ExactRoller):
        roller.rejoin(facts)


def conclude[AnyRoller: "Roller", Reading: Hashable](
    roller: AnyRoller,
    parts: Sequence[Callable[[AnyRoller], int]],
    result: Callable[[int], Reading],
    *facts: object,
) -> Reading:
    """End a trial with the result of a sum. Each part rolls its own dice and changes no state.

    Exact odds walk each part alone, and so this must be the last thing that the trial does.
    Any `facts` promise that the sum depends on that plain data alone; it is then walked once.
    """
    if isinstance(roller, ExactRoller):
        roller.conclude(parts, result, facts)
    return result(sum(part(roller) for part in parts))
