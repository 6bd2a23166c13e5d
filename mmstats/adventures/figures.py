"""An adventure's totals as chances and tables."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.adventures.playing import STATES, Totals
from mmstats.characters.adventures import Adventure
from mmstats.characters.scenes import RESULTS, USUAL_ENDINGS
from mmstats.display import plural
from mmstats.fights.outcomes import FightResult, fight
from mmstats.frames import Frame
from mmstats.results import Result
from mmstats.sampling.estimates import Chance, chances

if TYPE_CHECKING:
    from pandas import DataFrame

_FRESH = 20_000


class AdventureFigures(Result):
    """The part of an adventure's result that its verdict and its charts are made from."""

    adventure: Adventure
    win: Chance
    completed: Chance
    _totals: Totals
    _workers: int | None

    @cached_property
    def fresh(self) -> dict[str, FightResult]:
        run: dict[str, Any] = {
            "trials": min(self.trials, _FRESH),
            "seed": self.seed,
            "workers": self._workers,
        }
        scenes = zip(self.adventure.names, self.adventure._staged, strict=True)
        return {name: fight(each, **run) for name, each in scenes}

    def _trial_words(self) -> str:
        return plural(self.trials, "adventure")

    def _method(self, rolled: bool = True) -> str:
        tactics, rules = (
            dict(zip(self.adventure.names, words, strict=True))
            for words in (
                [each._tactics_words() for each in self.adventure._staged],
                [
                    f"house rules: {each.rules}" if each.rules.changes() else "book rules"
                    for each in self.adventure._staged
                ],
            )
        )
        return f"Tactics: {_by_scene(tactics)}. {self._trial_words()}, seed {self.seed}; {_by_scene(rules)}."

    def _endings_of(self, place: int) -> list[tuple[str, str, int]]:
        """The name, the result and the count of each: the scene's own, and then the usual three."""
        own = [(each.name, each.result) for each in self.adventure._staged[place].endings]
        pairs = [*zip(USUAL_ENDINGS, RESULTS, strict=True), *own]
        counted = [
            (*pair, int(count)) for pair, count in zip(pairs, self._totals.endings[place], strict=False)
        ]
        return counted[len(RESULTS) :] + counted[: len(RESULTS)]

    @property
    def _reached(self) -> Any:
        return self._totals.endings.sum(axis=1)

    @property
    def _won(self) -> Any:
        by_scene = map(self._endings_of, range(len(self.adventure.scenes)))
        return np.array([sum(count for _, result, count in each if result == "win") for each in by_scene])

    @property
    def _ended(self) -> Any:
        return (self._reached - self._won) * [each.must_win for each in self.adventure.scenes]

    def _if_reached(self, counts: Any) -> Any:
        """The scene is the first axis."""
        return (counts.T / np.where(self._reached, self._reached, math.nan)).T

    @property
    def _frame(self) -> Frame:
        won = chances(self._won, self.trials)
        states = dict(zip(STATES, self._if_reached(self._totals.states.sum(axis=2)).T, strict=True))
        columns = {
            "reached": self._reached / self.trials,
            "won": won.simulated,
            "low": won.low,
            "high": won.high,
            "ends_here": self._ended / self.trials,
            "won_if_reached": self._if_reached(self._won),
            "won_if_fresh": [float(each.win) for each in self.fresh.values()],
        }
        return Frame(columns | states, {"scene": self.adventure.names})

    @property
    def _party(self) -> Frame:
        scenes, first = self.adventure.names, self.adventure._staged[0]
        heroes, means = first.names[: len(first.heroes)], self._if_reached(self._totals.states)
        index = {"scene": [name for name in scenes for _ in heroes], "hero": heroes * len(scenes)}
        return Frame({name: means[:, at].ravel() for at, name in enumerate(STATES)}, index)

    @property
    def _endings(self) -> Frame:
        rows = [
            {"scene": scene, "ending": name, "result": result}
            | dict(zip(("simulated", "low", "high"), map(float, chances(count, self.trials)), strict=False))
            for place, scene in enumerate(self.adventure.names)
            for name, result, count in self._endings_of(place)
        ]
        return Frame.of_records(rows, index=["scene", "ending"])

    @property
    def table(self) -> "DataFrame":
        """For each scene: the chances that it is `reached`, that it is `won` (from `low` to `high`), and that
        the adventure `ends_here`; `won_if_reached` and `won_if_fresh`; and the `party` added up."""
        return self._frame.to_pandas()

    @property
    def party(self) -> "DataFrame":
        """Each hero on entering each scene, where that is reached: the chances of being `out` and
        `staggered`, and its mean `bruises`, `fatigue`, `hero_points` and `luck`."""
        return self._party.to_pandas()

    @property
    def endings(self) -> "DataFrame":
        """The chance that an adventure has each ending of each scene, from `low` to `high`."""
        return self._endings.to_pandas()


def _by_scene(words: dict[str, str]) -> str:
    kinds = set(words.values())
    return kinds.pop() if len(kinds) == 1 else "; ".join(f"in {name}, {each}" for name, each in words.items())
