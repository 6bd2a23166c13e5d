"""What `balance` does alike for an encounter and for an adventure."""

import os
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Generic, TypeVar

from mmstats.fights.batches import other_seed
from mmstats.results import Chart, Result
from mmstats.sampling.estimates import Estimate
from mmstats.sweeps.fight_sweeps import no_difference
from mmstats.tools.aims import chance_words, length_words
from mmstats.tools.balance_dials import column_words
from mmstats.tools.levers import Lever, Subject
from mmstats.tools.searches import CLOSE_ENOUGH, nearest, with_neighbours

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Played = TypeVar("Played", bound=Result)


class Balanced(Result, Generic[Subject, Played]):
    """The nearest version to a target, with its neighbours."""

    best: Subject
    value: int
    original: int
    reached: bool
    _results: dict[int, Played]
    _measure: str
    _target: float
    _trait: str
    _varied: str
    _uneven: bool
    _instruction: str
    _told: tuple[str, ...]
    """What the reader could not guess about the change itself."""

    def _figure(self, played: Played) -> Estimate:
        """The one that is aimed at."""
        raise NotImplementedError

    def _traces(self, played: Played) -> Hashable:
        """Figures that differ if any fight went otherwise."""
        raise NotImplementedError

    @property
    def _label(self) -> str:
        """Of the figure, on a chart."""
        raise NotImplementedError

    @property
    def _outcome(self) -> str:
        """What the best version gives, as a clause."""
        raise NotImplementedError

    def _find(
        self,
        given: Subject,
        lever: Lever[Subject],
        play: Callable[[Sequence[Subject], int, int, str], Sequence[Played]],
    ) -> None:
        """Search on other dice, and then `play` the versions that are shown on the result's own."""
        values, start, target, tried = lever.values, lever.start, self._target, set[float]()
        version = cache(lambda value: given if value == start else lever.version(value))

        def probe(count: int, at: int) -> Estimate:
            figure = self._figure(*play([version(values[at])], count, other_seed(self.seed), "Searching"))
            tried.add(float(figure))
            return figure

        # A fight is longest when it is even, so its length neither rises nor falls throughout.
        rising, close = lever.rising if self._measure == "win" else None, CLOSE_ENOUGH[self._measure]
        first, places = values.index(start), range(len(values))
        at, passed = nearest(probe, target, first, places, rising=rising, trials=self.trials, slack=close / 4)
        value, shown = values[at], with_neighbours(values, at, start)
        played: Sequence[Played] = play(list(map(version, shown)), self.trials, self.seed, "Balancing")
        results = dict(zip(shown, played, strict=True))
        told = [no_difference(lever.words)] * (len({*map(self._traces, played)}) == len(tried) == 1)
        told += [f"For {lever.words} the highest is shown; the others move by the same step."] * lever.uneven
        self._set(value=value, original=start, _results=results, _told=tuple(told))
        self._set(reached=passed or abs(self._figure(results[value]) - target) <= close)
        self._set(_trait=lever.trait, _varied=lever.words, _uneven=lever.uneven)
        self._set(_instruction=lever.instruction(value))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `best` as a file."""
        from mmstats.formats.files import save

        save(self.best, path)

    @property
    def advice(self) -> str:
        """What to change, in a sentence or two."""
        change = f"{self._instruction}: {self._outcome}."
        if self.reached:
            return f"To come nearest to {self._aim}, {change}"
        return f"The target of {self._aim} is out of reach this way. At best, {change}"

    @property
    def _aim(self) -> str:
        return (chance_words if self._measure == "win" else length_words)(self._target)

    @property
    def _column(self) -> str:
        return column_words(self._trait)

    @property
    def _marks(self) -> dict[int, str]:
        return {self.original: "as given", self.value: "best"}

    def _remarks(self) -> list[str]:
        return list(dict.fromkeys([*self._told, *self._results[self.value]._cautions()]))

    def _cautions(self) -> list[str]:
        return [self.advice] * (not self.reached) + self._remarks()

    def _method(self, rolled: bool = True) -> str:
        return self._results[self.value]._method()

    def _charts(self) -> dict[str, Chart]:
        return {"neighbours": self._plot_neighbours}

    def _plot_neighbours(self, ax: "Axes | None") -> "Axes":
        import pandas as pd

        from mmstats import plots

        words = self._varied.removeprefix("the ")
        if self._uneven:
            words = f"highest value of {self._varied.replace(' each scene', ' any scene')}"
        axis = pd.Index(list(self._results), name=words[0].upper() + words[1:])
        figures = [self._figure(each).to_dict() for each in self._results.values()]
        return plots.to_target(
            pd.DataFrame(figures, axis, dtype=float),
            target=self._target,
            marks=self._marks,
            label=self._label,
            percent=self._measure == "win",
            title=f"{self.best.name}: aiming at {self._aim}",
            subtitle=self._method(),
            ax=ax,
        )
