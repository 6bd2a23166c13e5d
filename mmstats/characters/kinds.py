"""What each check of a field takes, so that a form can be made from the fields."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from mmstats.errors import flag
from mmstats.formulas import checked_formula

_Check = TypeVar("_Check", bound=Callable[..., Any])


class Kind(NamedTuple):
    """`name` is "number", "flag", "choice", "text", "formula", "position", "list", "table" or "value"."""

    name: str
    low: int | None = None
    high: int | None = None
    """Of a number, or of a list's length."""
    words: Collection[str] = ()
    """A choice's options, what may stand in place of a number, or some usual texts."""
    key: Any = None
    item: Any = None
    """The checks of what a table or a list holds."""
    of: str = ""
    """A value's class, whose keys it has, but `without` some."""
    without: Collection[str] = ()


def takes(name: str, **details: Any) -> Callable[[_Check], _Check]:
    def described(check: _Check) -> _Check:
        check.kind = Kind(name, **details)  # type: ignore[attr-defined]
        return check

    return described


def kind_of(check: Any) -> Kind:
    if check in (flag, checked_formula):
        return Kind("flag" if check is flag else "formula")
    if owner := getattr(check, "__self__", None):  # A value's `_from`.
        return Kind("value", of=owner.__name__)
    kind: Kind = check.kind
    return kind
