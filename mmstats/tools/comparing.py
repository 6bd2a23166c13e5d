"""Encounters, tactics or rule sets side by side."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.variants import caption, dial_named, varied
from mmstats.display import Block, Bullets, Heading, Table, decimal, in_words, plural
from mmstats.errors import InputError, quoted
from mmstats.fights.batches import Played, gain, play_all, points, tool_trials
from mmstats.fights.field_notes import suggestion, without_suggestion
from mmstats.fights.outcomes import FIGHT_TRIALS, MEASURES, FightResult, checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result
from mmstats.rolls.arguments import is_list
from mmstats.sampling.estimates import Estimate
from mmstats.sampling.runs import checked_seed
from mmstats.sweeps.axes import custom_labels
from mmstats.sweeps.endings import (
    NEVER,
    Chances,
    chances_of,
    endings_frame,
    endings_table,
    own_names,
    with_endings,
)
from mmstats.sweeps.fight_sweeps import hidden_changes, idle_changes, split_changes, value_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

MOST_COMPARED = 200


class Comparison(Result):
    """Several fights, each measured against the first. `fights` has the whole result of each, by name."""

    fights: Mapping[str, FightResult]
    _gains: Sequence[tuple[float, float, float]]
    _told: Sequence[str]

    def __init__(
        self, names: Sequence[str], played: Sequence[Played], seed: int, told: Sequence[str]
    ) -> None:
        fights, first = {name: each.result for name, each in zip(names, played, strict=True)}, played[0]
        gains = [(0.0, 0.0, 0.0), *(gain(each, first) for each in played[1:])]
        self._set(
            fights=fights, _gains=gains, rules=first.result.rules, trials=first.result.trials, seed=seed
        )
        self._set(inputs={name: each.encounter for name, each in fights.items()}, _told=told)

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        """Each fight's warnings and notes. One that holds for only some of them says which."""
        holders: dict[str, list[str]] = {}
        for name, each in self.fights.items():
            for line in without_suggestion(each._cautions()):
                holders.setdefault(line, []).append(name)
        own = (
            line if len(names) == len(self.fights) else f"({in_words(names)}) {line}"
            for line, names in holders.items()
        )
        return (*self._told, *own, *suggestion([each.encounter for each in self.fights.values()]))

    @property
    def table(self) -> "DataFrame":
        """The heroes' chance and the mean rounds, and how each differs from the first row's."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        first, rows = next(iter(self.fights.values())), []
        for (name, each), (difference, low, high) in zip(self.fights.items(), self._gains, strict=True):
            longer = (
                _difference(each.mean_rounds, first.mean_rounds) if each is not first else (0.0, 0.0, 0.0)
            )
            rows.append(
                {"name": name}
                | each.win.to_dict()
                | {"difference": difference, "difference_low": low, "difference_high": high}
                | {"within_noise": low <= 0 <= high, "mean_rounds": float(each.mean_rounds)}
                | dict(
                    zip(
                        ("rounds_difference", "rounds_difference_low", "rounds_difference_high"),
                        longer,
                        strict=True,
                    )
                )
                | {"stalemate": float(each.stalemate), "any_hero_falls": float(each.any_hero_falls)}
                | {"verdict": each.verdict}
            )
        return Frame.of_records(rows, index=["name"], floats=["exact"])

    @cached_property
    def _chances(self) -> list[Chances]:
        return [*map(chances_of, self.fights.values())]

    @property
    def endings(self) -> "DataFrame":
        """The chance of each named ending, from `low` to `high`, by version and ending."""
        return self._endings.to_pandas()

    @property
    def _endings(self) -> Frame:
        return endings_frame("name", dict(zip(self.fights, self._chances, strict=True)))

    @property
    def findings(self) -> tuple[str, ...]:
        """Each difference from the first, in a sentence."""
        first, found = next(iter(self.fights)), []
        for row in self._frame.records()[1:]:
            change, rounds = row["difference"], row["rounds_difference"]
            often = f"{abs(100 * change):.1f} percentage points {'more' if change > 0 else 'less'} often than"
            length = f"{abs(rounds):.1f} rounds {'longer' if rounds > 0 else 'shorter'}"
            differs = row["rounds_difference_low"] > 0.05 or row["rounds_difference_high"] < -0.05
            found.append(
                f"With {row['name']}, the heroes win "
                f"{'about as often as' if row['within_noise'] else often} "
                f"with {first}, and the fight is {length if differs else 'about as long'}."
            )
        return tuple(found)

    def _data(self) -> dict[str, Any]:
        endings = {"endings": self._endings} if own_names(self._chances) else {}
        return {"table": self._frame, "findings": self.findings} | endings

    def _flat(self, table: Frame | None = None) -> Frame:
        flat = with_endings(self._frame, "name", self._chances)
        return flat.with_constants({"trials": self.trials, "seed": self.seed})

    def _rows(self) -> Table:
        rows = []
        for at, ((name, each), row) in enumerate(
            zip(self.fights.items(), self._frame.records(), strict=True)
        ):
            interval = f"{points(row['difference_low'])} to {points(row['difference_high'])}"
            changes = [points(row["difference"]), interval] if at else ["", ""]
            rounds = row["rounds_difference"]
            margin = decimal(row["rounds_difference_high"] - rounds)
            longer = f"{round(rounds, 2) + 0.0:+.2f}" + f" ± {margin}" * bool(margin)
            rows.append(
                [name, each.verdict, str(each.win), *changes, decimal(each.mean_rounds), longer * bool(at)]
            )
        return Table(["", "verdict", "heroes win", "points", "95% interval", "rounds", "change"], rows, 2)

    def _method(self, rolled: bool = True) -> str:
        shared = {str(each.rules) for each in self.fights.values()}
        rules = (
            ""
            if len(shared) > 1
            else f"; house rules: {self.rules}"
            if self.rules.changes()
            else "; book rules"
        )
        tactics = {each.tactics for each in self.fights.values()}
        played = f"Tactics: {min(tactics)}. " * (len(tactics) == 1)
        return f"{played}{plural(self.trials, 'fight')} each on the same dice, seed {self.seed}{rules}."

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading("Comparison"), self._rows(), Bullets(self.findings)]
        if own_names(self._chances):
            blocks.append(endings_table(["how it ends"], ([name] for name in self.fights), self._chances))
        return [*blocks, *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {"win": self._plot_win, "difference": self._plot_difference}

    def _plot_win(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        figures = self.table[["simulated", "low", "high"]]
        return plots.intervals(figures, label="Heroes win", title="Who wins", subtitle=self._method(), ax=ax)

    def _plot_difference(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        figures = self.table[["difference", "difference_low", "difference_high"]].iloc[1:]
        title, label = (
            f"Against {next(iter(self.fights))}",
            "Change in the heroes' chance (percentage points)",
        )
        return plots.intervals(
            figures, label=label, changes=True, title=title, subtitle=self._method(), ax=ax
        )


def _difference(after: Estimate, before: Estimate) -> tuple[float, float, float]:
    """As if the runs were independent; sharing dice makes the true interval narrower."""
    new, old = (each.to_dict() for each in (after, before))
    change = (new["simulated"] or 0) - (old["simulated"] or 0)
    half = math.hypot(*((each["high"] or math.nan) - (each["simulated"] or 0) for each in (new, old)))
    return change, change - half, change + half


def _named(encounters: object) -> list[tuple[str, Encounter]]:
    if isinstance(encounters, Mapping):
        return [(str(name), checked_encounter(each)) for name, each in encounters.items()]
    given: Any = encounters if is_list(encounters) else [encounters]
    return [(each.name, each) for each in map(checked_encounter, given)]


def _labels(key: str, values: Sequence[Any]) -> list[str]:
    if key == "custom":
        return ["no custom rule" if text == "none" else text for text in custom_labels(values)]
    if "." in key and isinstance(dial := dial_named(key), SceneDial) and dial.trait == "on":
        return [f"{dial.part} {'on' if value else 'off'}" for value in values]
    opening = f"{caption(key)} " * (key not in ("tactics", "rules", "die"))
    return [opening + str(value_label(value)) for value in values]


def compare(
    encounters: Mapping[str, Encounter] | Sequence[Encounter] | Encounter,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **changes: Any,
) -> Comparison:
    """Put encounters, tactics or rules side by side, with an interval on each difference from the first.

    Give several encounters, or one and a list for anything that a sweep of fights can vary, as in
    `compare(encounter, die=["d20", "3d6"])` or `compare(encounter, tactics=["typical", "expert"])`.
    `custom=[None, rule]` is without and with a custom rule, and `**{"Rope.dc": [15, 20]}` varies a task.
    """
    named, (swept, fixed) = _named(encounters), split_changes(changes)
    count = len(named) * math.prod(map(len, swept.values()))
    if not 2 <= count <= MOST_COMPARED:
        raise InputError(
            f"compare takes 2 to {MOST_COMPARED} versions, not {quoted(count)}: several encounters, "
            "or one with a list such as two sets of tactics or rules."
        )
    firsts = [[name for name, _ in named]] * (len(named) > 1)
    names = [*map(", ".join, product(*firsts, *(_labels(key, values) for key, values in swept.items())))]
    versions = [
        varied(encounter, fixed | dict(zip(swept, values, strict=True)))
        for (_, encounter), *values in product(named, *swept.values())
    ]
    trials, seed = tool_trials(trials, FIGHT_TRIALS), checked_seed(seed)
    played = play_all(Pool.of(workers, executor), versions, trials, seed, "Comparing")
    endings = [chances_of(each.result) for each in played]
    own = own_names(endings)
    figures = [
        [
            *(getattr(each.result, name).simulated for name in MEASURES),
            *(ended.get(name, NEVER)[0] for name in own),
        ]
        for each, ended in zip(played, endings, strict=True)
    ]
    idle = idle_changes(["encounter", *swept], [len(named), *map(len, swept.values())], figures)
    return Comparison(distinct_names(names), played, seed, [*hidden_changes(versions, changes), *idle])
