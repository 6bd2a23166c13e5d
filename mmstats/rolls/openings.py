"""An encounter as round 1 starts, which is how single rolls between its fighters read custom rules."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import arrival_formula
from mmstats.display import in_words
from mmstats.formulas import COUNTS, Step, program_of
from mmstats.rules.arithmetic import evaluate
from mmstats.rules.custom import CustomRule

WOUNDS = ("bruises", "staggered")


class Opening:
    def __init__(self, encounter: Encounter) -> None:
        self.rules, self.roll = encounter.rules, Roll(encounter)
        fighters = self.roll.fighters
        self._present = {place for place, each in enumerate(fighters) if each.arrives is None}
        self._present |= {
            place
            for place, each in enumerate(fighters)
            if each.arrives is not None
            and evaluate(arrival_formula(each.arrives), partial(self.meaning, place))
        }

    def meant(self, step: Step, owner: int) -> Sequence[int]:
        return [owner] if step.name is None else self.roll.group(step.name)

    def count(self, word: str, place: int) -> int:
        if word in WOUNDS:
            return int(getattr(self.roll.fighters[place], word))
        return int(word == "standing" and place in self._present)

    def meaning(self, owner: int, step: Step) -> int:
        if step.word not in COUNTS:
            return int(step.word == "round")
        return sum(self.count(step.word, place) for place in self.meant(step, owner))

    def singled_out(self, place: int) -> tuple[bool, ...]:
        """Copies for which this is the same are alike to every rule."""
        named = [rule.who for rule in self.rules.custom]
        named += [step.name for rule in self.rules.custom for step in _counts(rule)]
        return tuple(place in self.roll.group(name) for name in named if name is not None)

    @property
    def notes(self) -> list[str]:
        turns = [repr(rule.name) for rule in self.rules.custom if rule.changes == "turns"]
        frozen = [
            repr(rule.name)
            for rule in self.rules.custom
            if rule.changes not in ("turns", "initiative")
            and any(
                step.word == "round" or (step.name and step.word != "has") for step in program_of(rule.to)
            )
        ]
        return [
            *[f"For {in_words(frozen)}, the fight is taken as it stands at the start of round 1."]
            * bool(frozen),
            *[f"These figures count attacks, not turns, and so leave out {in_words(turns)}."] * bool(turns),
        ]


def _counts(rule: CustomRule) -> list[Step]:
    return [step for step in program_of(rule.to) if step.word in COUNTS]


class Pairing(NamedTuple):
    """The places of an attacker and its target."""

    opening: Opening
    attacker: int
    target: int
