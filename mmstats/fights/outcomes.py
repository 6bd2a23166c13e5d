"""Playing an encounter many times: who wins, how long it takes, and what it costs."""

import math
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_summary import unused_settings
from mmstats.display import Block, Bullets, Heading, Table, plural
from mmstats.errors import InputError, quoted, real, whole
from mmstats.fights import charts, flyers, not_modelled, scene_slips, verdicts, win_ranges
from mmstats.fights.caveats import OF_SETTING, OF_SHEET, SLIGHT, Judged
from mmstats.fights.doubts import Doubt, doubts, fights_of
from mmstats.fights.events import ENDINGS as ENDINGS
from mmstats.fights.field_notes import field_notes, require_field
from mmstats.fights.figures import FightFigures
from mmstats.fights.precision import counts_within
from mmstats.fights.replays import Replay
from mmstats.fights.scene_slips import some
from mmstats.fights.screens import Screen, fitted
from mmstats.fights.tables import fighters_blocks, scene_tables, short_table, with_scene
from mmstats.frames import Frame
from mmstats.parallel.workers import checked_workers
from mmstats.results import Chart, side_by_side
from mmstats.sampling.estimates import Chance
from mmstats.sampling.runs import checked_seed, checked_trials

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from mmstats.combat.playing import Counts, Series

FIGHT_TRIALS = 100_000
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
MOVES = ("arrives", "flees")
_ASIDE = 20_000
"""The most fights that are played for the chance with flyers placed the other way."""
_FINEST = 1e-5


