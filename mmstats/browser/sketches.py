"""As much of a draft as can be read, with each problem at its place. An `Encounter` stops at the first."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple

from mmstats.browser.encounters import Keys
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.entries import ENTRY_KEYS, copied, read_entry
from mmstats.characters.lineups import MAX_FIGHTERS, stem
from mmstats.characters.orders import SIDE_TACTICS, Roll
from mmstats.characters.scenes import Task
from mmstats.characters.tactics import Tactics
from mmstats.characters.values import Value
from mmstats.errors import InputError, fold
from mmstats.formats.contents import spelled
from mmstats.formulas import SIDE_NAMES

HOLDERS = ("tactics", *SIDE_TACTICS)
_PLAIN = ("surprised", "gm_rerolls", "distance", "spread", "room", "ceiling", "switches")
_OF_ENTRIES = ("at", "arrives", "flees")
_SPOKEN = {"dc": "the DC", "gm_rerolls": "the rerolls", "at": "the place", "arrives": "this"}
_SPOKEN |= dict.fromkeys(("when", "flees"), "this")


class Group(NamedTuple):
    """An entry of a side."""

    path: str
    """As in "villains.0"."""
    name: str
    places: range
    keys: Keys


def keys_of(table: object, known: Any) -> Keys:
    """The known keys, however they were typed. The verdict tells of any others."""
    names = {fold(name): name for name in known}
    given = table.items() if isinstance(table, Mapping) else ()
    return {names[fold(key)]: item for key, item in given if fold(key) in names and item is not None}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


@lru_cache(256)
def _characters(written: str) -> tuple[Character, ...]:
    """An entry that cannot be read keeps its name, so that formulas which name it are not blamed."""
    keys = json.loads(written)
    named = {key: keys[key] for key in ("name", "count") if key in keys}
    for attempt in (keys, named | {"pl": 10}):
        with suppress(InputError):
            originals, copies = read_entry(spelled(attempt, ENTRY_KEYS), lambda file: [])
            if 0 < len(originals) * copies <= MAX_FIGHTERS:
                return tuple(copied(originals, copies))
    return (Character(pl=10),)


class Sketch:
    """`encounter` has whatever passed its own check. It is for names and places, and is never played."""

    def __init__(self, table: Keys) -> None:
        self.problems: dict[str, str] = {}
        """By a path such as "endings.0.when"."""
        self.table = keys_of(table, Encounter._fields)
        self.groups: list[Group] = []
        given = self.checked(Encounter, "", keys_of(table, _PLAIN))
        given |= {name: self._tactics(name, self.table[name]) for name in HOLDERS if name in self.table}
        given |= {side: tuple(self._side(side)) for side in SIDE_NAMES}
        self.tasks = [
            self.checked(Task, f"tasks.{number}.", keys_of(each, Task._fields))
            for number, each in enumerate(listed(self.table.get("tasks")))
        ]
        self.task_names: list[str] = [each["name"] for each in self.tasks if "name" in each]
        self.encounter = object.__new__(Encounter)
        self.encounter._set(_given=given, **given)
        self.roll = Roll(self.encounter)

    @contextmanager
    def at(self, path: str) -> Iterator[None]:
        """Notes a problem, unless this place has one already, and goes on."""
        try:
            yield
        except InputError as error:
            problem = str(error).removeprefix("this: ").removeprefix("when: ")
            self.problems.setdefault(path, problem[0].upper() + problem[1:])

    def checked(self, kind: type[Value], prefix: str, keys: Keys) -> Keys:
        passed = {}
        for key, value in keys.items():
            with self.at(prefix + key):
                if value == "" and _SPOKEN.get(key) == "this":
                    raise InputError("say when, or pick something ready-made.")
                passed[key] = kind._fields[key].check(_SPOKEN.get(key, key), value)
        return passed

    def followers(self, holder: str) -> range:
        """Of the tactics at a path."""
        shared = dict(zip(HOLDERS, (range(self.roll.bystanders.start), *self.roll.sides), strict=True))
        return (shared | {f"{each.path}.tactics": each.places for each in self.groups}).get(holder, range(0))

    def _tactics(self, path: str, value: Any) -> Tactics:
        keys = keys_of(value, Tactics._fields) if isinstance(value, Mapping) else {"preset": value}
        return Tactics(**self.checked(Tactics, f"{path}.", keys))

    def _side(self, side: str) -> Iterator[Character]:
        for number, entry in enumerate(listed(self.table.get(side))):
            path, keys = f"{side}.{number}", keys_of(entry, ENTRY_KEYS)
            ours = self.checked(
                Character, f"{path}.", {key: keys.pop(key) for key in _OF_ENTRIES if key in keys}
            )
            if "tactics" in keys:
                ours["tactics"] = self._tactics(f"{path}.tactics", keys.pop("tactics"))
            made = _characters(json.dumps(keys))
            start = self.groups[-1].places.stop if self.groups else 0
            name = stem(made[0].name) if len(made) > 1 else made[0].name
            self.groups.append(Group(path, name, range(start, start + len(made)), ours))
            yield from (each._with(**ours) if ours else each for each in made)
