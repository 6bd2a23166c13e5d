"""Finding a usual fight among those of a run that ended one way."""

from collections.abc import Generator, Iterator, Sequence
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.combat.arenas import Arena
from mmstats.combat.playing import Series
from mmstats.combat.setup.layouts import Layout
from mmstats.errors import choice
from mmstats.fights.events import ENDINGS

_MOST_FIGHTS = 100
"""So many fights are compared."""
_SEARCHED, _FURTHER = 200_000, 10
"""The search ends after so many fights, or so many times as far as the first find if that is later."""


class _Candidate(NamedTuple):
    number: int
    rounds: int
    heroes_fallen: int


def endings_named(argument: str, word: object, encounter: Encounter) -> tuple[str, list[int]]:
    """A result or an ending's name as it is spelled, and the kernel's numbers for those endings."""
    own = encounter.endings
    results = [*ENDINGS, *(each.result for each in own)]
    meanings = {name: [at for at, each in enumerate(results) if each == name] for name in ENDINGS}
    meanings |= {name: [at] for at, name in enumerate([*USUAL_ENDINGS, *(each.name for each in own)])}
    # Only its capital tells the usual ending "Stalemate" from the result.
    exact = isinstance(word, str) and word in meanings
    name = str(word) if exact else choice(argument, word, [each for each in meanings if each != "Stalemate"])
    return name, meanings[name]


def commonest(ending_rounds: Any, endings: Sequence[int]) -> int:
    """A scene can be won in several ways, and a usual win is of the likeliest."""
    return max(endings, key=lambda ending: ending_rounds[ending].sum())


def usual_fight(
    layout: Layout, seed: int, trials: int, ending: int, lengths: Any, workers: int | None
) -> int:
    """The number of a fight with this ending, near the median in rounds and in heroes who fell.

    `lengths` counts the run's fights with it by their last round. A run keeps nothing else about
    them, so they are found by playing it again.
    """
    steps = search(Series(layout, seed, workers), trials, ending, lengths, (_MOST_FIGHTS, _SEARCHED))
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return int(end.value)


def search(
    series: Series, trials: int, ending: int, lengths: Any, limits: tuple[int, int]
) -> Generator[float, None, int]:
    """`usual_fight` in short steps, each of which yields the share that is done.

    `limits` are the most fights to compare, and to look among.
    """
    most, searched = limits
    wanted, numbers = min(int(lengths.sum()), most), list[int]()
    for found, share in _numbers(series, trials, ending, searched):
        numbers += found
        if len(numbers) >= wanted:
            break
        yield max(share, len(numbers) / wanted) / 2
    numbers, candidates, arena = numbers[:wanted], [], Arena(series.layout, series.seed)
    for number in numbers:
        candidates.append(_candidate(arena, number))
        yield (1 + len(candidates) / len(numbers)) / 2
    rounds = int(np.searchsorted(lengths.cumsum(), lengths.sum() / 2))
    usually_fallen = median_low(each.heroes_fallen for each in candidates)
    return min(
        candidates, key=lambda each: abs(each.rounds - rounds) + abs(each.heroes_fallen - usually_fallen)
    ).number


def _candidate(arena: Arena, number: int) -> _Candidate:
    """From what the fight adds to the tally, since reading its events takes far longer than playing it."""
    (before,) = arena.tally
    arena.play(number, 1)
    (after,) = arena.tally
    rounds, fallen = (after[name] - before[name] for name in ("rounds", "heroes_fallen"))
    return _Candidate(number, int(rounds.sum(axis=0).argmax()), int(fallen.argmax()))


def _numbers(series: Series, trials: int, ending: int, searched: int) -> Iterator[tuple[list[int], float]]:
    """The fights of each batch that have this ending, and the share of the search that is done.

    Where they stop does not depend on the size of the batches.
    """
    start, stop = 0, 0
    for outcomes in series.outcomes(trials):
        found = (start + np.flatnonzero(outcomes == ending)).tolist()
        if found and not stop:
            stop = max(searched, _FURTHER * found[0])
        start += len(outcomes)
        yield [number for number in found if number < stop], min(start / min(stop or trials, trials), 1)
        if stop and start >= stop:
            return
