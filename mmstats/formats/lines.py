"""A table's rows as a file has them, before any header is known."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

Line = tuple[int, list[str]]
"""A row's number and its cells."""
Watch = Callable[[list[Line]], None]
"""Called with a sheet's lines as each is added. It raises if there are too many."""


class FromLeft(str):
    """The text of a merged cell, in a column after its first."""


class FromAbove(str):
    """The text of a merged cell, in a row after its first."""


class Sheet(NamedTuple):
    lines: list[Line]
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    """Counted from 0, as a line's cells are."""


class Book(NamedTuple):
    sheets: Mapping[str, Sheet]
    hidden: tuple[str, ...] = ()
    """The sheets that were not read."""
