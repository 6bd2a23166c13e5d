"""Charts of the balance tools: a target and its neighbours, differences, trades and matchups."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator

from mmstats.errors import InputError
from mmstats.plots import style
from mmstats.plots.heat import SMALLEST_TYPE

_QUICK, _SLOW = 1, 40
"""The mean attacks that get the darkest and the lightest shade, so that all matchups share one scale."""
_NEVER: dict[str, Any] = {"facecolor": style.SAND, "edgecolor": style.ORANGE, "hatch": "////", "linewidth": 0}
_CLEAR: dict[str, Any] = {"facecolor": "white", "edgecolor": "none", "pad": 1.0}
_LINE = 1.25


def _refuse_empty(table: pd.DataFrame) -> None:
    if table.empty:
        raise InputError(f"a chart needs a row and a column, not a table of shape {table.shape}.")


def to_target(
    table: pd.DataFrame,
    *,
    target: float,
    label: str,
    title: str,
    subtitle: str = "",
    marks: Mapping[Any, str] | None = None,
    percent: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Figures by a whole number, with their intervals and a line at the `target`.

    The columns are simulated, low, high and exact. `marks` names places on the number's axis.
    """
    table = table.sort_index()
    simulated, low, high, exact = style.estimates(table)
    x, values = table.index.to_numpy(float), np.where(np.isnan(exact), simulated, exact)
    canvas = style.canvas(title, subtitle, ax, (6.5, 3.7))
    ax, marks = canvas.axes[0], dict(sorted((marks or {}).items()))
    # Nothing was played in a gap, so no solid line claims to know it.
    for at in range(len(x) - 1):
        joined = x[at + 1] - x[at] <= 1
        look: dict[str, Any] = {"linewidth": 1.8} if joined else {"linewidth": 1, "linestyle": ":"}
        ax.plot(x[at : at + 2], values[at : at + 2], color=style.NAVY, **look)
    ax.vlines(x, low, high, color=style.NAVY, linewidth=1.2)
    ax.plot(x, values, "o", color=style.NAVY, markersize=5, markeredgecolor="white", clip_on=False, zorder=4)
    ax.axhline(target, color=style.RUST, linestyle=style.DASHED, linewidth=1.3)
    style.value_axis(ax.yaxis, label, percent)
    left, right = min([*x, *marks]), max([*x, *marks])
    margin, top = 0.5 + 0.04 * (right - left), 1 if percent else np.nanmax([*values, *high, target])
    ax.set(xlim=(left - margin, right + margin), ylim=(0, 1.2 * top or 1))
    if percent:
        ax.set_yticks(np.linspace(0, 1, 6))
    ax.set_xlabel(style.name(table.index.name, 70))
    ax.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    key: list[tuple[Artist, str]] = [
        (
            Line2D([], [], color=style.RUST, linestyle=style.DASHED),
            f"Target: {style.level_label(target, percent)}",
        )
    ]
    if np.isfinite(low).any():
        bar = Line2D([], [], color=style.NAVY, marker="|", markersize=9, linestyle="none")
        key.append((bar, "95% interval, where wider than the dot"))
    canvas.key(key)
    canvas.settle()
    step = style.room(ax)[0] / (right - left + 2 * margin)
    _name_places(ax, marks, step)
    texts = [style.percent_label(each, sampled=True) if percent else f"{each:.1f}" for each in values]
    stride = math.ceil((style.text_width(max(texts, key=len), style.SMALL) + 3) / step)
    lean = 7 if values[-1] < values[0] else -7  # Away from the line.
    anchor = next((place for place in reversed(marks) if place in x), x[0])
    for place, value, text in zip(x, values, texts, strict=True):
        if np.isfinite(value) and ((place - anchor) % stride == 0 or np.sum(abs(x - place) < stride) == 1):
            note = ax.annotate(text, (place, value), (lean, 7), textcoords="offset points", ha="center")
            note.set(size=style.SMALL, color=style.INK, bbox=_CLEAR | {"alpha": 0.85}, in_layout=False)
    return ax


def _name_places(ax: Axes, marks: Mapping[Any, str], step: float) -> None:
    """An upright line at each place, named at the end that its neighbour leaves free."""
    free_from = -math.inf
    for place, words in marks.items():
        text = style.name(words)
        half = style.text_width(text, style.SMALL, bold=True) / 2 + 3
        on_top = place * step - half > free_from
        free_from = place * step + half if on_top else free_from
        ax.axvline(place, color=style.RULE, linewidth=0.9, zorder=1)
        note = ax.text(
            place, 0.995 if on_top else 0.02, text, transform=ax.get_xaxis_transform(), ha="center"
        )
        note.set(va="top" if on_top else "bottom", size=style.SMALL, weight="bold", color=style.INK)
        note.set(bbox=_CLEAR, in_layout=False)


