"""Times each command with little to do, start to finish, in seconds of processor time on all cores.

Run `python benchmarks/commands.py` on Linux or macOS, or name some: `python benchmarks/commands.py fight`.
The usual figure is the best of three runs. The first run is that of a new user: the bytecode is there, as
pip leaves it, and no library has anything in its cache. The status is 1 if a usual run takes over a second.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
TARGET = 1.0
RUNS = 3
ATTACK = "--bonus 10 --rank 10 --defense 10 --toughness 10"
DUEL = "--heroes pl10 --villains pl10 --trials 100"
BOSS = "examples/lone-boss.toml --trials 100"
LINES = {
    "--version": "--version",
    "--help": "--help",
    "fight --help": "fight --help",
    "an unknown option": "check --bonsu 5",
    "a missing file": "fight nowhere.toml",
    "check": "check --bonus 5 --dc 20 --hero-point",
    "check, as CSV": "check --bonus 5 --dc 20 --format csv",
    "opposed": "opposed --bonus 5 --against 5",
    "team-check": "team-check --bonus 5 --dc 20 --helpers 4",
    "challenge": "challenge --bonus 5 --dc 15 --successes 2",
    "initiative": "initiative --bonus 5 --against 4",
    "attack": f"attack {ATTACK}",
    "attacks-to-drop": f"attacks-to-drop {ATTACK}",
    "bonus-needed": "bonus-needed --dc 25 --chance 75%",
    "dc-for": "dc-for --bonus 5 --chance 75%",
    "maneuvers": f"maneuvers {ATTACK} --trials 1000",
    "vers": "vers --agility 2 --intuition 1",
    "new": "new {folder}/new.toml",
    "sheet, an archetype": "sheet 'brick pl10'",
    "sheet, a stat block": "sheet tests/data/sheets/forum.txt",
    "sheet, a roster": "sheet examples/roster.csv",
    "bestiary": "bestiary",
    "sweep check": "sweep check --bonus 0..10 --dc 10..30:5",
    "fight, a duel": f"fight {DUEL}",
    "fight, lone-boss": f"fight {BOSS}",
    "fight, a replay": f"fight {BOSS} --replay 0",
    "fight, a scene on a field": "fight examples/rescue.toml --trials 100",
    "adventure": "adventure examples/night.toml --trials 100",
    "sweep fight": f"sweep fight {BOSS} --villain-pl 12..14",
    "compare": f"compare {BOSS} --villain-pl 12,13",
    "balance": f"balance {DUEL}",
    "matchups": f"matchups {BOSS}",
    "upgrades": f"upgrades {DUEL}",
    "tradeoffs": "tradeoffs --pl 1 --trials 100",
    "effective-pl": "effective-pl pl2 --trials 100",
    "suggest": "suggest --heroes pl3 --roster pl3 --options 1 --keep-pl --trials 100",
    "design": f"design {DUEL} --lock pl,tradeoffs,numbers,minions",
    "spend": f"spend {DUEL} --points 0",
}
REFUSED = ("an unknown option", "a missing file")


def spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(name: str, home: str, bytecode: str) -> float:
    places = {"HOME": home, "XDG_CACHE_HOME": home, "PYTHONPYCACHEPREFIX": bytecode}
    environment = os.environ | places | {"PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryDirectory() as folder:
        words = [word.format(folder=folder) for word in shlex.split(LINES[name])]
        before = spent()
        ended = subprocess.run(
            [sys.executable, "-m", "mmstats", *words], capture_output=True, cwd=ROOT, env=environment
        )
    if ended.returncode != 2 * (name in REFUSED):
        sys.exit(f"{name} ended with status {ended.returncode}:\n{ended.stderr.decode()}")
    return spent() - before


def is_quick(name: str, home: str, bytecode: str) -> bool:
    seconds(name, home, bytecode)
    usual = min(seconds(name, home, bytecode) for _ in range(RUNS))
    with tempfile.TemporaryDirectory() as new_home:
        first = seconds(name, new_home, bytecode)
    print(f"| {name} | {usual:.2f} | {first:.2f} |", flush=True)
    return usual <= TARGET


if __name__ == "__main__":
    names = [name for name in LINES if name.startswith(tuple(sys.argv[1:]) or "")]
    if not names:
        sys.exit(f"The commands are: {'; '.join(LINES)}.")
    print("| Command | Usually | The first time |\n|---|---:|---:|")
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as bytecode:
        passed = [is_quick(name, home, bytecode) for name in names]
    sys.exit(0 if all(passed) else 1)
