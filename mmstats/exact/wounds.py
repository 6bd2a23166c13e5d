"""How one Damage attack moves its target between states of bruises and being staggered."""

from dataclasses import replace
from typing import Any

import numpy as np

from mmstats.combat.records import ROUND_LIMIT
from mmstats.rolls.attacks import AttackQuestion
from mmstats.rules import effects
from mmstats.rules.checks import BASE_DC, DEGREE
from mmstats.rules.options import Rules
from mmstats.rules.strike import Strike
from mmstats.sampling.experiments import Experiment
from mmstats.sampling.runs import Run

DROPPED = -1


def attack_question(rules: Rules, **given: Any) -> AttackQuestion:
    return AttackQuestion(AttackQuestion.defaults() | given, rules, Run(0, 0))


def bruises_that_matter(strike: Strike, weakest: int = 0) -> int:
    """From this many bruises on every roll gives the worst result, even at the `weakest` change of rank."""
    rules = strike.rules
    outcomes, taken = effects.damage_table(rules)
    rank = (
        0 if strike.effect.halved or strike.effect.penetrating or strike.bonus is None else strike.effect.rank
    )
    lead = strike.effect.resistance - rules.damage_dc - min(rank, strike.effect.rank) - weakest
    lead -= min(rules.critical_bonus, 0) + min(rules.margin_bonus, 0) * ROUND_LIMIT
    if strike.bonus is None:
        lead = max(lead, (strike.defense or 0) - BASE_DC + DEGREE)
    return int(np.clip(lead + 22 + DEGREE * len(outcomes), 1, ROUND_LIMIT * taken.max() + 1))


def wound_steps(strike: Strike, counts: int, staggered: int) -> tuple[Experiment, Any]:
    """For each combination of faces and each number of bruises: the next state, or DROPPED.

    A state is `bruises + counts * staggered`.
    """
    bruises = np.arange(counts)
    now = replace(strike, bruises=bruises, staggered=staggered)
    trial = Experiment(now.dice, now.resolve, counts, Run(0, 0))
    read = trial.readings
    state = np.minimum(bruises + read["bruises"], counts - 1)
    state = state + counts * (staggered | (read["outcome"] == effects.STAGGERED))
    return trial, np.where(read["dropped"], DROPPED, state)


def wound_moves(strike: Strike, counts: int) -> Any:
    """The chance of going from each state to each other. What a row lacks of 1 is the chance of dropping."""
    moves = np.zeros((2 * counts, 2 * counts))
    for staggered in (0, 1):
        trial, state = wound_steps(strike, counts, staggered)
        cell, value, figures = trial.distribution(state)
        standing = value != DROPPED
        moves[cell[standing] + counts * staggered, value[standing]] = figures.exact[standing]
    return moves
