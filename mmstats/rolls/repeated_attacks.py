"""The same attack again and again, until the target falls."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.display import Block, plural
from mmstats.errors import InputError, fraction, whole
from mmstats.results import side_by_side
from mmstats.rolls.arguments import NO_BRUISES, NOT_STAGGERED
from mmstats.rolls.attack_modifiers import parties, plan_strike
from mmstats.rolls.attacks import attack_title
from mmstats.rolls.binding import refuse_turns
from mmstats.rolls.questions import Measure, Question
from mmstats.rolls.roll_results import RollResult
from mmstats.rolls.wearing_down import WearingDown
from mmstats.rules.options import Rules
from mmstats.sampling.chains import HORIZON, Chain
from mmstats.sampling.estimates import (
    Z95,
    Chance,
    Estimate,
    Figures,
    WholeNumber,
    chances,
    exact_only,
    mean_of,
)
from mmstats.sampling.experiments import Distribution

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class DropQuestion(Question):
    outcome_name = "attacks"
    measures = {"mean": Measure("mean attacks", Estimate), "median": Measure("median attacks", WholeNumber)}

    def prepare(self) -> None:
        if self.asked.effect == "weaken":
            raise InputError(
                'effect must be "damage" or "affliction" here, not "weaken", which drops nobody.'
            )
        strike = plan_strike(self)
        damage = self.asked.effect == "damage"
        self.wearing = WearingDown.of(strike, self.asked.cumulative)
        if not damage:
            self.notes.append("The Affliction's first two degrees are taken not to change the odds.")
        if self.wearing.cumulative:
            attacker, target = parties(self)
            refuse_turns(self, attacker, target)
            refuse_turns(self, target, attacker)

    @cached_property
    def chain(self) -> Chain:
        return self.wearing.chain()

    @cached_property
    def counts(self) -> Any:
        """How many trials dropped the target with each attack, from 0 to the horizon."""
        counts = self.chain.rolled_endings(self.run)[:, 0]
        if math.isinf(self.chain.mean):
            self.notes.append("This attack may never drop the target, so the mean is endless.")
        elif counts.sum() < self.run.trials:
            self.notes.append(
                f"Some trials were cut off at {HORIZON:,} attacks, so only the exact mean is given."
            )
        return counts

    def figures(self, measure: str) -> Figures:
        if measure == "median":
            return self.quantile(0.5).at(None)
        complete = self.counts.sum() == self.run.trials
        return (mean_of(self.counts, self.chain.mean) if complete else exact_only(self.chain.mean)).at(None)

    def quantile(self, share: float) -> Figures:
        """With the interval of an order statistic: the quantiles a standard error or two either side."""
        trials, exact = self.run.trials, self.chain.quantile(share)
        if not trials:
            return exact_only(exact)
        spread = Z95 * math.sqrt(trials * share * (1 - share))
        ranks = np.maximum(trials * share + np.array([0, -spread, spread]), 1)
        found = np.searchsorted(np.cumsum(self.counts), ranks)
        simulated, low, high = np.where(found > HORIZON, math.nan, found)
        return Figures(simulated, low, high, exact)

    def outcomes(self) -> Distribution:
        exact = self.chain.exact_endings[:, 0]
        attacks = np.arange(1, np.flatnonzero((exact > 1e-12) | (self.counts > 0)).max(initial=1) + 1)
        return Distribution(0 * attacks, attacks, chances(self.counts, self.run.trials, exact).at(attacks))

    def title(self) -> str:
        return f"Attacks to drop: {attack_title(self.asked).removeprefix('Attack ')}"


class DropResult(RollResult):
    """How long a target lasts. `table` has the chance that it falls to each attack, up to the 1,000th.

    Attributes:
        mean, median: The number of attacks; infinite if the target may never fall.
    """

    mean: Estimate
    median: Estimate
    _question: DropQuestion
    _in_title = ("character", "target", "using", "bonus", "rank", "defense", "resistance", "effect", "area")

    def quantile(self, share: float) -> Estimate:
        """The fewest attacks that drop the target with this chance, which must be below 1."""
        if fraction("share", share) == 1:
            raise InputError("share must be below 1, not 1: dice make no number of attacks certain.")
        return WholeNumber(*self._question.quantile(share))

    def within(self, attacks: int) -> Chance:
        """The chance that the target has fallen after this many attacks."""
        question, end = self._question, whole("attacks", attacks, 0, HORIZON) + 1
        exact = min(question.chain.exact_endings[:end, 0].sum(), 1)
        return Chance(*chances(question.counts[:end].sum(), self.trials, exact))

    def _quantiles(self) -> dict[float, Estimate]:
        return {share: self.quantile(share) for share in (0.1, 0.25, 0.5, 0.75, 0.9, 0.99)}

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"quantiles": self._quantiles()}

    def _details(self) -> list[Block]:
        quantiles = self._quantiles()
        marks = sorted({1, 2, 3, 4, *(int(attacks) for attacks in quantiles.values() if attacks <= HORIZON)})
        return [
            side_by_side(
                ["attacks needed"], (([f"{share:.0%} of the time"], n) for share, n in quantiles.items())
            ),
            side_by_side(["fallen within"], (([plural(n, "attack")], self.within(n)) for n in marks)),
        ]

    def _plot_outcomes(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        marks = {share: int(n) for share in (0.5, 0.9) if (n := self.quantile(share)) <= HORIZON}
        mean = float(self.mean) if self.mean <= HORIZON else None
        return plots.duration(
            self.table.rename_axis("Attacks"), mean=mean, quantiles=marks, ax=ax, **self._captions()
        )


@DropQuestion.answers
def attacks_to_drop(
    character: Character | None = None,
    *,
    target: Character | None = None,
    using: str | None = None,
    bonus: int | None = None,
    rank: int | None = None,
    defense: int | None = None,
    resistance: int | None = None,
    effect: str | None = None,
    range: str | None = None,
    distance: int | None = None,
    area: bool = False,
    modifier: int = 0,
    routine: bool = False,
    hero_point: bool = False,
    power_attack: int = 0,
    accurate_attack: int = 0,
    improved_critical: int = 0,
    multiattack: bool = False,
    targets: int = 1,
    penetrating: int = 0,
    limited_degree: int = 0,
    cumulative: bool = False,
    attacker_minion: bool = False,
    bruises: int = NO_BRUISES,
    staggered: bool = NOT_STAGGERED,
    minion: bool = False,
    impervious: int = 0,
    evasion: int = 0,
    cover: str = "none",
    concealment: str = "none",
    vulnerable: bool = False,
    defenseless: bool = False,
    prone: bool = False,
    target_hero_point: bool = False,
    target_nullified: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> DropResult:
    """How many attacks it takes until a target falls.

    Each side has at most one hero point: the attacker's goes on the first miss, and the target
    keeps its own to reroll a knockout. The target does not recover, except that it rolls against
    a Cumulative Affliction between attacks.

    >>> round(attacks_to_drop(bonus=10, rank=10, defense=10, resistance=10).mean, 4)
    10.1337
    """
    return DropResult(DropQuestion.ask(locals()))
