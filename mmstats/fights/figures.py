"""A run's tallies as chances, means and tables."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.characters.switches import switch_words
from mmstats.combat.state.codes import END_STATES, ROUND_LIMIT, STALEMATE, USUAL
from mmstats.display import plural
from mmstats.errors import InputError
from mmstats.fights import not_modelled
from mmstats.fights.events import ENDINGS
from mmstats.formulas import SIDE_NAMES
from mmstats.frames import Frame
from mmstats.results import Result
from mmstats.sampling.estimates import Chance, Estimate, chances, mean_from_sums, mean_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from mmstats.combat.playing import Counts
    from mmstats.exact.duels import Duel


def mean_round(counts: Any) -> Any:
    """For each row of counts by round; NaN where there are none."""
    total = counts.sum(axis=1)
    return counts @ np.arange(ROUND_LIMIT + 1) / np.where(total, total, math.nan)


def _timed(counts: Any, trials: int) -> dict[str, Any]:
    found = chances(counts.sum(axis=1), trials)
    columns = {name: getattr(found, name) for name in ("simulated", "low", "high")}
    return columns | {"mean_round": mean_round(counts)}


class FightFigures(Result):
    """The part of a fight's result that its verdict and its charts are made from."""

    encounter: Encounter
    win: Chance
    loss: Chance
    stalemate: Chance
    mean_rounds: Estimate
    mean_turns: Estimate
    any_hero_falls: Chance
    heroes_fallen: Estimate
    hero_points_spent: Estimate
    bystanders_fallen: Estimate
    gm_rerolls_used: Estimate
    _counts: "Counts"
    _duel: "Duel | None"

    def __init__(self, encounter: Encounter, seed: int, counts: "Counts", duel: "Duel | None") -> None:
        trials, tally = counts.trials, counts.tally
        exact = duel.rounds.sum(axis=1).clip(0, 1) if duel else [0, 0, 1] if counts.hopeless else math.nan
        endings = chances(counts.endings, trials, exact)
        rounds = duel.rounds.sum(axis=0) @ np.arange(ROUND_LIMIT + 1) if duel else math.nan
        fallen = tally["bystanders_fallen"] if encounter.bystanders else np.array([trials])
        rerolls = tally["gm_rerolls"]
        self._set(
            encounter=encounter, rules=encounter.rules, trials=trials, seed=seed, _counts=counts, _duel=duel
        )
        self._set(
            **{name: Chance(*endings.at(at)) for at, name in enumerate(ENDINGS)},
            mean_rounds=Estimate(*mean_of(tally["rounds"].sum(axis=0), rounds)),
            mean_turns=Estimate(
                *mean_from_sums(
                    tally["turns"], tally["turns_squared"], trials, duel.turns if duel else math.nan
                )
            ),
            any_hero_falls=Chance(*chances(trials - tally["heroes_fallen"][0], trials)),
            heroes_fallen=Estimate(*mean_of(tally["heroes_fallen"])),
            hero_points_spent=Estimate(
                *mean_from_sums(tally["points_spent"], tally["points_squared"], trials)
            ),
            bystanders_fallen=Estimate(*mean_of(fallen)),
            # Only their sum is kept, so the interval is that of all or none, which is the widest.
            gm_rerolls_used=Estimate(*mean_from_sums(rerolls, rerolls * encounter.gm_rerolls, trials)),
            inputs={"encounter": encounter},
        )

    @cached_property
    def _omissions(self) -> list[not_modelled.Omission]:
        return list(not_modelled.omissions(self.encounter))

    @property
    def tactics(self) -> str:
        return self.encounter._tactics_words()

    def _method(self, rolled: bool = True) -> str:
        switches = f"Switches: {switch_words(self.encounter.switches)}. " * bool(self.encounter.switches)
        return f"Tactics: {self.tactics}. {switches}" + super()._method()

    def _trial_words(self) -> str:
        return plural(self.trials, "fight")

    def _require_fights(self) -> None:
        if not self.trials:
            raise InputError("trials=0 gives only the chances and the length. Play some fights for the rest.")

    def _shares(self, counts: Any) -> Any:
        self._require_fights()
        return counts / self.trials

    @property
    def _present(self) -> Any:
        """For each fighter and round, in how many fights it has come by then."""
        early = np.array([[each.arrives is None] for each in self.encounter.fighters])
        return self._counts.fighters["arrivals"].cumsum(axis=1) + self.trials * early

    @property
    def _frame(self) -> Frame:
        own, encounter = self._counts.fighters, self.encounter
        fell = own["first_falls"].sum(axis=1)
        arrived, ends, bruises = self._present[:, -1], own["ends"].copy(), own["bruises"].copy()
        # The kernel counts whoever never came in the state in which it would have come.
        for place in np.flatnonzero(absent := self.trials - arrived):
            fighter = encounter.fighters[place]
            ends[place, 2 if fighter.staggered else 1 * (fighter.bruises > 0)] -= absent[place]
            bruises[place] -= fighter.bruises * absent[place]
        ends, interval = self._shares(ends), chances(fell, self.trials)
        columns = {
            "side": [SIDE_NAMES[encounter._side_of(place)] for place in range(len(own))],
            "falls": interval.simulated,
            "low": interval.low,
            "high": interval.high,
            "fall_round": mean_round(own["first_falls"]),
            **dict(zip(END_STATES, ends.T, strict=True)),
            "bruises": self._shares(bruises),
            "foes_dropped": self._shares(own["foes_dropped"]),
            "hero_points_spent": self._shares(own["points_spent"]),
            "arrives": self._shares(arrived),
            "flees": self._shares(own["flights"].sum(axis=1)),
        }
        return Frame(columns, {"fighter": encounter.names})

    def _by_round(self, shares: Any, names: Sequence[str]) -> Frame:
        ended = self._counts.tally["rounds"] if self.trials or not self._duel else self._duel.rounds > 1e-9
        last = np.flatnonzero(ended.any(axis=0))[-1]
        return Frame(dict(zip(names, shares[:, 1 : last + 1], strict=True)), {"round": range(1, last + 1)})

    @property
    def _rounds(self) -> Frame:
        if self._duel and not self.trials:
            return self._by_round(self._duel.rounds, ENDINGS)
        return self._by_round(self._shares(self._counts.tally["rounds"]), ENDINGS)

    @property
    def _standing(self) -> Frame:
        own = self._counts.fighters
        gone = (own["downs"] + own["flights"]).cumsum(axis=1)
        return self._by_round(self._shares(self._present - gone), self.encounter.names)

    @property
    def _ending_rounds(self) -> Any:
        """How many fights had each ending, by round: the usual three, and then the scene's own."""
        tally = self._counts.tally
        return (
            tally["endings"][: USUAL + len(self.encounter.endings)]
            if self.encounter._is_scene
            else tally["rounds"]
        )

    @property
    def _undecided(self) -> Chance:
        """The stalemates that no ending of the scene's own brought about."""
        if not any(each.result == "stalemate" for each in self.encounter.endings):
            return self.stalemate
        return Chance(*chances(self._ending_rounds[STALEMATE].sum(), self.trials))

    @property
    def _ending_names(self) -> list[str]:
        """In the order of results, where the scene's own come first."""
        return [*(each.name for each in self.encounter.endings), *USUAL_ENDINGS]

    @property
    def _endings(self) -> Frame:
        self._require_fights()
        columns = {"result": [*(each.result for each in self.encounter.endings), *ENDINGS]}
        counts = np.roll(self._ending_rounds, -USUAL, axis=0)
        return Frame(columns | _timed(counts, self.trials), {"ending": self._ending_names})

    @property
    def _endings_by_round(self) -> Frame:
        return self._by_round(self._shares(np.roll(self._ending_rounds, -USUAL, axis=0)), self._ending_names)

    @property
    def _tasks(self) -> Frame:
        self._require_fights()
        names = [each.name for each in self.encounter.tasks]
        return Frame(_timed(self._counts.tally["tasks_done"][: len(names)], self.trials), {"task": names})

    @property
    def _casualties(self) -> Frame:
        self._require_fights()
        counts = self._counts.tally["heroes_fallen"][: len(self.encounter.heroes) + 1]
        return Frame(chances(counts, self.trials)._asdict(), {"heroes_fallen": range(len(counts))})

    @property
    def table(self) -> "DataFrame":
        """For each fighter: the chance that it `falls`, from `low` to `high`; the mean `fall_round`;
        the chance of each end state; the mean `bruises`, `foes_dropped` and `hero_points_spent`; and the
        chances that it `arrives` and `flees`. The end states add up to `arrives`."""
        return self._frame.to_pandas()

    @property
    def rounds(self) -> "DataFrame":
        """The chance that the fight ends in each round, by a win, a loss or a stalemate."""
        return self._rounds.to_pandas()

    @property
    def standing(self) -> "DataFrame":
        """The chance that each fighter stands after each round. A fight that is over stays as it ended."""
        return self._standing.to_pandas()

    @property
    def endings(self) -> "DataFrame":
        """The chance of each ending, and its `mean_round`: the scene's own, and then the usual three."""
        return self._endings.to_pandas()

    @property
    def tasks(self) -> "DataFrame":
        """The chance that each task is done, from `low` to `high`, and in which `mean_round`."""
        return self._tasks.to_pandas()

    @property
    def casualties(self) -> "DataFrame":
        """The chance that exactly so many heroes fall."""
        return self._casualties.to_pandas()
