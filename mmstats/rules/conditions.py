"""Conditions, as bits that combine. Where one replaces another, only the worse one counts."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import MAJOR, MINOR, pick

BASIC = (
    *("dazed", "stunned", "compelled", "controlled", "impaired", "disabled", "vulnerable", "defenseless"),
    *("hindered", "immobile", "unaware", "prone", "transformed", "entranced"),
)
(
    DAZED,
    STUNNED,
    COMPELLED,
    CONTROLLED,
    IMPAIRED,
    DISABLED,
    VULNERABLE,
    DEFENSELESS,
    HINDERED,
    IMMOBILE,
    UNAWARE,
    PRONE,
    TRANSFORMED,
    ENTRANCED,
) = (1 << bit for bit in range(len(BASIC)))

CONDITIONS = {name: 1 << bit for bit, name in enumerate(BASIC)} | {
    "fatigued": HINDERED,
    "staggered": DAZED | HINDERED,
    "exhausted": IMPAIRED | HINDERED,
    "surprised": STUNNED | VULNERABLE,
    "incapacitated": DEFENSELESS | STUNNED | UNAWARE | PRONE,
    "dying": DEFENSELESS | STUNNED | UNAWARE | PRONE,
    "asleep": DEFENSELESS | STUNNED | UNAWARE,
    "paralyzed": DEFENSELESS | IMMOBILE | STUNNED,
    "bound": DEFENSELESS | IMMOBILE | IMPAIRED,
    "restrained": VULNERABLE | HINDERED,
    "prone": PRONE | HINDERED,
    "blind": HINDERED | VULNERABLE | UNAWARE,
    "deaf": 0,
}
NO_FREE_ACTIONS = STUNNED | ENTRANCED
LOSES_TURN = NO_FREE_ACTIONS | COMPELLED | CONTROLLED | TRANSFORMED
OFF_GUARD = VULNERABLE | DEFENSELESS
FATIGUE = ("normal", "fatigued", "exhausted", "incapacitated")
EXHAUSTED, COLLAPSED = FATIGUE.index("exhausted"), FATIGUE.index("incapacitated")


def condition_bits(names: Iterable[str]) -> int:
    return reduce(or_, (CONDITIONS[name] for name in names), 0)


def check_penalty(conditions: Ints) -> Ints:
    """What impaired or disabled takes off every check."""
    return np.maximum(MINOR * (conditions & IMPAIRED != 0), pick(conditions & DISABLED, MAJOR, 0))
