"""The compiled kernel as a file, and the digest that ties it to its source."""

import hashlib
from functools import cache
from pathlib import Path

from mmstats.errors import EngineError

_FOLDER = Path(__file__).parent
KERNELS = {False: _FOLDER / "kernel.wasm", True: _FOLDER / "kernel_lean.wasm"}
"""By whether it is the lean one."""
_SOURCES = ("state", "queries", "policy", "mechanics", "compiler", "../rules")
BUILD_COMMAND = "python -m mmstats.combat.compiler"


def _digest(paths: list[Path]) -> str:
    # Read as text, so that a checkout's line endings do not matter.
    texts = sorted((f"{path.parent.name}/{path.name}", path.read_text(encoding="utf-8")) for path in paths)
    return hashlib.sha256(ascii(texts).encode()).hexdigest()


@cache
def source_digest() -> str:
    return _digest([path for folder in _SOURCES for path in (_FOLDER / folder).glob("[a-z_]*.py")])


@cache
def engine_digest() -> str:
    """Of all that decides how an encounter is played: the kernel's source, its weights and its set-up."""
    return (
        source_digest()[:16]
        + _digest([*_FOLDER.glob("policy/*.toml"), *_FOLDER.glob("setup/[a-z_]*.py")])[:16]
    )


def stamp(digest: str) -> bytes:
    """A WebAssembly custom section, with which the file ends."""
    name = b"mmstats.source"
    content = bytes([len(name)]) + name + digest.encode()
    return bytes([0, len(content)]) + content


def kernel_bytes(lean: bool) -> bytes:
    """A kernel from other source would read the records wrongly, so it is refused."""
    path = KERNELS[lean]
    code = path.read_bytes() if path.is_file() else b""
    if not code.endswith(stamp(source_digest())):
        raise EngineError(
            f"the fight engine, {path.name}, was not built from this source. If you edited the kernel "
            f"or the rules, run: {BUILD_COMMAND}. Otherwise install mmstats again."
        )
    return code
