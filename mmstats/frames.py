"""A table of figures that needs no pandas, and becomes a DataFrame when one is asked for."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pandas import DataFrame

Values = Sequence[Any] | NDArray[Any]
ROWS_AT_ONCE = 10_000


def typed(values: Values) -> NDArray[Any]:
    """Values of one type, as pandas would hold them: among numbers, None is NaN."""
    if isinstance(values, np.ndarray):
        return values
    kinds = set(map(type, values))
    flags = {kind for kind in kinds if kind in (bool, np.bool_)}
    numbers = {kind for kind in kinds - flags if issubclass(kind, Real)}
    if flags and kinds == flags:
        return np.array(values)
    if numbers and kinds <= numbers | {type(None)}:
        return np.array(values, None if all(issubclass(kind, Integral) for kind in kinds) else float)
    return np.fromiter(values, object, len(values))


class Frame:
    """Named columns of one length. Those of the `index` name the rows, and come first.

    >>> Frame({"win": [0.5, 1]}, index={"pl": range(10, 12)}).records()
    [{'pl': 10, 'win': 0.5}, {'pl': 11, 'win': 1.0}]
    """

    def __init__(self, columns: Mapping[str, Values], index: Mapping[str, Values] | None = None) -> None:
        self._columns = {name: typed(values) for name, values in columns.items()}
        self._index = dict(index or {})

    @classmethod
    def of_records(
        cls, records: Iterable[Mapping[str, Any]], *, index: Sequence[str] = (), floats: Collection[str] = ()
    ) -> "Frame":
        """Rows with the same keys. The columns `floats` are numbers even if they hold only None."""
        rows = list(records)
        columns: dict[str, Values] = {name: [row[name] for row in rows] for name in rows[0]}
        columns |= {name: np.array(columns[name], float) for name in floats}
        labels = {name: columns.pop(name) for name in index}
        return cls(columns, labels)

    @property
    def names(self) -> list[str]:
        return [*self._index, *self._columns]

    def __len__(self) -> int:
        return len(next(iter((self._index | self._columns).values())))

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name] if name in self._columns else typed(self._index[name])

    def with_constants(self, constants: Mapping[str, Any]) -> "Frame":
        """With further columns that have one value in every row."""
        added = {name: np.broadcast_to(typed([value]), len(self)) for name, value in constants.items()}
        return Frame(self._columns | added, self._index)

    def ending_with(self, names: Sequence[str]) -> "Frame":
        """With these columns moved to the end."""
        order = [*(name for name in self._columns if name not in names), *names]
        return Frame({name: self._columns[name] for name in order}, self._index)

    def renamed(self, names: Mapping[str, str]) -> "Frame":
        return Frame({names.get(name, name): values for name, values in self._columns.items()}, self._index)

    def arrays(self) -> list[NDArray[Any]]:
        """Each column, in the order of `names`."""
        return [*map(typed, self._index.values()), *self._columns.values()]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Each row as plain Python values."""
        for columns in self.pieces():
            yield from zip(*(values.tolist() for values in columns), strict=True)

    def pieces(self) -> Iterator[list[NDArray[Any]]]:
        """The columns, some rows at a time, since plain Python values take ten times the memory."""
        columns = self.arrays()
        for start in range(0, len(self), ROWS_AT_ONCE):
            yield [values[start : start + ROWS_AT_ONCE] for values in columns]

    def records(self) -> list[dict[str, Any]]:
        names = self.names
        return [dict(zip(names, row, strict=True)) for row in self.rows()]

    def to_pandas(self) -> "DataFrame":
        """A new DataFrame, which shares no memory with this."""
        import pandas as pd

        levels = [pd.Index(values, name=name, copy=True) for name, values in self._index.items()]
        index = pd.MultiIndex.from_arrays(levels) if len(levels) > 1 else next(iter(levels), None)
        return pd.DataFrame(self._columns, index, copy=True)
