"""Asking one question for every combination of some of its arguments."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

import mmstats
from mmstats.errors import InputError, choice, quoted, unknown
from mmstats.frames import typed
from mmstats.parallel.checkpoints import Checkpoint
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import tracked
from mmstats.rolls.arguments import ARGUMENTS, Unsaid, checked_rules
from mmstats.rolls.questions import QUESTIONS, Question, refuse_unused
from mmstats.rules.options import DEFAULTS, Rules
from mmstats.sampling.estimates import Figures
from mmstats.sampling.runs import ROLL_TRIALS, Run, checked_seed, checked_trials
from mmstats.sweeps.axes import Axis, split
from mmstats.sweeps.grids import Outcomes, Sweep
from mmstats.sweeps.sizes import check_batches


def sweep(
    function: Callable[..., Any],
    subject: Any = None,
    /,
    *,
    measure: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **arguments: Any,
) -> Sweep:
    """Call `function` for every combination of the arguments that are given as lists or ranges.

    The fields of `Rules` can be given or swept by name, as in `die=["d20", "3d6"]`. All cells are
    judged on the same rolled dice, so each equals the single call with that seed. `measure` picks
    the figure in the table.

    With `fight`, give an encounter and lists for `party_size`, `villain_count`, `hero_pl`, `villain_pl`,
    the encounter's fields, or any fighter's trait or count, as in `**{"Thug.count": range(2, 9)}`.
    With `adventure`, give an adventure and the same, or `rest` and `award`; a `scene` confines the changes.

    An `executor` runs the cells elsewhere, with the same numbers. A `checkpoint` file keeps finished
    cells, so that the same call goes on where an interrupted one stopped.

    >>> from mmstats import check
    >>> sweep(check, bonus=[0, 5], dc=[10, 20]).grid().loc[5, 20].item()
    0.3
    """
    rolls = callable(function) and function in QUESTIONS
    if not rolls and function is not mmstats.fight and function is not mmstats.adventure:
        raise InputError(
            f"sweep takes a function of mmstats, such as check or attack, not {quoted(function)}."
        )
    saved = None if checkpoint is None else Checkpoint(checkpoint, checked_seed(seed), drawn=seed is None)
    pool, seed = Pool.of(workers, executor, saved), checked_seed(saved.seed if saved else seed)
    if not rolls and function is not mmstats.fight:
        from mmstats.sweeps.adventure_sweeps import sweep_adventures

        return sweep_adventures(subject, arguments, measure, trials, seed, pool)
    if not rolls:
        from mmstats.sweeps.fight_sweeps import sweep_fights

        return sweep_fights(subject, arguments, measure, trials, seed, pool)
    asking = QUESTIONS[function]
    if subject is not None:
        if "character" in arguments:
            raise InputError("character is given twice: by position and by keyword.")
        arguments = {"character": subject} | arguments
    measure = next(iter(asking.measures)) if measure is None else choice("measure", measure, asking.measures)
    for name in arguments:
        if name not in (known := [*asking.defaults(), "rules", *DEFAULTS]):
            raise unknown(f"argument of {function.__name__}", name, known)
    swept, fixed = split(arguments)
    if not swept:
        raise InputError("nothing to sweep: give at least one argument a list or a range of values.")
    rules = checked_rules(fixed.pop("rules", None))

    def checked(name: str, value: Any) -> Any:
        if name == "rules":
            return checked_rules(value)
        return value if name in DEFAULTS else asking.checked(name, value)

    axes = [Axis.of(name, [checked(name, value) for value in values]) for name, values in swept.items()]
    fixed = {
        name: checked(name, value) for name, value in (asking.defaults() | fixed).items() if name not in swept
    }
    house = {name: fixed.pop(name) for name in DEFAULTS if name in fixed}
    run = Run(checked_trials(trials, ROLL_TRIALS), seed, pool.workers)
    cells = _Cells(asking, axes, fixed, rules, house, run)
    figures, notes = cells.measure(measure, pool)
    return Sweep(
        subject=function.__name__,
        axes=axes,
        measure=measure,
        described=asking.measures[measure],
        figures=figures,
        outcomes=cells.outcomes,
        inputs={name: value for name, value in fixed.items() if value != asking.defaults()[name]},
        rules=cells.common_rules,
        run=run,
        notes=notes,
    )


@dataclass(frozen=True)
class _Cells:
    """The cells of a sweep, asked in batches that differ only in their whole numbers."""

    asking: type[Question]
    axes: list[Axis]
    fixed: dict[str, Any]
    rules: Rules
    house: dict[str, Any]
    run: Run

    @property
    def size(self) -> int:
        return math.prod(len(axis.values) for axis in self.axes)

    @property
    def common_rules(self) -> Rules:
        """The rules that every cell shares."""
        first, *others = (rules.changes() for _, rules, *_ in self.groups)
        shared = {
            name: value for name, value in first.items() if all(o.get(name, ...) == value for o in others)
        }
        return Rules(**shared)

    @cached_property
    def groups(self) -> list[tuple[dict[str, Any], Rules, Any, dict[str, Any], int]]:
        """For each choice of the other arguments: them, its rules, its cells, their numbers, a batch's size.

        Every cell is checked here, before any die is rolled.
        """
        numbered = np.arange(self.size).reshape([len(axis.values) for axis in self.axes])
        numeric = [axis for axis in self.axes if _is_numeric(axis)]
        grids = np.meshgrid(*(axis.values for axis in numeric), indexing="ij")
        numbers = {axis.name: grid.ravel() for axis, grid in zip(numeric, grids, strict=True)}
        choices: list[Sequence[Any]] = [
            [slice(None)] if _is_numeric(axis) else range(len(axis.values)) for axis in self.axes
        ]
        groups, refused = [], dict[str, str | None]()
        for place in product(*choices):
            chosen = {
                axis.name: axis.values[i]
                for axis, i in zip(self.axes, place, strict=True)
                if not _is_numeric(axis)
            }
            house = self.house | {name: chosen.pop(name) for name in DEFAULTS if name in chosen}
            rules = chosen.pop("rules", self.rules).replace(**house)
            cells = np.ravel(numbered[place])
            question = self.asking(self.fixed | chosen | numbers, rules, self.run, len(cells))
            for name in question.given:
                # An option is refused only if no cell at all has a use for it.
                refused[name] = question.unused.get(name) if refused.get(name, True) else None
            groups.append((self.fixed | chosen, rules, cells, numbers, question.cells_at_once))
        refuse_unused({name: reason for name, reason in refused.items() if reason})
        return groups

    def batches(self) -> Iterator[tuple[Any, Question]]:
        for arguments, rules, cells, numbers, size in self.groups:
            for start in range(0, len(cells), size):
                part = {
                    name: values[start : start + size] if size > 1 else int(values[start])
                    for name, values in numbers.items()
                }
                batch = cells[start : start + size]
                yield batch, self.asking(arguments | part, rules, self.run, len(batch))

    @property
    def batch_count(self) -> int:
        return sum(math.ceil(len(cells) / size) for _, _, cells, _, size in self.groups)

    def each(self, answer: Callable[[Any, Question], Any]) -> Iterable[Any]:
        return tracked((answer(*batch) for batch in self.batches()), self.batch_count, "Sweeping")

    def measure(self, measure: str, pool: Pool) -> tuple[Figures, list[str]]:
        if pool.executor or pool.checkpoint:
            check_batches(self.size, self.batch_count)
            places, tasks = zip(
                *((cells, _Batch.of(question, measure)) for cells, question in self.batches()), strict=True
            )
            answers: Iterable[Any] = zip(places, pool.map(_answer, tasks, "Sweeping"), strict=True)
        else:
            answers = self.each(lambda cells, question: (cells, _measured(question, measure)))
        columns, notes = np.empty((4, self.size)), dict[str, None]()
        for cells, (figures, told) in answers:
            columns[:, cells] = figures
            notes.update(dict.fromkeys(told))
        return Figures(*columns), list(notes)

    def outcomes(self, check_rows: Callable[[int], None] | None) -> Outcomes:
        rows = 0

        def answer(cells: Any, question: Question) -> tuple[Any, ...]:
            nonlocal rows
            cell, value, figures = question.outcomes()
            question.release()
            rows += len(cell)
            if check_rows:
                check_rows(rows)
            found, which = np.unique(value, return_inverse=True)
            return cells[cell], value, typed([*map(question.outcome_label, found.tolist())])[which], *figures

        parts = [*zip(*self.each(answer), strict=True)]
        order = np.lexsort((np.concatenate(parts[1]), np.concatenate(parts[0])))
        # A column at a time, so that the table is never held twice.
        cell, value, label, *figures = [np.concatenate(parts.pop(0))[order] for _ in range(len(parts))]
        return Outcomes(self.asking.outcome_name, cell, value, label, Figures(*figures))


def _measured(question: Question, measure: str) -> tuple[Any, list[str]]:
    figures = np.broadcast_to(np.array(np.broadcast_arrays(*question.figures(measure))), (4, question.cells))
    question.release()
    unused = (f"{name} is left out of cells where {why}." for name, why in question.unused.items())
    return figures, [*question.notes, *unused]


class _Batch(NamedTuple):
    """Some cells as a task that can be sent away, and whose `repr` tells it from any other."""

    asking: type[Question]
    arguments: dict[str, Any]
    numbers: dict[str, list[int]]
    rules: Rules
    cells: int
    trials: int
    seed: int
    measure: str

    @classmethod
    def of(cls, question: Question, measure: str) -> "_Batch":
        numbers = {
            name: value.tolist()
            for name, value in question.arguments.items()
            if isinstance(value, np.ndarray)
        }
        # What was left unsaid is filled in, so that a checkpoint can tell it from a typed 0.
        fixed = {
            name: getattr(question.asked, name) if isinstance(value, Unsaid) else value
            for name, value in question.arguments.items()
            if name not in numbers
        }
        run = question.run
        return cls(
            type(question), fixed, numbers, question.rules, question.cells, run.trials, run.seed, measure
        )

    def __repr__(self) -> str:
        """Checkpoints are keyed by this, so it names the question as the first release's files do."""
        module = self.asking.__module__.rpartition(".")[2].replace("repeated_attacks", "drops")
        shown = {name: repr(value) for name, value in self._asdict().items()}
        shown["asking"] = f"<class 'mmstats.analysis.{module}.{self.asking.__name__}'>"
        return f"_Batch({', '.join(f'{name}={text}' for name, text in shown.items())})"


_shared_run = lru_cache(maxsize=1)(Run)
"""Each worker rolls the dice once for all its batches."""


def _answer(batch: _Batch, workers: int | None) -> tuple[Any, list[str]]:
    arguments = batch.arguments | {name: np.array(values) for name, values in batch.numbers.items()}
    question = batch.asking(
        arguments, batch.rules, _shared_run(batch.trials, batch.seed, workers), batch.cells
    )
    figures, notes = _measured(question, batch.measure)
    return figures.tolist(), notes


def _is_numeric(axis: Axis) -> bool:
    return axis.name in ARGUMENTS and ARGUMENTS[axis.name].kind in ("whole", "rival") and axis.is_scale
