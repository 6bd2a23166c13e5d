"""How an annotated class lies in the kernel's memory, and how Python reads and writes it there.

The compiled kernel and plain Python work on the same bytes. Here every index is checked, and so is the
range of every number that is stored; compiled, nothing is.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import repeat
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from mmstats.rules.options import Rules

T = TypeVar("T")
Reference = Annotated[T, "reference"]
"""The address of a record that lies elsewhere. Two are `==` if they are the same record."""
Table = Annotated[list[T], "table"]
"""A list that lies elsewhere, and is sized to the encounter. `Annotated[list[T], n]` lies in place."""
Tiny = Annotated[int, "b"]
Short = Annotated[int, "h"]
Wide = Annotated[int, "q"]
"""Of 8, 16 and 64 bits. A plain `int` has 32, and all have 64 once they are read."""
_PLAIN = (int, bool, float)


class _Slotted(type):
    """So that storing under a name that is no field is an error."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> "_Slotted":
        return super().__new__(cls, name, bases, {"__slots__": ()} | members)


class Record(metaclass=_Slotted):
    """A view of the bytes at an address. Assigning one to a field or item that holds its like copies it.

    Each field becomes a property when the class is laid out, by `InPlace`.
    """

    __slots__ = ("address", "memory")

    def __init__(self, memory: Any, address: int) -> None:
        self.memory, self.address = memory, address

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.address == other.address


@dataclass(slots=True)
class Items:
    """A view of a list or a table."""

    memory: Any = field(repr=False)
    address: int
    item: "Shape"
    length: int

    def _address_of(self, index: int) -> int:
        if not 0 <= index < self.length:
            raise IndexError(f"item {index} of {self.length}")
        return self.address + int(index) * self.item.size

    def __getitem__(self, index: int) -> Any:
        return self.item.read(self.memory, self._address_of(index))

    def __setitem__(self, index: int, value: Any) -> None:
        self.item.write(self.memory, self._address_of(index), value)

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        size = self.item.size
        addresses = range(self.address, self.address + self.length * size, size)
        return map(self.item.read, repeat(self.memory), addresses)


class Shape:
    """The layout of one annotation."""

    dtype: np.dtype[Any]

    @cached_property
    def size(self) -> int:
        return self.dtype.itemsize

    def read(self, memory: Any, address: int) -> Any:
        raise NotImplementedError

    def write(self, memory: Any, address: int, value: Any) -> None:
        raise NotImplementedError

    def at(self, offset: int) -> property:
        """As a record's field."""
        read, write = self.read, self.write
        return property(
            lambda record: read(record.memory, record.address + offset),
            lambda record, value: write(record.memory, record.address + offset, value),
        )


class Number(Shape):
    def __init__(self, code: str) -> None:
        self.dtype, self.packing = np.dtype(f"<{code}"), struct.Struct(f"<{code}")

    def read(self, memory: Any, address: int) -> Any:
        return self.packing.unpack_from(memory, address)[0]

    def write(self, memory: Any, address: int, value: Any) -> None:
        self.packing.pack_into(memory, address, value.item() if isinstance(value, np.generic) else value)

    def at(self, offset: int) -> property:
        """With no further call for a plain number, since setting up a fight stores thousands."""
        unpack, pack, write = self.packing.unpack_from, self.packing.pack_into, self.write

        def store(record: Record, value: Any) -> None:
            if type(value) in _PLAIN:
                pack(record.memory, record.address + offset, value)
            else:
                write(record.memory, record.address + offset, value)

        return property(lambda record: unpack(record.memory, record.address + offset)[0], store)


class Unsigned(Number):
    def at(self, offset: int) -> property:
        return Shape.at(self, offset)

    def read(self, memory: Any, address: int) -> Any:
        return np.uint64(super().read(memory, address))


