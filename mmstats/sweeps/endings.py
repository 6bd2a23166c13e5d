"""The chance of each ending in several versions of an encounter."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.display import Table, percent
from mmstats.fights.outcomes import ENDINGS, FightResult
from mmstats.frames import Frame
from mmstats.sampling.estimates import Figures
from mmstats.sweeps.grids import Outcomes

Chances = Mapping[str, Sequence[float | None]]
"""One version's endings by name: simulated, low, high and exact."""
NEVER = (0.0, 0.0, 0.0, None)
"""Of an ending that a version does not have."""


def chances_of(result: FightResult) -> Chances:
    if not (result.encounter.endings and result.trials):
        usual = (list(getattr(result, name).to_dict().values()) for name in ENDINGS)
        return dict(zip(USUAL_ENDINGS, usual, strict=True))
    rows = result._endings.records()
    return {row["ending"]: [row["simulated"], row["low"], row["high"], None] for row in rows}


def own_names(versions: Iterable[Chances]) -> list[str]:
    return list(dict.fromkeys(name for each in versions for name in each if name not in USUAL_ENDINGS))


def as_outcomes(versions: Sequence[Chances], column: str, labels: Sequence[str] = USUAL_ENDINGS) -> Outcomes:
    """A row for each version and ending. `labels` are what the usual three are called."""
    own = own_names(versions)
    names = [*own, *USUAL_ENDINGS]
    figures = np.array([[each.get(name, NEVER) for name in names] for each in versions], float).reshape(-1, 4)
    version, order = np.divmod(np.arange(len(figures)), len(names))
    return Outcomes(column, version, order, np.array([*own, *labels])[order], Figures(*figures.T))


def endings_frame(column: str, versions: Mapping[Any, Chances]) -> Frame:
    """By version, under the heading `column`, and by ending."""
    found, names = as_outcomes(list(versions.values()), "ending"), list(versions)
    index = {column: [names[at] for at in found.cell], "ending": found.label.tolist()}
    return Frame({name: getattr(found.figures, name) for name in ("simulated", "low", "high")}, index)


def with_endings(table: Frame, column: str, versions: Sequence[Chances]) -> Frame:
    """A table of versions, with a further column for each ending of their own."""
    own = own_names(versions)
    rows = (
        row | {f"ending: {name}": each.get(name, NEVER)[0] for name in own}
        for row, each in zip(table.records(), versions, strict=True)
    )
    return Frame.of_records(rows, index=[column], floats=["exact"])


def endings_table(
    header: Sequence[str], labels: Iterable[Sequence[str]], versions: Sequence[Chances]
) -> Table:
    """A column for each ending, but for usual ones that never came about."""
    names = own_names(versions) + [name for name in USUAL_ENDINGS if any(each[name][0] for each in versions)]
    rows = [
        [*words, *(percent(each[name][0] or 0, 1, sampled=True) if name in each else "" for name in names)]
        for words, each in zip(labels, versions, strict=True)
    ]
    return Table([*header, *names], rows, len(header))
