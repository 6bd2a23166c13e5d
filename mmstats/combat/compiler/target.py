"""WebAssembly as LLVM knows it."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+nontrapping-fptoint,+sign-ext,+bulk-memory"
"""Every browser since 2023 has these."""


@cache
def machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(cpu="mvp", features=_FEATURES, opt=3)


def for_target(text: str) -> Any:
    """A module, from IR that names no target."""
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine().target_data)
    return module
