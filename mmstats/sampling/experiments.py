"""A rule over a fixed set of dice: weighed for the exact answer, tallied for the simulated one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mmstats.rules import Ints
from mmstats.sampling.estimates import Figures, chances
from mmstats.sampling.rolling import Dice, open_faces, tally, weigh
from mmstats.sampling.runs import Run


class Distribution(NamedTuple):
    """One row for each value that a cell can take, ordered by cell and then by value."""

    cell: Any
    value: Any
    figures: Figures


@dataclass(frozen=True)
class Experiment:
    """A rule applied once to every combination of faces, for some cells of a sweep at a time.

    The rule takes the dice's faces and returns named readings. Numbers that vary between cells
    are arrays along the last axis.
    """

    dice: Dice
    rule: Callable[..., dict[str, Ints]]
    cells: int
    run: Run

    @cached_property
    def readings(self) -> dict[str, Ints]:
        return self.rule(*open_faces(self.dice))

    @cached_property
    def _weights(self) -> Any:
        return np.stack([tally(self.dice, self.run), weigh(self.dice)])

    def spread(self, reading: Ints) -> Any:
        """A reading with a row for each combination of faces and a column for each cell."""
        shape = [len(die.faces) for die in self.dice]
        return np.broadcast_to(reading, [*shape, self.cells]).reshape(-1, self.cells)

    def chance(self, event: Ints) -> Figures:
        happens = self.spread(event)
        count, weight = self._weights @ happens
        # Weights beyond 2**53 round, and a certainty must still come out as exactly 1.
        exact = np.where(happens.all(axis=0), 1.0, weight / self._weights[1].sum())
        return chances(count, self.run.trials, exact)

    def distribution(self, reading: Ints, always: range = range(0), gaps: bool = False) -> Distribution:
        """The chance of each value that can occur and of those in `always`; with `gaps`, of all between."""
        values = self.spread(reading)
        lowest, highest = values.min(axis=0), values.max(axis=0)
        if always:
            lowest, highest = np.minimum(lowest, always[0]), np.maximum(highest, always[-1])
        width = int((highest - lowest).max()) + 1
        slots = (values - lowest + width * np.arange(self.cells)).ravel()
        count, weight = (
            np.bincount(slots, np.repeat(weights, self.cells), width * self.cells)
            for weights in self._weights
        )
        cell, offset = np.divmod(np.arange(width * self.cells), width)
        value = lowest[cell] + offset
        total = weight.reshape(self.cells, width).sum(axis=1)[cell]
        keep = (value <= highest[cell]) if gaps else (weight > 0) | np.isin(value, always)
        return Distribution(cell[keep], value[keep], chances(count, self.run.trials, weight / total).at(keep))
