"""Charts of whole fights: their length, who is still standing, and each fighter's risk."""

import math
import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from mmstats.plots import bars, labels, style

MOST_LINES, MOST_BARS = 6, 8
"""For each side. A larger side has its fighters grouped."""
FILLS: dict[str, dict[str, Any]] = {
    "win": {"facecolor": style.BLUE},
    "loss": {"facecolor": style.ORANGE, "hatch": "///"},
    "stalemate": {"facecolor": style.RULE, "hatch": "..."},
}
_ENDINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "win": ("Heroes win", FILLS["win"]),
    "loss": ("Villains win", FILLS["loss"]),
    "called_off": ("Stalemate by an ending", {"facecolor": style.MUTED, "hatch": "xxx"}),
    "stalemate": ("Stalemate", FILLS["stalemate"]),
}
_SIDES: dict[str, dict[str, Any]] = {
    "heroes": {"color": style.NAVY, "linestyle": "-", "markerfacecolor": style.NAVY},
    "villains": {"color": style.RUST, "linestyle": style.DASHED, "markerfacecolor": "white"},
    "bystanders": {"color": style.SERIES[2], "linestyle": ":", "markerfacecolor": style.RULE},
}
_MARKERS = (*style.MARKERS, "v", "P")
_STATES: dict[str, dict[str, Any]] = {
    "incapacitated": {"facecolor": style.HARM(1.0)},
    "afflicted": {"facecolor": style.HARM(0.75), "hatch": "///"},
    "staggered": {"facecolor": style.HARM(0.5)},
    "hurt": {"facecolor": style.HARM(0.25)},
    "unhurt": {"facecolor": style.HARM(0.0)},
    "absent": {"facecolor": style.RULE, "hatch": "..."},
}
_STATE_WORDS = {"afflicted": "Out by Affliction", "absent": "Never arrives"}
_COPY_NUMBER = re.compile(r"((?<!PL) \d+)?( #\d+)*$")


def fight_length(
    rounds: pd.DataFrame, *, title: str, subtitle: str = "", mean: float | None = None, ax: Axes | None = None
) -> Axes:
    """The chance that a fight ends in each round, from the columns win, loss and stalemate.

    Stalemates get one bar, set apart, but for those in a column called_off, which a scene's ending brings.
    A long, thin tail is trimmed, and the key gives its chance.
    """
    endings = {name: look for name, look in _ENDINGS.items() if name in rounds}
    decided, stalemate = rounds[list(endings)[:-1]], float(rounds["stalemate"].sum())
    running = style.floats(decided).sum(axis=1).cumsum()
    last = max(int(rounds.index[np.searchsorted(running, (1 - bars.TAIL) * running[-1])]), 5)
    shown = decided.reindex(range(1, last + 1), fill_value=0.0)
    canvas = style.canvas(title, subtitle, ax, (7.0, 3.9))
    ax, tops = canvas.axes[0], np.zeros(last)
    for ending in shown:
        heights = style.floats(shown[ending])
        ax.bar(shown.index, heights, 0.82, tops, edgecolor="white", linewidth=0, **_ENDINGS[str(ending)][1])
        tops = tops + heights
    key: list[tuple[Artist, str]] = [
        (Patch(edgecolor="white", linewidth=0, **fill), f"{words}: {style.percent_label(share)}")
        for ending, (words, fill) in endings.items()
        if (share := float(rounds[ending].sum())) > 0 and share < 1 - 1e-9
    ] or [
        (Patch(edgecolor="white", linewidth=0, **fill), words)
        for ending, (words, fill) in endings.items()
        if rounds[ending].any()
    ]
    ticks = round_ticks(ax, 1, last)
    names, right = [str(tick) for tick in ticks], last + 0.7
    if stalemate > 0:
        width = max(0.82, last / 16)
        apart = last + 1 + last / 10
        ax.bar(apart, stalemate, width, edgecolor="white", linewidth=0, **_ENDINGS["stalemate"][1])
        ticks, names, right = [*ticks, apart], [*names, f"over {rounds.index[-1]}"], apart + width
    if mean is not None and not math.isnan(mean):
        words = f"Mean: {style.number_label(mean)}"
        if stalemate > bars.TAIL or mean > last:
            key.append((bars._blank(), f"{words}, with a stalemate as {rounds.index[-1]}"))
        else:
            key.append((ax.axvline(mean, color=style.INK, linestyle=style.DASHED, linewidth=1.1), words))
    if (rest := running[-1] - tops.sum()) > 1e-9:
        key.append((bars._blank(), f"Decided after round {last}: {style.percent_label(rest)}"))
    ax.set_xticks(ticks, names)
    top = min(1.08 * max(tops.max(), stalemate), 1.0)
    ax.set(xlabel="Round in which the fight ends", xlim=(0.3, right), ylim=(0, top))
    style.value_axis(ax.yaxis, "Chance", True)
    canvas.key(key)
    return ax


