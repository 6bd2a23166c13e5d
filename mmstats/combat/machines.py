"""The ways to run the kernel on a block of memory: by wasmtime, by a browser, or as plain Python."""

import mmap
import os
import sys
import threading
import weakref
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar, Protocol

import numpy as np

from mmstats.combat.kernel_file import kernel_bytes
from mmstats.combat.setup.images import START
from mmstats.combat.state.whole_fight import Fight
from mmstats.errors import EngineError

_PAGE = 1 << 16
_loading = threading.Lock()


class Machine(Protocol):
    memory: memoryview

    def call(self, entry_point: str, fight: Fight, *numbers: int) -> None: ...


@cache
def _unclosed(kind: type) -> Any:
    """One of wasmtime's classes, without the closing that it does when collected.

    As the interpreter exits, that would print errors, or free memory in which a daemon thread still plays.
    """
    return type(kind.__name__, (kind,), {"__del__": lambda self: None})


def _addresses_are_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@cache
def _module(lean: bool) -> tuple[Any, Any]:
    code = kernel_bytes(lean)
    try:
        import wasmtime

        config = wasmtime.Config()
        config.parallel_compilation = False  # A forked process would wait for ever on its parent's threads.
        with suppress(wasmtime.WasmtimeError):  # Without a folder for the cache, each run compiles.
            config.cache = True
        if _addresses_are_limited():
            # Otherwise each memory reserves 4 GB of them, which saves checking every access.
            # Before version 45, wasmtime ignores these settings.
            config.memory_reservation = config.memory_reservation_for_growth = 0
            config.memory_guard_size = _PAGE
        engine = _unclosed(wasmtime.Engine)(config)
        module = _unclosed(wasmtime.Module)(engine, code)
    except Exception as error:  # It has its own errors for each platform and processor that it lacks.
        raise EngineError(
            f"fights need the wasmtime package, which cannot be loaded here ({error}). Try: pip install "
            "--force-reinstall wasmtime. Questions about single rolls work without it."
        ) from error
    return engine, module


class Compiled:
    """WebAssembly, which runs without the GIL."""

    def __init__(self, size: int, lean: bool) -> None:
        with _loading:
            engine, module = _module(lean)
        import wasmtime

        self.store = _unclosed(wasmtime.Store)(engine)
        try:
            self.exports: Any = wasmtime.Instance(self.store, module, []).exports(self.store)
            memory: Any = self.exports["memory"]
            memory.grow(self.store, size // _PAGE)
        except wasmtime.WasmtimeError as error:
            self.store.close()
            raise EngineError(
                f"the fight engine could not get its memory ({str(error).splitlines()[0]}). "
                "Use fewer workers, upgrade wasmtime, or lift any limit such as ulimit -v."
            ) from error
        buffer = memory.get_buffer_ptr(self.store)
        # The memory lasts for as long as any view of it, even while the interpreter exits.
        weakref.finalize(buffer, self.store.close).atexit = False
        self.memory = memoryview(buffer).cast("B")

    def call(self, entry_point: str, fight: Fight, *numbers: int) -> None:
        import wasmtime

        try:
            self.exports[entry_point](self.store, fight.address, *numbers)
        except wasmtime.Trap as trap:
            raise EngineError(
                "the fight engine stopped, which is a bug in mmstats. With MMSTATS_KERNEL=python in the "
                f"environment, the same seed shows where. {trap}"
            ) from trap


@cache
def _browser_instance(lean: bool) -> Any:
    import js
    from pyodide.ffi import to_js

    return js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(kernel_bytes(lean)))).exports


class InBrowser:
    """The browser's own WebAssembly, under Pyodide.

    Python cannot view the kernel's memory there. So each arena keeps its own, and copies it in and out of the
    one kernel that all share. Most of it, from `memo` on, is the kernel's workings, of which a fight's
    reader needs only the log. That part stays in the kernel until another arena needs the room.
    """

    _lodgers: ClassVar = weakref.WeakValueDictionary[bool, "InBrowser"]()
    """For each kernel, the arena whose workings are there."""

    def __init__(self, size: int, lean: bool) -> None:
        self.exports, self.memory, self.lean = _browser_instance(lean), memoryview(bytearray(size)), lean
        self.shared = size
        memory = self.exports.memory
        memory.grow(max(size // _PAGE + 1 - memory.buffer.byteLength // _PAGE, 0))

    def _copy(self, start: int, end: int, inward: bool) -> None:
        import js

        theirs = js.Uint8Array.new(self.exports.memory.buffer, start, end - start)
        (theirs.assign if inward else theirs.assign_to)(self.memory[start:end])

    def call(self, entry_point: str, fight: Fight, *numbers: int) -> None:
        from pyodide.ffi import JsBigInt

        memo: Any = fight.memo
        log: Any = fight.log
        lodges = entry_point in ("prepare", "play") and not len(fight.interlude.carried)
        lodger, size = self._lodgers.pop(self.lean, None), len(self.memory)
        stays = lodges and lodger is self
        if lodger and not stays:
            lodger._copy(lodger.shared, len(lodger.memory), inward=False)
        self.shared = memo.address if lodges else size
        self._copy(START, self.shared if stays else size, inward=True)
        getattr(self.exports, entry_point)(fight.address, *map(JsBigInt, numbers))
        self._copy(START, self.shared, inward=False)
        if fight.telling and (events := min(fight.told - fight.told_from, len(log))) > 0:
            self._copy(log.address, log.address + events * log.item.dtype.itemsize, inward=False)
        if lodges:
            self._lodgers[self.lean] = self


class Interpreted:
    """The kernel's own source, with every index checked: for tests and the debugger, and far slower."""

    def __init__(self, size: int, lean: bool) -> None:
        self.memory = memoryview(mmap.mmap(-1, size))

    def call(self, entry_point: str, fight: Fight, *numbers: int) -> None:
        from mmstats.combat.mechanics.entry_points import ENTRY_POINTS

        with np.errstate(over="ignore"):  # The dice count modulo 2**64.
            ENTRY_POINTS[entry_point](fight, *numbers)


def usual_machine() -> type[Compiled | InBrowser | Interpreted]:
    if sys.platform == "emscripten":
        return InBrowser
    return Interpreted if os.environ.get("MMSTATS_KERNEL") == "python" else Compiled
