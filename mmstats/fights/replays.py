"""One fight, told roll by roll."""

from typing import TYPE_CHECKING, Self

from mmstats.combat.records import ROUND_LIMIT
from mmstats.display import _printable

if TYPE_CHECKING:
    from mmstats.fights.narration import Line


class Replay(str):
    """One fight as text. `outcome` is "win", "loss" or "stalemate", and `rounds` its length."""

    outcome: str
    rounds: int
    _lines: "list[Line]"

    @classmethod
    def _of(cls, lines: "list[Line]", outcome: str) -> Self:
        self = cls("\n".join("  " * depth + " ".join(_printable(text).split()) for depth, text in lines))
        played = sum(not depth for depth, _ in lines) - 2
        self.outcome, self._lines = outcome, lines
        self.rounds = ROUND_LIMIT if outcome == "stalemate" else played
        return self

    def __repr__(self) -> str:
        return str(self)
