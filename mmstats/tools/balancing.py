"""The nearest encounter that gives the party a chosen chance, or lasts a chosen time."""

import os
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, overload

from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.variants import Dial
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import Block, Bullets, Heading, Table, decimal
from mmstats.errors import InputError, fraction, within
from mmstats.fights.batches import fight_all, other_seed, tool_trials
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result
from mmstats.sampling.estimates import Chance, Estimate
from mmstats.sampling.runs import checked_seed
from mmstats.sweeps.endings import Chances, chances_of, endings_frame, endings_table, with_endings
from mmstats.sweeps.fight_sweeps import dial_words, no_difference, refuse_adventure_keys
from mmstats.tools.adventure_balancing import AdventureBalance, balance_adventure
from mmstats.tools.balance_dials import change_words, chosen_dial, column_words, dial_values, helps_heroes
from mmstats.tools.searches import CLOSE_ENOUGH, nearest, with_neighbours

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

USUAL_WIN = 0.75


class BalanceResult(Result):
    """The nearest encounter to a target. `table` has a row for it and for each neighbour.

    Attributes:
        best: The encounter whose figure is nearest the target.
        value: The PL, count, trait or number of the scene that it has; `original` is the one that was given.
        fight: Its whole result, from fights that had no part in choosing it.
        reached: False if no value that was tried gets to the target.
    """

    best: Encounter
    value: int
    original: int
    fight: FightResult
    reached: bool
    _dial: Dial | SceneDial
    _measure: str
    _target: float
    _fights: dict[int, FightResult]
    _told: tuple[str, ...]

    @property
    def win(self) -> Chance:
        return self.fight.win

    @property
    def mean_rounds(self) -> Estimate:
        return self.fight.mean_rounds

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.fight.warnings

    @property
    def not_modelled(self) -> tuple[str, ...]:
        return self.fight.not_modelled

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys([*self._told, *self.fight.notes]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `best` as an encounter file."""
        from mmstats.formats.files import save

        save(self.best, path)

    @property
    def table(self) -> "DataFrame":
        """The heroes' chance, the length with its interval and the verdict, by the value that is varied."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        rows = [
            {self._dial.trait: value}
            | each.win.to_dict()
            | {"mean_rounds": float(each.mean_rounds), "mean_rounds_low": each.mean_rounds.low}
            | {"mean_rounds_high": each.mean_rounds.high}
            | {"verdict": each.verdict, "best": value == self.value}
            for value, each in self._fights.items()
        ]
        return Frame.of_records(rows, index=[self._dial.trait], floats=["exact"])

    @property
    def endings(self) -> "DataFrame":
        """The chance of each named ending, from `low` to `high`, by value and ending."""
        return self._endings.to_pandas()

    @property
    def _chances(self) -> list[Chances]:
        return [*map(chances_of, self._fights.values())]

    @property
    def _endings(self) -> Frame:
        return endings_frame(self._dial.trait, dict(zip(self._fights, self._chances, strict=True)))

    @property
    def _column(self) -> str:
        return column_words(self._dial.trait)

    @property
    def _varied(self) -> str:
        return dial_words(self._dial)

    @property
    def _aim(self) -> str:
        return (
            f"a {100 * self._target:.10g}% chance" if self._measure == "win" else f"{self._target:g} rounds"
        )

    @property
    def advice(self) -> str:
        """What to change, in a sentence or two."""
        change = change_words(self._dial, self.original, self.value)
        outcome = f"the heroes win {self.win} of fights, in {self.mean_rounds:.1f} rounds on average"
        if self.reached:
            return f"To come nearest to {self._aim}, {change}: {outcome}."
        return f"The target of {self._aim} is out of reach this way. At best, {change}: {outcome}."

    def _data(self) -> dict[str, Any]:
        names = ("value", "original", "reached", "advice", "win", "mean_rounds", "warnings", "not_modelled")
        tables = {"table": self._frame} | ({"endings": self._endings} if self.best.endings else {})
        return {name: getattr(self, name) for name in names} | tables | {"best": self.best}

    def _flat(self, table: Frame | None = None) -> Frame:
        table = with_endings(self._frame, self._dial.trait, self._chances) if table is None else table
        # Elsewhere a column `win` is a chance that was found, not one that was asked for.
        return super()._flat(table).renamed({"win": "aim_win", "rounds": "aim_rounds"})

    def _cautions(self) -> list[str]:
        return [self.advice] * (not self.reached) + self._remarks()

    def _remarks(self) -> list[str]:
        return list(dict.fromkeys([*self._told, *self.fight._cautions()]))

    def _rows(self) -> Table:
        marks = {self.original: "as given", self.value: "best"}
        rows = [
            [
                str(value),
                marks.get(value, ""),
                each.verdict,
                str(each.win),
                each.win.cells()[1],
                decimal(each.mean_rounds, 1),
            ]
            for value, each in self._fights.items()
        ]
        return Table([self._column, "", "verdict", "heroes win", "95% interval", "rounds"], rows, 3)

    def _method(self, rolled: bool = True) -> str:
        return self.fight._method()

    def _how_it_ends(self) -> list[Block]:
        if not self.best.endings:
            return []
        values = ([str(value)] for value in self._fights)
        return ["How it ends", endings_table([self._column], values, self._chances)]

    def _blocks(self) -> list[Block]:
        heading = Heading(f"Balancing {self.best.name}")
        return [
            heading,
            self.advice,
            self._rows(),
            *self._how_it_ends(),
            Bullets(self._remarks()),
            self._method(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"neighbours": self._plot_neighbours}

    def _plot_neighbours(self, ax: "Axes | None") -> "Axes":
        import pandas as pd

        from mmstats import plots

        figures = [getattr(each, self._measure).to_dict() for each in self._fights.values()]
        words = str(self._dial)
        axis = pd.Index(list(self._fights), name=words[0].upper() + words[1:])
        return plots.to_target(
            pd.DataFrame(figures, axis, dtype=float),
            target=self._target,
            marks={self.original: "as given", self.value: "best"},
            label="Heroes win" if self._measure == "win" else "Mean rounds",
            percent=self._measure == "win",
            title=f"{self.best.name}: aiming at {self._aim}",
            subtitle=self._method(),
            ax=ax,
        )


def _told(
    encounter: Encounter, dial: Dial | SceneDial, fights: dict[int, FightResult], tried: set[float]
) -> tuple[str, ...]:
    """What the reader could not guess about the change itself."""
    told = []
    if len({(each.win.simulated, each.mean_turns.simulated) for each in fights.values()}) == len(tried) == 1:
        told.append(no_difference(dial_words(dial)))
    if isinstance(dial, Dial) and dial.trait != "count" and len(set(dial.readings(encounter).values())) > 1:
        told.append(f"For {dial_words(dial)} the highest is shown; the others move by the same step.")
    told += dict.fromkeys(note for each in fights.values() for note in each.encounter._order_notes)
    return tuple(told)


@overload
def balance(
    encounter: Encounter,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> BalanceResult: ...
@overload
def balance(
    encounter: Adventure,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> AdventureBalance: ...
def balance(
    encounter: Encounter | Adventure,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> BalanceResult | AdventureBalance:
    """Find the nearest encounter that gives the heroes a chosen chance, or lasts a chosen number of rounds.

    The aim is `win`, 75% unless given, or `rounds`. `vary` is "pl", "count" or a trait such as
    "toughness", of the villains or of the `fighter` that is named. Without one, "count" varies the
    minions or the most numerous villain. In a scene it may be "Ringer.arrives", a task's
    "Cut the rope.dc" or ".successes", an ending's clock "The bell tolls.round", a custom rule's
    "Hardy.uses", or "gm_rerolls". On a field it may be "distance", "spread", "room" or "ceiling".
    "targets" is that of every area, or of the `fighter`'s.

    For an adventure, `win` is the chance of getting through, and `vary` may also be "rest" or "award". The
    change is made in every scene, or in the `scene` that is named.
    """
    pool = Pool.of(workers, executor)
    if win is not None and rounds is not None:
        raise InputError("give win or rounds, not both: one change cannot meet two targets.")
    measure = "win" if rounds is None else "mean_rounds"
    target = (
        fraction("win", USUAL_WIN if win is None else win)
        if rounds is None
        else within("rounds", rounds, 1, ROUND_LIMIT)
    )
    trials, seed = tool_trials(trials), checked_seed(seed)
    if isinstance(encounter, Adventure):
        if rounds is not None:
            raise InputError("rounds is the length of one fight. For an adventure, give win.")
        return balance_adventure(encounter, target, vary, fighter, scene, trials, seed, pool)
    refuse_adventure_keys({"scene": scene} | ({vary: 0} if isinstance(vary, str) else {}))
    dial = chosen_dial(checked_encounter(encounter), vary, fighter)
    start, close, tried = dial.reading(encounter) or 0, CLOSE_ENOUGH[measure], set[float]()
    values, versions = dial_values(encounter, dial, start), {start: encounter}

    def version(value: int) -> Encounter:
        if value not in versions:
            versions[value] = dial.moved(encounter, value)
        return versions[value]

    def probe(count: int, at: int) -> Estimate:
        (played,) = fight_all(pool, [version(values[at])], count, other_seed(seed), "Searching")
        figure: Estimate = getattr(played, measure)
        tried.add(float(figure))
        return figure

    # A fight is longest when it is even, so its length neither rises nor falls throughout.
    rising = helps_heroes(encounter, dial) if rounds is None else None
    first, places = values.index(start), range(len(values))
    at, passed = nearest(probe, target, first, places, rising=rising, trials=trials, slack=close / 4)
    value, shown = values[at], with_neighbours(values, at, start)
    fights = dict(
        zip(shown, fight_all(pool, list(map(version, shown)), trials, seed, "Balancing"), strict=True)
    )
    result, best = BalanceResult(), fights[value]
    result._set(best=best.encounter, value=value, original=start, fight=best, _fights=fights, _dial=dial)
    result._set(
        _told=_told(encounter, dial, fights, tried),
        reached=passed or abs(getattr(best, measure) - target) <= close,
        _measure=measure,
        _target=target,
    )
    aim = {"win" if rounds is None else "rounds": target} | (
        {"vary": dial.trait, "fighter": dial.fighter}
        if isinstance(dial, Dial)
        else {"vary": ".".join(filter(None, dial))}
    )
    result._set(inputs={"encounter": encounter} | aim, rules=encounter.rules, trials=trials, seed=seed)
    return result
