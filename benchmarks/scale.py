"""Times each kind of job, and measures its peak memory, at a usual size and at ten times that.

Run `python benchmarks/scale.py` on Linux or macOS, or name some jobs: `python benchmarks/scale.py roll`.
Each measurement has a fresh process, which first does a tiny job so that loading is not timed.
The status is 1 if time or memory grows half as much again as the job. Matchups have a row for each
pair of fighters, so that job grows a hundred times.
"""

import multiprocessing
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import mmstats as mm
from mmstats.characters.archetypes import ARCHETYPES

EXAMPLE = Path(__file__).parent.parent / "examples" / "lone-boss.toml"
FIGHTS = 10_000
NOISE = 1.5

Work = Callable[[], object]


def distinct(count: int) -> list[mm.Character]:
    """Characters near PL 10, of whom no two within a thousand are alike."""
    characters = []
    for number in range(count):
        shift, toughness, will = number % 10 - 5, 5 + number // 10 % 10, 5 + number // 100 % 10
        attack = mm.Attack(bonus=10 + shift, rank=10 - shift)
        characters.append(
            mm.Character(name=f"F{number}", pl=10, toughness=toughness, will=will, attacks=[attack])
        )
    return characters


def roll_trials(size: int, folder: Path) -> Work:
    return lambda: mm.check(bonus=5, dc=20, hero_point=True, trials=size, seed=1).success


def fight_trials(size: int, folder: Path) -> Work:
    return partial(mm.fight, mm.load_encounter(EXAMPLE), trials=size, seed=1)


def roll_cells(size: int, folder: Path) -> Work:
    return partial(mm.sweep, mm.check, bonus=range(size // 50), dc=range(50), hero_point=True, seed=1)


def fight_cells(size: int, folder: Path) -> Work:
    duel = mm.Encounter(heroes=distinct(1), villains="pl10")
    # No cell is the same as one of the tiny job's, whose exact answers are remembered.
    axes = {"F0.toughness": range(5, 15), "F0.will": range(size, size + size // 10)}
    return partial(mm.sweep, mm.fight, duel, trials=FIGHTS, seed=1, **axes)


def copied_fighters(size: int, folder: Path) -> Work:
    side = f"{size // 2} x pl10"
    return partial(mm.fight, mm.Encounter(heroes=side, villains=side), trials=FIGHTS, seed=1)


def distinct_fighters(size: int, folder: Path) -> Work:
    fighters = distinct(size)
    encounter = mm.Encounter(heroes=fighters[::2], villains=fighters[1::2])
    return partial(mm.fight, encounter, trials=FIGHTS, seed=1)


def varied(count: int) -> list[mm.Character]:
    """Archetypes at many power levels, with several attacks, Afflictions and Impervious among them."""
    every = [f"{name} pl{pl}" for name in ARCHETYPES for pl in range(4, 17)]
    return list(mm.lineup(", ".join(random.Random(count).sample(every, count))))


def matched_fighters(size: int, folder: Path) -> Work:
    fighters = varied(2 * size)
    return partial(mm.matchups, mm.Encounter(heroes=fighters[::2], villains=fighters[1::2]), seed=1)


def duel_cells(size: int, folder: Path) -> Work:
    duel = mm.Encounter(heroes=distinct(1), villains="pl10", tactics="simple")
    axes = {"F0.toughness": range(5, 15), "F0.parry": range(size // 10)}
    return partial(mm.sweep, mm.fight, duel, trials=10, seed=1, **axes)


def roster_rows(ending: str, size: int, folder: Path) -> Work:
    characters, path = distinct(size), folder / f"roster.{ending}"

    def save_and_load() -> object:
        mm.save(characters, path)
        return mm.load_characters(path)

    return save_and_load


def report_characters(size: int, folder: Path) -> Work:
    return partial(mm.report, distinct(size), folder / "report.pdf", seed=1)


JOBS: dict[str, tuple[Callable[[int, Path], Work], int, int]] = {
    # What to do, a tiny size and the usual one.
    "roll trials": (roll_trials, 10, 100_000_000),  # The default of a million is too quick to time.
    "fight trials": (fight_trials, 10, 100_000),
    "roll sweep cells": (roll_cells, 50, 2000),
    "fight sweep cells": (fight_cells, 10, 20),
    "duel sweep cells": (duel_cells, 10, 40),
    "fighters, copies": (copied_fighters, 2, 50),
    "fighters, all distinct": (distinct_fighters, 2, 50),
    "matchups, fighters a side": (matched_fighters, 1, 5),
    "roster rows, csv": (partial(roster_rows, "csv"), 2, 500),
    "roster rows, xlsx": (partial(roster_rows, "xlsx"), 2, 500),
    "report characters": (report_characters, 1, 3),
}


def measured(name: str, size: int) -> tuple[float, float]:
    """The job's seconds, and the peak memory of this process in MB."""
    prepare, tiny, _ = JOBS[name]
    with tempfile.TemporaryDirectory() as folder:
        prepare(tiny, Path(folder))()
        work = prepare(size, Path(folder))
        began = time.perf_counter()
        work()
        spent = time.perf_counter() - began
    unit = 1 if sys.platform == "darwin" else 1024
    return spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_fresh_process(name: str, size: int) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measured, name, size).result()


def scales(name: str) -> bool:
    size = JOBS[name][2]
    seconds, memory = in_fresh_process(name, size)
    more_seconds, more_memory = in_fresh_process(name, 10 * size)
    growth = [more_seconds / seconds, more_memory / memory]
    figures = f"{seconds:.3f} s, {memory:.0f} MB | {more_seconds:.3f} s, {more_memory:.0f} MB"
    print(f"| {name} | {size:,} | {figures} | {growth[0]:.1f} | {growth[1]:.1f} |", flush=True)
    return max(growth) <= NOISE * (100 if JOBS[name][0] is matched_fighters else 10)


if __name__ == "__main__":
    names = [name for name in JOBS if name.startswith(tuple(sys.argv[1:]) or "")]
    if not names:
        sys.exit(f"The jobs are: {'; '.join(JOBS)}.")
    in_fresh_process("fight trials", 10)  # Compiling the kernel would count towards a peak.
    print(
        "| Job | Size | At that size | At ten times | Time ratio | Memory ratio |\n|---|---|---|---|---|---|"
    )
    passed = [scales(name) for name in names]
    sys.exit(0 if all(passed) else 1)
