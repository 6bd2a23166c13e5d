"""Checks against a DC, alone or with helpers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mmstats.characters.character import Character
from mmstats.formulas import words_of
from mmstats.rolls.binding import bound_rules, party_of, refusal
from mmstats.rolls.character_numbers import cast_bruises, cast_helpers, cast_roller
from mmstats.rolls.ledgers import Bound, Ledger
from mmstats.rolls.questions import Measure, Question
from mmstats.rolls.roll_results import DiceQuestion, RollResult
from mmstats.rules import Ints
from mmstats.rules.checks import (
    BASE_DC,
    MAJOR,
    graded_check,
    team_modifier,
    with_extra_effort,
)
from mmstats.rules.dice import Die, named_die
from mmstats.rules.options import Rules
from mmstats.rules.rolls import Judge, Roll
from mmstats.sampling.estimates import Chance
from mmstats.sampling.experiments import Distribution
from mmstats.sampling.rolling import Pool

SPENDING = ("hero_point", "luck", "ultimate_effort")


def plan_roll(question: Question) -> tuple[Roll, Ints]:
    """The roll that a question's options describe, and its circumstance modifier."""
    option, modifier = vars(question.asked).get, question.asked.modifier
    if option("extra_effort"):
        if np.any(modifier >= MAJOR):
            question.notes.append("Extra effort adds nothing to a circumstance modifier of +5 or more.")
        modifier = with_extra_effort(modifier)
    ultimate = bool(option("ultimate_effort"))
    if ultimate:
        question.cannot_use("with ultimate_effort no die is rolled", "hero_point", "luck", "second_chance")
    elif option("luck"):
        question.cannot_use("a roll is improved only once, and luck already does that", "hero_point")
    reroll = bool(option("hero_point") or option("luck")) and not ultimate
    second_chance = bool(option("second_chance")) and not ultimate
    return Roll(question.rules, bool(option("routine")), reroll, second_chance, ultimate), modifier


def roller(question: Question, role: str = "character", trait: str = "trait", bonus: str = "bonus") -> str:
    """Whoever rolls, for a title: "+8", or "Ember's Stealth +8"."""
    character, asked = question.arguments[role], vars(question.asked)
    who = f"{character.name}'s {asked.get(trait, 'initiative')} " if isinstance(character, Character) else ""
    return f"{who}{asked[bonus]:+}"


def check_judge(rules: Rules, lead: Ints, resistance_check: bool = False) -> Judge:
    """Grades a check whose bonus is `lead` above the DC."""
    return lambda result, natural: graded_check(rules, result, natural, lead, resistance_check)


class GradedQuestion(DiceQuestion):
    """A question whose outcome is a degree of success or failure."""

    outcome_name = "degree"
    measures = {
        "success": Measure("success"),
        "aim_reached": Measure("aim reached", shown_with=("aim",)),
        "point_spent": Measure("point spent", shown_with=SPENDING),
    }
    roll: Roll
    possible = True

    def graded(self, judge: Judge, faces: Sequence[Ints]) -> dict[str, Ints]:
        degree, spent = self.roll.settle(judge, faces, self.asked.aim)
        if not self.possible:
            degree, spent = -1, False
        return {
            "degree": degree,
            "success": degree > 0,
            "aim_reached": degree >= self.asked.aim,
            "point_spent": spent,
        }

    def outcomes(self) -> Distribution:
        cell, degree, figures = self.experiment.distribution(self.experiment.readings["degree"], gaps=True)
        return Distribution(cell[degree != 0], degree[degree != 0], figures.at(degree != 0))


