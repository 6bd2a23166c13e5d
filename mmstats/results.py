"""What every result can do: print, plot and turn into plain data."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import add
from typing import TYPE_CHECKING, Any

from mmstats.display import Block, Bullets, Displayed, Table, plural, spoken
from mmstats.errors import choice
from mmstats.frames import Frame
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

Chart = Callable[["Axes | None"], "Axes"]


class Result(Displayed):
    """An answer, with all that is needed to get it again.

    Attributes:
        inputs: The arguments that were given.
        rules: The rulings and house rules.
        trials: How many trials were rolled; 0 for the exact answer alone.
        seed: The seed, whether given or drawn.
        notes: What the reader should know about this answer.
    """

    inputs: Mapping[str, Any]
    rules: Rules
    trials: int
    seed: int
    notes: tuple[str, ...]

    def _set(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("results are immutable")

    def __repr__(self) -> str:
        return str(self)

    @property
    def _frame(self) -> Frame:
        """What `table` holds. Printing, `to_dict` and CSV files read this, and so need no pandas."""
        raise NotImplementedError

    @property
    def table(self) -> "DataFrame":
        return self._frame.to_pandas()

    def _charts(self) -> dict[str, Chart]:
        """The charts by name; the first is the default."""
        raise NotImplementedError

    def _data(self) -> dict[str, Any]:
        """The keys of `to_dict` that are particular to this result."""
        raise NotImplementedError

    def plot(self, chart: str | None = None, *, ax: "Axes | None" = None) -> "Axes":
        """Draw a chart, the most useful one unless another is named, and return its Axes."""
        charts = self._charts()
        return charts[next(iter(charts)) if chart is None else choice("chart", chart, charts)](ax)

    def to_dict(self) -> dict[str, Any]:
        """The whole result as plain data that `json.dumps` accepts."""
        data: dict[str, Any] = plain(self._whole())
        return data

    def _whole(self) -> dict[str, Any]:
        """What `to_dict` gives, with its tables still as frames."""
        setting = {"inputs": self.inputs, "rules": self.rules, "trials": self.trials, "seed": self.seed}
        return self._data() | setting | {"notes": self.notes}

    def _flat(self, table: Frame | None = None) -> Frame:
        """A table for a CSV file, with the fixed arguments, rules, trials and seed as further columns."""
        flat = self._frame if table is None else table
        fixed = {name: label(value) for name, value in self.inputs.items()} | self.rules.changes()
        fixed |= {"custom": " + ".join(map(str, self.rules.custom))} if self.rules.custom else {}
        fixed |= {"trials": self.trials, "seed": self.seed}
        return flat.with_constants({name: value for name, value in fixed.items() if name not in flat.names})

    def _trial_words(self) -> str:
        return plural(self.trials, "trial")

    def _book_words(self) -> str:
        return "book rules"

    def _method(self, rolled: bool = True) -> str:
        dice = f"{self._trial_words()}, seed {self.seed}" if self.trials and rolled else "Exact"
        rules = f"house rules: {self.rules}" if self.rules.changes() else self._book_words()
        return f"{dice}; {rules}."

    def _cautions(self) -> list[str]:
        """What a reader must still be told when only the figures are printed."""
        return list(self.notes)

    def _closing(self) -> list[Block]:
        return [Bullets(self.notes), self._method()]


def plain(value: Any) -> Any:
    """A value as JSON can hold it; what is unknown or endless is None."""
    if isinstance(value, Frame):
        value = value.records()
    elif hasattr(value, "to_dict"):
        value = value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_pieces(data: Mapping[str, Any]) -> Iterator[str]:
    """`plain(data)` as indented JSON. A frame comes some rows at a time, so that it is never held as text."""
    for place, (key, value) in enumerate(data.items()):
        yield f"{',' if place else '{'}\n  {json.dumps(key)}: "
        if isinstance(value, Frame) and len(value):
            keys = [f"\n      {json.dumps(name)}: " for name in value.names]
            for number, columns in enumerate(value.pieces()):
                rows = (",".join(map(add, keys, row)) for row in zip(*map(_json_cells, columns), strict=True))
                yield ("," if number else "[") + ",".join(f"\n    {{{row}\n    }}" for row in rows)
            yield "\n  ]"
        else:
            yield json.dumps(plain(value), indent=2, allow_nan=False).replace("\n", "\n  ")
    yield "\n}\n"


def _json_cells(column: Any) -> list[str]:
    if column.dtype.kind in "if":
        return [repr(number) if math.isfinite(number) else "null" for number in column.tolist()]
    return [json.dumps(cell if type(cell) in (str, bool) else plain(cell)) for cell in column.tolist()]


def label(value: Any) -> Any:
    """An argument as one cell of a table."""
    if isinstance(value, tuple):
        return ",".join(str(label(item)) for item in value) or "none"
    return str(value) if isinstance(value, Rules) else getattr(value, "name", value)


def words(value: Any) -> str:
    """An argument as a reader would say it."""
    if isinstance(value, float) and 0 <= value <= 1:
        return f"{100 * value:.10g}%"  # The only fractions among the arguments are chances.
    return ("yes" if value else "no") if isinstance(value, bool) else str(label(value))


def listed(inputs: Mapping[str, Any]) -> str:
    """Arguments as a phrase: "hero point, modifier 2"."""
    return ", ".join(
        spoken(name) + ("" if value is True else f" {words(value)}") for name, value in inputs.items()
    )


def side_by_side(header: Iterable[str], rows: Iterable[tuple[Iterable[str], Estimate]]) -> Table:
    """Labelled figures as simulated, interval and exact, leaving out columns that nothing fills."""
    header = list(header)
    cells = [[*labels, *estimate.cells()] for labels, estimate in rows]
    titles = [*header, "simulated", "95% interval", "exact"]
    kept = [i for i in range(len(titles)) if i < len(header) or any(row[i] for row in cells)]
    return Table([titles[i] for i in kept], [[row[i] for i in kept] for row in cells], len(header))
