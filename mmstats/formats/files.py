"""Loading and saving."""

import glob
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.errors import InputError, at, choice, quoted
from mmstats.formats.adventure_files import adventure_bytes, read_any
from mmstats.formats.contents import Contents
from mmstats.formats.loading import Loader, checked_path
from mmstats.formats.output import ending_of, write_whole
from mmstats.formats.room import FOR_A_FIGHT, FOR_A_FILE, Room
from mmstats.formats.rosters import roster_rows
from mmstats.formats.spreadsheets import csv_bytes, csv_pieces, frame_of, result_workbook, utf8
from mmstats.formats.toml_files import toml_bytes
from mmstats.formulas import SIDE_NAMES
from mmstats.frames import Frame
from mmstats.input_files import check_bytes, check_characters, named
from mmstats.vers import Figured

EXPORTS = {".txt": "stat_block", ".json": "foundry_actor"}
"""The formats that may hold less than they are given. Their writers are slow to load, so only named."""


class Tabular(Protocol):
    """A result or a replay, which belong to layers above this one."""

    @property
    def _frame(self) -> Frame: ...


def load_characters(path: str | os.PathLike[str], *, side: str | None = None) -> list[Character]:
    """The characters in a file of any supported format, in a folder of them, or on standard input ("-").

    "roster.csv#Ember" picks one, and "party/*.txt" reads every match. An encounter gives its heroes,
    villains and bystanders. With `side`, one of those three words, the characters are for that side of a
    fight: an encounter gives only those, and more than a fight can hold are refused at once.
    """
    if side is None:
        return load_within(path, FOR_A_FILE)
    return load_within(path, FOR_A_FIGHT, choice("side", side, SIDE_NAMES))


def load_within(path: str | os.PathLike[str], room: Room, side: str | None = None) -> list[Character]:
    text, loader, characters = str(checked_path(path)), Loader(), list[Character]()
    # The shells of Windows leave wildcards to the program.
    matches = sorted(glob.glob(text), key=str.casefold) if "*" in text and not os.path.exists(text) else []
    for each in map(Path, matches or [text]):
        characters += _listed(read_any(each, loader, room), each.name, side)
        with at(named(path)):
            room.check(len(characters))
    return characters


def read_characters(text: str | bytes) -> list[Character]:
    """The characters in a text of any supported format, as `load_characters` gives them from a file.

    >>> [each.name for each in read_characters("name,pl\\nEmber,10")]
    ['Ember']
    """
    if not isinstance(text, str | bytes):
        raise InputError(f"text must be a sheet's text, not {quoted(text)}. For a file, use load_characters.")
    data = utf8(text) if isinstance(text, str) else text
    with at("the text"):
        check_bytes(len(data), "it")
        if os.path.exists(data):
            raise InputError(f"{quoted(text)} is the name of a file. Give it to load_characters.")
        return _listed(Loader().parse(data, Path("the text"), FOR_A_FILE), "the text")


def _listed(found: Contents, file: str, side: str | None = None) -> list[Character]:
    return list(found.characters) if found.is_encounter and not side else found.taken(side, file)


def load_either(path: str | os.PathLike[str], room: Room = FOR_A_FILE) -> Encounter | list[Character]:
    """The encounter in a file if it holds one, and otherwise its characters."""
    found = read_any(checked_path(path), Loader(), room)
    if not found.is_encounter:
        return found.taken(None, Path(path).name)
    with at(named(path)):
        return found.encounter()


def load_encounter(path: str | os.PathLike[str]) -> Encounter:
    """The encounter in a TOML file, in a roster that gives sides, or at FILE#SCENE in an adventure."""
    found = read_any(checked_path(path), Loader(), FOR_A_FIGHT)
    with at(named(path)):
        return found.encounter()


def save(
    subject: Encounter | Adventure | Character | Iterable[Character] | Tabular | Figured,
    path: str | os.PathLike[str],
) -> None:
    """Write an encounter or characters as .toml, .csv or .xlsx, or any result as .csv or .xlsx.

    The file appears whole or not at all, and encounters and characters load back equal. A roster holds
    an encounter's sides only, so one with a name, rules, tactics, tasks or endings must be saved as TOML,
    as must an adventure.

    Characters also save as stat blocks in .txt, and as Foundry actors in .json. What those do not hold is
    given as a warning; `stat_block` and `foundry_actor` return it as a list.
    """
    if isinstance(subject, Figured) or hasattr(type(subject), "_frame"):
        _save_result(subject, checked_path(path))
        return
    if lost := write_fighters(subject, path):
        warnings.warn("\n".join([f"{path} does not hold everything:", *lost]), stacklevel=2)


def write_fighters(subject: object, path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Returns what the format did not hold."""
    ending, lost = ending_of(checked_path(path), (".toml", ".csv", ".xlsx", *EXPORTS)), tuple[str, ...]()
    with at(f"cannot write {path}"):
        if not isinstance(subject, Adventure):
            fighters = subject if isinstance(subject, Encounter) else _characters(subject)
            if ending in EXPORTS:
                export = getattr(mmstats, EXPORTS[ending])(fighters)
                data, lost = utf8(export.text), export.lost
            else:
                data = written(fighters, ending)
        elif ending == ".toml":
            data = adventure_bytes(subject)
        else:
            kind = "sheet" if ending in EXPORTS else "roster"
            raise InputError(f"a {kind} cannot hold an adventure. Save it as .toml.")
        check_bytes(len(data))
    write_whole(path, [data])
    return lost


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


def _characters(subject: object) -> list[Character]:
    items: list[Any] = list(subject) if isinstance(subject, Iterable) else [subject]
    if not items or not all(isinstance(each, Character) for each in items):
        raise InputError(
            f"give an Encounter, a Character or a list of characters, or a result; not {quoted(subject)}."
        )
    check_characters(len(items))
    return items


def written(subject: Encounter | Sequence[Character], ending: str) -> bytes:
    if ending == ".toml":
        return toml_bytes(subject)
    if ending == ".csv":
        return csv_bytes(roster_rows(subject))
    from mmstats.formats.workbook_writing import xlsx_bytes
    from mmstats.formats.workbooks import check_unpacked

    data = xlsx_bytes({"Roster": roster_rows(subject)})
    check_unpacked(data)
    return data
