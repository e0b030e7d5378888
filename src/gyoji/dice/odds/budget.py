"""A cap on the work behind one set of odds.

Costs are estimated before the work is done, so a command is refused on every machine or on none.
"""

from gyoji.errors import BadInput

_NANOSECONDS = 2e9
_BITS = 14_000  # Python prints no number much longer than this


class Budget:
    __slots__ = ("_left",)

    def __init__(self) -> None:
        self._left = _NANOSECONDS

    def spend(self, nanoseconds: float) -> None:
        if nanoseconds > self._left:
            raise BadInput("dice.odds.too_much_work")
        self._left -= nanoseconds

    def hold(self, totals: int, bits: int) -> None:
        """Count the work of keeping so many weights of this size, and making them fractions."""
        self.spend(totals * (1000 + 10 * bits) if bits <= _BITS else _NANOSECONDS + 1)


def product_cost(bits: int, other_bits: int) -> float:
    """Estimate what Python's Karatsuba multiplication takes."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    return float(60 + long * min(1.5 * short, 10 * short**0.585))
