"""What comparisons of fights and of adventures share: their sentences and their charts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mmstats.characters.encounters import Encounter
from mmstats.display import in_words
from mmstats.results import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def held_by(lines: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """Each line once, with the versions that it holds for unless that is all of them."""
    holders = defaultdict[str, list[str]](list)
    for name, own in lines.items():
        for line in own:
            holders[line].append(name)
    for line, names in holders.items():
        yield line if len(names) == len(lines) else f"({in_words(names)}) {line}"


def rules_words(encounters: Sequence[Encounter]) -> str:
    """The end of the line on method. Nothing, unless all have the same rules."""
    if len({str(each.rules) for each in encounters}) > 1:
        return ""
    return f"; house rules: {encounters[0].rules}" if encounters[0].rules.changes() else "; book rules"


def how_often(row: Mapping[str, Any]) -> str:
    if row["within_noise"]:
        return "about as often as"
    change = row["difference"]
    return f"{abs(100 * change):.1f} percentage points {'more' if change > 0 else 'less'} often than"


def plot_chances(result: Result, label: str, title: str, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    figures = result.table[["simulated", "low", "high"]]
    return plots.intervals(figures, label=label, title=title, subtitle=result._method(), ax=ax)


def plot_differences(result: Result, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    figures = result.table[["difference", "difference_low", "difference_high"]]
    return plots.intervals(
        figures.iloc[1:],
        label="Change in the heroes' chance (percentage points)",
        changes=True,
        title=f"Against {figures.index[0]}",
        subtitle=result._method(),
        ax=ax,
    )
