"""Loading and saving, and which reader a file goes to."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.notes import noted
from mmstats.errors import InputError, at, quoted
from mmstats.formats.contents import Contents
from mmstats.formats.output import ending_of, write_whole
from mmstats.formats.recognition import is_toml, read_sheet, refuse_documents
from mmstats.formats.rosters import read_roster, roster_rows
from mmstats.formats.spreadsheets import csv_bytes, csv_pieces, frame_of, result_workbook, utf8
from mmstats.formats.toml_files import read_toml, toml_bytes
from mmstats.frames import Frame
from mmstats.input_files import STANDARD_INPUT, check_bytes, check_characters, read_bytes
from mmstats.vers import Figured

MAX_DEPTH = 20
_ROSTERS = (".csv", ".tsv", ".xlsx")
_LEFT_BY_WINDOWS = ("thumbs.db", "desktop.ini")


class Tabular(Protocol):
    """A result or a replay, which belong to layers above this one."""

    @property
    def _frame(self) -> Frame: ...


def load_characters(path: str | os.PathLike[str]) -> list[Character]:
    """The characters in a file of any supported format, in a folder of them, or on standard input ("-").

    An encounter gives its heroes, then its villains.
    """
    found = _Loader().read(_path(path))
    if found.is_encounter:
        return list(found.characters)
    return found.without_settings(found.characters, Path(path).name)


def load_either(path: str | os.PathLike[str]) -> Encounter | list[Character]:
    """The encounter in a file if it holds one, and otherwise its characters."""
    found = _Loader().read(_path(path))
    if not found.is_encounter:
        return found.without_settings(found.characters, Path(path).name)
    with at(_named(path)):
        return found.encounter()


def load_encounter(path: str | os.PathLike[str]) -> Encounter:
    """The encounter in a TOML file, or in a roster with a side column."""
    found = _Loader().read(_path(path))
    with at(_named(path)):
        return found.encounter()


def save(
    subject: Encounter | Character | Iterable[Character] | Tabular | Figured, path: str | os.PathLike[str]
) -> None:
    """Write an encounter or characters as .toml, .csv or .xlsx, or any result as .csv or .xlsx.

    The file appears whole or not at all, and encounters and characters load back equal. A roster holds
    an encounter's sides only, so one with a name, rules, tactics or surprise must be saved as TOML.
    """
    if isinstance(subject, Figured) or hasattr(type(subject), "_frame"):
        _save_result(subject, _path(path))
        return
    ending = ending_of(_path(path), (".toml", ".csv", ".xlsx"))
    with at(f"cannot write {path}"):
        data = _written(subject if isinstance(subject, Encounter) else _characters(subject), ending)
        check_bytes(len(data))
    write_whole(path, [data])


def _save_result(result: Any, path: Path) -> None:
    ending = ending_of(path, (".csv", ".xlsx"), "a result's file")
    notes = []
    if isinstance(result, Figured):
        table = frame_of([list(result.to_dict()), list(result.to_dict().values())])
    elif hasattr(result, "_flat"):
        table, notes = result._flat(), result._cautions()
    else:
        table = result._frame
    write_whole(path, map(utf8, csv_pieces(table)) if ending == ".csv" else [result_workbook(table, notes)])


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise InputError(f"path must be the name of a file, not {quoted(path)}.")
    return Path(path)


def _characters(subject: object) -> list[Character]:
    items: list[Any] = list(subject) if isinstance(subject, Iterable) else [subject]
    if not items or not all(isinstance(each, Character) for each in items):
        raise InputError(
            f"give an Encounter, a Character or a list of characters, or a result; not {quoted(subject)}."
        )
    check_characters(len(items))
    return items


def _written(subject: Encounter | Sequence[Character], ending: str) -> bytes:
    if ending == ".toml":
        return toml_bytes(subject)
    if ending == ".csv":
        return csv_bytes(roster_rows(subject))
    from mmstats.formats.workbook_writing import xlsx_bytes
    from mmstats.formats.workbooks import check_unpacked

    data = xlsx_bytes({"Roster": roster_rows(subject)})
    check_unpacked(data)
    return data


def _named(path: str | os.PathLike[str]) -> str:
    return "standard input" if Path(path) == STANDARD_INPUT else str(path)


def _is_folder(path: Path) -> bool:
    return path != STANDARD_INPUT and os.path.isdir(path)


class _Loader:
    """One load. Each file is read once, however often it is included."""

    def __init__(self) -> None:
        self.done: dict[str, Contents] = {}
        self.reading: list[str] = []
        self.included = 0

    def read(self, path: Path) -> Contents:
        real = str(path) if path == STANDARD_INPUT else os.path.realpath(path)
        if real in self.reading:
            circle = [Path(each).name for each in [*self.reading[self.reading.index(real) :], real]]
            raise InputError(f"files may not include each other: {' includes '.join(circle)}.")
        if len(self.reading) > MAX_DEPTH:
            raise InputError(f"files may include one another at most {MAX_DEPTH} deep.")
        if real not in self.done:
            self.reading.append(real)
            with at(_named(path)):
                try:
                    self.done[real] = self._folder(path) if _is_folder(path) else self._file(path)
                except RecursionError:
                    raise InputError("its lists or tables are nested too deeply.") from None
                if not self.done[real].characters:
                    raise InputError("it holds no characters.")
            self.reading.pop()
        return self.done[real]

    def _file(self, path: Path) -> Contents:
        data, ending = read_bytes(path), path.suffix.lower()
        if ending in _ROSTERS:
            return read_roster(path)
        if ending == ".toml" or is_toml(data):
            refuse_documents(data)
            return read_toml(path, self.include)
        return Contents(read_sheet(data, path))

    def _folder(self, folder: Path) -> Contents:
        try:
            paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}.") from None
        characters, passed = list[Character](), []
        for path in paths:
            if path.name.startswith((".", "~$")) or path.name.lower() in _LEFT_BY_WINDOWS or _is_folder(path):
                passed.append(path.name)
                continue
            found = self.include(path)
            if found.is_encounter:
                raise InputError(f"{path.name} is an encounter. Give it by itself, or name the sheets.")
            characters += found.without_settings(found.characters, path.name)
        note = f"Hidden files and folders within the folder were not read: {', '.join(passed)}."
        return Contents(noted(characters, [note] * bool(passed)))

    def include(self, path: Path) -> Contents:
        # Only the user can ask for standard input; a file cannot.
        found = self.read(path.absolute() if path == STANDARD_INPUT else _path(path))
        self.included += len(found.characters)
        check_characters(self.included)
        return found
