"""The compiled kernel that ships: that it is fresh, and what it needs to run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mmstats
from mmstats.combat.kernel_file import BUILD_COMMAND, KERNELS, source_digest, stamp

RESCUE = Path(__file__).parent.parent / "examples" / "rescue.toml"
DUEL = ["fight", "--heroes", "pl10", "--villains", "pl10", "--trials", "50"]


def command(words, without="", folder=None):
    code = f"import sys; sys.modules.update(dict.fromkeys({without!r}.split()))"
    code += "; import mmstats.cli; mmstats.cli.main()"
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True, cwd=folder)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(Path(mmstats.__file__).parent, tmp_path / "mmstats")


@pytest.mark.parametrize("lean", KERNELS)
def test_the_kernel_was_built_from_this_source(lean):
    assert KERNELS[lean].read_bytes().endswith(stamp(source_digest())), f"Run: {BUILD_COMMAND}"


@pytest.mark.parametrize(
    "edited", ["combat/mechanics/turns.py", "combat/state/fighters.py", "rules/resistance.py"]
)
def test_after_an_edit_a_fight_says_what_to_run(copy, edited):
    with (copy / edited).open("a") as file:
        file.write("EDITED = 1\n")
    done = command(DUEL, folder=copy.parent)
    assert (done.returncode, BUILD_COMMAND in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_windows_line_endings_are_no_edit(copy):
    for path in copy.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert "heroes win" in command(DUEL, folder=copy.parent).stdout


def test_the_digest_covers_every_module_that_the_kernel_imports():
    code = "import sys, mmstats.combat.mechanics.entry_points; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    folders = {name.rpartition(".")[0] for name in loaded if name.startswith("mmstats.")}
    kernel = {f"mmstats.combat.{folder}" for folder in ("state", "queries", "policy", "mechanics")}
    assert folders == {"mmstats", "mmstats.combat", "mmstats.rules", *kernel}


def test_a_fight_needs_no_compiler():
    assert "heroes win" in command(DUEL, without="numba llvmlite").stdout


def test_without_wasmtime_single_rolls_work_and_a_fight_names_the_cause():
    assert "55" in command(["check", "--bonus", "0", "--dc", "10"], without="wasmtime").stdout
    done = command(DUEL, without="wasmtime")
    assert (done.returncode, "wasmtime" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def script(*lines):
    start = "import mmstats as mm; met = mm.Encounter(heroes='4 x pl10', villains='brick pl14')"
    code, settings = "\n".join([start, *lines]), os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=settings)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_exit_is_clean_while_a_daemon_thread_fights():
    script(
        "import threading, time",
        "mm.fight(met, trials=10)",
        "threading.Thread(target=lambda: mm.fight(met, trials=10**8, workers=1), daemon=True).start()",
        "time.sleep(0.3)",
    )


def test_exit_is_clean_with_an_arena_left_and_a_fight_in_an_exit_handler():
    script(
        "import atexit",
        "from mmstats.combat.playing import Arena, Layout",
        "atexit.register(lambda: mm.fight(met, trials=10))",
        "kept = Arena(Layout(met), 1)",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not enforce the limit.")
def test_a_limit_on_addresses_changes_nothing():
    fight = "print(mm.fight(met, trials=20_000, seed=1, workers=4).win.simulated)"
    limit = "import os, resource; os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])"
    assert script(limit, "resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))", fight) == script(fight)


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is forking usual.")
def test_a_forked_process_compiles_the_kernel_that_its_parent_did_not(tmp_path):
    """The cache's folder cannot be made either, so both must compile."""
    (tmp_path / "file").touch()
    printed = script(
        f"import os, signal; os.environ['XDG_CACHE_HOME'] = {str(tmp_path / 'file')!r}",
        "mm.fight(mm.Encounter(heroes='pl10', villains='pl10'), trials=10)",
        "import warnings; warnings.simplefilter('ignore', DeprecationWarning)",  # Of forking with threads
        "if os.fork(): os._exit(os.waitstatus_to_exitcode(os.wait()[1]))",
        "signal.alarm(120)",
        f"print(mm.fight(mm.load_encounter({str(RESCUE)!r}), trials=10).trials)",
    )
    assert printed == "10\n"


def test_a_fight_loads_no_reader_of_sheets_and_no_slow_library():
    slow = "mmstats.importers mmstats.exporters pandas matplotlib typst openpyxl"
    assert "heroes win" in command(["fight", str(RESCUE), "--trials", "20"], without=slow).stdout
