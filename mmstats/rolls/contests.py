"""One roller against another: opposed checks and initiative."""

from typing import Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.rolls.binding import Party, bound_rules, party_of, refuse_turns
from mmstats.rolls.character_numbers import cast_initiative, cast_rival, cast_roller
from mmstats.rolls.checks import SPENDING, CheckResult, GradedQuestion, check_judge, plan_roll, roller
from mmstats.rolls.ledgers import Ledger
from mmstats.rolls.questions import Measure
from mmstats.rolls.roll_results import DiceQuestion, RollResult
from mmstats.rules import Ints
from mmstats.rules.checks import initiative_lead, opposed_degrees, wins_opposed
from mmstats.rules.dice import COIN, ROUTINE, named_die
from mmstats.rules.options import Rules
from mmstats.rules.rolls import Roll
from mmstats.sampling.estimates import Chance
from mmstats.sampling.experiments import Distribution


class OpposedQuestion(GradedQuestion):
    def prepare(self) -> None:
        self.need("against")
        self.possible, self.opposed = cast_roller(self), cast_rival(self)
        self.roll, modifier = plan_roll(self)
        self.lead = self.asked.bonus + modifier - self.asked.against
        if self.asked.comparison:
            rolling = ("routine", "routine_opposition", "second_chance", "aim", *SPENDING)
            self.cannot_use("a comparison rolls no dice", *rolling)
            self.roll, self.dice = Roll(self.rules), (COIN,)
        elif self.asked.routine_opposition:
            self.dice = self.roll.dice
        else:
            self.dice = (named_die(self.rules.die), COIN, *self.roll.dice)

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        if not self.opposed:
            return self.graded(lambda result, natural: np.int64(1), faces)
        if self.asked.comparison:
            return self.graded(lambda coin, _: 2 * wins_opposed(0, self.lead, coin) - 1, faces)
        if self.asked.routine_opposition:
            return self.graded(check_judge(self.rules, self.lead - ROUTINE), faces)
        rival, coin, *own = faces

        def judge(result: Ints, natural: Ints) -> Ints:
            return opposed_degrees(self.rules, result, natural, self.lead, rival, coin)

        return self.graded(judge, own)

    def title(self) -> str:
        return f"Opposed check: {roller(self)} against {roller(self, 'against', 'against_trait', 'against')}"


class InitiativeQuestion(DiceQuestion):
    measures = {"first": Measure("acts first")}

    def prepare(self) -> None:
        cast_initiative(self)
        self.need("bonus", "against")
        own = party_of("the roller", self.arguments["character"])
        rival = party_of("the rival", self.arguments["against"])
        self.lead = self._bonus(self.asked.bonus, own, rival) - self._bonus(self.asked.against, rival, own)
        self.dice = (named_die(self.rules.die), named_die(self.rules.die), COIN)

    def _bonus(self, bonus: Ints, party: Party, other: Party) -> Ints:
        refuse_turns(self, party, other)
        return Ledger(bound_rules(self, {"initiative": party}, other)).changed("initiative", bonus, {})

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        (own, rival, roll_off), asked = faces, self.asked
        lead = initiative_lead(
            asked.dodge - asked.against_dodge,
            asked.agility - asked.against_agility,
            asked.awareness - asked.against_awareness,
        )
        return {"first": wins_opposed(own + self.lead - rival, lead, roll_off) > 0}

    def outcomes(self) -> Distribution:
        return self.experiment.distribution(1 - self.experiment.readings["first"], always=range(2))

    def outcome_label(self, value: int) -> str:
        return ("first", "second")[value]

    def title(self) -> str:
        return f"Initiative: {roller(self)} against {roller(self, 'against', 'against_trait', 'against')}"


class InitiativeResult(RollResult):
    """Who acts first. `first` is the chance that it is the roller."""

    first: Chance
    _in_title = ("character", "bonus", "against")

    def _details(self) -> list[Any]:
        return []


@OpposedQuestion.answers
def opposed(
    character: Character | None = None,
    *,
    trait: str | None = None,
    against_trait: str | None = None,
    bonus: int | None = None,
    against: int | Character | None = None,
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    second_chance: bool = False,
    ultimate_effort: bool = False,
    aim: int = 1,
    routine_opposition: bool = False,
    comparison: bool = False,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> CheckResult:
    """The odds of beating a rival's check, with degrees counted from the rival's total.

    A tie goes to the higher bonus, modifier included, and then to a coin. The roller sees the
    rival's total before choosing to take 10 or to reroll.

    >>> opposed(bonus=9, against=5).success.exact
    0.7
    """
    return CheckResult(OpposedQuestion.ask(locals()))


@InitiativeQuestion.answers
def initiative(
    character: Character | None = None,
    *,
    bonus: int | None = None,
    against: int | Character | None = None,
    dodge: int = 0,
    agility: int = 0,
    awareness: int = 0,
    against_dodge: int = 0,
    against_agility: int = 0,
    against_awareness: int = 0,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> InitiativeResult:
    """The chance of acting before a rival. Ties go by Dodge, Agility, Awareness and a roll-off.

    >>> initiative(bonus=4, against=4, dodge=9, against_dodge=8).first.exact
    0.525
    """
    return InitiativeResult(InitiativeQuestion.ask(locals()))