class FightResult(FightFigures, Judged):
    """What came of an encounter. `table` has a row for each fighter.

    Attributes:
        win, loss, stalemate: Chances, for the heroes. `exact` is known for a duel of plain Damage.
        mean_rounds, mean_turns: The length; turns count both sides. A fight that nothing ends counts as 100.
        any_hero_falls, heroes_fallen: A hero who falls counts, even if healed afterwards.
        hero_points_spent: By all the heroes together.
        bystanders_fallen, gm_rerolls_used: Means for each fight.
        verdict: A word from "trivial" to "overwhelming", or "stalemate". It ends in "(uncertain)"
            if a trait that is not modelled, or a switch that is not set, could change it: see `doubt`.
        advice: The verdict in sentences, with what to do about it.
        warnings: What might spoil the evening.
        not_modelled: Each fighter's traits that the figures leave out.
    """

    _workers: int | None = None
    _shows_win_range = False
    """Set by `--win-range`. Otherwise printing and saving must not play those further fights."""

    @property
    def _word(self) -> str:
        return verdicts.verdict_word(self.win, self.stalemate)

    def _measure_doubts(self) -> list[Doubt]:
        play = fights_of(self.seed, self._workers)
        return doubts([self.encounter], float(self.win), float(self.stalemate), self.trials, play)

    def _weighed_notes(self) -> Iterator[tuple[float, str]]:
        encounter = self.encounter
        weights = dict.fromkeys(self._flight_notes(), abs((self.win_aloft or 0) - (self.win_grounded or 0)))
        setting = (*encounter._order_notes, *scene_slips.notes(encounter), *unused_settings(encounter))
        weights |= dict.fromkeys(setting, OF_SETTING)
        yield from ((weights.get(note, OF_SHEET), note) for note in self.notes)
        slight = ((each.fighter, each.trait) for each in self._omissions if not each.decisive)
        yield from ((SLIGHT, f"Not modelled. {line}.") for line in verdicts.by_trait(slight))
        yield from ((0, line) for line in self.assumptions)

    @property
    def assumptions(self) -> tuple[str, ...]:
        return not_modelled.assumptions(self.encounter)

    @property
    def advice(self) -> str:
        return f"{verdicts.advice(self)} {self.doubt}".strip()

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(verdicts.warnings(self))

    @property
    def not_modelled(self) -> tuple[str, ...]:
        return tuple(verdicts.by_trait((each.fighter, each.trait) for each in self._omissions))

    @cached_property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        own = (*self.encounter._order_notes, *verdicts.notes(self.encounter), *field_notes(self.encounter))
        return (*self._flight_notes(), *own)

    @cached_property
    def _flyers(self) -> list[int]:
        return flyers.flyers(self.encounter)

    def _win_with_flyers(self, aloft: bool) -> Chance | None:
        from mmstats.exact.duels import solve

        if not self._flyers:
            return None
        if all(self.encounter.fighters[place].aloft == aloft for place in self._flyers):
            return self.win
        moved = flyers.placed(self.encounter, aloft)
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

    @cached_property
    def _expert_wins(self) -> dict[str, Chance]:
        self._require_fights()
        trials = win_ranges.version_trials(self)
        return {
            side: self.win
            if version is self.encounter
            else fight(version, trials=trials, seed=self.seed, workers=self._workers).win
            for side, version in win_ranges.with_experts(self.encounter).items()
        }

    @property
    def win_range(self) -> tuple[Chance, Chance]:
        """The heroes' chance when the villains are experts and when the heroes are, the lower first.

        The other side plays as given. Each is played when first read, at most 20,000 times.
        """
        return win_ranges.ordered(self._expert_wins)

    def _flight_notes(self) -> list[str]:
        if not self._flyers:
            return []
        names = self.encounter.names
        who = some([names[place] for place in self._flyers])
        if self.win_aloft is None or self.win_grounded is None:
            return [f"It may matter whether {who} can stay aloft. Play some fights for both chances."]
        aloft, grounded = self.win_aloft, self.win_grounded
        if aloft.simulated == grounded.simulated if self.trials else aloft.exact == grounded.exact:
            return [f"It made no difference whether {who} stayed aloft."]
        return [f"With {who} aloft the heroes win {aloft}, and with nobody aloft {grounded}."]

    def replay(self, number: int = 0) -> Replay:
        """Fight `number` of this run, counted from 0, roll by roll."""
        from mmstats.combat.setup.layouts import layout_of
        from mmstats.fights.decoding import events_of

        self._require_fights()
        number = whole("the fight to replay", number, 0, self.trials - 1)
        return Replay._of(number, events_of(layout_of(self.encounter), self.seed, number), self.encounter)

    def example(self, ending: str) -> Replay:
        """The replay of a usual "win", "loss" or "stalemate", or of an ending by its name: one near the
        median of the fights that ended so, in rounds and in heroes who fell. Its `number` is for `replay`."""
        from mmstats.combat.setup.layouts import layout_of
        from mmstats.fights.decoding import events_of
        from mmstats.fights.examples import commonest, endings_named, usual_fight

        name, wanted = endings_named("ending", ending, self.encounter)
        self._require_fights()
        usual = commonest(self._ending_rounds, wanted)
        lengths, fights = self._ending_rounds[usual], plural(self.trials, "fight")
        if not lengths.any() and name in ENDINGS:
            played = [name for name, count in zip(ENDINGS, self._counts.endings, strict=True) if count]
            raise InputError(
                f"no {name} was played in {fights}. Ask for a {' or a '.join(played)}, or play more fights."
            )
        if not lengths.any():
            played = [quoted(row["ending"]) for row in self._endings.records() if row["simulated"]]
            raise InputError(
                f"{quoted(name)} never happened in {fights}. "
                f"Ask for {' or '.join(played)}, or play more fights."
            )
        layout = layout_of(self.encounter)
        number = usual_fight(layout, self.seed, self.trials, usual, lengths, self._workers)
        return Replay._of(number, events_of(layout, self.seed, number), self.encounter)

    def _usual_fights(self) -> list[Replay]:
        """One for each way that a run went, the likelier first: a win, and a loss or else a stalemate."""
        from mmstats.fights.scene_advice import commonest

        self._require_fights()
        if not self.encounter.endings:
            counts = dict(zip(ENDINGS, self._counts.endings, strict=True))
            ways = sorted(["win", max(ENDINGS[1:], key=counts.__getitem__)], key=lambda way: -counts[way])
            return [self.example(way) for way in ways if counts[way]]
        found = filter(None, (commonest(self, *results) for results in (ENDINGS[:1], ENDINGS[1:])))
        return [self.example(each.ending) for each in sorted(found, key=lambda each: -each.chance)]

    @property
    def _measures(self) -> dict[str, str]:
        """Those that this encounter has, with their words."""
        encounter = self.encounter
        lost = {"loss": "heroes lose"} if encounter.endings else {}
        own = {"bystanders_fallen": "bystanders who fall"} if encounter.bystanders else {}
        own |= {"gm_rerolls_used": "game master's rerolls"} if encounter.gm_rerolls else {}
        return MEASURES | lost | own

    def _data(self) -> dict[str, Any]:
        names = (*self._measures, "verdict", "advice", "warnings", "not_modelled", "tactics", "assumptions")
        data = {name: getattr(self, name) for name in (*names, "win_aloft", "win_grounded")}
        data |= {"rounds": self._rounds} | self._doubt_data()
        if self._shows_win_range:
            data["win_range"] = self.win_range
        if self.trials:
            standing = self._standing
            data |= {
                "table": self._frame,
                # A fighter's name could be "round", so it makes no key.
                "standing": [
                    {"fighter": name, "by_round": standing[name].tolist()} for name in self.encounter.names
                ],
                "casualties": self._casualties,
            }
        if self.encounter._is_scene:
            data |= {"endings": self._endings, "tasks": self._tasks}
        return data

    def _flat(self, table: Frame | None = None) -> Frame:
        further = {}
        if table is None:
            headline = {"win": float(self.win), "win_low": self.win.low, "win_high": self.win.high}
            headline |= {name: float(getattr(self, name)) for name in ("loss", "stalemate", "mean_rounds")}
            rows = self._frame if self.trials else Frame({}, {"fighter": self.encounter.names})
            kept = {name: rows[name] for name in rows.names if name not in ("fighter", *MOVES)}
            table = Frame(kept, {"fighter": self.encounter.names})
            table = table.with_constants(headline | {"verdict": self.verdict, "tactics": self.tactics})
            further = self._scene_columns()
        if self._shows_win_range:
            low, high = map(float, self.win_range)
            table = table.with_constants({"win_range_low": low, "win_range_high": high})
        flat = super()._flat(table)
        return Frame({name: flat[name] for name in flat.names} | further) if further else flat

    def _scene_columns(self) -> dict[str, Any]:
        """They come last, so that the others stand where they do for any fight."""
        figures = {name: float(getattr(self, name)) for name in self._measures if name not in MEASURES}
        moves = {}
        if self.encounter._is_scene:
            moves = {name: self._frame[name] for name in MOVES}
            figures |= {f"ending: {row['ending']}": row["simulated"] for row in self._endings.records()}
            figures |= {f"task: {row['task']}": row["simulated"] for row in self._tasks.records()}
        return moves | {name: [figure] * len(self.encounter.fighters) for name, figure in figures.items()}

    def _cautions(self) -> list[str]:
        stuck = [self.advice] if self._word == "stalemate" else [self.doubt] * bool(self.doubt)
        omitted = [f"Not modelled. {line}." for line in self.not_modelled]
        return [*stuck, *self.warnings, *omitted, *self.notes]

    def _figures_block(self, but: Collection[str] = ()) -> Table:
        figures = (
            ([words], getattr(self, name)) for name, words in self._measures.items() if name not in but
        )
        return side_by_side([""], (row for row in figures if not math.isnan(row[1])))

    def _screen_blocks(self) -> list[Block]:
        told = f"{verdicts.advice(self)} {self._measured_doubt}".strip()
        ranged = [win_ranges.sentence(self._expert_wins)] if self._shows_win_range else []
        spare = {*MEASURES, "gm_rerolls_used"} - {"win", "mean_rounds", *["stalemate"] * bool(self.stalemate)}
        figures: tuple[list[Block], list[Block]] = (
            [self._figures_block(), *ranged, *(scene_tables(self) if self.trials else ())],
            [with_scene(self._figures_block(spare), self), *ranged],
        )

        def rows(most: int | None) -> list[Table]:
            return [short_table(self._frame, self.encounter, most)] if self.trials else []

        opening: list[Block] = [Heading(f"{self.encounter.name}: {self.verdict}"), told]
        return fitted(
            Screen(opening, figures, rows, self.warnings, self._ranked(self._furthest), self._method())
        )

    def _full_blocks(self) -> list[Block]:
        blocks: list[Block] = [
            Heading(f"{self.encounter.name}: {self.verdict}"),
            self.advice,
            self._figures_block(),
        ]
        blocks += [win_ranges.sentence(self._expert_wins)] if self._shows_win_range else []
        blocks += [*scene_tables(self), *fighters_blocks(self._frame, self.encounter)] if self.trials else []
        blocks += [Heading("Warnings"), Bullets(self.warnings)] if self.warnings else []
        blocks += self._doubt_blocks()
        for title, lines in (
            ("Not modelled", self.not_modelled),
            ("Notes", self.notes),
        ):
            blocks += [Heading(title), Bullets(lines)] if lines else []
        return [*blocks, Heading("Assumptions"), Bullets(self.assumptions), self._method()]

    def _charts(self) -> dict[str, Chart]:
        first = "endings" if self.encounter.endings else "length"
        names = (
            name for name in (first, *charts.CHARTS) if name != "field" or self.encounter.distance is not None
        )
        return {name: partial(charts.CHARTS[name], self) for name in names}

    def plot(self, chart: str | None = None, *, ax: "Axes | None" = None) -> "Axes":
        """Draw a chart, the most useful one unless another is named, and return its Axes."""
        if chart in ("field", "map"):
            require_field(self.encounter)
        if chart == "map":
            raise InputError(
                'a map is of one fight, as in replay(0).plot(). The chart "field" has the opening.'
            )
        return super().plot(chart, ax=ax)


