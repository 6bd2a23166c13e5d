"""A chart as plain shapes, which the template draws. Places are in points from the top left."""

import math
from collections.abc import Sequence
from typing import Any

from mmstats.colours import INK, RULE
from mmstats.pdf.blocks import Drawing
from mmstats.pdf.lettering import text_width

WIDTH = 480.0
"""That of the text on the narrower paper."""
TYPE = 7.6
_KEY_LINE = 13


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(base * power for base in (1, 2, 5, 10) if base * power >= least)


def _rounded(*numbers: float) -> list[float]:
    return [round(float(each), 2) for each in numbers]


class Sketch:
    def __init__(self) -> None:
        self.shapes: list[dict[str, Any]] = []
        self._key_end: tuple[float, float] | None = None

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None,
        edge: str | None = None,
        radius: float = 0,
    ) -> None:
        look = {"fill": fill, "edge": edge, "thickness": 0.6, "dash": None, "radius": radius}
        self.shapes.append({"shape": "box", "box": _rounded(x, y, width, height)} | look)

    def dot(self, x: float, y: float, radius: float, fill: str | None, edge: str | None = None) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, edge, radius)

    def path(
        self,
        points: Any,
        edge: str | None = RULE,
        thickness: float = 0.6,
        dash: str | None = None,
        fill: str | None = None,
    ) -> None:
        """With a `fill`, it is closed. A `dash` is one of typst's."""
        look = {"fill": fill, "edge": edge, "thickness": thickness, "dash": dash, "closed": fill is not None}
        self.shapes.append({"shape": "path", "points": [_rounded(*each) for each in points]} | look)

    def words(
        self,
        x: float,
        y: float,
        text: str,
        align: str = "left",
        colour: str = INK,
        bold: bool = False,
        size: float = TYPE,
    ) -> None:
        """One line, with its middle at the height `y`."""
        look = {"align": align, "colour": colour, "bold": bold, "size": size}
        self.shapes.append({"shape": "words", "text": text, "x": float(x), "y": float(y)} | look)

    def window(self, x: float, y: float, width: float, height: float, inner: "Sketch") -> None:
        """What of another sketch shows through a rectangle, whose corner is its origin."""
        self.shapes.append({"shape": "window", "box": _rounded(x, y, width, height), "shapes": inner.shapes})

    def entry(self, top: float, text: str, marked: bool = True) -> tuple[float, float]:
        """The next words of a key that starts at `top`. Gives the middle of the room for their mark."""
        x, y = self._key_end or (0, top + _KEY_LINE / 2)
        width = 16 * marked + text_width(text, TYPE)
        if x and x + width > WIDTH:
            x, y = 0, y + _KEY_LINE
        self.words(x + 16 * marked, y, text)
        self._key_end = x + width + 13, y
        return x + 6, y

    def key(self, top: float, entries: Sequence[tuple[str | None, str]]) -> None:
        """Each fill and its words."""
        for fill, text in entries:
            x, y = self.entry(top, text, fill is not None)
            if fill:
                self.box(x - 6, y - 4, 12, 8, fill)

    def drawing(self, caption: str, height: float) -> Drawing:
        """It is higher if its key ends lower."""
        height = max(height, self._key_end[1] + _KEY_LINE / 2) if self._key_end else height
        return Drawing(caption, WIDTH, float(height), self.shapes)
