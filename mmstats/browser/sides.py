"""Orders, tasks and formulas follow the fighters whom they name, as the page renames and removes those."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mmstats.browser.characters import in_plain_words, members_of
from mmstats.browser.encounters import Keys
from mmstats.characters.carried_orders import carried
from mmstats.characters.carried_scenes import carried_scene
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.orders import has_orders
from mmstats.characters.switches import among
from mmstats.errors import InputError, quoted
from mmstats.formats.contents import SETTINGS, spelled
from mmstats.formulas import SIDE_NAMES
from mmstats.results import plain

_NAMING = ("tactics", "arrives", "flees")
_YET_TO_COME = Character(name="a newcomer", pl=0, advantages=["Jack-of-all-trades", "Inspire"])
"""Holds the places of an empty side, so that what concerns the whole side waits for its next fighters."""


def _members(keys: Keys) -> Sequence[Character]:
    """One that cannot be read yet still answers to its name."""
    with suppress(InputError):
        return members_of(keys)
    with suppress(InputError):
        return members_of({"pl": 0, "name": keys.get("name"), "count": keys.get("count")})
    return [_YET_TO_COME]


def _unplayed(table: Keys) -> tuple[Encounter, list[int | None]]:
    """An encounter that need not be playable, and the entry that each of its fighters came from."""
    fields = Encounter._checked(spelled({key: table[key] for key in table.keys() - SIDE_NAMES}, SETTINGS))
    entries, number = list[int | None](), 0
    for side in SIDE_NAMES:
        fighters = list[Character]()
        for keys in table.get(side, ()):
            members = _members(keys)
            fighters += members
            entries += [number] * len(members)
            number += 1
        if not fighters and side in SIDES:
            fighters += [_YET_TO_COME] * 2
            entries += [None] * 2
        fields[side] = tuple(fighters)
    encounter = object.__new__(Encounter)
    encounter._set(_given=fields, **fields)
    return encounter, entries


def _origins(old: list[int | None], new: list[int | None], sources: list[int | None]) -> list[int]:
    """Copies keep their order, further ones come from the last, and a new fighter comes from nowhere."""
    origins = []
    for place, entry in enumerate(new):
        source = None if entry is None else sources[entry]
        if source is None:
            origins.append(-1)
        else:
            origins.append(old.index(source) + min(place - new.index(entry), old.count(source) - 1))
    return origins


def follow(before: Keys, after: Keys, sources: list[int | None]) -> dict[str, Any]:
    """The keys to change in the `settings` and `entries` of `after`, where None removes one, with `notes`.

    `sources` has, for each entry of `after`, its number among those of `before`.
    """
    try:
        (old, old_entries), (new, new_entries) = _unplayed(before), _unplayed(after)
        origins, now, notes = _origins(old_entries, new_entries, sources), new, list[str]()
        for needed, carry in (
            (has_orders(new), carried),
            (new._is_scene or new.rules.custom, carried_scene),
        ):
            if needed:
                changes, told = carry(old, now, origins)
                now, notes = now._with(**Encounter._checked(changes)), notes + told
    except InputError as error:
        told = [f"Orders and formulas were left as they are, since {in_plain_words(error)}"]
        return {"settings": {}, "entries": [{} for _ in sources], "notes": told}
    now = now._with(switches=among(new.switches, now.fighters))
    notes += [f"Nobody has the switch {quoted(name)} now." for name in new.switches.keys() - now.switches]

    def changed(was: Any, is_now: Any, keys: Sequence[str]) -> Keys:
        values = {key: getattr(is_now, key) for key in keys if getattr(is_now, key) != getattr(was, key)}
        return {
            key: (each.changes() if key == "rules" else plain(each)) or None for key, each in values.items()
        }

    firsts = [new_entries.index(entry) for entry in range(len(sources))]
    return {
        "settings": changed(new, now, SETTINGS),
        "entries": [changed(new.fighters[place], now.fighters[place], _NAMING) for place in firsts],
        # That a name was followed is what the user expects.
        "notes": [note for note in dict.fromkeys(notes) if "follow a fighter whose name" not in note],
    }
