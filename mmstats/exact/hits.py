"""A Damage strike as the few ways that its first die can land, which many strikes have in common.

Twenty faces mostly come to a miss, a hit and a critical at some lead. Each such way is resolved once,
for all bruises, and a strike's table is put together from them.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mmstats.exact.wounds import bruises_hinder_dodge, bruises_that_matter, most_bruises, moves_of, wounded
from mmstats.rolls.strike import Strike
from mmstats.rules.checks import DEGREE
from mmstats.sampling.rolling import open_faces, weigh

_BRUISES_STEP = 10
"""Tables come in few sizes, so that more strikes share them."""


@dataclass(frozen=True)
class Hit:
    """What some `faces` of a strike's first die do. Hits with the same `mark` and `setting` do the same."""

    mark: Hashable
    counts: int
    setting: Hashable = field(hash=False)
    strike: Strike = field(compare=False)
    faces: slice = field(compare=False)


class Wounds(NamedTuple):
    """By state: `wound_steps`, the moves that keep and spend the target's point, and the chance of harm."""

    steps: Any
    kept: Any
    spent: Any
    affected: Any


@lru_cache(maxsize=2048)
def hits_of(strike: Strike) -> tuple[Hit, ...]:
    """A hit for each face of the first die; or one for all, if there is no such die or nothing to share."""
    counts = min(-(-bruises_that_matter(strike) // _BRUISES_STEP) * _BRUISES_STEP, most_bruises(strike.rules))
    if len(strike.dice) == len(strike.target_roll.dice) or strike.unreliable or bruises_hinder_dodge(strike):
        return (Hit(strike, counts, None, strike, slice(None)),)
    # A higher resistance roll is as good as fewer bruises, so its lowest face can stand for all.
    first, own = (die.faces for die in strike.dice[:2])
    bruises = np.arange(-own[-1] - 2 * DEGREE, counts)
    read = replace(strike, bruises=bruises, target_roll=strike.target_roll.without_point()).resolve(
        first[:, None], own[0]
    )
    results = np.hstack([read["outcome"], read["bruises"], read["critical"] & strike.minion]).astype(np.int16)
    setting, found = (strike.rules, strike.minion, strike.target_roll), dict[bytes, Hit]()
    marks = [row.tobytes() for row in results]
    for face, mark in enumerate(marks):
        if mark not in found:
            found[mark] = Hit(mark, counts, setting, strike, slice(face, face + 1))
    return tuple(found[mark] for mark in marks)


def wounds_of(hits: tuple[Hit, ...], aims: tuple[int, ...] = (1,)) -> Wounds:
    """`aims` are the strike's `target_aim` before the target is staggered, and after."""
    weights = hits[0].strike.dice[0].weights if len(hits) > 1 else np.ones(1)
    distinct = {id(hit): hit for hit in hits}
    parts, shares = {key: _wounds(hit, aims) for key, hit in distinct.items()}, dict.fromkeys(distinct, 0.0)
    for hit, weight in zip(hits, weights.tolist(), strict=True):
        shares[id(hit)] += weight
    mixed = (
        sum(shares[key] * part[column] for key, part in parts.items()) / weights.sum() for column in (1, 2, 3)
    )
    return Wounds(np.hstack([parts[id(hit)].steps for hit in hits]), *mixed)


@lru_cache(maxsize=256)
def _wounds(hit: Hit, aims: tuple[int, ...]) -> Wounds:
    dice = hit.strike.dice
    first, *rest = open_faces(dice)
    weights = weigh(dice).reshape(len(first), -1)[hit.faces].ravel()
    steps, spends, affected = wounded(
        replace(hit.strike, target_aim=aims), hit.counts, [first[hit.faces], *rest]
    )
    total = weights.sum()
    return Wounds(
        steps.astype(np.min_scalar_type(-len(steps))),
        moves_of(steps, weights * ~spends) / total,
        moves_of(steps, weights * spends) / total if spends.any() else 0.0,
        affected @ weights / total,
    )