class DcCheckQuestion(GradedQuestion):
    """One check against a DC. Custom rules take a resistance check to be against an effect that has hit."""

    resistance_check = False
    custom: tuple[Bound, ...] = ()

    def cast_resistance(self) -> None:
        self.resistance_check = getattr(self.asked, "resistance_check", False)
        if self.resistance_check:
            cast_bruises(self)
            party = party_of("the roller", self.asked.character)
            self.custom = bound_rules(self, {"resistance": party, "degrees": party})
        for rule, *_ in self.custom:
            if "has" in words_of(rule.to):
                raise refusal(rule, "it needs the effect that is resisted. Ask with attack instead")

    def judge(self, bonus: Ints, dc: Ints) -> Judge:
        if not self.custom:
            return check_judge(self.rules, bonus - dc, self.resistance_check)
        ledger = Ledger(self.custom)
        lead = ledger.changed("resistance", bonus, {"hit_by": 1}) - dc

        def ruled(result: Ints, natural: Ints) -> Ints:
            degree = graded_check(self.rules, result, natural, lead, True)
            told = {"hit_by": 1, "natural": result * natural, "missed_by": np.maximum(-result - lead, 0)}
            failure = ledger.changed("degrees", np.maximum(-degree, 0), told)
            return np.where(failure > 0, -failure, np.maximum(degree, 1))

        return ruled


class CheckQuestion(DcCheckQuestion):
    def prepare(self) -> None:
        self.possible = cast_roller(self)
        self.cast_resistance()
        if self.resistance_check:
            self.cannot_use("a resistance check is never routine", "routine")
            self.asked.routine = False
        self.roll, self.modifier = plan_roll(self)
        self.dice = self.roll.dice

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        return self.graded(self.judge(self.asked.bonus + self.modifier, self.asked.dc), faces)

    def title(self) -> str:
        return f"Check: {roller(self)} against DC {self.asked.dc}"


class TeamQuestion(GradedQuestion):
    def prepare(self) -> None:
        self.possible = cast_roller(self)
        self.roll, self.modifier = plan_roll(self)
        self.dice = (_helping(cast_helpers(self), self.rules), *self.roll.dice)

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        lead = self.asked.bonus + self.modifier + team_modifier(faces[0]) - self.asked.dc
        return self.graded(check_judge(self.rules, lead), faces[1:])

    def title(self) -> str:
        return f"Team check: {roller(self)} against DC {self.asked.dc}"


@lru_cache(maxsize=256)
def _helping(bonuses: tuple[int, ...], rules: Rules) -> Pool:
    """The sum of the helpers' degrees. Cached, so that the cells of a sweep share its tally."""
    throws = named_die(rules.die).throws
    return Pool(tuple(Die(check_judge(rules, bonus - BASE_DC)(throws, 1)) for bonus in bonuses))


class CheckResult(RollResult):
    """The odds of a check. `table` has a row for each degree; negative degrees are failures.

    Attributes:
        success: The chance of at least one degree of success.
        aim_reached: The chance of at least the degree aimed for.
        point_spent: How often the hero point or the use of Luck is spent.
    """

    success: Chance
    aim_reached: Chance
    point_spent: Chance
    _in_title = ("character", "trait", "bonus", "dc", "against", "against_trait")


@CheckQuestion.answers
def check(
    character: Character | None = None,
    *,
    trait: str | None = None,
    bonus: int | None = None,
    dc: int,
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    second_chance: bool = False,
    ultimate_effort: bool = False,
    aim: int = 1,
    resistance_check: bool = False,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> CheckResult:
    """The chance of each degree of success or failure on a check.

    A routine check takes 10 if that reaches `aim`, and rolls otherwise. Second Chance is free, so
    it comes before a hero point or Luck, which reroll whatever still falls short of `aim`.

    >>> check(bonus=5, dc=20, hero_point=True).success.exact
    0.72
    """
    return CheckResult(CheckQuestion.ask(locals()))


@TeamQuestion.answers
def team_check(
    character: Character | None = None,
    *,
    trait: str | None = None,
    bonus: int | None = None,
    dc: int,
    helpers: Sequence[int | Character],
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    second_chance: bool = False,
    ultimate_effort: bool = False,
    aim: int = 1,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> CheckResult:
    """The odds of a leader's check after each helper has rolled against DC 10.

    The options are the leader's; helpers always roll once.

    >>> print(team_check(bonus=8, dc=25, helpers=[4, 2]).success)
    33.25%
    """
    return CheckResult(TeamQuestion.ask(locals()))
