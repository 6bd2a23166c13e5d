"""Bar charts for reports. No fill is hatched: neighbours differ in lightness, so that they read in grey."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from mmstats.colours import FAINT, INK, MUTED, RUST, SKY, WHITE, channels, is_light
from mmstats.display import percent
from mmstats.pdf.blocks import Drawing
from mmstats.pdf.lettering import cut_to, text_width
from mmstats.pdf.sketches import TYPE, WIDTH, Sketch, round_step
from mmstats.sampling.estimates import Chance

_ROW, _NAMES, _ASIDE = 16.0, 140.0, 46.0
"""In points: a row, the most room for names, and that for a figure beside a bar."""
_TAIL = 0.005
"""The share of the decided fights that may be trimmed from the right."""


class Bar(NamedTuple):
    """One with no `shares` is a heading. The figures `aside` stand to its right."""

    name: str
    shares: Sequence[float] = ()
    aside: Sequence[str] = ()


class Series(NamedTuple):
    """The chance of something in each round, from the first."""

    name: str
    fill: str
    chances: Any


def share(chance: float) -> str:
    return percent(min(round(chance, 12), 1), 0, sampled=True)


def chance_words(chance: Chance, digits: int = 0) -> str:
    if chance.exact is None and float(chance) in (0, 1):
        return str(chance)  # The bound that this many fights support.
    return percent(chance, digits, sampled=chance.exact is None)


def _margin(names: Sequence[str]) -> float:
    widest = max(text_width(name, TYPE, True) for name in names)
    return min(widest, _NAMES) + 8 if widest else 0


def divided_bars(caption: str, bars: Sequence[Bar], fills: Mapping[str, str], row: float = _ROW) -> Drawing:
    """Each bar is divided among the `fills`, which are by the words for the key."""
    sketch, left = Sketch(), _margin([each.name for each in bars])
    span, size = WIDTH - left - _ASIDE * max(len(each.aside) for each in bars), TYPE * (row / _ROW) ** 0.5
    for at, bar in enumerate(bars):
        x, y, heading = left, (at + 0.5) * row, not bar.shares
        if bar.name:
            sketch.words(0, y, cut_to(bar.name, _NAMES, TYPE, heading), bold=heading)
        for part, fill in zip(bar.shares, fills.values(), strict=False):
            if part > 0:
                sketch.box(x, y - row / 2 + 1, part * span, row - 2, fill, WHITE)
            if part * span > text_width(share(part), size, True) + 4:
                ink = INK if is_light(channels(fill)) else WHITE
                sketch.words(x + part * span / 2, y, share(part), "center", ink, True, size)
            x += part * span
        for column, text in enumerate(bar.aside, 1):
            sketch.words(left + span + column * _ASIDE, y, text, "right", bold=heading)
    used = np.any([each.shares for each in bars if each.shares], axis=0)
    top = len(bars) * row + 4
    sketch.key(
        top, [(fill, words) for (words, fill), shown in zip(fills.items(), used, strict=True) if shown]
    )
    return sketch.drawing(caption, top)


def chance_bars(caption: str, chances: Mapping[str, Chance], target: float | None = None) -> Drawing:
    """A bar for each chance, with its interval."""
    sketch, left, bottom = Sketch(), _margin(list(chances)), len(chances) * _ROW
    span = WIDTH - left - _ASIDE
    for tick in np.linspace(0, 1, 5):
        sketch.path([(left + tick * span, 0), (left + tick * span, bottom)], FAINT)
        sketch.words(left + tick * span, bottom + 7, f"{tick:.0%}", "center", MUTED)
    for at, (name, chance) in enumerate(chances.items()):
        y = (at + 0.5) * _ROW
        sketch.words(0, y, cut_to(name, _NAMES, TYPE))
        sketch.box(left, y - 5.5, chance * span, 11, SKY)
        if chance.low is not None and chance.high is not None:
            sketch.path([(left + chance.low * span, y), (left + chance.high * span, y)], INK, 1.2)
        sketch.words(WIDTH, y, chance_words(chance, 1), "right", bold=True)
    x, y = sketch.entry(bottom + 14, "95% interval")
    sketch.path([(x - 5, y), (x + 5, y)], INK, 1.2)
    if target is not None:
        sketch.path([(left + target * span, -2), (left + target * span, bottom + 2)], RUST, 1.2, "dashed")
        x, y = sketch.entry(bottom + 14, f"Target: {100 * target:.10g}%")
        sketch.path([(x - 6, y), (x + 6, y)], RUST, 1.2, "dashed")
    return sketch.drawing(caption, bottom)


def rounds_shown(chances: Any) -> int:
    """All but a long, thin tail."""
    running = chances.cumsum()
    return int(np.searchsorted(running, (1 - _TAIL) * running[-1])) + 1


def round_bars(caption: str, series: Sequence[Series], remarks: Sequence[str] = ()) -> Drawing:
    """A row of columns for each series, all to one scale, with its total."""
    last = rounds_shown(sum(each.chances for each in series))
    # However rare a series is, its commonest round is shown.
    last = max(last, 5, *(int(each.chances.argmax()) + 1 for each in series))
    sketch, left = Sketch(), _margin([each.name for each in series])
    step = (WIDTH - left - _ASIDE) / last
    scale = min(70, max(20, 170 / len(series))) / (max(each.chances.max() for each in series) or 1)
    floor = 0.0
    for name, fill, chances in series:
        floor += max(scale * chances.max() + 13, _ROW + 3)
        for at, chance in enumerate(chances[:last]):
            x = left + (at + 0.5) * step
            if chance:
                sketch.box(x - 0.41 * step, floor - scale * chance, 0.82 * step, scale * chance, fill)
            if round(100 * chance) and step > 11:
                sketch.words(x, floor - scale * chance - 5, f"{100 * chance:.0f}", "center", MUTED, size=6.8)
        sketch.path([(0, floor), (WIDTH, floor)])
        sketch.words(0, floor - 7, cut_to(name, _NAMES, TYPE))
        sketch.words(WIDTH, floor - 7, share(chances.sum()) if chances.any() else "never", "right", bold=True)
    every = int(round_step(max(16 / step, 1)))
    for number in range(every, last + 1, every):
        sketch.words(left + (number - 0.5) * step, floor + 8, str(number), "center", MUTED)
    sketch.words(left + last * step / 2, floor + 20, "Round in which the fight ends", "center")
    rest = sum(each.chances[last:].sum() for each in series)
    told = [f"Decided after round {last}: {share(rest)}"] * bool(rest > 1e-9)
    sketch.key(floor + 25, [(None, text) for text in (*told, *remarks)])
    return sketch.drawing(caption, floor + 25)
