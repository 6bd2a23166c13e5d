"""The resistance check: the rank that is left to resist, its DC, and how badly the check fails."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import BASE_DC, DEGREE, graded_check, is_critical_success, pick
from mmstats.rules.options import Rules

STOPPED = -(1 << 20)
"""In place of a rank: there is nothing to resist."""


def halved_rank(rank: Ints) -> Ints:
    return np.minimum(rank, rank // 2)


def raised_rank(rank: Ints, weak: Ints) -> Ints:
    """Against a weakness, before anything lessens it."""
    return rank + weak * (np.maximum(rank, 0) // 2)


def reduced_rank(rank: Ints, dodged: Ints, halved: Ints) -> Ints:
    """The rank after a successful Dodge against an area, and after half Immunity."""
    rank = pick(dodged, np.minimum(rank, np.maximum(rank // 2, 1)), rank)
    return pick(halved, halved_rank(rank), rank)


def rank_resisted(rules: Rules, rank: Ints, impervious: Ints, penetrating: Ints, critical: Ints) -> Ints:
    """What Impervious stops comes through at its Penetrating rank, or is STOPPED."""
    tested = rank + critical * rules.critical_bonus * rules.critical_beats_impervious
    stopped = (
        1 * (impervious > 0) * (tested <= pick(rules.full_impervious, impervious, (impervious + 1) // 2))
    )
    return pick(stopped, pick(penetrating, np.minimum(rank, penetrating), STOPPED), rank)


def resistance_dc(rules: Rules, damage: Ints, rank: Ints, raised: Ints, critical: Ints) -> Ints:
    """`raised` is what a good attack check adds, a critical aside."""
    return pick(damage, rules.damage_dc, BASE_DC) + rank + raised + critical * rules.critical_bonus


def bruise_penalty(rules: Rules, damage: Ints, bruises: Ints) -> Ints:
    return pick(damage, bruises, bruises * rules._bruises_apply_to_all)


def failure_degrees(rules: Rules, result: Ints, natural: Ints, lead: Ints) -> Ints:
    """Degrees of failure on a resistance check whose bonus is `lead` above its DC; 0 if it succeeds."""
    return np.maximum(-graded_check(rules, result, natural, lead, True), 0)


def weaken_points(rules: Rules, result: Ints, natural: Ints, lead: Ints) -> Ints:
    """Points lost to Weaken, before its cap. A critical success is worth a degree's five points."""
    spared = DEGREE * is_critical_success(rules, result, natural, True)
    return (failure_degrees(rules, result, natural, lead) > 0) * np.maximum(-result - lead - spared, 1)


def most_weaken_points(rules: Rules, failure: Ints) -> Ints:
    """The most points that this many degrees of failure can cost."""
    return np.maximum(DEGREE * failure - rules.miss_by_five_is_two_degrees, 0)
