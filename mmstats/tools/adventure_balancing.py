"""The nearest adventure that the party gets through with a chosen chance."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from mmstats.adventures.batches import ends_of, ends_table, play_adventures, versions_frame
from mmstats.adventures.outcomes import AdventureResult, checked_adventure
from mmstats.characters.adventure_variants import (
    BETWEEN,
    place_of_scene,
)
from mmstats.characters.adventures import Adventure
from mmstats.display import Block, Heading, Table
from mmstats.errors import InputError
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.sampling.estimates import Chance, Estimate
from mmstats.tools.balanced import Balanced
from mmstats.tools.levers import of_adventure


class AdventureBalance(Balanced[Adventure, AdventureResult]):
    """The nearest adventure to a target.

    `table` has a row for it and for each neighbour: the chance of getting through, the verdict and where
    adventures end.

    Attributes:
        best: The adventure whose chance of getting through is nearest the target.
        value: The number that it has; `original` is the one that was given.
        adventure: Its whole result, from adventures that had no part in choosing it.
        reached: False if no value that was tried gets to the target.
    """

    adventure: AdventureResult

    @property
    def completed(self) -> Chance:
        return self.adventure.completed

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._remarks())

    def _figure(self, played: AdventureResult) -> Estimate:
        return played.completed

    def _traces(self, played: AdventureResult) -> Hashable:
        return played._traces

    @property
    def _label(self) -> str:
        return "Heroes get through"

    @property
    def _outcome(self) -> str:
        return f"the heroes get through {self.completed} of adventures"

    @property
    def _frame(self) -> Frame:
        rows = (
            ({self._trait: value, "best": value == self.value}, each) for value, each in self._results.items()
        )
        return versions_frame(self._trait, rows)

    def _data(self) -> dict[str, Any]:
        names = ("value", "original", "reached", "advice", "completed")
        return {name: getattr(self, name) for name in names} | {"table": self._frame, "best": self.best}

    def _flat(self, table: Frame | None = None) -> Frame:
        return super()._flat(table).renamed({"win": "aim_win"})

    def _blocks(self) -> list[Block]:
        rows = [
            [
                str(value),
                self._marks.get(value, ""),
                each.verdict,
                str(each.completed),
                each.completed.cells()[1],
            ]
            for value, each in self._results.items()
        ]
        column = BETWEEN.get(self._trait) or self._column
        return [
            Heading(f"Balancing {self.best.name}"),
            self.advice,
            Table([column, "", "verdict", "get through", "95% interval"], rows, 3),
            "Where it ends",
            ends_table([column], (row[:1] for row in rows), [*map(ends_of, self._results.values())]),
            *self._closing(),
        ]


def balance_adventure(
    adventure: Adventure,
    target: float,
    vary: str,
    fighter: object,
    scene: object,
    trials: int,
    seed: int,
    pool: Pool,
) -> AdventureBalance:
    if not any(each.must_win for each in checked_adventure(adventure).scenes):
        raise InputError("no scene of this adventure must be won, so the heroes always get through.")
    result = AdventureBalance()
    result._set(trials=trials, seed=seed, _measure="win", _target=target)
    result._find(adventure, of_adventure(adventure, vary, fighter, scene), partial(play_adventures, pool))
    best = result._results[result.value]
    place = place_of_scene(adventure, scene)
    given = {
        "fighter": getattr(fighter, "name", fighter),
        "scene": None if place is None else adventure.names[place],
    }
    inputs = {"adventure": adventure, "win": target, "vary": vary} | {
        key: it for key, it in given.items() if it
    }
    result._set(best=best.adventure, adventure=best, inputs=inputs, rules=best.rules)
    return result
