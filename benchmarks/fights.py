"""Times fights, measures their memory and the wait for the first, and plays each preset against the next.

Run `python benchmarks/fights.py` on Linux or macOS. It takes a few minutes.
The status is 1 if an example or the first fight misses its target, or a preset does not beat the one below.
"""

import os
import subprocess
import sys
import time
import timeit
from functools import partial
from pathlib import Path

import mmstats as mm

EXAMPLES = Path(__file__).parent.parent / "examples"
ENCOUNTERS = ("lone-boss", "rival-team", "leader-and-minions")
PRESETS = ("simple", "typical", "expert")
TRIALS = 100_000
EXAMPLE_SECONDS, FIRST_SECONDS = 2, 0.5


def seconds(encounter: mm.Encounter, trials: int, workers: int | None = None) -> float:
    play = partial(mm.fight, encounter, trials=trials, seed=1, workers=workers)
    return min(timeit.repeat(play, number=1, repeat=3))


def examples() -> bool:
    slowest = 0.0
    for name in ENCOUNTERS:
        encounter = mm.load_encounter(EXAMPLES / f"{name}.toml")
        for preset in PRESETS:
            spent = seconds(encounter.replace(tactics=preset), TRIALS)
            print(f"{name}, {preset}: {spent:.2f} s for {TRIALS:,} fights")
            slowest = max(slowest, spent)
    return slowest < EXAMPLE_SECONDS


def turns() -> None:
    """Two run lengths are subtracted, so that laying the encounter out is not counted."""
    for preset in PRESETS:
        for fighters in (10, 100):
            side, trials = (
                f"{fighters // 2} x pl10",
                (20_000 if preset == "expert" else 1_000_000) // fighters,
            )
            encounter = mm.Encounter(heroes=side, villains=side, tactics=preset)
            played = mm.fight(encounter, trials=trials, seed=1).mean_turns * (trials - 1)
            spent = seconds(encounter, trials, 1) - seconds(encounter, 1, 1)
            print(f"{fighters} fighters, {preset}: {spent / played * 1e9:.0f} ns a turn on one worker")


def mirrors() -> bool:
    """Both sides have a hero point each, so that only the tactics differ."""
    party = [each.replace(hero_points=1) for each in mm.load_characters(EXAMPLES / "party.toml")]
    ahead = True
    for better, worse in (("expert", "typical"), ("typical", "simple")):
        mirror = mm.Encounter(heroes=party, villains=party, hero_tactics=better, villain_tactics=worse)
        result = mm.fight(mirror, trials=TRIALS, seed=1)
        print(f"{better} against {worse}: wins {result.win!r}, loses {result.loss}")
        ahead &= result.win.low > result.loss.high
    return ahead


def command(trials: int) -> tuple[float, float]:
    """Run `mmstats fight` and return its seconds and its peak memory in MB."""
    sides = ["--heroes", "4 x pl10", "--villains", "4 x pl10"]
    words = [sys.executable, "-m", "mmstats", "fight", *sides, "--trials", str(trials), "--seed", "1"]
    began = time.perf_counter()
    child = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, words)
    return time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def footprint() -> None:
    for trials in (10**5, 10**7):
        spent, memory = command(trials)
        print(f"{trials:,} fights of four against four, start to finish: {spent:.1f} s, {memory:.0f} MB")


def first_fight() -> bool:
    """No fight may have been played in this process yet."""
    duel = mm.Encounter(heroes="pl10", villains="pl10")
    first, second = timeit.repeat(lambda: mm.fight(duel, trials=1000), number=1, repeat=2)
    print(f"the first fight takes {first - second:.2f} s longer than the second")
    return first - second < FIRST_SECONDS


if __name__ == "__main__":
    footprint()  # First, because a child's peak memory starts from its parent's.
    prompt = first_fight()
    turns()
    sys.exit(0 if all([prompt, examples(), mirrors()]) else 1)
