"""Rolling again and again until something ends it: a Markov chain, solved and also walked with dice."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from mmstats.rules import Ints
from mmstats.sampling.absorption import mean_steps, reaching, summed
from mmstats.sampling.rolling import BLOCK, Dice, open_faces, roll, weigh
from mmstats.sampling.runs import Run

WON, LOST = -1, -2
"""The two ends. Every other state is a number from 0, which is the start."""
HORIZON = 1000
"""A walk that is still going after this many steps is cut off, and counted as such."""
NEGLIGIBLE = 1e-15


class Chain:
    """Every state that `step(state, *faces)` can reach from state 0.

    The exact mean and quantiles are not limited by the horizon.
    """

    def __init__(self, dice: Dice, step: Callable[..., Ints]) -> None:
        self.dice = dice
        faces, weights = open_faces(dice), weigh(dice)
        shape = [*(len(die.faces) for die in dice), 1]
        # The ends come first, so that `index < 2` means finished.
        self.states, index = [WON, LOST, 0], {WON: 0, LOST: 1, 0: 2}
        moves = [np.full(len(weights), end, np.int16) for end in (0, 1)]
        while len(moves) < len(self.states):
            following = np.broadcast_to(step(self.states[len(moves)], *faces), shape).ravel()
            found, which = np.unique(following, return_inverse=True)
            for state in found.tolist():
                if state not in index:
                    index[state] = len(self.states)
                    self.states.append(state)
            moves.append(np.array([index[state] for state in found.tolist()], np.int16)[which])
        self._moves = np.stack(moves)
        self._matrix = np.stack([np.bincount(row, weights, len(moves)) for row in moves]) / weights.sum()

    @cached_property
    def _can_end(self) -> Any:
        return reaching(self._matrix, np.arange(len(self.states)) < 2)

    @property
    def win(self) -> float:
        if self._can_end.all() and not self._matrix[2:, 1].any():
            return 1.0
        if not self._can_end[2]:
            return 0.0
        live = np.flatnonzero(self._can_end)[2:]
        return float(summed(self._matrix[np.ix_(live, live)], self._matrix[live, 0])[0].clip(0, 1))

    @cached_property
    def mean(self) -> float:
        return float(mean_steps(self._matrix[2:, 2:])[0])

    def quantile(self, share: float) -> float:
        """The fewest steps by which the chain has ended with this chance."""
        here, powers, steps = np.eye(len(self.states))[2], [self._matrix], 0
        wanted = share - 1e-12
        while powers[-1][2, :2].sum() < wanted:
            if len(powers) > 48:
                return math.inf
            powers.append(powers[-1] @ powers[-1])
        for exponent in reversed(range(len(powers))):
            if (further := here @ powers[exponent])[:2].sum() < wanted:
                here, steps = further, steps + 2**exponent
        return steps + 1

    @cached_property
    def exact_endings(self) -> Any:
        """The chance of each end (columns: won, lost) at each step, from 0 to the horizon."""
        here, endings = np.eye(len(self.states))[2], np.zeros((HORIZON + 1, 2))
        for step in range(1, HORIZON + 1):
            here = here @ self._matrix
            endings[step], here[:2] = here[:2], 0
            if here[self._can_end].sum() < NEGLIGIBLE:
                break
        return endings

    def rolled_endings(self, run: Run) -> Any:
        """How many trials reached each end at each step, in the shape of `exact_endings`."""
        moves, combinations = self._moves.ravel(), self._moves.shape[1]
        going = self._can_end & (np.arange(len(self.states)) >= 2)

        def walk(generator: np.random.Generator, trials: int) -> Any:
            here, endings = np.full(trials, 2, np.int16), np.zeros((HORIZON + 1, 2), np.int64)
            for step in range(1, HORIZON + 1):
                if not len(here := here[going.take(here)]):
                    break
                # numpy 1 would keep the product in 16 bits unless told otherwise.
                row = np.multiply(here, combinations, dtype=np.intp)
                here = moves.take(row + roll(self.dice, generator, len(here)))
                endings[step] = np.count_nonzero(here == 0), np.count_nonzero(here == 1)
            return endings

        return np.zeros((HORIZON + 1, 2), np.int64) + run.add_up(walk, BLOCK // 2)
