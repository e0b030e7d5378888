"""A share that was counted in a sample, and how far it can be trusted."""

from math import sqrt
from typing import NamedTuple

Z95 = 1.96


def percent(share: float) -> str:
    """Write a share as a percentage. Only never is 0%, and only always is 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


class Rate(NamedTuple):
    times: int
    out_of: int

    @property
    def share(self) -> float:
        return self.times / (self.out_of or 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval, which stays accurate near 0 and 1."""
        times, n = self
        centre = times + Z95**2 / 2
        spread = Z95 * sqrt(times * (1 - self.share) + Z95**2 / 4)
        low, high = (centre - spread) / (n + Z95**2), (centre + spread) / (n + Z95**2)
        return (low if times else 0.0), (high if times < n else 1.0)

    @property
    def error(self) -> float:
        low, high = self.interval
        return max(self.share - low, high - self.share)
