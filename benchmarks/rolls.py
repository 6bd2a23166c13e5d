"""Times rolls against plain numpy and an exact sweep against icepool; measures memory and start-up.

Run `python benchmarks/rolls.py` with the dev extra installed, on Linux or macOS.
The status is 1 if an answer differs from its baseline or a timing misses its target.
"""

import math
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial

import icepool
import numpy as np

import mmstats as mm

BASELINE_TRIALS, TRIALS = 2_000_000, 200_000_000
BONUSES, DCS = range(-5, 31), range(51)
SWEEP_TARGET = 50


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeat))


def degrees(face: np.ndarray, lead: int) -> np.ndarray:
    """Counted from 0 for a bare success, so that a natural 20 simply adds one."""
    return (face + lead) // 5 + (face == 20)


def numpy_check(hero_point: bool) -> float:
    """+5 against DC 20, with one array entry for each trial."""
    rng = np.random.default_rng(1)
    degree = degrees(rng.integers(1, 21, BASELINE_TRIALS), -15)
    if hero_point:
        face = rng.integers(1, 21, BASELINE_TRIALS)
        again = (np.where(face <= 10, face + 10, face) - 15) // 5 + (face == 20)
        degree = np.where(degree < 0, np.maximum(degree, again), degree)
    values, counts = np.unique(degree, return_counts=True)
    return counts[values >= 0].sum() / BASELINE_TRIALS


def numpy_attack() -> float:
    """+10 and Damage 10 against defense 10 and Toughness 10: the chance of any harm."""
    attack, resistance = np.random.default_rng(1).integers(1, 21, (2, BASELINE_TRIALS))
    failed = np.clip(-degrees(resistance, -15 - 5 * (attack == 20)), 0, 4)
    values, counts = np.unique(np.where(attack >= 10, failed, -1), return_counts=True)
    return counts[values > 0].sum() / BASELINE_TRIALS


def rolls() -> bool:
    check = partial(mm.check, bonus=5, dc=20)
    attack = partial(mm.attack, bonus=10, rank=10, defense=10, resistance=10)
    agree = True
    for name, ours, plain, measure in [
        ("check", check, partial(numpy_check, False), "success"),
        ("hero point", partial(check, hero_point=True), partial(numpy_check, True), "success"),
        ("attack", attack, numpy_attack, "affected"),
    ]:
        exact = getattr(ours(trials=0), measure).exact
        same = abs(plain() - exact) < 5 * math.sqrt(exact * (1 - exact) / BASELINE_TRIALS)
        fast = TRIALS / seconds(partial(ours, trials=TRIALS, seed=1)) / 1e6
        slow = BASELINE_TRIALS / seconds(plain) / 1e6
        print(
            f"{name}: {fast:,.0f} million a second, numpy {slow:.0f}: {fast / slow:.0f} times; agree: {same}"
        )
        agree &= same
    return agree


def icepool_table() -> list[float]:
    def degree(face: int, lead: int, improved: bool) -> int:
        return (face + 10 * (improved and face <= 10) + lead) // 5 + (face == 20)

    def success(lead: int) -> float:
        first = icepool.d20.map(lambda face: degree(face, lead, False))
        second = icepool.d20.map(lambda face: degree(face, lead, True))
        return float((first >= 0).if_else(True, second >= 0).probability(True))

    return [success(bonus - dc) for bonus in BONUSES for dc in DCS]


def our_table() -> list[float]:
    return mm.sweep(mm.check, bonus=BONUSES, dc=DCS, hero_point=True, trials=0).table["exact"].tolist()


def exact_sweep() -> bool:
    equal = our_table() == icepool_table()
    fast, slow = seconds(our_table, 100), seconds(icepool_table, 3)
    print(f"exact sweep: {fast:.4f} s, icepool {slow:.2f} s: {slow / fast:.0f} times; equal: {equal}")
    return equal and slow / fast >= SWEEP_TARGET


def long_slog() -> bool:
    usual, slog = (
        seconds(partial(mm.attacks_to_drop, bonus=bonus, rank=bonus, defense=defense, resistance=13), 3)
        for bonus, defense in ((13, 10), (0, 30))
    )
    print(f"attacks to drop: {usual:.2f} s for an even match, {slog:.2f} s for one of 1,368 attacks")
    return slog < 2 * usual


def command(*options: str, env: dict[str, str] | None = None) -> float:
    """Run `mmstats check` and return its peak memory in MB."""
    words = [sys.executable, "-m", "mmstats", "check", "--bonus", "5", "--dc", "20", *options]
    child = subprocess.Popen(words, stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, words)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def footprint() -> None:
    print(f"a billion trials with a hero point: {command('--hero-point', '--trials', '1000000000'):.0f} MB")
    # An ordinary install has its bytecode cached, whatever this shell asks for.
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        print(f"mmstats check, start to finish: {seconds(partial(command, env=env), 6):.2f} s")


if __name__ == "__main__":
    footprint()  # First, because a child's peak memory starts from its parent's.
    sys.exit(0 if all([rolls(), exact_sweep(), long_slog()]) else 1)
