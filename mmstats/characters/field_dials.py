"""The numbers of a field that can be varied, and the targets of every area."""

import math
from typing import Any

from mmstats.characters import single_traits
from mmstats.characters.attacks import MOST_TARGETS
from mmstats.characters.encounters import Encounter
from mmstats.characters.field import FIELD_SETTINGS, WIDEST_SPREAD, field_of, room_needed
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.values import FARTHEST
from mmstats.errors import InputError

FIELD_DIALS = (*FIELD_SETTINGS, "targets")
_STEP = {"distance": 10, "spread": 5, "room": 10, "ceiling": 5}
_LIMITS = {"spread": (0, WIDEST_SPREAD), "room": (1, FARTHEST), "targets": (1, MOST_TARGETS)}
_MOST_STEPS = 100


class FieldDial(SceneDial):
    """One of FIELD_DIALS. Like the rerolls, it belongs to no part."""

    def __str__(self) -> str:
        return "targets of each area" if self.trait == "targets" else self.trait

    @property
    def limits(self) -> tuple[int, int]:
        return _LIMITS.get(self.trait, (0, FARTHEST))

    def reading(self, encounter: Encounter) -> int | None:
        """None for a field that is not there, or for areas that have no limit."""
        if self.trait == "targets":
            found = [
                single_traits.most_targets(each, encounter.distance is None) for each in encounter.fighters
            ]
            return max(filter(None, found), default=None)
        if encounter.distance is None:
            return None
        return math.ceil(field_of(encounter).room) if self.trait == "room" else getattr(encounter, self.trait)

    def values(self, encounter: Encounter, start: int) -> range:
        """Those for a search to try. A foot more or less changes little, so they go in steps."""
        step, (lowest, highest) = _STEP.get(self.trait, 1), self.limits
        lowest = max(lowest, room_needed(encounter)) if self.trait == "room" else lowest
        first = start - (start - lowest) // step * step
        return range(first, max(min(start + _MOST_STEPS * step, highest), start) + 1, step)

    def moved(self, encounter: Encounter, value: Any) -> Encounter:
        if self.trait != "targets":
            return encounter._version(**{self.trait: value})
        if not any(map(single_traits.has_area, encounter.fighters)):
            raise InputError("targets cannot be varied, since nobody in this encounter has an area attack.")
        return encounter._with_fighters(
            [single_traits.with_targets(each, value) for each in encounter.fighters]
        )
