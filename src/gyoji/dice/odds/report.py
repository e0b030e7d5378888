"""A command's odds, as fractions to compute with and as bars to draw."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, compress, groupby
from operator import mul

from msgspec import Struct

from gyoji.dice.odds.distribution import Distribution
from gyoji.dice.result import SUCCESSES, Verdict
from gyoji.errors import BadInput
from gyoji.text.message import Msg

_LARGEST_TOTAL = 10**15  # so that a browser reads every total exactly
_THIN_TAIL = 2000  # on a crowded chart, one bar at each end takes the last part in this many


class Bar(Struct, frozen=True):
    """One total or a run of them. `success` is None if the command has no target."""

    label: str
    chance: float
    at_least: float
    success: bool | None


class Odds(Mapping[int, Fraction]):
    """The exact chance of each total, lowest first. An impossible total has chance 0.

    An open-ended roll has a `cut_off`: its last total, which stands for that much or more.
    """

    def __init__(
        self,
        command: str,
        distribution: Distribution,
        passes: Callable[[int], bool] | None = None,
        *,
        verdicts: Mapping[Verdict | None, int] | None = None,
        counts_successes: bool = False,
        cut_off: int | None = None,
        mean: Fraction | None = None,
    ) -> None:
        """`passes` judges a total. `verdicts` weighs each verdict, where there is more to it."""
        if distribution.high > _LARGEST_TOTAL or distribution.low < -_LARGEST_TOTAL:
            raise BadInput("dice.odds.too_large", most=_LARGEST_TOTAL)
        self.command = command
        self.counts_successes = counts_successes
        self.cut_off = cut_off
        self._weights = distribution.weights
        self._denominator = distribution.denominator
        self._passes = passes
        self._verdicts = verdicts
        self._mean = mean

    def __getitem__(self, total: int) -> Fraction:
        return Fraction(self._weights.get(total, 0), self._denominator)

    def __contains__(self, total: object) -> bool:
        return total in self._weights

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"<Odds of {self.command}: {len(self)} totals, mean {float(self.mean):g}>"

    @property
    def mean(self) -> Fraction:
        if self._mean is not None:
            return self._mean
        return Fraction(
            sum(map(mul, self._weights, self._weights.values(), strict=False)), self._denominator
        )

    @property
    def success(self) -> Fraction | None:
        """The chance of success, specials included. None if the total has no target."""
        if self._passes is None:
            return None
        if self._verdicts:
            return self._chance(*SUCCESSES)
        passing = compress(self._weights.values(), map(self._passes, self._weights))
        return Fraction(sum(passing), self._denominator)

    @property
    def failure(self) -> Fraction | None:
        success = self.success
        return None if success is None else 1 - success

    @property
    def critical(self) -> Fraction:
        return self._chance(Verdict.CRITICAL)

    @property
    def fumble(self) -> Fraction:
        return self._chance(Verdict.FUMBLE)

    def _chance(self, *verdicts: Verdict) -> Fraction:
        weights = self._verdicts or {}
        return Fraction(sum(weights.get(verdict, 0) for verdict in verdicts), self._denominator)

    def summary(self) -> list[Msg]:
        """List the figures that go with the chart: the mean, each verdict's chance, the cut-off."""
        mean = f"{float(self.mean):.2f}".rstrip("0").rstrip(".")
        kind = "mean_successes" if self.counts_successes else "mean"
        lines = [Msg(f"dice.odds.{kind}", mean=mean)]
        if (success := self.success) is not None:
            lines.append(Msg("dice.odds.success", chance=percent(success)))
        for name, chance in ("critical", self.critical), ("fumble", self.fumble):
            if chance:
                lines.append(Msg(f"dice.odds.{name}", chance=percent(chance)))
        if self.cut_off is not None:
            chance_text = f"{float(self[self.cut_off]):.0e}"
            lines.append(Msg("dice.odds.cut_off", total=self.cut_off, chance=chance_text))
        return lines

    def bars(self, rows: int = 30) -> list[Bar]:
        """Make a chart of about `rows` bars at most. No bar mixes success and failure."""
        totals = list(self._weights)
        below = [0, *accumulate(self._weights.values())]
        first, last = 0, len(totals) - 1
        if len(totals) > rows or self.cut_off is not None:
            thin = self._denominator // _THIN_TAIL
            first = bisect_right(below, thin) - 1
            last = bisect_left(below, self._denominator - thin) - 1
        width = 1 if last - first < rows else -((totals[first] - totals[last] - 1) // rows)

        def place(index: int) -> tuple[int | str, bool | None]:
            success = self._passes(totals[index]) if self._passes else None
            if index < first or index > last:
                return "low" if index < first else "high", success
            return (totals[index] - totals[first]) // width, success

        bars = []
        for (_, success), group in groupby(range(len(totals)), place):
            run = list(group)
            chance = (below[run[-1] + 1] - below[run[0]]) / self._denominator
            at_least = (self._denominator - below[run[0]]) / self._denominator
            bars.append(
                Bar(self._label(totals[run[0]], totals[run[-1]]), chance, at_least, success)
            )
        return bars

    def _label(self, low: int, high: int) -> str:
        if high == self.cut_off:
            return f"{low}+"
        return str(low) if low == high else f"{low}～{high}"

    def as_data(self) -> dict[str, object]:
        """Give the odds as JSON data, with each fraction as text such as `7/12`."""
        figures = {name: getattr(self, name) for name in ("mean", "success", "critical", "fumble")}
        return {
            "command": self.command,
            "over": "successes" if self.counts_successes else "total",
            **{name: None if value is None else str(value) for name, value in figures.items()},
            "cut_off": self.cut_off,
            "odds": {str(total): str(chance) for total, chance in self.items()},
        }


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.9999 < chance < 1:
        return ">99.99%"
    return f"{float(chance):.2%}"
