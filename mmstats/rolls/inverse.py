"""The inverse questions: the bonus that a chance needs, and the DC that gives it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from mmstats.characters.character import Character
from mmstats.display import in_words
from mmstats.errors import LIMIT, InputError
from mmstats.frames import Frame
from mmstats.rolls.character_numbers import cast_roller
from mmstats.rolls.checks import DcCheckQuestion, GradedQuestion, plan_roll, roller
from mmstats.rolls.questions import Measure
from mmstats.rolls.roll_results import RollResult
from mmstats.rules import Ints
from mmstats.rules.checks import DEGREE
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance, Figures, WholeNumber, exact_only
from mmstats.sampling.experiments import Experiment
from mmstats.sampling.runs import Run

_WIDEST = LIMIT // 2


class InverseQuestion(DcCheckQuestion):
    """Finds the least `lead` of the bonus over the DC that gives the chance, and is then that check."""

    sought: ClassVar[str]
    spoken: ClassVar[str]

    def prepare(self) -> None:
        self.roll, self.modifier = plan_roll(self)
        self.dice = self.roll.dice

    @property
    def cells_at_once(self) -> int:
        return 1 if self.custom else super().cells_at_once

    @cached_property
    def lead(self) -> int:
        if not self.custom:
            leads = DEGREE * self.asked.aim + np.arange(-40, 10)
            return int(leads[np.argmax(self._reaches(leads))])
        # A rule can make any bonus worth anything, so all are tried.
        leads = np.arange(-_WIDEST, _WIDEST + 1)
        reached = np.concatenate([self._reaches(some) for some in np.array_split(leads, 8)])
        if reached[0] or not reached.any():
            names = in_words([repr(each.rule.name) for each in self.custom])
            which = "every" if reached[0] else "no"
            raise InputError(f"under {names}, {which} {self.spoken} gives {self.wanted}.")
        return int(leads[np.argmax(reached)])

    def _reaches(self, leads: Ints) -> Ints:
        search = Experiment(self.dice, lambda *faces: self._at(leads, faces), len(leads), Run(0, 0))
        # The slack lets a typed 0.55 or a computed 11 * 0.05 both mean eleven faces of twenty.
        return search.chance(search.readings["aim_reached"]).exact >= self.asked.chance * (1 - 1e-12)

    def _at(self, lead: Ints, faces: Sequence[Ints]) -> dict[str, Ints]:
        dc = self.dc_at(lead) if self.custom else 0
        return self.graded(self.judge(dc + lead, dc), faces)

    def dc_at(self, lead: Ints) -> Ints:
        raise NotImplementedError

    @property
    def wanted(self) -> str:
        return f"at least {self.asked.chance * 100:g}%"

    @property
    def answer(self) -> Ints:
        raise NotImplementedError

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        return self._at(self.lead, faces)

    def figures(self, measure: str) -> Figures:
        if measure == self.sought:
            return exact_only(np.broadcast_to(self.answer, self.cells).astype(float))
        return super().figures(measure)


class BonusQuestion(InverseQuestion):
    sought = spoken = "bonus"
    measures = {"bonus": Measure("bonus needed", WholeNumber), **GradedQuestion.measures}

    def prepare(self) -> None:
        self.asked.bonus = 0
        able = cast_roller(self)
        self.cast_resistance()
        if self.asked.character and able:
            self.notes.append(f"So far, {roller(self)}.")
        super().prepare()

    def dc_at(self, lead: Ints) -> Ints:
        return self.asked.dc

    @property
    def answer(self) -> Ints:
        return self.asked.dc + self.lead - self.modifier

    def title(self) -> str:
        return f"A bonus of {self.answer:+} gives {self.wanted} against DC {self.asked.dc}"


class DcQuestion(InverseQuestion):
    sought, spoken = "dc", "DC"
    measures = {"dc": Measure("highest DC", WholeNumber), **GradedQuestion.measures}

    def prepare(self) -> None:
        if not cast_roller(self):
            raise InputError(f"no DC gives that chance. {self.notes[-1]}")
        self.cast_resistance()
        super().prepare()

    def dc_at(self, lead: Ints) -> Ints:
        return self.asked.bonus + self.modifier - lead

    @property
    def answer(self) -> Ints:
        return self.dc_at(self.lead)

    def title(self) -> str:
        return f"DC {self.answer} is the highest that leaves {roller(self)} {self.wanted}"


class InverseResult(RollResult, int):
    """The number sought, usable as an int, which also holds the odds of the check that it makes."""

    success: Chance
    aim_reached: Chance
    point_spent: Chance
    _in_title = ("character", "trait", "bonus", "dc", "chance")

    def __new__(cls, question: InverseQuestion) -> Self:
        return int.__new__(cls, int(question.answer))

    def __init__(self, question: InverseQuestion) -> None:
        super().__init__(question)
        self._measured[question.sought] = int(self)
        self._set(**self._measured)

    def __str__(self) -> str:
        return str(int(self))

    def _headlines(self) -> list[tuple[list[str], Any]]:
        return super()._headlines()[1:]

    def _details(self) -> list[Any]:
        return []

    def _flat(self, table: Frame | None = None) -> Frame:
        sought = next(iter(self._measured))
        return super()._flat(table).with_constants({sought: int(self)})


@BonusQuestion.answers
def bonus_needed(
    character: Character | None = None,
    *,
    trait: str | None = None,
    dc: int,
    chance: float = 0.55,
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    second_chance: bool = False,
    aim: int = 1,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> InverseResult:
    """The lowest bonus that succeeds, or reaches `aim`, with at least this chance.

    >>> bonus_needed(dc=25, chance=0.55)
    15
    """
    return InverseResult(BonusQuestion.ask(locals()))


@DcQuestion.answers
def dc_for(
    character: Character | None = None,
    *,
    trait: str | None = None,
    bonus: int | None = None,
    chance: float = 0.55,
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    second_chance: bool = False,
    aim: int = 1,
    beginners_luck: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> InverseResult:
    """The highest DC at which a bonus succeeds, or reaches `aim`, with at least this chance.

    >>> dc_for(bonus=8, chance=0.75)
    14
    """
    return InverseResult(DcQuestion.ask(locals()))
