"""Encounters, tactics or rule sets side by side."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import cached_property, partial
from itertools import product
from typing import TYPE_CHECKING, Any, overload

from mmstats.adventures.batches import play_adventures
from mmstats.adventures.outcomes import checked_adventure
from mmstats.characters.adventure_variants import adventure_caption, varied_adventure
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.variants import dial_named, varied
from mmstats.display import Block, Bullets, Heading, Table, decimal, plural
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
from mmstats.sweeps.adventure_sweeps import split_adventure_changes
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
from mmstats.tools.adventure_comparing import AdventureComparison
from mmstats.tools.differences import held_by, how_often, plot_chances, plot_differences, rules_words

if TYPE_CHECKING:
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
        own = held_by({name: without_suggestion(each._cautions()) for name, each in self.fights.items()})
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
            rounds = row["rounds_difference"]
            length = f"{abs(rounds):.1f} rounds {'longer' if rounds > 0 else 'shorter'}"
            differs = row["rounds_difference_low"] > 0.05 or row["rounds_difference_high"] < -0.05
            found.append(
                f"With {row['name']}, the heroes win {how_often(row)} "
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
        rules = rules_words([each.encounter for each in self.fights.values()])
        tactics = {each.tactics for each in self.fights.values()}
        played = f"Tactics: {min(tactics)}. " * (len(tactics) == 1)
        return f"{played}{plural(self.trials, 'fight')} each on the same dice, seed {self.seed}{rules}."

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading("Comparison"), self._rows(), Bullets(self.findings)]
        if own_names(self._chances):
            blocks.append(endings_table(["how it ends"], ([name] for name in self.fights), self._chances))
        return [*blocks, *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {
            "win": partial(plot_chances, self, "Heroes win", "Who wins"),
            "difference": partial(plot_differences, self),
        }


def _difference(after: Estimate, before: Estimate) -> tuple[float, float, float]:
    """As if the runs were independent; sharing dice makes the true interval narrower."""
    new, old = (each.to_dict() for each in (after, before))
    change = (new["simulated"] or 0) - (old["simulated"] or 0)
    half = math.hypot(*((each["high"] or math.nan) - (each["simulated"] or 0) for each in (new, old)))
    return change, change - half, change + half


def _named(encounters: Any) -> list[tuple[str, Any]]:
    """All are encounters, or all are adventures."""
    keyed = isinstance(encounters, Mapping)
    given = list(encounters.values() if keyed else encounters if is_list(encounters) else [encounters])
    kinds = {isinstance(each, Adventure) for each in given}
    if len(kinds) > 1:
        raise InputError("compare takes encounters or adventures, not some of each.")
    checked: list[Any] = [(checked_adventure if True in kinds else checked_encounter)(each) for each in given]
    return list(zip(map(str, encounters) if keyed else (each.name for each in checked), checked, strict=True))


def _labels(key: str, values: Sequence[Any]) -> list[str]:
    if key == "custom":
        return ["no custom rule" if text == "none" else text for text in custom_labels(values)]
    if "." in key and isinstance(dial := dial_named(key), SceneDial) and dial.trait == "on":
        return [f"{dial.part} {'on' if value else 'off'}" for value in values]
    opening = f"{adventure_caption(key)} " * (key not in ("tactics", "rules", "die"))
    return [opening + str(value_label(value)) for value in values]


@overload
def compare(
    encounters: Mapping[str, Encounter] | Sequence[Encounter] | Encounter, **arguments: Any
) -> Comparison: ...
@overload
def compare(
    encounters: Mapping[str, Adventure] | Sequence[Adventure] | Adventure, **arguments: Any
) -> AdventureComparison: ...
def compare(
    encounters: Mapping[str, Encounter | Adventure] | Sequence[Encounter | Adventure] | Encounter | Adventure,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **changes: Any,
) -> Comparison | AdventureComparison:
    """Put encounters, tactics or rules side by side, with an interval on each difference from the first.

    Give several encounters, or one and a list for anything that a sweep of fights can vary, as in
    `compare(encounter, die=["d20", "3d6"])` or `compare(encounter, tactics=["typical", "expert"])`.
    `custom=[None, rule]` is without and with a custom rule, and `**{"Rope.dc": [15, 20]}` varies a task.
    Adventures are compared alike, with `rest`, `award` and `scene` as in a sweep of them.
    """
    named = _named(encounters)
    of_adventures = any(isinstance(each, Adventure) for _, each in named)
    scene = changes.pop("scene", None) if of_adventures else None
    swept, fixed = (split_adventure_changes if of_adventures else split_changes)(changes)
    count = len(named) * math.prod(map(len, swept.values()))
    if not 2 <= count <= MOST_COMPARED:
        raise InputError(
            f"compare takes 2 to {MOST_COMPARED} versions, not {quoted(count)}: several encounters, "
            "or one with a list such as two sets of tactics or rules."
        )
    firsts = [[name for name, _ in named]] * (len(named) > 1)
    names = [*map(", ".join, product(*firsts, *(_labels(key, values) for key, values in swept.items())))]
    vary: Any = partial(varied_adventure, scene=scene) if of_adventures else varied
    versions = [
        vary(subject, fixed | dict(zip(swept, values, strict=True)))
        for (_, subject), *values in product(named, *swept.values())
    ]
    trials, seed, pool = tool_trials(trials, FIGHT_TRIALS), checked_seed(seed), Pool.of(workers, executor)
    sizes = [len(named), *map(len, swept.values())]
    if of_adventures:
        results = play_adventures(pool, versions, trials, seed, "Comparing", listing=True)
        told = [*hidden_changes([met for each in versions for met in each._staged], changes)]
        told += idle_changes(["adventure", *swept], sizes, [each._traces for each in results])
        return AdventureComparison(dict(zip(distinct_names(names), results, strict=True)), told)
    played = play_all(pool, versions, trials, seed, "Comparing")
    endings = [chances_of(each.result) for each in played]
    own = own_names(endings)
    figures = [
        [
            *(getattr(each.result, name).simulated for name in MEASURES),
            *(ended.get(name, NEVER)[0] for name in own),
        ]
        for each, ended in zip(played, endings, strict=True)
    ]
    idle = idle_changes(["encounter", *swept], sizes, figures)
    return Comparison(distinct_names(names), played, seed, [*hidden_changes(versions, changes), *idle])
