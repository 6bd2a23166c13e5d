"""How large a sweep the command line takes, so that it stays under a gigabyte of memory."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from mmstats.errors import InputError
from mmstats.results import label
from mmstats.sampling.chains import HORIZON
from mmstats.sweeps.axes import Axis, layout, split

MOST_OUTCOME_CELLS = 100_000
MOST_OUTCOME_ROWS = 2_000_000
MOST_PRINTED_ENTRIES = 1_200_000
MOST_BATCHES = 100_000
"""Those that are sent away or saved are all held in memory."""
MOST_CHANGED_FIGHTERS = 150_000
"""Over all cells. Each takes about 3 kB."""
_limited = ContextVar("limited", default=False)


@contextmanager
def limiting_sweeps() -> Iterator[None]:
    """Within this, `sweep` keeps to the limits on batches and fighters. A script may use all its memory."""
    token = _limited.set(True)
    try:
        yield
    finally:
        _limited.reset(token)


def check_batches(cells: int, batches: int) -> None:
    if _limited.get() and batches > MOST_BATCHES:
        raise InputError(
            f"with a checkpoint or a cluster, a sweep may have at most {MOST_BATCHES:,} batches, "
            f"and these {cells:,} cells make {batches:,}. Sweep fewer values."
        )


def check_changed_fighters(cells: int, changed: int) -> None:
    if _limited.get() and cells * changed > MOST_CHANGED_FIGHTERS:
        raise InputError(
            f"a sweep that changes {changed} fighters in a cell may have at most "
            f"{MOST_CHANGED_FIGHTERS // changed:,} cells, not {cells:,}. Sweep fewer values."
        )


def check_before_sweeping(question: str, arguments: Mapping[str, Any], outcomes: bool, printed: bool) -> None:
    """Refuse a sweep of rolls whose result could not be written."""
    axes = [Axis(name, values, [*map(label, values)]) for name, values in split(arguments)[0].items()]
    cells = math.prod(len(axis.values) for axis in axes)
    # Each cell of attacks to drop may have a row for every attack up to the horizon.
    most = MOST_OUTCOME_ROWS // HORIZON if question == "attacks_to_drop" else MOST_OUTCOME_CELLS
    if outcomes and cells > most:
        raise InputError(
            f"--outcomes takes at most {most:,} cells here, not {cells:,}. "
            "Sweep fewer values, or leave it out."
        )
    if printed and axes and not outcomes:
        down, across = layout(axes)
        rows = math.prod(len(axis.values) for axis in down)
        check_printed(rows, len(down) + sum(len(axis.values) for axis in across))


def check_printed_outcomes(rows: int, axes: int) -> None:
    """Each row has its swept values, the outcome, and the simulated figure, interval and exact figure."""
    check_printed(rows, axes + 4)


def check_printed(rows: int, columns: int) -> None:
    if rows * columns > MOST_PRINTED_ENTRIES:
        raise InputError(
            f"a table of text may have at most {MOST_PRINTED_ENTRIES:,} entries, "
            f"not {rows:,} rows of {columns:,}. Save it as .csv or .json."
        )


def check_outcome_rows(rows: int) -> None:
    if rows > MOST_OUTCOME_ROWS:
        raise InputError(
            f"--outcomes gives at most {MOST_OUTCOME_ROWS:,} rows, and these cells have more. "
            "Sweep fewer values, or leave it out."
        )
