"""The finished cells of a sweep, kept in a file so that an interrupted run can go on.

It is JSON Lines: a header with the format and the seed, then a line for each finished task. A
task is known by a digest of all that decides its answer, the version included, so a line is never
used for another question. A second digest, of the line, tells if it is damaged.
"""

import hashlib
import json
import os
import re
import warnings
from pathlib import Path
from typing import Any

import mmstats
from mmstats.errors import InputError, Notice, quoted

_KIND, _FORMAT = "mmstats checkpoint", 1
_LONGEST_HEADER = 1000
_BEFORE_SEED = json.dumps({"kind": _KIND, "format": _FORMAT, "seed": 0}).removesuffix("0}").encode()


class Checkpoint:
    """`done` has the saved results by key. A `seed` that was only `drawn` gives way to the file's own."""

    def __init__(self, path: str | os.PathLike[str], seed: int, drawn: bool) -> None:
        if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
            raise InputError(f"checkpoint must be the name of a file, not {quoted(path)}.")
        self.path, self.done = Path(path), dict[str, Any]()
        self._cut_short = False
        try:
            first_seed = self._read()
        except OSError as error:
            raise InputError(f"cannot read the checkpoint {path}: {error.strerror}.") from None
        self.seed = first_seed if drawn and first_seed is not None else seed
        self._begun = first_seed is not None

    def _read(self) -> int | None:
        foreign = InputError(f"{self.path} is not a checkpoint, and was left as it is. Give another name.")
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise foreign
        with self.path.open("rb") as file:
            if not (first := file.readline(_LONGEST_HEADER)):
                return None
            match _parsed(first):
                case {"kind": kind, "format": int(number)} if kind == _KIND and number > _FORMAT:
                    raise InputError(
                        f"the checkpoint {self.path} is from a newer mmstats. Upgrade, or give another name."
                    )
                case {"kind": kind, "format": int(), "seed": int(seed)} if kind == _KIND:
                    pass
                case None if _is_cut_header(first) and all(map(_begins_a_task, file)):
                    self._cut_short = True
                    return None
                case _:
                    raise foreign
            for line in file:
                # A line that was cut off or damaged is skipped, and its task is done again.
                match _parsed(line):
                    case {"key": str(key), "result": result, "check": check} if check == _check(key, result):
                        self.done[key] = result
        return seed

    def begin(self) -> None:
        """Called once the question is known to be good, and before any work, to fail early if need be."""
        header = json.dumps({"kind": _KIND, "format": _FORMAT, "seed": self.seed})
        self._write("" if self._begun else header, "w" if self._cut_short else "a")
        if self._cut_short:
            said = f"The first line of the checkpoint {self.path} was cut short, so the sweep starts again."
            warnings.warn(said, Notice, stacklevel=2)
        self._begun, self._cut_short = True, False

    def key(self, task: Any) -> str:
        return _digest(f"{mmstats.__version__} {task!r}")

    def add(self, key: str, result: Any) -> None:
        # The line break comes first, so that a line which was cut off cannot spoil the next.
        self._write("\n" + json.dumps({"key": key, "result": result, "check": _check(key, result)}))

    def _write(self, text: str, mode: str = "a") -> None:
        try:
            with self.path.open(mode, encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
            raise InputError(f"cannot write the checkpoint {self.path}: {reason}.") from None


def _is_cut_header(line: bytes) -> bool:
    # After a power cut, zeros can stand for what was never written.
    start = line.rstrip(b"\0\r\n")
    return bool(start) and _BEFORE_SEED.startswith(re.sub(rb'(?<="seed": )\d+\Z', b"", start))


def _begins_a_task(line: bytes) -> bool:
    return b'{"key": "'.startswith(line.rstrip(b"\0\r\n")[:9])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def _check(key: str, result: Any) -> str:
    return _digest(json.dumps([key, result]))[:8]


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
