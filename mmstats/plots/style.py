"""The look that all charts share: colours, text, number labels, panels and saving."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from mmstats import colours
from mmstats.display import clipped, on_one_line
from mmstats.errors import InputError, choice
from mmstats.panels import MOST_PANELS as MOST_PANELS

Floats = NDArray[np.float64]

INK, MUTED, RULE, FAINT = colours.INK, colours.MUTED, colours.RULE, colours.FAINT
NAVY, BLUE, SKY = colours.NAVY, colours.BLUE, colours.SKY
RUST, ORANGE, SAND = colours.RUST, colours.ORANGE, colours.SAND
BLUES = LinearSegmentedColormap.from_list("blues", colours.BLUES)
ORANGES = LinearSegmentedColormap.from_list("oranges", colours.ORANGES)
HARM = LinearSegmentedColormap.from_list("harm", colours.HARM)
SERIES = (NAVY, RUST, colours.TEAL)
MARKERS = ("o", "s", "^", "D")
DASHED = (0, (4, 2.5))
TITLE, BODY, SMALL = 13.0, 9.5, 8.5
SAVING: dict[Any, Any] = {"pdf.fonttype": 42, "svg.hashsalt": "mmstats"}
"""Text that can be selected, and the same bytes each time."""


def plain(text: object) -> str:
    """Text that matplotlib prints as it stands. Escaping also covers tick labels that are made later."""
    return ("" if text is None else str(text)).replace("$", r"\$")


def name(value: object, longest: int = 40) -> str:
    """A row or column label, with a true minus sign and cut short if it would crowd out the chart."""
    text = "" if value is None else str(value)
    if isinstance(value, int | float | np.number):
        text = text.replace("-", "−")
    return plain(clipped(text, longest))


def cut_in_middle(value: object, longest: int) -> str:
    """Since the end often tells one name from another. It is not yet escaped by `plain`."""
    return clipped(on_one_line(str(value)), longest, longest // 4)


def percent_label(value: float, *, sampled: bool = False, sign: str = "%", digits: int = 0) -> str:
    """A fraction as a percent. Only a certainty prints as 0 or 100, and a sample never shows certainty."""
    if not math.isfinite(value):
        return number_label(value)
    text, step = f"{100 * value:.{digits}f}", 10.0**-digits
    if 0 < value < 1 or (sampled and value in (0, 1)):
        if float(text) == 0:
            text = f"<{step:g}"
        elif float(text) == 100:
            text = f">{100 - step:g}"
    return text.replace("-", "−") + sign


def number_label(value: float) -> str:
    """A number to about three figures; a dash if it is missing."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:,.0f}" if 100 <= abs(value) < 1e6 else f"{value:.{3 if abs(value) >= 1 else 2}g}"
    return text.replace("-", "−")


def level_label(value: float, percent: bool) -> str:
    """A chosen level, such as a tick or a mark, with the digits that it was given."""
    return (f"{round(100 * value, 10):.10g}%" if percent else f"{value:,.10g}").replace("-", "−")


def ink_on(colour: Any) -> str:
    """The text colour that reads best on a fill."""
    return INK if colours.is_light(to_rgb(colour)) else "white"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of the widest line, in points."""
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n"))


def wrap(text: str, width: float, size: float, bold: bool = False, most: int = 6) -> str:
    """Text broken into at most `most` lines that fit `width` points."""
    letters = max(4, int(width / size * 2.4))
    while True:
        rows = [row for line in text.splitlines() for row in textwrap.wrap(line, letters)]
        wrapped = "\n".join(rows[:most]) + ("…" if len(rows) > most else "")
        if letters <= 4 or text_width(wrapped, size, bold) <= width:
            return plain(wrapped)
        letters -= max(1, letters // 25)


def floats(table: "pd.DataFrame | pd.Series[Any]") -> Floats:
    """The table's values, with NaN for those that are missing."""
    return np.array(table.astype(float), dtype=np.float64)


def estimates(table: pd.DataFrame) -> Floats:
    """The simulated, low, high and exact columns of a table, as four rows."""
    values = floats(table[["simulated", "low", "high", "exact"]]).T
    if not np.isfinite(values).any():
        raise InputError("a chart needs a simulated or an exact value, and this table has neither.")
    return values


def room(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes, in points."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def value_axis(axis: Axis, label: str, percent: bool) -> None:
    """Give an axis round ticks, grid lines and its label."""
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: level_label(value, percent)))
    axis.set_label_text(plain(label))
    axis.grid(True, color=FAINT, linewidth=0.7)
    axis.set_tick_params(length=0)


def label_ticks(axis: Axis, labels: Sequence[object], points: float) -> None:
    """Label positions 0, 1, 2... along an axis `points` long, thinned or slanted to fit."""
    count, level = len(labels), axis is axis.axes.xaxis
    texts = [name(label) for label in labels]
    need = text_width(max(texts, key=len), SMALL) + 4 if level else SMALL + 2
    if level and need * count > points and isinstance(labels[0], str):
        texts = [wrap(str(label), points / count - 4, SMALL, most=3) for label in labels[:30]]
        if count <= 30 and [text.split() for text in texts] == [name(label).split() for label in labels]:
            axis.set_ticks(range(count), texts)
            return
        shown = range(0, count, math.ceil(1.7 * SMALL * count / points))
        texts = [name(labels[at], 28) for at in shown]
        axis.set_ticks(shown, texts, rotation=40, ha="right", rotation_mode="anchor")
        return
    steps = (base * 10**power for power in range(12) for base in (1, 2, 5))
    step = next(step for step in steps if step * points >= need * count)
    # Start from a round number where there is one.
    rounds = (at for at, label in enumerate(labels[:step]) if isinstance(label, int) and label % step == 0)
    shown = range(next(rounds, 0), count, step)
    axis.set_ticks(shown, [texts[at] for at in shown])


