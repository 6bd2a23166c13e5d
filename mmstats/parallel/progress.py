"""Telling whoever listens how far a long run has got."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

from mmstats.errors import InputError, quoted

Done = TypeVar("Done")
Listener = Callable[[str, float], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def current_listener() -> Listener | None:
    return _listener.get()


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Tell `listener` what is being done, and what share of it is finished."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def progress(callback: Listener) -> Iterator[None]:
    """Within this block, long runs call `callback(label, share)` with the share that is done, from 0 to 1.

    It is called on the thread that began the run. An exception that it raises stops the run.
    """
    if not callable(callback):
        raise InputError(f"callback must be a function of a label and a share, not {quoted(callback)}.")
    with listening(callback):
        yield


@contextmanager
def portion(start: float, end: float) -> Iterator[None]:
    """What is done within counts as this part of the whole run."""
    listener = _listener.get()
    with (
        listening(
            listener and (lambda label, share: listener(label, min(start + (end - start) * share, end)))
        ),
        rising(),
    ):
        yield


@contextmanager
def rising() -> Iterator[None]:
    """The share never falls, though several runs within may each begin at 0."""
    listener, most = _listener.get(), 0.0

    def report(label: str, share: float) -> None:
        nonlocal most
        most = max(most, share)
        if listener:
            listener(label, most)

    with listening(listener and report):
        yield


def finished(label: str) -> None:
    """For a run that may have had no need of its last portions."""
    if listener := _listener.get():
        listener(label, 1.0)


def tracked(
    items: Iterable[Done], total: int, label: str, size: Callable[[Done], int] = lambda _: 1
) -> Iterator[Done]:
    """`items`, reporting progress. Loops that run while an item is made fill in that item's share.

    `size` says for how much of the total an item counts.
    """
    listener, items, done = _listener.get(), iter(items), 0
    if listener is None:
        yield from items
        return
    while done <= total:

        def report(_: str, share: float, done: int = done) -> None:
            listener(label, min((done + share) / max(total, 1), 1))

        report(label, 0)
        with listening(report), rising():
            taken = list(islice(items, 1))
        if not taken:
            return
        done += size(taken[0])
        yield taken[0]
