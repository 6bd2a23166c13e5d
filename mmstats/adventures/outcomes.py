"""Playing an adventure many times: how far the heroes get, and in what state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.adventures import verdicts
from mmstats.adventures.figures import AdventureFigures
from mmstats.adventures.playing import Evening
from mmstats.adventures.replays import AdventureReplay, replay_of
from mmstats.adventures.thrift import THRIFT, best_thrift, thrifty
from mmstats.characters.adventures import Adventure
from mmstats.display import Block, Bullets, Heading, in_words, plural
from mmstats.errors import InputError, at, choice, quoted, whole
from mmstats.fights.batches import tool_trials
from mmstats.fights.field_notes import suggestion, without_suggestion
from mmstats.fights.not_modelled import assumptions
from mmstats.fights.outcomes import FIGHT_TRIALS, FightResult, checked_encounter, fight
from mmstats.fights.verdicts import verdict_word
from mmstats.frames import Frame
from mmstats.parallel.workers import checked_workers
from mmstats.results import Chart, side_by_side
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance, chances
from mmstats.sampling.runs import checked_seed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CHARTS = ("progress", "party")
_FRESH, _CANDIDATES = 20_000, 9


class AdventureResult(AdventureFigures):
    """What came of an adventure. `table` has a row for each scene.

    Attributes:
        win: The chance that every scene is won.
        completed: The chance that every scene which must be won is. The `verdict` goes by this.
        fresh: By scene, its fight for a party that comes to it unhurt, played at most 20,000 times.
        advice: Where the evening goes wrong, and whether wear is to blame.
    """

    _spending: list[str]

    @property
    def verdict(self) -> str:
        uncertain = any(each.verdict.endswith("(uncertain)") for each in self.fresh.values())
        return verdict_word(self.completed, 0) + " (uncertain)" * uncertain

    @property
    def advice(self) -> str:
        return verdicts.advice(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(verdicts.warnings(self))

    @property
    def not_modelled(self) -> tuple[str, ...]:
        return tuple(self._merged(each.not_modelled for each in self.fresh.values()))

    @property
    def assumptions(self) -> tuple[str, ...]:
        of_fights = assumptions(*(each.encounter for each in self.fresh.values()))
        return tuple(dict.fromkeys([*verdicts.ASSUMPTIONS, *of_fights]))

    @cached_property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        kept = self._merged([f"The experts {THRIFT[each]}."] * (each != "best") for each in self._spending)
        own = self._merged(without_suggestion(_notes_of(each)) for each in self.fresh.values())
        return (*self.adventure._notes(), *kept, *own, *suggestion(self.adventure._staged))

    def _merged(self, by_scene: Iterable[Iterable[str]]) -> Iterator[str]:
        """Each line once, with the scenes that it is true of unless that is all of them."""
        scenes = defaultdict[str, list[str]](list)
        for name, lines in zip(self.fresh, by_scene, strict=True):
            for line in lines:
                scenes[line].append(name)
        for line, names in scenes.items():
            yield line if len(names) == len(self.fresh) else f"{in_words(names)}. {line}"

    def _evening(self) -> Evening:
        return Evening(self.adventure, list(map(thrifty, self.adventure._staged, self._spending)), self.seed)

    def replay(self, number: int = 0) -> AdventureReplay:
        """Adventure `number` of this run, counted from 0, roll by roll."""
        return replay_of(self._evening(), whole("the adventure to replay", number, 0, self.trials - 1))

    def example(self, ending: str) -> AdventureReplay:
        """The replay of a usual "win" or "loss", or of an adventure that fails in the scene so named."""
        evening, names = self._evening(), self.adventure.names
        wanted = choice("ending", ending, dict.fromkeys(("win", "loss", *names)))

        def numbers() -> Iterator[int]:
            for batch in evening.batches(self.trials):
                passages = evening.passages(batch)
                wins = evening.wins(passages)
                if wanted in ("win", "loss"):
                    found = evening.completed(wins) == (wanted == "win")
                else:
                    found = (passages[names.index(wanted)].endings >= 0) & ~wins[names.index(wanted)]
                yield from (batch.start + np.flatnonzero(found)).tolist()

        counts = {"win": self._totals.completed, "loss": self.trials - self._totals.completed}
        count = (dict(zip(names, self._reached - self._won, strict=True)) | counts)[wanted]
        if not count:
            what = wanted if wanted in counts else f"failure in {wanted}"
            raise InputError(
                f"no {what} was played in {plural(self.trials, 'adventure')}. Play more of them."
            )
        replays = (replay_of(evening, number) for number in islice(numbers(), min(count, _CANDIDATES)))
        ranked = sorted(replays, key=lambda each: each.rounds)
        return ranked[len(ranked) // 2]

    def _data(self) -> dict[str, Any]:
        names = ("win", "completed", "verdict", "advice", "warnings", "not_modelled", "assumptions")
        tables = {"table": self._frame, "party": self._party, "endings": self._endings}
        return {name: getattr(self, name) for name in names} | tables

    def _flat(self, table: Frame | None = None) -> Frame:
        headline = {"win": float(self.win), "completed": float(self.completed), "verdict": self.verdict}
        return super()._flat(self._frame.with_constants(headline) if table is None else table)

    def _cautions(self) -> list[str]:
        return [*self.warnings, *(f"Not modelled. {line}." for line in self.not_modelled), *self.notes]

    def _blocks(self) -> list[Block]:
        optional = not all(each.must_win for each in self.adventure.scenes)
        figures = [(["every scene won"], self.win), *[(["got through"], self.completed)] * optional]
        blocks: list[Block] = [Heading(f"{self.adventure.name}: {self.verdict}"), self.advice]
        blocks += [side_by_side([""], figures), verdicts.scenes_block(self), verdicts.party_block(self)]
        for title, lines in (
            ("Warnings", self.warnings),
            ("Not modelled", self.not_modelled),
            ("Notes", self.notes),
            ("Assumptions", self.assumptions),
        ):
            blocks += [Heading(title), Bullets(lines)] if lines else []
        return [*blocks, self._method()]

    def _draw(self, chart: str, ax: "Axes | None") -> "Axes":
        from mmstats.plots import adventures

        subtitle = f"The heroes get through {self.completed}. {self._trial_words()}, seed {self.seed}."
        subtitle += " Some traits are not modelled." * bool(self.not_modelled)
        if chart == "progress":
            title = f"{self.adventure.name}: where it goes wrong"
            return adventures.progress(self.table, title=title, subtitle=subtitle, ax=ax)
        title, heroes = (
            f"{self.adventure.name}: the party at each door",
            len(self.adventure._staged[0].heroes),
        )
        return adventures.party(self.table, heroes, title=title, subtitle=subtitle, ax=ax)

    def _charts(self) -> dict[str, Chart]:
        return {name: partial(self._draw, name) for name in CHARTS}


def _notes_of(fresh: FightResult) -> list[str]:
    """A chance with flyers placed otherwise is for a fresh party, and is given only where it matters."""
    of_flight = fresh._flight_notes()
    matters = abs((fresh.win_aloft or 0) - (fresh.win_grounded or 0)) > verdicts.WORN
    fresh_only = [f"For a fresh party: {line}" for line in of_flight if matters]
    return fresh_only + [line for line in fresh.notes if line not in of_flight]


def adventure(
    adventure: Adventure, *, trials: int | None = None, seed: int | None = None, workers: int | None = None
) -> AdventureResult:
    """Play scenes in a row many times: where the evening goes wrong, and the party's state at each door.

    It plays 100,000 unless `trials` is given. One seed gives one answer on any number of `workers`.

    >>> from mmstats import Adventure, Encounter, Scene
    >>> brawl = Encounter(heroes="2 x pl10", villains="pl10")
    >>> night = Adventure(scenes=[Scene(encounter=brawl, rest=2, award=1), Scene(encounter=brawl)])
    >>> adventure(night, trials=1000, seed=1).table.index.tolist()
    ['Scene 1', 'Scene 2']
    """
    if not isinstance(adventure, Adventure):
        hint = " Read a file with load_adventure." * isinstance(adventure, str)
        raise InputError(f"adventure must be an Adventure, not {quoted(adventure)}.{hint}")
    count, seed, workers = tool_trials(trials, FIGHT_TRIALS), checked_seed(seed), checked_workers(workers)
    staged = dict(zip(adventure.names, adventure._staged, strict=True))
    for name, encounter in staged.items():
        with at(f"the scene {quoted(name)}"):
            checked_encounter(encounter)
    result, (rules, *others) = AdventureResult(), {each.rules for each in staged.values()}
    result._set(adventure=adventure, inputs={"adventure": adventure}, trials=count, seed=seed)
    result._set(_spending=best_thrift(adventure, seed, workers), rules=Rules() if others else rules)
    totals = result._evening().totals(count, workers, "Adventuring")
    result._set(
        _totals=totals,
        win=Chance(*chances(totals.won, count)),
        completed=Chance(*chances(totals.completed, count)),
        fresh={
            name: fight(each, trials=min(count, _FRESH), seed=seed, workers=workers)
            for name, each in staged.items()
        },
    )
    return result
