"""Fit one preset's weights with CMA-ES, and keep them if they win more on encounters that were held out.

A side plays with the candidate weights against foes with the shipped ones. The encounters are not those of
the audit, and include its gifts, since tempting options are where weights matter.
"""

import argparse
import multiprocessing
import os
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import cma
import tomli_w

import mmstats as mm
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.setup.weights import WEIGHTS, shipped_weights
from tuning.duellists import duel_number
from tuning.gifts import SIDES, gifts_for
from tuning.parties import encounter_number

TRAINING, HELD_OUT = range(1000, 1300), range(2000, 2100)
_HIGHEST = {
    "helpless": 0.9,
    "sooner": 0.6,
    "loyalty": 1.0,
    "finishing": 1.0,
    "burnt_reroll": 1.0,
    "woken": 1.0,
    "gamble": 0.15,
    "trance": 1.0,
    "worn": 0.85,
    "cornered": 2.0,
}
"""The last two keep extra effort for an opening. Nobody at a table tires itself out before the first blow."""
_UNUSED_BY_TYPICAL = {
    *(
        "queue",
        "bystanding",
        "sooner",
        "helpless",
        "healer",
        "second_try",
        "seize",
        "stun",
        "recover",
        "defend",
        "aid",
    ),
    *("team", "demoralize", "trip", "set_up", "interpose", "worn", "cornered", "exhaustion"),
}
_DRIFT = 0.003
"""What a move must gain, by the square of its logarithm. Weights that seldom matter would wander."""
_FOES = {"typical": ("typical", "typical", "simple"), "expert": ("expert", "expert", "typical")}
_HEADER = (
    "# `python -m tuning.fit` rewrites this. mmstats/combat/state/weights.py says what each weight means.\n\n"
)

Weights = Mapping[str, float]


class Trial(NamedTuple):
    """One numbered encounter, played once with each of several sets of weights, on the same dice."""

    preset: str
    number: int
    variant: int
    fights: int
    candidates: Sequence[Weights]


@lru_cache(maxsize=4096)
def _staged(preset: str, number: int, variant: int) -> tuple[mm.Encounter, int]:
    """The encounter, and the side that is being fitted."""
    random = Random(f"{preset} {number} {variant}")
    if preset == "expert" and random.random() < 0.15:
        return duel_number(number + 1000 * variant), 0
    encounter = encounter_number(number)
    gift = gifts_for(encounter, number + 10_000 * variant)[
        random.choice(("attack", "attack", "advantage", "ally"))
    ]
    side, foes = SIDES.index(gift.side), random.choice(_FOES[preset])
    heroes, villains = (foes, preset) if side else (preset, foes)
    return gift.encounter.replace(hero_tactics=heroes, villain_tactics=villains), side


def chances(trial: Trial) -> list[float]:
    (encounter, side), shipped = _staged(trial.preset, trial.number, trial.variant), shipped_weights()
    layout, won = Layout(encounter), []
    for weights in trial.candidates:
        layout.reweigh(side, {**shipped, trial.preset: weights})
        outcomes = Arena(layout, trial.number + 10_000 * trial.variant).play(0, trial.fights)
        won.append(float((outcomes == side).mean()))
    return won


def _scaled(start: Weights, names: Sequence[str], logarithms: Sequence[float]) -> Weights:
    changed = {name: start[name] * exp(each) for name, each in zip(names, logarithms, strict=True)}
    return {name: round(min(changed.get(name, start[name]), _HIGHEST.get(name, 100.0)), 3) for name in start}


def fit(preset: str, minutes: float, fights: int, workers: int, seed: int) -> None:
    start, random = shipped_weights()[preset], Random(seed)
    names = [name for name in start if preset == "expert" or name not in _UNUSED_BY_TYPICAL]
    # Every generation meets other encounters, so that none is learnt by heart.
    options = {
        "popsize": 16,
        "CMA_diagonal": True,
        "CMA_cmean": 0.5,
        "seed": seed + 1,
        "verbose": -9,
        "minstd": 0.2,
    }
    search, end = cma.CMAEvolutionStrategy([0.0] * len(names), 0.3, options), time.monotonic() + 60 * minutes
    means = []
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with multiprocessing.get_context("spawn").Pool(workers) as pool:
        while time.monotonic() < end:
            asked = search.ask()
            candidates = [_scaled(start, names, each) for each in asked]
            trials = [
                Trial(preset, number, random.randrange(1000), fights, candidates)
                for number in random.sample(TRAINING, 12)
            ]
            won = map(fmean, zip(*pool.map(chances, trials, 1), strict=True))
            search.tell(
                asked, [_DRIFT * (each @ each) - chance for each, chance in zip(asked, won, strict=True)]
            )
            means.append(search.mean.copy())
        found = _scaled(start, names, [fmean(each) for each in zip(*means[len(means) // 2 :], strict=True)])
        tests = [Trial(preset, number, 0, 5 * fights, (start, found)) for number in HELD_OUT]
        gains = [after - before for before, after in pool.map(chances, tests, 1)]
    gain, error = fmean(gains), stdev(gains) / sqrt(len(gains))
    print(
        f"After {len(means)} generations, the held-out gain is {100 * gain:.2f} ± {100 * error:.2f} points."
    )
    if gain > 0:
        Path(str(WEIGHTS)).write_text(
            _HEADER + tomli_w.dumps({**shipped_weights(), preset: found}), encoding="utf-8"
        )
        print(f"Wrote {WEIGHTS}. Run the audit, and record the fights afresh.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tuning.fit", description=__doc__)
    parser.add_argument("preset", choices=_FOES)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--fights", type=int, default=300, help="for each candidate in each encounter")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--seed", type=int, default=0)
    fit(**vars(parser.parse_args()))