def intervals(
    table: pd.DataFrame,
    *,
    label: str,
    title: str,
    subtitle: str = "",
    changes: bool = False,
    flagged: "pd.Series[bool] | None" = None,
    ax: Axes | None = None,
) -> Axes:
    """A chance for each row with its interval, from three columns: the figure, its low and its high.

    With `changes` they are differences, in percentage points, and one that may be 0 is grey and hollow.
    The rows that are `flagged` get another shape, which the key explains by the name of that series.
    """
    _refuse_empty(table)
    value, low, high = style.floats(table).T * (100 if changes else 1)
    rows, marked = (
        np.arange(len(table)),
        np.zeros(len(table), bool) if flagged is None else flagged.to_numpy(),
    )
    names = [style.plain(style.cut_in_middle(name, 44)) for name in table.index]
    width = 4.8 + max(style.text_width(name, style.SMALL) for name in names) / 72
    canvas = style.canvas(title, subtitle, ax, (max(6.5, width), min(11.0, 1.3 + 0.25 * len(table))))
    ax, noise = canvas.axes[0], changes & (low <= 0) & (high >= 0)
    kinds = [
        (~marked & ~noise, "o", style.NAVY, style.NAVY, "With its 95% interval"),
        (marked & ~noise, "D", style.RUST, style.RUST, style.name(getattr(flagged, "name", ""))),
        (~marked & noise, "o", style.MUTED, "white", "Within noise"),
        (marked & noise, "D", style.MUTED, "white", "Both"),
    ]
    key: list[tuple[Artist, str]] = []
    for chosen, marker, colour, fill, words in kinds:
        look: dict[str, Any] = {"marker": marker, "color": colour, "markerfacecolor": fill, "markersize": 5}
        ax.hlines(rows[chosen], low[chosen], high[chosen], color=colour, linewidth=1.6)
        # An empty line that is not clipped would drag the layout to the figure's corner.
        unclipped = np.isfinite(value[chosen]).any()
        ax.plot(value[chosen], rows[chosen], linestyle="none", clip_on=not unclipped, zorder=3, **look)
        if chosen.any() or (marked & noise).any():
            key.append((Line2D([], [], **look), words))
    canvas.key(key)
    style.value_axis(ax.xaxis, style.wrap(label, 330, style.BODY), not changes)
    if changes:
        ax.axvline(0, color=style.INK, linewidth=0.9)
        least, most = np.nanmin([0, *low, *value]), np.nanmax([0, *high, *value])
        margin = 0.05 * (most - least) or 1
        ax.set_xlim(least - margin, most + margin)
    else:
        ax.set_xlim(0, 1)
    ax.set_ylim(len(table) - 0.4, -0.6)
    ax.grid(True, axis="y", color=style.FAINT, linewidth=0.5)
    ax.tick_params(axis="y", length=0, labelcolor=style.INK)
    stride = math.ceil(len(table) * style.SMALL / max(style.room(ax)[1], 30))
    ax.set_yticks(rows[::stride], names[::stride])
    for row in rows[::stride]:
        text = _signed(value[row]) if changes else style.percent_label(value[row], sampled=True, digits=1)
        note = ax.annotate(text, (1, row), (40, 0), ("axes fraction", "data"), "offset points", ha="right")
        note.set(va="center", size=style.SMALL, color=style.MUTED if noise[row] else style.INK)
    return ax


def _signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}".replace("-", "−") if math.isfinite(value) else "–"


