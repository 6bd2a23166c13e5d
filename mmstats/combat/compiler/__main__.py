"""Build the whole kernel and the lean one from the source beside them."""

import os
import shutil
import sys

from mmstats.combat.kernel_file import KERNELS, source_digest, stamp
from mmstats.combat.mechanics.entry_points import ENTRY_POINTS


def build() -> None:
    if not (linker := shutil.which("wasm-ld")):
        sys.exit("Building the kernel needs wasm-ld, from LLVM's lld: apt install lld, or brew install lld.")
    # numba reads these on import. Its IR must not depend on this processor, and is optimised later.
    os.environ.update(
        NUMBA_CPU_NAME="generic", NUMBA_OPT="0", NUMBA_LOOP_VECTORIZE="0", NUMBA_BOUNDSCHECK="0"
    )
    from mmstats.combat.compiler.compiling import modules_from, symbol_of
    from mmstats.combat.compiler.linking import linked

    exports = {symbol_of(function): name for name, function in ENTRY_POINTS.items()}
    modules = list(modules_from(ENTRY_POINTS.values()))
    for lean, path in KERNELS.items():
        path.write_bytes(linked(modules, exports, linker, lean) + stamp(source_digest()))
        print(f"Wrote {path}: {path.stat().st_size:,} bytes.")


if __name__ == "__main__":
    build()
