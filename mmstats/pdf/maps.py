"""A field from above, as a report draws it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.colours import FAINT, INK, MUTED, RULE, WHITE, channels, is_light
from mmstats.fights.events import Event
from mmstats.fights.maps import Board
from mmstats.panels import MOST_SHOTS, TOKEN_COLOURS, UP, Panel, Token, apart, aspect_of, views
from mmstats.pdf.blocks import Drawing
from mmstats.pdf.lettering import cut_to, text_width
from mmstats.pdf.sketches import WIDTH, Sketch, round_step

_MOST_ROUNDS, _GAP, _HEADING = 6, 9, 22
_TOKEN, _SMALL = 5.6, 5.8
"""In points: half a token, and the type on the field."""
_DASHES = {"heroes": None, "villains": "dashed", "bystanders": "dash-dotted"}
_CORNERS = {"villains": (4, math.pi / 4, 1.3), "bystanders": (6, 0, 1.1), "task": (4, 0, 1.3)}
"""How many a token has, the angle of the first, and how far out they are. A hero's is round."""
_WHOSE = {"heroes": "a hero's", "villains": "a villain's", "bystanders": "a bystander's"}


def opening_map(encounter: Encounter) -> Drawing:
    board = Board(encounter)
    return _map("The opening positions, in feet", board, [board.opening()])


def fight_map(name: str, encounter: Encounter, events: Sequence[Event]) -> Drawing:
    """Of a long fight, the first two rounds, the last, and some between."""
    board = Board(encounter)
    panels = board.rounds(events)
    last = max(panels)
    rounds: Any = range(min(1, last), last + 1)
    if last > _MOST_ROUNDS:
        rounds = [1, *np.linspace(2, last, _MOST_ROUNDS - 1).round().astype(int).tolist()]
    which = "some rounds end" if last > _MOST_ROUNDS else "each round ends"
    return _map(f"{name} from above, in feet, as {which}", board, [panels[each] for each in rounds])


def _map(caption: str, board: Board, panels: Sequence[Panel]) -> Drawing:
    sketch, columns = Sketch(), 2 if len(panels) == 4 else min(len(panels), 3)
    aspect = min(aspect_of(panels), 0.45 if columns == 1 else 0.8)
    width = (WIDTH - _GAP * (columns - 1)) / columns
    heading, height = _HEADING * bool(panels[0].heading), width * aspect
    seen = views(panels, aspect)
    for at, (panel, view) in enumerate(zip(panels, seen, strict=True)):
        x, y = at % columns * (width + _GAP), at // columns * (height + heading + 5) + heading
        if heading:
            sketch.words(x, y - 15, panel.heading, bold=True)
            sketch.words(x, y - 5.5, cut_to(panel.remark, width, 6.4), colour=MUTED, size=6.4)
        sketch.window(x, y, width, height, _Ground(view, width, height).drawn(panel, board.field.room))
        sketch.box(x, y, width, height, None, RULE)
    top = y + height + 6
    for kind, words in board.tags.key:
        _token(sketch, *sketch.entry(top, words), kind, 3.6)
    edged = any(np.hypot(*np.abs(view).max(axis=0)) > board.field.room for view in seen)
    for words, colour, dash in _lines(panels, edged):
        x, y = sketch.entry(top, words)
        sketch.path([(x - 6, y), (x + 6, y)], colour, 0.9, dash)
    for kind in dict.fromkeys(each.kind for panel in panels for each in panel.areas):
        sketch.dot(*sketch.entry(top, f"{_WHOSE[kind]} area"), 4, _tint(kind), TOKEN_COLOURS[kind][1])
    if any(panel.fallen for panel in panels):
        _cross(sketch, *sketch.entry(top, "fell earlier"), RULE)
    if any(each.label.startswith(UP) for panel in panels for each in panel.tokens):
        sketch.words(*sketch.entry(top, "feet up"), UP, "center")
    return sketch.drawing(caption, top)


def _lines(panels: Sequence[Panel], edged: bool) -> Iterator[tuple[str, str, str | None]]:
    for kind in dict.fromkeys(each.kind for panel in panels for each in panel.paths):
        yield f"{_WHOSE[kind]} move", TOKEN_COLOURS[kind][1], _DASHES[kind]
    if any(0 < len(panel.shots) <= MOST_SHOTS for panel in panels):
        yield "an attack from afar", MUTED, "dotted"
    if edged:
        yield "the edge of the room", MUTED, "densely-dash-dotted"


def _tint(kind: str) -> str:
    return TOKEN_COLOURS[kind][1] + "1a"


