"""The nearest adventure that the party gets through with a chosen chance."""

import os
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from mmstats.adventures.batches import ends_of, ends_table, play_adventures, versions_frame
from mmstats.adventures.outcomes import AdventureResult, checked_adventure
from mmstats.characters.adventure_variants import (
    BETWEEN,
    place_of_scene,
    places_changed,
    restaged,
    unswitched,
)
from mmstats.characters.adventures import Adventure
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.variants import SHORTHANDS, Dial
from mmstats.display import Block, Heading, Table, in_words
from mmstats.errors import InputError, fold, quoted
from mmstats.fights.batches import other_seed
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result
from mmstats.sampling.estimates import Chance, Estimate
from mmstats.sweeps.fight_sweeps import dial_words, no_difference
from mmstats.tools.balance_dials import change_words, chosen_dial, column_words, dial_values, step_words
from mmstats.tools.searches import CLOSE_ENOUGH, nearest, with_neighbours

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_MOST_BETWEEN = {"rest": 120, "award": 10}


class _Lever(NamedTuple):
    """One number of an adventure. Of several scenes it is the highest, and all move by one step."""

    column: str
    words: str
    start: int
    values: range
    version: Callable[[int], Adventure]
    change: Callable[[int], str]
    uneven: bool
    rising: bool | None = None


