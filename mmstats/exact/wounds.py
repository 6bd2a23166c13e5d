"""How one Damage attack moves its target between states of bruises and being staggered."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.rolls.attack_modifiers import plan_strike
from mmstats.rolls.attacks import AttackQuestion
from mmstats.rolls.ledgers import Ledger
from mmstats.rolls.openings import Pairing
from mmstats.rolls.questions import Question
from mmstats.rolls.strike import Strike
from mmstats.rolls.wearing_down import MOST_STATES, TooManyStates, settled_bruises
from mmstats.rules import effects
from mmstats.rules.checks import BASE_DC, DEGREE
from mmstats.rules.custom import CustomRule
from mmstats.rules.options import Rules
from mmstats.rules.resistance import bruise_penalty
from mmstats.sampling.rolling import open_faces, weigh
from mmstats.sampling.runs import Run

DROPPED = -1
_SPAN = 20
"""How many values of resistance share a table."""


def attack_question(rules: Rules, **given: Any) -> AttackQuestion:
    return AttackQuestion(AttackQuestion.defaults() | given, rules, Run(0, 0))


class _Plan(Question):
    """An attack that no user typed, so that there are no arguments to refuse or remark on."""

    def prepare(self) -> None:
        self.given = []
        self.strike = plan_strike(self, self.asked.pairing)


def strike_between(
    attacker: Character,
    target: Character,
    rules: Rules,
    reroll: bool = False,
    pairing: Pairing | None = None,
    **more: int,
) -> Strike:
    """The attacker's first attack, as `attack` has it, with any `more` of its arguments."""
    given = {"character": attacker, "target": target, "target_hero_point": reroll, "pairing": pairing}
    return _Plan(AttackQuestion.defaults() | given | more, rules, Run(0, 0)).strike


def in_leads(strike: Strike) -> Strike:
    """A strike with the same outcome on the same dice, in the form that others with its leads take too."""
    if strike.custom:
        return strike
    effect, bonus, defense = strike.effect, strike.bonus, strike.defense
    rank_counts = (
        effect.impervious or effect.halved or effect.weak or effect.kind == "weaken" or _is_dodged(strike)
    )
    if not rank_counts:
        effect = replace(effect, rank=0, resistance=effect.resistance - effect.rank, penetrating=0)
    if bonus is not None:
        bonus, defense = bonus - defense, 0
    return replace(strike, effect=effect, bonus=bonus, defense=defense)


def _is_dodged(strike: Strike) -> bool:
    return strike.bonus is None and strike.defense is not None


def bruises_hinder_dodge(strike: Strike) -> bool:
    return _is_dodged(strike) and bool(bruise_penalty(strike.rules, 0, 1))


