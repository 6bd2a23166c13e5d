"""Really rolling dice, and counting how often each combination of faces comes up."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmstats.rules.dice import Die
from mmstats.sampling.runs import Run

WORD = 64
"""Bits in a random word."""
_LOW_BITS = np.array([(1 << count) - 1 for count in range(WORD)], np.uint64)
_SLICE = 1 << 24
"""Trials tallied at a time. A bit for each is 2 MB, which the processor's cache holds."""
BLOCK = 1 << 17
"""Dice drawn at a time."""
_BLOCKS_KEPT = 8


@dataclass(frozen=True)
class Pool:
    """Several dice that are rolled separately and added."""

    dice: tuple[Die, ...]

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        spread = (np.bincount(die.throws - die.faces[0]).astype(float) for die in self.dice)
        return reduce(np.convolve, spread, np.ones(1))

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        return np.arange(len(self.weights)) + sum(int(die.faces[0]) for die in self.dice)


Dice = Sequence[Die | Pool]


def open_faces(dice: Dice) -> list[NDArray[np.int64]]:
    """Each die's faces along an axis of its own. The last axis is left for the cells of a sweep."""
    return [faces[..., None] for faces in np.ix_(*(die.faces for die in dice))]


def weigh(dice: Dice) -> NDArray[np.float64]:
    """The whole-number weight of every combination of faces."""
    return reduce(np.multiply.outer, (die.weights for die in dice), np.ones(())).ravel()


def roll(dice: Dice, generator: np.random.Generator, trials: int) -> NDArray[np.int64]:
    """The combination of faces in each trial, as an index into `weigh(dice)`."""
    combination: Any = 0
    for die in dice:
        if isinstance(die, Pool):
            face = sum(
                (part.throws - part.faces[0]).take(_throw(part, generator, trials)) for part in die.dice
            )
        else:
            face = die.face_of_throw.take(_throw(die, generator, trials))
        combination = combination * len(die.faces) + face
    return np.broadcast_to(combination, trials)


class Tape:
    """A run's rolls of some dice, for many walks to read from the start, so that they are rolled once."""

    def __init__(self, dice: Dice, run: Run) -> None:
        self.dice, self.run = dice, run
        self._kept: dict[int, NDArray[np.int64]] = {}

    def _block(self, number: int) -> NDArray[np.int64]:
        if (rolls := self._kept.get(number)) is None:
            rolls = roll(self.dice, self.run.stream(number), BLOCK)
            if number < _BLOCKS_KEPT:
                self._kept[number] = rolls
        return rolls

    def reader(self) -> Callable[[int], NDArray[np.int64]]:
        """Like `roll`, for up to a block at a time. No roll is read twice."""
        blocks, left = map(self._block, itertools.count()), np.empty(0, np.int64)

        def read(trials: int) -> NDArray[np.int64]:
            nonlocal left
            if len(left) < trials:
                left = next(blocks)
            rolls, left = left[:trials], left[trials:]
            return rolls

        return read


def tally(dice: Dice, run: Run) -> NDArray[np.float64]:
    """How often each combination of faces came up in the run's trials."""
    key = tuple(dice)
    if key not in run.tallies:
        plain = [die for die in dice if isinstance(die, Die)]
        throws, size = math.prod(len(die.throws) for die in plain), math.prod(len(die.faces) for die in dice)
        counts: Any = np.zeros(size)
        # Rolling by bits gains only where the trials of each throw fill a word.
        if len(plain) == len(dice) and min(run.trials, _SLICE) >= WORD * throws:
            by_throw = run.add_up(partial(_tally_throws, throws), _SLICE)
            faces = np.ix_(*(die.face_of_throw for die in plain))
            combination = np.ravel_multi_index(faces, [len(die.faces) for die in plain])
            counts = np.bincount(np.ravel(combination), by_throw, size)
        elif run.trials:
            counts = run.add_up(
                lambda generator, trials: np.bincount(roll(dice, generator, trials), minlength=size),
                max(BLOCK, size),
            )
        run.tallies[key] = counts.astype(float)
    counted: NDArray[np.float64] = run.tallies[key]
    return counted


def _throw(die: Die, generator: np.random.Generator, trials: int) -> NDArray[np.uint16]:
    return generator.integers(len(die.throws), size=trials, dtype=np.uint16)


def _tally_throws(throws: int, generator: np.random.Generator, trials: int) -> NDArray[np.int64]:
    """Tally `trials` draws below `throws`, each made a bit at a time: Lumbroso's Fast Dice Roller.

    A trial that is undecided is as likely to be in any state as in another, and each bit doubles the
    states. Once there are enough, the first `throws` of them are results, and the rest go on.
    """
    tallied, undecided = np.zeros(throws, np.int64), np.array([trials], np.intp)
    while undecided.any():
        if len(undecided) < throws:
            ones = _count_ones(undecided, generator)
            undecided = np.concatenate([undecided - ones, ones])
        else:
            tallied += undecided[:throws]
            undecided = undecided[throws:]
    return tallied


def _count_ones(groups: NDArray[np.intp], generator: np.random.Generator) -> NDArray[np.int32]:
    """Draw a bit for every trial in groups of these sizes, and count the ones in each group."""
    lengths = groups // WORD + 1  # Never 0, which `reduceat` would misread.
    ends = lengths.cumsum()
    words = generator.bit_generator.random_raw(int(ends[-1]))
    words[ends - 1] &= _LOW_BITS[groups % WORD]
    return np.add.reduceat(np.bitwise_count(words), ends - lengths, dtype=np.int32)
