"""Charts in one look, readable in grey. Each takes a table and an optional `ax`, and returns the axes."""

from mmstats.plots.bars import duration, outcome_bars, stacked_bars
from mmstats.plots.curves import convergence, gain, lines
from mmstats.plots.endings import endings
from mmstats.plots.fights import fight_length, risk, standing
from mmstats.plots.heat import heat_map
from mmstats.plots.style import save
from mmstats.plots.tools import best_shift, intervals, matchups, to_target

__all__ = [
    "best_shift",
    "convergence",
    "duration",
    "endings",
    "fight_length",
    "gain",
    "heat_map",
    "intervals",
    "lines",
    "matchups",
    "outcome_bars",
    "risk",
    "save",
    "stacked_bars",
    "standing",
    "to_target",
]
