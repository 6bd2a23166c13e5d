"""Rolling again and again until something ends it: a Markov chain, solved and also walked with dice."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from mmstats.parallel.progress import tracked
from mmstats.rules import Ints
from mmstats.sampling.absorption import mean_steps, reaching, summed
from mmstats.sampling.estimates import Figures, exact_only, mean_from_sums
from mmstats.sampling.rolling import BLOCK, Dice, Tape, open_faces, roll, weigh
from mmstats.sampling.runs import Run

WON, LOST = -1, -2
"""The two ends. Every other state is a number from 0, which is the start."""
_TRAPPED = -3
HORIZON = 1000
"""A walk that is still going after this many steps is cut off, and counted as such."""
NEGLIGIBLE = 1e-15
LONG_WALK = 20
"""Beyond this mean length, trials go in crowds, since rolling each one's dice would take too long."""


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
        rows = self._matrix[live]
        ending = np.delete(rows, live, axis=1).sum(axis=1)
        return float(summed(rows[:, live], ending, rows[:, 0])[0].clip(0, 1))

    @cached_property
    def mean(self) -> float:
        return float(mean_steps(self._matrix[2:, 2:], self._matrix[2:, :2].sum(axis=1))[0])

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

    @cached_property
    def steps(self) -> Any:
        """The chain as `walk` takes it."""
        numbers = np.where(self._can_end, np.arange(len(self.states)) - 2, _TRAPPED).astype(np.int16)
        numbers[:2] = WON, LOST
        return numbers[self._moves[2:]]

    def rolled_endings(self, run: Run) -> Any:
        """How many trials reached each end at each step, in the shape of `exact_endings`."""
        if run.trials and self.mean > LONG_WALK:
            return self._crowd_endings(run)

        def count(generator: np.random.Generator, trials: int) -> Any:
            endings = np.zeros((HORIZON + 1, 2), np.int64)
            for step, reached in enumerate(
                walk(self.steps, 0, trials, partial(roll, self.dice, generator)), 1
            ):
                endings[step] = np.count_nonzero(reached == WON), np.count_nonzero(reached == LOST)
            return endings

        return np.zeros((HORIZON + 1, 2), np.int64) + run.add_up(count, BLOCK // 2)

    def _crowd_endings(self, run: Run) -> Any:
        """The trials in one state are alike, so one multinomial draw shares them among its next states.

        The counts have the same distribution as if each trial rolled, at a cost that trials do not add to.
        """
        # The likeliest comes last, where numpy puts whatever rounding leaves over.
        onward = np.argsort(self._matrix, axis=1, kind="stable")[:, -(self._matrix > 0).sum(axis=1).max() :]
        shares, generator = np.take_along_axis(self._matrix, onward, axis=1), run.stream(0)
        crowds, endings = np.zeros(len(self.states), np.int64), np.zeros((HORIZON + 1, 2), np.int64)
        crowds[2] = run.trials
        for step in range(1, HORIZON + 1):
            if not len(going := np.flatnonzero(crowds * self._can_end)):
                break
            moved, crowds = generator.multinomial(crowds[going], shares[going]), np.zeros_like(crowds)
            np.add.at(crowds, onward[going], moved)
            endings[step], crowds[:2] = crowds[:2], 0
        return endings


def walk(steps: Any, start: int, trials: int, throw: Callable[[int], Any]) -> Iterator[Any]:
    """Where each trial that is still going gets to, step by step up to the horizon.

    `steps` has the next state, negative if it is the last, for each state and combination of faces.
    `throw(trials)` rolls that many combinations.
    """
    here, combinations = np.full(trials, start, steps.dtype), steps.shape[1]
    for _ in range(HORIZON):
        # numpy 1 would keep the product in 16 bits unless told otherwise.
        places = np.multiply(here, combinations, dtype=np.intp)
        places += throw(len(here))
        yield (reached := steps.take(places))
        if not len(here := reached.compress(reached >= 0)):
            return


def walked_mean(steps: Any, start: int, exact: float, tape: Tape) -> Figures:
    """The mean length of a walk that is sure to end. It is only exact if some trial is cut off."""
    trials, total, squares = tape.run.trials, 0, 0
    throw, starts = tape.reader(), range(0, trials, BLOCK // 2)
    for first in tracked(starts, len(starts), "Rolling"):
        for step, reached in enumerate(walk(steps, start, min(BLOCK // 2, trials - first), throw)):
            total, squares = total + len(reached), squares + (2 * step + 1) * len(reached)
        if (reached >= 0).any():
            return exact_only(exact)
    return mean_from_sums(total, squares, trials, exact)
