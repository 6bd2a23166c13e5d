"""Applying custom rules to the numbers of a roll, and counting their uses."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mmstats.characters.names import asked_tag
from mmstats.formulas import Step
from mmstats.rules import Ints
from mmstats.rules.arithmetic import evaluate
from mmstats.rules.custom import BOUNDS, CustomRule

Word = tuple[str, str | None]
"""A formula's word, and the name that it is asked of."""


class Bound(NamedTuple):
    """A rule that applies in a question, with the number that each word stands for there.

    The counts in `following` also take in the wounds of whoever resists, which change between attacks.
    """

    rule: CustomRule
    known: tuple[tuple[Word, int], ...] = ()
    following: frozenset[Word] = frozenset()


class Ledger:
    """Some bound rules, and the uses that each has `left`, which may differ with the dice."""

    def __init__(self, rules: Sequence[Bound], left: Sequence[Ints] = ()) -> None:
        self.rules = rules
        self.left = list(left) or [each.rule.uses for each in rules]

    def changes(self, *numbers: str) -> bool:
        return any(each.rule.changes in numbers for each in self.rules)

    def changed(self, number: str, value: Ints, words: Mapping[str, Ints], happens: Ints = False) -> Ints:
        """The value after each rule for this number. A use is spent only where the change `happens`.

        `words` has what the dice have told so far, the wounds of whoever resists, and the tags as "has".
        """
        for place, bound in enumerate(self.rules):
            if bound.rule.changes == number:
                found = evaluate(bound.rule.to, partial(_meaning, bound, {**words, "value": value}))
                found = np.clip(found, *BOUNDS[number])
                if bound.rule.uses is not None:
                    found = np.where(self.left[place] > 0, found, value)
                    if happens is not False:
                        self.left[place] = self.left[place] - 1 * (happens & (found != value))
                value = found
        return value


def tag_of(step: Step) -> str:
    return asked_tag(str(step.name))


def _meaning(bound: Bound, words: Mapping[str, Ints], step: Step) -> Ints:
    if step.word == "has":
        return tag_of(step) in words["has"]
    known, word = dict(bound.known), (step.word, step.name)
    if word not in known:
        return words[step.word]
    return known[word] + (words[step.word] if word in bound.following else 0)