def standing(
    table: pd.DataFrame,
    sides: "pd.Series[Any]",
    *,
    title: str,
    subtitle: str = "",
    late: Collection[str] = (),
    ax: Axes | None = None,
) -> Axes:
    """A line for each fighter, from a table with a row for each round and a column for each fighter.

    `sides` says "heroes", "villains" or "bystanders" for each fighter, and the `late` are not there at the
    start. A large side is grouped, and the chart says so.
    """
    rows = table.T
    rows.insert(0, 0, 1.0 * ~rows.index.isin(late))
    parts, remark = _grouped(rows, sides, 1 - table.iloc[-1], MOST_LINES)
    count, x = sum(map(len, parts.values())), np.array([0, *table.index])
    canvas = style.canvas(title, f"{subtitle} {remark}".strip(), ax, (7.0, max(3.9, 1.8 + 0.22 * count)))
    ax, ends = canvas.axes[0], []
    for side, part in parts.items():
        for name, row, marker in zip(part.index, style.floats(part), _MARKERS, strict=False):
            look: dict[str, Any] = _SIDES[side] | {"marker": marker, "markersize": 4, "markeredgewidth": 0.8}
            marked = list(range(len(x) - 1, 0, -math.ceil(len(x) / 14)))
            ax.plot(x, row, linewidth=1.4, markevery=marked, clip_on=False, **look)
            ends.append((row[-1], name, look))
    style.value_axis(ax.yaxis, "Chance of standing", True)
    ax.set(xlabel="After round", ylim=(0, 1.03))
    canvas.key([(Line2D([], [], linewidth=1.4, **_SIDES[side]), side.capitalize()) for side in parts])
    canvas.settle()
    # The names stand inside the axes, so that a caller's figure cannot cut them off.
    width, height = style.room(ax)
    margin = min(34 + max(style.text_width(name, style.SMALL) for _, name, _ in ends), 0.6 * width)
    point = x[-1] / (width - margin)
    ax.set_xlim(0, width * point)
    ax.set_xticks(round_ticks(ax, 0, int(x[-1])))
    ax.spines["bottom"].set_bounds(0, x[-1])
    ax.xaxis.label.set_x(0.5 - margin / width / 2)
    for line in ax.get_ygridlines():
        line.set_xdata([0, 1 - margin / width])
    ends.sort(key=lambda end: end[0])
    wanted = np.array([max(share / 1.03 * height, 5) for share, _, _ in ends])
    for (share, name, look), place in zip(ends, labels._spread(wanted, height - 4), strict=True):
        level = place / height * 1.03
        ax.plot(x[-1] + point * np.array([4, 19]), [share, level], color=style.RULE, linewidth=0.6)
        ax.plot(x[-1] + 24 * point, level, clip_on=False, **look)
        words = ax.text(x[-1] + 31 * point, level, name, va="center_baseline", in_layout=False)
        words.set(color=look["color"], size=style.SMALL)
    return ax


