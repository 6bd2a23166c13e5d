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
MOST_PRINTED_ROWS = 300_000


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
    if printed and axes:
        check_printed(math.prod(len(axis.values) for axis in layout(axes)[0]))


def check_printed(rows: int) -> None:
    if rows > MOST_PRINTED_ROWS:
        raise InputError(
            f"a table of text may have at most {MOST_PRINTED_ROWS:,} rows, not {rows:,}. "
            "Save it as .csv or .json."
        )


def check_outcome_rows(rows: int) -> None:
    if rows > MOST_OUTCOME_ROWS:
        raise InputError(
            f"--outcomes gives at most {MOST_OUTCOME_ROWS:,} rows, and these cells have more. "
            "Sweep fewer values, or leave it out."
        )
