"""Rows under a header, from CSV or xlsx as people save them."""

import csv
import difflib
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mmstats.errors import InputError, at, fold, quoted
from mmstats.formats.output import ending_of
from mmstats.formats.spreadsheets import unguarded
from mmstats.input_files import read_text

Line = tuple[int, list[str]]
"""A row's number and its cells."""
HEADER_WITHIN = 50
TOTALS = ("total", "totals", "grandtotal", "sum")
_DELIMITERS = ",;\t|"
_WHOLE = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,](?!000$)0*)?")
_EXPONENT = re.compile(r"[+-]?\d(\.\d{1,15})?[eE]\+?0?\d")
_MINUS = str.maketrans("−–‑‒—", "-----")


class Row(NamedTuple):
    """One row. `place` is such as "row 7"; `cells` has the text of each filled cell by column name."""

    place: str
    cells: dict[str, str]
    notes: tuple[str, ...]
    """What was not read, to be passed on to the user."""


def read_rows(path: str | Path, headers: Mapping[str, str]) -> list[Row]:
    """The rows of a .csv, .tsv or .xlsx file. `headers` maps each accepted header to its column's name.

    Headers match in any case or spacing. Errors name the row; wrap the call in `at(path)` to name the file.
    """
    known = {fold(header): name for header, name in headers.items()}
    if ending_of(path, (".csv", ".tsv", ".xlsx")) == ".xlsx":
        from mmstats.formats.workbooks import read_sheets

        sheets = {name: lines for name, lines in read_sheets(Path(path)).items() if lines}
    else:
        sheets = {"": _csv_lines(read_text(Path(path)), known)}
    starts = {name: _header(lines, known) for name, lines in sheets.items()}
    # Beside a real table, a sheet with one stray word such as "Notes" is no table.
    least = 2 if any(score > 1 for score, _ in starts.values()) else 1
    skipped = [name for name, (score, _) in starts.items() if score < least]
    if len(skipped) == len(sheets):
        raise InputError(
            f"no header row in the first {HEADER_WITHIN} rows. One row must name the columns, such as "
            f"{', '.join(islice(dict.fromkeys(headers.values()), 8))}."
        )
    notes = tuple(f"The sheet {quoted(name)} has no header row and was not read." for name in skipped[:5])
    return [
        row
        for name, lines in sheets.items()
        if name not in skipped
        for row in _rows(name, lines[starts[name][1] :], known, notes)
    ]


def whole_in(cell: str) -> int | str:
    """The number in a cell such as "+6", "8.0" or "−1"; other text as it is, for the caller to judge."""
    plain = " ".join(cell.translate(_MINUS).split())
    found = _WHOLE.fullmatch(str(float(plain)) if _EXPONENT.fullmatch(plain) else plain)
    return int(found[1] + found[2]) if found else cell


def _csv_lines(text: str, known: Mapping[str, str]) -> list[Line]:
    def split(delimiter: str, strict: bool) -> Iterator[Line]:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
        )
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                cells = [unguarded(cell.strip()) for cell in cells]
                if any(cells):
                    yield number, cells
        except csv.Error as error:
            if strict:
                raise InputError(
                    f"row {number + 1}: {error}. A cell that opens with a quotation mark must end with one."
                ) from None

    best = max(
        _DELIMITERS, key=lambda mark: _header(list(islice(split(mark, False), HEADER_WITHIN)), known)[0]
    )
    return list(split(best, True))


def _header(lines: Sequence[Line], known: Mapping[str, str]) -> tuple[int, int]:
    """The most known headers in one row, and the first row that has so many."""
    scores = [len(known.keys() & map(fold, cells)) for _, cells in lines[:HEADER_WITHIN]] or [0]
    return max(scores), scores.index(max(scores))


def _rows(
    sheet: str, lines: Sequence[Line], known: Mapping[str, str], notes: tuple[str, ...]
) -> Iterator[Row]:
    prefix = f"sheet {quoted(sheet)}, row" if sheet else "row"
    start, header = lines[0]
    with at(f"{prefix} {start}"):
        names = _columns(header, known)
    for number, cells in lines[1 : -1 if _ends_in_totals(lines[1:]) else None]:
        if cells == header:
            continue
        if not sheet and any(cells[len(header) :]):
            raise InputError(
                f"row {number} has {len(cells)} cells under {len(header)} headers; the first too many is "
                f"{quoted(next(filter(None, cells[len(header) :])))}. Put quotation marks around a cell "
                "that holds the separator."
            )
        filled, unread = {}, []
        for place, cell in enumerate(cells):
            if cell and place in names:
                filled[names[place]] = cell.replace("\xa0", " ")
            elif cell:
                titled = place < len(header) and header[place]
                unread.append(quoted(header[place]) if titled else f"column {place + 1} (no header)")
        if not filled:
            raise InputError(
                f"{prefix} {number} has {quoted(next(filter(None, cells)))} and nothing in a known column. "
                "Fill it in or delete it."
            )
        own = (f"Unknown columns, not read: {', '.join(unread)}.",) if unread else ()
        yield Row(f"{prefix} {number}", filled, own + notes)


def _ends_in_totals(lines: Sequence[Line]) -> bool:
    """Whether the last row is labelled as a total, and does add up a column."""
    if len(lines) < 2 or fold(next(filter(None, lines[-1][1]))) not in TOTALS:
        return False
    sums = Counter[int]()
    for _, cells in lines[:-1]:
        sums.update({place: each for place, each in enumerate(map(whole_in, cells)) if isinstance(each, int)})
    return any(sums.get(place) == whole_in(cell) for place, cell in enumerate(lines[-1][1]))


def _columns(header: Sequence[str], known: Mapping[str, str]) -> dict[int, str]:
    places: dict[str, int] = {}
    for place, typed in enumerate(header):
        if name := known.get(fold(typed)):
            if name in places:
                raise InputError(
                    f"the columns {quoted(header[places[name]])} and {quoted(typed)} both give {name}. "
                    "Keep one."
                )
            places[name] = place
        elif meant := _slip_for(fold(typed), known):
            raise InputError(f"unknown column {quoted(typed)}. Did you mean {meant!r}? If not, rename it.")
    return {place: name for name, place in places.items()}


def _slip_for(typed: str, known: Mapping[str, str]) -> str | None:
    """The column that a header misspells. "Country" is no slip for count, nor "Attack 2" for attack."""
    if not 3 <= len(typed) <= 40 or not typed.isalpha():
        return None
    for near in difflib.get_close_matches(typed, [each for each in known if len(each) > 3], cutoff=0.75):
        likeness = difflib.SequenceMatcher(None, typed, near).ratio()
        one_wrong = len(typed) == len(near) and typed[0] == near[0] and likeness >= 0.8
        if likeness >= 0.85 or one_wrong or sorted(typed) == sorted(near):
            return known[near]
    return None