def risk(table: pd.DataFrame, *, title: str, subtitle: str = "", ax: Axes | None = None) -> Axes:
    """A bar for each fighter's state at the end, and beside it the chance of falling at any time.

    The table has the columns side, falls, and one for each state; a scene's also arrives and flees.
    A large side is grouped.
    """
    table = table.assign(absent=1 - table.get("arrives", 1.0), flees=table.get("flees", 0.0))
    beside = ["flees"] * bool(table["flees"].any()) + ["falls"]
    parts, remark = _grouped(table[[*_STATES, *beside]], table["side"], table["falls"], MOST_BARS)
    names, rows, headings = list[str](), [], []
    for side, part in parts.items():
        headings.append(len(names))
        names += [side.capitalize(), *part.index]
        rows += [np.zeros(part.shape[1]), *style.floats(part)]
    shares, chances = np.hsplit(np.array(rows), [len(_STATES)])
    starts = shares.cumsum(axis=1) - shares
    canvas = style.canvas(title, f"{subtitle} {remark}".strip(), ax, (7.0, 1.3 + 0.25 * len(names)))
    ax, key = canvas.axes[0], list[tuple[Artist, str]]()
    for (state, fill), start, share in zip(_STATES.items(), starts.T, shares.T, strict=True):
        if len(at := np.flatnonzero(share)):
            ax.barh(at, share[at], 0.82, start[at], edgecolor="white", linewidth=0.6, **fill)
            words = _STATE_WORDS.get(state, state.capitalize())
            key.append((Patch(edgecolor="white", **fill), words))
    style.value_axis(
        ax.xaxis, "State at the end of the fight" + ", or on fleeing" * ("flees" in beside), True
    )
    ax.set_xticks(np.linspace(0, 1, 5))
    ax.set(xlim=(0, 1 + 0.13 * len(beside)), ylim=(len(names) - 0.4, -0.6))
    ax.spines["bottom"].set_bounds(0, 1)
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(length=0)
    for row, tick in enumerate(ax.get_yticklabels()):
        look: dict[str, Any] = {"color": style.INK, "weight": "bold" if row in headings else "normal"}
        tick.set(**look)
        for column, (name, chance) in enumerate(zip(beside, chances[row], strict=True), 1):
            text = name.capitalize() if row in headings else style.percent_label(chance, sampled=True)
            if row in headings or chance or name == "falls":
                ax.text(
                    1 + 0.13 * column, row, text, size=style.SMALL, ha="right", va="center_baseline", **look
                )
    canvas.key(key)
    canvas.settle()
    bars._segment_labels(ax, starts, shares.clip(max=1 - 1e-9), list(_STATES.values()))
    return ax


def round_ticks(ax: Axes, first: int, last: int) -> list[float]:
    most = int(np.clip(style.room(ax)[0] // 28, 3, 14))
    ticks = MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]).tick_values(first, last)
    return [int(tick) for tick in ticks if first <= tick <= last]


def _grouped(
    rows: pd.DataFrame, sides: "pd.Series[Any]", danger: "pd.Series[Any]", most: int
) -> tuple[dict[str, pd.DataFrame], str]:
    """Each side's rows under printable names, at most `most` of them, and a remark on any averaging.

    Numbered copies are averaged first, and then those in the least danger.
    """
    parts, averaged, pooled = {}, False, False
    for side in _SIDES:
        names = list(sides.index[sides == side])
        groups: dict[str, list[str]] = {}
        crowded = len(names) > most or side == "bystanders"
        for name in names:
            groups.setdefault(_COPY_NUMBER.sub("", name) if crowded else name, []).append(name)
        kept = list(groups)
        if len(kept) > most:
            kept = sorted(kept, key=lambda stem: -danger[groups[stem]].mean())[: most - 1]
        shown = [
            (
                style.plain(style.cut_in_middle(stem, 24)) + f" ×{len(own)}"
                if len(own) > 1
                else style.plain(style.cut_in_middle(own[0], 24)),
                own,
            )
            for stem, own in groups.items()
            if stem in kept
        ]
        averaged |= any(len(own) > 1 for _, own in shown)
        if others := [name for stem, own in groups.items() if stem not in kept for name in own]:
            shown.append((f"{len(others)} others", others))
            pooled = True
        if shown:
            means = [rows.loc[own].mean() for _, own in shown]
            parts[side] = pd.DataFrame(means, [name for name, _ in shown])
    remarks = ["× marks the average of numbered fighters."] * averaged
    remarks += ["Those at least risk are averaged as others."] * pooled
    return parts, " ".join(remarks)
