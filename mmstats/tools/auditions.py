"""Trying a cast against the party: whether every hero can touch it, and which rung earns the verdict."""

import math
from collections import Counter
from typing import NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.entries import copied
from mmstats.characters.notes import short
from mmstats.characters.targeting import flies
from mmstats.exact.best_attacks import BestAttacks
from mmstats.fights.batches import FightTask
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.fights.verdicts import DRAGS, STALLS, VERDICTS
from mmstats.sampling.runs import Run
from mmstats.tools.casting import Cast, Group, Rung

TOUCH = 0.05
"""A hero touches a foe if it has an attack that can drop it, and that does harm at least this often."""
_GLANCE, _LOOK = 200, 1200
"""The fights that tell which way to go on a ladder, and those that judge a rung."""
_AIMS = {"trivial": 0.992, "overwhelming": 0.04}
"""These bands end at a certainty, which any walkover would meet. Others are aimed at in the middle."""


def band(verdict: str) -> tuple[float, float]:
    least = VERDICTS[verdict]
    return least, min((each for each in VERDICTS.values() if each > least), default=1.0)


def aim(verdict: str) -> float:
    return _AIMS.get(verdict, sum(band(verdict)) / 2)


class Touching:
    """Which heroes cannot touch a foe. Those who could drop nobody at all are `excused`."""

    def __init__(self, stage: Encounter) -> None:
        self._attacks = BestAttacks(stage.rules.replace(custom=()), Run(0, 0))
        self._on_field, self._known = stage.distance is not None, dict[Character, list[str]]()
        named = dict(zip(stage.names, stage.heroes, strict=False))
        weakling = Character(pl=0, strength=0)
        self.excused = [name for name, hero in named.items() if not self._touches(hero, weakling)]
        self._heroes = {name: hero for name, hero in named.items() if name not in self.excused}

    def _touches(self, hero: Character, foe: Character) -> bool:
        best = self._attacks.between(hero, foe)
        return not best["reason"] and best["affected"] >= TOUCH

    def helpless(self, foe: Character) -> list[str]:
        if foe not in self._known:
            met = [foe, *(each.creature for each in foe.summons)]
            if self._on_field:  # There a flyer stays up only if it can attack from the air.
                met = [
                    each.replace(aloft=flies(each) and any(one.range != "close" for one in each.attacks))
                    for each in met
                ]
            self._known[foe] = [
                name for name, hero in self._heroes.items() if not all(self._touches(hero, x) for x in met)
            ]
        return self._known[foe]


def merged(rung: Rung) -> Rung:
    """With one group for each foe and PL."""
    counts = Counter[Group]()
    for group in rung:
        counts[group._replace(copies=1)] += group.copies
    return tuple(group._replace(copies=count) for group, count in counts.items())


def staged(stage: Encounter, kind: str, rung: Rung) -> Encounter:
    villains = [each for group in merged(rung) for each in copied([group.fighter()], group.copies)]
    name = short(f"{rung[0].recruit.character.name}: {kind}")
    return stage._with_sides(None, villains=villains)._version(name=name)


class Audition(NamedTuple):
    """All that decides the answer, so that any worker gives the same."""

    stage: Encounter
    cast: Cast
    verdict: str
    trials: int
    seed: int
    engine: str


class Heard(NamedTuple):
    """A cast's best rung. It `fits` if it earns the verdict with room for luck, and is seldom a stalemate."""

    kind: str
    rung: Rung
    miss: float
    fits: bool
    drags: int
    """By how many rounds its mean length passes that of a fight which drags."""


def _nearest(task: Audition, workers: int | None) -> dict[int, FightResult]:
    """The rungs on either side of the aim, by steps that double and then by halving."""
    rungs, target, seen = len(task.cast.ladder), aim(task.verdict), {}
    easier, harder, at, step = -1, rungs, task.cast.start, max(len(task.cast.ladder[0]) // 2, 1)
    while harder - easier > 1:
        seen[at] = _played(task, at, _GLANCE, workers)
        if seen[at].win > target:
            easier, at = at, at + step
        else:
            harder, at = at, at - step
        at = (easier + harder) // 2 if easier >= 0 and harder < rungs else min(max(at, 0), rungs - 1)
        step *= 2
    return {each: seen[each] for each in (easier, harder) if each in seen}


def _played(task: Audition, at: int, trials: int, workers: int | None) -> FightResult:
    encounter = checked_encounter(staged(task.stage, task.cast.kind, task.cast.ladder[at]))
    return FightTask(encounter, min(trials, task.trials), task.seed, task.engine).result(workers)


def _judged(task: Audition, at: int, result: FightResult) -> Heard:
    win, (least, most) = float(result.win), band(task.verdict)
    luck = min(2 * math.sqrt(win * (1 - win) / result.trials), (most - least) / 4)
    fits = least + luck * (least > 0) <= win <= most - luck * (most < 1) and result.stalemate <= STALLS
    rung, miss = merged(task.cast.ladder[at]), abs(win - aim(task.verdict))
    return Heard(task.cast.kind, rung, miss, fits, max(math.ceil(result.mean_rounds - DRAGS), 0))


def audition(task: Audition, workers: int | None) -> Heard | None:
    """None if, at the strength that it needs, some hero cannot touch one of the cast."""
    touching, (least, most), heard = Touching(task.stage), band(task.verdict), list[Heard]()
    near = _nearest(task, workers)
    for at in sorted(near, key=lambda at: abs(near[at].win - aim(task.verdict))):
        if any(touching.helpless(group.fighter()) for group in task.cast.ladder[at]):
            continue
        result = near[at]
        if (result.win.low or 0) <= most and (result.win.high or 1) >= least and result.trials < task.trials:
            result = _played(task, at, _LOOK, workers)
        heard.append(_judged(task, at, result))
        if heard[-1].fits:
            return heard[-1]
    return min(heard, key=lambda each: each.miss, default=None)
