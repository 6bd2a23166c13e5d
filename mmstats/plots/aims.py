"""The chart of several versions of an encounter against one aim."""

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from mmstats.plots import style


def near_aim(
    table: pd.DataFrame, *, win: float, slack: float, title: str, subtitle: str = "", ax: Axes | None = None
) -> Axes:
    """Each row's `win`, from `win_low` to `win_high`, over the band that counts as met.

    Its `mean_rounds` are written beside it, and it is hollow unless it `lands`.
    """
    canvas = style.canvas(title, subtitle, ax, (6.5, 1.9 + 0.27 * len(table)))
    ax = canvas.axes[0]
    ax.axvspan(win - slack, win + slack, color=style.SAND, linewidth=0, zorder=0)
    ax.axvline(win, color=style.RUST, linestyle=style.DASHED, linewidth=1.1)
    key: dict[str, Artist] = {f"Within {100 * slack:g} points of the aim": Patch(color=style.SAND)}
    for row, each in enumerate(table.to_dict("records")):
        colour, fill = (style.NAVY, style.NAVY) if each["lands"] else (style.MUTED, "white")
        ax.hlines(row, each["win_low"], each["win_high"], color=colour, linewidth=1.6)
        ax.plot(
            each["win"], row, "o", color=colour, markerfacecolor=fill, markersize=5, clip_on=False, zorder=3
        )
        words = "Lands, with its 95% interval" if each["lands"] else "Misses"
        key[words] = Line2D([], [], marker="o", color=colour, markerfacecolor=fill, markersize=5)
        text = f"{style.percent_label(each['win'], sampled=True, digits=1)}, {each['mean_rounds']:.1f} rounds"
        note = ax.annotate(text, (1, row), (8, 0), ("axes fraction", "data"), "offset points")
        note.set(va="center", size=style.SMALL, color=style.INK if each["lands"] else style.MUTED)
    canvas.key([(mark, words) for words, mark in key.items()])
    style.value_axis(ax.xaxis, "Heroes win", True)
    low, high = min(table["win_low"].min(), win - slack), max(table["win_high"].max(), win + slack)
    ax.set(xlim=(max(low - slack, 0), min(high + slack, 1)), ylim=(len(table) - 0.4, -0.6))
    ax.set_yticks(range(len(table)), list(table.index))
    ax.grid(True, axis="y", color=style.FAINT, linewidth=0.5)
    ax.tick_params(axis="y", length=0, labelcolor=style.INK)
    return ax
