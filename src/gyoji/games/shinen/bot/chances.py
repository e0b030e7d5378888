"""The exact odds of the game's dice. They are cached, so that the bot decides by look-ups."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from gyoji.dice.formula import chances
from gyoji.games.shinen.rules.powers import within

TWO_DICE = chances("2D6")


@lru_cache(maxsize=1024)
def reaches(short: int, fumble: int) -> float:
    """The chance that 2D6 makes up a shortfall and does not fumble."""
    return sum(chance for total, chance in TWO_DICE.items() if total >= short and total > fumble)


@lru_cache(maxsize=256)
def _damages(dice: tuple[int, ...]) -> dict[int, float]:
    """The chance of each sum of D10s, each less what `dice` gives for it."""
    if not dice:
        return {0: 1}
    odds: dict[int, float] = defaultdict(float)
    for (dealt, chance), face in product(_damages(dice[1:]).items(), range(1, 11)):
        odds[dealt + max(0, face - dice[0])] += chance / 10
    return odds


@lru_cache(maxsize=4096)
def share_lost(dice: tuple[int, ...], extra: int, pool: int) -> float:
    """The mean share of a pool that is lost to such dice, plus `extra`."""
    return sum([p * within(0, dealt + extra, pool) for dealt, p in _damages(dice).items()]) / pool
