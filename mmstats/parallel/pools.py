"""Many independent tasks: on threads or on any executor, and resumable from a checkpoint."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import mmstats
from mmstats.errors import InputError, quoted
from mmstats.parallel.checkpoints import Checkpoint
from mmstats.parallel.progress import tracked
from mmstats.parallel.workers import checked_workers, cores, in_threads, on_executor

Work = Callable[[Any, int | None], Any]
_IN_FLIGHT = 4096
"""Enough to keep a large cluster busy, without holding a future for every cell."""


@dataclass(frozen=True)
class Pool:
    """Where tasks run. `work(task, workers)` must be a module's function, so that it can be sent."""

    workers: int | None = None
    executor: Executor | None = None
    checkpoint: Checkpoint | None = None

    @classmethod
    def of(cls, workers: object, executor: object, checkpoint: Checkpoint | None = None) -> "Pool":
        if executor is not None and not isinstance(executor, Executor):
            hint = " For a Dask client, pass client.get_executor()." * hasattr(executor, "get_executor")
            raise InputError(f"executor must be a concurrent.futures Executor, not {quoted(executor)}.{hint}")
        if executor is not None and workers is not None:
            raise InputError("give workers or executor, not both: an executor has its own workers.")
        return cls(checked_workers(workers), executor, checkpoint)

    def map(self, work: Work, tasks: Sequence[Any], label: str) -> list[Any]:
        saved = self.checkpoint
        if saved:
            saved.begin()
        keys = [saved.key(task) for task in tasks] if saved else []
        done = {at: saved.done[key] for at, key in enumerate(keys) if key in saved.done} if saved else {}
        left = [(at, task) for at, task in enumerate(tasks) if at not in done]
        with closing(self._finishing(work, left)) as results:
            for at, result in tracked(results, len(left), label):
                done[at] = result
                if saved:
                    saved.add(keys[at], result)
        return [done[at] for at in range(len(tasks))]

    def _finishing(self, work: Work, tasks: list[tuple[int, Any]]) -> Generator[tuple[int, Any], None, None]:
        workers = self.workers or cores()
        if self.executor is not None:
            call = partial(_numbered, partial(_versioned, mmstats.__version__, work), 1)
            return on_executor(self.executor, call, tasks, _IN_FLIGHT, in_order=False)
        # A few tasks would leave cores idle at the end, so each is then spread over all of them.
        threads, each = (1, workers) if len(tasks) < 4 * workers else (workers, 1)
        return in_threads(partial(_numbered, work, each), tasks, threads, in_order=False)


def _numbered(work: Work, workers: int, task: tuple[int, Any]) -> tuple[int, Any]:
    return task[0], work(task[1], workers)


def _versioned(version: str, work: Work, task: Any, workers: int | None) -> Any:
    if version != mmstats.__version__:
        raise InputError(
            f"a worker has mmstats {mmstats.__version__}, not {version}, and could give other numbers. "
            "Install the same version everywhere."
        )
    return work(task, workers)
