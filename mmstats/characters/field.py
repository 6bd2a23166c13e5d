"""The field of an encounter: where everyone starts, and how far they can go."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from mmstats.characters.lineups import stem
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import Setting
from mmstats.errors import InputError, quoted

SPREAD, ROOM, WIDEST_SPREAD = 15, 250, 1000
FIELD_SETTINGS = ("distance", "spread", "room", "ceiling")
_ALOFT = 30
"""How high one who is `aloft` starts, if the ceiling allows."""


class Ground(Setting, Protocol):
    """What is read of an `Encounter`, which checks itself with this module."""

    distance: int | None
    spread: int
    room: int | None
    ceiling: int
    _given: dict[str, Any]


class Field(NamedTuple):
    starts: list[tuple[float, float, float]]
    """By place: x, y and height. The heroes' line has the lower x."""
    room: float
    ceiling: float


def _in_lines(encounter: Ground, roll: Roll) -> dict[int, tuple[float, float]]:
    """Those of a side who arrive together have a line of their own. Bystanders' is across the middle."""
    lines, half = defaultdict[Any, list[int]](list), (encounter.distance or 0) / 2
    for place, fighter in enumerate(roll.fighters):
        lines[roll.side_of(place), None if fighter.arrives == 1 else fighter.arrives].append(place)
    found = {}
    for (side, _), line in lines.items():
        places = [place for place in line if roll.fighters[place].at is None]
        for number, place in enumerate(places):
            found[place] = (-half, half, 0.0)[side], encounter.spread * (number - (len(places) - 1) / 2)
    return found


def _around_places(encounter: Ground, roll: Roll) -> dict[int, tuple[float, float]]:
    """Numbered copies with the same `at` stand in a line that is centred on it."""
    lines = defaultdict[Any, list[int]](list)
    for place, each in enumerate(roll.fighters):
        if each.at:
            lines[each.at, roll.side_of(place), stem(roll.names[place]), each.arrives].append(place)
    return {
        place: (x, y + encounter.spread * (number - (len(line) - 1) / 2))
        for ((x, y), *_), line in lines.items()
        for number, place in enumerate(line)
    }


def room_needed(encounter: Ground) -> int:
    """The least `room` that holds everyone's place, and every task's."""
    places = [
        *(start[:2] for start in field_of(encounter).starts),
        *(each.at for each in encounter.tasks if each.at),
    ]
    return math.ceil(max(math.hypot(*each) for each in places))


def field_of(encounter: Ground) -> Field:
    """For an encounter with a `distance`. A place outside its `room` is an error."""
    roll = Roll(encounter)
    lined = _in_lines(encounter, roll) | _around_places(encounter, roll)
    starts = [lined[place] for place in range(len(roll.fighters))]
    placed: Sequence[tuple[str, Any]] = [
        *zip(roll.names, starts, strict=True),
        *((f"the task {quoted(each.name)}", each.at) for each in encounter.tasks if each.at),
    ]
    name, (x, y) = max(placed, key=lambda each: math.hypot(*each[1]))
    farthest = math.hypot(x, y)
    if encounter.room is not None and farthest > encounter.room + 1e-9:
        raise InputError(
            f"{name} is at [{x:g}, {y:g}], which is outside a room of {encounter.room} feet from the middle. "
            f"Make room at least {math.ceil(farthest)}, or change its place, the distance or the spread."
        )
    height = min(_ALOFT, encounter.ceiling)
    return Field(
        [(x, y, height * each.aloft) for (x, y), each in zip(starts, roll.fighters, strict=True)],
        max(ROOM, farthest) if encounter.room is None else encounter.room,
        encounter.ceiling,
    )
