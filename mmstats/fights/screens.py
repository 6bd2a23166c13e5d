"""A result cut down to one screen. Warnings are the last to be left out."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mmstats.display import Block, Bullets, Heading, Table, as_text, clipped, plural

LINES, COLUMNS, CAVEATS = 40, 100, 3
_LONGEST_NAME, _FEWEST_ROWS, _FEWEST_WARNINGS = 28, 4, 3
_SPARE_COLUMNS = ("foes dropped", "in round", "ends unhurt", "hurt")


class Screen(NamedTuple):
    """`figures` are given in full and in short. `rows` gives the last table with at most so many rows."""

    opening: Sequence[Block]
    figures: tuple[Sequence[Block], Sequence[Block]]
    rows: Callable[[int | None], Sequence[Table]]
    warnings: Sequence[str]
    caveats: Sequence[str]
    method: str


def _narrowed(table: Table) -> Table:
    def fits() -> bool:
        return max(map(len, as_text([table], COLUMNS).splitlines())) <= COLUMNS

    if not fits():
        table = Table(
            table.header, [[clipped(row[0], _LONGEST_NAME), *row[1:]] for row in table.rows], table.labels
        )
    for spare in _SPARE_COLUMNS:
        if not fits():
            kept = [at for at, title in enumerate(table.header) if title != spare]
            header, *rows = ([row[at] for at in kept] for row in (table.header, *table.rows))
            table = Table(header, rows, table.labels)
    return table


def _layouts(screen: Screen) -> Iterator[list[Block]]:
    """Each shorter than the one before."""
    more = len(screen.caveats) - CAVEATS
    rest = f"{more} more caveat{'s' * (more > 1)}, and every figure" if more > 0 else "every figure"
    closing = f"{screen.method} For {rest}: --full, or in_full() in Python."

    def layout(
        short: bool, headed: bool, lines: int, rows: int | None = None, warned: int | None = None
    ) -> list[Block]:
        # Wrapping wastes the end of a line.
        caveats = [clipped(each, lines * (COLUMNS - 10) + 8) for each in screen.caveats[:CAVEATS]]
        blocks = [*screen.opening, *screen.figures[short], *screen.rows(rows)]
        blocks = [_narrowed(each) if isinstance(each, Table) else each for each in blocks]
        if not headed:
            warnings = [f"Warning: {each}" for each in screen.warnings[:warned]]
            if left := len(screen.warnings) - len(warnings):
                warnings.append(f"And {plural(left, 'more warning')}: see --full.")
            return [*blocks, Bullets([*warnings, *caveats]), closing]
        for title, items in (("Warnings", screen.warnings), ("Caveats", caveats)):
            blocks += [Heading(title), Bullets(items)] if items else []
        return [*blocks, closing]

    yield from (layout(False, True, 3), layout(True, True, 3), layout(True, False, 3), layout(True, False, 2))
    yield from (layout(True, False, 2, rows) for rows in range(16, 7, -1))
    yield from (layout(True, False, 1, rows) for rows in range(8, _FEWEST_ROWS - 1, -1))
    fewer = range(min(len(screen.warnings) - 2, LINES), _FEWEST_WARNINGS - 1, -1)
    yield from (layout(True, False, 1, _FEWEST_ROWS, warned) for warned in fewer)


def fitted(screen: Screen) -> list[Block]:
    for blocks in _layouts(screen):
        if as_text(blocks, COLUMNS).count("\n") < LINES:
            break
    return blocks
