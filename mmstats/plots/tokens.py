"""The tokens on a map, moved apart where they would cover each other."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from mmstats.panels import TOKEN_COLOURS, Token, apart
from mmstats.plots import style
from mmstats.plots.style import Floats

_SIZE, _TAG, _LABEL = 13.0, 6.3, 6.5
"""In points: a token, the type on it, and the type above it."""


class Look(NamedTuple):
    marker: str
    scale: float
    fill: str
    edge: str
    line: Any


LOOKS = {
    "heroes": Look("o", 1.0, *TOKEN_COLOURS["heroes"], "-"),
    "villains": Look("s", 0.92, *TOKEN_COLOURS["villains"], style.DASHED),
    "bystanders": Look("h", 1.08, *TOKEN_COLOURS["bystanders"], "-."),
    "task": Look("D", 0.9, *TOKEN_COLOURS["task"], "-"),
}


def _marker(kind: str, size: float, absent: bool = False) -> dict[str, Any]:
    look = LOOKS[kind]
    return {
        "marker": look.marker,
        "markersize": size * look.scale,
        "markerfacecolor": "white" if absent else look.fill,
        "markeredgecolor": style.RULE if absent else look.edge,
        "markeredgewidth": 0.8,
        "linestyle": "",
    }


def sample(kind: str) -> Line2D:
    return Line2D([], [], **_marker(kind, 8))


def _box(token: Token) -> Floats:
    """Its lower left and upper right corners, from its middle."""
    half = _SIZE / 2 + 0.7
    wide = max(half, style.text_width(token.label, _LABEL, token.absent) / 2 + 0.7 if token.label else 0)
    return np.array([[-wide, -half], [wide, half + (_LABEL + 0.5) * bool(token.label)]])


def draw(ax: Axes, tokens: Sequence[Token]) -> None:
    """The limits and the size of the axes must be settled. A token that is moved points to its place."""
    (left, right), (bottom, top), room = ax.get_xlim(), ax.get_ylim(), style.room(ax)
    corner, scale = np.array([left, bottom]), room[0] / (right - left)
    shown = [each for each in tokens if left <= each.at[0] <= right and bottom <= each.at[1] <= top]
    for each in shown:
        if not each.tag:
            look = _marker(each.kind, 4.2, each.absent)
            look |= {"marker": "x", "markeredgecolor": style.INK} if each.label == "out" else {}
            ax.plot(*each.at, zorder=3, **look)
    tagged = sorted((each for each in shown if each.tag), key=lambda each: each.absent)
    spots = (np.reshape([each.at for each in tagged], (-1, 2)) - corner) * scale
    for each, place in zip(tagged, apart(spots, [*map(_box, tagged)], room) / scale + corner, strict=True):
        if np.hypot(*(place - each.at)) * scale > _SIZE / 2:
            leader = np.array([each.at, place]).T
            ax.plot(*leader, color=style.INK, linewidth=0.4, marker=".", markersize=3, zorder=3.5)
        ax.plot(*place, zorder=4, **_marker(each.kind, _SIZE, each.absent))
        ink = style.MUTED if each.absent else style.ink_on(LOOKS[each.kind].fill)
        size = _TAG * min(1, (_SIZE - 2) / style.text_width(each.tag, _TAG, True))
        words: dict[str, Any] = {"ha": "center", "zorder": 5, "in_layout": False}
        ax.text(
            place[0],
            place[1],
            style.plain(each.tag),
            size=size,
            color=ink,
            weight="bold",
            va="center_baseline",
            **words,
        )
        if each.label:
            words |= {"size": _LABEL, "color": style.INK, "weight": "bold" if each.absent else "normal"}
            words["bbox"] = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.2}
            ax.annotate(each.label, tuple(place), (0, _SIZE / 2 + 1.8), textcoords="offset points", **words)
