"""Finding a usual fight among those of a run that ended one way."""

from collections.abc import Iterator
from itertools import islice
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from mmstats.combat.playing import Series
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

_MOST_FIGHTS, _FEWEST_FIGHTS, _MOST_EVENTS = 100, 5, 30_000
"""So many fights are read through. Long ones are fewer, as they reach so many events in all."""
_SEARCHED, _FURTHER = 200_000, 10
"""The search ends after so many fights, or so many times as far as the first find if that is later."""


class _Candidate(NamedTuple):
    number: int
    rounds: int
    heroes_fallen: int


def usual_fight(
    layout: Layout, seed: int, trials: int, ending: int, lengths: Any, workers: int | None
) -> int:
    """The number of a fight with this ending, near the median in rounds and in heroes who fell.

    `lengths` counts the run's fights with that ending by their last round. A run keeps nothing else about
    them, so they are found by playing it again.
    """
    heroes = set(layout.encounter.names[: len(layout.encounter.heroes)])
    wanted = min(int(lengths.sum()), _MOST_FIGHTS)
    numbers = list(islice(_numbers(Series(layout, seed, workers), trials, ending), wanted))
    candidates, read = [], 0
    for number in numbers:
        events = events_of(layout, seed, number)
        fallen = heroes & {each.fighter for each in events if each.event == "fall"}
        candidates.append(_Candidate(number, events[-1].round, len(fallen)))
        read += len(events)
        if read > _MOST_EVENTS and len(candidates) >= _FEWEST_FIGHTS:
            break
    rounds = int(np.searchsorted(lengths.cumsum(), lengths.sum() / 2))
    usually_fallen = median_low(each.heroes_fallen for each in candidates)
    return min(
        candidates, key=lambda each: abs(each.rounds - rounds) + abs(each.heroes_fallen - usually_fallen)
    ).number


def _numbers(series: Series, trials: int, ending: int) -> Iterator[int]:
    """The fights with this ending, in order. Where they stop does not depend on the size of the batches."""
    start, stop = 0, None
    for outcomes in series.outcomes(trials):
        for number in (start + np.flatnonzero(series.layout.results[outcomes] == ending)).tolist():
            stop = stop or max(_SEARCHED, _FURTHER * number)
            if number < stop:
                yield number
        start += len(outcomes)
        if stop and start >= stop:
            return
