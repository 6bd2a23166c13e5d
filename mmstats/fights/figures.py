"""A run's tallies as chances, means and tables."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.combat.state.codes import END_STATES, ROUND_LIMIT, USUAL
from mmstats.display import Table, decimal, percent, plural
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
    _counts: "Counts"
    _duel: "Duel | None"

    def __init__(self, encounter: Encounter, seed: int, counts: "Counts", duel: "Duel | None") -> None:
        trials, tally = counts.trials, counts.tally
        exact = duel.rounds.sum(axis=1).clip(0, 1) if duel else [0, 0, 1] if counts.hopeless else math.nan
        endings = chances(counts.endings, trials, exact)
        rounds = duel.rounds.sum(axis=0) @ np.arange(ROUND_LIMIT + 1) if duel else math.nan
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
            inputs={"encounter": encounter},
        )

    @cached_property
    def _omissions(self) -> list[not_modelled.Omission]:
        return list(not_modelled.omissions(self.encounter))

    @property
    def tactics(self) -> str:
        return self.encounter._tactics_words()

    def _method(self, rolled: bool = True) -> str:
        return f"Tactics: {self.tactics}. " + super()._method()

    def _trial_words(self) -> str:
        return plural(self.trials, "fight")

    def _require_fights(self) -> None:
        if not self.trials:
            raise InputError("trials=0 gives only the chances and the length. Play some fights for the rest.")

    def _shares(self, counts: Any) -> Any:
        self._require_fights()
        return counts / self.trials

    @property
    def _frame(self) -> Frame:
        own, encounter = self._counts.fighters, self.encounter
        fell = own["first_falls"].sum(axis=1)
        ends, interval = self._shares(own["ends"]), chances(fell, self.trials)
        when = own["first_falls"] @ np.arange(ROUND_LIMIT + 1) / np.where(fell, fell, math.nan)
        columns = {
            "side": [SIDE_NAMES[encounter._side_of(place)] for place in range(len(own))],
            "falls": interval.simulated,
            "low": interval.low,
            "high": interval.high,
            "fall_round": when,
            **dict(zip(END_STATES, ends.T, strict=True)),
            "bruises": self._shares(own["bruises"]),
            "foes_dropped": self._shares(own["foes_dropped"]),
            "hero_points_spent": self._shares(own["points_spent"]),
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
        down = self._shares(self._counts.fighters["downs"].cumsum(axis=1))
        return self._by_round(1 - down, self.encounter.names)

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
    def _endings(self) -> Frame:
        self._require_fights()
        own = self.encounter.endings
        order = [*range(USUAL, USUAL + len(own)), *range(USUAL)]
        found = chances(self._ending_rounds.sum(axis=1)[order], self.trials)
        columns = {"result": [*(each.result for each in own), *ENDINGS]}
        columns |= {name: getattr(found, name) for name in ("simulated", "low", "high")}
        return Frame(columns, {"ending": [*(each.name for each in own), *USUAL_ENDINGS]})

    @property
    def _casualties(self) -> Frame:
        self._require_fights()
        counts = self._counts.tally["heroes_fallen"][: len(self.encounter.heroes) + 1]
        return Frame(chances(counts, self.trials)._asdict(), {"heroes_fallen": range(len(counts))})

    @property
    def table(self) -> "DataFrame":
        """For each fighter: the chance that it `falls`, from `low` to `high`; the mean `fall_round`;
        the chance of each end state; and the mean `bruises`, `foes_dropped` and `hero_points_spent`."""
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
        """The chance of each ending, from `low` to `high`: the scene's own, and then the usual three."""
        return self._endings.to_pandas()

    @property
    def casualties(self) -> "DataFrame":
        """The chance that exactly so many heroes fall."""
        return self._casualties.to_pandas()


def fighters_block(fighters: Frame) -> Table:
    """The table of fighters as it is printed."""

    def share(value: float) -> str:
        return percent(value, 1, sampled=True)

    rows = [
        [
            row["fighter"],
            row["side"],
            share(row["falls"]),
            decimal(row["fall_round"], 1),
            *(share(row[state]) for state in END_STATES[:3]),
            share(row[END_STATES[3]] + row[END_STATES[4]]),
            decimal(row["foes_dropped"]),
        ]
        for row in fighters.records()
    ]
    ends = ["ends unhurt", *END_STATES[1:3], "out"]
    return Table(["fighter", "side", "falls", "in round", *ends, "foes dropped"], rows, 2)
