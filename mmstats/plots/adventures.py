"""Charts of an adventure: how far the heroes get, and their state at each door."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from mmstats.plots import bars, style

_FATES: dict[str, dict[str, Any]] = {
    "Won": {"facecolor": style.BLUE},
    "Not won, but it goes on": {"facecolor": style.HARM(0.25), "hatch": "..."},
    "Ends here": {"facecolor": style.ORANGE, "hatch": "///"},
    "Ended before": {"facecolor": style.RULE},
}
_STATES = {
    "bruises": "Bruises",
    "hero_points": "Hero points",
    "staggered": "Staggered",
    "out": "Out",
    "fatigue": "Fatigue",
    "luck": "Luck",
}


def progress(table: pd.DataFrame, *, title: str, subtitle: str = "", ax: Axes | None = None) -> Axes:
    """A bar for each scene, from the columns reached, won and ends_here."""
    reached, won, ended = style.floats(table[["reached", "won", "ends_here"]]).T
    shares = np.column_stack([won, reached - won - ended, ended, 1 - reached]).round(12).clip(0)
    starts, rows = shares.cumsum(axis=1) - shares, np.arange(len(table))
    canvas = style.canvas(title, subtitle, ax, (7.0, 1.7 + 0.38 * len(table)))
    ax, key = canvas.axes[0], list[tuple[Artist, str]]()
    for (words, fill), start, share in zip(_FATES.items(), starts.T, shares.T, strict=True):
        if share.any():
            ax.barh(rows, share, 0.78, start, edgecolor="white", linewidth=0.6, **fill)
            key.append((Patch(edgecolor="white", **fill), words))
    style.value_axis(ax.xaxis, "Share of all adventures", True)
    ax.set(xlim=(0, 1), ylim=(len(table) - 0.4, -0.6))
    ax.set_yticks(rows, [style.plain(style.cut_in_middle(name, 32)) for name in table.index])
    ax.tick_params(length=0)
    canvas.key(key)
    canvas.settle()
    bars._segment_labels(ax, starts, shares.clip(max=1 - 1e-9), list(_FATES.values()))
    return ax


def party(
    table: pd.DataFrame, heroes: int, *, title: str, subtitle: str = "", ax: Axes | None = None
) -> Axes:
    """A line for each part of the party's state, for the average hero. The table has the party's totals."""
    canvas = style.canvas(title, subtitle, ax, (7.0, 3.9))
    ax, key, x = canvas.axes[0], list[tuple[Artist, str]](), np.arange(len(table))
    colours = (style.RUST, style.NAVY, style.ORANGE, style.INK, style.MUTED, style.BLUE)
    for (column, words), colour, marker in zip(_STATES.items(), colours, "os^Xvd", strict=True):
        if (table[column] > 0).any() or column in ("bruises", "hero_points"):
            look: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 5, "linewidth": 1.4}
            ax.plot(x, table[column] / heroes, clip_on=False, **look)
            key.append((Line2D([], [], **look), words))
    style.value_axis(ax.yaxis, "For each hero", False)
    ax.set_xlim(-0.4, len(table) - 0.6)
    ax.set_ylim(bottom=0)
    crowded, width = len(table) > 6, style.room(ax)[0] / len(table)
    names = [style.plain(style.cut_in_middle(name, 32)) for name in table.index]
    ax.set_xticks(x, names if crowded else [style.wrap(name, width, style.SMALL) for name in names])
    if crowded:
        for tick in ax.get_xticklabels():
            tick.set(rotation=35, ha="right", rotation_mode="anchor")
    canvas.key(key)
    return ax
