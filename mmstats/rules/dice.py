"""The dice that a table may roll for checks."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from mmstats.rules import Ints

DICE = ("d20", "2d10", "3d6", "mid3d20")
ROUTINE = 10
"""What the die counts as in a routine check. An improved roll is always higher."""


@dataclass(frozen=True, eq=False)
class Die:
    """A die, as the result of each of its equally likely throws."""

    throws: NDArray[np.int64]

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        """The distinct results, lowest first."""
        return np.unique(self.throws)

    @cached_property
    def face_of_throw(self) -> NDArray[np.int64]:
        return np.searchsorted(self.faces, self.throws)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """How many throws give each face. Whole numbers, so that sums of them are exact."""
        return np.bincount(self.face_of_throw).astype(float)


COIN = Die(np.arange(2))


@cache
def named_die(name: str) -> Die:
    count, sides = {"d20": (1, 20), "2d10": (2, 10), "3d6": (3, 6), "mid3d20": (3, 20)}[name]
    throws = np.indices([sides] * count).reshape(count, -1) + 1
    return Die(np.sort(throws, axis=0)[1] if name == "mid3d20" else throws.sum(axis=0))


@cache
def improving_die(name: str) -> Die:
    """The die behind a hero point or Defend. A curved die is rolled until it shows 11 or more."""
    die = named_die(name)
    return die if name == "d20" else Die(die.throws[die.throws > ROUTINE])


def improved(face: Ints) -> Ints:
    """The result of an improved roll: a low face is raised by 10."""
    return face + ROUTINE * (face <= ROUTINE)


@cache
def rare_results(name: str) -> int:
    """How many faces at either end of a die have the chance nearest to a d20's 5%."""
    weights = named_die(name).weights
    return int(np.argmin(np.abs(np.cumsum(weights) / weights.sum() - 1 / 20))) + 1
