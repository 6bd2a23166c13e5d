"""The result of a sweep: a tidy table, a grid and their charts."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mmstats.display import Block, Bullets, Heading, Table, in_words, percent, sentence_case, spoken
from mmstats.errors import InputError, choice
from mmstats.frames import Frame, typed
from mmstats.results import Chart, Result, listed, side_by_side, words
from mmstats.rolls.questions import Measure
from mmstats.rules.checks import NAMED_DCS
from mmstats.rules.options import DEFAULTS, Rules
from mmstats.sampling.estimates import COLUMNS, Chance, Figures
from mmstats.sampling.runs import Run
from mmstats.sweeps.axes import Axis, layout
from mmstats.sweeps.sizes import check_outcome_rows, check_printed_outcomes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

EVEN_CHANCE = 0.55
"""The chance of a check against a DC ten above the bonus, which the game is tuned around."""


class Outcomes(NamedTuple):
    """Every cell's distribution: a row for each cell and outcome. `order` sorts the labels."""

    name: str
    cell: Any
    order: Any
    label: Any
    figures: Figures


FindOutcomes = Callable[[Callable[[int], None] | None], Outcomes]
"""Takes a check on the number of rows so far, which may refuse to go on."""


class Sweep(Result):
    """One measure for every combination of the swept arguments.

    Attributes:
        measure: The name of the figure in `table`.
    """

    measure: str
    _subject: str
    _axes: Sequence[Axis]
    _described: Measure
    _figures: Figures
    _find_outcomes: FindOutcomes
    _unchanged = "Plain roll"

    def __init__(
        self,
        *,
        subject: str,
        axes: Sequence[Axis],
        measure: str,
        described: Measure,
        figures: Figures,
        outcomes: FindOutcomes,
        inputs: Mapping[str, Any],
        rules: Rules,
        run: Run,
        notes: Sequence[str],
    ) -> None:
        self._set(
            _subject=subject, _axes=axes, _described=described, _figures=figures, _find_outcomes=outcomes
        )
        self._set(
            measure=measure, inputs=inputs, rules=rules, trials=run.trials, seed=run.seed, notes=tuple(notes)
        )

    def _spoken(self, name: str) -> str:
        """A swept argument's name in a sentence."""
        return spoken(name)

    def _label(self, name: object) -> str:
        return _capital(self._spoken(str(name or "")))

    def _keys(self, cells: Any) -> dict[str, Any]:
        keys, stride = {}, len(self._figures.exact)
        for axis in self._axes:
            stride //= len(axis.labels)
            keys[axis.name] = typed(axis.labels)[cells // stride % len(axis.labels)]
        return keys

    @property
    def table(self) -> "DataFrame":
        """A row for each cell: the swept arguments, then simulated, low, high and exact."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        return Frame(self._keys(np.arange(len(self._figures.exact))) | self._figures._asdict())

    @cached_property
    def _outcomes(self) -> Outcomes:
        return self._find_outcomes(None)

    @property
    def outcomes(self) -> "DataFrame":
        """Each cell's whole distribution: like `table`, with a row for each outcome."""
        return self._tidy(self._outcomes).to_pandas()

    @property
    def _outcome_frame(self) -> Frame:
        """For the command line, which has a limit."""
        if "_outcomes" not in self.__dict__:
            self._set(_outcomes=self._find_outcomes(check_outcome_rows))
        return self._tidy(self._outcomes)

    def _tidy(self, found: Outcomes) -> Frame:
        return Frame(self._keys(found.cell) | {found.name: found.label} | found.figures._asdict())

    @property
    def _outcome_words(self) -> str:
        return f"{self._outcomes.name.rstrip('s')}s"

    def _book_words(self) -> str:
        swept = any(axis.name in ("rules", *DEFAULTS) for axis in self._axes)
        return "book rules, except those swept" if swept else "book rules"

    def _closing(self) -> list[Block]:
        return [Bullets(self.notes), self._method(self._rolled)]

    @property
    def _rolled(self) -> bool:
        """A solved figure, such as the bonus needed, rests on no dice whatever `trials` is."""
        return not np.isnan(self._figures.simulated).all()

    @property
    def _best_column(self) -> str:
        return "simulated" if np.isnan(self._figures.exact).any() else "exact"

    def grid(self, column: str | None = None) -> "DataFrame":
        """The table as rows and columns: the first two numeric arguments, with the rest as outer rows.

        `column` is "simulated", "low", "high" or "exact"; by default exact where all of it is known.
        """
        column = self._best_column if column is None else choice("column", column, COLUMNS)
        return self._arranged(column, *layout(self._axes))

    def _matrix(self, column: str, rows: Sequence[Axis], columns: Sequence[Axis]) -> Any:
        names = [axis.name for axis in self._axes]
        cube = getattr(self._figures, column).reshape([len(axis.labels) for axis in self._axes])
        cube = cube.transpose([names.index(axis.name) for axis in [*rows, *columns]])
        return cube.reshape(-1, math.prod(len(axis.labels) for axis in columns))

    def _arranged(self, column: str, rows: Sequence[Axis], columns: Sequence[Axis]) -> "DataFrame":
        import pandas as pd

        header = _index(columns) if columns else pd.Index([self.measure])
        return pd.DataFrame(self._matrix(column, rows, columns), _index(rows), header, copy=True)

    def _data(self) -> dict[str, Any]:
        return {"measure": self.measure, "swept": [axis.name for axis in self._axes], "table": self._frame}

    def _title(self, figure: str | None = None) -> str:
        by = in_words([self._spoken(axis.name) for axis in self._axes])
        if figure is None and self.measure in ("bonus", "dc"):  # These name their question already.
            return f"{sentence_case(self._described.label)} by {by}"
        return f"{sentence_case(self._subject)}: {figure or self._described.label} by {by}"

    def _heading(self, figure: str | None = None) -> Heading:
        return Heading(self._title(figure) + (f" ({listed(self.inputs)})" if self.inputs else ""))

    def _blocks(self) -> list[Block]:
        if len(self._axes) == 1:
            return [self._heading(), self._tidy_block(self._frame, self._described.kind), *self._closing()]
        blocks: list[Block] = [self._heading()]
        if self._rolled:
            blocks += ["Simulated", self._grid_block("simulated")]
        # A grid that is mostly blank says little, and `table` has the few exact figures.
        if not self._rolled or np.isnan(self._figures.exact).mean() < 0.5:
            blocks += ["Exact", self._grid_block("exact")]
        return [*blocks, *self._accuracy(), *self._closing()]

    def _outcome_blocks(self) -> list[Block]:
        check_printed_outcomes(len(frame := self._outcome_frame), len(self._axes))
        table = self._tidy_block(frame, Chance)
        return [self._heading(self._outcome_words), table, Bullets(self.notes), self._method()]

    def _grid_block(self, column: str) -> Table:
        (down, (across,)), kind, sampled = layout(self._axes), self._described.kind, column == "simulated"
        names = [self._spoken(axis.name) for axis in down]

        def show(value: float) -> str:
            return percent(value, 1, sampled=sampled) if kind is Chance else kind._show(value, sampled)

        figures = self._matrix(column, down, [across]).tolist()
        rows = [
            [*keys, *map(show, values)]
            for keys, values in zip(product(*map(_label_words, down)), figures, strict=True)
        ]
        corner = f"{names[-1]} \\ {self._spoken(across.name)}"
        return Table([*names[:-1], corner, *_label_words(across)], rows, len(names))

    def _accuracy(self) -> list[Block]:
        simulated, low, high, exact = self._figures
        scale, unit = (100, " points") if self._described.kind is Chance else (1, "")
        margins, gaps = np.fmax(high - simulated, simulated - low), np.abs(simulated - exact)
        if np.isnan(margins).all():
            return []
        text = f"Each simulated figure is within ±{np.nanmax(margins) * scale:.2f}{unit} at 95% confidence."
        if not np.isnan(gaps).all():
            text += f" The furthest from its exact figure is {np.nanmax(gaps) * scale:.2f}{unit} off."
        return [text]

    def _charts(self) -> dict[str, Chart]:
        charts: dict[str, Chart] = {
            "heat map": self._plot_heat_map,
            "lines": self._plot_lines,
            "gain": self._plot_gain,
            "outcomes": self._plot_outcomes,
        }
        scales = sum(axis.is_scale for axis in self._axes)
        if scales == 1 and len(self._axes) <= 2:
            flagged = any(list(axis.values) == [False, True] and not axis.is_scale for axis in self._axes)
            first = "gain" if flagged else "lines"
            return {first: charts[first]} | charts
        return charts

    def _captions(self, title: str | None = None) -> dict[str, Any]:
        fixed = f"{sentence_case(listed(self.inputs))}. " if self.inputs else ""
        checked = "Exact figures, checked on " if self._rolled and self._best_column == "exact" else ""
        return {"title": title or self._title(), "subtitle": fixed + checked + self._method(self._rolled)}

    def _scale(self) -> dict[str, Any]:
        return {"label": sentence_case(self._described.label), "percent": self._described.kind is Chance}

    @property
    def _mark(self) -> float | None:
        return EVEN_CHANCE if self.measure in ("success", "hit") else None

    def _plot_heat_map(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        sampled = self._best_column == "simulated"
        grid = self._readable(self.grid())
        # The label runs along the rows, which may be few.
        *outer, along = grid.index.names
        letters = 16 + 3 * len(grid.index.unique(-1 if outer else 0))
        grid = grid.rename_axis(index=[*map(str, outer), textwrap.fill(str(along), letters)])
        return plots.heat_map(
            grid, sampled=sampled, mark=self._mark, ax=ax, **self._scale(), **self._captions()
        )

    def _plot_lines(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        grid = self.grid()
        name = grid.columns.name
        lines = [self._line_label(name, value) for value in grid.columns.tolist()]
        grid = self._readable(grid).set_axis(lines, axis=1)
        return plots.lines(grid, mark=self._mark, ax=ax, **self._scale(), **self._captions())

    def _plot_gain(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        flags = [axis for axis in self._axes if all(isinstance(value, bool) for value in axis.values)]
        others = sorted(
            (axis for axis in self._axes if axis not in flags), key=lambda axis: not axis.is_scale
        )
        if not 1 <= len(flags) <= 2 or not others or any(len(axis.values) < 2 for axis in flags):
            raise InputError(
                "the gain chart needs a sweep over a number and over one or two options that are both off "
                "and on, such as hero_point."
            )
        grid = self._arranged(self._best_column, [*others[1:], others[0]], flags)
        used = [
            [self._spoken(a.name) for a, on in zip(flags, np.ravel(key), strict=True) if on]
            for key in grid.columns
        ]
        order = sorted(range(len(used)), key=lambda i: len(used[i]))
        names = [_capital(" and ".join(used[i])) or self._unchanged for i in order]
        grid = self._readable(grid.iloc[:, order].set_axis(names, axis=1))
        return plots.gain(grid, ax=ax, **self._scale(), **self._captions())

    def _plot_outcomes(self, ax: "Axes | None") -> "Axes":
        import pandas as pd

        from mmstats import plots

        cells = math.prod(len(axis.labels) for axis in self._axes)
        if cells > 500:
            raise InputError(
                f"the outcomes chart has a bar for each cell, and takes up to 500, not {cells:,}."
            )
        found = self._outcomes
        labels = list(dict.fromkeys(found.label[np.argsort(found.order, kind="stable")].tolist()))
        shares = np.zeros((cells, len(labels)))
        shares[found.cell, pd.Index(labels).get_indexer(found.label)] = getattr(
            found.figures, self._best_column
        )
        grid = pd.DataFrame(shares, _index(self._axes), pd.Index(labels, name=found.name))
        if len(self._axes) > 1:
            # The longest argument runs along the bars, and the others make panels.
            levels = sorted(range(len(self._axes)), key=lambda i: len(self._axes[i].labels))
            grid = grid.reorder_levels(levels).loc[_index([self._axes[i] for i in levels])]
        title = self._title(self._outcome_words)
        return plots.stacked_bars(
            self._readable(grid), diverging=found.name == "degree", ax=ax, **self._captions(title)
        )

    def _readable(self, grid: "DataFrame") -> "DataFrame":
        def text(value: Any) -> Any:
            value = value.item() if isinstance(value, np.generic) else value
            return words(value) if isinstance(value, bool | float) else value

        rows, columns = list(map(self._label, grid.index.names)), self._label(grid.columns.name) or None
        return grid.rename(index=text, columns=text).rename_axis(index=rows).rename_axis(columns=columns)

    def _line_label(self, name: Any, value: Any) -> str:
        if name is None:
            return sentence_case(value)
        text = f"{self._label(name)}{' ' if type(value) is int else ': '}{words(value)}"
        return f"{text} {NAMED_DCS[value]}" if name == "dc" and value in NAMED_DCS else text

    def _tidy_block(self, table: Frame, kind: Any) -> Table:
        keys = len(table.names) - len(COLUMNS)
        rows = ((map(words, row[:keys]), kind(*row[keys:])) for row in table.rows())
        return side_by_side(map(self._spoken, table.names[:keys]), rows)


def _label_words(axis: Axis) -> list[str]:
    return [*map(words, typed(axis.labels).tolist())]


def _capital(text: str) -> str:
    """Unlike `sentence_case`, this leaves the rest of a fighter's name alone."""
    return text[:1].upper() + text[1:]


def _index(axes: Sequence[Axis]) -> Any:
    import pandas as pd

    if len(axes) == 1:
        return pd.Index(axes[0].labels, name=axes[0].name)
    return pd.MultiIndex.from_product([axis.labels for axis in axes], names=[axis.name for axis in axes])
