"""The tables that follow from the rules in force, filled by the rules' own functions."""

from functools import lru_cache
from typing import Any

import numpy as np

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.odds import EVEN, LEADS, Odds
from mmstats.combat.state.records import dtype_of
from mmstats.rules import attacks, checks, effects, resistance
from mmstats.rules.conditions import condition_bits
from mmstats.rules.dice import improving_die, named_die
from mmstats.rules.options import Rules
from mmstats.rules.traits import DEBILITATED
from mmstats.sampling.absorption import mean_steps


@lru_cache(maxsize=64)
def odds_of(rules: Rules) -> Odds:
    odds: Any = np.zeros((), dtype_of(Odds))
    outcomes, bruises = effects.damage_table(rules)
    dice = named_die(rules.die), improving_die(rules.die)
    odds["highest_face"], odds["steps"] = dice[0].faces[-1], len(outcomes) - 1
    odds["throws"] = [len(die.throws) for die in dice]
    odds["debilitated"] = [condition_bits(DEBILITATED.get(trait, ())) for trait in TRAITS]
    odds["damage_outcomes"][: len(outcomes)], odds["damage_bruises"][: len(outcomes)] = outcomes, bruises
    for row, die in zip(odds["faces"], dice, strict=True):
        row[: len(die.throws)] = die.throws
    _fill_chances(odds, rules)
    return Odds(odds.tobytes(), 0)


def _fill_chances(odds: Any, rules: Rules) -> None:
    die = named_die(rules.die)
    faces, weights, leads = die.faces, die.weights / die.weights.sum(), np.arange(LEADS)[:, None] - EVEN
    for keen in range(attacks.MAX_IMPROVED_CRITICAL + 1):
        grades = attacks.attack_grade(rules, faces, 1, leads, keen, 0, 1)
        odds["criticals"][keen] = (grades >= attacks.CRITICAL) @ weights
    hits = odds["hits"] = (grades > attacks.MISS) @ weights
    for multiattack in (0, 1):
        odds["raised"][multiattack] = np.round(
            attacks.margin_dc_bonus(rules, grades, multiattack) @ weights / hits
        )
    failures = resistance.failure_degrees(rules, faces, 1, leads)
    odds["fails"] = np.stack([(failures >= least) @ weights for least in range(5)], axis=1)
    odds["points"] = resistance.weaken_points(rules, faces, 1, leads) @ weights
    margins = (faces[:, None] - faces).ravel() + leads
    wins = sum(checks.wins_opposed(margins, leads, coin) for coin in (0, 1))
    odds["opposed"] = wins @ np.outer(weights, weights).ravel() / 2
    odds["pace"] = 1 / _hits_to_drop(failures, weights, rules)


def _hits_to_drop(failures: Any, weights: Any, rules: Rules) -> Any:
    """The mean, by being staggered and by lead. States go from the best lead down, as bruises take them."""
    outcomes, bruises = (column.take(failures[::-1], mode="clip") for column in effects.damage_table(rules))
    moves, worn = np.zeros((2 * LEADS, 2 * LEADS)), np.arange(LEADS)[:, None]
    for staggered in (0, 1):
        outcome = effects.damage_outcome(outcomes, staggered)
        after = np.minimum(worn + bruises, LEADS - 1) + LEADS * (staggered | (outcome == effects.STAGGERED))
        np.add.at(moves, (worn + LEADS * staggered, after), weights * (outcome != effects.INCAPACITATED))
    return mean_steps(moves).reshape(2, LEADS)[:, ::-1]
