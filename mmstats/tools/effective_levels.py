"""The power level that a character fights at, whatever its sheet says."""

import math
from concurrent.futures import Executor
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.characters.tactics import Tactics
from mmstats.characters.traits import MAX_PL
from mmstats.display import Block, Heading, plural
from mmstats.fights.batches import fight_all, other_seed, tool_trials
from mmstats.fights.field_notes import field_notes
from mmstats.fights.outcomes import FightResult
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result, side_by_side
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import COLUMNS, Chance, Estimate, chances
from mmstats.sampling.runs import checked_seed
from mmstats.sweeps.fight_sweeps import idle_notes, sheet_notes
from mmstats.tools.duelling import duel, unreached_by_tactics
from mmstats.tools.searches import bracket

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_PROBE = 2000


class EffectivePL(Result):
    """`pl`, or `float()`, is the power level of the plain fighter whom the character beats half the time.

    Attributes:
        sheet_pl: The PL on the sheet.
        reached: False if no plain fighter is an even match; `pl` is then the nearest that was tried.
    """

    pl: Estimate
    sheet_pl: int
    reached: bool
    _scores: dict[int, Chance]

    def __float__(self) -> float:
        return float(self.pl)

    @property
    def table(self) -> "DataFrame":
        """The chance of beating the plain fighter of each nearby PL. A stalemate counts as half."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        rows = ({"pl": pl} | score.to_dict() for pl, score in self._scores.items())
        return Frame.of_records(rows, index=["pl"], floats=COLUMNS)

    @property
    def advice(self) -> str:
        name, sheet = self.inputs["character"].name, f"The sheet says PL {self.sheet_pl}."
        if self.reached:
            return f"{name} fights at PL {self.pl:.1f} ({self.pl.cells()[1]}). {sheet}"
        score = self._scores[round(self.pl)]
        found = f"against PL {self.pl:.0f} it wins {score}, counting a stalemate as half"
        return f"No plain fighter is an even match for {name}: {found}. {sheet}"

    def _data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("pl", "sheet_pl", "reached", "advice")} | {
            "table": self._frame
        }

    def _flat(self, table: Frame | None = None) -> Frame:
        return super()._flat(
            self._frame.with_constants({"effective_pl": float(self.pl), "sheet_pl": self.sheet_pl})
        )

    def _method(self, rolled: bool = True) -> str:
        return f"Tactics: {self.inputs['tactics']}. " + super()._method()

    def _trial_words(self) -> str:
        return plural(self.trials, "duel")

    def _blocks(self) -> list[Block]:
        rows = side_by_side(["beats"], (([f"PL {pl}"], score) for pl, score in self._scores.items()))
        return [
            Heading(f"Effective PL of {self.inputs['character'].name}"),
            self.advice,
            rows,
            *self._closing(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"duels": self._plot_duels}

    def _plot_duels(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        marks = {float(self.sheet_pl): "on the sheet"}
        if self.reached:
            even = round(self.pl, 1)
            marks[even] = f"even at PL {even}" + ", as on the sheet" * (even in marks)
        return plots.to_target(
            self.table.rename_axis("PL of the plain fighter"),
            target=0.5,
            marks=marks,
            label="Duels won",
            percent=True,
            title=f"Effective PL of {self.inputs['character'].name}",
            subtitle=self._method(),
            ax=ax,
        )


def _score(result: FightResult) -> Chance:
    wins, _, stalemates = result._counts.endings
    exact = math.nan if result.win.exact is None else result.win + result.stalemate / 2
    return Chance(*chances(wins + stalemates / 2, result.trials, exact))


def _even_at(scores: dict[int, Chance], column: str) -> float:
    """Where the scores pass one half. Each PL multiplies the odds about alike, so their log is straight."""
    known = np.array([getattr(each, column) for each in scores.values()], float).clip(1e-6, 1 - 1e-6)
    return float(np.interp(0, np.maximum.accumulate(np.log((1 - known) / known)), list(scores)))


def effective_pl(
    character: Character,
    *,
    tactics: str | Tactics | None = None,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> EffectivePL:
    """The PL of the plain fighter whom this character beats half the time, to a decimal.

    The plain fighter has close Damage and every trait at its PL. Hero points count only if the
    sheet states them, and what helps only allies or only against crowds does not show.
    """
    character, pool = ARGUMENTS["character"].checked("character", character), Pool.of(workers, executor)
    trials, seed, levels = tool_trials(trials), checked_seed(seed), range(min(character.pl + 40, MAX_PL) + 1)

    def play(chosen: list[int], trials: int, seed: int) -> list[FightResult]:
        duels = [duel(character, Character.balanced(pl), tactics, rules) for pl in chosen]
        return fight_all(pool, duels, trials, seed, "Duelling")

    probe = cache(lambda pl: float(_score(play([pl], min(_PROBE, trials), other_seed(seed))[0])))
    found = bracket(probe, 0.5, character.pl, levels, rising=False)
    shown = [pl for pl in levels if found[0] - 2 <= pl <= found[-1] + 2]
    fights = play(shown, trials, seed)
    scores = dict(zip(shown, map(_score, fights), strict=True))
    passes_half = scores[shown[0]] + 1e-9 > 0.5 > scores[shown[-1]] - 1e-9
    reached = passes_half and all(each.stalemate < 0.5 for each in fights)
    solved = all(each.exact is not None for each in scores.values())
    figures = [_even_at(scores, column) for column in ("simulated", "low", "high")]
    figures.append(_even_at(scores, "exact") if solved else math.nan)
    first, result = fights[0].encounter, EffectivePL()
    stalls = max(each.stalemate for each in fights) > 0.05
    notes = ["Many duels end in a stalemate, which counts as half a win."] * stalls
    notes += [
        *unreached_by_tactics(first, tactics),
        *sheet_notes([first]),
        *idle_notes([first]),
        *field_notes(first),
    ]
    result._set(pl=Estimate(*figures) if reached else Estimate(found[0], None, None, None), reached=reached)
    result._set(
        sheet_pl=character.pl, _scores=scores, notes=tuple(notes), rules=first.rules, trials=trials, seed=seed
    )
    result._set(inputs={"character": character, "tactics": str(first._tactics_of(0))})
    return result
