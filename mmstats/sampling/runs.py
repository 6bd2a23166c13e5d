"""Seeds, threads and progress for long runs."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from mmstats.errors import whole

Task = TypeVar("Task")
Done = TypeVar("Done")

ROLL_TRIALS = 1_000_000
MAX_TRIALS = 10**13


def checked_seed(seed: object) -> int:
    """The given seed, or a fresh one of at most nine digits, which a spreadsheet keeps whole."""
    return secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def checked_trials(trials: object, default: int) -> int:
    return default if trials is None else whole("trials", trials, 0, MAX_TRIALS)


def checked_workers(workers: object) -> int | None:
    return None if workers is None else whole("workers", workers, 1, 1024)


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


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    work: Callable[[Task], Done], tasks: Iterable[Task], workers: int | None = None
) -> Iterator[Done]:
    """`map` on all cores. Few tasks are queued at a time, so memory stays flat and Ctrl-C is quick."""
    workers, tasks = workers or cores(), iter(tasks)
    first = list(islice(tasks, 2))
    if workers == 1 or len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Done]] = deque()
    try:
        for task in chain(first, tasks):
            pending.append(pool.submit(work, task))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


Listener = Callable[[str, float], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Tell `listener` what is being done, and what share of it is finished."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(items: Iterable[Done], total: int, label: str) -> Iterator[Done]:
    """`items`, reporting progress. Loops that run while an item is made fill in that item's share."""
    listener, items = _listener.get(), iter(items)
    if listener is None:
        yield from items
        return
    for done in range(total + 1):

        def report(_: str, share: float, done: int = done) -> None:
            listener(label, min((done + share) / max(total, 1), 1))

        report(label, 0)
        with listening(report):
            taken = list(islice(items, 1))
        if not taken:
            return
        yield taken[0]
