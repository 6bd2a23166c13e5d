"""What a file holds, whatever its format."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.entries import copied
from mmstats.characters.lineups import check_size
from mmstats.characters.notes import short
from mmstats.characters.scenes import Ending, Task
from mmstats.characters.tactics import Tactics
from mmstats.errors import InputError, at, fold, unknown
from mmstats.formats.room import Room
from mmstats.formulas import SIDE_NAMES
from mmstats.input_files import check_characters
from mmstats.rules.custom import CustomRule
from mmstats.rules.options import DEFAULTS

SETTINGS = tuple(name for name in Encounter._fields if name not in SIDE_NAMES)
ONLY_CHARACTERS = "Only the characters of "
_KEYS_WITHIN: dict[str, Collection[str]] = {
    **dict.fromkeys(("attacks", "linked"), Attack._fields),
    **dict.fromkeys(("tactics", "hero_tactics", "villain_tactics"), Tactics._fields),
    "rules": DEFAULTS,
    "custom": [each.name for each in fields(CustomRule)],
    "tasks": Task._fields,
    "endings": Ending._fields,
}


class Group(NamedTuple):
    """One entry or row: `copies` of each of its characters."""

    side: str | None
    characters: Sequence[Character]
    copies: int = 1


@dataclass(frozen=True)
class Contents:
    """A file's characters in order, the side of each, and its encounter settings."""

    characters: Sequence[Character]
    sides: Sequence[str | None] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, groups: Sequence[Group], room: Room, settings: Mapping[str, Any] | None = None) -> "Contents":
        """Copies are counted before they are made, so that too many are refused at once."""
        size = sum(len(group.characters) * group.copies for group in groups)
        if {group.side for group in groups} >= set(SIDES):
            check_size(size)
        check_characters(size)
        room.check(size)
        characters: list[Character] = []
        sides: list[str | None] = []
        for side, originals, copies in groups:
            made = copied(originals, copies)
            characters += made
            sides += [side] * len(made)
        return cls(characters, sides, settings or {})

    def side(self, name: str) -> list[Character]:
        return [each for each, side in zip(self.characters, self.sides, strict=False) if side == name]

    @property
    def is_encounter(self) -> bool:
        return set(self.sides) - {"bystanders"} == set(SIDES)

    def taken(self, side: str | None, file: str) -> list[Character]:
        """The characters for use elsewhere: of an encounter, only those of `side` if one is named.

        They have a note if the file's rules, tactics or scene stay behind.
        """
        characters, left = self.characters, [name for name in self.settings if name != "name"]
        if side and self.is_encounter:
            if not (characters := self.side(side)):
                raise InputError(f"{file} is an encounter with no {side}.")
        elif side and 0 < len(bystanders := self.side("bystanders")) < len(characters):
            fighting = [each for each, on in zip(characters, self.sides, strict=True) if on != "bystanders"]
            characters = bystanders if side == "bystanders" else fighting
            left.append("fighters" if side == "bystanders" else "bystanders")
        note = short(f"{ONLY_CHARACTERS}{file} were used, not its {', '.join(left)}.")
        return [each.replace(notes=[*each.notes, note]) if left else each for each in characters]

    def encounter(self) -> Encounter:
        if not self.is_encounter:
            raise InputError(
                "an encounter needs heroes and villains, and every fighter on a side: [[heroes]] and "
                "[[villains]] in TOML, or a side column in a roster."
            )
        return Encounter(**self.settings, **{side: self.side(side) or None for side in SIDE_NAMES})


def spelled(table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The table with its keys, typed in any case or spacing, as the values spell them."""
    result = {}
    for typed, value in table.items():
        name = typed if typed in known else {fold(each): each for each in known}.get(fold(typed))
        if name is None:
            raise unknown("key", typed, known)
        if name in result:
            raise InputError(f"the key {name!r} is given twice. Keep one.")
        result[name] = _spelled_within(name, value)
    return result


def _spelled_within(name: str, value: Any) -> Any:
    def within(place: str, item: Any, known: Collection[str]) -> Any:
        with at(place):
            return spelled(item, known) if isinstance(item, dict) else item

    if name == "conditional" and isinstance(value, dict):
        return {when: within(f"{name}.{when}", item, Character._fields) for when, item in value.items()}
    if name not in _KEYS_WITHIN:
        return value
    if isinstance(value, list):
        return [within(f"{name}[{place}]", item, _KEYS_WITHIN[name]) for place, item in enumerate(value, 1)]
    return within(name, value, _KEYS_WITHIN[name])
