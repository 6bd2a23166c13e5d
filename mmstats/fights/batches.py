"""Fights as tasks for a pool, and the difference between two runs on the same dice."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.combat.kernel_file import engine_digest
from mmstats.combat.playing import Counts, Series
from mmstats.combat.state.codes import LOSS, WIN
from mmstats.errors import InputError, whole
from mmstats.fights.outcomes import FightResult, checked_encounter, result_of
from mmstats.parallel.pools import Pool
from mmstats.sampling.estimates import Z95

if TYPE_CHECKING:
    from mmstats.combat.playing import Counts, Series

TOOL_TRIALS = 40_000
"""A chance is then within half a point, and a tool that plays many encounters still answers in seconds."""
MOST_TOOL_TRIALS = 10**9


def check_engine(digest: str) -> None:
    if digest != engine_digest():
        raise InputError(
            "a worker has another build of the fight engine, and could give other numbers. "
            "Install the same copy of mmstats everywhere."
        )


class FightTask(NamedTuple):
    """All that decides a result. A checkpoint's key is made from it, and a worker checks the `engine`."""

    encounter: Encounter
    trials: int
    seed: int
    engine: str

    @classmethod
    def of(cls, encounter: Encounter, trials: int, seed: int) -> "FightTask":
        return cls(checked_encounter(encounter), trials, seed, engine_digest())

    def result(self, workers: int | None, play: Callable[[Series], Counts] | None = None) -> FightResult:
        check_engine(self.engine)
        return result_of(
            self.encounter, self.seed, workers, play or (lambda series: series.counts(self.trials))
        )


class Played(NamedTuple):
    """A result, and a bit for each fight that the heroes and the villains won."""

    result: FightResult
    wins: Sequence[Any]


def tool_trials(trials: object, default: int = TOOL_TRIALS) -> int:
    return default if trials is None else whole("trials", trials, 1, MOST_TOOL_TRIALS)


def other_seed(seed: int) -> int:
    """For a search, whose fights must not be among those that are reported."""
    return int(np.random.SeedSequence(seed, spawn_key=[1]).generate_state(1, np.uint64)[0])


def fight_all(
    pool: Pool, encounters: Sequence[Encounter], trials: int, seed: int, label: str
) -> list[FightResult]:
    return pool.map(FightTask.result, [FightTask.of(each, trials, seed) for each in encounters], label)


def _play(task: FightTask, workers: int | None) -> Played:
    batches: list[Any] = []

    def play(series: "Series") -> "Counts":
        batches.extend(series.layout.results[each] for each in series.outcomes(task.trials))
        return series.counts(task.trials)

    result, outcomes = task.result(workers, play), np.concatenate(batches)
    return Played(result, [np.packbits(outcomes == ending) for ending in (WIN, LOSS)])


def play_all(pool: Pool, encounters: Sequence[Encounter], trials: int, seed: int, label: str) -> list[Played]:
    return pool.map(_play, [FightTask.of(each, trials, seed) for each in encounters], label)


def gain(after: Played, before: Played, side: int = 0) -> tuple[float, float, float]:
    """How much more often a side wins, with its 95% interval.

    Fight k has the same dice in both runs, so only the fights that ended differently count, and
    the interval is the one for matched pairs (Agresti and Min, 2005).
    """
    return paired_gain(after.wins[side], before.wins[side], after.result.trials)


def paired_gain(new: Any, old: Any, trials: int) -> tuple[float, float, float]:
    """`gain`, from the bits of the fights that were won."""
    won, lost = (int(np.unpackbits(bits).sum()) for bits in (new & ~old, old & ~new))
    pairs, lead = trials + 2, won - lost
    half = Z95 * math.sqrt(won + lost + 1 - lead**2 / pairs) / pairs
    return lead / trials, max(lead / pairs - half, -1.0), min(lead / pairs + half, 1.0)


def points(difference: float) -> str:
    """A difference between chances, in percentage points."""
    return f"{round(100 * difference, 1) + 0.0:+.1f}"
