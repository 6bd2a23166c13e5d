"""Checks: degrees, opposed and team checks, circumstance."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.dice import ROUTINE
from mmstats.rules.options import Rules

NAMED_DCS = {
    0: "very easy",
    5: "easy",
    10: "average",
    15: "tough",
    20: "challenging",
    25: "formidable",
    30: "heroic",
    35: "super-heroic",
    40: "nigh-impossible",
}
BASE_DC = 10
"""Added to a defense, a rank or a rival's bonus to make a DC; also the DC to help someone."""
DEGREE = 5
MINOR, MAJOR = 2, 5
"""The two sizes of circumstance modifier."""
TEAMWORK = 5


def pick(condition: Ints, yes: Ints, no: Ints) -> Ints:
    """`np.where` in integer arithmetic, which compiles well for scalars."""
    return no + (yes - no) * (condition != 0)


def degrees(margin: Ints, sooner: Ints) -> Ints:
    """Degrees of success (positive) or failure (negative) for a total `margin` above the DC.

    `sooner` is the ruling that missing by exactly five is two degrees.
    """
    return (margin - sooner * (margin < 0)) // DEGREE + (margin >= 0)


def check_degrees(margin: Ints, critical_success: Ints, sooner: Ints) -> Ints:
    """Degrees of a check that is no attack. A critical success moves one up, and there is no zero."""
    plain = degrees(margin, sooner)
    return plain + critical_success * (1 + (plain == -1))


def critical_success_from(rules: Rules, resistance_check: bool) -> int:
    """The lowest natural result that gains a degree; beyond any die if none does."""
    gains = rules._resistance_succeeds_critically if resistance_check else rules._skills_succeed_critically
    return rules.lowest_critical if gains else 99


def is_critical_success(rules: Rules, result: Ints, natural: Ints, resistance_check: bool) -> Ints:
    return natural * (result >= critical_success_from(rules, resistance_check))


def graded_check(rules: Rules, result: Ints, natural: Ints, lead: Ints, resistance_check: bool) -> Ints:
    """The degrees of a check that is no attack, whose bonus is `lead` above its DC."""
    lifted = is_critical_success(rules, result, natural, resistance_check)
    return check_degrees(result + lead, lifted, rules.miss_by_five_is_two_degrees)


def improved_is_natural(rules: Rules, face: Ints) -> Ints:
    """Whether the result of an improved roll that showed this face counts as natural."""
    return np.maximum(1 * (face > ROUTINE), 1 * rules.raised_reroll_is_natural)


def wins_opposed(margin: Ints, lead: Ints, coin: Ints) -> Ints:
    """The higher total wins; a tie goes to whoever has the `lead`, and then to the coin."""
    return 1 * (4 * margin + 2 * np.sign(lead) + coin > 0)


def opposed_degrees(rules: Rules, result: Ints, natural: Ints, lead: Ints, rival: Ints, coin: Ints) -> Ints:
    """Degrees against the total of a `rival` die. A critical success never turns a loss into a win."""
    margin = result + lead - rival
    won = wins_opposed(margin, lead, coin)
    graded = graded_check(rules, result, natural, pick(won, margin, np.minimum(margin, -1)) - result, False)
    return pick(won, graded, np.minimum(graded, -1))


def initiative_lead(dodge: Ints, agility: Ints, awareness: Ints) -> Ints:
    """Who takes an initiative tie, given the lead in each trait: positive, negative, or 0 for a roll-off."""
    return 4 * np.sign(dodge) + 2 * np.sign(agility) + np.sign(awareness)


def help_bonus(helping_degrees: Ints) -> Ints:
    """The bonus that helpers' degrees of success earn, in a team check, a team attack or Aid."""
    return MINOR * (helping_degrees >= 1) + (MAJOR - MINOR) * (helping_degrees >= 3)


def team_modifier(helping_degrees: Ints) -> Ints:
    """The leader's modifier in a team check, from the sum of the helpers' signed degrees."""
    return help_bonus(helping_degrees) - MINOR * (helping_degrees <= -2)


def with_extra_effort(modifier: Ints) -> Ints:
    """A circumstance modifier moved up to the next of -5, -2, 0, +2 and +5.

    Below -5, one major penalty becomes minor. From +5 on there is nothing to gain.
    """
    stepped = np.maximum(modifier, MAJOR)
    for rung in (MINOR, 0, -MINOR):
        stepped = pick(modifier < rung, rung, stepped)
    return pick(modifier < -MAJOR, modifier + MAJOR - MINOR, stepped)
