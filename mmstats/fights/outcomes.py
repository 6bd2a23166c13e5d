"""Playing an encounter many times: who wins, how long it takes, and what it costs."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.combat.records import END_STATES, ROUND_LIMIT
from mmstats.display import Block, Bullets, Heading, Table, decimal, percent, plural
from mmstats.errors import InputError, quoted, whole
from mmstats.fights import flight, not_modelled, verdicts
from mmstats.fights.precision import counts_within
from mmstats.fights.replays import Replay as Replay
from mmstats.parallel.workers import checked_workers
from mmstats.results import Chart, Result, side_by_side
from mmstats.sampling.estimates import Chance, Estimate, chances, mean_from_sums, mean_of
from mmstats.sampling.runs import checked_seed, checked_trials

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from mmstats.combat.arenas import Layout
    from mmstats.combat.playing import Counts
    from mmstats.exact.duels import Duel

FIGHT_TRIALS = 100_000
ENDINGS = ("win", "loss", "stalemate")
MEASURES = {
    "win": "heroes win",
    "loss": "villains win",
    "stalemate": "stalemate",
    "mean_rounds": "rounds",
    "mean_turns": "turns",
    "any_hero_falls": "a hero falls",
    "heroes_fallen": "heroes who fall",
    "hero_points_spent": "hero points spent",
}
_ASIDE = 20_000
"""The most fights that are played for the chance with flyers placed the other way."""
_FINEST = 1e-5


class FightResult(Result):
    """What came of an encounter. `table` has a row for each fighter.

    Attributes:
        win, loss, stalemate: Chances, for the heroes. `exact` is known for a duel of plain Damage.
        mean_rounds, mean_turns: The length; turns count both sides. A stalemate counts as 100 rounds.
        any_hero_falls, heroes_fallen: A hero who falls counts, even if healed afterwards.
        hero_points_spent: By all the heroes together.
        verdict: A word from "trivial" to "overwhelming", or "stalemate". It ends in "(uncertain)"
            if a trait that is not modelled could decide the fight.
        advice: The verdict in sentences, with what to do about it.
        warnings: What might spoil the evening.
        not_modelled: Each fighter's traits that the figures leave out.
    """

    encounter: Encounter
    win: Chance
    loss: Chance
    stalemate: Chance
    mean_rounds: Estimate
    mean_turns: Estimate
    any_hero_falls: Chance
    heroes_fallen: Estimate
    hero_points_spent: Estimate
    assumptions = not_modelled.ASSUMPTIONS
    _counts: "Counts"
    _duel: "Duel | None"
    _can_harm: Any
    _harms: Any
    _workers: int | None = None

    def __init__(
        self, encounter: Encounter, seed: int, counts: "Counts", duel: "Duel | None", layout: "Layout"
    ) -> None:
        trials, tally = counts.trials, counts.tally
        exact = duel.rounds.sum(axis=1).clip(0, 1) if duel else [0, 0, 1] if layout.hopeless else math.nan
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
            _can_harm=layout.worth.any(axis=1),
            _harms=layout.worth > 0,
        )

    @cached_property
    def _omissions(self) -> list[not_modelled.Omission]:
        return list(not_modelled.omissions(self.encounter))

    @property
    def verdict(self) -> str:
        uncertain = any(each.decisive for each in self._omissions)
        return verdicts.verdict_word(self.win, self.stalemate) + " (uncertain)" * uncertain

    @property
    def advice(self) -> str:
        return verdicts.advice(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(verdicts.warnings(self))

    @property
    def not_modelled(self) -> tuple[str, ...]:
        return tuple(verdicts.by_trait((each.fighter, each.trait) for each in self._omissions))

    @property
    def tactics(self) -> str:
        return self.encounter._tactics_words()

    @cached_property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return (*self._flight_notes(), *verdicts.notes(self.encounter))

    @cached_property
    def _flyers(self) -> list[int]:
        return flight.flyers(self.encounter)

    def _win_with_flyers(self, aloft: bool) -> Chance | None:
        from mmstats.exact.duels import solve

        if not self._flyers:
            return None
        if all(self.encounter.fighters[place].aloft == aloft for place in self._flyers):
            return self.win
        moved = flight.placed(self.encounter, aloft)
        if not (self.trials or solve(moved)):
            return None
        return fight(moved, trials=min(self.trials, _ASIDE), seed=self.seed, workers=self._workers).win

    @cached_property
    def win_aloft(self) -> Chance | None:
        """The chance if every flyer stays out of reach; None if nobody could. Played when first read."""
        return self._win_with_flyers(True)

    @cached_property
    def win_grounded(self) -> Chance | None:
        """The chance if no flyer stays out of reach; None if nobody could."""
        return self._win_with_flyers(False)

    def _flight_notes(self) -> list[str]:
        if not self._flyers:
            return []
        names = self.encounter.names
        who = verdicts._some([names[place] for place in self._flyers])
        if self.win_aloft is None or self.win_grounded is None:
            return [f"It may matter whether {who} can stay aloft. Play some fights for both chances."]
        return [
            f"With {who} aloft the heroes win {self.win_aloft}, and with nobody aloft {self.win_grounded}."
        ]

    def _shares(self, counts: Any) -> Any:
        if not self.trials:
            raise InputError("trials=0 gives only the chances and the length. Play some fights for the rest.")
        return counts / self.trials

    @property
    def table(self) -> "DataFrame":
        """For each fighter: the chance that it `falls`, from `low` to `high`; the mean `fall_round`;
        the chance of each end state; and the mean `bruises`, `foes_dropped` and `hero_points_spent`."""
        import pandas as pd

        own, encounter = self._counts.fighters, self.encounter
        fell = own["first_falls"].sum(axis=1)
        ends, interval = self._shares(own["ends"]), chances(fell, self.trials)
        when = own["first_falls"] @ np.arange(ROUND_LIMIT + 1) / np.where(fell, fell, math.nan)
        columns = {
            "side": [SIDES[encounter._side_of(place)] for place in range(len(own))],
            "falls": interval.simulated,
            "low": interval.low,
            "high": interval.high,
            "fall_round": when,
            **dict(zip(END_STATES, ends.T, strict=True)),
            "bruises": self._shares(own["bruises"]),
            "foes_dropped": self._shares(own["foes_dropped"]),
            "hero_points_spent": self._shares(own["points_spent"]),
        }
        return pd.DataFrame(columns, pd.Index(encounter.names, name="fighter"))

    def _by_round(self, shares: Any, columns: Any) -> "DataFrame":
        import pandas as pd

        ended = self._counts.tally["rounds"] if self.trials or not self._duel else self._duel.rounds > 1e-9
        last = np.flatnonzero(ended.any(axis=0))[-1]
        return pd.DataFrame(shares[:, 1 : last + 1].T, pd.RangeIndex(1, last + 1, name="round"), columns)

    @property
    def rounds(self) -> "DataFrame":
        """The chance that the fight ends in each round, by a win, a loss or a stalemate."""
        exact = self._duel and not self.trials
        return self._by_round(
            self._duel.rounds if self._duel and exact else self._shares(self._counts.tally["rounds"]), ENDINGS
        )

    @property
    def standing(self) -> "DataFrame":
        """The chance that each fighter stands after each round. A fight that is over stays as it ended."""
        return self._by_round(
            1 - self._shares(self._counts.fighters["downs"].cumsum(axis=1)), self.encounter.names
        )

    @property
    def casualties(self) -> "DataFrame":
        """The chance that exactly so many heroes fall."""
        import pandas as pd

        counts = self._counts.tally["heroes_fallen"][: len(self.encounter.heroes) + 1]
        self._shares(counts)
        return pd.DataFrame(
            chances(counts, self.trials)._asdict(), pd.RangeIndex(len(counts), name="heroes_fallen")
        )

    def replay(self, number: int = 0) -> Replay:
        """Fight `number` of this run, counted from 0, roll by roll."""
        from mmstats.combat.arenas import Layout
        from mmstats.combat.playing import watch
        from mmstats.fights.narration import story

        self._shares(0)
        layout = Layout(self.encounter)
        outcome, log = watch(layout, self.seed, whole("the fight to replay", number, 0, self.trials - 1))
        return Replay._of(story(layout, outcome, log), ENDINGS[outcome])

    def _data(self) -> dict[str, Any]:
        names = (*MEASURES, "verdict", "advice", "warnings", "not_modelled", "tactics", "assumptions")
        tables = ("table", "standing", "casualties") * bool(self.trials)
        data = {
            name: getattr(self, name) for name in (*names, "win_aloft", "win_grounded", "rounds", *tables)
        }
        if self.trials:  # A fighter's name could be "round", so it makes no key.
            data["standing"] = [
                {"fighter": name, "by_round": row.tolist()} for name, row in data["standing"].items()
            ]
        return data

    def _flat(self, table: Any = None) -> Any:
        import pandas as pd

        headline = {"win": float(self.win), "win_low": self.win.low, "win_high": self.win.high}
        headline |= {name: float(getattr(self, name)) for name in ("loss", "stalemate", "mean_rounds")}
        rows = (
            self.table if self.trials else pd.DataFrame(index=pd.Index(self.encounter.names, name="fighter"))
        )
        return super()._flat(rows.assign(**headline, verdict=self.verdict, tactics=self.tactics))

    def _cautions(self) -> list[str]:
        stuck = [self.advice] if self.verdict.startswith("stalemate") else []
        omitted = [f"Not modelled. {line}." for line in self.not_modelled]
        return [*stuck, *self.warnings, *omitted, *self.notes]

    def _figures_block(self) -> Table:
        known = [name for name in MEASURES if not math.isnan(getattr(self, name))]
        return side_by_side([""], (([MEASURES[name]], getattr(self, name)) for name in known))

    def _fighters_block(self, table: "DataFrame | None" = None) -> Table:
        def share(value: float) -> str:
            return percent(value, 1, sampled=True)

        rows = [
            [
                str(name),
                row["side"],
                share(row["falls"]),
                decimal(row["fall_round"], 1),
                *(share(row[state]) for state in END_STATES[:3]),
                share(row[END_STATES[3]] + row[END_STATES[4]]),
                decimal(row["foes_dropped"]),
            ]
            for name, row in (self.table if table is None else table).iterrows()
        ]
        ends = ["ends unhurt", *END_STATES[1:3], "out"]
        return Table(["fighter", "side", "falls", "in round", *ends, "foes dropped"], rows, 2)

    def _method(self, rolled: bool = True) -> str:
        return f"Tactics: {self.tactics}. " + super()._method()

    def _trial_words(self) -> str:
        return plural(self.trials, "fight")

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [
            Heading(f"{self.encounter.name}: {self.verdict}"),
            self.advice,
            self._figures_block(),
        ]
        blocks += [self._fighters_block()] if self.trials else []
        for title, lines in (
            ("Warnings", self.warnings),
            ("Not modelled", self.not_modelled),
            ("Notes", self.notes),
        ):
            blocks += [Heading(title), Bullets(lines)] if lines else []
        return [*blocks, Heading("Assumptions"), Bullets(self.assumptions), self._method()]

    def _charts(self) -> dict[str, Chart]:
        return {"length": self._plot_length, "standing": self._plot_standing, "risk": self._plot_risk}

    def _captions(self, title: str) -> dict[str, Any]:
        omitted = " Some traits are not modelled." * bool(self._omissions)
        return {
            "title": f"{self.encounter.name}: {title}",
            "subtitle": f"The heroes win {self.win}. {self._method()}{omitted}",
        }

    def _plot_length(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        captions = self._captions("how long the fight lasts")
        return plots.fight_length(self.rounds, mean=float(self.mean_rounds), ax=ax, **captions)

    def _plot_standing(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        going = 1 - self.rounds.sum(axis=1).cumsum()
        shown = self.standing.iloc[: max(int((going > 0.01).sum()) + 1, 2)]
        return plots.standing(shown, self.table["side"], ax=ax, **self._captions("who is still standing"))

    def _plot_risk(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        return plots.risk(self.table, ax=ax, **self._captions("each fighter's risk"))


def checked_encounter(encounter: object) -> Encounter:
    if not isinstance(encounter, Encounter):
        hint = " Read a file with load_encounter." * isinstance(encounter, str)
        raise InputError(f"encounter must be an Encounter, not {quoted(encounter)}.{hint}")
    not_modelled.refuse_unplayable(encounter)
    return encounter


def fight(
    encounter: Encounter,
    *,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> FightResult:
    """Play an encounter many times: who wins, how long it takes, and what it costs.

    It plays 100,000 fights unless `trials` is given, or with `precision` until the 95% interval of
    the win chance is that narrow on either side. One seed gives one answer on any number of `workers`.

    >>> from mmstats import Encounter
    >>> duel = Encounter(heroes="pl10", villains="pl10", tactics="simple")
    >>> print(fight(duel, trials=0).win)
    71.18%
    """
    from mmstats.combat.arenas import Layout
    from mmstats.combat.playing import Series
    from mmstats.exact.duels import solve

    encounter, seed, workers = checked_encounter(encounter), checked_seed(seed), checked_workers(workers)
    if precision is not None and trials is not None:
        raise InputError("give trials or precision, not both: precision decides how many fights to play.")
    if precision is not None and not (isinstance(precision, float) and _FINEST <= precision < 0.5):
        raise InputError(
            f"precision must be from {_FINEST:.5f} to under 0.5 (0.005 is ±0.5 points), "
            f"not {quoted(precision)}."
        )
    trials, duel, layout = checked_trials(trials, FIGHT_TRIALS), solve(encounter), Layout(encounter)
    if not (trials or duel):
        raise InputError(
            "trials=0 asks for the exact answer, which only a duel of plain Damage has. Give some trials."
        )

    series = Series(layout, seed, workers)
    counts = series.counts(trials) if precision is None else counts_within(series, precision)
    result = FightResult(encounter, seed, counts, duel, layout)
    result._set(_workers=workers)
    return result
