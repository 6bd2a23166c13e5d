"""The result of a question about dice, and the questions that one set of dice answers."""

import math
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from mmstats.display import Block, Heading, sentence_case
from mmstats.errors import InputError
from mmstats.frames import Frame
from mmstats.parallel.progress import tracked
from mmstats.results import Chart, Result, listed, side_by_side
from mmstats.rolls.questions import Question
from mmstats.rules import Ints
from mmstats.sampling.estimates import Chance, Figures
from mmstats.sampling.experiments import Experiment
from mmstats.sampling.rolling import Dice
from mmstats.sampling.runs import Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class DiceQuestion(Question):
    """A question that `rule` answers from one throw of `dice`. Its measures are readings of the rule."""

    dice: Dice

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        raise NotImplementedError

    @cached_property
    def experiment(self) -> Experiment:
        return Experiment(self.dice, self.rule, self.cells, self.run)

    def release(self) -> None:
        self.__dict__.pop("experiment", None)

    @property
    def cells_at_once(self) -> int:
        return max((1 << 19) // math.prod(len(die.faces) for die in self.dice), 1)

    def figures(self, measure: str) -> Figures:
        return self.experiment.chance(self.experiment.readings[measure])


class RollResult(Result):
    """The answer to one question: each measure as an attribute, and the outcomes as `table`."""

    _question: Question
    _in_title: ClassVar[tuple[str, ...]] = ()

    def __init__(self, question: Question) -> None:
        measured = {
            name: measure.kind(*question.figures(name).at(0)) for name, measure in question.measures.items()
        }
        self._set(
            _question=question,
            _measured=measured,
            inputs=MappingProxyType({name: question.arguments[name] for name in question.given}),
            rules=question.rules,
            trials=question.run.trials,
            seed=question.run.seed,
            notes=tuple(dict.fromkeys(question.notes)),
            **measured,
        )

    _measured: dict[str, Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._question,)

    @property
    def table(self) -> "DataFrame":
        """The chance of each outcome: simulated, low, high and exact."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        return self._outcomes.frame()

    @cached_property
    def _outcomes(self) -> "Rows":
        question = self._question
        _, values, figures = question.outcomes()
        return Rows(question.outcome_name, [*map(question.outcome_label, values.tolist())], figures)

    def _data(self) -> dict[str, Any]:
        return self._measured | {"table": self._frame}

    def _options(self) -> str:
        return listed({name: value for name, value in self.inputs.items() if name not in self._in_title})

    def _headlines(self) -> list[tuple[list[str], Any]]:
        return [
            ([measure.label], self._measured[name])
            for name, measure in self._question.measures.items()
            if not measure.shown_with or self.inputs.keys() & measure.shown_with
        ]

    def _details(self) -> list[Block]:
        return [self._outcomes.block()]

    def _blocks(self) -> list[Block]:
        options = self._options()
        return [
            Heading(self._question.title() + (options and f" ({options})")),
            side_by_side([""], self._headlines()),
            *self._details(),
            *self._closing(),
        ]

    def _captions(self) -> dict[str, Any]:
        options = self._options()
        return {
            "title": self._question.title(),
            "subtitle": (options and f"{sentence_case(options)}. ") + self._method(),
        }

    def _charts(self) -> dict[str, Chart]:
        return {"outcomes": self._plot_outcomes, "convergence": self._plot_convergence}

    def _plot_outcomes(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        table = self.table.rename_axis(sentence_case(self._question.outcome_name))
        return plots.outcome_bars(table, ax=ax, **self._captions())

    def _plot_convergence(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        if self.trials < 20:
            raise InputError(f"the convergence chart needs at least 20 trials, not {self.trials}.")
        question = self._question
        name, measure = next(iter(question.measures.items()))
        counts = np.unique(np.geomspace(10, self.trials, 40).round().astype(int)).tolist()
        runs = (type(question)(question.arguments, self.rules, Run(count, self.seed)) for count in counts)
        rows = list(tracked((run.figures(name).at(0) for run in runs), len(counts), "Rolling"))
        table = Rows("Trials", counts, Figures(*np.array(rows, dtype=float).T)).frame().to_pandas()
        return plots.convergence(
            table,
            label=sentence_case(measure.label),
            percent=measure.kind is Chance,
            ax=ax,
            **self._captions(),
        )


class Rows(NamedTuple):
    """Labelled figures."""

    name: str
    labels: list[Any]
    figures: Figures

    def frame(self) -> Frame:
        return Frame(self.figures._asdict(), {self.name: self.labels})

    def block(self) -> Block:
        labels = ([f"{label:+}" if self.name == "degree" else str(label)] for label in self.labels)
        chances = map(Chance, *self.figures)
        return side_by_side([self.name.replace("_", " ")], zip(labels, chances, strict=True))
