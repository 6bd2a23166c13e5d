"""Orders carried into a version of an encounter in which some whom they name are renamed or gone."""

from collections.abc import Sequence
from typing import Any

from mmstats.characters.lineups import stem
from mmstats.characters.orders import NAMING_FIGHTERS, Roll, Sides, sources

_RENAMED = "Orders follow a fighter whose name changes with its PL or its number."


def carried(before: Sides, after: Sides, origins: Sequence[int] | None) -> tuple[dict[str, Any], list[str]]:
    """The fields of `after` with orders that can be obeyed there, and notes on what that took.

    `origins` has the place in `before` that each fighter came from. Without it, they go by name alone.
    """
    old, new = Roll(before), Roll(after)
    fields: dict[str, Any] = {}
    fighters, notes = list(new.fighters), []
    for source in sources(after, new):
        changes = {}
        for order, entries in source.tactics._orders.items():
            kept = []
            for entry in entries:
                names = [entry]
                if origins is not None and order in NAMING_FIGHTERS:
                    names = followed(entry, new.sides_named(order, source.followers), old, new, origins)
                names = [name for name in names if not new.fault(order, name, source.followers)]
                kept += names
                if not names:
                    notes.append(
                        f"The order {order}={entry} for {source.owner} is left out where it cannot be obeyed."
                    )
                elif names != [entry]:
                    notes.append(_RENAMED)
            if tuple(kept) != entries:
                changes[order] = kept or None
        if not changes:
            continue
        tactics = source.tactics.replace(**changes)
        if source.field:
            fields[source.field] = tactics
        else:
            for place in source.followers:
                fighters[place] = fighters[place].replace(tactics=tactics)
    heroes, villains = (fighters[side.start : side.stop] for side in new.sides)
    return fields | {"heroes": heroes, "villains": villains}, notes


def followed(entry: str, sides: set[int], old: Roll, new: Roll, origins: Sequence[int]) -> list[str]:
    """The names that now pick those whom an entry picked on these sides."""

    def picked(roll: Roll, name: str) -> set[int]:
        return {place for place in roll.places(name) if roll.side_of(place) in sides}

    meant, now = picked(old, entry), picked(new, entry)
    heirs = {place for place, origin in enumerate(origins) if origin in meant}
    if now <= heirs and {origins[place] for place in now} == {origins[place] for place in heirs}:
        return [entry]
    names = [new.names[place] for place in sorted(heirs)]
    whole = {shared for shared in set(map(stem, names)) if picked(new, shared) <= heirs}
    return list(dict.fromkeys(stem(name) if stem(name) in whole else name for name in names))
