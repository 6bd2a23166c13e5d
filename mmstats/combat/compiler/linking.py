"""From LLVM IR to one WebAssembly file, which imports nothing."""

import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from mmstats.combat.compiler.pointers import IS_LEAN
from mmstats.combat.compiler.target import for_target, machine
from mmstats.combat.setup.images import START

_STACK = START - 4096


def _object_code(modules: Iterable[Any], exports: Mapping[str, str], lean: bool) -> bytes:
    whole = for_target(f"@{IS_LEAN} = constant i8 {lean:d}")
    for module in modules:
        whole.link_in(llvm.parse_assembly(str(module)))
    for symbol in [*whole.functions, *whole.global_variables]:
        if symbol.name in exports:
            symbol.name = exports[symbol.name]
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = False  # The kernel's loops are short.
    passes = llvm.create_pass_builder(machine(), tuning)
    passes.getModulePassManager().run(whole, passes)
    code: bytes = machine().emit_object(whole)
    return code


def linked(modules: Iterable[Any], exports: Mapping[str, str], linker: str, lean: bool) -> bytes:
    """`exports` has the name by which each of some symbols is exported.

    A symbol is left undefined, and the link fails, if the kernel allocates, raises or calls a library.
    """
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "kernel.o").write_bytes(_object_code(modules, exports, lean))
        options = ["--no-entry", "--stack-first", "-z", f"stack-size={_STACK}", f"--initial-memory={START}"]
        options += [f"--export={name}" for name in exports.values()]
        subprocess.run([linker, "kernel.o", "-o", "kernel.wasm", *options], cwd=folder, check=True)
        return (Path(folder) / "kernel.wasm").read_bytes()
