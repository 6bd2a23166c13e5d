"""The error that bad input raises, and the checks that word it."""

import difflib
import math
import numbers
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

LIMIT = 1000
"""No game number lies further from zero than this."""
_BOOK_WORDS = {"melee": "close", "touch": "close", "hero": "heroes", "villain": "villains"}


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the value and what is allowed."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put a file, row or key in front of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class EngineError(InputError):
    """The fight engine cannot run here. It is reported as bad input is: in a sentence, with the remedy."""


class Notice(UserWarning):
    """Something that happened to a file, and is no part of any result."""


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 80


def quoted(value: object) -> str:
    """A value as an error shows it, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return str(value) if isinstance(value, numbers.Real) else _short.repr(value)


@lru_cache(4096)  # Setting up a fight asks for the same few names hundreds of times.
def fold(text: str) -> str:
    """A name without the case, spacing and punctuation that people vary."""
    return "".join(letter for letter in unicodedata.normalize("NFC", text).casefold() if letter.isalnum())


def unknown(what: str, value: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest as a suggestion."""
    names = {fold(name): name for name in known}
    nearest = difflib.get_close_matches(fold(str(value)[:80]), names, n=1)
    hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
    return InputError(f"unknown {what} {quoted(value)}.{hint} Known: {', '.join(names.values()) or 'none'}.")


def _lowered(text: str) -> str:
    return " ".join(text.casefold().split())


def _in_book_words(text: str) -> str:
    return _BOOK_WORDS.get(fold(text), fold(text))


def choice(name: str, value: object, options: Iterable[str]) -> str:
    """The option that `value` names, in any case or spacing."""
    options = list(options)
    if isinstance(value, str):
        # "Unit 7 #1" and "Unit 71" fold alike, so the closer match comes first.
        for form in (str.strip, _lowered, fold, _in_book_words):
            wanted = form(value)
            for option in options:
                if form(option) == wanted:
                    return option
    raise unknown(name, value, options)


def whole(name: str, value: object, low: int = -LIMIT, high: int = LIMIT) -> int:
    """`value` as an int. 8.0 passes; 8.5, True and "8" do not."""
    if type(value) is int and low <= value <= high:  # Asking the abstract classes is slow.
        return value
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
        if low <= number <= high and number == math.floor(number):
            return int(number)
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")


def flag(name: str, value: object) -> bool:
    """`value` as a bool. numpy's booleans pass; other truthy values do not."""
    if type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    raise InputError(f"{name} must be true or false, not {quoted(value)}.")


def real(value: object) -> float:
    """A number as a float, and NaN for anything else. A float32 of 0.55 is 0.55, not 0.55000001."""
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return math.nan
    try:
        return float(str(value) if hasattr(value, "dtype") else value)
    except OverflowError:
        return math.nan


def within(name: str, value: object, low: float, high: float) -> float:
    """`value` as a float in a range."""
    if low <= real(value) <= high:
        return real(value)
    raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {quoted(value)}.")


def fraction(name: str, value: object) -> float:
    """`value` as a chance above 0 and at most 1."""
    if 0 < real(value) <= 1:
        return real(value)
    raise InputError(f"{name} must be above 0 and at most 1 (0.75 means 75%), not {quoted(value)}.")
