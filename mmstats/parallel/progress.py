"""Telling whoever listens how far a long run has got."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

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
