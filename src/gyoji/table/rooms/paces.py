"""How often each seat, or each GM, may ask for something."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from gyoji.errors import Refused

BURST_SECONDS = 4
LOOKS_AN_INPUT = 4


class Paces:
    """A server's rate limits. They outlast a room's stay in memory, so leaving resets nothing."""

    def __init__(self, inputs_a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._inputs_a_second, self._clock = inputs_a_second, clock
        # What each has left and when it last asked, the longest silent first.
        self._spent = OrderedDict[Hashable, tuple[float, float]]()

    def charge(self, who: Hashable, *, looking: bool = False) -> None:
        """Count an input or a look-up against somebody's allowance, or refuse it."""
        now, rate = self._clock(), self._inputs_a_second * (LOOKS_AN_INPUT if looking else 1)
        while self._spent and now - next(iter(self._spent.values()))[1] > BURST_SECONDS:
            self._spent.popitem(last=False)  # it is whole again
        most = rate * BURST_SECONDS
        left, at = self._spent.pop((who, looking), (most, now))
        left = min(most, left + (now - at) * rate)
        self._spent[who, looking] = left - (left >= 1), now
        if left < 1:
            raise Refused("table.refused.pace")
