"""Versions of an adventure side by side."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.adventures.batches import ends_of, ends_table, versions_frame
from mmstats.adventures.outcomes import AdventureResult
from mmstats.display import Block, Bullets, Heading, Table, plural
from mmstats.fights.batches import paired_gain, points
from mmstats.frames import Frame
from mmstats.results import Chart, Result
from mmstats.sweeps.fight_sweeps import shared_rules
from mmstats.tools.differences import held_by, how_often, plot_chances, plot_differences, rules_words

if TYPE_CHECKING:
    from pandas import DataFrame


class AdventureComparison(Result):
    """Several adventures, each measured against the first. `adventures` has each whole result, by name."""

    adventures: Mapping[str, AdventureResult]
    _gains: Sequence[tuple[float, float, float]]
    _told: Sequence[str]

    def __init__(self, adventures: Mapping[str, AdventureResult], told: Sequence[str]) -> None:
        first = next(iter(adventures.values()))
        old, *others = (np.packbits(np.concatenate(each._totals.through)) for each in adventures.values())
        gains = [(0.0, 0.0, 0.0), *(paired_gain(new, old, first.trials) for new in others)]
        rules = shared_rules([met for each in adventures.values() for met in each.adventure._staged])
        self._set(adventures=adventures, _gains=gains, _told=told, rules=rules)
        self._set(inputs={name: each.adventure for name, each in adventures.items()})
        self._set(trials=first.trials, seed=first.seed)

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        """Each adventure's warnings and notes. One that holds for only some of them says which."""
        return (*self._told, *held_by({name: each._cautions() for name, each in self.adventures.items()}))

    @property
    def table(self) -> "DataFrame":
        """The chance of getting through, how it differs from the first row's, and where adventures end."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        own: list[dict[str, Any]] = [
            {"name": name, "difference": change, "difference_low": low, "difference_high": high}
            | {"within_noise": low <= 0 <= high}
            for name, (change, low, high) in zip(self.adventures, self._gains, strict=True)
        ]
        return versions_frame("name", zip(own, self.adventures.values(), strict=True))

    @property
    def findings(self) -> tuple[str, ...]:
        """Each difference from the first, in a sentence."""
        first, *others = self._frame.records()
        return tuple(
            f"With {row['name']}, the heroes get through {how_often(row)} with {first['name']}."
            for row in others
        )

    def _data(self) -> dict[str, Any]:
        return {"table": self._frame, "findings": self.findings}

    def _flat(self, table: Frame | None = None) -> Frame:
        return self._frame.with_constants({"trials": self.trials, "seed": self.seed})

    def _method(self, rolled: bool = True) -> str:
        rules = rules_words([met for each in self.adventures.values() for met in each.adventure._staged])
        return f"{plural(self.trials, 'adventure')} each on the same dice, seed {self.seed}{rules}."

    def _blocks(self) -> list[Block]:
        rows = [
            [name, each.verdict, str(each.completed), points(change), f"{points(low)} to {points(high)}"]
            for (name, each), (change, low, high) in zip(self.adventures.items(), self._gains, strict=True)
        ]
        rows[0][-2:] = "", ""
        ends = [*map(ends_of, self.adventures.values())]
        return [
            Heading("Comparison"),
            Table(["", "verdict", "get through", "points", "95% interval"], rows, 2),
            Bullets(self.findings),
            *[ends_table(["where it ends"], ([name] for name in self.adventures), ends)] * any(ends),
            *self._closing(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {
            "win": lambda ax: plot_chances(self, "Heroes get through", "Who gets through", ax),
            "difference": lambda ax: plot_differences(self, ax),
        }
