"""What failing to resist an effect does, and getting over it."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import BASE_DC
from mmstats.rules.options import DAMAGE_CONDITIONS, Rules
from mmstats.rules.resistance import resistance_dc

EFFECTS = ("damage", "affliction", "weaken")
DAMAGE_OUTCOMES = ("resisted", "bruised", "dazed", "staggered", "incapacitated")
RESISTED, BRUISED, DAZED, STAGGERED, INCAPACITATED = range(5)
AFFLICTION_OUTCOMES = ("resisted", "first degree", "second degree", "third degree")
THIRD_DEGREE = 3
RESTRAINED, BOUND = 1, 2
"""The degrees of a grab."""
_MOST_LIMBS = 5
RELIABLE = 11
"""The least roll on which an Unreliable effect works."""
MINUTE = 10
"""In rounds."""
ROUND_LIMIT = 100
"""A fight that lasts so long is a stalemate."""


def base_dc(effect: str, rules: Rules) -> int:
    """The DC to resist rank 0 of an effect."""
    return int(resistance_dc(rules, effect == "damage", 0, 0, 0))


def damage_table(rules: Rules) -> tuple[Ints, Ints]:
    """The outcome, and the bruises taken, at each degree of failure from 0."""
    outcomes = [
        DAMAGE_CONDITIONS.index(condition) + BRUISED if bruises or condition != "none" else RESISTED
        for bruises, condition in rules.damage_track
    ]
    return np.array([RESISTED, *outcomes]), np.array([0, *(step.bruises for step in rules.damage_track)])


def damage_outcome(outcome: Ints, staggered: Ints) -> Ints:
    """Being staggered a second time incapacitates."""
    return outcome + staggered * (outcome == STAGGERED)


def worst_affliction(limited_degree: Ints) -> Ints:
    return THIRD_DEGREE - limited_degree


def affliction_degree(current: Ints, failure: Ints, cumulative: Ints, worst: Ints) -> Ints:
    """A higher degree replaces a lower one, unless the Affliction is Cumulative and they add."""
    return np.minimum(np.maximum(current, failure + cumulative * current), worst)


def degree_imposed(degree: Ints, empty: Ints) -> Ints:
    """The highest degree up to this one that has a condition. Bit d of `empty` is set if d has none."""
    named = degree - (degree == 2) * (empty >> 2 & 1)
    return named - (named == 1) * (empty >> 1 & 1)


def weakened_total(lost: Ints, points: Ints, rank: Ints) -> Ints:
    """Losses add up to the Weaken's rank, and a weaker Weaken gives nothing back."""
    return np.maximum(lost, np.minimum(lost + points, rank))


def regenerated(rank: Ints, round: Ints) -> Ints:
    """How many conditions Regeneration removes in this round: its rank a minute, evenly spaced."""
    return rank * round // MINUTE - rank * (round - 1) // MINUTE


def recheck_dc(rank: Ints) -> Ints:
    """The DC to shake off an Affliction, or to treat its third degree."""
    return BASE_DC + rank


def grab_dc(rank: Ints) -> Ints:
    """The DC to resist a grab, and to escape from it."""
    return BASE_DC + rank


def all_limbs_bonus(extra_limbs: Ints) -> Ints:
    """On the attack check of a grab that leaves no limb free."""
    return np.minimum(extra_limbs, _MOST_LIMBS)


def grab_degree(current: Ints, failure: Ints) -> Ints:
    """A further grab adds its degrees, and one that is resisted frees the target."""
    return (failure > 0) * np.minimum(current + failure, BOUND)


def minion_outcome(failed: Ints, critical: Ints, worst: Ints) -> Ints:
    """A minion takes the worst degree on any failure, and on a critical without a check."""
    return worst * np.maximum(1 * failed, 1 * critical)


def required_dc(check_required: Ints) -> Ints:
    return BASE_DC - 1 + check_required


def ranks_that_work(rank: Ints, total: Ints, check_required: Ints) -> Ints:
    """After the check that Check Required calls for: one for each point over its DC."""
    return np.minimum(np.maximum(total - required_dc(check_required), 0), rank)
