"""Where in the handbook each custom rule can apply, and the table that says so."""

from collections.abc import Iterator
from typing import NamedTuple

import mmstats as mm
from mmstats.display import Heading, Table
from mmstats.errors import InputError, fold
from mmstats.formulas import SIDE_NAMES, naming_steps
from mmstats.pdf.blocks import Piece
from mmstats.rules.custom import CustomRule
from mmstats.rules.options import Rules

TOUGHEST = 4
"""The most that a target of repeated attacks is above the handbook's PL."""
_NAMED = "left out: it names a fighter or a task"
_FIGHTS = "in whole fights only"


class Reach(NamedTuple):
    """The rules as given, those that a fight of plain fighters can play, and those for rolls by numbers."""

    given: Rules
    fights: Rules
    rolls: Rules

    @classmethod
    def of(cls, rules: Rules, pl: int) -> "Reach":
        fights, rolls = rules.replace(custom=[*filter(_names_nobody, rules.custom)]), rules.replace(custom=())
        for rule in fights.custom:
            more = rolls.replace(custom=[*rolls.custom, rule])
            if rule.changes not in ("turns", "initiative") and _is_answered(more, pl):
                rolls = more
        return cls(rules, fights, rolls)

    def pieces(self) -> Iterator[Piece]:
        if not self.given.custom:
            return
        yield Heading("Rules of your own")
        yield (
            "The chapters describe the book's way, and their figures follow these rules as the table says. "
            "No such rule changes a skill check."
        )
        yield Table(["rule", "applied"], [[str(rule), self._where(rule)] for rule in self.given.custom], 2)

    def _where(self, rule: CustomRule) -> str:
        if rule in self.rolls.custom:
            return "to attacks and fights"
        return _FIGHTS if rule in self.fights.custom else _NAMED


def _names_nobody(rule: CustomRule) -> bool:
    steps = list(naming_steps(rule.to))
    names = [rule.who, *(step.name for step in steps)]
    sides_only = all(name is None or fold(name) in SIDE_NAMES[:2] for name in names)
    return sides_only and all(step.word != "done" for step in steps)


def _is_answered(rules: Rules, pl: int) -> bool:
    try:
        mm.attacks_to_drop(bonus=pl, rank=pl, defense=pl, resistance=pl + TOUGHEST, rules=rules, trials=0)
    except InputError:
        return False
    return True
