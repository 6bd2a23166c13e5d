"""Fights for every combination of some changes to an encounter."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.adventure_variants import BETWEEN, adventure_caption
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.orders import has_orders
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.characters.tactics import Tactics
from mmstats.characters.variants import Dial, caption, check_name, copies, dial_named, varied
from mmstats.combat.setup.repertoires import unused
from mmstats.display import Block, in_words, plural
from mmstats.errors import InputError, choice
from mmstats.fights.batches import FightTask
from mmstats.fights.field_notes import field_notes
from mmstats.fights.not_modelled import assumptions, omissions
from mmstats.fights.outcomes import ENDINGS, FIGHT_TRIALS, MEASURES, checked_encounter
from mmstats.fights.verdicts import by_trait
from mmstats.formulas import SIDE_NAMES
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import label, words
from mmstats.rolls.questions import Measure
from mmstats.rules.options import DEFAULTS, Rules
from mmstats.sampling.estimates import Chance, Estimate, Figures
from mmstats.sampling.runs import Run, checked_trials
from mmstats.sweeps.axes import Axis, split
from mmstats.sweeps.endings import NEVER, Chances, as_outcomes, chances_of, endings_table, own_names
from mmstats.sweeps.grids import Outcomes, Sweep
from mmstats.sweeps.sizes import check_changed_fighters, check_printed_outcomes

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_CELLS = 100_000
MOST_PRINTED = 40
"""Cells whose endings are printed unasked."""
_CHANCES = (*ENDINGS, "any_hero_falls")
_STALLS = 0.05
_TACTICS = {"tactics": (0, 1), "hero_tactics": (0,), "villain_tactics": (1,)}


class FightSweep(Sweep):
    """A sweep whose cells are fights."""

    _unchanged = "Without"
    _chances: Sequence[Chances]
    _assumptions: Sequence[str]

    @property
    def endings(self) -> "DataFrame":
        """The chance of each named ending: like `table`, with a row for each cell and ending."""
        return self._endings.to_pandas()

    @property
    def _endings(self) -> Frame:
        return self._tidy(as_outcomes(self._chances, "ending"))

    def _data(self) -> dict[str, Any]:
        return super()._data() | ({"endings": self._endings} if own_names(self._chances) else {})

    def _closing(self) -> list[Block]:
        if not own_names(self._chances):
            return super()._closing()
        if len(self._chances) > MOST_PRINTED:
            return ["Each ending's chance is in --outcomes, or in Python in endings.", *super()._closing()]
        header = [self._spoken(axis.name) for axis in self._axes]
        labels = product(*(map(words, axis.labels) for axis in self._axes))
        return ["How it ends", endings_table(header, labels, self._chances), *super()._closing()]

    def _spoken(self, name: str) -> str:
        return caption(name)

    def _trial_words(self) -> str:
        return f"{plural(self.trials, 'fight')} a cell"


def refuse_adventure_keys(given: Mapping[str, Any]) -> None:
    for name in (name for name in ("scene", *BETWEEN) if given.get(name) is not None):
        raise InputError(f"{name} is for an adventure, and this is a single encounter.")


def split_changes(changes: Mapping[str, Any]) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """What is varied and what is fixed. A list of characters is one side, and a list of lists several."""
    refuse_adventure_keys(changes)
    for name in changes:
        check_name(name)
    sides = {
        name: value
        for name, value in changes.items()
        if name in SIDE_NAMES
        and isinstance(value, list | tuple)
        and all(isinstance(each, Character) for each in value)
    }
    swept, fixed = split({name: value for name, value in changes.items() if name not in sides})
    return swept, fixed | sides


def value_label(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(each, Character) for each in value):
        counts = copies(each.name for each in value)
        return ", ".join(f"{count} x " * (count > 1) + name for name, count in counts.items()) or "none"
    if isinstance(value, Mapping) and "custom" in value:
        return str(Rules(**value))
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={item}" for name, item in value.items()) or "book"
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, Tactics):
        return f"{value} without {in_words(value._lifted)}" if value._lifted else str(value)
    return "none" if value is None else label(value)


def cell_figures(task: FightTask, workers: int | None) -> dict[str, Any]:
    result = task.result(workers)
    cell = {name: list(getattr(result, name).to_dict().values()) for name in MEASURES}
    return cell | {"endings": chances_of(result)}


def _column(cells: Sequence[Mapping[str, Any]], measure: str) -> Figures:
    found = [cell[measure] if measure in MEASURES else cell["endings"].get(measure, NEVER) for cell in cells]
    return Figures(*np.array(found, float).T)


def _outcomes(endings: Sequence[Chances], check_rows: Callable[[int], None] | None) -> Outcomes:
    own = own_names(endings)
    if check_rows:
        check_rows(len(endings) * (len(own) + len(ENDINGS)))
    return as_outcomes(endings, "outcome", USUAL_ENDINGS if own else ENDINGS)


def _by_copies(pairs: Iterable[tuple[str, str]]) -> list[str]:
    holders = defaultdict[str, dict[str, None]](dict)
    for name, text in pairs:
        holders[text][name] = None
    return by_trait((name, text) for text, names in holders.items() for name in copies(names))


def sheet_notes(encounters: Sequence[Encounter]) -> list[str]:
    """What is not modelled or was assumed in any of these, once each."""
    left_out = ((each.fighter, each.trait) for one in encounters for each in omissions(one))
    noted = (
        (each.name, note.rstrip(".")) for one in encounters for each in one.fighters for note in each.notes
    )
    return [
        *(f"Not modelled. {line}." for line in _by_copies(left_out)),
        *(f"{line}." for line in _by_copies(noted)),
        *dict.fromkeys(note for one in encounters for note in one._order_notes),
    ]


def idle_notes(encounters: Sequence[Encounter]) -> list[str]:
    """The traits that the tactics never bring into play in any of these."""
    idle = _by_copies(
        (each.name, trait)
        for one in encounters
        for each, traits in zip(one.fighters, unused(one), strict=True)
        for trait in traits
    )
    where = " in some or all cells" * (len({one._tactics_words() for one in encounters}) > 1)
    return [f"Not used with these tactics and hero points{where}. {'. '.join(idle)}."] * bool(idle)


def hidden_changes(encounters: Sequence[Encounter], changed: Iterable[str]) -> Iterator[str]:
    """A line for each change of tactics that some fighters do not follow, since they have their own."""
    changed = list(changed)
    if any(name in _TACTICS or name.endswith(".tactics") for name in changed) and any(
        map(has_orders, encounters)
    ):
        yield "A change of tactics keeps the encounter's orders, except those that it gives itself."
    for name in filter(_TACTICS.__contains__, changed):
        own = dict.fromkeys(
            each.name
            for one in encounters
            for place, each in enumerate(one.fighters)
            if each.tactics and one._side_of(place) in _TACTICS[name]
        )
        if own:
            yield (
                f"The change of {caption(name)} does not reach {in_words(list(copies(own)))}, "
                "whose own tactics come first. Vary NAME.tactics for that."
            )


def no_difference(what: str) -> str:
    return f"Changing {what} made no difference to any fight: it never comes into play here."


def idle_changes(names: Sequence[str], sizes: Sequence[int], figures: Any) -> Iterator[str]:
    """A line for each thing whose values all gave the very same fights. `figures` has a row for each cell."""
    cube = np.nan_to_num(np.array(figures, float)).reshape(*sizes, -1)
    for at, name in enumerate(names):
        if sizes[at] > 1 and not np.ptp(cube, axis=at).any():
            yield no_difference(subject_words(name))


def subject_words(name: str) -> str:
    """What is varied, with its article."""
    return dial_words(dial_named(name)) if "." in name else f"the {adventure_caption(name)}"


def dial_words(dial: Dial | SceneDial) -> str:
    if isinstance(dial, SceneDial):
        return dial.part if dial.trait == "on" else f"the {dial}"
    return "the " * (dial.trait == "count" or dial.fighter in SIDE_NAMES) + str(dial)


def shared_rules(encounters: Sequence[Encounter]) -> Rules:
    first, *others = (each.rules.changes() for each in encounters)
    return Rules(
        **{
            name: value
            for name, value in first.items()
            if all(each.get(name, ...) == value for each in others)
        }
    )


def play_grid(
    kind: type[FightSweep],
    axes: Sequence[Axis],
    encounters: Sequence[Encounter],
    measure: str,
    run: Run,
    pool: Pool,
    notes: Sequence[str],
    **more: Any,
) -> Any:
    cells = pool.map(
        cell_figures, [FightTask.of(each, run.trials, run.seed) for each in encounters], "Sweeping"
    )
    endings = [cell["endings"] for cell in cells]
    stalled = sum(float(Chance(*cell["stalemate"])) > _STALLS for cell in cells)
    stalls = [f"Over {_STALLS:.0%} of fights end in a stalemate in {stalled} of the cells."] * bool(stalled)
    figures = _column(cells, measure)
    if np.isnan(figures.simulated).all() and np.isnan(figures.exact).all():
        raise InputError(f"{measure} has no exact figure, so trials=0 gives nothing. Give some trials.")
    idle = idle_changes(
        [axis.name for axis in axes],
        [len(axis.values) for axis in axes],
        np.stack([*(_column(cells, name) for name in (*MEASURES, *own_names(endings)))]).transpose(2, 0, 1),
    )
    result = kind(
        axes=axes,
        measure=measure,
        described=_described(measure),
        figures=figures,
        outcomes=partial(_outcomes, endings),
        rules=shared_rules(encounters),
        run=run,
        notes=[
            *notes,
            *idle,
            *stalls,
            *sheet_notes(encounters),
            *idle_notes(encounters),
            *field_notes(*encounters),
        ],
        **more,
    )
    result._set(_chances=endings, _assumptions=assumptions(*encounters))
    return result


def _described(measure: str) -> Measure:
    if measure not in MEASURES:
        return Measure(f"the ending {measure!r}", Chance)
    return Measure(MEASURES[measure], Chance if measure in _CHANCES else Estimate)


def check_printed_endings(encounters: Sequence[Encounter], changes: Mapping[str, Any]) -> None:
    """Before any fight is played, for a sweep whose outcomes are to be printed."""
    sizes = [*map(len, split_changes(changes)[0].values())] + [len(encounters)] * (len(encounters) > 1)
    own = {ending.name for each in encounters for ending in each.endings}
    check_printed_outcomes(math.prod(sizes) * (len(own) + len(ENDINGS)), len(sizes))


def _not_shared(one: Encounter, again: Encounter) -> int:
    """How many fighters are made afresh each time that a version is, and so take memory in every cell."""
    return len({*map(id, one.fighters)} - {*map(id, again.fighters)})


def sweep_fights(
    subject: Any, changes: Mapping[str, Any], measure: str | None, trials: int | None, seed: int, pool: Pool
) -> Sweep:
    changes = dict(changes)
    if subject is not None and "encounter" in changes:
        raise InputError("encounter is given twice: by position and by keyword.")
    subject = changes.pop("encounter", subject)
    swept, fixed = split_changes(changes)
    if subject is None and not changes.keys() >= set(SIDES):
        raise InputError("a sweep of fights needs an encounter, or both heroes and villains.")
    if subject is None:
        subject = Encounter(**{side: swept[side][0] if side in swept else fixed[side] for side in SIDES})
    if isinstance(subject, list | tuple):
        swept = {"encounter": list(map(checked_encounter, subject))} | swept
    if not swept:
        raise InputError("nothing to sweep: give a list of values, such as villain_pl=range(10, 16).")
    if (size := math.prod(map(len, swept.values()))) > MOST_CELLS or not size:
        raise InputError(f"a sweep of fights may have 1 to {MOST_CELLS:,} cells, not {size:,}.")
    axes = [Axis.of(name, values, value_label) for name, values in swept.items()]

    def version(values: Sequence[Any]) -> Encounter:
        chosen = dict(zip(swept, values, strict=True))
        return varied(checked_encounter(chosen.pop("encounter", subject)), fixed | chosen)

    corners = ([values[end] for values in swept.values()] for end in (0, -1))
    check_changed_fighters(size, max(_not_shared(version(corner), version(corner)) for corner in corners))
    encounters = [*map(version, product(*swept.values()))]
    own = dict.fromkeys(ending.name for each in encounters for ending in each.endings)
    measures = [*MEASURES, *own, *USUAL_ENDINGS[:2] * bool(own)]
    measure = "win" if measure is None else choice("measure", measure, measures)
    inputs = {name: value_label(value) for name, value in fixed.items() if name not in ("rules", *DEFAULTS)}
    if "encounter" not in swept and "name" in subject._given:
        inputs = {"encounter": subject} | inputs
    if len(tactics := {each._tactics_words() for each in encounters}) == 1:
        inputs["tactics"] = tactics.pop()
    run = Run(checked_trials(trials, FIGHT_TRIALS), seed)
    notes = list(hidden_changes(encounters, changes))
    result: Sweep = play_grid(
        FightSweep, axes, encounters, measure, run, pool, notes, subject="fight", inputs=inputs
    )
    return result
