"""The cells of xlsx workbooks."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from contextlib import closing
from typing import Any

import openpyxl

from mmstats.errors import InputError, quoted
from mmstats.formats.lines import Book, FromAbove, FromLeft, Line, Sheet, Watch
from mmstats.formats.workbook_layouts import read_layout, sheet_parts
from mmstats.input_files import check_bytes

# A tiny file can place a cell thousands of columns away, or merge a whole sheet.
_MAX_CELLS = 10_000_000


def read_book(data: bytes, watch: Watch) -> Book:
    """The filled rows of each visible sheet, as their numbers and the text of their cells."""
    try:
        check_unpacked(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, which hold no values.
            warnings.filterwarnings("ignore", module="openpyxl")
            with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
                reader = _Reader(zipfile.ZipFile(io.BytesIO(data)), watch)
                shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                hidden = tuple(sheet.title for sheet in book.worksheets if sheet not in shown)
                return Book({sheet.title: reader.sheet(sheet) for sheet in shown}, hidden)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file.
        raise InputError(
            f"this is not an xlsx workbook that can be read ({quoted(str(error))}). "
            "Save it again as .xlsx without a password, or as .csv."
        ) from None


def check_unpacked(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), "an unpacked workbook")


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, watch: Watch) -> None:
        self.archive, self.parts, self.watch, self.span = archive, sheet_parts(archive), watch, 0

    def sheet(self, sheet: Any) -> Sheet:
        lines = self._lines(sheet)
        layout = read_layout(self.archive, self.parts[sheet.title])
        if layout.unworked:
            raise InputError(
                f"sheet {quoted(sheet.title)}, {layout.unworked[0]} has a formula with no saved result. "
                "Open the workbook in a spreadsheet program and save it, or type the value."
            )
        numbers = [number for number, _ in lines]
        for area in layout.merged:
            covered = lines[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
            self._spend(len(covered) * area.max_col)
            if covered and covered[0][0] == area.min_row:
                _spread(covered, area.min_col - 1, area.max_col)
        self._spend(sum(map(len, layout.hidden_columns)))
        return Sheet(lines, frozenset(layout.hidden_rows), frozenset[int]().union(*layout.hidden_columns))

    def _lines(self, sheet: Any) -> list[Line]:
        lines: list[Line] = []
        sheet.reset_dimensions()  # Some programs record a wrong size.
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            self._spend(len(values) + 1)
            texts = ["" if value is None else str(value).strip() for value in values]
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                lines.append((number, texts))
                self.watch(lines)
        return lines

    def _spend(self, cells: int) -> None:
        self.span += cells
        if self.span > _MAX_CELLS:
            raise InputError(
                f"a workbook may span at most {_MAX_CELLS:,} cells. Copy the table to a new one."
            )


def _spread(covered: list[Line], left: int, right: int) -> None:
    """A merged cell's text stands for every cell under it, in the rows that hold anything of their own."""
    if not (text := "".join(covered[0][1][left : left + 1])):
        return
    for below, (_, cells) in enumerate(covered):
        cells += [""] * (right - len(cells))
        cells[left:right] = [FromAbove(text) if below else text, *[FromLeft(text)] * (right - left - 1)]
