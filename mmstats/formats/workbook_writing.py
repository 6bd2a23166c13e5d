"""Tables as the sheets of an xlsx workbook."""

import io
import math
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from mmstats.errors import InputError, quoted

_LONGEST_CELL = 32_767
_EXACT_BELOW = 10**15
# What XML cannot hold, and what a spreadsheet would take for the escape of such a character.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _FromMemory(ExcelWriter):
    """openpyxl keeps each sheet in a temporary file, which a full disk breaks and a signal leaves behind."""

    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing, ws._rels = SpreadsheetDrawing(), ws._writer._rels
        self._archive.writestr(ws.path[1:], ws._writer.read())
        self.manifest.append(ws)


def xlsx_bytes(tables: Mapping[str, Sequence[Sequence[Any]]]) -> bytes:
    """A sheet for each table, whose first row is its header."""
    book = openpyxl.Workbook(write_only=True)
    for title, rows in tables.items():
        _fill(book.create_sheet(title), rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        _FromMemory(book, archive).save()
    return file.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[Any]]) -> None:
    sheet.freeze_panes = "B2" if len(rows[0]) > 1 else "A2"
    for place, column in enumerate(zip(*rows[:1000], strict=True), 1):
        widest = max(12 if isinstance(value, float) else len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(widest + 2, 40)
    sheet._writer = WorksheetWriter(sheet, io.BytesIO())
    sheet._writer.write_top()
    try:
        for number, row in enumerate(rows):
            sheet.append([_cell(sheet, value, bold=not number) for value in row])
    finally:
        sheet.close()


def _cell(sheet: Any, value: Any, bold: bool) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or value == "" or (isinstance(value, float) and math.isnan(value)):
        return None
    # A spreadsheet has no infinity, and would round a long seed.
    if isinstance(value, int | float) and abs(value) < (_EXACT_BELOW if isinstance(value, int) else math.inf):
        return value
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    if len(text) > _LONGEST_CELL:
        raise InputError(f"{quoted(text)} is more than a workbook's cell holds. Save it as .csv.")
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # Or "=1+1" would be a formula, and "#N/A" an error.
    if text[0] in "=+-@":
        cell.quotePrefix = True  # It then stays text when someone edits it.
    if bold:
        cell.font = Font(bold=True)
    return cell
