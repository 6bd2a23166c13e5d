"""Judge the tactics on random encounters. The exit status is 1 if a target is missed.

A case is repeated by `--first NUMBER --encounters 1`, and `--save` writes it as files to replay.
"""

import argparse
import multiprocessing
import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import mmstats as mm
from tuning.checks import CHECKS
from tuning.comparisons import Case
from tuning.fields import FIRST_FIELD
from tuning.powers import FIRST_WITH_POWERS
from tuning.scenes import FIRST_SCENE
from tuning.targets import verdict

Task = tuple[int, Sequence[str], int]
_OF_SCENES = ["gifts", "presets", "order", "stalls"]


def _measure(task: Task) -> list[tuple[str, Case]]:
    """An encounter's checks stay together, since they share runs."""
    number, checks, fights = task
    return [case for check in checks for case in CHECKS[check](number, fights)]


def audit(
    encounters: range, duels: range, checks: Sequence[str], fights: int, workers: int = 1
) -> dict[str, list[Case]]:
    """The cases of each target."""
    tasks: list[Task] = [(number, ["duels"], fights) for number in duels if "duels" in checks]
    tasks += [(number, [check for check in checks if check != "duels"], fights) for number in encounters]
    if workers == 1:
        measured = list(map(_measure, tasks))
    else:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already fill the cores.
        with multiprocessing.get_context("spawn").Pool(workers) as pool:
            measured = pool.map(_measure, tasks, chunksize=1)
    cases = defaultdict(list)
    for each in measured:
        for name, case in each:
            cases[name].append(case)
    return dict(sorted(cases.items()))


def _worst(cases: Sequence[Case], count: int) -> list[Case]:
    return sorted((case for case in cases if case.failed), key=lambda case: -case.gap)[:count]


def report(cases: Mapping[str, Sequence[Case]], worst: int) -> str:
    lines = [f"{'check':23}{'':8}{'failures, and gaps in points':40}target"]
    for name, each in cases.items():
        measured, target, met = verdict(name, each)
        lines.append(f"{name:23}{'' if met is None else 'met' if met else 'MISSED':8}{measured:40}{target}")
    for name, each in cases.items():
        rows = [
            f"{case.number:6} {case.before:6.1%} to {case.after:6.1%}  {case.words}"
            for case in _worst(each, worst)
        ]
        lines += ["", name, *rows] if rows else []
    return "\n".join(lines)


def _save(cases: Mapping[str, Sequence[Case]], worst: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, each in cases.items():
        for place, case in enumerate(_worst(each, worst), 1):
            stem = "-".join([*name.replace(",", "").split(), str(place), f"number-{case.number}"])
            for when, encounter in zip(("before", "after"), case.encounters, strict=False):
                mm.save(encounter, folder / f"{stem}-{when}.toml")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tuning.audit", description=__doc__)
    parser.add_argument("--encounters", type=int, default=200, help="how many (default 200)")
    parser.add_argument("--duels", type=int, help="how many (default 40, or as many as encounters if fewer)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first encounter and duel")
    parser.add_argument("--checks", nargs="+", choices=CHECKS)
    staging = parser.add_mutually_exclusive_group()
    staging.add_argument("--scenes", action="store_true", help="make each a scene, or give it a custom rule")
    staging.add_argument("--field", action="store_true", help="put each on a field")
    staging.add_argument("--powers", action="store_true", help="give the fighters further powers and flaws")
    parser.add_argument("--fights", type=int, default=2000, help="a run; suspects get up to 20 times more")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--worst", type=int, default=5, help="how many failures to list for each target")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write the listed failures as TOML")
    asked = parser.parse_args(arguments)
    duels = min(asked.encounters, 40) if asked.duels is None else asked.duels
    if min(asked.encounters, duels, asked.fights, asked.workers) < 1 or asked.first < 0:
        parser.error("the counts must be at least 1, and --first at least 0")
    offset = FIRST_SCENE * asked.scenes + FIRST_FIELD * asked.field + FIRST_WITH_POWERS * asked.powers
    if offset and set(asked.checks or ()) - set(_OF_SCENES):
        parser.error(f"--scenes, --field and --powers take only the checks {', '.join(_OF_SCENES)}")
    asked.checks = asked.checks or (_OF_SCENES if offset else list(CHECKS))
    asked.first += offset * (asked.first < offset)
    numbers = [range(asked.first, asked.first + count) for count in (asked.encounters, duels)]
    cases = audit(numbers[0], numbers[1], asked.checks, asked.fights, asked.workers)
    print(report(cases, asked.worst))
    if asked.save:
        _save(cases, asked.worst, asked.save)
    return int(any(verdict(name, each).met is False for name, each in cases.items()))


if __name__ == "__main__":
    sys.exit(main())
