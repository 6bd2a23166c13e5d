"""What the panels of a map hold and show, whoever draws them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmstats.colours import INK, MUTED, NAVY, RUST, SAND, SKY, WHITE

Floats = NDArray[np.float64]
Point = tuple[float, float]
UP = "↑"
MOST_PANELS, MOST_SHOTS = 12, 30
TOKEN_COLOURS = {
    "heroes": (NAVY, NAVY),
    "villains": (SAND, RUST),
    "bystanders": (WHITE, MUTED),
    "task": (SKY, INK),
}
"""The fill and the edge of each kind."""
_LEAST_VIEW, _ZOOM = 50.0, 0.7
"""A panel shows at least so many feet. It gets a closer view if it needs under this share of the whole."""


class Token(NamedTuple):
    """One with no `tag` is a dot. One that is `absent` is out, gone or yet to come, as its `label` says."""

    kind: str
    at: Point
    tag: str
    label: str = ""
    absent: bool = False


class Mark(NamedTuple):
    """A path or an outline, of one on the side that is `kind`."""

    kind: str
    points: Sequence[Point]


@dataclass
class Panel:
    """`in_view` is what the panel must show. `fallen` are those who fell before it."""

    heading: str
    remark: str = ""
    tokens: list[Token] = field(default_factory=list)
    paths: list[Mark] = field(default_factory=list)
    areas: list[Mark] = field(default_factory=list)
    shots: list[tuple[Point, Point]] = field(default_factory=list)
    fallen: list[Point] = field(default_factory=list)
    in_view: list[Point] = field(default_factory=list)


def _bounds(points: Any) -> Floats:
    """The lower left and upper right corners."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    lacking = np.maximum(_LEAST_VIEW * np.array([1, 0.5]) - (high - low), 0) / 2
    return np.array([low - lacking, high + lacking])


def _view(bounds: Floats, aspect: float) -> Floats:
    across, up = np.ptp(bounds, axis=0)
    half = max(0.59 * across, 0.63 * up / aspect) * np.array([1, aspect])
    return np.array([bounds.mean(axis=0) - half, bounds.mean(axis=0) + half])


def _whole(panels: Sequence[Panel]) -> Floats:
    return _bounds(np.vstack([_bounds(panel.in_view) for panel in panels]))


def aspect_of(panels: Sequence[Panel]) -> float:
    """The height that suits them, as a share of the width."""
    across, up = np.ptp(_whole(panels), axis=0)
    return float(min(max(up / across, 0.55), 0.95))


def views(panels: Sequence[Panel], aspect: float) -> list[Floats]:
    """The lower left and upper right corners of each."""
    shared, own = _view(_whole(panels), aspect), [_view(_bounds(panel.in_view), aspect) for panel in panels]
    return [view if np.ptp(view[:, 0]) < _ZOOM * np.ptp(shared[:, 0]) else shared for view in own]


def apart(spots: Floats, boxes: Sequence[Floats], room: Point) -> Floats:
    """For each box in turn, the nearest place to its spot that is in the room and clear of the others."""
    grid = np.mgrid[-100:101:2.5, -100:101:2.5].reshape(2, -1).T
    shifts, taken, places = grid[np.hypot(*grid.T).argsort(kind="stable")], np.empty((0, 2, 2)), []
    for spot, box in zip(spots, boxes, strict=True):
        tried = (spot + shifts)[:, None] + box
        overlaps = (tried[:, None, 0] < taken[:, 1]) & (tried[:, None, 1] > taken[:, 0])
        outside = (tried[:, 0] < 0) | (tried[:, 1] > room)
        best = (overlaps.all(axis=2).sum(axis=1) + outside.any(axis=1)).argmin()
        taken = np.concatenate([taken, tried[best][None]])
        places.append(spot + shifts[best])
    return np.reshape(places, (-1, 2))
