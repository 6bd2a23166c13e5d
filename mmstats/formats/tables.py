"""Rows under a header, from CSV or xlsx as people save them."""

import csv
import difflib
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from mmstats.characters.registry import RANKED_POWERS
from mmstats.errors import InputError, at, fold, quoted
from mmstats.formats.lines import Book, FromAbove, FromLeft, Line, Sheet, Watch
from mmstats.formats.room import FOR_A_FILE, Room
from mmstats.formats.spreadsheets import unguarded
from mmstats.rules.field import SHAPES

HEADER_WITHIN = 50
TOTALS = ("total", "totals", "grandtotal", "sum")
UNKNOWN_COLUMNS = "Unknown columns, not read: "
_FIRST_POWERS = {
    *("protection", "sustained_protection", "regeneration", "healing", "flight", "insubstantial"),
    *("impervious", "impervious_fortitude", "impervious_will"),
}
EVERYDAY_WORDS = {
    **{name: "no rank" for name in RANKED_POWERS if name not in _FIRST_POWERS},
    **dict.fromkeys(("selective", "reflect", "in_favored_environment"), "neither yes nor no"),
    "at": 'no place in feet, such as "[-30, 15]"',
    "reach": "no length in feet",
    "shape": f"none of {', '.join(SHAPES)}",
    "obscures": "neither partial nor total",
    "weaknesses": "no list of descriptors",
}
"""Headers that the first release ignored, and what a note says of a cell that cannot be read.

Neither their cells nor a header like them may stop a file.
"""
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
    label: str = ""
    """The last row above it that held nothing but one of the caller's labels."""


def read_rows(
    source: str | bytes,
    headers: Mapping[str, str],
    labels: Collection[str] = (),
    room: Room = FOR_A_FILE,
) -> list[Row]:
    """The rows of CSV's text, or of a workbook's bytes. Errors name the row, but not the file.

    `headers` maps each accepted header to its column's name. They and `labels` match in any case or spacing.
    """
    known, is_workbook = _folded(headers), isinstance(source, bytes)

    def watch(lines: list[Line]) -> None:
        # At worst, each character comes with a label and a header of its own.
        if len(lines) == HEADER_WITHIN + 3 * room.most + 2 and _header(lines, known)[0] > is_workbook:
            raise room.refusal()

    if isinstance(source, bytes):
        from mmstats.formats.workbooks import read_book

        book = read_book(source, watch)
    else:
        book = Book({"": Sheet(_csv_lines(source, known, watch))})
    sheets = {name: sheet for name, sheet in book.sheets.items() if sheet.lines}
    starts = {name: _header(sheet.lines, known) for name, sheet in sheets.items()}
    # Beside a real table, a sheet with one stray word such as "Notes" is no table.
    least = 2 if any(score > 1 for score, _ in starts.values()) else 1
    skipped = [name for name, (score, _) in starts.items() if score < least]
    notes = [f"The hidden sheet {quoted(name)} was not read." for name in book.hidden[:5]]
    if len(skipped) == len(sheets):
        example = ", ".join(islice(dict.fromkeys(headers.values()), 8))
        advice = " ".join([f"One row must name the columns, such as {example}.", *notes])
        raise InputError(f"no header row in the first {HEADER_WITHIN} rows. {advice}")
    notes += [f"The sheet {quoted(name)} has no header row and was not read." for name in skipped[:5]]
    rows = [
        row._replace(notes=(*row.notes, *notes))
        for name, sheet in sheets.items()
        if name not in skipped
        for row in _rows(name, sheet, starts[name][1], known, labels)
    ]
    room.check(len(rows))
    return rows


def opening_header(text: str, headers: Mapping[str, str]) -> set[str]:
    """The columns that a text names, if it opens as CSV does: with a header, under nothing but titles."""
    known = _folded(headers)
    lines = list(islice(_split(text, _delimiter(text, known), strict=False), HEADER_WITHIN))
    score, start = _header(lines, known)
    titles = all(_lone(cells) and not re.search(r"(?i)\bpl ?\d", _lone(cells)) for _, cells in lines[:start])
    # Markdown's tables, which stat blocks use, have dashes under the header.
    ruled = any("--" in "".join(cells) for _, cells in lines[start + 1 : start + 2])
    if not score or not titles or ruled:
        return set()
    return {known[word] for word in map(fold, lines[start][1]) if word in known}


def _folded(headers: Mapping[str, str]) -> dict[str, str]:
    return {fold(header): name for header, name in headers.items()}


