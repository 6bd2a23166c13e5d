"""A field seen from above, with a panel for each moment."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon
from matplotlib.ticker import FuncFormatter, MaxNLocator

from mmstats.panels import MOST_SHOTS, UP, Panel, aspect_of, views
from mmstats.plots import style, tokens
from mmstats.plots.style import Floats
from mmstats.plots.tokens import LOOKS

_MOST_ARROWS = 20
_SHOT: dict[str, Any] = {"color": style.MUTED, "linewidth": 0.6, "linestyle": (0, (1, 2.2))}
_EDGE: dict[str, Any] = {"color": style.MUTED, "linewidth": 1.1, "linestyle": (0, (6, 1.5, 1, 1.5))}
_FALLEN: dict[str, Any] = {"marker": "x", "color": style.RULE, "markersize": 4.5, "linestyle": ""}


def field_map(
    panels: Sequence[Panel],
    key: Sequence[tuple[str, str]],
    room: float,
    *,
    title: str = "",
    subtitle: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The `key` has a kind of token and its words. Returns the first panel."""
    aspect, columns = aspect_of(panels), 2 if len(panels) == 4 else min(len(panels), 3)
    if len(panels) == 1:
        aspect = min(aspect, 0.6)
    width = {1: 7.0, 2: 4.2, 3: 3.0}[columns]
    size = width, (width - 0.55) * aspect + 0.65 + 0.45 / math.ceil(len(panels) / columns)
    chart = style.canvas(title, subtitle, ax, size, [panel.heading for panel in panels], columns)
    edges = []
    for axes, panel, view in zip(chart.axes, panels, views(panels, aspect), strict=True):
        _ground(axes, view, room)
        _happenings(axes, panel, float(np.ptp(view[:, 0])))
        edges.append(np.hypot(*np.abs(view).max(axis=0)) > room)
    chart.key(
        [*((tokens.sample(kind), style.plain(words)) for kind, words in key), *_key(panels, any(edges))]
    )
    chart.settle()
    for axes, panel in zip(chart.axes, panels, strict=True):
        axes.apply_aspect()
        tokens.draw(axes, panel.tokens)
        remark = style.wrap(panel.remark, style.room(axes)[0], 7.5, most=1) if panel.remark else ""
        above: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
        axes.annotate(remark, (0, 1), (0, 3), size=7.5, color=style.MUTED, in_layout=False, **above)
    return chart.axes[0]


def _ground(ax: Axes, view: Floats, room: float) -> None:
    ax.set(xlim=view[:, 0], ylim=view[:, 1], aspect="equal")
    step = np.diff(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]).tick_values(*view[:, 0]))[0]
    for axis, (low, high) in zip((ax.xaxis, ax.yaxis), view.T, strict=True):
        axis.set_ticks(step * np.arange(math.ceil(low / step), math.floor(high / step) + 1))
        axis.set_major_formatter(FuncFormatter(lambda value, _: style.level_label(value + 0.0, False)))
    ax.grid(True, color=style.FAINT, linewidth=0.6)
    ax.tick_params(length=0, labelsize=7)
    ax.spines[:].set(visible=True, color=style.RULE, linewidth=0.6)
    ax.add_artist(Circle((0, 0), room, fill=False, **_EDGE))


def _line(kind: str) -> dict[str, Any]:
    return {"color": LOOKS[kind].edge, "linestyle": LOOKS[kind].line, "linewidth": 1.0}


def _area(kind: str) -> dict[str, Any]:
    look = LOOKS[kind]
    return {
        "facecolor": (look.edge, 0.1),
        "edgecolor": (look.edge, 0.6),
        "linestyle": look.line,
        "linewidth": 0.8,
    }


def _happenings(ax: Axes, panel: Panel, across: float) -> None:
    for kind, points in panel.areas:
        ax.add_artist(Polygon(points, **_area(kind)))
    if len(panel.shots) <= MOST_SHOTS:
        ax.add_collection(LineCollection(panel.shots, **_SHOT), autolim=False)
    ax.plot(*np.reshape(panel.fallen, (-1, 2)).T, **_FALLEN)
    crowded = len(panel.paths) > _MOST_ARROWS
    for kind, points in panel.paths:
        path, look = np.array(points), _line(kind)
        look["linewidth"] /= 1 + crowded
        ax.plot(*path.T, marker="o", markevery=[0], markersize=2.8, markerfacecolor="white", **look)
        steps = np.diff(path, axis=0)
        longest = np.hypot(*steps.T).argmax()
        if np.hypot(*steps[longest]) > across / 12 and not crowded:
            x, y = steps[longest] / np.hypot(*steps[longest])
            head = np.array([[1, 0], [-1, 0.65], [-1, -0.65], [1, 0]]) @ [[x, y], [-y, x]]
            middle = path[longest] + steps[longest] / 2
            ax.plot(*middle, marker=head, markersize=5, color=look["color"], markeredgewidth=0)


def _key(panels: Sequence[Panel], edge: bool) -> Iterator[tuple[Artist, str]]:
    for kind, whose in (("heroes", "a hero's"), ("villains", "a villain's"), ("bystanders", "a bystander's")):
        if any(each.kind == kind for panel in panels for each in panel.paths):
            yield Line2D([], [], **_line(kind)), f"{whose} move"
        if any(each.kind == kind for panel in panels for each in panel.areas):
            yield Patch(**_area(kind)), f"{whose} area"
    if any(0 < len(panel.shots) <= MOST_SHOTS for panel in panels):
        yield Line2D([], [], **_SHOT), "an attack from afar"
    if any(panel.fallen for panel in panels):
        yield Line2D([], [], **_FALLEN), "fell earlier"
    if any(each.label.startswith(UP) for panel in panels for each in panel.tokens):
        yield (
            Line2D([], [], marker=r"$\uparrow$", color=style.INK, linestyle="", markeredgewidth=0),
            "feet up",
        )
    if edge:
        yield Line2D([], [], **_EDGE), "the edge of the room"