@lru_cache(maxsize=4096)
def as_bruised(strike: Strike) -> tuple[Strike, int]:
    """Damage as a strike on a tougher target with this many bruises, so that one table serves many.

    The target is taken as unhurt, and `state_of` adds its own wounds.
    """
    strike = replace(in_leads(strike), bruises=0, staggered=False)
    effect, rules = strike.effect, strike.rules
    bruises = (_SPAN // 2 + effect.rank - effect.resistance) % _SPAN
    tougher = replace(strike, effect=replace(effect, resistance=effect.resistance + bruises))
    if bruises_hinder_dodge(strike) or bruises_that_matter(tougher) == most_bruises(rules):
        return strike, 0
    return tougher, min(bruises, bruises_that_matter(tougher) - 1)


def state_of(strike: Strike, counts: int, more_bruises: int = 0) -> int:
    """The state in which the strike finds its target."""
    return int(min(strike.bruises + more_bruises, counts - 1) + counts * strike.staggered)


@lru_cache(maxsize=64)
def most_bruises(rules: Rules) -> int:
    return ROUND_LIMIT * int(effects.damage_table(rules)[1].max()) + 1


@lru_cache(maxsize=1024)
def bruises_that_matter(strike: Strike, weakest: int = 0) -> int:
    """From this many bruises on every roll gives the worst result, even at the `weakest` change of rank.

    Under custom rules it gives the same result, at the strike's own rank.
    """
    if strike.custom:
        if (settled := settled_bruises(strike)) is None:
            raise TooManyStates(strike)
        return settled + 1
    rules = strike.rules
    outcomes = effects.damage_table(rules)[0]
    rank = (
        0 if strike.effect.halved or strike.effect.penetrating or strike.bonus is None else strike.effect.rank
    )
    lead = strike.effect.resistance - rules.damage_dc - min(rank, strike.effect.rank) - weakest
    lead -= min(rules.critical_bonus, 0) + min(rules.margin_bonus, 0) * ROUND_LIMIT
    if strike.bonus is None:
        lead = max(lead, (strike.defense or 0) - BASE_DC + DEGREE)
    return min(max(int(lead) + 22 + DEGREE * len(outcomes), 1), most_bruises(rules))


def wounded(
    strike: Strike, counts: int, faces: Sequence[Any], ledger: Ledger | None = None
) -> tuple[Any, ...]:
    """By state and combination of `faces`: the next state or DROPPED, a point spent, and any harm done.

    A state is `bruises + counts * staggered`. The faces lie along axes, as `open_faces` has them.
    With a `ledger`, the uses that are then left of each limited rule follow.
    """
    bruises, staggered = np.arange(counts), np.arange(2).reshape(2, *[1] * faces[0].ndim)
    aim = np.reshape(strike.target_aim, (-1, *staggered.shape[1:]))
    read = replace(strike, bruises=bruises, staggered=staggered, target_aim=aim).resolve(
        *faces, ledger=ledger
    )
    state = np.minimum(bruises + read["bruises"], counts - 1)
    state = state + counts * (staggered | (read["outcome"] == effects.STAGGERED))
    state = np.where(read["dropped"], DROPPED, state)

    def by_state(table: Any) -> Any:
        return (
            np.broadcast_to(table, state.shape).reshape(2, -1, counts).swapaxes(1, 2).reshape(2 * counts, -1)
        )

    left = [each for each in ledger.left if each is not None] if ledger else []
    return tuple(map(by_state, (state, read["target_point_spent"], read["affected"], *left)))


def wound_steps(strike: Strike, counts: int) -> Any:
    """For each state and each combination of the strike's faces: the next state, or DROPPED."""
    return wounded(strike, counts, open_faces(strike.dice))[0]


def limited_rules(strike: Strike) -> list[CustomRule]:
    return [each.rule for each in strike.custom if each.rule.uses is not None]


def uses_left(strike: Strike) -> list[tuple[int, ...]]:
    """Each way that the limited rules can stand, from all uses left to none. No attack leads back."""
    return list(product(*(range(rule.uses or 0, -1, -1) for rule in limited_rules(strike))))


def spending_steps(strike: Strike, counts: int) -> Any:
    """As `wound_steps`, with its states once over for each of `uses_left`."""
    sizes = [(rule.uses or 0) + 1 for rule in limited_rules(strike)]
    if not sizes:
        return wound_steps(strike, counts)
    if 2 * counts * math.prod(sizes) > MOST_STATES:
        raise TooManyStates(strike)
    blocks = []
    for uses in map(iter, uses_left(strike)):
        ledger = Ledger(strike.custom, [each.rule.uses and next(uses) for each in strike.custom])
        state, _, _, *left = wounded(strike, counts, open_faces(strike.dice), ledger)
        block = math.prod(sizes) - 1 - np.ravel_multi_index(left, sizes)
        blocks.append(np.where(state == DROPPED, DROPPED, state + 2 * counts * block))
    return np.concatenate(blocks)


def moves_of(steps: Any, weights: Any) -> Any:
    """The weight of the combinations that lead from each state to each other."""
    states = len(steps)
    slots = steps + ((states + 1) * np.arange(states) - DROPPED)[:, None]
    weighed = np.bincount(slots.ravel(), np.broadcast_to(weights, steps.shape).ravel(), states * (states + 1))
    return weighed.reshape(states, -1)[:, 1:]


def wound_moves(strike: Strike, counts: int) -> Any:
    """The chance of going from each state to each other. What a row lacks of 1 is the chance of dropping."""
    weights = weigh(strike.dice)
    return moves_of(wound_steps(strike, counts), weights) / weights.sum()
