"""The tables that follow from the rules in force, filled by the rules' own functions."""

from functools import lru_cache
from typing import Any

import numpy as np

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.odds import EVEN, FACES, LEADS, MOST_REROLLS, NEAR, Odds
from mmstats.combat.state.records import dtype_of
from mmstats.rules import attacks, checks, effects, resistance
from mmstats.rules.conditions import condition_bits
from mmstats.rules.dice import ROUTINE, improved, improving_die, named_die
from mmstats.rules.options import Rules
from mmstats.rules.traits import DEBILITATED
from mmstats.sampling.absorption import mean_steps, summed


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
    _fill_results(odds, rules)
    _fill_chances(odds, rules)
    return Odds(odds.tobytes(), 0)


def _fill_results(odds: Any, rules: Rules) -> None:
    faces, leads = np.arange(FACES), np.arange(-NEAR, NEAR)[:, None]
    odds["failures"] = resistance.failure_degrees(rules, faces, 1, leads)
    for row, grades in enumerate(odds["grades"]):
        grades[:] = attacks.attack_grade(rules, faces, 1, leads, max(row - 1, 0), 0, min(row, 1))


def _fill_chances(odds: Any, rules: Rules) -> None:
    die = named_die(rules.die)
    faces, weights, leads = die.faces, die.weights / die.weights.sum(), np.arange(LEADS)[:, None] - EVEN
    odds["chances"][faces] = weights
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
    for mastery, results in enumerate((faces, np.maximum(faces, ROUTINE))):
        odds["degrees"][mastery] = checks.graded_check(rules, results, 1, leads, False).clip(0) @ weights
    odds["pace"] = _paces(failures, weights, rules)


def _paces(failures: Any, weights: Any, rules: Rules) -> Any:
    """One over the mean hits to drop a target that spends its rerolls well.

    A state is being staggered and the lead, from the best lead down, as bruises take it.
    """
    outcomes, bruises = effects.damage_table(rules)
    degrees, states, again = np.arange(len(outcomes)), np.arange(2 * LEADS)[:, None], improving_die(rules.die)
    staggered, worn = np.divmod(states, LEADS)
    outcome = effects.damage_outcome(outcomes, staggered)
    stands = outcome != effects.INCAPACITATED
    after = np.minimum(worn + bruises, LEADS - 1) + LEADS * (staggered | (outcome == effects.STAGGERED))

    def by_degree(failed: Any, chances: Any) -> Any:
        return np.tile(chances @ (np.minimum(failed[::-1, :, None], degrees[-1]) == degrees), (2, 1))

    def moves(kept: Any) -> Any:
        table = np.zeros((len(states), len(states)))
        np.add.at(table, (states, after), first * kept)
        return table

    natural, leads = checks.improved_is_natural(rules, again.faces), np.arange(LEADS)[:, None] - EVEN
    first = by_degree(failures, weights)
    rerolled = resistance.failure_degrees(rules, improved(again.faces), natural, leads)
    second = by_degree(rerolled, again.weights / again.weights.sum())
    hits = [mean_steps(moves(stands), (first * ~stands).sum(axis=1))]
    endless = np.isinf(hits[0])
    for _ in range(MOST_REROLLS):
        left = np.where(endless, 0, hits[-1])[after] * stands
        if_spent = (left[:, np.minimum.outer(degrees, degrees)] * second[:, None]).sum(axis=2)
        spends = ~stands
        for _ in range(2):  # Policy iteration, from rerolling only knockouts.
            kept = ~spends & ~endless[:, None]
            means = summed(
                moves(kept), (first * ~kept).sum(axis=1), 1 + (first * if_spent * spends).sum(axis=1)
            )
            spends = ~stands | (if_spent > means[after])
        hits.append(np.where(endless, np.inf, means))
    return 1 / np.reshape(hits, (-1, 2, LEADS))[..., ::-1]
