"""The command line. It parses, calls the public functions and prints; it does no arithmetic."""

import gc
import os
import sys


def main() -> None:
    # numpy's idle threads would spin at start-up. Our matrices are small, and the workers fill the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        gc.disable()  # Modules last to the end, so searching them for garbage only delays the answer.
        from mmstats.cli.app import run

        gc.freeze()
        gc.enable()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    if status > 128:
        os._exit(status)  # After a signal. An ordinary exit would wait for the work to finish.
    gc.freeze()  # Or exiting would take every object apart, a quarter of a short command's time.
    sys.exit(status)