class AdventureBalance(Result):
    """The nearest adventure to a target. `table` has a row for it and for each neighbour.

    Attributes:
        best: The adventure whose chance of getting through is nearest the target.
        value: The number that it has; `original` is the one that was given.
        adventure: Its whole result, from adventures that had no part in choosing it.
        reached: False if no value that was tried gets to the target.
        advice: What to change, in a sentence or two.
    """

    best: Adventure
    value: int
    original: int
    adventure: AdventureResult
    reached: bool
    advice: str
    _column: str
    _varied: str
    _target: float
    _results: dict[int, AdventureResult]
    _told: tuple[str, ...]

    @property
    def completed(self) -> Chance:
        return self.adventure.completed

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys([*self._told, *self.adventure._cautions()]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `best` as an adventure file."""
        from mmstats.formats.files import save

        save(self.best, path)

    @property
    def table(self) -> "DataFrame":
        """The chance of getting through, the verdict and where adventures end, by value."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        rows = (
            ({self._column: value, "best": value == self.value}, each)
            for value, each in self._results.items()
        )
        return versions_frame(self._column, rows)

    def _data(self) -> dict[str, Any]:
        names = ("value", "original", "reached", "advice", "completed")
        return {name: getattr(self, name) for name in names} | {"table": self._frame, "best": self.best}

    def _flat(self, table: Frame | None = None) -> Frame:
        return super()._flat(table).renamed({"win": "aim_win"})

    def _cautions(self) -> list[str]:
        return [self.advice] * (not self.reached) + list(self.notes)

    def _method(self, rolled: bool = True) -> str:
        return self.adventure._method()

    @property
    def _marks(self) -> dict[int, str]:
        return {self.original: "as given", self.value: "best"}

    def _blocks(self) -> list[Block]:
        rows = [
            [
                str(value),
                self._marks.get(value, ""),
                each.verdict,
                str(each.completed),
                each.completed.cells()[1],
            ]
            for value, each in self._results.items()
        ]
        column = BETWEEN.get(self._column) or column_words(self._column)
        return [
            Heading(f"Balancing {self.best.name}"),
            self.advice,
            Table([column, "", "verdict", "get through", "95% interval"], rows, 3),
            "Where it ends",
            ends_table([column], (row[:1] for row in rows), [*map(ends_of, self._results.values())]),
            *self._closing(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"neighbours": self._plot_neighbours}

    def _plot_neighbours(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        label = self._varied.removeprefix("the ")
        return plots.to_target(
            self.table[["simulated", "low", "high", "exact"]].rename_axis(label[0].upper() + label[1:]),
            target=self._target,
            marks=self._marks,
            label="Heroes get through",
            percent=True,
            title=f"{self.best.name}: aiming at a {100 * self._target:.10g}% chance",
            subtitle=self._method(),
            ax=ax,
        )


def _where(adventure: Adventure, places: list[int], word: str, everywhere: int) -> str:
    if len(places) == everywhere > 1:
        return f" {word} each scene"
    return f" {word} {in_words([adventure.names[place] for place in places])}"


def _between(adventure: Adventure, key: str, scene: object) -> _Lever:
    places = places_changed(adventure, [key], scene)[key]
    had = {place: getattr(adventure.scenes[place], key) for place in places}
    start, words = max(had.values()), f"the {BETWEEN[key]}"
    words += _where(adventure, places, "after", len(adventure.scenes) - 1)

    def version(value: int) -> Adventure:
        moved = {place: max(each + value - start, 0) for place, each in had.items()}
        return restaged(adventure, unswitched(adventure), **{key: moved})

    values, uneven = range(max(_MOST_BETWEEN[key], start) + 1), len(set(had.values())) > 1
    return _Lever(key, words, start, values, version, lambda to: step_words(words, start, to), uneven, True)


def _name_of(vary: str, fighter: object) -> str:
    """As a sweep would be given it, which settles the scenes."""
    if fighter is not None and "." not in vary and vary not in SHORTHANDS:
        return f"{getattr(fighter, 'name', fighter)}.{vary}"
    return vary if "." in vary or vary in SHORTHANDS else "villains.pl"  # Every scene has some.


def _in_scenes(adventure: Adventure, vary: str, fighter: object, scene: object) -> _Lever:
    encounters, name = unswitched(adventure), _name_of(vary, fighter)
    dials, refusals = dict[int, Dial | SceneDial](), list[InputError]()
    for place in places_changed(adventure, [name], scene)[name]:
        try:
            dials[place] = chosen_dial(encounters[place], vary, fighter)
        except InputError as error:
            refusals.append(error)
    if not dials:
        raise refusals[0]
    if len({*dials.values()}) > 1:
        raise InputError(f"say whose {vary} to vary, with fighter; or in which scene, with scene.")
    had = {place: dial.reading(encounters[place]) or 0 for place, dial in dials.items()}
    allowed = {place: dial_values(encounters[place], dial, had[place]) for place, dial in dials.items()}
    lead = max(had, key=had.__getitem__)
    dial, start = dials[lead], had[lead]
    of_party = isinstance(dial, Dial) and dial.places(encounters[lead])[0] < len(encounters[lead].heroes)
    where = (
        ""
        if of_party and len(had) == len(encounters)
        else _where(adventure, list(had), "in", len(encounters))
    )

    def version(value: int) -> Adventure:
        moved = list(encounters)
        for place, own in allowed.items():
            moved[place] = dial.moved(moved[place], min(max(had[place] + value - start, own[0]), own[-1]))
        return restaged(adventure, moved)

    levels = {*had.values()}
    if isinstance(dial, Dial) and dial.trait != "count":
        levels |= {level for place in had for level in dial.readings(encounters[place]).values()}
    words = dial_words(dial) + where
    return _Lever(
        dial.trait,
        words,
        start,
        allowed[lead],
        version,
        lambda to: change_words(dial, start, to, where),
        len(levels) > 1,
    )


def balance_adventure(
    adventure: Adventure,
    target: float,
    vary: str,
    fighter: object,
    scene: object,
    trials: int,
    seed: int,
    pool: Pool,
) -> AdventureBalance:
    if not any(each.must_win for each in checked_adventure(adventure).scenes):
        raise InputError("no scene of this adventure must be won, so the heroes always get through.")
    if not isinstance(vary, str):
        raise InputError(f'vary must be "pl", "count", "rest" or the name of a trait, not {quoted(vary)}.')
    if fold(vary) in BETWEEN and fighter is not None:
        raise InputError(f"{fold(vary)} belongs to no fighter. Leave fighter out.")
    lever = (
        _between(adventure, fold(vary), scene)
        if fold(vary) in BETWEEN
        else _in_scenes(adventure, vary, fighter, scene)
    )
    values, start, close, tried = lever.values, lever.start, CLOSE_ENOUGH["win"], set[float]()
    version = cache(lambda value: adventure if value == start else lever.version(value))

    def probe(count: int, at: int) -> Estimate:
        (played,) = play_adventures(pool, [version(values[at])], count, other_seed(seed), "Searching")
        tried.add(float(played.completed))
        return played.completed

    first, places = values.index(start), range(len(values))
    at, passed = nearest(probe, target, first, places, rising=lever.rising, trials=trials, slack=close / 4)
    value, shown = values[at], with_neighbours(values, at, start)
    played = play_adventures(pool, list(map(version, shown)), trials, seed, "Balancing")
    result, best, aim = AdventureBalance(), played[shown.index(value)], f"a {100 * target:.10g}% chance"
    reached = passed or abs(best.completed - target) <= close
    opening = (
        f"To come nearest to {aim}" if reached else f"The target of {aim} is out of reach this way. At best"
    )
    told = [no_difference(lever.words)] * (len(tried) == 1)
    told += [f"For {lever.words} the highest is shown; the others move by the same step."] * lever.uneven
    result._set(best=best.adventure, value=value, original=start, adventure=best, reached=reached)
    result._set(
        advice=f"{opening}, {lever.change(value)}: the heroes get through {best.completed} of adventures."
    )
    result._set(_results=dict(zip(shown, played, strict=True)), _column=lever.column, _varied=lever.words)
    place = place_of_scene(adventure, scene)
    given = {
        "fighter": getattr(fighter, "name", fighter),
        "scene": None if place is None else adventure.names[place],
    }
    inputs = {"adventure": adventure, "win": target, "vary": vary} | {
        key: it for key, it in given.items() if it
    }
    result._set(inputs=inputs, rules=best.rules, trials=trials, seed=seed, _target=target, _told=tuple(told))
    return result