class InPlace(Shape):
    def __init__(self, kind: type[Record]) -> None:
        self.kind, shapes = kind, _shapes(kind)
        self.dtype = np.dtype([(name, shape.dtype) for name, shape in shapes.items()], align=True)
        placed: Any = self.dtype.fields
        self.fields = {name: (shape, placed[name][1]) for name, shape in shapes.items()}
        for name, (shape, offset) in self.fields.items():
            setattr(kind, name, shape.at(offset))

    def read(self, memory: Any, address: int) -> Any:
        return self.kind(memory, address)

    def at(self, offset: int) -> property:
        kind = self.kind
        return super().at(offset).getter(lambda record: kind(record.memory, record.address + offset))

    def write(self, memory: Any, address: int, value: Any) -> None:
        size = self.size
        memory[address : address + size] = value.memory[value.address : value.address + size]


class Elsewhere(Shape):
    dtype, packing = np.dtype("<u4"), struct.Struct("<I")

    def __init__(self, kind: type[Record]) -> None:
        self.kind = kind

    def read(self, memory: Any, address: int) -> Any:
        (target,) = self.packing.unpack_from(memory, address)
        if not target:
            raise LookupError(f"this reference to a {self.kind.__name__} was never set")
        return self.kind(memory, target)

    def write(self, memory: Any, address: int, value: Any) -> None:
        self.packing.pack_into(memory, address, value.address)


class FixedList(Shape):
    def __init__(self, item: Shape, length: int) -> None:
        self.item, self.length, self.dtype = item, length, np.dtype((item.dtype, (length,)))

    def read(self, memory: Any, address: int) -> Any:
        return Items(memory, address, self.item, self.length)

    def write(self, memory: Any, address: int, value: Any) -> None:
        write, size = self.item.write, self.item.size
        for index, item in enumerate(value):
            if index == self.length:
                raise IndexError(f"item {index} of {self.length}")
            write(memory, address + index * size, item)


class SizedList(Shape):
    dtype, packing = np.dtype([("address", "<u4"), ("length", "<u4")], align=True), struct.Struct("<II")

    def __init__(self, item: Any) -> None:
        self.hint = item  # Resolved late, since a record may hold a table of what refers to it.

    @cached_property
    def item(self) -> Shape:
        return shape_of(self.hint)

    def read(self, memory: Any, address: int) -> Any:
        start, length = self.packing.unpack_from(memory, address)
        return Items(memory, start, self.item, length)

    def write(self, memory: Any, address: int, value: Any) -> None:
        self.packing.pack_into(memory, address, value.address, value.length)


def _numbers_of_rules() -> dict[str, type]:
    properties = {name: each.fget for name, each in vars(Rules).items() if isinstance(each, property)}
    hints = get_type_hints(Rules) | {
        name: get_type_hints(each)["return"] for name, each in properties.items()
    }
    return {name: int for name, hint in hints.items() if hint in (int, bool)}


RULE_NUMBERS = _numbers_of_rules()
_RulesRecord: Any = _Slotted("RulesRecord", (Record,), {"__annotations__": RULE_NUMBERS})
"""What a field annotated `Rules` holds, so that a new house rule reaches the kernel by itself."""


@cache
def shape_of(hint: Any) -> Shape:
    if get_origin(hint) is not Annotated:
        numbers = {int: Number("i"), float: Number("d"), np.uint64: Unsigned("Q")}
        return numbers.get(hint) or InPlace(_RulesRecord if hint is Rules else hint)
    kind, mark = get_args(hint)
    if mark == "reference":
        return Elsewhere(kind)
    if kind is int:
        return Number(mark)
    (item,) = get_args(kind)
    return SizedList(item) if mark == "table" else FixedList(shape_of(item), mark)


def _shapes(kind: type[Record]) -> dict[str, Shape]:
    return {name: shape_of(hint) for name, hint in get_type_hints(kind, include_extras=True).items()}


def dtype_of(kind: Any) -> np.dtype[Any]:
    return shape_of(kind).dtype


def fields_of(kind: type[Record]) -> dict[str, tuple[Shape, int]]:
    """Each field's shape and offset."""
    return cast(InPlace, shape_of(kind)).fields


def fill(record: Any, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(record, name, value)
