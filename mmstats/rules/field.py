"""Distances: how far a rank goes, the bands of range, the size of areas, slams and falls. All are in feet."""

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import MAJOR, MINOR

REACH, CROWD = 5, 8
"""How far a close attack reaches, and how many can make one on the same target in a round."""
CHARGE = MINOR
"""The penalty on the attack that ends a charge."""
LEAP = -2
"""A leap covers the distance of the Leaping rank and this."""
MOST_DIMINISHED = 3
SHAPES = {"burst": 0, "cloud": -1, "cone": 1, "cylinder": 0, "line": 0, "shapeable": 0, "perception": 30}
"""The distance rank of each shape's radius or length. One that must only be perceived fills any room."""
LINE_WIDTH, SHAPEABLE_TARGETS = 6, 7
_RANKS = (1, 3, 6, 15, 30, 60, 120, 250, 500, 900, 1800, 2640)
_LOWEST_RANK, _HIGHEST_RANK = -4, 30
_FEET_A_RANK = (2, 5, 10, 25, 50, 100)
LOWEST_FALL, _HARDEST_FALL = -2, 16
"""The distance rank of the shortest fall, and the most Damage that any does."""


def feet_of(rank: int) -> int:
    """The distance of a rank. It stops growing once it would cross any room."""
    at = min(max(rank, _LOWEST_RANK), _HIGHEST_RANK) - _LOWEST_RANK
    return _RANKS[at] if at < len(_RANKS) else _RANKS[-1] << at - len(_RANKS) + 1


def elongated_reach(rank: int) -> int:
    """What Elongation adds to the usual reach."""
    return feet_of(rank - 2) - REACH if rank else 0


def range_bands(rank: Ints, extended: int = 0) -> tuple[Ints, ...]:
    """Where short, medium and long range end. `extended` is negative for Diminished Range."""
    first = MOST_DIMINISHED + min(extended, 0)
    return tuple((each << max(extended, 0)) * np.maximum(rank, 0) for each in _FEET_A_RANK[first : first + 3])


def range_penalty(past_short: Ints, past_medium: Ints) -> Ints:
    return MINOR * past_short + (MAJOR - MINOR) * past_medium


def slam_rank(speed: Ints, damage: Ints, moved_first: Ints) -> Ints:
    return np.maximum(speed, damage + 1) + moved_first


def recoil_rank(slam: Ints) -> Ints:
    return slam // 2


def fall_damage(distance_rank: Ints) -> Ints:
    return np.minimum(4 + 2 * distance_rank, _HARDEST_FALL)
