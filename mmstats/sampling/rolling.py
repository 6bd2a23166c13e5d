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

WORD = 1 << 13
"""Random words have 13 bits: room for three d20, in a tally that fits the processor's cache."""
BLOCK = 1 << 17
"""Dice drawn at a time."""
_BLOCKS_KEPT = 8
_COUNTED = 1 << 17
"""Words counted at a time. More would leave the cache, and fewer keep threads waiting on each other."""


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
        throws, size = [len(die.throws) for die in plain], math.prod(len(die.faces) for die in dice)
        counts: Any = np.zeros(size)
        if run.trials and len(plain) == len(dice) and math.prod(throws) <= WORD:
            by_throw = run.add_up(partial(_tally_throws, throws), 1 << 24)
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


def _tally_throws(throws: list[int], generator: np.random.Generator, trials: int) -> NDArray[np.int64]:
    if len(throws) == 2 and max(throws) ** 3 <= WORD:
        # A word holds one pair but three single dice, so roll all first dice, then each face's second dice.
        first = _tally_words(throws[0], generator, trials)
        return np.concatenate([_tally_words(throws[1], generator, int(count)) for count in first])
    return _tally_words(math.prod(throws), generator, trials)


def _tally_words(throws: int, generator: np.random.Generator, trials: int) -> NDArray[np.int64]:
    """Tally `trials` draws below `throws`, reading several from each random word as its digits."""
    digits = 1
    while throws ** (digits + 1) <= WORD and throws > 1:
        digits += 1
    span = throws**digits
    # Words past the last whole span would favour low digits, so they are dropped and drawn again.
    usable = WORD // span * span
    words, indices = np.zeros(WORD, np.int64), np.empty(min(trials // digits, _COUNTED), np.intp)
    while trials // digits >= WORD // 2:
        raw = generator.bit_generator.random_raw(min(trials // digits, 2 * BLOCK) // 4).view(np.uint16)
        raw >>= 3
        for start in range(0, len(raw), _COUNTED):
            some = indices[: len(raw) - start]
            some[:] = raw[start : start + _COUNTED]
            # bincount would first scan them, holding the lock that keeps other threads out.
            np.add.at(words, some, 1)
        trials -= digits * (len(raw) - int(words[usable:].sum()))
        words[usable:] = 0
    tallied = np.bincount(generator.integers(throws, size=trials), minlength=throws)
    for digit in range(digits):
        tallied += words[:usable].reshape(-1, throws, throws**digit).sum(axis=(0, 2))
    return tallied
