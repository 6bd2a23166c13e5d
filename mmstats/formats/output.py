"""Writing a file so that it appears whole or not at all."""

import io
import os
import secrets
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mmstats.errors import InputError
from mmstats.input_files import role_of


def ending_of(path: str | os.PathLike[str], allowed: Collection[str], name: str = "the file") -> str:
    ending = Path(path).suffix.lower()
    if ending not in allowed:
        raise InputError(f"{name} must end in {', '.join(allowed)}, not {str(path)!r}.")
    return ending


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """What is written here takes the place of `path` if the block ends well.

    It is held in memory until then, so that a run which is killed leaves nothing on the disk.
    """
    check_writable(path)
    held = io.BytesIO()
    yield held
    write_whole(path, [held.getvalue()])


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, not after the work."""
    with _draft(path):
        pass


def write_whole(path: str | os.PathLike[str], pieces: Iterable[bytes]) -> None:
    with _draft(path) as (file, target):
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())  # Some disks say only now that they are full.
        file.close()
        os.replace(file.name, target)


@contextmanager
def _draft(path: str | os.PathLike[str]) -> Iterator[tuple[BinaryIO, Path]]:
    """A new file beside the one that `path` leads to, with that one's permissions."""
    if role := role_of(path):
        raise InputError(f"cannot write {path}: it is {role}, and was left as it is. Give another name.")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".mmstats-{secrets.token_hex(6)}.part")
    try:
        old = target.stat() if target.exists() else None
        if old and not (stat.S_ISREG(old.st_mode) or stat.S_ISDIR(old.st_mode)):
            raise InputError(f"cannot write {path}: it is a device or a pipe, not a file.")
        if old:
            # Replacing would get past a read-only file, or fail late on a folder.
            target.open("ab").close()
        with open(
            draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)
        ) as file:
            if old:
                _keep_permissions(draft, old)
            yield file, target
    except OSError as error:
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise InputError(f"cannot write {path}: {reason}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _keep_permissions(draft: Path, old: os.stat_result) -> None:
    # Only root may give a file away, and some disks have no modes.
    if hasattr(os, "chown"):
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, *owner)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
