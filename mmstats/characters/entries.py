"""One entry of a side: a character's keys, with any `count`, and a `file` or `lineup` to start from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.lineups import MAX_FIGHTERS, distinct_names, lineup, numbered, stem
from mmstats.errors import InputError, unknown, whole

ENTRY_KEYS = (*Character._fields, "count", "file", "lineup")


def read_entry(
    entry: Mapping[Any, Any], load: Callable[[Any], Sequence[Character]]
) -> tuple[Sequence[Character], int]:
    """Its characters, and how many copies of each."""
    keys = {str(key): value for key, value in entry.items()}
    for key in keys:
        if key not in ENTRY_KEYS:
            raise unknown("key of Character", key, ENTRY_KEYS)
    count, file, line = (keys.pop(key, None) for key in ("count", "file", "lineup"))
    copies = 1 if count is None else whole("count", count, 1, MAX_FIGHTERS)
    if file is None and line is None:
        return [Character(**keys)], copies
    if file is not None and line is not None:
        raise InputError("file and lineup cannot share an entry. Give each its own.")
    originals, changes = load(file) if line is None else lineup(line), Character._checked(keys)
    return [_overridden(each, changes) for each in originals] if changes else originals, copies


def _overridden(character: Character, changes: dict[str, Any]) -> Character:
    """A new total takes the place of bought ranks, and new bought ranks that of a total."""
    displaced: dict[str, Any] = dict.fromkeys(changes.get("bought", ()))
    if character.bought.keys() & changes.keys():
        displaced["bought"] = {name: ranks for name, ranks in character.bought.items() if name not in changes}
    return character.replace(**displaced | changes)


def copied(originals: Sequence[Character], copies: int) -> Sequence[Character]:
    return numbered([each for each in originals for _ in range(copies)]) if copies > 1 else originals


def entries_of(characters: Sequence[Character]) -> Iterator[dict[str, Any]]:
    """Entries that give these back. Numbered copies share one, so that they can be edited together."""
    for shared, run in groupby(characters, lambda each: each.to_dict() | {"name": stem(each.name)}):
        alike = list(run)
        names = [each._given.get("name") for each in alike]
        if 1 < len(alike) <= MAX_FIGHTERS and names == distinct_names([shared["name"]] * len(alike)):
            yield {"name": shared["name"], "count": len(alike)} | shared
        else:
            yield from (each.to_dict() for each in alike)
