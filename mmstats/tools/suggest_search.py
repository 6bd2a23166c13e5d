"""The search behind `suggest`: whether every hero can touch a lineup, and which rung earns the verdict."""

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
from mmstats.parallel.progress import portion
from mmstats.sampling.estimates import log_odds
from mmstats.sampling.runs import Run
from mmstats.tools.suggest_lineups import Group, Ladder, Rung

TOUCH = 0.05
"""A hero touches a foe if it has an attack that can drop it, and that does harm at least this often."""
_GLANCE, _LOOK = 150, 800
"""The fights that tell which way to go on a ladder, and those that judge a rung."""
_LONGEST_STRIDE, _MOST_LOWERED, _SHORTER = 4, 6, 0.09
"""The PLs that one step on a ladder may span; and for defenses, how far they may come down, and by what
share each rank shortens a fight."""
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
    name = short(f"{rung[0].foe.character.name}: {kind}")
    return stage._with_sides(None, villains=villains)._version(name=name)


class FitTask(NamedTuple):
    """All that decides the answer, so that any worker gives the same."""

    stage: Encounter
    ladder: Ladder
    verdict: str
    may_lower: bool
    trials: int
    seed: int
    engine: str


class Fit(NamedTuple):
    """A ladder's best rung. It `fits` if it earns the verdict with room for luck, and seldom stalls."""

    kind: str
    rung: Rung
    miss: float
    fits: bool
    drags: int
    """By how many rounds its mean length passes that of a fight which drags."""


def _nearest(task: FitTask, workers: int | None) -> dict[int, FightResult]:
    """The rungs on either side of the aim, the nearer first, or one that is plainly near enough.

    Each step goes to where the log odds so far point, which is about one for each PL.
    """
    ladder, target, seen = task.ladder, aim(task.verdict), dict[int, FightResult]()
    (least, most), easier, harder, at = band(task.verdict), -1, len(ladder.rungs), ladder.start
    leads = dict[int, float]()
    while harder - easier > 1:
        seen[at] = result = _played(task, at, _GLANCE, workers)
        leads[at] = log_odds(result.win, result.trials)[0] - math.log(target / (1 - target))
        if abs(result.win - target) < (most - least) / 4:
            return {at: result}
        easier, harder = (at, harder) if result.win > target else (easier, at)
        if easier in seen and harder in seen:
            step = (harder - easier) * leads[at] / max(leads[easier] - leads[harder], 1e-9)
        else:
            # Far from the aim the odds stop moving, so each step that falls short is followed by a longer.
            stride = min(max(abs(leads[at]), 0.5), _LONGEST_STRIDE) * ladder.steps * (1 + len(seen)) / 2
            step = stride if result.win > target else -stride
        at = min(max(at + round(step), easier + 1), harder - 1)
    ends = sorted(seen.keys() & {easier, harder}, key=lambda each: (abs(seen[each].win - target), each))
    return {each: seen[each] for each in ends}


def _played(task: FitTask, at: int, trials: int, workers: int | None) -> FightResult:
    encounter = checked_encounter(staged(task.stage, task.ladder.kind, task.ladder.rungs[at]))
    # How many runs a ladder takes is not known ahead, so they do not move the share that is done.
    with portion(0, 0):
        return FightTask(encounter, min(trials, task.trials), task.seed, task.engine).result(workers)


def _judged(task: FitTask, at: int, result: FightResult) -> Fit:
    win, (least, most) = float(result.win), band(task.verdict)
    luck = min(2 * math.sqrt(win * (1 - win) / result.trials), (most - least) / 4)
    fits = least + luck * (least > 0) <= win <= most - luck * (most < 1) and result.stalemate <= STALLS
    rung, miss = merged(task.ladder.rungs[at]), abs(win - aim(task.verdict))
    return Fit(task.ladder.kind, rung, miss, fits, max(math.ceil(result.mean_rounds - DRAGS), 0))


def best_fit(task: FitTask, workers: int | None) -> Fit | None:
    """None if, at the strength that it needs, some hero cannot touch one of the lineup."""
    touching, (least, most), found = Touching(task.stage), band(task.verdict), list[Fit]()
    near, lowered = _nearest(task, workers), 0
    while task.may_lower and lowered < _MOST_LOWERED:
        # Foes who hit harder and fall sooner give the same chance in fewer rounds.
        at, result = next(iter(near.items()))
        if result.mean_rounds <= DRAGS - 1:
            break
        more = math.ceil(math.log(result.mean_rounds / (DRAGS - 2)) / _SHORTER)
        lowered, before = min(lowered + more, _MOST_LOWERED), lowered
        task = task._replace(ladder=task.ladder.with_lower_defenses(lowered, at, lowered - before))
        near = _nearest(task, workers)
    for at, result in near.items():
        if any(touching.helpless(group.fighter()) for group in task.ladder.rungs[at]):
            continue
        if (result.win.low or 0) <= most and (result.win.high or 1) >= least and result.trials < task.trials:
            result = _played(task, at, _LOOK, workers)
        found.append(_judged(task, at, result))
        if found[-1].fits:
            return found[-1]
    return min(found, key=lambda each: each.miss, default=None)
