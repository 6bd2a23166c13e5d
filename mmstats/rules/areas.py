"""The Dodge against an area."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import BASE_DC, MAJOR, MINOR, pick
from mmstats.rules.options import Rules
from mmstats.rules.resistance import bruise_penalty

CAUGHT, HALVED, AVOIDED = range(3)


def dodge_bonus(rules: Rules, dodge: Ints, evasion: Ints, bruises: Ints) -> Ints:
    return dodge + MINOR * (evasion == 1) + MAJOR * (evasion >= 2) - bruise_penalty(rules, 0, bruises)


def dodge_dc(rank: Ints) -> Ints:
    return BASE_DC + rank


def dodge_result(rules: Rules, succeeded: Ints, evasion: Ints, dodge_negates: Ints) -> Ints:
    negated = np.maximum(1 * dodge_negates, 1 * rules.evasion_negates * (evasion > 0))
    return pick(succeeded, pick(negated, AVOIDED, HALVED), CAUGHT)
