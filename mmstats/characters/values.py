"""The base of every frozen value: checked fields, and a memory of which ones were given."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self

from mmstats.characters.kinds import takes
from mmstats.errors import LIMIT, InputError, choice, flag, quoted, unknown, whole

Check = Callable[[str, Any], Any]
"""Takes a field's name and a value, and returns the value in its stored form or raises InputError."""
MAX_TEXT, FARTHEST = 500, 100_000


@dataclass(frozen=True)
class Field:
    check: Check
    default: Any


def field(check: Check, default: Any = None) -> Any:
    return Field(check, default)


def number(low: int = -LIMIT, high: int = LIMIT, *words: str) -> Check:
    """A whole number, or one of some words such as "absent"."""

    @takes("number", low=low, high=high, words=words)
    def check(name: str, value: Any) -> Any:
        if words and isinstance(value, str) and value.strip().lower() in words:
            return value.strip().lower()
        try:
            return whole(name, value, low, high)
        except InputError as error:
            if not words:
                raise
            raise InputError(f"{error} It may also be {' or '.join(map(repr, words))}.") from None

    return check


def ranks(high: int = LIMIT) -> Any:
    return field(number(0, high), 0)


def switch() -> Any:
    return field(flag, False)


def one_of(options: Iterable[str]) -> Check:
    return takes("choice", words=options)(lambda name, value: choice(name, value, options))


@takes("text")
def text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > MAX_TEXT:
        raise InputError(f"{name} must be text of 1 to {MAX_TEXT} characters, not {quoted(value)}.")
    return value.strip()


@takes("position", low=-FARTHEST, high=FARTHEST)
def position(name: str, value: Any) -> tuple[int, int]:
    """On a field, in feet from its middle."""
    pair = list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else []
    if len(pair) != 2:
        raise InputError(f"{name} must be [x, y] in feet, such as [-30, 15], not {quoted(value)}.")
    return whole(f"{name}: x", pair[0], -FARTHEST, FARTHEST), whole(
        f"{name}: y", pair[1], -FARTHEST, FARTHEST
    )


def list_of(check: Check, most: int = 200) -> Check:
    """A tuple of checked items. One item may be given bare."""

    @takes("list", item=check, high=most)
    def checked(name: str, value: Any) -> tuple[Any, ...]:
        items = (
            [value] if isinstance(value, str | Mapping) or not isinstance(value, Iterable) else list(value)
        )
        if len(items) > most:
            raise InputError(f"{name} may list at most {most}, not {len(items):,}.")
        return tuple(check(f"{name}[{place}]", item) for place, item in enumerate(items, 1))

    return checked


def table_of(key: Check, check: Check) -> Check:
    @takes("table", key=key, item=check)
    def checked(name: str, value: Any) -> FrozenDict:
        if not isinstance(value, Mapping):
            raise InputError(f"{name} must be a table of names and values, not {quoted(value)}.")
        table = {}
        for typed, item in value.items():
            if (known := key(f"key of {name}", typed)) in table:
                raise InputError(f"{name} has {known!r} twice.")
            table[known] = check(f"{name}.{known}", item)
        return FrozenDict(table)

    return checked


class FrozenDict(dict[str, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("this table is immutable; use replace() on the value that holds it")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class Value:
    """A frozen value. Every argument is a keyword, and None is the same as leaving it out."""

    _fields: ClassVar[dict[str, Field]] = {}
    _read_fields: ClassVar[Any]
    _given: dict[str, Any]
    _hash: int | None = None

    def __init_subclass__(cls) -> None:
        own = {name: item for name, item in vars(cls).items() if isinstance(item, Field)}
        cls._fields = cls._fields | own
        for name, item in cls._fields.items():
            setattr(cls, name, item.default)
        cls._read_fields = attrgetter(*cls._fields)
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [
            inspect.Parameter(name, keyword, default=item.default) for name, item in cls._fields.items()
        ]
        cls.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]

    def __init__(self, /, **given: Any) -> None:
        checked = self._checked(given)
        self.__dict__.update(checked, _given=checked)
        self._derive()

    @classmethod
    def _checked(cls, given: Mapping[str, Any], owner: str = "") -> dict[str, Any]:
        for name in given:
            if name not in cls._fields:
                raise unknown(f"key of {owner or cls.__name__}", name, cls._fields)
        return {
            name: cls._fields[name].check(name, value) for name, value in given.items() if value is not None
        }

    @classmethod
    def _from(cls, name: str, value: Any) -> Self:
        """The check for a field that holds such a value, or a table of its fields."""
        if isinstance(value, cls):
            return value
        if not isinstance(value, Mapping):
            raise InputError(
                f"{name} must be {cls.__name__}(...) or a table of its keys, not {quoted(value)}."
            )
        try:
            return cls(**{str(key): item for key, item in value.items()})
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    def _derive(self) -> None:
        """Fill in what was left out, and refuse fields that contradict each other."""

    def _set(self, **fields: Any) -> None:
        self.__dict__.update(fields)
        self.__dict__.pop("_hash", None)

    def _with(self, **derived: Any) -> Self:
        """A copy with more fields derived, which still remembers only what was given."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        for name in self.__dict__.keys() - self._fields.keys() - {"_given"}:
            del copy.__dict__[name]
        copy._set(**derived)
        return copy

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked again, and all that was left out derived anew."""
        return type(self)(**self._given | changes)

    def to_dict(self) -> dict[str, Any]:
        """The fields that were given, as plain data that the class takes back."""
        return {name: _plain(self._given[name]) for name in self._fields if name in self._given}

    def _key(self) -> tuple[Any, ...]:
        return self._read_fields(self)  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, type(self)) and self._key() == other._key())

    def __hash__(self) -> int:
        if (known := self._hash) is None:
            known = self.__dict__["_hash"] = hash(self._key())
        return known

    def __getstate__(self) -> dict[str, Any]:
        """Without the hash, since text hashes differently in another process."""
        return {name: value for name, value in self.__dict__.items() if name != "_hash"}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable; use replace({name}=...)")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        shown = (f"{name}={self._given[name]!r}" for name in self._fields if name in self._given)
        return f"{type(self).__name__}({', '.join(shown)})"


def _plain(value: Any) -> Any:
    if isinstance(value, Value):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.changes() if hasattr(value, "changes") else value
