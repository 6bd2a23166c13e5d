"""Encounter and character files in TOML."""

import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.entries import ENTRY_KEYS, entries_of, read_entry
from mmstats.characters.lineups import check_size
from mmstats.characters.values import text
from mmstats.errors import InputError, at, fold, quoted
from mmstats.formats.contents import SETTINGS, Contents, Group, spelled
from mmstats.formats.room import FOR_A_FIGHT, Room
from mmstats.formulas import SIDE_NAMES
from mmstats.input_files import check_characters

FORMAT = 1
Include = Callable[[Path, Room], Contents]
_LISTS = (*SIDE_NAMES, "characters")
# Strings and comments match first, so that only what stands outside them is mended.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'|#[^\n]*'''
    r"""|[“„](?P<curly>[^"“”„\n]*)[”“"]|(?P<minus>[−–‑‒])|(?P<space>[\xa0\u202f\u200b\ufeff])"""
    r"|^[ \t]{0,40}\[\[?(?P<heading>[A-Za-z_. \t-]{1,80})(?=[]\"'])",
    re.DOTALL | re.MULTILINE,
)
_HEADINGS = {
    fold(name): name
    for name in (*_LISTS, *SETTINGS, *Character._fields, "linked", "custom", "scenes", "encounter")
}


def table_in(written: str) -> dict[str, Any]:
    table = _parsed(written)
    for key in [key for key in table if fold(key) == "format"]:
        _check_format(table.pop(key))
    return table


def read_toml(written: str, path: Path, include: Include, room: Room) -> Contents:
    table = table_in(written)
    if "scenes" in map(fold, table):
        raise InputError(
            "it is an adventure. Give it to mmstats adventure, or in Python to load_adventure; "
            "or pick one scene, as FILE#SCENE."
        )
    return contents_of(table, path, include, room)


def contents_of(
    table: dict[str, Any], path: Path, include: Include, room: Room, has_sides: bool = False
) -> Contents:
    """Unless it `has_sides`, a table that lists nobody is one character."""
    if not table:
        return Contents([])
    if not has_sides and not any(fold(key) in _LISTS for key in table):
        # The lists are among the known keys so that [[heros]] gets its suggestion.
        return Contents.of([_group(None, spelled(table, (*ENTRY_KEYS, *_LISTS)), path, include, room)], room)
    table = spelled(table, (*_LISTS, *SETTINGS))
    settings = Encounter._checked({name: table[name] for name in SETTINGS if name in table})
    if "characters" in table and table.keys() & SIDE_NAMES:
        raise InputError(
            "[[characters]] cannot go with [[heroes]], [[villains]] or [[bystanders]]. Put each on a side."
        )
    check, room = (check_size, FOR_A_FIGHT) if table.keys() >= set(SIDES) else (check_characters, room)
    groups, size = [], 0
    for name in _LISTS:
        entries = table.get(name, [])
        for place, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            with at(f"{name}[{place}]{_label(entry)}"):
                group = _group(name if name in SIDE_NAMES else None, _keys(entry), path, include, room)
                size += len(group.characters) * group.copies
                check(size)
            room.check(size)
            groups.append(group)
    return Contents.of(groups, room, settings)


def _parsed(written: str) -> dict[str, Any]:
    lines = re.split(r"\r+\n|[\r\n]", written)
    try:
        return tomllib.loads(_TOKEN.sub(_as_typed, "\n".join(lines)))
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        shown = f" The line is {quoted(lines[int(line[1]) - 1].strip())}." if line else ""
        raise InputError(
            f"this is not valid TOML: {error}.{shown} "
            'Lines look like pl = 10, name = "Ember" or minion = true.'
        ) from None


def _as_typed(token: re.Match[str]) -> str:
    """Undo a word processor's curly quotes, dashes and spaces."""
    if heading := token["heading"]:
        return token[0].removesuffix(heading) + _spelled_heading(heading)
    if token["curly"] is not None:
        return f'"{token["curly"]}"'
    return "-" if token["minus"] else " " if token["space"] else token[0]


def _spelled_heading(heading: str) -> str:
    """Before parsing, or [[Villains]] and [[villains]] would be two lists, and lose their order."""
    parts: list[str] = []
    for part in heading.split("."):
        parts.append(part if parts[-1:] == ["conditional"] else _HEADINGS.get(fold(part), part))
    return ".".join(parts)


def _check_format(value: Any) -> None:
    if type(value) in (int, float) and value > FORMAT:
        raise InputError(
            f"format = {quoted(value)} comes from a newer mmstats; this one reads format {FORMAT}. "
            "Update mmstats to open it."
        )
    if value != FORMAT or value is True:
        raise InputError(f"format must be {FORMAT}, not {quoted(value)}.")


def _label(entry: Any) -> str:
    names = [value for key, value in entry.items() if fold(key) == "name"] if isinstance(entry, dict) else []
    return f" ({quoted(names[0])})" if names else ""


def _keys(entry: Any) -> dict[str, Any]:
    if isinstance(entry, str):
        return {"lineup": entry}
    if not isinstance(entry, dict):
        raise InputError(f"an entry must be a table of a character's keys, or a lineup, not {quoted(entry)}.")
    return spelled(entry, ENTRY_KEYS)


def _group(side: str | None, keys: dict[str, Any], path: Path, include: Include, room: Room) -> Group:
    def load(typed: Any) -> list[Character]:
        file = text("file", typed).replace("\\", "/")
        return include(path.parent / file, room).taken(side, file)

    return Group(side, *read_entry(keys, load))


def table_of(encounter: Encounter) -> dict[str, Any]:
    sides = {side: [*entries_of(encounter._given.get(side, ()))] for side in SIDE_NAMES}
    return {key: item for key, item in (encounter.to_dict() | sides).items() if item not in ([], {})}


def toml_bytes(thing: Encounter | Sequence[Character]) -> bytes:
    table: dict[str, Any]
    table = table_of(thing) if isinstance(thing, Encounter) else {"characters": [*entries_of(thing)]}
    # Each gets a heading, so that another can be added below it.
    parts = {name: table.pop(name, ()) for name in ("tasks", "endings")}
    parts["rules.custom"] = table.get("rules", {}).pop("custom", ())
    return encoded({"format": FORMAT} | {key: item for key, item in table.items() if item != {}}, parts)


def encoded(table: dict[str, Any], parts: dict[str, Any]) -> bytes:
    """The table, and then each item of `parts` under a heading of its own."""
    import tomli_w

    written = tomli_w.dumps(table)
    written += "".join(f"\n[[{name}]]\n{tomli_w.dumps(each)}" for name in parts for each in parts[name])
    try:
        return written.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"TOML holds only valid Unicode, not {quoted(error.object[error.start])}.") from None
