"""The mean steps until a Markov chain ends, such as the hits that drop a target.

`moves[a, b]` is the chance of going from state a to state b. What a row lacks of 1 is the chance of ending.
"""

from typing import Any

import numpy as np

_ROUNDING = 1e-12
_SMALL = 64


def mean_steps(moves: Any, ending: Any = None) -> Any:
    """From each state; infinite if the chain may never end. Quickest if states lead only to later ones.

    `ending` is each state's chance of ending, for chains in which that could be lost in rounding.
    """
    if ending is None:
        ending = 1 - moves.sum(axis=1)
        ending[ending < _ROUNDING] = 0
    can_end = reaching(moves, ending > 0)
    if can_end.all():
        return summed(moves, ending, np.ones(len(moves)))
    means, certain = np.full(len(moves), np.inf), ~reaching(moves, ~can_end)
    means[certain] = summed(moves[certain][:, certain], ending[certain], np.ones(certain.sum()))
    return means


def fewest_steps(options: Any) -> tuple[Any, Any]:
    """For a stack of `moves` that never lead back: each state's least mean, and the first such option."""
    states = np.arange(options.shape[1])
    onward, chosen = np.triu(options, 1), np.zeros_like(states)
    leaves = 1 - options[:, states, states]
    # Policy iteration. Each pass settles at least the last state that was still wrong.
    for _ in range(len(states) + 1):
        means = mean_steps(options[chosen, states])
        endless = (leaves < _ROUNDING) | onward[:, :, np.isinf(means)].any(axis=2)
        each = np.where(endless, np.inf, 1 + onward @ np.nan_to_num(means, posinf=0)) / leaves.clip(_ROUNDING)
        before, chosen = chosen, np.argmax(each <= each.min(axis=0) * (1 + _ROUNDING), axis=0)
        if (chosen == before).all():
            break
    return means, chosen


def reaching(moves: Any, goals: Any) -> Any:
    """Which states are among the `goals`, or can get to one."""
    sources, found, newest = moves.T > 0, goals.copy(), goals
    while (newest := sources[newest].any(axis=0) > found).any():
        found |= newest
    return found


def summed(moves: Any, ending: Any, rewards: Any) -> Any:
    """The expected sum of `rewards` over the states passed, where every state can get to an end."""
    system = -moves
    # The chance of leaving a state is added up: as 1 less that of staying, a tiny one would be lost.
    np.fill_diagonal(system, 0)
    np.fill_diagonal(system, ending - system.sum(axis=1))
    return _solved(system, rewards)


def _solved(system: Any, totals: Any) -> Any:
    half = len(system) // 2
    if len(system) <= _SMALL or system[half:, :half].any():
        return np.linalg.solve(system, totals)
    # The later half never leads back, so it is solved alone, in a fraction of the time.
    later = _solved(system[half:, half:], totals[half:])
    return np.concatenate(
        [_solved(system[:half, :half], totals[:half] - system[:half, half:] @ later), later]
    )