def whole_in(cell: str) -> int | str:
    """The number in a cell such as "+6", "8.0" or "−1"; other text as it is, for the caller to judge."""
    plain = " ".join(cell.translate(_MINUS).split())
    found = _WHOLE.fullmatch(str(float(plain)) if _EXPONENT.fullmatch(plain) else plain)
    return int(found[1] + found[2]) if found else cell


def _csv_lines(text: str, known: Mapping[str, str], watch: Watch) -> list[Line]:
    lines: list[Line] = []
    for line in _split(text, _delimiter(text, known), strict=True):
        lines.append(line)
        watch(lines)
    return lines


def _delimiter(text: str, known: Mapping[str, str]) -> str:
    return max(
        _DELIMITERS,
        key=lambda mark: _header(list(islice(_split(text, mark, False), HEADER_WITHIN)), known)[0],
    )


def _split(text: str, delimiter: str, strict: bool) -> Iterator[Line]:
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


def _header(lines: Sequence[Line], known: Mapping[str, str]) -> tuple[int, int]:
    """The most known headers in one row, and the first row that has so many."""
    scores = [len(known.keys() & map(fold, cells)) for _, cells in lines[:HEADER_WITHIN]] or [0]
    return max(scores), scores.index(max(scores))


def _rows(
    title: str, sheet: Sheet, start: int, known: Mapping[str, str], labels: Collection[str]
) -> Iterator[Row]:
    prefix = f"sheet {quoted(title)}, row" if title else "row"
    (first, typed), body = sheet.lines[start], sheet.lines[start + 1 :]
    header = ["" if isinstance(cell, FromLeft) else cell for cell in typed]
    with at(f"{prefix} {first}"):
        names = _columns(header, known)

    def label_in(cells: Sequence[str]) -> str:
        """An unknown column, such as one that numbers the rows, may be filled beside it."""
        lone = _lone(cells) or _lone([cell for place, cell in enumerate(cells) if place in names])
        return lone if fold(lone) in labels else ""

    label = ""
    # Above the header, a label is only a title unless others follow.
    if any(label_in(cells) for _, cells in body):
        above = [_lone(cells) for _, cells in sheet.lines[:start]]
        label = next((each for each in reversed(above) if fold(each) in labels), "")
    for number, cells in body[: -1 if _ends_in_totals(body) else None]:
        if cells == typed:
            continue
        if found := label_in(cells):
            label = found
            continue
        if not title and any(cells[len(header) :]):
            raise InputError(
                f"row {number} has {len(cells)} cells under {len(header)} headers; the first too many is "
                f"{quoted(next(filter(None, cells[len(header) :])))}. Put quotation marks around a cell "
                "that holds the separator."
            )
        filled, unread, notes, lone = {}, [], [], _lone(cells)
        for place, cell in enumerate(cells):
            if not cell or (isinstance(cell, FromLeft) and (lone or place not in names)):
                continue
            if place in names:
                filled[names[place]] = str(cell).replace("\xa0", " ")
                if place in sheet.hidden_columns:
                    notes.append(f"The column {quoted(header[place])} is hidden, and was read.")
                if names[place] == "name" and isinstance(cell, FromAbove):
                    notes.append(
                        f"Row {number} shares a merged name, and was read as a character of its own."
                    )
            else:
                titled = place < len(header) and header[place]
                unread.append(quoted(header[place]) if titled else f"column {place + 1} (no header)")
        if not filled:
            raise InputError(
                f"{prefix} {number} has {quoted(next(filter(None, cells)))} and nothing in a known column. "
                "Fill it in or delete it."
            )
        if unread:
            notes.append(f"{UNKNOWN_COLUMNS}{', '.join(unread)}.")
        if number in sheet.hidden_rows:
            notes.append(f"Row {number} is hidden, and was read. Delete it to leave it out.")
        yield Row(f"{prefix} {number}", filled, tuple(notes), label)


def _lone(cells: Sequence[str]) -> str:
    """The text of a row that has only one."""
    own = [cell for cell in cells if cell and not isinstance(cell, FromLeft)]
    return str(own[0]) if len(own) == 1 else ""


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
    likely = [each for each in known if len(each) > 3 and each not in EVERYDAY_WORDS]
    for near in difflib.get_close_matches(typed, likely, cutoff=0.75):
        likeness = difflib.SequenceMatcher(None, typed, near).ratio()
        one_wrong = len(typed) == len(near) and typed[0] == near[0] and likeness >= 0.8
        if likeness >= 0.85 or one_wrong or sorted(typed) == sorted(near):
            return known[near]
    return None
