"""Bar charts of how outcomes are distributed."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from mmstats.plots import style
from mmstats.plots.style import Floats

MOST_DEGREES = 4
TAIL = 0.005
"""The share of a duration's distribution that may be trimmed from the right."""
_PLATE = {"facecolor": "white", "linewidth": 0, "boxstyle": "round,pad=0.28"}
"""Behind a number on hatching, whose lines would run into its strokes."""


def stacked_bars(
    grid: pd.DataFrame, *, title: str, subtitle: str = "", diverging: bool = False, ax: Axes | None = None
) -> Axes:
    """One bar for each row, divided among the columns, which run from harmless to worst.

    With `diverging`, the columns are degrees: failures reach left of a shared line and successes right.
    The outer levels of a MultiIndex make panels.
    """
    if diverging:
        pooled = grid.columns.to_numpy(dtype=int).clip(-MOST_DEGREES, MOST_DEGREES)
        grid = grid.T.groupby(pooled).sum().T
    panels = style.split(grid)
    count = grid.shape[1]
    if diverging:
        fills, names = zip(*(_degree(int(degree)) for degree in grid.columns), strict=True)
    else:
        # Where the shades come too close, hatching tells neighbours apart.
        hatches = ("", "///", "", "....") if count > 7 else ("",) * 4
        shades = style.HARM(np.linspace(0, 1, count))
        fills = tuple(
            {"facecolor": tuple(shade), "hatch": hatches[at % 4]} for at, shade in enumerate(shades)
        )
        names = tuple(style.name(column) for column in grid.columns)
    rows = max(len(part) for _, part in panels)
    size = (7.5 if len(panels) == 1 else 5.0, min(10.0, 1.4 + 0.24 * rows + 0.18 * (count // 4)))
    canvas = style.canvas(title, subtitle, ax, size, [heading for heading, _ in panels])
    canvas.key([(Patch(edgecolor="white", **fill), text) for fill, text in zip(fills, names, strict=True)])
    drawn = []
    for panel, (_, part) in zip(canvas.axes, panels, strict=True):
        shares = np.nan_to_num(style.floats(part))
        starts = shares.cumsum(axis=1) - shares
        if diverging:
            starts -= shares[:, grid.columns.to_numpy(dtype=int) < 0].sum(axis=1, keepdims=True)
            panel.axvline(0, color=style.INK, linewidth=1)
        thin = len(part) > 80
        for start, share, fill in zip(starts.T, shares.T, fills, strict=True):
            at = np.flatnonzero(share)
            edge: dict[str, Any] = {"edgecolor": "white", "linewidth": 0 if thin else 0.6}
            panel.barh(at, share[at], 1 if thin else 0.82, start[at], **edge, **fill)
        style.value_axis(panel.xaxis, "← Failure      Success →" if diverging else "Chance", True)
        panel.xaxis.set_major_formatter(lambda share, _: style.level_label(abs(share), True))
        if diverging:
            panel.set_xticks(np.linspace(-1, 1, 5))
        panel.set(xlim=(-1 if diverging else 0, 1), ylim=(len(part) - 0.4, -0.6))
        panel.set_ylabel(style.name(part.index.name))
        panel.tick_params(length=0)
        style.label_ticks(panel.yaxis, part.index.tolist(), style.room(panel)[1] * 1.15)
        drawn.append((panel, starts, shares))
    canvas.settle()
    for panel, starts, shares in drawn:
        _segment_labels(panel, starts, shares, list(fills))
    return canvas.axes[0]


def outcome_bars(table: pd.DataFrame, *, title: str, subtitle: str = "", ax: Axes | None = None) -> Axes:
    """The chance of each outcome or degree: exact as a bar, simulated as a point with its interval."""
    simulated, low, high, exact = style.estimates(table)
    count, degrees, known = len(table), table.index.dtype.kind == "i", bool(np.isfinite(exact).any())
    canvas = style.canvas(title, subtitle, ax, (min(13.0, max(6.5, 1 + 0.45 * count)), 3.8))
    ax, x, heights = canvas.axes[0], np.arange(count, dtype=float), exact if known else simulated
    source = "exact" if known else "simulated"
    groups: list[tuple[Any, dict[str, Any], str]]
    if degrees:
        failed = table.index.to_numpy() < 0
        groups = [
            (failed, {"facecolor": style.SAND, "hatch": "///"}, f"Failure, {source}"),
            (~failed, {"facecolor": style.BLUES(0.5)}, f"Success, {source}"),
        ]
    else:
        groups = [(np.full(count, True), {"facecolor": style.BLUES(0.5)}, source.capitalize())]
    key: list[tuple[Artist, str]] = [
        (ax.bar(x[among], heights[among], 0.74, edgecolor="white", linewidth=0, **fill)[0], words)
        for among, fill, words in groups
        if among.any()
    ]
    key += _points(ax, x, simulated, low, high)
    tops, width = np.fmax(heights, high), style.room(ax)[0] * 1.1
    if width / count > 20:
        digits = int(width / count > 34)
        for at in np.flatnonzero(np.isfinite(heights)):
            text = style.percent_label(heights[at], sampled=not known, digits=digits)
            note = ax.annotate(text, (x[at], tops[at]), (0, 5), textcoords="offset points", ha="center")
            note.set(size=style.SMALL, color=style.INK)
    labels = [f"{degree:+d}".replace("-", "−") for degree in table.index] if degrees else table.index.tolist()
    style.label_ticks(ax.xaxis, labels, width)
    style.value_axis(ax.yaxis, "Chance", True)
    ax.set(
        xlabel=style.name(table.index.name), xlim=(-0.6, count - 0.4), ylim=(0, np.nanmax(tops) * 1.12 or 1)
    )
    ax.tick_params(length=0)
    canvas.key(key)
    return ax


def duration(
    table: pd.DataFrame,
    *,
    title: str,
    subtitle: str = "",
    mean: float | None = None,
    quantiles: Mapping[float, float | None] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The chance that something takes each number of steps, with its mean and quantiles marked.

    A long, thin tail is trimmed. The key gives the chance that lies beyond the last bar.
    """
    simulated, low, high, exact = style.estimates(table)
    known = bool(np.isfinite(exact).any())
    x, chances = table.index.to_numpy(dtype=float), np.nan_to_num(exact if known else simulated)
    marks: list[tuple[float, str, str, Any]] = []
    if mean is not None and not math.isnan(mean):
        marks.append((mean, f"Mean: {style.number_label(mean)}", style.RUST, "-"))
    for at, (share, steps) in enumerate((quantiles or {}).items()):
        level, dashes = style.level_label(share, True), (style.DASHED, ":", "-.")[at % 3]
        if steps is not None and math.isfinite(steps):
            marks.append((steps, f"{level} within {steps:,g}", style.INK, dashes))
        else:
            marks.append((math.inf, f"{level} is not reached", style.INK, dashes))
    last = x[np.searchsorted(chances.cumsum(), (1 - TAIL) * chances.sum())] if chances.any() else x[-1]
    shown = x <= max(last, x[0] + 5, *(steps + 1 for steps, *_ in marks if steps <= x[-1]))
    x, chances = x[shown], chances[shown]
    canvas = style.canvas(title, subtitle, ax, (7.0, 3.9))
    ax = canvas.axes[0]
    bars: Artist
    if len(x) <= 80:
        bars = ax.bar(x, chances, 0.82, color=style.SKY)[0]
    else:
        bars = ax.stairs(chances, np.append(x, x[-1] + 1) - 0.5, fill=True, color=style.SKY)
    key: list[tuple[Artist, str]] = [(bars, "Exact" if known else "Simulated")]
    every = slice(None, None, 1 + len(x) // 60)
    key += _points(ax, x[every], simulated[shown][every], low[shown][every], high[shown][every])
    for steps, words, colour, dashes in marks:
        inside = steps <= x[-1]
        line = ax.axvline(steps, color=colour, linestyle=dashes, linewidth=1.3) if inside else _blank()
        key.append((line, words))
    if (rest := 1 - chances.sum()) > 1e-9:
        key.append((_blank(), f"More than {x[-1]:,g}: {style.percent_label(rest, sampled=not known)}"))
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.set(xlabel=style.name(table.index.name), xlim=(x[0] - 0.7, x[-1] + 0.7))
    ax.set_ylim(0, None if chances.any() else 1)
    style.value_axis(ax.yaxis, "Chance", True)
    canvas.key(key)
    return ax


def _blank() -> Line2D:
    """A handle for a line of the key that has no mark in the chart."""
    return Line2D([], [], linestyle="none")


def _degree(degree: int) -> tuple[dict[str, Any], str]:
    """The fill and name of a degree. Hatching tells failure from success in grey."""
    size = abs(degree)
    amount = f"{size} or more" if size == MOST_DEGREES else f"{size} degree" + "s" * (size > 1)
    if degree < 0:
        return {
            "facecolor": style.ORANGES((size / MOST_DEGREES) ** 1.25),
            "hatch": "///",
        }, f"Failure, {amount}"
    return {"facecolor": style.BLUES(size / MOST_DEGREES)}, f"Success, {amount}"


def _points(ax: Axes, x: Floats, simulated: Floats, low: Floats, high: Floats) -> list[tuple[Artist, str]]:
    """Draw the simulated values, if there are any, and return their entry in the key."""
    if not np.isfinite(simulated).any():
        return []
    ax.vlines(x, low, high, color=style.INK, linewidth=1.1)
    (dots,) = ax.plot(x, simulated, "o", color=style.INK, markersize=3.5 if len(x) < 30 else 2.2)
    return [(dots, "Simulated, with 95% interval")]


def _segment_labels(ax: Axes, starts: Floats, shares: Floats, fills: list[dict[str, Any]]) -> None:
    width, height = style.room(ax)
    size, scale = 7.5, width / np.ptp(ax.get_xlim())
    if height / len(shares) < size + 3:
        return
    for (row, column), share in np.ndenumerate(shares):
        text, fill = style.percent_label(share, sign=""), fills[column]
        hatched = bool(fill.get("hatch"))
        if share * scale > 0.65 * size * len(text) + 4 + 2 * hatched:
            middle = float(starts[row, column] + share / 2)
            words = ax.text(middle, row, text, ha="center", va="center_baseline")
            words.set(size=size, color=style.ink_on(fill["facecolor"]), in_layout=False)
            if hatched:
                words.set(color=style.INK, bbox=_PLATE)
