"""Ways to weigh a verb, in points of its recipient's life."""

from collections.abc import Callable
from typing import Any

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinobigami.model.ninpo.words import WORDS, Stat

SOME = 0.3  # an effect that is neither a loss of life nor a gain
_LOWER_IS_BETTER = (
    *(Stat.SPECIAL, Stat.FUMBLE, Stat.RESISTANCE, Stat.COST, Stat.LIFE_PRICE),
    *(Stat.LOWEST_PLOT, Stat.TAKEN, Stat.LOSS),
)


def always(worth: float) -> Callable[[Scope, Any], float]:
    return lambda at, verb: worth


GOOD, BAD = always(SOME), always(-SOME)
WORDS.stat_worth = lambda stat: -SOME if stat in _LOWER_IS_BETTER else SOME
