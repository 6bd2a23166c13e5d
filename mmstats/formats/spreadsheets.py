"""Writing tables as CSV or xlsx, in which text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from mmstats.errors import InputError
from mmstats.frames import Frame

Rows = Iterable[Sequence[Any]]
"""A header, then the rows under it."""
MOST_CELLS = 2_000_000
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_ROWS_AT_ONCE = 10_000


def kept_as_text(cell: object) -> object:
    """A CSV cell that a spreadsheet cannot take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def utf8(text: str) -> bytes:
    """Half a surrogate pair, which JSON and file names can hold, is no letter and has no encoding."""
    return text.encode(errors="replace")


def csv_bytes(rows: Rows) -> bytes:
    """A roster. It has a byte order mark, without which Excel misreads UTF-8."""
    return utf8("\ufeff" + "".join(_csv_lines((map(kept_as_text, row) for row in rows), "\r\n")))


def csv_pieces(table: Frame) -> Iterator[str]:
    """A result's table, some rows at a time. What is unknown is left blank."""
    yield "".join(_csv_lines([map(kept_as_text, table.names)], "\n"))
    for columns in _batches(table):
        guarded = [map(kept_as_text, cells) if is_text else cells for cells, is_text in columns]
        yield "".join(_csv_lines(zip(*guarded, strict=True), "\n"))


def _csv_lines(rows: Iterable[Iterable[Any]], ending: str) -> list[str]:
    # csv quotes a cell for a line break only if that break is part of its own ending, "\r\n".
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return [line[:-2] + ending for line in lines]


def _batches(table: Frame) -> Iterator[list[tuple[list[Any], bool]]]:
    """Each column's cells as plain values, and whether they may be text."""

    def cells(column: Any) -> tuple[list[Any], bool]:
        if column.dtype.kind == "f":
            return np.where(np.isnan(column), np.array(None), column.astype(object)).tolist(), False
        return column.tolist(), column.dtype.kind in "OU"

    columns = table.arrays()
    for start in range(0, len(table), _ROWS_AT_ONCE):
        yield [cells(column[start : start + _ROWS_AT_ONCE]) for column in columns]


def check_workbook(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"a workbook may hold at most {MOST_CELLS:,} cells, and {rows:,} rows need more. Save it as .csv."
        )


def result_workbook(table: Frame, notes: Sequence[str]) -> bytes:
    from mmstats.formats.workbook_writing import xlsx_bytes

    check_workbook(len(table), len(table.names))
    rows = [row for columns in _batches(table) for row in zip(*(cells for cells, _ in columns), strict=True)]
    remarks = {"Notes": [["note"], *([note] for note in notes)]} if notes else {}
    return xlsx_bytes({"Result": [table.names, *rows], **remarks})


def frame_of(rows: Sequence[Sequence[Any]]) -> Frame:
    """A header and rows as a table, with each value as it is."""
    header, *body = rows
    return Frame({name: np.array([row[place] for row in body], object) for place, name in enumerate(header)})
