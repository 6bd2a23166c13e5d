"""From LLVM IR to one WebAssembly file, which imports nothing."""

import re
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from mmstats.combat.compiler.pointers import IS_LEAN
from mmstats.combat.setup.images import START

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+nontrapping-fptoint,+sign-ext,+bulk-memory"
"""Every browser since 2023 has these."""
_STACK = START - 4096


def _object_code(modules: Iterable[Any], exports: Mapping[str, str], lean: bool) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(cpu="mvp", features=_FEATURES, opt=3)
    whole = llvm.parse_assembly(f"@{IS_LEAN} = constant i8 {lean:d}")
    whole.triple, whole.data_layout = _TRIPLE, str(machine.target_data)
    for module in modules:
        # The IR keeps no pointer in a record and no size of one in a number, so it suits any target.
        text = re.sub(r"^(target |\$).*|,? comdat(\(.*?\))?", "", str(module), flags=re.MULTILINE)
        whole.link_in(llvm.parse_assembly(text))
    for symbol in [*whole.functions, *whole.global_variables]:
        if symbol.name in exports:
            symbol.name = exports[symbol.name]
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = False  # The kernel's loops are short.
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    code: bytes = machine.emit_object(whole)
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