def best_shift(grid: pd.DataFrame, *, title: str, subtitle: str = "", ax: Axes | None = None) -> Axes:
    """The trade to make by the target's bruises, a line for each column.

    A positive shift is Power Attack and a negative one Accurate Attack.
    """
    _refuse_empty(grid)
    shifts, x = style.floats(grid), grid.index.to_numpy(float)
    canvas = style.canvas(title, subtitle, ax, (6.5, 3.7))
    ax, key = canvas.axes[0], list[tuple[Artist, str]]()
    for at, (name, line) in enumerate(zip(grid.columns, shifts.T, strict=True)):
        colour = style.SERIES[at % len(style.SERIES)]
        # A later line's marks are hollow and larger, so that both show where the lines agree.
        look: dict[str, Any] = {"color": colour, "marker": style.MARKERS[at % len(style.MARKERS)]}
        look |= (
            {"linestyle": style.DASHED, "markerfacecolor": "none", "markersize": 8}
            if at
            else {"markersize": 4.5}
        )
        (drawn,) = ax.plot(x, line, linewidth=1.4, **look)
        key.append((drawn, style.name(name)))
    canvas.key(key)
    known = shifts[np.isfinite(shifts)]
    levels = range(int(known.min(initial=-1)), int(known.max(initial=1)) + 1)
    words = [f"{'Power' if each > 0 else 'Accurate'} {abs(each)}" if each else "No trade" for each in levels]
    ax.set_yticks(levels, words)
    ax.set(ylim=(levels[0] - 0.5, levels[-1] + 0.5), xlim=(x.min() - 0.5, x.max() + 0.5))
    ax.set_xlabel("Bruises on the target")
    ax.xaxis.set_major_locator(MaxNLocator(16, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.grid(True, axis="y", color=style.FAINT, linewidth=0.7)
    ax.axhline(0, color=style.RULE, linewidth=1, zorder=1)
    ax.tick_params(axis="y", length=0)
    if not known.size:
        note = ax.text(0.5, 0.5, "No trade drops this target", transform=ax.transAxes, bbox=_CLEAR)
        note.set(ha="center", va="center", size=style.BODY, color=style.INK)
    return ax


def matchups(
    means: pd.DataFrame, attacks: pd.DataFrame, *, title: str, subtitle: str = "", ax: Axes | None = None
) -> Axes:
    """The mean attacks that each row needs to drop each column, over the name of the attack to use.

    Darker is quicker. An infinite mean is hatched and says "never", and a missing one is a dash.
    """
    _refuse_empty(means)
    cells, (rows, columns) = style.floats(means), means.shape
    names = max(style.text_width(style.cut_in_middle(name, 28), style.SMALL) for name in means.index) / 72
    size = (min(15.0, max(6.0, 0.8 + names + 1.15 * columns)), min(15.0, 1.35 + 0.44 * rows))
    canvas = style.canvas(title, subtitle, ax, size)
    ax, norm = canvas.axes[0], LogNorm(_QUICK, _SLOW, clip=True)
    fills = style.BLUES(1 - norm(np.nan_to_num(cells, nan=_SLOW).clip(_QUICK, _SLOW)))
    fills[~np.isfinite(cells)] = 1
    ax.imshow(fills, aspect="auto", interpolation="none", origin="upper")
    for row, column in np.argwhere(np.isinf(cells)):
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, **_NEVER))
    ax.hlines(np.arange(1, rows) - 0.5, -0.5, columns - 0.5, color="white", linewidth=1.5)
    ax.vlines(np.arange(1, columns) - 0.5, -0.5, rows - 0.5, color="white", linewidth=1.5)
    ax.set(xlabel="Target", ylabel="Attacker", xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0, labelcolor=style.INK)
    key: list[tuple[Artist, str]] = [
        (Patch(facecolor=style.BLUES(1 - norm(count)), edgecolor=style.RULE, linewidth=0.4), words)
        for count, words in ((2, "2 attacks"), (10, "10"), (_SLOW, f"{_SLOW} or more"))
    ]
    canvas.key(key + [(Patch(**_NEVER), "Cannot drop it")] * bool(np.isinf(cells).any()))
    for _ in range(2):  # The labels take room, which decides how they are broken.
        width, height = style.room(ax)
        style.label_ticks(ax.xaxis, [style.cut_in_middle(name, 28) for name in means.columns], width)
        style.label_ticks(ax.yaxis, [style.cut_in_middle(name, 28) for name in means.index], height)
        canvas.settle()
    _fill_cells(ax, cells, attacks.fillna("").to_numpy(), fills)
    return ax


def _fill_cells(ax: Axes, cells: style.Floats, attacks: Any, fills: Any) -> None:
    """Small cells lose the attack's name first, and then the number."""
    width, height = np.divide(style.room(ax), cells.shape[::-1])
    size = min(style.BODY + 0.5, 0.8 * height, width / 3.6)
    small = min(style.SMALL - 1, height / _LINE - size - 1, width / 6)
    if size < SMALLEST_TYPE:
        return
    fitted = {name: _fitted(str(name), width - 5, small) for name in set(attacks.flat)}
    for (row, column), value in np.ndenumerate(cells):
        look: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center_baseline"}
        look |= {"color": style.ink_on(fills[row, column]), "in_layout": False, "annotation_clip": False}
        if math.isinf(value):
            ax.annotate("never", (column, row), (0, 0), size=size, weight="bold", bbox=_CLEAR, **look)
            continue
        name = fitted[attacks[row, column]] if small >= SMALLEST_TYPE else ""
        number = f"{value:.1f}" if value < 99.95 else style.number_label(value)
        ax.annotate(
            number, (column, row), (0, _LINE * small / 2 * bool(name)), size=size, weight="bold", **look
        )
        if name:
            ax.annotate(name, (column, row), (0, -_LINE * size / 2), size=small, **look)


def _fitted(name: str, width: float, size: float) -> str:
    name = " ".join(name.split())
    longest = min(len(name), 60)
    while (
        longest > 1 and style.text_width(style.cut_in_middle(name, longest), max(size, SMALLEST_TYPE)) > width
    ):
        longest -= 1
    return style.plain(style.cut_in_middle(name, longest))