def _ring(count: int, start: float = 0) -> Any:
    angles = start + np.linspace(0, 2 * np.pi, count + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _token(sketch: Sketch, x: float, y: float, kind: str, radius: float, absent: bool = False) -> None:
    fill, edge = (WHITE, RULE) if absent else TOKEN_COLOURS[kind]
    if kind in _CORNERS:
        count, start, reach = _CORNERS[kind]
        sketch.path(radius * reach * _ring(count, start) + (x, y), edge, fill=fill)
    else:
        sketch.dot(x, y, radius, fill, edge)


def _cross(sketch: Sketch, x: float, y: float, colour: str) -> None:
    for way in (2, -2):
        sketch.path([(x - 2, y - way), (x + 2, y + way)], colour, 0.8)


class _Ground:
    """One panel, whose `view` is its lower left and upper right corners in feet."""

    def __init__(self, view: Any, width: float, height: float) -> None:
        self.view, self.size, self.sketch = view, (width, height), Sketch()

    def _at(self, feet: Any) -> Any:
        (left, _), (right, top) = self.view
        return (np.array(feet, float) - (left, top)) * (1, -1) * self.size[0] / (right - left)

    def drawn(self, panel: Panel, room: float) -> Sketch:
        sketch = self.sketch
        self._grid()
        sketch.path(self._at(room * _ring(180)), MUTED, 0.9, "densely-dash-dotted")
        for kind, points in panel.areas:
            sketch.path(self._at(points), TOKEN_COLOURS[kind][1] + "99", 0.6, _DASHES[kind], _tint(kind))
        for shot in panel.shots if len(panel.shots) <= MOST_SHOTS else ():
            sketch.path(self._at(shot), MUTED, 0.5, "dotted")
        for spot in panel.fallen:
            x, y = self._at(spot)
            _cross(sketch, x, y, RULE)
        for kind, points in panel.paths:
            (x, y), edge = self._at(points[0]), TOKEN_COLOURS[kind][1]
            sketch.path(self._at(points), edge, 0.8, _DASHES[kind])
            sketch.dot(x, y, 1.3, WHITE, edge)
        low, high = self.view
        self._tokens([each for each in panel.tokens if (low <= each.at).all() and (each.at <= high).all()])
        return sketch

    def _grid(self) -> None:
        width, height = self.size
        step = round_step(np.ptp(self.view[:, 0]) / max(6, width / 50))
        for axis, (low, high) in enumerate(self.view.T):
            for feet in step * np.arange(math.ceil(low / step), math.floor(high / step) + 1):
                (x, y), text = self._at((feet, feet)), f"{feet + 0.0:,.0f}".replace("-", "−")
                self.sketch.path([(0, y), (width, y)] if axis else [(x, 0), (x, height)], FAINT, 0.5)
                if axis and 4 < y < height - 12:
                    self.sketch.words(2, y, text, colour=MUTED, size=_SMALL)
                elif not axis and 10 < x < width - 10:
                    self.sketch.words(x, height - 5, text, "center", MUTED, size=_SMALL)

    def _tokens(self, tokens: Sequence[Token]) -> None:
        """One that is moved out of another's way points to its place."""
        sketch, half = self.sketch, _TOKEN + 0.7
        for each in (each for each in tokens if not each.tag):
            x, y = self._at(each.at)
            if each.label == "out":
                _cross(sketch, x, y, INK)
            else:
                _token(sketch, x, y, each.kind, 1.9, each.absent)
        tagged = sorted((each for each in tokens if each.tag), key=lambda each: each.absent)
        spots = self._at(np.reshape([each.at for each in tagged], (-1, 2)))
        wides = [max(half, text_width(each.label, _SMALL, True) / 2 + 0.7) for each in tagged]
        boxes = [
            np.array([[-wide, -half - (_SMALL + 0.5) * bool(each.label)], [wide, half]])
            for each, wide in zip(tagged, wides, strict=True)
        ]
        places = apart(spots, boxes, self.size)
        for spot, place in zip(spots, places, strict=True):
            if math.dist(spot, place) > _TOKEN:
                sketch.path([spot, place], INK, 0.35)
                sketch.dot(spot[0], spot[1], 0.8, INK)
        for each, (x, y) in zip(tagged, places, strict=True):
            _token(sketch, x, y, each.kind, _TOKEN, each.absent)
            ink = MUTED if each.absent else INK if is_light(channels(TOKEN_COLOURS[each.kind][0])) else WHITE
            size = min(_SMALL, (2 * _TOKEN - 1.8) / text_width(each.tag, 1, True))
            sketch.words(x, y, each.tag, "center", ink, True, size)
            if each.label:
                sketch.words(x, y - half - _SMALL / 2, each.label, "center", bold=each.absent, size=_SMALL)
