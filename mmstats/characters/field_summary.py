"""A field in words, and what was given for one that is not there."""

from mmstats.characters.field import Ground, field_of
from mmstats.characters.orders import SIDE_TACTICS
from mmstats.display import Block, Bullets, in_words


def field_blocks(encounter: Ground) -> list[Block]:
    if encounter.distance is None:
        return [*unused_settings(encounter)]
    field = field_of(encounter)
    placed = [
        f"{name} starts at [{x:g}, {y:g}]."
        for name, each, (x, y, _) in zip(encounter.names, encounter.fighters, field.starts, strict=True)
        if each.at
    ]
    placed += [f"{task.name} is done at {list(task.at)}." for task in encounter.tasks if task.at]
    return [
        f"Field: the lines start {encounter.distance:,} feet apart, with {encounter.spread:,} between "
        f"neighbours. One can go {field.room:,.0f} feet from the middle, and {field.ceiling:,} up.",
        Bullets(placed),
    ]


def unused_settings(encounter: Ground) -> list[str]:
    """A note, if an encounter has no distance and was given what only a field uses."""
    fighters = encounter.fighters
    tactics = [getattr(encounter, name) for name in ("tactics", *SIDE_TACTICS)]
    tactics += [each.tactics for each in fighters]
    given: list[str] = [name for name in ("spread", "room", "ceiling") if name in encounter._given]
    given += ["a fighter's at"] * any(each.at for each in fighters)
    given += ["a task's at"] * any(each.at for each in encounter.tasks)
    given += ["movement in the tactics"] * any(each and "movement" in each._given for each in tactics)
    note = f"Not used, since there is no distance and so no field: {in_words(given)}." if given else ""
    return [note] if note and encounter.distance is None else []
