"""Charts of the bestiary, and of encounters that are made from it."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes

from mmstats.plots import style
from mmstats.plots.tools import intervals


def census(levels: Mapping[str, Sequence[int]], *, title: str, ax: Axes | None = None) -> Axes:
    """A row for each role, with the number of its foes at each PL."""
    ax = style.canvas(title, "", ax, (7.0, 1.4 + 0.32 * len(levels))).axes[0]
    for row, found in enumerate(levels.values()):
        for pl, count in Counter(found).items():
            fill = style.BLUES(min(0.2 + 0.12 * count, 1.0))
            ax.plot(pl, row, "o", color=fill, markersize=15)
            ax.text(pl, row, str(count), ha="center", va="center_baseline", size=style.SMALL).set_color(
                style.ink_on(fill)
            )
    every = [pl for found in levels.values() for pl in found]
    ax.set(xlim=(min(every) - 0.6, max(every) + 0.6), ylim=(len(levels) - 0.4, -0.6), xlabel="Power level")
    ax.set_xticks(range(min(every), max(every) + 1))
    ax.set_yticks(range(len(levels)), list(levels))
    ax.grid(True, axis="y", color=style.FAINT, linewidth=0.7)
    ax.tick_params(axis="y", length=0, labelcolor=style.INK)
    return ax


def within_band(
    table: pd.DataFrame, band: tuple[float, float], *, title: str, subtitle: str, ax: Axes | None = None
) -> Axes:
    """The heroes' chance in each row, from the figure, its low and its high, over the band that is wanted."""
    ax = intervals(
        table, label="Heroes win; the wanted range is shaded", title=title, subtitle=subtitle, ax=ax
    )
    ax.axvspan(*band, color=style.SKY, alpha=0.4, linewidth=0, zorder=0)
    return ax
