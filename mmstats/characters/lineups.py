"""A side from a line of text, and distinct names for its members."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mmstats.characters.archetypes import ARCHETYPES, HIGHEST_PL, archetype
from mmstats.characters.character import Character
from mmstats.characters.foes import foe_hint, foe_named
from mmstats.errors import InputError, choice, quoted, whole

MAX_FIGHTERS = 500
_EXAMPLE = '"brick pl13, 6 x pl4 minion"'


def lineup(text: str) -> list[Character]:
    """Characters from a line such as "brick pl13, 6 x pl4 minion".

    Each entry has a PL, and may have a count, an archetype and the word minion. Without an
    archetype it is the balanced fighter. A name from the `bestiary` may stand for the archetype, and then
    needs a PL only to be rescaled.

    >>> [character.name for character in lineup("brick pl13, 2 x pl4 minion")]
    ['Brick', 'PL 4 minion 1', 'PL 4 minion 2']
    """
    if not (entries := _entries(text)):
        raise InputError(f"a lineup is a line of text such as {_EXAMPLE}, not {quoted(text)}.")
    side: list[Character] = []
    for entry in entries:
        try:
            count, character = _entry(entry)
        except InputError as error:
            raise InputError(f"in the lineup entry {quoted(entry.strip())}: {error}") from None
        side += [character] * count
        check_size(len(side))
    return numbered(side)


def names_a_file(text: str) -> bool:
    """Whether it exists, is standard input, or has the look of a path."""
    looks = re.search(r"[*#]|\.(?:[a-z]{2,4}|bbcode)$|[a-z][/\\]", text, re.IGNORECASE)
    return text == "-" or os.path.exists(text) or bool(looks)


def check_size(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise InputError(f"an encounter may have at most {MAX_FIGHTERS} fighters, not {fighters:,}.")


def names_a_foe(text: str) -> bool:
    """Whether some entry of it is from the bestiary."""
    return any(foe_named(_parts(entry).kind) for entry in _entries(text))


def _entries(text: str) -> list[str]:
    readable = isinstance(text, str) and len(text) <= 20_000
    return list(filter(str.strip, re.split(r"(?i)[,;+&\n]|\band\b", text))) if readable else []


class _Parts(NamedTuple):
    pl: int | None
    copies: int
    kind: str
    minion: bool


def _parts(entry: str) -> _Parts:
    entry = " ".join(entry.lower().split()).rstrip(".")
    level = re.search(r"(?:pl|power ?level) ?(-?\d{1,9})(?!\.?\d)", entry)
    rest = f"{entry[: level.start()]} {entry[level.end() :]}".strip() if level else entry
    counted = re.search(r"^(-?\d{1,9}) ?[x×*]?|[x×*] ?(\d{1,9})$", rest)
    kind, minion = re.subn(r"minions?", "", rest.replace(counted[0], "", 1) if counted else rest)
    count = int(counted[1] or counted[2]) if counted else 1
    return _Parts(int(level[1]) if level else None, count, kind.strip(" ()"), bool(minion))


def _entry(entry: str) -> tuple[int, Character]:
    pl, count, kind, minion = _parts(entry)
    if pl is None and not foe_named(kind):
        raise InputError(f"it needs a whole power level, as in {_EXAMPLE}.{foe_hint(kind)}")
    count, fields = whole("the count", count, 1, MAX_FIGHTERS), {"minion": True} if minion else {}
    if pl is not None and kind in ("", "balanced"):
        return count, Character.balanced(pl, **fields)
    try:
        name = choice("archetype", re.sub("men$", "man", kind.removesuffix("s")), ARCHETYPES)
    except InputError as error:
        if foe := foe_named(kind):
            return count, foe.character(pl).replace(**fields)
        raise InputError(f"{error}{foe_hint(kind)}") from None
    return count, archetype(name, whole("an archetype's pl", pl, 1, HIGHEST_PL), **fields)


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """A name without the number that tells copies apart."""
    return name if re.fullmatch(r"(.* )?PL \d+", name) else re.sub(r" #?\d+$", "", name)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with those that repeat numbered from 1."""
    repeats, taken, last = Counter(names), set(names), Counter[str]()
    distinct = []
    for name in names:
        numbered = name
        while repeats[name] > 1 and numbered in taken:
            last[name] += 1
            numbered = f"{name} {'#' * name[-1].isdigit()}{last[name]}"
        taken.add(numbered)
        distinct.append(numbered)
    return distinct


def numbered(characters: Sequence[Character]) -> list[Character]:
    names = distinct_names([character.name for character in characters])
    return [
        each if each.name == name else each.replace(name=name)
        for each, name in zip(characters, names, strict=True)
    ]
