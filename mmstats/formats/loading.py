"""Which reader a file goes to, and what a folder, an include or FILE#NAME gives."""

import os
import re
from pathlib import Path

from mmstats.characters.character import Character
from mmstats.characters.lineups import distinct_names
from mmstats.characters.notes import noted
from mmstats.errors import InputError, at, choice, quoted
from mmstats.formats.contents import Contents
from mmstats.formats.recognition import (
    is_toml,
    is_workbook,
    read_portfolio,
    read_sheet,
    refuse_documents,
    unfenced,
)
from mmstats.formats.room import FOR_A_FILE, Room
from mmstats.formats.rosters import is_roster, read_roster
from mmstats.formats.toml_files import read_toml
from mmstats.input_files import STANDARD_INPUT, check_characters, decoded, named, read_bytes

MAX_DEPTH = 20
_ROSTERS = (".csv", ".tsv")
_LEFT_BY_WINDOWS = ("thumbs.db", "desktop.ini")


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise InputError(f"path must be the name of a file, not {quoted(path)}.")
    return Path(path)


def file_and_name(path: Path) -> tuple[Path, str]:
    """FILE#NAME in its two parts, either of which may hold a # of its own."""
    text = str(path)
    if "#" in text and not os.path.exists(text):
        for mark in reversed([found.start() for found in re.finditer("#", text[:5000])]):
            if text[:mark].lstrip() == "-":
                return STANDARD_INPUT, text[mark + 1 :]
            if os.path.exists(text[:mark]):
                return Path(text[:mark]), text[mark + 1 :]
    return path, ""


def _is_folder(path: Path) -> bool:
    return path != STANDARD_INPUT and os.path.isdir(path)


def _filled(found: Contents) -> Contents:
    if not found.characters:
        raise InputError("it holds no characters.")
    return found


class Loader:
    """One load. Each file is read once, however often it is included."""

    def __init__(self) -> None:
        self.done: dict[str, Contents] = {}
        self.reading: list[str] = []
        self.included = 0

    def read(self, path: Path, room: Room = FOR_A_FILE) -> Contents:
        path, name = file_and_name(path)
        if not name:
            return self._whole(path, room)
        found = self._whole(path, FOR_A_FILE)
        names = distinct_names([each.name for each in found.characters])
        chosen = found.characters[names.index(choice(f"character in {named(path)}", name, names))]
        return Contents([chosen], settings={} if found.is_encounter else found.settings)

    def _whole(self, path: Path, room: Room) -> Contents:
        real = str(path) if path == STANDARD_INPUT else os.path.realpath(path)
        if real in self.reading:
            circle = [Path(each).name for each in [*self.reading[self.reading.index(real) :], real]]
            raise InputError(f"files may not include each other: {' includes '.join(circle)}.")
        if len(self.reading) > MAX_DEPTH:
            raise InputError(f"files may include one another at most {MAX_DEPTH} deep.")
        if real not in self.done:
            self.reading.append(real)
            with at(named(path)):
                found = (
                    self._folder(path, room) if _is_folder(path) else self.parse(read_bytes(path), path, room)
                )
                self.done[real] = _filled(found)
            self.reading.pop()
        return self.done[real]

    def parse(self, data: bytes, path: Path, room: Room) -> Contents:
        """`path` gives the ending, and the folder of any included files."""
        try:
            return _filled(self._by_format(data, path, room))
        except RecursionError:
            raise InputError("its lists or tables are nested too deeply.") from None

    def _by_format(self, data: bytes, path: Path, room: Room) -> Contents:
        data, ending = unfenced(data), path.suffix.lower()
        if ending == ".xlsx" or is_workbook(data):
            return read_roster(data, room)
        refuse_documents(data)
        if data.startswith((b"PK\3\4", b"PK\5\6")):
            return Contents(read_portfolio(data))
        text = decoded(data, named(path))
        if ending in _ROSTERS:
            return read_roster(text, room)
        if ending == ".toml" or is_toml(data):
            return read_toml(text, path, self.include, room)
        return read_roster(text, room) if is_roster(text[:100_000]) else Contents(read_sheet(text, path))

    def _folder(self, folder: Path, room: Room) -> Contents:
        try:
            paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}.") from None
        characters, passed = list[Character](), []
        for path in paths:
            if path.name.startswith((".", "~$")) or path.name.lower() in _LEFT_BY_WINDOWS or _is_folder(path):
                passed.append(path.name)
                continue
            found = self.include(path, room)
            if found.is_encounter:
                raise InputError(f"{path.name} is an encounter. Give it by itself, or name the sheets.")
            characters += found.taken(None, path.name)
            room.check(len(characters))
        note = f"Hidden files and folders within the folder were not read: {', '.join(passed)}."
        return Contents(noted(characters, [note] * bool(passed)))

    def include(self, path: Path, room: Room) -> Contents:
        # Only the user can ask for standard input; a file cannot.
        piped = file_and_name(checked_path(path))[0] == STANDARD_INPUT
        found = self.read(path.absolute() if piped else path, room)
        self.included += len(found.characters)
        check_characters(self.included)
        return found
