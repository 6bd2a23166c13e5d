"""A file's bytes and text, how much one may hold, and which files a command must not write over."""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from mmstats.errors import InputError, Notice, quoted

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 100_000
STANDARD_INPUT = Path("-")
_MARKS = {
    "\ufeff".encode(name): name for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
}
"""Byte order marks. That of UTF-32 comes first, since it begins with that of UTF-16."""
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["'](?!utf|iso-8859-1\b|latin-?1\b)([\w-]+)""", re.I)
"""The encoding that XML names, unless it is Latin-1, which in practice means Windows-1252."""
_guarded: ContextVar[dict[object, str] | None] = ContextVar("guarded", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within this, a file that has been read cannot be written. A script may save over what it loaded."""
    token = _guarded.set({})
    try:
        yield
    finally:
        _guarded.reset(token)


def guard(path: str | os.PathLike[str], role: str) -> None:
    if (roles := _guarded.get()) is not None:
        roles.update(dict.fromkeys(_identities(path), role))


def release(path: str | os.PathLike[str]) -> None:
    """For a file that is about to get a new version of what it held."""
    for identity in _identities(path):
        (_guarded.get() or {}).pop(identity, None)


def role_of(path: str | os.PathLike[str]) -> str | None:
    """What a guarded file is to this command, under whichever of its names."""
    roles = _guarded.get() or {}
    return next((roles[each] for each in _identities(path) if each in roles), None)


def _identities(path: str | os.PathLike[str]) -> list[object]:
    """Where a name leads, and the file's number, which hard links and a redirected standard input share."""
    piped = path is STANDARD_INPUT
    found: list[object] = [] if piped else [os.path.normcase(os.path.realpath(path))]
    with suppress(OSError, ValueError):
        status = os.stat(sys.stdin.fileno() if piped else path)
        found += [(status.st_dev, status.st_ino)] * bool(status.st_ino)
    return found


def check_bytes(size: int, what: str = "a file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} may hold at most {MAX_BYTES // 1_000_000} MB, not {size:,} bytes.")


def check_characters(size: int) -> None:
    if size > MAX_CHARACTERS:
        raise InputError(
            f"a file may give at most {MAX_CHARACTERS:,} characters, counting copies and included files, "
            f"not {size:,}."
        )


@lru_cache(maxsize=1)
def _drained(stream: TextIO | None) -> bytes:
    """Kept, since a stream can be read only once and may be named twice."""
    if stream is None or not hasattr(stream, "buffer"):
        raise InputError("there is none here. Give a file.")
    data = stream.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"it may hold at most {MAX_BYTES // 1_000_000} MB.")
    return data


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = _drained(sys.stdin)
            guard(STANDARD_INPUT, "this command's standard input")
            return data
        size = path.stat().st_size
        if not path.is_file():
            raise InputError("this is a folder or a device, not a file.")
        check_bytes(size)
        guard(path, f"an input of this command ({path})")
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("there is no such file.") from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}.") from None


def named(path: str | os.PathLike[str]) -> str:
    return "standard input" if Path(path) == STANDARD_INPUT else str(path)


def decoded(data: bytes, name: object = "the file") -> str:
    """The text, with a notice if some of its letters are lost or garbled."""
    mark = next((each for each in _MARKS if data.startswith(each)), b"")
    data, marked = data.removeprefix(mark), _MARKS.get(mark)
    try:
        text, doubtful = data.decode(marked or "utf-8"), None
    except UnicodeDecodeError:
        text, doubtful = _salvaged(data, marked)
    if "\0" in text:
        raise InputError("this is not text that can be read. Save it as UTF-8.")
    if doubtful is not None:
        lines = text.splitlines()
        number = len(text[: doubtful + 1].splitlines())
        warnings.warn(
            f"Some letters of {name} could not be decoded, first in line {number}: "
            f"{quoted(lines[number - 1].strip())}. Check them, and save it as UTF-8.",
            Notice,
            stacklevel=2,
        )
    return text


def _salvaged(data: bytes, marked: str | None) -> tuple[str, int | None]:
    """For what is not valid Unicode: its text, and the place of the first letter in doubt."""
    if declared := _DECLARED.match(data):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode()), None
    text = data.decode(marked or "utf-8", "replace")
    lost = text.count("\ufffd")
    spelled = len(text) - len(text.encode("ascii", "ignore")) - lost
    western = data.decode("cp1252", "replace")
    if not marked and (spelled < lost or (spelled == lost and "\ufffd" not in western)):
        text = western
        # Windows-1252 seldom makes a letter of UTF-8 by chance, so one of those shows a mixture.
        if mixed := re.search(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}", data):
            return text, mixed.start()
    return text, text.index("\ufffd") if "\ufffd" in text else None
