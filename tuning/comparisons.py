"""Whether one chance is below another, settled with few fights and without mistaking noise for it."""

from functools import lru_cache
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import mmstats as mm

if TYPE_CHECKING:
    from mmstats.fights.outcomes import FightResult

SMALL, LARGE = 0.02, 0.10
"""A loss worth counting, and one that is never allowed."""
_SUSPECT = 0.015
_SURE = 4
"""In standard errors."""
_STAGES = (((0,), 1), ((1, 2), 2), ((3, 4, 5, 6), 4))
"""Each stage's seeds, and its multiple of the fights a run. Several seeds even out an expert's pilot runs."""


@lru_cache(maxsize=128)
def _played(encounter: mm.Encounter, fights: int, seed: int) -> "FightResult":
    return mm.fight(encounter, trials=fights, seed=seed, workers=1)


class Reading(NamedTuple):
    """`figure` is a side, for its chance to win; "stalemate"; or a fighter's name, for its chance to fall."""

    encounter: mm.Encounter
    figure: str

    def chance(self, fights: int, seed: int) -> float:
        result = _played(self.encounter, fights, seed)
        shared = {"heroes": result.win, "villains": result.loss, "stalemate": result.stalemate}
        if self.figure in shared:
            return float(shared[self.figure])
        return float(result.table["falls"].iloc[self.encounter.names.index(self.figure)])

    def at_stage(self, stage: int, fights: int, number: int) -> float:
        seeds, multiple = _STAGES[stage]
        # Clear of the seeds on which the encounters were scaled.
        return fmean(self.chance(fights * multiple, (seed + 1) * 1_000_000 + number) for seed in seeds)


class Case(NamedTuple):
    """Two chances of one numbered encounter. It has `failed` only if fresh dice confirmed the gap."""

    number: int
    words: str
    before: float
    after: float
    failed: bool
    encounters: tuple[mm.Encounter, ...] = ()

    @property
    def gap(self) -> float:
        return abs(self.before - self.after)


def compare(
    number: int, words: str, before: Reading, after: Reading, fights: int, *, either_way: bool = False
) -> Case:
    """It fails if `after` is over two points lower; with `either_way`, if they differ beyond noise."""
    limit, sign = 0.0 if either_way else SMALL, 1
    for stage, (seeds, multiple) in enumerate(_STAGES):
        old, new = before.at_stage(stage, fights, number), after.at_stage(stage, fights, number)
        if either_way and not stage and new > old:
            sign = -1
        loss = sign * (old - new)
        # Two chances from the same fights may pull against each other, which at worst doubles the variance.
        variance = (old * (1 - old) + new * (1 - new)) * (1 + (before.encounter == after.encounter))
        noise = _SURE * sqrt(variance / (fights * multiple * len(seeds)))
        if loss <= _SUSPECT:
            return Case(number, words, old, new, False)
        if stage and loss > limit + noise and abs(loss - LARGE) > noise:
            break
    return Case(number, words, old, new, loss > max(limit, noise), (before.encounter, after.encounter))
