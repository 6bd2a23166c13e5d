"""How much of a sweep the command line writes, so that it stays under a gigabyte of memory."""

import math
from collections.abc import Mapping
from typing import Any

from mmstats.errors import InputError
from mmstats.results import label
from mmstats.sampling.chains import HORIZON
from mmstats.sweeps.axes import Axis, layout, split

MOST_OUTCOME_CELLS = 100_000
MOST_OUTCOME_ROWS = 2_000_000
MOST_PRINTED_ENTRIES = 1_200_000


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
