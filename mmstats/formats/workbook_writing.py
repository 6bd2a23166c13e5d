"""Tables as the sheets of an xlsx workbook."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import xlsxwriter

from mmstats.errors import InputError, quoted

_LONGEST_CELL = 32_767
_EXACT_BELOW = 10**15


def xlsx_bytes(tables: Mapping[str, Sequence[Sequence[Any]]]) -> bytes:
    """A sheet for each table, whose first row is its header."""
    # Temporary files would break on a full disk, and stay behind after a signal.
    book = xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True})
    styles = {
        (bold, prefixed): book.add_format({"bold": bold, "quote_prefix": prefixed})
        for bold in (False, True)
        for prefixed in (False, True)
    }
    for title, rows in tables.items():
        _fill(book.add_worksheet(title), rows, styles)
    book.close()
    return file.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[Any]], styles: Mapping[tuple[bool, bool], Any]) -> None:
    sheet.freeze_panes(1, int(len(rows[0]) > 1))
    for place, column in enumerate(zip(*rows[:1000], strict=True)):
        widest = max(12 if isinstance(value, float) else len(str(value)) for value in column)
        sheet.set_column(place, place, min(widest + 2, 40))
    for number, row in enumerate(rows):
        for place, value in enumerate(map(_cell, row)):
            if isinstance(value, bool):
                sheet.write_boolean(number, place, value)
            elif not isinstance(value, str):
                sheet.write_number(number, place, value)
            elif value:
                # With the prefix, "=1+1" stays text even when someone edits it.
                sheet.write_string(number, place, value, styles[not number, value[0] in "=+-@"])


def _cell(value: Any) -> str | float:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    # A spreadsheet has no infinity, and would round a long seed.
    if isinstance(value, int | float) and abs(value) < (_EXACT_BELOW if isinstance(value, int) else math.inf):
        return value
    text = str(value).encode(errors="replace").decode()  # Half a surrogate pair has no encoding.
    if len(text) > _LONGEST_CELL:
        raise InputError(f"{quoted(text)} is more than a workbook's cell holds. Save it as .csv.")
    return text
