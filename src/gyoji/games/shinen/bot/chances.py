"""The exact odds of the game's dice. They are cached, so that the bot decides by look-ups."""

from functools import cache, lru_cache
from itertools import product

from gyoji.dice.formula import chances

TWO_DICE = chances("2D6")


@cache
def reaches(short: int, fumble: int) -> float:
    """The chance that 2D6 makes up a shortfall and does not fumble."""
    return sum(chance for total, chance in TWO_DICE.items() if total >= short and total > fumble)


@lru_cache(maxsize=4096)
def share_lost(dice: tuple[int, ...], extra: int, pool: int) -> float:
    """The mean share of a pool lost to D10s, each less what `dice` gives for it, plus `extra`."""
    odds = {extra: 1.0}
    for absorbed in dice:
        before, odds = odds, {}
        for (dealt, chance), face in product(before.items(), range(1, 11)):
            total = min(pool, dealt + max(0, face - absorbed))
            odds[total] = odds.get(total, 0) + chance / 10
    return sum(chance * min(pool, max(0, dealt)) for dealt, chance in odds.items()) / pool
