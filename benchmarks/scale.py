"""Times each kind of job, and measures its peak memory, at a usual size and at ten times that.

Run `python benchmarks/scale.py` on Linux or macOS, or name some jobs: `python benchmarks/scale.py roll`.
Each measurement has a fresh process, which first does a tiny job so that loading is not timed. The
seconds are processor time, summed over the cores.
The status is 1 if time or memory grows half as much again as the job. Matchups have a row for each
pair of fighters, so that job grows a hundred times.
"""

import multiprocessing
import random
import resource
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from html import escape
from pathlib import Path

import mmstats as mm
from mmstats.characters.archetypes import ARCHETYPES
from mmstats.rules.traits import DEFENSES

EXAMPLES = Path(__file__).parent.parent / "examples"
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
    return partial(mm.fight, mm.load_encounter(EXAMPLES / "lone-boss.toml"), trials=size, seed=1)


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


def save_and_load(characters: list[mm.Character], path: Path) -> object:
    mm.save(characters, path)
    return mm.load_characters(path)


def files(ending: str, cast: Callable[[int], list[mm.Character]], size: int, folder: Path) -> Work:
    return partial(save_and_load, cast(size), folder / f"characters.{ending}")


def field_scene(size: int, folder: Path) -> Work:
    """The example's rescue, with `size` times its 18 fighters and bystanders, in lines."""
    rescue = mm.load_encounter(EXAMPLES / "rescue.toml")
    heroes, villains, bystanders = (
        [each.replace(at=None) for each in side]
        for side in (rescue.heroes, rescue.villains, rescue.bystanders)
    )
    # Tasks name their heroes, so the first of each keeps its name.
    more = [each.replace(name=f"Ally {letter} of {each.name}") for letter in "ABCDEFGHI" for each in heroes]
    crowded = rescue.replace(
        heroes=heroes + more[: len(heroes) * (size - 1)],
        villains=villains * size,
        bystanders=bystanders * size,
        room=150 * size,
    )
    return partial(mm.fight, crowded, trials=FIGHTS // 5, seed=1)


def powered_fighters(size: int, folder: Path) -> Work:
    fighters = varied(size)
    encounter = mm.Encounter(heroes=fighters[::2], villains=fighters[1::2])
    return partial(mm.fight, encounter, trials=FIGHTS // 5, seed=1)


def adventure_scenes(size: int, folder: Path) -> Work:
    """No scene must be won, and all rest between them, so that every one is played."""
    docks = mm.load_adventure(EXAMPLES / "night.toml").scenes[0].encounter
    scenes = [
        mm.Scene(encounter=docks.replace(name=f"Scene {number}"), must_win=False, rest=600)
        for number in range(size)
    ]
    return partial(mm.adventure, mm.Adventure(scenes=scenes), trials=FIGHTS // 2, seed=1)


def adventure_trials(size: int, folder: Path) -> Work:
    return partial(mm.adventure, mm.load_adventure(EXAMPLES / "night.toml"), trials=size, seed=1)


def foes(count: int) -> list[mm.Character]:
    """Ten of the bestiary's over and over, each under a name of its own."""
    some = mm.lineup(", ".join(each.name for each in list(mm.list_foes())[::11]))
    return [some[number % len(some)].replace(name=f"F{number}") for number in range(count)]


def arsenal(count: int) -> list[mm.Character]:
    """One character with this many attacks, each a power of its own."""
    attacks = [
        mm.Attack(
            name=f"Ray {chr(65 + at // 26)}{chr(97 + at % 26)}x", bonus=10, rank=10 - at % 10, range="ranged"
        )
        for at in range(count)
    ]
    return [mm.Character(name="Arsenal", pl=10, attacks=attacks)]


def hero_lab_sheets(cast: Callable[[int], list[mm.Character]], size: int, folder: Path) -> Work:
    """Only totals and Damage, since mmstats has no writer of these."""

    def element(character: mm.Character) -> str:
        defenses = "".join(f'<defense name="{name.title()}" modified="8"/>' for name in DEFENSES)
        named = [(f"{escape(each.name)}: Damage {each.rank}", each.rank) for each in character.attacks]
        powers = "".join(f'<power name="{name}" active="yes"/>' for name, _ in named)
        attacks = "".join(f'<attack name="{name}" attack="+8" dc="{15 + rank}"/>' for name, rank in named)
        return (
            f'<character name="{character.name}"><powerlevel value="10"/><defenses>{defenses}</defenses>'
            f"<powers>{powers}</powers><attacks>{attacks}</attacks></character>"
        )

    path = folder / "sheets.xml"
    path.write_text(f"<document><public>{''.join(map(element, cast(size)))}</public></document>", "utf-8")
    return partial(mm.load_characters, path)


def fought_attacks(size: int, folder: Path) -> Work:
    return partial(mm.fight, mm.Encounter(heroes=arsenal(size), villains="brick pl10"), trials=FIGHTS, seed=1)


def report_characters(size: int, folder: Path) -> Work:
    # None is the tiny job's character, whose exact answers are remembered.
    return partial(mm.report, distinct(2 * size)[size:], folder / "report.pdf", seed=1)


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
    "fighters, with powers": (powered_fighters, 2, 8),
    "scene on a field, times its cast": (field_scene, 1, 1),
    "attacks of a fighter": (fought_attacks, 1, 4),
    "adventure scenes": (adventure_scenes, 1, 2),
    "adventure trials": (adventure_trials, 10, 10_000),
    "roster rows, csv": (partial(files, "csv", distinct), 2, 500),
    "roster rows, xlsx": (partial(files, "xlsx", distinct), 2, 500),
    "sheets, TOML": (partial(files, "toml", foes), 2, 20),
    "sheets, stat blocks": (partial(files, "txt", foes), 2, 20),
    "sheets, Foundry": (partial(files, "json", foes), 2, 20),
    "sheets, Hero Lab": (partial(hero_lab_sheets, foes), 2, 20),
    "powers on a sheet, stat block": (partial(files, "txt", arsenal), 1, 5),
    "powers on a sheet, Foundry": (partial(files, "json", arsenal), 1, 5),
    "powers on a sheet, Hero Lab": (partial(hero_lab_sheets, arsenal), 1, 5),
    "report characters": (report_characters, 1, 3),
}


def measured(name: str, size: int) -> tuple[float, float]:
    """The job's seconds, and the peak memory of this process in MB."""
    prepare, tiny, _ = JOBS[name]
    with tempfile.TemporaryDirectory() as folder:
        warnings.simplefilter("ignore")  # Of what a format does not hold
        prepare(tiny, Path(folder))()
        work = prepare(size, Path(folder))
        began = time.process_time()
        work()
        spent = time.process_time() - began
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
