"""The cells of xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl

from mmstats.errors import InputError, quoted
from mmstats.input_files import check_bytes, read_bytes

# A tiny file can place a cell millions of rows or thousands of columns away.
_MAX_CELLS = 10_000_000


def read_sheets(path: Path) -> dict[str, list[tuple[int, list[str]]]]:
    """The filled rows of each visible sheet, as their numbers and the text of their cells."""
    data = read_bytes(path)
    try:
        check_unpacked(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, which hold no values.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _sheets(data)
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


def _sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    rows = list(_filled_rows(data, results=False))
    formulas = {
        (sheet, cell.coordinate) for sheet, _, cells in rows for cell in cells if cell.data_type == "f"
    }
    if formulas:
        rows = list(_filled_rows(data, results=True))
        # A formula whose result is empty text has a type; one that was never worked out has none.
        formulas -= {
            (sheet, cell.coordinate)
            for sheet, _, cells in rows
            for cell in cells
            if cell.value is not None or cell.data_type != "n"
        }
    if formulas:
        sheet, cell = min(formulas)
        raise InputError(
            f"sheet {quoted(sheet)}, cell {cell} has a formula with no saved result. "
            "Open the workbook in a spreadsheet program and save it, or type the value."
        )
    sheets: dict[str, list[tuple[int, list[str]]]] = {}
    for sheet, number, cells in rows:
        texts = ["" if cell.value is None else str(cell.value).strip() for cell in cells]
        if any(texts):
            sheets.setdefault(sheet, []).append((number, texts))
    return sheets


def _filled_rows(data: bytes, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    span = 0
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs record a wrong size.
            for number, cells in enumerate(sheet.iter_rows(), 1):
                span += len(cells) + 1
                if span > _MAX_CELLS:
                    raise InputError(
                        f"a workbook may span at most {_MAX_CELLS:,} cells. Copy the table to a new one."
                    )
                if cells:
                    yield sheet.title, number, cells