def checked_encounter(encounter: object) -> Encounter:
    if isinstance(encounter, Adventure):
        raise InputError(
            f"{quoted(encounter.name)} is an adventure, and this takes one encounter. "
            "Give one of its encounters, or give it to adventure, balance, compare or a sweep of adventure."
        )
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
    from mmstats.exact.duels import solve

    encounter, seed, workers = checked_encounter(encounter), checked_seed(seed), checked_workers(workers)
    if precision is not None and trials is not None:
        raise InputError("give trials or precision, not both: precision decides how many fights to play.")
    if precision is not None and not _FINEST <= real(precision) < 0.5:
        raise InputError(
            f"precision must be from {_FINEST:.5f} to under 0.5 (0.005 is ±0.5 points), "
            f"not {quoted(precision)}."
        )
    if precision is not None:
        return result_of(encounter, seed, workers, partial(counts_within, precision=real(precision)))
    wanted = checked_trials(trials, FIGHT_TRIALS)
    if not (wanted or solve(encounter)):
        raise InputError(
            "trials=0 asks for the exact answer, which only a duel of plain Damage has"
            f"{', with no field' * (encounter.distance is not None)}. Give some trials."
        )
    return result_of(encounter, seed, workers, lambda series: series.counts(wanted))


def result_of(
    encounter: Encounter, seed: int, workers: int | None, play: Callable[["Series"], "Counts"]
) -> FightResult:
    """Set a checked encounter up, and let `play` decide how many of its fights to count."""
    from mmstats.combat.playing import Series
    from mmstats.combat.setup.layouts import layout_of
    from mmstats.exact.duels import solve

    result = FightResult(encounter, seed, play(Series(layout_of(encounter), seed, workers)), solve(encounter))
    result._set(_workers=workers)
    return result
