"""Taking 10, rolling and rerolling: which result a player ends up with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mmstats.rules import Ints
from mmstats.rules.checks import improved_is_natural
from mmstats.rules.dice import ROUTINE, Die, improved, improving_die, named_die
from mmstats.rules.options import Rules

Judge = Callable[[Ints, Ints], Ints]
"""Grades a die result, given whether it is natural. Higher is better, and 1 or more succeeds."""


@dataclass(frozen=True)
class Roll:
    """What a player may do about one die roll."""

    rules: Rules
    routine: bool = False
    reroll: bool = False
    second_chance: bool = False
    ultimate_effort: bool = False

    @property
    def dice(self) -> tuple[Die, ...]:
        name = self.rules.die
        return (named_die(name),) * (1 + self.second_chance) + (improving_die(name),) * self.reroll

    def without_point(self) -> "Roll":
        """This roll once the point is gone. It leaves the last die unread."""
        return replace(self, reroll=False, ultimate_effort=False)

    def settle(
        self, judge: Judge, faces: Sequence[Ints], aim: Ints = 1, routine_judge: Judge | None = None
    ) -> tuple[Ints, Ints]:
        """The grade kept, and whether a hero point or Luck was spent to get it.

        What is free comes first: the routine check if it reaches `aim`, then the roll, then
        Second Chance on a failure. A point is spent only on what still falls short.
        """
        spent: Ints = np.bool_(self.ultimate_effort)
        grade = judge(self.dice[0].faces[-1], 0) if self.ultimate_effort else judge(faces[0], 1)
        if self.second_chance:
            grade = np.where(grade < 1, np.maximum(grade, judge(faces[1], 1)), grade)
        if self.reroll:
            natural = improved_is_natural(self.rules, faces[-1])
            spent = grade < aim
            grade = np.where(spent, np.maximum(grade, judge(improved(faces[-1]), natural)), grade)
        if self.routine:
            taken = np.asarray((routine_judge or judge)(ROUTINE, 0))
            grade, spent = np.where(taken >= aim, taken, grade), spent & (taken < aim)
        return grade, spent
