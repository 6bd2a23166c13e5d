"""Adventures for every combination of some changes."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from mmstats.adventures.batches import THROUGH, AdventureTask, ends_of, ends_table
from mmstats.adventures.outcomes import checked_adventure
from mmstats.adventures.verdicts import ASSUMPTIONS
from mmstats.characters.adventure_variants import BETWEEN, adventure_caption, place_of_scene, varied_adventure
from mmstats.characters.adventures import Adventure
from mmstats.display import Block, plural
from mmstats.errors import InputError, choice
from mmstats.fights.batches import tool_trials
from mmstats.fights.field_notes import field_notes
from mmstats.fights.not_modelled import assumptions
from mmstats.fights.outcomes import FIGHT_TRIALS
from mmstats.parallel.pools import Pool
from mmstats.results import words
from mmstats.rolls.questions import Measure
from mmstats.rules.options import DEFAULTS
from mmstats.sampling.estimates import Chance, Figures, chances
from mmstats.sampling.runs import Run
from mmstats.sweeps.axes import Axis, split
from mmstats.sweeps.fight_sweeps import (
    MOST_PRINTED,
    hidden_changes,
    idle_changes,
    idle_notes,
    shared_rules,
    sheet_notes,
    split_changes,
    value_label,
)
from mmstats.sweeps.grids import Outcomes, Sweep

MOST_CELLS = 2_000
MEASURES = {"completed": "heroes get through", "win": "every scene won"}


class AdventureSweep(Sweep):
    """A sweep whose cells are adventures. Its `outcomes` say where they end."""

    _unchanged = "Without"
    _ends: Sequence[dict[str, float]]
    _assumptions: Sequence[str]

    def _closing(self) -> list[Block]:
        if len(self._ends) > MOST_PRINTED or not any(self._ends):
            return super()._closing()
        header = [self._spoken(axis.name) for axis in self._axes]
        labels = product(*(map(words, axis.labels) for axis in self._axes))
        return ["Where it ends", ends_table(header, labels, self._ends), *super()._closing()]

    def _spoken(self, name: str) -> str:
        return adventure_caption(name)

    def _trial_words(self) -> str:
        return f"{plural(self.trials, 'adventure')} a cell"

    def _book_words(self) -> str:
        return "each scene's own rules"


def split_adventure_changes(changes: Mapping[str, Any]) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """What is varied and what is fixed."""
    swept, fixed = split_changes({name: value for name, value in changes.items() if name not in BETWEEN})
    also_swept, also_fixed = split({name: changes[name] for name in BETWEEN if name in changes})
    return swept | also_swept, fixed | also_fixed


def _cell(task: AdventureTask, workers: int | None) -> dict[str, Any]:
    result = task.result(workers)
    return {name: list(getattr(result, name).to_dict().values()) for name in MEASURES} | {
        "ends": ends_of(result)
    }


def _outcomes(ends: Sequence[dict[str, float]], trials: int, _: Callable[[int], None] | None) -> Outcomes:
    """From the best to the worst, which is to end in the first scene."""
    names = list(dict.fromkeys(name for each in ends for name in each))[::-1]
    ended = np.rint([[trials * each.get(name, 0) for name in names] for each in ends]).astype(int)
    counts = np.column_stack([trials - ended.sum(axis=1), ended])
    cell, order = np.divmod(np.arange(counts.size), len(names) + 1)
    labels = np.array([THROUGH, *(f"Ends in {name}" for name in names)])
    figures = Figures(*np.broadcast_arrays(*chances(counts.ravel(), trials)))
    return Outcomes("outcome", cell, order, labels[order], figures)


def sweep_adventures(
    subject: Any, changes: Mapping[str, Any], measure: str | None, trials: int | None, seed: int, pool: Pool
) -> Sweep:
    changes = dict(changes)
    if subject is not None and "adventure" in changes:
        raise InputError("adventure is given twice: by position and by keyword.")
    subject, scene = changes.pop("adventure", subject), changes.pop("scene", None)
    swept, fixed = split_adventure_changes(changes)
    if isinstance(subject, list | tuple):
        swept = {"adventure": list(map(checked_adventure, subject))} | swept
    if not swept:
        raise InputError("nothing to sweep: give a list of values, such as rest=[0, 2, 5].")
    if not 0 < (size := math.prod(map(len, swept.values()))) <= MOST_CELLS:
        raise InputError(f"a sweep of adventures may have 1 to {MOST_CELLS:,} cells, not {size:,}.")
    measure = "completed" if measure is None else choice("measure", measure, MEASURES)
    axes, run = (
        [Axis.of(*each, value_label) for each in swept.items()],
        Run(tool_trials(trials, FIGHT_TRIALS), seed),
    )

    def version(values: Sequence[Any]) -> Adventure:
        chosen = dict(zip(swept, values, strict=True))
        return varied_adventure(checked_adventure(chosen.pop("adventure", subject)), fixed | chosen, scene)

    versions = [*map(version, product(*swept.values()))]
    cells = pool.map(_cell, [AdventureTask.of(each, run.trials, seed) for each in versions], "Sweeping")
    ends, staged = [cell["ends"] for cell in cells], [met for each in versions for met in each._staged]
    names = list(dict.fromkeys(name for each in ends for name in each))
    found = [
        [*(cell[name][0] for name in MEASURES), *(cell["ends"].get(name, 0) for name in names)]
        for cell in cells
    ]
    inputs = {name: value_label(value) for name, value in fixed.items() if name not in ("rules", *DEFAULTS)}
    if (place := place_of_scene(versions[0], scene)) is not None:
        inputs = {"scene": versions[0].names[place]} | inputs
    result = AdventureSweep(
        subject="adventure",
        axes=axes,
        measure=measure,
        described=Measure(MEASURES[measure], Chance),
        figures=Figures(*np.array([cell[measure] for cell in cells], float).T),
        outcomes=partial(_outcomes, ends, run.trials),
        inputs=inputs if "adventure" in swept else {"adventure": subject} | inputs,
        rules=shared_rules(staged),
        run=run,
        notes=[
            *hidden_changes(staged, changes),
            *idle_changes(list(swept), [*map(len, swept.values())], found),
            *sheet_notes(staged),
            *idle_notes(staged),
            *field_notes(*staged),
        ],
    )
    result._set(_ends=ends, _assumptions=(*ASSUMPTIONS, *assumptions(*staged)))
    return result
