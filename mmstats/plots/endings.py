"""The chart of how a scene's endings divide, round by round."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from mmstats.plots import bars, style
from mmstats.plots.fights import FILLS, round_ticks

_WORDS = {"win": "Heroes win", "loss": "Heroes lose", "stalemate": "Stalemate"}
_NAMES, _TOTALS, _FIGURES = 130, 36, 7.5
"""In points: the most room for names, the room for totals, and the type over the bars."""


def endings(
    rounds: pd.DataFrame,
    results: "pd.Series[Any]",
    *,
    title: str,
    subtitle: str = "",
    undecided: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A row of bars for each ending, all to one scale, from a table with a row for each round.

    `results` says "win", "loss" or "stalemate" for each column. The column `undecided` gets one bar, set
    apart. A long, thin tail is trimmed, and the key gives its chance.
    """
    totals, count = rounds.sum(), rounds.shape[1]
    decided = rounds * [name != undecided for name in rounds]
    running = style.floats(decided).sum(axis=1).cumsum()
    last = int(rounds.index[np.searchsorted(running, (1 - bars.TAIL) * running[-1])])
    # However rare an ending is, its commonest round is shown.
    last = max(last, 5, *(int(each) for each in decided.idxmax()))
    shown, stalled = decided.reindex(range(1, last + 1), fill_value=0.0), float(totals.get(undecided, 0))
    canvas = style.canvas(title, subtitle, ax, (7.0, 1.0 + count * max(0.34, min(0.7, 3.2 / count))))
    ax, apart = canvas.axes[0], last + 1 + last / 10
    key = [
        (Patch(edgecolor="white", linewidth=0, **FILLS[each]), _WORDS[each])
        for each in _WORDS
        if each in set(results)
    ]
    rest = running[-1] - shown.to_numpy().sum()
    tail = [(bars._blank(), f"After round {last}: {style.percent_label(rest)}")] * bool(rest > 1e-9)
    ax.set(xlabel="Round in which the fight ends", ylim=(0, count), yticks=[])
    canvas.key([*key, *tail])
    canvas.settle()
    # The names stand inside the axes, so that a caller's figure cannot cut them off.
    width, height = style.room(ax)
    lines = int(np.clip(height / count // (1.25 * style.SMALL), 1, 3))
    texts = [" ".join("".join(c if c.isprintable() else " " for c in str(name)).split()) for name in rounds]
    names = [style.wrap(text, min(_NAMES, 0.35 * width), style.SMALL, most=lines) for text in texts]
    margin = 12 + max(style.text_width(name, style.SMALL) for name in names)
    right = apart + max(0.7, last / 16) if stalled else last + 0.6
    point = (right - 0.4) / max(width - margin - _TOTALS, 1)
    edges = 0.4 - margin * point, right + _TOTALS * point
    labelled = 1 / point > 2.2 * _FIGURES and height / count > 2.5 * _FIGURES
    tallest = 0.9 - labelled * 1.3 * _FIGURES * count / height
    scale = tallest / max(shown.to_numpy().max(), stalled)
    words: dict[str, Any] = {"color": style.INK, "size": style.SMALL, "va": "bottom", "in_layout": False}
    for row, (ending, name) in enumerate(zip(rounds.columns, names, strict=True)):
        floor, own = count - 1 - row, shown[ending][shown[ending] > 0]
        places, shares = ([apart], [stalled]) if ending == undecided else (list(own.index), list(own))
        thick = max(0.82, last / 16) if ending == undecided else 0.82
        fill = FILLS[results[ending]]
        ax.bar(places, scale * np.array(shares), thick, floor, edgecolor="white", linewidth=0, **fill)
        ax.hlines(floor, *edges, color=style.RULE, linewidth=0.6)
        for place, share in zip(places, shares, strict=True):
            if labelled and share >= 0.005:
                look: dict[str, Any] = words | {"size": _FIGURES, "color": style.MUTED, "ha": "center"}
                ax.text(
                    place,
                    floor + scale * share + 0.02,
                    style.percent_label(share, sampled=True, sign=""),
                    **look,
                )
        total = style.percent_label(min(totals[ending], 1), sampled=True) if totals[ending] else "never"
        ax.text(edges[0], floor + 0.07, name, **words)
        ax.text(edges[1], floor + 0.07, total, ha="right", weight="bold", **words)
    ticks = round_ticks(ax, 1, last)
    beyond = {apart: f"over {rounds.index[-1]}"} if stalled else {}
    ticks = [tick for tick in ticks if not stalled or (apart - tick) / point > 28]
    ax.set_xticks([*ticks, *beyond], [*map(str, ticks), *beyond.values()])
    ax.set_xlim(*edges)
    ax.xaxis.label.set_x((margin + (width - margin - _TOTALS) / 2) / width)
    return ax
