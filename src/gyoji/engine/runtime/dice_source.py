"""Where a match's new dice come from."""

from collections.abc import Callable, Sequence
from random import Random, SystemRandom

from gyoji.engine.storage.records import Dice, PendingDice

type Throw = Callable[[int, int], Sequence[int]]  # count, sides

_SYSTEM = SystemRandom()


def generator(seed: int | None, *purpose: object) -> Random:
    """Give the system's generator or, with a seed, one that depends on it and the purpose alone."""
    return _SYSTEM if seed is None else Random(repr((seed, *purpose)))


def throw_with(rng: Random) -> Throw:
    return lambda count, sides: [rng.randint(1, sides) for _ in range(count)]


def faces_for(typed: Sequence[int], count: int, sides: int) -> tuple[int, ...] | None:
    """Turn the GM's numbers into faces: one number for each die, or one for the total."""
    if len(typed) == 1 and count > 1:
        share, extra = divmod(typed[0], count)
        typed = [share + (place < extra) for place in range(count)]
    fits = len(typed) == count and all(1 <= face <= sides for face in typed)
    return tuple(typed) if fits else None


class DiceSource:
    """Throws the dice of one input: typed ones first, then kept ones, then new ones."""

    def __init__(self, pending: PendingDice, throw: Throw) -> None:
        self._kept = list(pending.kept)
        self._typed = pending.typed
        self._thrown = pending.thrown
        self._throw = throw

    def dice(self, count: int, sides: int, step: int, *, typeable: bool) -> Dice:
        kept = self._take_kept(sides, step)
        faces = kept.faces[:count] if kept else ()
        if typeable and self._typed and (typed := faces_for(self._typed, count, sides)):
            faces, self._typed = typed, ()
        if kept and faces == kept.faces and len(faces) == count:
            return kept  # under its old number, so a line that shows it still does
        if len(faces) < count:
            faces = (*faces, *self._throw(count - len(faces), sides))
        self._thrown += 1
        return Dice(faces, sides, self._thrown, step)

    def _take_kept(self, sides: int, step: int) -> Dice | None:
        for place, dice in enumerate(self._kept):
            if dice.step == step and dice.sides == sides:
                return self._kept.pop(place)
        return None

    def pending(self, step: int) -> PendingDice:
        """Give what is still settled for this step and later ones."""
        kept = tuple(dice for dice in self._kept if dice.step >= step)
        return PendingDice(kept, self._typed, self._thrown)
