"""Playing until the chance of winning is known closely enough."""

from typing import TYPE_CHECKING

from mmstats.parallel.progress import current_listener, listening
from mmstats.sampling.estimates import chances

if TYPE_CHECKING:
    from mmstats.combat.playing import Counts, Series


def counts_within(series: "Series", precision: float) -> "Counts":
    """The totals once the interval's half-width is at most `precision`."""
    listener, done = current_listener(), 0.0

    def narrow(counts: "Counts") -> bool:
        nonlocal done
        _, low, high, _ = chances(counts.endings[0], counts.trials)
        done = float(2 * precision / (high - low)) ** 2  # The width falls with the root of the fights.
        return bool(high - low <= 2 * precision)

    # Each stretch of fights reports its own share, which would start the bar again and again.
    with listening(listener and (lambda label, _: listener(label, min(done, 1)))):
        return series.counts_until(narrow)
