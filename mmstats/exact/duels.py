"""The exact odds of a duel of plain Damage.

Bruises do not hinder attacking, so how long each fighter lasts is independent of the other. The
attacks come from `attack`'s own rule, not from the fight kernel, so each checks the other.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import orders_of
from mmstats.characters.tactics import Tactics
from mmstats.combat.setup.powers import is_intricate
from mmstats.combat.setup.repertoires import TRADES
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.exact.hits import hits_of, wounds_of
from mmstats.exact.wounds import (
    as_bruised,
    strike_between,
)
from mmstats.rolls.contests import InitiativeQuestion
from mmstats.rolls.strike import Strike
from mmstats.rules import effects
from mmstats.rules.options import Rules
from mmstats.sampling.experiments import Experiment
from mmstats.sampling.runs import Run

_NEVER = 1 << 20


class Duel(NamedTuple):
    """`rounds` has a row for a win, a loss and a stalemate, and a column for each round from 0."""

    rounds: Any
    turns: float


@lru_cache(maxsize=256)
def solve(encounter: Encounter) -> Duel | None:
    if (
        len(encounter.fighters) != 2
        or encounter.surprised
        or encounter.distance is not None
        or encounter._is_scene
        or encounter.gm_rerolls
        or encounter.rules.custom
        or any(each.bruises or each.staggered or each.fatigue for each in encounter.fighters)
        or any(map(is_intricate, encounter.fighters))
        or not all(_is_plain(encounter, at) for at in (0, 1))
    ):
        return None
    # What remains of each fighter after 0, 1, 2... attacks.
    hero, villain = (_standing(encounter, place) for place in (0, 1))
    rivals = {"character": encounter.heroes[0], "against": encounter.villains[0]}
    initiative = InitiativeQuestion(InitiativeQuestion.defaults() | rivals, encounter.rules, Run(0, 0))
    first = float(initiative.figures("first").exact[0])
    rounds, turns, number = np.zeros((3, ROUND_LIMIT + 1)), 0.0, np.arange(1, ROUND_LIMIT + 1)
    for share, leader, follower, row in ((first, hero, villain, 0), (1 - first, villain, hero, 1)):
        leads, follows = -np.diff(follower) * leader[:-1], -np.diff(leader) * follower[1:]
        rounds[row, 1:] += share * leads
        rounds[1 - row, 1:] += share * follows
        turns += share * (leads @ (2 * number - 1) + follows @ (2 * number))
    rounds[2, -1] = hero[-1] * villain[-1]
    return Duel(rounds, turns + 2 * ROUND_LIMIT * rounds[2, -1])


def _attacks(fighter: Character, tactics: Tactics, foe: Character) -> list[Attack]:
    usable = [
        attack
        for attack in fighter.attacks
        if not targeting.unusable(fighter, attack) and not targeting.out_of_reach(fighter, attack, foe)
    ]
    return usable[:1] if tactics.attack == "first" else usable


def _is_plain(encounter: Encounter, place: int) -> bool:
    """Whether this fighter does nothing but repeat one Damage attack and reroll by a fixed habit."""
    fighter, foe, tactics = (
        encounter.fighters[place],
        encounter.fighters[1 - place],
        encounter._tactics_of(place),
    )
    attacks, outcomes = _attacks(fighter, tactics, foe), effects.damage_table(encounter.rules)[0]
    trades = tactics.trades == "any" or (tactics.trades != "none" and any(map(fighter.advantage, TRADES)))
    acts = tactics.actions == "all" or (
        tactics.actions != "none" and fighter.healing + fighter.advantage("Fast Grab")
    )
    lasting = (
        fighter.regeneration or fighter.surprised or fighter.conditions or fighter.advantage("Second Chance")
    )
    return not (
        trades
        or any(orders_of(encounter)[place])
        or acts
        or lasting
        or len(attacks) > 1
        or tactics.hero_points == "best"
        or (foe.minion and tactics.minions == "better")
        or (np.diff(outcomes) < 0).any()
        or any(each.effect != "damage" or each.linked or each.secondary_effect for each in attacks)
    )


def _standing(encounter: Encounter, place: int) -> Any:
    target, attacker = encounter.fighters[place], encounter.fighters[1 - place]
    tactics, spending = encounter._tactics_of(1 - place), encounter._tactics_of(place).hero_points
    attacks = _attacks(attacker, tactics, target)
    if not attacks:
        return np.ones(ROUND_LIMIT + 1)
    rerolls = (encounter._hero_points_of(place) + target.advantage("Luck")) * (spending != "none")
    strike = _strike(attacker._with(attacks=(attacks[0],)), target, encounter.rules, tactics, rerolls > 0)
    return _survival(*as_bruised(strike), min(rerolls, ROUND_LIMIT), spending == "staggered")


def _strike(attacker: Character, target: Character, rules: Rules, tactics: Tactics, reroll: bool) -> Strike:
    strike = strike_between(attacker, target, rules, reroll)
    if tactics.minions != "roll" and target.minion and not attacker.minion and strike.bonus is not None:
        routine = replace(strike, roll=replace(strike.roll, routine=True))
        if Experiment(routine.dice, routine.resolve, 1, Run(0, 0)).readings["affected"].any():
            return routine
    return strike


@lru_cache(maxsize=1024)
def _survival(strike: Strike, bruises: int, rerolls: int, careful: bool) -> Any:
    """The chance of standing after each number of attacks, over rerolls left, being staggered and bruises."""
    hits = hits_of(strike)
    plain = wounds_of(hits, (-_NEVER,)).kept
    states = np.zeros((rerolls + 1, ROUND_LIMIT + 1, len(plain)))
    states[rerolls, 0, bruises] = 1
    if rerolls:
        _, kept, spent, _ = wounds_of(hits, _aims(strike, careful))
    for left in reversed(range(rerolls + 1)):
        if left < rerolls and np.any(spent):
            # Row by row, since BLAS would start threads for one product, at many times its cost.
            states[left, 1:, None] = states[left + 1, :-1, None] @ spent
        moves = kept if left else plain
        for here, following in pairwise(states[left]):
            following += here.dot(moves)
    standing = np.minimum.accumulate(states.sum(axis=(0, 2)))
    # Rounding must not turn a fighter who cannot fall into one who very rarely does.
    return np.where(standing > 1 - 1e-13, 1.0, standing)


def _aims(strike: Strike, careful: bool) -> tuple[int, ...]:
    """The target rerolls what would drop it; if `careful`, what would stagger it too."""
    if strike.minion:
        return (1,)
    outcomes = effects.damage_outcome(effects.damage_table(strike.rules)[0], np.arange(2)[:, None])
    return tuple(
        2 - (int(worst.argmax()) if worst.any() else _NEVER)
        for worst in outcomes >= effects.INCAPACITATED - careful
    )
