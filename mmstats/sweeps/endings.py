"""The chance of each ending in several versions of an encounter."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.display import Table, percent
from mmstats.fights.outcomes import ENDINGS, FightResult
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
