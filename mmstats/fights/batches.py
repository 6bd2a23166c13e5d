"""Fights as tasks for a pool, and the difference between two runs on the same dice."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.combat.records import LOSS, WIN
from mmstats.errors import whole
from mmstats.fights.outcomes import FightResult, checked_encounter, fight, result_of
from mmstats.parallel.pools import Pool
from mmstats.sampling.estimates import Z95

if TYPE_CHECKING:
    from mmstats.combat.playing import Counts, Series

TOOL_TRIALS = 40_000
"""A chance is then within half a point, and a tool that plays many encounters still answers in seconds."""
MOST_TOOL_TRIALS = 10**9


class Bout(NamedTuple):
    encounter: Encounter
    trials: int
    seed: int


class Played(NamedTuple):
    """A result, and a bit for each fight that the heroes and the villains won."""

    result: FightResult
    wins: Sequence[Any]


def tool_trials(trials: object, default: int = TOOL_TRIALS) -> int:
    return default if trials is None else whole("trials", trials, 1, MOST_TOOL_TRIALS)


def other_seed(seed: int) -> int:
    """For a search, whose fights must not be among those that are reported."""
    return int(np.random.SeedSequence(seed, spawn_key=[1]).generate_state(1, np.uint64)[0])


def _fight(bout: Bout, workers: int | None) -> FightResult:
    return fight(bout.encounter, trials=bout.trials, seed=bout.seed, workers=workers)


def fight_all(
    pool: Pool, encounters: Sequence[Encounter], trials: int, seed: int, label: str
) -> list[FightResult]:
    return pool.map(_fight, [Bout(checked_encounter(each), trials, seed) for each in encounters], label)


def _play(bout: Bout, workers: int | None) -> Played:
    batches: list[Any] = []

    def play(series: "Series") -> "Counts":
        batches.extend(series.outcomes(bout.trials))
        return series.counts(bout.trials)

    result, outcomes = result_of(bout.encounter, bout.seed, workers, play), np.concatenate(batches)
    return Played(result, [np.packbits(outcomes == ending) for ending in (WIN, LOSS)])


def play_all(pool: Pool, encounters: Sequence[Encounter], trials: int, seed: int, label: str) -> list[Played]:
    return pool.map(_play, [Bout(checked_encounter(each), trials, seed) for each in encounters], label)


def gain(after: Played, before: Played, side: int = 0) -> tuple[float, float, float]:
    """How much more often a side wins, with its 95% interval.

    Fight k has the same dice in both runs, so only the fights that ended differently count, and
    the interval is the one for matched pairs (Agresti and Min, 2005).
    """
    new, old, trials = after.wins[side], before.wins[side], after.result.trials
    won, lost = (int(np.unpackbits(bits).sum()) for bits in (new & ~old, old & ~new))
    pairs, lead = trials + 2, won - lost
    half = Z95 * math.sqrt(won + lost + 1 - lead**2 / pairs) / pairs
    return lead / trials, max(lead / pairs - half, -1.0), min(lead / pairs + half, 1.0)


def points(difference: float) -> str:
    """A difference between chances, in percentage points."""
    return f"{round(100 * difference, 1) + 0.0:+.1f}"
