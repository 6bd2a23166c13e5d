"""How many trials to roll, and from which seed."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mmstats.errors import whole
from mmstats.parallel.progress import tracked
from mmstats.parallel.workers import in_threads

ROLL_TRIALS = 1_000_000
MAX_TRIALS = 10**13


def checked_seed(seed: object) -> int:
    """The given seed, or a fresh one of at most nine digits, which a spreadsheet keeps whole."""
    return secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def checked_trials(trials: object, default: int) -> int:
    return default if trials is None else whole("trials", trials, 0, MAX_TRIALS)


@dataclass(frozen=True)
class Run:
    """How many trials to roll and from which seed. The cells of a sweep share its tallies."""

    trials: int
    seed: int
    workers: int | None = None
    tallies: dict[Any, Any] = field(default_factory=dict, compare=False)

    def stream(self, number: int) -> np.random.Generator:
        """An independent generator for each slice of the trials, so that threads cannot change a result."""
        return np.random.Generator(np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=[number])))

    def add_up(self, count: Callable[[np.random.Generator, int], Any], size: int) -> Any:
        """The sum of `count(generator, trials)` over slices of at most `size` trials."""

        def one(start: int) -> Any:
            return count(self.stream(start // size), min(size, self.trials - start))

        starts = range(0, self.trials, size)
        return sum(tracked(in_threads(one, starts, self.workers), len(starts), "Rolling"))
