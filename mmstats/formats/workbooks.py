"""The cells of xlsx workbooks."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import WorkSheetParser

from mmstats.errors import InputError, quoted
from mmstats.formats.lines import Book, FromAbove, FromLeft, Line, Sheet, Watch
from mmstats.input_files import check_bytes

# A tiny file can place a cell thousands of columns away, or merge a whole sheet.
_MAX_CELLS = 10_000_000
_COLUMNS = 16_384


def read_book(data: bytes, watch: Watch) -> Book:
    """The filled rows of each visible sheet, as their numbers and the text of their cells."""
    try:
        check_unpacked(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, which hold no values.
            warnings.filterwarnings("ignore", module="openpyxl")
            with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True)) as book:
                reader = _Reader(watch)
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
    def __init__(self, watch: Watch) -> None:
        self.watch, self.span = watch, 0

    def sheet(self, sheet: Any) -> Sheet:
        lines: list[Line] = []
        blank = set[tuple[int, int]]()
        with _parser(sheet, results=True) as parser:
            for number, cells in parser.parse():
                # A formula whose result is empty text has a type; one that was never worked out has none.
                blank.update(
                    _place(cell) for cell in cells if (cell["value"], cell["data_type"]) == (None, "n")
                )
                texts = {cell["column"]: _text(cell["value"]) for cell in cells}
                width = max((column for column, text in texts.items() if text), default=0)
                self._spend(width + 1)
                if width:
                    lines.append((number, [texts.get(column + 1, "") for column in range(width)]))
                    self.watch(lines)
        if blank:
            _refuse_unworked(sheet, blank)
        lines.sort(key=lambda line: line[0])
        numbers = [number for number, _ in lines]
        for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
            covered = lines[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
            self._spend(len(covered) * area.max_col)
            if covered and covered[0][0] == area.min_row:
                _spread(covered, area.min_col - 1, area.max_col)
        rows = frozenset(int(row) for row, marks in parser.row_dimensions.items() if _is_hidden(marks))
        columns = set[int]()
        for marks in filter(_is_hidden, parser.column_dimensions.values()):
            run = range(int(marks["min"]) - 1, min(int(marks.get("max", marks["min"])), _COLUMNS))
            self._spend(len(run))
            columns.update(run)
        return Sheet(lines, rows, frozenset(columns))

    def _spend(self, cells: int) -> None:
        self.span += cells
        if self.span > _MAX_CELLS:
            raise InputError(
                f"a workbook may span at most {_MAX_CELLS:,} cells. Copy the table to a new one."
            )


@contextmanager
def _parser(sheet: Any, results: bool) -> Iterator[Any]:
    """openpyxl's public reader either leaves out what is merged or hidden, or loads every cell at once."""
    book = sheet.parent
    with sheet._get_source() as source:
        yield WorkSheetParser(
            source, sheet._shared_strings, results, book.epoch, book._date_formats, book._timedelta_formats
        )


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _place(cell: Mapping[str, Any]) -> tuple[int, int]:
    return cell["row"], cell["column"]


def _is_hidden(marks: Mapping[str, str]) -> bool:
    return marks.get("hidden") in ("1", "true")


def _refuse_unworked(sheet: Any, blank: set[tuple[int, int]]) -> None:
    with _parser(sheet, results=False) as parser:
        for cell in (cell for _, cells in parser.parse() for cell in cells):
            if cell["data_type"] == "f" and _place(cell) in blank:
                raise InputError(
                    f"sheet {quoted(sheet.title)}, cell {get_column_letter(cell['column'])}{cell['row']} "
                    "has a formula with no saved result. Open the workbook in a spreadsheet program and "
                    "save it, or type the value."
                )


def _spread(covered: list[Line], left: int, right: int) -> None:
    """A merged cell's text stands for every cell under it, in the rows that hold anything of their own."""
    if not (text := "".join(covered[0][1][left : left + 1])):
        return
    for below, (_, cells) in enumerate(covered):
        cells += [""] * (right - len(cells))
        cells[left:right] = [FromAbove(text) if below else text, *[FromLeft(text)] * (right - left - 1)]
