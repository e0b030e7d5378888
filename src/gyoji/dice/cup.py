"""The dice cup: where a command's faces come from, and the record of what it threw."""

from collections.abc import Iterable
from itertools import islice
from os import urandom
from typing import Literal

from gyoji.dice import limits
from gyoji.errors import BadInput

# Which of a D66's two dice is the tens: the lower (A), the higher (D) or the first thrown (N).
type D66Order = Literal["A", "D", "N"]
type Throw = tuple[int, list[int]]  # sides, and the faces in the order thrown


def d66(first: int, second: int, order: D66Order) -> int:
    if order != "N" and (first > second) == (order == "A"):
        first, second = second, first
    return first * 10 + second


class Cup:
    """Dice from the operating system's generator."""

    __slots__ = ("_room", "throws")

    def __init__(self) -> None:
        self.throws: list[Throw] = []
        self._room = limits.DICE_PER_COMMAND

    def throw(self, count: int, sides: int) -> list[int]:
        self._room -= count
        if self._room < 0:
            raise BadInput("dice.limit.command", most=limits.DICE_PER_COMMAND)
        faces = self._draw(count, sides)
        self.throws.append((sides, faces))
        return faces

    def d66(self, order: D66Order) -> int:
        first, second = self.throw(2, 6)
        return d66(first, second, order)

    def last(self, count: int) -> list[int]:
        """List the latest faces thrown, newest first."""
        faces = (face for _, faces in reversed(self.throws) for face in reversed(faces))
        return list(islice(faces, count))

    def _draw(self, count: int, sides: int) -> list[int]:
        # With 64 bits a die, the remainder favours no face by more than one part in 10**15.
        return [bits % sides + 1 for bits in memoryview(urandom(8 * count)).cast("Q")]


class LoadedCup(Cup):
    """Dice whose faces are given in advance."""

    __slots__ = ("_faces", "_used")

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._faces = list(faces)
        self._used = 0

    def _draw(self, count: int, sides: int) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        self._used += count
        if len(faces) < count:
            raise BadInput("dice.given.too_few", given=len(self._faces), needed=self._used)
        for face in faces:
            if type(face) is not int or not 1 <= face <= sides:
                raise BadInput("dice.given.no_such_face", face=repr(face), sides=sides)
        return faces

    def require_empty(self) -> None:
        if self._used < len(self._faces):
            raise BadInput("dice.given.too_many", given=len(self._faces), needed=self._used)
