"""The first bytes of the kernel's memory, which the set-up fills."""

from typing import Any

from mmstats.combat.state.records import Items, shape_of
from mmstats.errors import InputError

START = 1 << 16
"""The kernel's stack and constants lie below this address, and the `Fight` lies at it."""
MOST_BYTES = 1 << 30
_ALIGNMENT, _CACHE_LINE = 16, 64


class Image:
    def __init__(self) -> None:
        self.memory, self.size = bytearray(START), START

    def _place(self, hint: Any, length: int, alignment: int = _ALIGNMENT) -> Items:
        table = Items(self.memory, self.size + -self.size % alignment, shape_of(hint), length)
        self.size = table.address + length * table.item.dtype.itemsize
        if self.size > MOST_BYTES:
            raise InputError(
                "this encounter has too many different fighters and attacks to be played. "
                "Leave out attacks that will not be used, or make more of the fighters alike."
            )
        return table

    def table(self, hint: Any, length: int) -> Any:
        """One that can be filled now."""
        table = self._place(hint, length)
        self.memory += bytes(self.size - len(self.memory))
        return table

    def listing(self, hint: Any, values: list[Any]) -> Any:
        table = self.table(hint, len(values))
        for index, value in enumerate(values):
            table[index] = value
        return table

    def blank(self, hint: Any, length: int) -> Any:
        """One that starts as zeros, and costs nothing until it is used. These are placed last."""
        return self._place(hint, length, _CACHE_LINE)


def part(table: Any, start: int, length: int) -> Any:
    return Items(table.memory, table.address + start * table.item.dtype.itemsize, table.item, length)
