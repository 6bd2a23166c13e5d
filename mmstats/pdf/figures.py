"""Saving the charts that matplotlib draws, for the reports that have any."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import pyplot
from matplotlib.backends.backend_pdf import PdfPages

from mmstats.parallel.progress import tracked
from mmstats.pdf.blocks import Figure
from mmstats.plots import style


def save_figures(figures: Sequence[Figure], path: Path) -> list[list[float]]:
    """The size of each, in inches. They share a file, since embedding the font takes longer than drawing."""
    sizes = []
    with warnings.catch_warnings(), matplotlib.rc_context(style.SAVING):
        # The report gives one warning for all.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        with PdfPages(path, metadata={"CreationDate": None}) as charts:
            for piece in tracked(figures, len(figures), "Drawing"):
                figure: Any = piece.draw().figure
                pyplot.close(figure)  # Or a notebook would show it.
                if piece.captioned:
                    _cut_heading(figure, piece.height)
                charts.savefig(figure)
                sizes.append(figure.get_size_inches().tolist())
    return sizes


def _cut_heading(figure: Any, height: float | None) -> None:
    """Take off the strip that `style.canvas` keeps for the title and subtitle."""
    layout = figure.get_layout_engine()
    for text in figure.texts[:2]:
        text.remove()
    figure.set_figheight(height or figure.get_figheight() * layout.get()["rect"][3])
    layout.set(rect=(0, 0, 1, 1))
