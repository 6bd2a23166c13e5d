"""Many independent tasks: on threads or on any executor, and resumable from a checkpoint."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

import mmstats
from mmstats.errors import InputError, quoted
from mmstats.parallel.checkpoints import Checkpoint
from mmstats.sampling.runs import checked_workers, cores, listening, tracked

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
            call = partial(_versioned, mmstats.__version__, work)
            yield from _as_finished(self.executor, call, iter(tasks), _IN_FLIGHT)
        elif workers == 1 or len(tasks) < 4 * workers:
            # A few tasks would leave cores idle at the end, so each is spread over all of them.
            yield from ((at, work(task, workers)) for at, task in tasks)
        else:
            stop = threading.Event()
            with ThreadPoolExecutor(workers) as threads:
                try:
                    yield from _as_finished(
                        threads, partial(_stoppable, stop, work), iter(tasks), 2 * workers
                    )
                finally:
                    stop.set()


def _as_finished(
    executor: Executor, call: Callable[[Any], Any], tasks: Iterator[tuple[int, Any]], most: int
) -> Iterator[tuple[int, Any]]:
    pending, finished = dict[Future[Any], int](), SimpleQueue[Future[Any]]()
    try:
        while True:
            for at, task in islice(tasks, most - len(pending)):
                # As one closed call, since Dask would take a task's tuples and dicts apart.
                future = executor.submit(partial(call, task))
                pending[future] = at
                future.add_done_callback(finished.put)
            if not pending:
                return
            with suppress(Empty):
                future = finished.get(timeout=0.25)  # The timeout lets Ctrl-C through on Windows.
                yield pending.pop(future), future.result()
    finally:
        for future in pending:
            future.cancel()


def _stoppable(stop: threading.Event, work: Work, task: Any) -> Any:
    """A long task reports progress often, which is the moment to give it up after Ctrl-C."""

    def check(label: str, share: float) -> None:
        if stop.is_set():
            raise CancelledError

    with listening(check):
        return work(task, 1)


def _versioned(version: str, work: Work, task: Any) -> Any:
    if version != mmstats.__version__:
        raise InputError(
            f"a worker has mmstats {mmstats.__version__}, not {version}, and could give other numbers. "
            "Install the same version everywhere."
        )
    return work(task, 1)
