"""The figures that the handbook's chapters share, and how it prints them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.axes import Axes

import mmstats as mm
from mmstats.display import Table
from mmstats.parallel.progress import tracked
from mmstats.pdf.blocks import Callout, Figure, Shaded
from mmstats.pdf.handbook_rules import Reach
from mmstats.plots import style
from mmstats.rolls.attacks import AttackResult
from mmstats.rolls.repeated_attacks import DropResult
from mmstats.rules.checks import BASE_DC, NAMED_DCS
from mmstats.rules.options import Rules
from mmstats.tools.balancing import BalanceResult

GAPS = range(26)
"""How far a DC stands above the bonus."""
PARTIES, USUAL_PARTY = range(2, 7), 4
_WIDTH, _MARGINS = 7.9, (0.9, 0.55, 0.55, 0.5)
"""A chart's width, and the room left of, right of, above and below its axes, in inches."""
_KEY_ROW = 0.3
_CROWD_SHARE = 4
"""Crowds are slow to play, so they get this many times fewer fights."""


@dataclass(frozen=True)
class Odds:
    """Questions at one PL under one set of rules. Rolls are answered exactly, and fights with `run`."""

    pl: int
    rules: Rules
    run: Mapping[str, Any]

    @cached_property
    def reach(self) -> Reach:
        return Reach.of(self.rules, self.pl)

    def exact(self, function: Callable[..., Any], **arguments: Any) -> Any:
        return function(**arguments, rules=self.reach.rolls, trials=0)

    def sweep(self, function: Callable[..., Any], **arguments: Any) -> Any:
        return self.exact(partial(mm.sweep, function), **arguments)

    def row(self, function: Callable[..., Any], **arguments: Any) -> "pd.Series[float]":
        """The chance by the one argument that is swept."""
        found: pd.Series[float] = self.sweep(function, **arguments).grid().iloc[:, 0]
        return found

    def by_gap(self, **options: Any) -> "pd.Series[float]":
        """A check depends only on how far the DC is above the bonus."""
        return self.row(mm.check, bonus=0, dc=GAPS, **options).rename_axis("DC minus bonus")

    @cached_property
    def plain(self) -> "pd.Series[float]":
        return self.by_gap()

    @property
    def even(self) -> float:
        return float(self.plain[BASE_DC])

    def named(self, bonuses: Sequence[int]) -> pd.DataFrame:
        """Each named DC against some bonuses."""
        grid: pd.DataFrame = self.sweep(mm.check, dc=list(NAMED_DCS), bonus=list(bonuses)).grid()
        return grid.rename(index=lambda dc: f"{dc} {NAMED_DCS[dc]}", columns=signed).rename_axis("DC")

    def opposed(self, leads: Sequence[int], **options: Any) -> "pd.Series[float]":
        return self.row(mm.opposed, bonus=list(leads), against=0, **options)

    def equals(self, **changes: Any) -> dict[str, Any]:
        """An attack with every number at the PL, but for the changes."""
        return dict.fromkeys(("bonus", "rank", "defense", "resistance"), self.pl) | changes

    def attack(self, **changes: Any) -> AttackResult:
        result: AttackResult = self.exact(mm.attack, **self.equals(**changes))
        return result

    def drop(self, **changes: Any) -> DropResult:
        result: DropResult = self.exact(mm.attacks_to_drop, **self.equals(**changes))
        return result

    def aimed(self, leads: Iterable[int]) -> pd.DataFrame:
        """The attack check, by how far the bonus is above the defense. Hits include the criticals."""
        results = {signed(lead): self.attack(bonus=self.pl + lead) for lead in leads}
        rows = {
            lead: {name: float(getattr(each, name)) for name in ("hit", "critical", "fumble")}
            for lead, each in results.items()
        }
        return pd.DataFrame(rows).T.rename_axis("attack minus defense")

    def harm(self, leads: Iterable[int]) -> pd.DataFrame:
        """What a hit that is no critical does, by how far its rank is above Toughness."""
        # Perception range makes no attack check, which leaves the resistance check alone.
        asked = {"range": "perception", "rank": self.pl}
        rows = {signed(lead): self.exact(mm.attack, resistance=self.pl - lead, **asked) for lead in leads}
        table = pd.DataFrame({lead: each.table["exact"] for lead, each in rows.items()}).T
        return table.drop(columns="miss").rename_axis("rank minus Toughness")

    def _against(self, party: int, villain: mm.Character) -> mm.Encounter:
        return mm.Encounter(
            heroes=[mm.Character.balanced(self.pl)] * party, villains=[villain], rules=self.reach.fights
        )

    @cached_property
    def crowds(self) -> dict[int, BalanceResult]:
        """The number of minions for the usual party, by their PL."""
        levels = sorted({max(self.pl - below, 1) for below in (0, 2, 4)})
        run = {**self.run, "trials": -(-self.run["trials"] // _CROWD_SHARE)}
        fights = (self._against(USUAL_PARTY, mm.Character.balanced(pl, minion=True)) for pl in levels)
        found = (mm.balance(each, vary="count", **run) for each in fights)
        return dict(zip(levels, tracked(found, len(levels), "Balancing"), strict=True))

    @cached_property
    def villains(self) -> dict[int, BalanceResult]:
        """The lone villain for each size of party. The search starts from the book's usual answer."""
        found = (
            mm.balance(self._against(size, mm.Character.balanced(self.pl + size + 1)), **self.run)
            for size in PARTIES
        )
        return dict(zip(PARTIES, tracked(found, len(PARTIES), "Balancing"), strict=True))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def chance(value: float, *, sampled: bool = False) -> str:
    """To a tenth of a point, without a needless ".0"."""
    text = style.percent_label(round(float(value), 12), sampled=sampled, digits=1)
    return text.replace(".0%", "%")


def attack_count(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:,.1f}"


def points(difference: float) -> str:
    amount = f"{round(100 * difference, 1) + 0.0:g}".replace("-", "−")
    return f"{amount} point{'s' * (amount != '1')}"


def takeaway(text: str) -> Callout:
    return Callout("At the table", text)


def shaded(grid: pd.DataFrame, *, sampled: bool = False) -> Shaded:
    """Chances in whole percent, under the name of the index."""
    shares = grid.to_numpy(dtype=float).round(12).tolist()
    rows = [
        [str(label), *(style.percent_label(share, sampled=sampled) for share in row)]
        for label, row in zip(grid.index, shares, strict=True)
    ]
    return Shaded(Table([str(grid.index.name), *map(str, grid.columns)], rows), shares)


def across(
    corner: str, rows: Mapping[str, "pd.Series[float]"], columns: Iterable[int] | None = None
) -> Shaded:
    """A row for each series, at some of its whole numbers."""
    grid = pd.DataFrame(rows).T
    return shaded(
        (grid if columns is None else grid[list(columns)]).rename(columns=signed).rename_axis(corner)
    )


def chart(
    plot: Callable[..., Axes], data: Any, height: float, title: str, key_rows: int = 1, **options: Any
) -> Figure:
    """A chart whose height in inches is fixed, so that its chapter fills one page whatever the rules."""

    def draw() -> Axes:
        left, right, top, bottom = _MARGINS
        bottom += _KEY_ROW * key_rows
        box = (left / _WIDTH, bottom / height, 1 - (left + right) / _WIDTH, 1 - (top + bottom) / height)
        figure = plt.figure(figsize=(_WIDTH, height))
        ax = plot(data, title=title, ax=figure.add_axes(box), **options)
        # A line whose name has no room along it is named at its right end.
        reach = max((text.get_window_extent().x1 for text in ax.texts), default=0)
        if (over := reach / figure.bbox.width - 0.99) > 0:
            ax.set_position((box[0], box[1], box[2] - over, box[3]))
        return ax

    return Figure(draw, title)
