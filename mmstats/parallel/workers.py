"""Handing tasks to threads or to any executor, a few at a time."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from queue import Empty, SimpleQueue
from typing import TypeVar

from mmstats.errors import whole
from mmstats.parallel.progress import listening

Task = TypeVar("Task")
Done = TypeVar("Done")


def cores() -> int:
    if sys.platform == "emscripten":  # A browser gives Python no threads.
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_workers(workers: object) -> int | None:
    return None if workers is None else whole("workers", workers, 1, 1024)


def on_executor(
    executor: Executor, work: Callable[[Task], Done], tasks: Iterable[Task], most: int, in_order: bool
) -> Generator[Done, None, None]:
    """The results, in order or as they finish. Only `most` tasks are out at once, so memory stays flat."""
    tasks, pending, turns = iter(tasks), set[Future[Done]](), SimpleQueue[Future[Done]]()
    try:
        while True:
            for task in islice(tasks, most - len(pending)):
                # As one closed call, since Dask would take a task's tuples and dicts apart.
                pending.add(future := executor.submit(partial(work, task)))
                if in_order:
                    turns.put(future)
                else:
                    future.add_done_callback(turns.put)
            if not pending:
                return
            try:
                future = turns.get(timeout=0.25)  # The timeout lets Ctrl-C through on Windows.
            except Empty:
                continue
            yield future.result()
            pending.remove(future)
    finally:
        for future in pending:
            future.cancel()


def in_threads(
    work: Callable[[Task], Done], tasks: Iterable[Task], workers: int | None = None, in_order: bool = True
) -> Generator[Done, None, None]:
    """`map` on all cores. Once the reader stops, so do the tasks."""
    workers, tasks = workers or cores(), iter(tasks)
    first = list(islice(tasks, 2))
    if workers == 1 or len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    stop = threading.Event()

    def check(label: str, share: float) -> None:
        # A long task reports progress often, which is the moment to give it up after Ctrl-C.
        if stop.is_set():
            raise CancelledError

    def stoppable(task: Task) -> Done:
        with listening(check):
            return work(task)

    with ThreadPoolExecutor(workers) as threads:
        try:
            yield from on_executor(threads, stoppable, chain(first, tasks), 2 * workers + 1, in_order)
        finally:
            stop.set()
