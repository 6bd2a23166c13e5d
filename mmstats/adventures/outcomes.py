"""Playing an adventure many times: how far the heroes get, and in what state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.adventures import verdicts
from mmstats.adventures.figures import AdventureFigures
from mmstats.adventures.playing import Evening
from mmstats.adventures.replays import AdventureReplay, replay_of
from mmstats.adventures.thrift import THRIFT, best_thrift, thrifty
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.switches import switch_words
from mmstats.display import Block, Bullets, Heading, Table, in_words, plural
from mmstats.errors import InputError, at, choice, quoted, whole
from mmstats.fights.batches import tool_trials
from mmstats.fights.caveats import OF_SETTING, OF_SHEET, SLIGHT, Judged
from mmstats.fights.doubts import Doubt, doubts
from mmstats.fights.field_notes import suggestion, without_suggestion
from mmstats.fights.not_modelled import assumptions
from mmstats.fights.outcomes import FIGHT_TRIALS, FightResult, checked_encounter
from mmstats.fights.screens import Screen, fitted
from mmstats.fights.verdicts import by_trait, verdict_word
from mmstats.frames import Frame
from mmstats.parallel.workers import checked_workers
from mmstats.results import Chart, side_by_side
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance, chances
from mmstats.sampling.runs import checked_seed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CHARTS = ("progress", "party")
_FOR_FRESH = "For a fresh party: "
_CANDIDATES = 9


class AdventureResult(AdventureFigures, Judged):
    """What came of an adventure. `table` has a row for each scene.

    Attributes:
        win: The chance that every scene is won.
        completed: The chance that every scene which must be won is. The `verdict` goes by this.
        fresh: By scene, its fight for a party that comes to it unhurt, played at most 20,000 times.
        advice: Where the evening goes wrong, and whether wear is to blame.
    """

    _spending: list[str]
    _winning = "get through"

    @property
    def _word(self) -> str:
        return verdict_word(self.completed, 0)

    def _measure_doubts(self) -> list[Doubt]:
        def play(encounters: Sequence[Encounter], trials: int) -> Any:
            evening = self._evening(encounters)
            batches = (evening.wins(evening.passages(batch)) for batch in evening.batches(trials))
            completed = np.concatenate([*map(evening.completed, batches)])
            return np.array([completed, np.zeros_like(completed)])

        return doubts(self.adventure._staged, float(self.completed), 0, self.trials, play)

    def _weighed_notes(self) -> Iterator[tuple[float, str]]:
        own = set(self.adventure._notes())
        for note in self.notes:
            yield OF_SETTING if note in own or _FOR_FRESH in note else OF_SHEET, note
        slight = (
            by_trait((each.fighter, each.trait) for each in fresh._omissions if not each.decisive)
            for fresh in self.fresh.values()
        )
        yield from ((SLIGHT, f"Not modelled. {line}.") for line in self._merged(slight))
        yield from ((0, line) for line in self.assumptions)

    @property
    def advice(self) -> str:
        return f"{verdicts.advice(self)} {self.doubt}".strip()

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
        switches = (each.switches for each in self.adventure._staged)
        kept = chain(
            kept, self._merged([f"Switches: {switch_words(each)}."] * bool(each) for each in switches)
        )
        return (*self.adventure._notes(), *kept, *own, *suggestion(self.adventure._staged))

    def _merged(self, by_scene: Iterable[Iterable[str]]) -> Iterator[str]:
        """Each line once, with the scenes that it is true of unless that is all of them."""
        scenes = defaultdict[str, list[str]](list)
        for name, lines in zip(self.fresh, by_scene, strict=True):
            for line in lines:
                scenes[line].append(name)
        for line, names in scenes.items():
            yield line if len(names) == len(self.fresh) else f"{in_words(names)}. {line}"

    @property
    def _traces(self) -> tuple[float, ...]:
        """Figures by which to tell whether a change made any difference."""
        return float(self.completed), float(self.win), float(self._totals.states.sum())

    def _evening(self, encounters: Sequence[Encounter] = ()) -> Evening:
        played = map(thrifty, encounters or self.adventure._staged, self._spending)
        return Evening(self.adventure, list(played), self.seed)

    def replay(self, number: int = 0) -> AdventureReplay:
        """Adventure `number` of this run, counted from 0, roll by roll."""
        return replay_of(_evening_told(self), whole("the adventure to replay", number, 0, self.trials - 1))

    def example(self, ending: str) -> AdventureReplay:
        """The replay of a usual "win" or "loss", or of an adventure that fails in the scene so named."""
        evening, names = _evening_told(self), self.adventure.names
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
        return {name: getattr(self, name) for name in names} | tables | self._doubt_data()

    def _flat(self, table: Frame | None = None) -> Frame:
        headline = {"win": float(self.win), "completed": float(self.completed), "verdict": self.verdict}
        return super()._flat(self._frame.with_constants(headline) if table is None else table)

    def _cautions(self) -> list[str]:
        omitted = (f"Not modelled. {line}." for line in self.not_modelled)
        return [*filter(None, [self.doubt]), *self.warnings, *omitted, *self.notes]

    def _figures_block(self) -> Table:
        optional = not all(each.must_win for each in self.adventure.scenes)
        figures = [(["every scene won"], self.win), *[(["got through"], self.completed)] * optional]
        return side_by_side([""], figures)

    def _screen_blocks(self) -> list[Block]:
        told = f"{verdicts.advice(self)} {self._measured_doubt}".strip()
        figures = [self._figures_block(), verdicts.scenes_block(self)]
        opening: list[Block] = [Heading(f"{self.adventure.name}: {self.verdict}"), told]

        def party(most: int | None) -> list[Table]:
            return [verdicts.party_block(self)] * (most is None)

        caveats = self._ranked(self._furthest)
        return fitted(Screen(opening, (figures, figures), party, self.warnings, caveats, self._method()))

    def _full_blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading(f"{self.adventure.name}: {self.verdict}"), self.advice]
        blocks += [self._figures_block(), verdicts.scenes_block(self), verdicts.party_block(self)]
        blocks += [Heading("Warnings"), Bullets(self.warnings)] if self.warnings else []
        blocks += self._doubt_blocks()
        for title, lines in (
            ("Not modelled", self.not_modelled),
            ("Notes", self.notes),
            ("Assumptions", self.assumptions),
        ):
            blocks += [Heading(title), Bullets(lines)] if lines else []
        return [*blocks, self._method()]

    def _usual_fights(self) -> list[AdventureReplay]:
        """An adventure that the heroes got through and one that they did not, if any, the likelier first."""
        ways = {"win": float(self.completed), "loss": 1 - float(self.completed)}
        return [self.example(way) for way in sorted(ways, key=lambda way: -ways[way]) if ways[way]]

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


@lru_cache(maxsize=1)
def _evening_told(result: AdventureResult) -> Evening:
    """Laying it out takes longer than a replay. The result does not keep it, as it cannot be pickled."""
    return result._evening()


def _notes_of(fresh: FightResult) -> list[str]:
    """A chance with flyers placed otherwise is for a fresh party, and is given only where it matters."""
    of_flight = fresh._flight_notes()
    matters = abs((fresh.win_aloft or 0) - (fresh.win_grounded or 0)) > verdicts.WORN
    fresh_only = [_FOR_FRESH + line for line in of_flight if matters]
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
    run = tool_trials(trials, FIGHT_TRIALS), checked_seed(seed), checked_workers(workers)
    return played(checked_adventure(adventure), *run)


def checked_adventure(adventure: object) -> Adventure:
    if not isinstance(adventure, Adventure):
        hint = " Read a file with load_adventure." * isinstance(adventure, str)
        shown = "an Encounter" if isinstance(adventure, Encounter) else quoted(adventure)
        raise InputError(f"adventure must be an Adventure, not {shown}.{hint}")
    for name, encounter in zip(adventure.names, adventure._staged, strict=True):
        with at(f"the scene {quoted(name)}"):
            checked_encounter(encounter)
    return adventure


def played(
    adventure: Adventure, trials: int, seed: int, workers: int | None, listing: bool = False
) -> AdventureResult:
    result, (rules, *others) = AdventureResult(), {each.rules for each in adventure._staged}
    result._set(
        adventure=adventure, inputs={"adventure": adventure}, trials=trials, seed=seed, _workers=workers
    )
    result._set(_spending=best_thrift(adventure, seed, workers), rules=Rules() if others else rules)
    totals = result._evening().totals(trials, workers, "Adventuring", listing)
    result._set(
        _totals=totals,
        win=Chance(*chances(totals.won, trials)),
        completed=Chance(*chances(totals.completed, trials)),
    )
    return result
