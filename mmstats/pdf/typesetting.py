"""From a document to the bytes of a PDF.

Text reaches the template as JSON, so nothing in a name is ever read as markup.
"""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from mmstats import __version__
from mmstats.colours import BLUES, shade
from mmstats.display import Bullets, Table
from mmstats.pdf.blocks import Columns, Document, Figure, FinePrint, Piece, Shaded
from mmstats.pdf.lettering import FONTS, advances
from mmstats.pdf.papers import PAPERS

_LINE = 100
"""About how many digits of table type fit across the page."""
_LONGEST_LABEL, _LONGEST_WORD, _PADDING = 44, 16, 2.4
_MISSING = "\N{REPLACEMENT CHARACTER}"


def _widths(shaded: Shaded, longest_label: int) -> list[float]:
    """What each column needs, in digits. Words wrap, and figures do not."""
    table, widths = shaded.table, []
    for column, title in enumerate(table.header):
        cell = max((len(row[column]) for row in table.rows), default=0)
        word = min(max(map(len, title.split()), default=0), _LONGEST_WORD) * 1.1
        widths.append(max(min(cell, longest_label if column < table.labels else 26), word) + _PADDING)
    if shaded.shares:  # A grid's cells are all of one size.
        least = 12.0 * bool(shaded.remarks)
        widths[table.labels :] = [max([least, *widths[table.labels :]])] * (len(widths) - table.labels)
    return widths


def _fitted(shaded: Shaded, columns: Sequence[int]) -> list[float]:
    """Labels wrap only as far as the figures make them."""
    least, most = (
        [widths[at] for at in columns]
        for widths in (_widths(shaded, _LONGEST_WORD), _widths(shaded, _LONGEST_LABEL))
    )
    share = min(max((_LINE - sum(least)) / (sum(most) - sum(least) or 1), 0), 1)
    return [low + share * (high - low) for low, high in zip(least, most, strict=True)]


def _parts(shaded: Shaded) -> Iterator[list[int]]:
    """A table that is too wide goes on below itself, with its labels repeated."""
    table, widths = shaded.table, _widths(shaded, _LONGEST_WORD)
    labels = list(range(table.labels))
    figures, room = widths[table.labels :], max(_LINE - sum(widths[: table.labels]), _LINE / 3)
    count = 1
    while True:
        size = -(-len(figures) // count) or 1
        starts = range(table.labels, max(len(widths), table.labels + 1), size)
        if size == 1 or all(sum(widths[start : start + size]) <= room for start in starts):
            yield from (labels + list(range(start, min(start + size, len(widths)))) for start in starts)
            return
        count += 1


class _Pages:
    """The template's data, with each chart saved in a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.figures = folder, list[tuple[Figure, dict[str, Any]]]()

    def blocks(self, pieces: Sequence[Piece]) -> list[dict[str, Any]]:
        return [block for piece in pieces for block in self._blocks(piece)]

    def _blocks(self, piece: Piece) -> Iterator[dict[str, Any]]:
        if isinstance(piece, str):
            yield {"kind": "Paragraph", "text": piece}
        elif isinstance(piece, Table):
            yield from self._tables(Shaded(piece, ()))
        elif isinstance(piece, Shaded):
            yield from self._tables(piece)
        elif isinstance(piece, Figure):
            block = {"kind": "Figure", "page": len(self.figures) + 1, "description": piece.description}
            block["caption"] = piece.description if piece.captioned else ""
            self.figures.append((piece, block))
            yield block
        elif isinstance(piece, FinePrint):
            yield {"kind": "FinePrint", "blocks": self.blocks(piece.pieces)}
        elif isinstance(piece, Columns):
            yield {
                "kind": "Columns",
                "compact": piece.compact,
                "columns": list(map(self.blocks, piece.columns)),
            }
        elif not isinstance(piece, Bullets) or piece.items:
            yield {"kind": type(piece).__name__} | asdict(piece)

    def _tables(self, shaded: Shaded) -> Iterator[dict[str, Any]]:
        table, shares = shaded.table, shaded.shares

        def tint(row: int, column: int) -> str | None:
            share = shares[row][column - table.labels] if shares and column >= table.labels else None
            return None if share is None or share != share else shade(BLUES, 0.55 * share)

        for columns in _parts(shaded):
            widths = _fitted(shaded, columns)
            lines = sum(
                max(len(row[at]) // width for at, width in zip(columns, widths, strict=True)) + 1
                for row in table.rows
            )
            yield {
                "kind": "Table",
                "labels": table.labels,
                "shaded": bool(shares),
                "widths": widths,
                "headings": list(shaded.headings),
                "long": len(table.rows) > 16 or lines + len(shaded.remarks) > 22,
                "remarks": [
                    [row[at - table.labels] for at in columns[table.labels :]] for row in shaded.remarks
                ],
                "header": [table.header[at] for at in columns],
                "rows": [
                    [[row[at], tint(line, at)] for at in columns] for line, row in enumerate(table.rows)
                ],
            }

    def draw(self) -> None:
        if not self.figures:
            return
        from mmstats.pdf.figures import save_figures  # Only these need matplotlib.

        sizes = save_figures([piece for piece, _ in self.figures], self.folder / "charts.pdf")
        for (_, block), size in zip(self.figures, sizes, strict=True):
            block["width"], block["height"] = size


def _printable(value: Any, missing: dict[str, None]) -> Any:
    """typst drops a character that no font has without a word, so it is marked and noted."""
    if isinstance(value, dict):
        return {key: _printable(item, missing) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(item, missing) for item in value]
    if not isinstance(value, str):
        return value
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", value)
    if text.isascii():
        return text
    missing.update(dict.fromkeys(letter for letter in text if letter not in advances()))
    return "".join(_MISSING if letter in missing else letter for letter in text)


def _folder() -> TemporaryDirectory[str]:
    # Windows cannot delete a file that typst or a virus scanner still has open.
    return TemporaryDirectory(ignore_cleanup_errors=True)


def _compiled(template: str, data: dict[str, Any], paper: str, folder: Path) -> tuple[bytes, list[str]]:
    missing = dict[str, None]()
    data = data | {"paper": PAPERS[paper], "maker": f"mmstats {__version__}"}
    (folder / "data.json").write_text(json.dumps(_printable(data, missing)), encoding="utf-8")
    shutil.copyfile(Path(__file__).with_name(template), folder / template)
    pdf = typst.compile(
        str(folder / template), root=str(folder), font_paths=[str(FONTS)], ignore_system_fonts=True
    )
    return pdf, list(missing)


def fill_in(template: str, data: dict[str, Any], paper: str) -> tuple[bytes, list[str]]:
    """As `typeset`, for another template of this folder. Its data.json also holds `paper` and `maker`."""
    with _folder() as name:
        return _compiled(template, data, paper, Path(name))


def typeset(document: Document, paper: str) -> tuple[bytes, list[str]]:
    """The PDF, and the characters in it that the fonts lack."""
    with _folder() as name:
        pages = _Pages(Path(name))
        data = {key: getattr(document, key) for key in ("kind", "title", "subtitle", "cover", "answer")}
        data["blocks"] = pages.blocks(document.pieces)
        pages.draw()
        return _compiled("report.typ", data, paper, pages.folder)