def split(grid: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    """The heading and table of each panel. The outer levels of a MultiIndex make the panels."""
    if grid.empty:
        raise InputError(f"a chart needs at least one row and one column, not a table of shape {grid.shape}.")
    if grid.index.nlevels == 1:
        return [("", grid.set_axis(grid.index.get_level_values(0)))]
    outer = list(range(grid.index.nlevels - 1))
    groups = grid.groupby(level=outer if len(outer) > 1 else 0, sort=False, dropna=False)
    if groups.ngroups > MOST_PANELS:
        raise InputError(
            f"a chart holds at most {MOST_PANELS} panels, not {groups.ngroups}. Vary fewer values."
        )
    panels = []
    for _, part in groups:
        pairs = zip(grid.index.names[:-1], part.index[0][:-1], strict=True)
        heading = ", ".join(str(value) if level is None else f"{level}: {value}" for level, value in pairs)
        panels.append((heading, part.droplevel([*outer])))
    return panels


@dataclass(frozen=True)
class Canvas:
    """The titled axes of one chart. `figure` is None when the caller owns the figure."""

    axes: list[Axes]
    figure: Figure | None

    def settle(self) -> None:
        """Lay the figure out now, so that `room` tells what labels will fit."""
        if self.figure and (engine := self.figure.get_layout_engine()):
            engine.execute(self.figure)

    def key(self, entries: Sequence[tuple[Artist, str]]) -> None:
        """Explain the marks under the chart, in as few rows as fit."""
        width = self.figure.get_figwidth() * 72 if self.figure else room(self.axes[0])[0]
        widths = [text_width(text, SMALL) + 3.6 * SMALL for _, text in entries]
        columns = len(entries) if sum(widths) < width else max(1, int(width // max(widths)))
        # matplotlib fills columns first, and people read rows first.
        entries = [entry for column in range(columns) for entry in entries[column::columns]]
        handles, blanks = [handle for handle, _ in entries], [" "] * len(entries)
        look: dict[str, Any] = {"ncols": columns, "frameon": False, "fontsize": SMALL, "labelcolor": INK}
        look |= {"handlelength": 1.7, "handletextpad": 0.5, "columnspacing": 1.3}
        if self.figure:
            legend = self.figure.legend(handles, blanks, loc="outside lower center", **look)
            self.figure.set_figheight(self.figure.get_figheight() + 0.18 * (len(entries) // columns - 1))
        else:
            below = (0.5, -34 / room(self.axes[0])[1])
            legend = self.axes[0].legend(handles, blanks, loc="upper center", bbox_to_anchor=below, **look)
        # Set afterwards, because a label that starts with an underscore would be left out.
        for text, (_, words) in zip(legend.get_texts(), entries, strict=True):
            text.set_text(words)


def canvas(
    title: str,
    subtitle: str,
    ax: Axes | None,
    size: tuple[float, float],
    headings: Sequence[str] = ("",),
    columns: int = 0,
) -> Canvas:
    """Titled axes for each heading: `ax` itself, or a new figure with panels of `size` inches."""
    count = len(headings)
    if ax is not None:
        if count > 1:
            raise InputError(f"this chart has {count} panels, which one ax cannot hold. Leave ax out.")
        width = room(ax)[0]
        under = wrap("\n".join(filter(None, [subtitle, headings[0]])), width, SMALL)
        pad = 7 + 1.25 * SMALL * len(under.splitlines())
        ax.set_title(wrap(title, width, 11, True), loc="left", size=11, weight="bold", color=INK, pad=pad)
        above: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points", "va": "bottom"}
        ax.annotate(under, (0, 1), (0, 4), size=SMALL, color=MUTED, **above)
        return Canvas([_dress(ax)], None)
    rows = math.ceil(count / (columns or max(2, min(4, int(15 // size[0])))))
    columns = columns or math.ceil(count / rows)
    width = max(5.0, size[0] * columns)
    head, under = wrap(title, width * 72 - 24, TITLE, True), wrap(subtitle, width * 72 - 24, BODY)
    drop = (10 + 1.25 * TITLE * len(head.splitlines())) / 72
    header = drop + (4 + 1.25 * BODY * len(under.splitlines())) / 72
    height = size[1] * rows + header
    layout = ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.07, rect=(0, 0, 1, 1 - header / height))
    figure = plt.figure(figsize=(width, height), layout=layout, facecolor="white")
    figure.text(0.12 / width, 1 - 0.12 / height, head, size=TITLE, weight="bold", color=INK, va="top")
    figure.text(0.12 / width, 1 - (drop + 0.02) / height, under, size=BODY, color=MUTED, va="top")
    axes = [_dress(figure.add_subplot(rows, columns, at + 1)) for at in range(count)]
    for panel, heading in zip(axes, headings, strict=True):
        if heading:
            heading = wrap(heading, size[0] * 72 - 80, BODY, True, most=3)
            panel.set_title(heading, loc="left", size=BODY, weight="bold", color=INK, pad=12)
    return Canvas(axes, figure)


def _dress(ax: Axes) -> Axes:
    ax.set_facecolor("white")
    ax.set_axisbelow(True)
    ax.grid(False)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(RULE)
    ax.tick_params(which="both", color=RULE, labelcolor=MUTED, labelsize=SMALL)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set(size=BODY, color=INK)
    return ax


def save(figure: Figure, file: IO[bytes], format: str) -> None:
    """Write a figure as png, svg or pdf, with the same bytes each time, and close it."""
    undated: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
    try:
        format = choice("chart format", format, undated)
        with mpl.rc_context(SAVING):
            figure.savefig(file, format=format, dpi=200, metadata=undated[format])
    finally:
        plt.close(figure)
