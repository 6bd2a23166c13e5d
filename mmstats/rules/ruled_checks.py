"""What custom rules are told of a resistance check, and what comes of the numbers that they give."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import DEGREE, pick
from mmstats.rules.effects import BRUISED
from mmstats.rules.options import Rules
from mmstats.rules.resistance import failure_degrees, weaken_points

_UNCHECKED_DEGREES = 4
"""What a minion, who gets no check against a critical, is taken to have failed by."""


def usual_degrees(rules: Rules, result: Ints, natural: Ints, lead: Ints, unchecked: Ints) -> Ints:
    return pick(unchecked, _UNCHECKED_DEGREES, failure_degrees(rules, result, natural, lead))


def missed_by(result: Ints, lead: Ints, unchecked: Ints) -> Ints:
    return pick(unchecked, DEGREE * _UNCHECKED_DEGREES, np.maximum(-result - lead, 0))


def ruled_points(rules: Rules, result: Ints, natural: Ints, lead: Ints, usual: Ints, failure: Ints) -> Ints:
    """Those lost to Weaken, where rules have made the `usual` degrees `failure`."""
    points = weaken_points(rules, result, natural, lead) + DEGREE * (failure - usual)
    return (failure > 0) * np.maximum(points, 1)


def ruled_outcome(outcome: Ints, bruises: Ints) -> Ints:
    """Of Damage: short of dazed, a fighter is bruised if the rules leave it any bruises."""
    return pick(outcome > BRUISED, outcome, BRUISED * (bruises > 0))
