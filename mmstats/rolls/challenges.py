"""Challenge sequences: checks repeated until enough successes or failures add up."""

from functools import cached_property
from typing import Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.display import plural
from mmstats.rolls.character_numbers import cast_roller
from mmstats.rolls.checks import check_judge, plan_roll, roller
from mmstats.rolls.questions import Measure, Question
from mmstats.rolls.roll_results import RollResult
from mmstats.rules import Ints
from mmstats.rules.options import Rules
from mmstats.sampling.chains import LOST, WON, Chain
from mmstats.sampling.estimates import Chance, Estimate, Figures, chances, mean_of
from mmstats.sampling.experiments import Distribution


class ChallengeQuestion(Question):
    measures = {"success": Measure("success"), "mean": Measure("checks on average", Estimate)}

    def prepare(self) -> None:
        self.possible = cast_roller(self)
        self.roll, modifier = plan_roll(self)
        self.lead = self.asked.bonus + modifier - self.asked.dc

    def step(self, state: int, *faces: Ints) -> Ints:
        asked = self.asked
        successes, failures, spent = np.unravel_index(state, shape := (asked.successes, asked.failures, 2))
        roll = self.roll.without_point() if spent else self.roll
        degree, spends = roll.settle(check_judge(self.rules, self.lead), faces)
        degree = degree if self.possible else -1
        if asked.count == "checks":
            degree = np.sign(degree)
        successes, failures = successes + np.maximum(degree, 0), failures + np.maximum(-degree, 0)
        going = np.ravel_multi_index((successes, failures, spent | spends), shape, mode="clip")
        return np.where(successes >= asked.successes, WON, np.where(failures >= asked.failures, LOST, going))

    @cached_property
    def chain(self) -> Chain:
        return Chain(self.roll.dice, self.step)

    @cached_property
    def endings(self) -> Any:
        return self.chain.rolled_endings(self.run)

    def figures(self, measure: str) -> Figures:
        if measure == "mean":
            return mean_of(self.endings.sum(axis=1), self.chain.mean).at(None)
        return self.outcomes().figures.at([0])

    def outcomes(self) -> Distribution:
        figures = chances(self.endings.sum(axis=0), self.run.trials, [self.chain.win, 1 - self.chain.win])
        return Distribution(np.zeros(2, int), np.arange(2), figures)

    def outcome_label(self, value: int) -> str:
        return ("success", "failure")[value]

    def title(self) -> str:
        asked, unit = self.asked, self.asked.count.removesuffix("s")
        return (
            f"Challenge: {roller(self)} against DC {asked.dc}, "
            f"{plural(asked.successes, unit)} of success before {asked.failures} of failure"
        )


class ChallengeResult(RollResult):
    """The odds of a challenge sequence: `success`, and the `mean` number of checks that it takes."""

    success: Chance
    mean: Estimate
    _in_title = ("character", "trait", "bonus", "dc", "successes", "failures", "count")

    def _details(self) -> list[Any]:
        return []


@ChallengeQuestion.answers
def challenge(
    character: Character | None = None,
    *,
    trait: str | None = None,
    bonus: int | None = None,
    dc: int,
    successes: int,
    failures: int = 3,
    count: str = "degrees",
    modifier: int = 0,
    routine: bool = False,
    hero_point: bool = False,
    second_chance: bool = False,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> ChallengeResult:
    """The chance of gathering enough successes before too many failures.

    Degrees are counted, or whole checks with `count="checks"`. The one hero point goes on the
    first failure; the other options apply to every check.

    >>> print(challenge(bonus=9, dc=15, successes=4, failures=3, count="checks").success)
    83.06%
    """
    return ChallengeResult(ChallengeQuestion.ask(locals()))
