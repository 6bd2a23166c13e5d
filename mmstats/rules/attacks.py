"""The attack check, and all that modifies it."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import BASE_DC, MAJOR, MINOR, degrees, pick
from mmstats.rules.options import Rules

RANGES = ("close", "ranged", "perception")
OBSTRUCTION = {"none": 0, "partial": MINOR, "total": MAJOR}
"""The attack penalty for cover or concealment. Cover adds as much to a Dodge against an area."""
FUMBLE, MISS = -1, 0
CRITICAL = 1 << 16
"""An attack check's grade is FUMBLE, MISS, or its degrees of success plus this on a critical."""
MAX_IMPROVED_CRITICAL = 4
FREE_TRADE, MAX_TRADE = 2, 5
"""The most that a maneuver trades without its advantage, and with it."""
TEAM_RANKS = 5
"""How far apart the ranks in a team attack may be."""


def attack_grade(
    rules: Rules,
    result: Ints,
    natural: Ints,
    lead: Ints,
    improved_critical: Ints,
    always_critical: Ints,
    may_critical: Ints,
) -> Ints:
    """The grade of an attack check whose bonus is `lead` above the target's defense."""
    margin = result + lead - BASE_DC
    reaches = 1 * (margin >= 0)
    hit = np.maximum(reaches, natural * (result >= rules.lowest_critical))
    threat = natural * (result >= rules.lowest_critical - improved_critical)
    critical = may_critical * np.maximum(reaches * threat, always_critical)
    grade = hit * (np.maximum(degrees(margin, 0), 1) + CRITICAL * critical)
    return pick(natural * (result <= rules.highest_fumble), FUMBLE, grade)


def may_score_critical(attacker_minion: Ints, target_minion: Ints, immune: Ints) -> Ints:
    """A minion scores criticals only on minions."""
    return np.maximum(1 * target_minion, 1 - attacker_minion) * (1 - immune)


def hit_degrees(grade: Ints) -> Ints:
    return np.maximum(grade, 0) % CRITICAL


def margin_dc_bonus(rules: Rules, grade: Ints, multiattack: Ints) -> Ints:
    """What a good attack check adds to the resistance DC, a critical aside."""
    extra = np.maximum(hit_degrees(grade) - 1, 0)
    return multiattack * (MINOR * (extra == 1) + MAJOR * (extra >= 2)) + rules.margin_bonus * extra


def multiattack_penalty(targets: Ints) -> Ints:
    return targets * (targets > 1)


def active_defense(defense: Ints, vulnerable: Ints, defenseless: Ints) -> Ints:
    """Dodge or Parry under a condition, which never improves a negative one."""
    lowered = pick(defenseless, 0, pick(vulnerable, (defense + 1) // 2, defense))
    return np.minimum(defense, lowered)


def concealment_penalty(concealment: Ints, precise: Ints, unaware: Ints, accurate_sense: Ints) -> Ints:
    """Everyone is totally concealed from the unaware, and nobody from Precise Attack."""
    return (1 - precise) * pick(unaware, MAJOR, concealment * (1 - accurate_sense))


def is_too_high(close: Ints, aloft: Ints, attacker_flies: Ints) -> Ints:
    return close * aloft * (1 - attacker_flies)


def is_unperceived(perception_range: Ints, concealment: Ints) -> Ints:
    return perception_range * (concealment == MAJOR)


def prone_modifier(close: Ints) -> Ints:
    """The modifier for attacking a prone target."""
    return pick(close, MAJOR, -MAJOR)


def largest_trade(lowered: Ints, raised: Ints, limit: Ints) -> Ints:
    """The most that a maneuver may trade: one value stays at 0 or more, the other at most doubles."""
    return np.maximum(np.minimum(np.minimum(lowered, raised), limit), 0)
