"""Numbered random encounters, such as a table would play. Most are close under `simple` tactics.

Only `simple` tactics are played to scale the villains, so tuning the others leaves the set as it is.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from math import sqrt
from random import Random
from typing import Any, NamedTuple

import mmstats as mm
from tuning.fields import FIRST_FIELD, fielded
from tuning.fighters import HIGHEST_PL, fighter, minion
from tuning.powers import FIRST_WITH_POWERS, empowered
from tuning.scenes import FIRST_SCENE, staged

_SCALING_FIGHTS = 300
_MOST_STEPS = 6
_TOLERANCE = 0.1
"""A search ends this near to the chance that it aims at, and is thrown away if it ends over twice as far."""
_MOST_STALEMATES = 0.1
"""An encounter that plain attacking cannot finish is no sensible one."""
_HOUSE_RULES: tuple[dict[str, Any], ...] = (
    {"die": "2d10"},
    {"die": "3d6"},
    {"critical_success": "skills"},
    {"miss_by_five_is_two_degrees": True},
    {"raised_reroll_is_natural": True},
    {"critical_beats_impervious": True},
    {"full_impervious": True},
    {"bruises_apply_to": "all"},
    {"margin_bonus": 1},
    {"evasion_negates": True},
    {"damage_track": "bruise / bruise / bruise+staggered / incapacitated"},
)


class Opposition(NamedTuple):
    """`leads` has each villain's PL above the heroes' before scaling. Without any, the minions scale."""

    leads: tuple[int, ...]
    minions: int = 0
    copies: bool = False


def _lead(heroes: int, villains: int) -> int:
    """About how many levels make up for being outnumbered."""
    return round(5 * (sqrt(heroes / villains) - 1))


_KINDS: dict[str, tuple[int, Callable[[int, Random], Opposition]]] = {
    "lone boss": (28, lambda size, random: Opposition((_lead(size, 1),))),
    "rival team": (26, lambda size, random: Opposition((0,) * max(size + random.randint(-1, 1), 1))),
    "leader and minions": (18, lambda size, random: Opposition((_lead(size, 1),), random.randint(2, 8))),
    "boss and lieutenants": (10, lambda size, random: Opposition((_lead(size, 2) + 1, -1, -1))),
    "pair": (8, lambda size, random: Opposition((_lead(size, 2),) * 2, random.choice((0, 0, 4)))),
    "squad": (6, lambda size, random: Opposition((-1,) * (size + 1), copies=True)),
    "horde": (4, lambda size, random: Opposition((), 2 * size + random.randint(1, 4))),
}
"""Each kind of opposition, with its weight and its shape against so many heroes."""


def _party(seed: str, random: Random, pl: int) -> list[mm.Character]:
    size = random.choices((1, 2, 3, 4, 5), (10, 15, 25, 35, 15))[0]
    return [
        fighter(f"{seed}/hero {place}", pl, f"Hero {place}", legal=True).replace(
            hero_points=random.choices((0, 1, 2, 3), (10, 60, 20, 10))[0]
        )
        for place in range(1, size + 1)
    ]


def _villains(seed: str, opposition: Opposition, pl: int, steps: int) -> list[mm.Character]:
    """Each step is a level for one villain, or for all of them where they are alike."""

    def level(wanted: int) -> int:
        return min(max(wanted, 1), HIGHEST_PL)

    random, villains, size = Random(f"{seed}/villains"), [], len(opposition.leads)
    for place, lead in enumerate(opposition.leads):
        which = 0 if opposition.copies else place
        raised = steps if opposition.copies else (steps + size - 1 - place) // size
        villain = fighter(f"{seed}/villain {which}", level(pl + lead + raised), f"Villain {place + 1}")
        points = random.choices((0, 1, 2), (60, 30, 10))[0] * (place == 0 and not opposition.copies)
        villains.append(villain.replace(hero_points=points))
    if opposition.minions:
        minion_pl = pl - random.randint(3, 6) if size else pl - 1 + steps
        one = minion(f"{seed}/minion", level(minion_pl), "Minion")
        villains += [one.replace(name=f"Minion {place + 1}") for place in range(opposition.minions)]
    return villains


def _drawn(number: int, attempt: int) -> mm.Encounter | None:
    """None if no level of these villains gives the chance that was drawn."""
    seed = f"{number}.{attempt}"
    random = Random(seed)
    pl = random.choices((6, 8, 10, 12), (1, 3, 10, 3))[0]
    heroes = _party(seed, random, pl)
    kind = random.choices(list(_KINDS), [weight for weight, _ in _KINDS.values()])[0]
    opposition = _KINDS[kind][1](len(heroes), random)
    rules = mm.Rules(**random.choice(_HOUSE_RULES) if random.random() < 0.12 else {})
    surprised = random.choices((None, "heroes", "villains"), (92, 4, 4))[0]
    aim = random.choices((0.45, 0.5, 0.55, 0.8), (3, 3, 3, 1))[0]
    stride = 1 if opposition.copies else max(len(opposition.leads), 1)
    tried: dict[int, tuple[float, float, mm.Encounter]] = {}
    steps, too_easy, too_hard = 0, -HIGHEST_PL * stride, HIGHEST_PL * stride
    while len(tried) < _MOST_STEPS and too_easy < steps < too_hard:
        encounter = mm.Encounter(
            name=f"Encounter {number}: {kind}",
            heroes=heroes,
            villains=_villains(seed, opposition, pl, steps),
            rules=rules,
            surprised=surprised,
        )
        result = mm.fight(encounter.replace(tactics="simple"), trials=_SCALING_FIGHTS, seed=number, workers=1)
        excess = result.win - aim
        tried[steps] = (abs(excess), result.stalemate, encounter)
        if abs(excess) <= _TOLERANCE:
            break
        # A level for the whole side is worth about a fifth of the fights.
        jump = max(round(5 * abs(excess) * stride), 1)
        if excess > 0:
            too_easy, steps = steps, min(steps + jump, too_hard - 1)
        else:
            too_hard, steps = steps, max(steps - jump, too_easy + 1)
    miss, stalemates, encounter = min(tried.values(), key=lambda each: each[0])
    return encounter if miss < 2 * _TOLERANCE and stalemates <= _MOST_STALEMATES else None


@lru_cache(maxsize=1024)
def encounter_number(number: int) -> mm.Encounter:
    """The same encounter for the same number. It names no tactics, and its fighters' names differ."""
    if number >= FIRST_WITH_POWERS:
        return empowered(encounter_number(number - FIRST_WITH_POWERS), number)
    if number >= FIRST_FIELD:
        return fielded(encounter_number(number - FIRST_FIELD), number)
    if number >= FIRST_SCENE:
        return staged(encounter_number(number - FIRST_SCENE), number)
    return next(filter(None, (_drawn(number, attempt) for attempt in count())))
