"""The search behind `design`: for each kind of option, the least change that meets an aim.

A Gaussian process over the settings played so far says which are likely to land. Those are played
briefly, all on the same dice, and again for longer only while they stay likely.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.fights.batches import FightTask
from mmstats.fights.outcomes import FightResult
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import tracked
from mmstats.sampling.estimates import log_odds
from mmstats.tools.knobs import AS_GIVEN, KINDS, SEVERAL, Knobs, Setting

WIN_SLACK, ROUNDS_SLACK, EARLY_ROUNDS, ENOUGH_OPTIONS = 0.03, 1.0, 2, 3
_PASSES, _LATER_PASSES, _AT_ONCE, _HOPS, _MOST_BUILT = 16, 10, 2, 3, 200
_SHARES = (32, 8, 2)
"""A setting is played for `trials` divided by each of these in turn."""
_MOST_EFFORT, _SETTING_UP = 42, 400
"""The search stops after the work of so many of its longest runs. Setting one up counts as so many fights."""
_FIELD_EFFORT = 2.5
"""A fight on a field counts as so many."""
_MARGIN = 0.6
"""The search keeps to this share of the slack, so that what it finds lands on other dice too."""
_THRIFT = 0.9
"""How much log chance of landing the search gives up for a change that is smaller by a PL."""
_WORTH_A_TRY, _HOPELESS = math.log(0.12), math.log(2e-3)
_SPREADS = (1.0, 0.2, 0.7)
"""How far a PL moves each figure, on the scale on which that is modelled."""


def early_out(fight: FightResult) -> float:
    """The chance of falling in the first rounds, for the hero whose chance is highest."""
    falls = fight._counts.fighters["first_falls"][: len(fight.encounter.heroes), : EARLY_ROUNDS + 1]
    return float(falls.sum(axis=1).max() / fight.trials)


class Figures(NamedTuple):
    win: float
    rounds: float
    early_out: float
    trials: int

    @classmethod
    def of(cls, fight: FightResult) -> "Figures":
        return cls(float(fight.win), float(fight.mean_rounds), early_out(fight), fight.trials)

    def modelled(self) -> list[tuple[float, float]]:
        """Each on a scale on which knobs add up, with its sampling variance."""
        length = (math.log(max(self.rounds, 1)), 0.25 / self.trials)
        return [log_odds(self.win, self.trials), length, log_odds(self.early_out, self.trials)]


class Aim(NamedTuple):
    win: float
    rounds: float | None
    early_out: float | None

    def misses(self, found: Figures, margin: float = 1) -> list[float]:
        """How far each figure is from its aim, where up to 1 is near enough."""
        limit = math.inf if self.early_out is None else self.early_out * (3 + margin) / 4
        return [
            abs(found.win - self.win) / (WIN_SLACK * margin),
            0 if self.rounds is None else abs(found.rounds - self.rounds) / (ROUNDS_SLACK * (3 + margin) / 4),
            0 if found.early_out <= limit else 1 + (found.early_out - limit) / WIN_SLACK,
        ]

    def miss(self, found: Figures, margin: float = 1) -> float:
        return round(max(self.misses(found, margin)), 9)

    def windows(self) -> dict[int, tuple[float, float]]:
        """What the search accepts of each figure that has an aim, as `Figures.modelled` has it."""

        def odds(chance: float) -> float:
            return -99 if chance <= 0 else 99 if chance >= 1 else math.log(chance / (1 - chance))

        found = {0: (odds(self.win - WIN_SLACK * _MARGIN), odds(self.win + WIN_SLACK * _MARGIN))}
        if self.rounds is not None:
            slack = ROUNDS_SLACK * (3 + _MARGIN) / 4
            found[1] = (math.log(self.rounds - slack), math.log(self.rounds + slack))
        if self.early_out is not None:
            found[2] = (-99, odds(max(self.early_out * (3 + _MARGIN) / 4, 1e-3)))
        return found


def _figures(task: FightTask, workers: int | None) -> Figures:
    return Figures.of(task.result(workers))


def _product(left: Any, right: Any) -> Any:
    """Without BLAS, whose threads would keep spinning on the cores that the fights need."""
    return np.einsum("ij,jk->ik", left, right)


def _alike(some: Any, others: Any) -> Any:
    """The covariance of two lists of settings: a trend, a smooth departure from it, and a rough one."""
    dots = _product(some, others.T)
    apart = np.maximum((some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * dots, 0)
    return 9 + dots + np.exp(-apart / 12) + 0.05 * np.exp(-apart / 0.5)


def _log_within(low: float, high: float, mean: Any, spread: Any) -> Any:
    """Of the chance of lying between two bounds. A logistic curve stands in for the normal one."""
    above, below = (1.7 * (bound - mean) / spread for bound in (low, high))
    return np.log(-np.expm1(above - below)) - np.logaddexp(0, above) - np.logaddexp(0, -below)


class Search:
    def __init__(self, knobs: Knobs, aim: Aim, pool: Pool, trials: int, seed: int) -> None:
        self.knobs, self.aim, self.pool, self.seed = knobs, aim, pool, seed
        self.lengths = sorted({max(trials // share, 1) for share in _SHARES})
        self.seen, self.versions = dict[Setting, Figures](), dict[Setting, Encounter | None]()
        self._kind, self._size = cache(knobs.kind), cache(knobs.size)
        self.effort = 0.0
        self.scales = [{value: k.scale(value) - k.scale(k.start) for value in k.values} for k in knobs.all]

    def run(self) -> dict[str, Setting]:
        """The best setting of each kind, which is the nearest where none lands."""
        for _ in tracked(self._passes(), 1 + _PASSES + _LATER_PASSES, "Designing"):
            pass
        found = {kind: self._best(kind) for kind in (AS_GIVEN, *KINDS, SEVERAL)}
        return {kind: setting for kind, setting in found.items() if setting is not None}

    def _passes(self) -> Iterator[None]:
        kinds = [kind for kind in KINDS if any(k.kind == kind for k in self.knobs.all)]
        self._play([self.knobs.start, *self._openers()])
        yield
        for done in range(_PASSES + _LATER_PASSES):
            if done == _PASSES // 2 and self._mild() < ENOUGH_OPTIONS:
                # A little of several kinds can be milder than much of one.
                kinds = [*kinds, SEVERAL]
            if done == _PASSES:
                # The rest of the effort is for an aim that few kinds have met.
                lacking = [kind for kind in kinds if kind != SEVERAL and not self._landed(kind)]
                landed = sum(bool(self._landed(kind)) for kind in KINDS)
                kinds = lacking * (landed <= ENOUGH_OPTIONS) + [SEVERAL] * (self._mild() <= ENOUGH_OPTIONS)
            if self.effort < _MOST_EFFORT * (self.lengths[-1] + _SETTING_UP):
                self._play([each for kind in kinds for each in self._next(kind, done)])
            yield

    def _mild(self) -> int:
        """How many kinds have landed with no harsh trade-off."""
        return sum(any(not self.knobs.excess(each) for each in self._landed(kind)) for kind in KINDS)

    def _openers(self) -> Iterator[Setting]:
        """A step or two each way on every knob, to learn which way it works."""
        for at, knob in enumerate(self.knobs.all):
            place, stride = knob.values.index(knob.start), max(round(1 / knob.size), 1)
            for step in (-stride, stride, *(-3, 3) * (knob.name == "pl")):
                value = knob.values[min(max(place + step, 0), len(knob.values) - 1)]
                yield (*self.knobs.start[:at], value, *self.knobs.start[at + 1 :])

    def version(self, setting: Setting) -> Encounter | None:
        if setting not in self.versions:
            self.versions[setting] = self.knobs.version(setting)
        return self.versions[setting]

    def _played(self, setting: Setting) -> int:
        return self.seen[setting].trials if setting in self.seen else 0

    def _play(self, settings: Sequence[Setting]) -> None:
        tasks = {
            each: FightTask.of(version, next(n for n in self.lengths if n > self._played(each)), self.seed)
            for each in settings
            if (version := self.version(each)) is not None
        }
        for task in tasks.values():
            self.effort += (
                task.trials * (1 if task.encounter.distance is None else _FIELD_EFFORT) + _SETTING_UP
            )
        self.seen |= zip(tasks, self.pool.map(_figures, list(tasks.values()), "Designing"), strict=True)

    def _of_kind(self, kind: str) -> list[Setting]:
        return [each for each in self.seen if self._kind(each) == kind]

    def _landed(self, kind: str) -> list[Setting]:
        return [
            each
            for each in self._of_kind(kind)
            if self._played(each) == self.lengths[-1] and self.aim.miss(self.seen[each], _MARGIN) <= 1
        ]

    def _best(self, kind: str) -> Setting | None:
        if landed := self._landed(kind):
            return min(landed, key=self._size)

        def doubted(setting: Setting) -> tuple[float, float]:
            found = self.seen[setting]
            return self.aim.miss(found) + 0.5 / math.sqrt(found.trials) / WIN_SLACK, self._size(setting)

        return min(self._of_kind(kind), key=doubted, default=None)

    def _around(self, kind: str, centres: Iterable[Setting]) -> set[Setting]:
        """Those of this kind that differ from a centre in a knob or two."""
        free, found = self.knobs.free(kind), set[Setting]()
        for centre in centres:
            for turned in (*combinations(free, 1), *combinations(free, 2)):
                ranges: list[Sequence[int]] = [(value,) for value in centre]
                for at in turned:
                    values = self.knobs.all[at].values
                    place, reach = values.index(centre[at]), 2 if len(turned) > 1 else len(values)
                    ranges[at] = values[max(place - reach, 0) : place + reach + 1]
                found.update(product(*ranges))
        return {each for each in found if self._kind(each) == kind}

    def _next(self, kind: str, done: int) -> list[Setting]:
        fixed = set(range(len(self.knobs.all))).difference(self.knobs.free(kind))
        known = [each for each in self.seen if all(each[at] == self.knobs.start[at] for at in fixed)]
        to_beat, own = min(map(self._size, self._landed(kind)), default=math.inf), self._of_kind(kind)
        # Towards the end, a kind that has nothing yet takes whatever is surest.
        thrift = _THRIFT / 4 if to_beat == math.inf and done > _PASSES // 2 else _THRIFT
        floor = _WORTH_A_TRY if to_beat < math.inf else _HOPELESS if done > _PASSES // 2 else -math.inf
        likely, model = dict[Setting, float](), self._model(known)
        ranked, centres = list[Setting](), [self.knobs.start, *filter(None, [self._best(kind)]), *own[-1:]]
        if kind == SEVERAL and not own:
            centres += [each for other in KINDS if (each := self._best(other)) in known and each]
        for _ in range(_HOPS):
            fresh = sorted(
                each
                for each in self._around(kind, centres).union(own).difference(likely)
                if self._size(each) < to_beat - 1e-9 and self._played(each) < self.lengths[-1]
            )
            likely |= zip(fresh, model(fresh) if fresh else [], strict=True)
            ranked = sorted(likely, key=lambda each: round(thrift * self._size(each) - likely[each], 6))
            centres = ranked[:1]
        chosen = list[Setting]()
        for each in ranked[:_MOST_BUILT]:
            if likely[each] < (_WORTH_A_TRY if each in self.seen else floor) or self.version(each) is None:
                continue
            chosen.append(each)
            if len(chosen) == _AT_ONCE or self._played(each) > self.lengths[0]:
                break
        return chosen

    def _points(self, settings: Sequence[Setting]) -> Any:
        return np.array([[scale[n] for scale, n in zip(self.scales, each, strict=True)] for each in settings])

    def _model(self, known: Sequence[Setting]) -> Callable[[Sequence[Setting]], list[float]]:
        """From settings to the log chance that each lands."""
        old, figures = self._points(known), np.array([self.seen[each].modelled() for each in known])
        windows, among = self.aim.windows(), _alike(old, old)
        inverses = {
            at: np.linalg.inv(among + np.diag(figures[:, at, 1] / _SPREADS[at] ** 2 + 1e-4)) for at in windows
        }

        def log_chances(settings: Sequence[Setting]) -> list[float]:
            new = self._points(settings)
            across, total = _alike(new, old), np.zeros(len(new))
            prior = _alike(*[np.zeros((1, 1))] * 2)[0, 0] + (new**2).sum(axis=1)
            for at, (low, high) in windows.items():
                values, weights = figures[:, at, 0], _product(across, inverses[at])
                mean = values.mean() + (weights * (values - values.mean())).sum(axis=1)
                variance = np.maximum(prior - (weights * across).sum(axis=1), 1e-4)
                total += _log_within(low, high, mean, _SPREADS[at] * np.sqrt(variance))
            return list(map(float, total))

        return log_chances
