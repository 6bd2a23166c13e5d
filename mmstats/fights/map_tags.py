"""The few letters that stand for a fighter or a task on a map, and the key to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.combat.setup.casts import cast_by_name
from mmstats.display import clipped, on_one_line
from mmstats.formulas import SIDE_NAMES

MOST_TAGGED, _LONGEST = 26, 26
"""More fighters than this would hide the field, so the most numerous become dots. A key cuts a name short."""


def _choices(name: str, numbered: bool) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?i)\b(the|an?|of) ", "", name)) or ["X"]
    first, rest = words[0][0].upper(), "".join(words)[1:]
    if numbered:
        yield from (*(word[0].upper() for word in words), *rest.upper(), *ascii_uppercase)
    yield first + (words[1][0].upper() if len(words) > 1 else rest[:1])
    yield from (first + letter for letter in rest)
    yield from map("".join, product(ascii_uppercase, repeat=2))


class Tags:
    """`of` is by a fighter's name, and empty for a dot. `of_tasks` is for those that have a place."""

    def __init__(self, encounter: Encounter) -> None:
        groups = defaultdict[tuple[str, str], list[str]](list)
        cast = cast_by_name(encounter)
        for name, member in cast.items():
            groups[SIDE_NAMES[member.side], stem(name)].append(name)
        tagged, count = set(), 0
        for group in sorted(groups, key=lambda each: len(groups[each])):
            if (count := count + len(groups[group])) <= MOST_TAGGED:
                tagged.add(group)
        self.of, self.key, self._used = (
            dict.fromkeys(cast, ""),
            list[tuple[str, str]](),
            set[str](),
        )
        dots = defaultdict[str, list[str]](list)
        for (side, name), members in groups.items():
            if (side, name) not in tagged:
                dots[side].append(name)
            elif len(members) == 1:
                self.of[members[0]] = self._entry(side, members[0])
            else:
                letters = self._letters(name, True)
                self.of |= {each: letters + each[len(name) :].strip(" #") for each in members}
                self.key.append((side, f"{self.of[members[0]]}–{self.of[members[-1]]}: {_cut(name)}"))
        self.of_tasks = {task.name: self._entry("task", task.name) for task in encounter.tasks if task.at}
        for side, stems in dots.items():
            self.key.append((side, f"small: {_cut(stems[0]) if len(stems) == 1 else f'other {side}'}"))

    def _letters(self, name: str, numbered: bool) -> str:
        letters = next(each for each in _choices(name, numbered) if each not in self._used)
        self._used.add(letters)
        return letters

    def _entry(self, kind: str, name: str) -> str:
        letters = self._letters(name, False)
        self.key.append((kind, f"{letters}: {_cut(name)}"))
        return letters


def _cut(name: str) -> str:
    return clipped(on_one_line(name), _LONGEST)
