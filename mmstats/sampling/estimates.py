"""A simulated figure, its 95% interval, and the exact figure beside them."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from mmstats.display import decimal, percent

Z95 = 1.959963984540054
COLUMNS = ("simulated", "low", "high", "exact")


class Figures(NamedTuple):
    """Arrays of the four columns, with NaN for what is not known."""

    simulated: Any
    low: Any
    high: Any
    exact: Any

    def at(self, index: Any) -> "Figures":
        return Figures(*(np.asarray(column)[index] for column in self))


def chances(count: Any, trials: int, exact: Any = math.nan) -> Figures:
    """Observed shares with their Wilson intervals (Wilson, 1927)."""
    count, exact = np.broadcast_arrays(np.asarray(count, dtype=float), exact)
    if not trials:
        return exact_only(exact)
    share, spread = count / trials, Z95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = np.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    low, high = np.where(count == 0, 0.0, centre - half), np.where(count == trials, 1.0, centre + half)
    return Figures(share, low, high, exact)


def exact_only(exact: Any) -> Figures:
    unknown = np.full(np.shape(exact), math.nan)
    return Figures(unknown, unknown, unknown, np.asarray(exact))


def mean_of(counts: Any, exact: float = math.nan) -> Figures:
    """The mean of a tally of 0, 1, 2 and so on, with its normal interval."""
    values = np.arange(len(counts), dtype=float)
    return mean_from_sums(values @ counts, values**2 @ counts, int(np.sum(counts)), exact)


def mean_from_sums(total: float, squares: float, trials: int, exact: float = math.nan) -> Figures:
    if not trials:
        return exact_only(exact)
    mean = float(total) / trials
    variance = max(float(squares) - trials * mean**2, 0) / (trials - 1) if trials > 1 else math.nan
    half = Z95 * math.sqrt(variance / trials)
    return Figures(mean, mean - half, mean + half, exact)


class Estimate(float):
    """A number that remembers how it was found. As a float it is exact if that is known.

    Attributes:
        simulated: The figure from rolled dice, or None if none were rolled.
        low, high: The 95% interval of the simulated figure.
        exact: The exact figure, or None where it cannot be solved.
    """

    simulated: float | None
    low: float | None
    high: float | None
    exact: float | None

    def __new__(cls, simulated: Any, low: Any, high: Any, exact: Any) -> Self:
        known = [None if x is None or math.isnan(x) else float(x) for x in (simulated, low, high, exact)]
        self = super().__new__(cls, next((x for x in (known[3], known[0]) if x is not None), math.nan))
        self.__dict__.update(zip(COLUMNS, known, strict=True))
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.to_dict().values())

    def to_dict(self) -> dict[str, float | None]:
        return {column: getattr(self, column) for column in COLUMNS}

    @staticmethod
    def _show(value: float, sampled: bool) -> str:
        return decimal(value)

    def cells(self) -> list[str]:
        """The simulated figure, the interval and the exact figure as text."""
        low, high = self.low, self.high
        return [
            "" if self.simulated is None else self._show_simulated(self.simulated),
            "" if low is None or high is None else f"{self._show(low, False)} to {self._show(high, False)}",
            "" if self.exact is None else self._show(self.exact, False),
        ]

    def _show_simulated(self, simulated: float) -> str:
        return self._show(simulated, True)

    def __str__(self) -> str:
        simulated, _, exact = self.cells()
        return exact or simulated or "unknown"

    def __repr__(self) -> str:
        simulated, interval, exact = self.cells()
        parts = [simulated and f"simulated {simulated}" + (interval and f" ({interval})")]
        return ", ".join(filter(None, [*parts, exact and f"exact {exact}"])) or "unknown"


class Chance(Estimate):
    """A probability from 0 to 1: `simulated`, its 95% Wilson interval `low` to `high`, and `exact`."""

    @staticmethod
    def _show(value: float, sampled: bool) -> str:
        return percent(value, sampled=sampled)

    def _show_simulated(self, simulated: float) -> str:
        # A sample cannot show certainty, so it claims no more than its interval does.
        if simulated == 0 and self.high:
            return f"<{math.ceil(self.high * 10_000) / 100:.2f}%"
        if simulated == 1 and self.low:
            return f">{math.floor(self.low * 10_000) / 100:.2f}%"
        return self._show(simulated, True)


class WholeNumber(Estimate):
    """An estimate of something counted, such as a quantile."""

    @staticmethod
    def _show(value: float, sampled: bool) -> str:
        return decimal(value, 0)


def log_odds(chance: float, trials: int) -> tuple[float, float]:
    """With its variance. Half a trial is added each way, so that 0 and 1 have them too."""
    yes, no = chance * trials + 0.5, (1 - chance) * trials + 0.5
    return math.log(yes / no), 1 / yes + 1 / no
