"""Playing many fights on threads, or one fight with its events written down."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.whole_fight import BATCH, LOG
from mmstats.parallel.progress import tracked
from mmstats.parallel.workers import cores, in_threads

_PILOT = 128
"""The first batch has fights for about this many fighters, since one fight of 500 can take 0.1 s."""
_GROWTH = 4
"""A batch is at most this many times the last."""
_BATCH_SECONDS = 0.01
_LONGEST = 5
"""Short enough for threads to finish together. Far from the end a batch is so many times as long, which
is still short enough for Ctrl-C. The results depend on neither."""


class Counts(NamedTuple):
    """The kernel's `Tally` and its `FighterTally` of each fighter, with what it knew before any fight."""

    trials: int
    tally: Any
    fighters: Any
    hopeless: bool
    can_harm: Any

    @property
    def endings(self) -> Any:
        """How many fights were won, lost and drawn."""
        return self.tally["rounds"].sum(axis=1)


class Series:
    """The fights of one encounter and seed, played in order for as long as more are wanted."""

    def __init__(self, layout: Layout, seed: int, workers: int | None = None) -> None:
        self.layout, self.seed, self.workers = layout, seed, workers or cores()
        self.played, self.batch, self.is_under_way = 0, max(_PILOT // layout.size, 1), False
        self.arenas, self.idle = [Arena(layout, seed)], SimpleQueue[Arena]()
        self.idle.put(self.arenas[0])

    def _play(self, fights: range) -> Any:
        try:
            arena = self.idle.get_nowait()
        except Empty:
            self.arenas.append(arena := Arena(self.layout, self.seed))
        began = time.perf_counter()
        outcomes = arena.play(fights.start, len(fights))
        # Fights get several times quicker as the policy's memory fills, so the pace is taken every time.
        fitting = math.ceil(len(fights) * _BATCH_SECONDS / max(time.perf_counter() - began, 1e-6))
        self.batch = min(fitting, _GROWTH * len(fights), BATCH)
        self.is_under_way |= self.batch < _GROWTH * len(fights)
        self.idle.put(arena)
        return outcomes

    def _batches(self, trials: int) -> Iterator[range]:
        while self.played < trials:
            share = (trials - self.played) // (_GROWTH * self.workers) * self.is_under_way
            size = min(max(share, self.batch), _LONGEST * self.batch, BATCH)
            first, self.played = self.played, min(self.played + size, trials)
            yield range(first, self.played)

    def _played(self, trials: int) -> Iterator[Any]:
        """A few fights are not worth a second arena, so the threads start only once batches are long."""
        batches = self._batches(trials)
        while not self.is_under_way and (fights := next(batches, None)):
            yield self._play(fights)
        yield from in_threads(self._play, batches, self.workers)

    def outcomes(self, trials: int) -> Iterator[Any]:
        """Play on until there are this many fights, yielding how each ended, a batch at a time."""
        return tracked(self._played(trials), max(trials - self.played, 0), "Fighting", len)

    def counts(self, trials: int) -> Counts:
        for _ in self.outcomes(trials):
            pass
        return self.added_up(trials, [arena.tallies for arena in self.arenas])

    def added_up(self, trials: int, tallies: Sequence[tuple[Any, Any]]) -> Counts:
        """From the `tallies` of arenas that played so many fights between them."""
        (tally,), fighters = map(_added, zip(*tallies, strict=True))
        listed, can_harm = len(self.layout.encounter.fighters), self.arenas[0].can_harm
        for place, member in enumerate(self.layout.cast[listed:], listed):  # What it brings is to its credit.
            can_harm[member.master] |= can_harm[place]
            for name in ("attacks", "harms", "foes_dropped"):
                fighters[name][member.master] += fighters[name][place]
        return Counts(
            trials, tally, fighters[:listed], bool(self.arenas[0].fight.hopeless), can_harm[:listed]
        )

    def counts_until(self, enough: Callable[[Counts], bool]) -> Counts:
        """The totals are looked at after fixed numbers of fights, so that workers cannot change them."""
        trials = 1000
        while not enough(counts := self.counts(trials)):
            trials = math.ceil(trials * 1.2 / 1000) * 1000
        return counts


def _added(tallies: Sequence[Any]) -> Any:
    return np.sum([each.view(np.int64) for each in tallies], axis=0).view(tallies[0].dtype)


def watch(
    layout: Layout, seed: int, number: int, script: Sequence[int] = (), party: Any = None
) -> tuple[int, Any]:
    """How one fight ended, and its events. With a `script`, those are the dice; its last one repeats."""
    arena, pages = Arena(layout, seed, tells=True), list[Any]()
    fight = arena.fight
    fight.scripted = len(script)
    for index, face in enumerate(script):
        fight.script[index] = face
    while not pages or fight.told > LOG * len(pages):
        fight.told, fight.told_from, fight.script_at = 0, LOG * len(pages), 0
        (outcome,) = arena.play(number, 1) if party is None else arena.play_on(number, party, True)[0]
        pages.append(arena.read(fight.log, fight.told - fight.told_from))
    return int(outcome), np.concatenate(pages)
