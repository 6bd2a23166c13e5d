"""Values as people type them: numbers, ranges and lists."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import mmstats
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import MAX_FIGHTERS, names_a_file, names_a_foe
from mmstats.errors import InputError, choice, quoted, whole
from mmstats.formats.room import FOR_A_FILE, Room
from mmstats.rolls.arguments import ARGUMENTS, MAX_HELPERS
from mmstats.sweeps.axes import MAX_CELLS

TRUTH = {
    "yes": True,
    "no": False,
    "true": True,
    "false": False,
    "on": True,
    "off": False,
    "1": True,
    "0": False,
}
WHO = 'A file, FILE#NAME for one of several in it, or a lineup such as "brick pl10".'
# Up to this many are read, so that the error can name some.
_FOR_ONE = Room(MAX_FIGHTERS, "only one character is wanted, as in FILE#NAME")
_FOR_A_TEAM = Room(MAX_HELPERS, f"a team may have at most {MAX_HELPERS} helpers")
_RANGE = re.compile(r"(.+?)\.\.([^.:][^:]*)(?::(.+))?")


def number(text: str) -> Any:
    """The number that was typed, or the text itself, for the argument's own check to refuse."""
    plain = text.strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?\d{1,30}(_\d{3}){0,9}", plain):
        return int(plain)
    if parts := re.fullmatch(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)", plain, re.IGNORECASE):
        return float(parts[1]) / (100 if parts[2] else 1)
    return text


def count(text: str | None) -> Any:
    """A large number such as the trials, which may have thousands separators."""
    if text is None:
        return None
    return number(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)


def one(name: str, kind: str, text: str) -> Any:
    if kind == "flag":
        return TRUTH[choice(f"value for {name}", text, TRUTH)]
    if kind == "team":
        parts = [] if text.lower() == "none" else text.split(",")
        return [
            each
            for part in parts
            for each in (characters(part, _FOR_A_TEAM) if names_someone(part) else [number(part)])
        ]
    if kind == "character" or (kind == "rival" and names_someone(text)):
        found = characters(text, _FOR_ONE)
        if len(found) > 1:
            names = ", ".join(each.name for each in found[:12])
            raise InputError(f"{text} holds {len(found)} characters ({names}). Choose one as FILE#NAME.")
        return found[0]
    return text.strip() if kind in ("choice", "text") else number(text)


def is_file(text: str) -> bool:
    """A file or a folder that exists, or standard input."""
    return text == "-" or os.path.exists(text)


def names_someone(text: str) -> bool:
    return isinstance(number(text), str) and (is_lineup(text) or names_a_file(text))


def is_lineup(text: str) -> bool:
    return (
        not os.path.exists(text)
        and not re.search(r"[/\\#]|\.[a-z]", text, re.IGNORECASE)
        and (bool(re.search(r"pl ?-?\d", text, re.IGNORECASE)) or names_a_foe(text))
    )


def characters(text: str, room: Room = FOR_A_FILE) -> list[Character]:
    """Those in a file, the one that FILE#NAME picks from it, or a lineup."""
    if is_lineup(text):
        return mmstats.lineup(text)
    from mmstats.formats.files import load_within

    return load_within(text, room)


def encounter_or_characters(text: str, room: Room = FOR_A_FILE) -> Encounter | list[Character]:
    from mmstats.formats.adventure_files import is_scene
    from mmstats.formats.files import load_either

    return load_either(text, room) if is_file(text) or is_scene(Path(text)) else characters(text, room)


def several(name: str, kind: str, text: str) -> Any:
    """In a sweep: a list if the text is a range or has commas, and otherwise the one value."""
    if kind == "character" or (kind == "rival" and names_someone(text)):
        return found if len(found := characters(text)) > 1 else found[0]
    # Slashes also part the teams, so none/4 is no path.
    if kind == "team" and names_someone(re.sub(r"(?i)\bnone(?=/)", "0", text.split(",")[0])):
        return one(name, kind, text)
    separator = "/" if kind == "team" else ","
    values: list[Any] = []
    for part in text.split(separator):
        if not part.strip():
            raise InputError(f"{name} has an empty value in {quoted(text)}. Write a..b, a..b:step or a,b,c.")
        values += _range(name, kind, part) if ".." in part and kind != "team" else [one(name, kind, part)]
    return values if separator in text or (".." in text and kind != "team") else values[0]


def _range(name: str, kind: str, text: str) -> Sequence[Any]:
    parts = _RANGE.fullmatch(text.strip())
    if not parts or kind not in ("whole", "rival", "degree", "fraction"):
        raise InputError(
            f"{name} cannot take the range {quoted(text)}. Numbers go as a..b, a..b:step or a,b,c."
        )
    start, stop, step = (number(part) for part in parts.groups("5%" if kind == "fraction" else "1"))
    if kind == "fraction":
        scale = MAX_CELLS
        start, stop, step = (round(ARGUMENTS["chance"].checked(name, x) * scale) for x in (start, stop, step))
    else:
        limits = (ARGUMENTS[name].low, ARGUMENTS[name].high) if name in ARGUMENTS else ()
        start, stop = whole(name, start, *limits), whole(name, stop, *limits)
    step = whole(f"the step of {name}", step, 1, MAX_CELLS)
    if start > stop:
        raise InputError(f"the range {quoted(text)} of {name} runs backward. Put the lower number first.")
    values = range(start, stop + 1, step)
    if kind == "fraction":
        return [value / scale for value in values]
    return [value for value in values if value or kind != "degree"]
