"""Pasted text and dropped files: who is in them, and the words that each was read from."""

import os
import re
import tempfile
import warnings
from pathlib import Path
from typing import Any

from mmstats.browser.adventures import keys_of
from mmstats.browser.characters import cost_words, glance, members_of
from mmstats.browser.encounters import Keys
from mmstats.browser.requests import decoded, plain_blocks
from mmstats.characters.character import Character
from mmstats.characters.entries import entries_of
from mmstats.characters.lineups import stem
from mmstats.errors import InputError, Notice, at, quoted
from mmstats.formats.adventure_files import is_adventure, read_adventure
from mmstats.formats.contents import Contents
from mmstats.formats.loading import Loader
from mmstats.formats.recognition import is_workbook
from mmstats.formats.room import FOR_A_FIGHT, Room
from mmstats.formats.toml_files import table_of
from mmstats.formulas import SIDE_NAMES
from mmstats.input_files import check_bytes
from mmstats.input_files import decoded as text_of

LONGEST_SOURCE = 30_000
_CUT = f"[Only part of the source is kept: {LONGEST_SOURCE:,} characters at most.]\n\n"
_ADVICE = {
    "Copy the stat block's text into a .txt file, and give that.": "Paste the stat block's text.",
    "Type the stat block into a .txt file, or start from `mmstats new`.": "Type its numbers in, from a PL.",
    "Unpack it and give the folder.": "Unpack it, and choose the files in it.",
}
"""What the command line advises, and what does the same here."""


class _Dropped(Loader):
    """A browser gives files without their folders, so one names another by the last part of its path."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.needed: list[Path] = []

    def include(self, path: Path, room: Room) -> Contents:
        for file in sorted(self.folder.iterdir()):
            rest = path.name[len(file.name) :]
            if path.name.casefold().startswith(file.name.casefold()) and rest[:1] in ("", "#"):
                self.needed.append(file)
                return super().include(file.with_name(file.name + rest), room)
        raise InputError(f"it needs the file {quoted(path.name)}. Choose or drop the two together.")


def check_sizes(sizes: dict[str, int]) -> None:
    """Before the page reads them into memory."""
    for name, size in sizes.items():
        with at(name):
            check_bytes(size)
    check_bytes(sum(sizes.values()), "the files together")


def _readable(data: bytes) -> str:
    if is_workbook(data):
        from mmstats.formats.workbooks import read_book

        sheets = read_book(data, lambda lines: None).sheets
        return "\n\n".join(
            "\n".join([name, *(" | ".join(cells) for _, cells in sheet.lines)])
            for name, sheet in sheets.items()
        )
    if data.startswith(b"PK\3\4"):
        from xml.etree.ElementTree import tostring

        from mmstats.importers.hero_lab.containers import Portfolio

        return "\n\n".join(tostring(each, "unicode") for each, _ in Portfolio(data).documents())
    text = text_of(data)
    if re.search(r"(?i)<(?:html|body|br|p|div)\b", text) and not re.match(r"\s*(?:[{\[]|<\?xml)", text):
        from mmstats.importers.text.markup import cleaned

        bare = re.sub(r"(?is)<(style|script)\b.{0,100000}?(?:</\1>|\Z)|<!DOCTYPE[^>]{0,200}>", "", text)
        return re.sub(r"\n{3,}", "\n\n", cleaned(bare)).strip()
    return text


def _source(text: str, character: Character) -> str:
    """Another program's file is hard to read, so the words behind each value come first."""
    lead = ""
    if character.sources and re.match(r'[\s\[]*(?:<|\{\s*")', text):
        lines = (f"{key.replace('_', ' ').upper()}: {words}\n" for key, words in character.sources.items())
        lead = "".join([*lines, "\nTHE FILE ITSELF\n"])
    if len(lead) + len(text) <= LONGEST_SOURCE:
        return lead + text
    start = max(text.find(stem(character.name)) - 300, 0)
    return (_CUT + lead + text[start : start + LONGEST_SOURCE])[:LONGEST_SOURCE]


def _told(message: object, path: Path) -> str:
    text = str(message).replace(f"{path.parent}{os.sep}", "")
    for theirs, ours in _ADVICE.items():
        text = text.replace(theirs, ours)
    return text


def _found(path: Path) -> tuple[dict[str, Any], list[Path]]:
    """With the files that it includes."""
    loader = _Dropped(path.parent)
    if is_adventure(str(path)):
        adventure = keys_of(read_adventure(path, loader))
        return {"name": path.name, "entries": [], "notices": [], "adventure": adventure}, loader.needed
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        contents = loader.read(path, FOR_A_FIGHT)
        with at(path):
            FOR_A_FIGHT.check(len(contents.characters))
        needed = list(dict.fromkeys(loader.needed))
        notices = [_told(each.message, path) for each in caught if issubclass(each.category, Notice)]
        parts = [_readable(path.read_bytes())]
        parts += [f"{each.name}:\n\n{_readable(each.read_bytes())}" for each in needed]
    text, sources, entries = "\n\n".join(parts), dict[str, int](), []
    sides = contents.sides or [None] * len(contents.characters)
    for side in (*SIDE_NAMES, None):
        members, place = [each for each, on in zip(contents.characters, sides, strict=True) if on == side], 0
        for keys in entries_of(members):
            source = sources.setdefault(_source(text, members[place]), len(sources))
            entries.append({"keys": keys, "side": side, "source": source, "glance": glance(keys)})
            place += keys.get("count", 1)
    found: dict[str, Any]
    found = {"name": path.name, "entries": entries, "sources": list(sources), "notices": notices}
    if contents.is_encounter:
        try:
            found["encounter"] = table_of(contents.encounter())
        except InputError as error:
            notices.append(f"{path.name} cannot be opened as an encounter: {error}")
    return found | {"has_settings": bool(contents.settings.keys() - {"name"})}, needed


def read(files: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Each has a `name` and `data`. One that cannot be read gets a `problem`, and spoils no other."""
    found, included = dict[Path, dict[str, Any]](), set[Path]()
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            path = Path(folder, re.sub(r"[/\\\0]|^\.*$", "_", file["name"][-60:]))
            while path.exists():
                path = path.with_stem(f"{path.stem}+")
            path.write_bytes(decoded(file["data"]))
            found[path] = {}
        for path in found:
            try:
                found[path], needed = _found(path)
                included.update(needed)
            except InputError as error:
                problem = _told(error, path)
                found[path] = {"name": path.name, "problem": problem, "entries": [], "notices": []}
    return [each for path, each in found.items() if path not in included]


def sheet(keys: Keys) -> list[dict[str, Any]]:
    """All that was read, but for the remarks, which `glance` has."""
    character = members_of(keys | {"count": 1})[0]
    _, *blocks = plain_blocks(character.replace(notes=None)._blocks())
    return [
        each | {"text": f"Cost: {cost_words(character)}"} if text.startswith("Cost: ") else each
        for each in blocks
        if not (text := each.get("text", "")).startswith("Not modelled: ")
    ]
