"""One fight, as events and told roll by roll."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.display import on_one_line
from mmstats.fights.events import ENDINGS, FEET, NUMBERS, Event
from mmstats.fights.narration import Line, line_of
from mmstats.frames import Frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Replay(str):
    """One fight as text, with a line for each of its `events`.

    Attributes:
        number: Its place in the run, counted from 0.
        outcome: "win", "loss" or "stalemate", for the heroes.
        ending: The name of its ending, as in the result's `endings`.
        rounds: Its length.
    """

    number: int
    outcome: str
    ending: str
    rounds: int
    _events: Sequence[Event]
    _encounters: Sequence[Encounter]
    """The one that was played; or in an adventure, one for each scene."""

    @classmethod
    def _of(cls, number: int, events: Sequence[Event], *encounters: Encounter) -> Self:
        lines = map(line_of, events)
        self = cls("\n".join("  " * depth + on_one_line(text) for depth, text in lines))
        self.number, self.outcome, self.rounds = number, str(events[-1].result), events[-1].round
        self.ending = events[-1].detail or USUAL_ENDINGS[ENDINGS.index(self.outcome)]
        self._events, self._encounters = events, encounters
        return self

    def __repr__(self) -> str:
        return str(self)

    @property
    def story(self) -> str:
        """The fight in a few sentences: its turning points, who fell when, and how it ended."""
        from mmstats.fights.stories import story_of

        return story_of(self._encounters[0], self._events)

    @property
    def _lines(self) -> list[Line]:
        return [line_of(event) for event in self._events]

    @property
    def _frame(self) -> Frame:
        """Its columns hold objects, so that a whole number stays whole beside a None."""
        columns = dict(zip(Event._fields, np.array(self._events, object).T, strict=True))
        return Frame(columns | {"text": [line.lstrip() for line in self.splitlines()]}).ending_with(FEET)

    @property
    def events(self) -> "DataFrame":
        """A row for each line of the text. A cell that does not apply is missing."""
        table = self._frame.to_pandas()
        return table.astype(
            dict.fromkeys(table, "string") | dict.fromkeys(NUMBERS, "Int64") | dict.fromkeys(FEET, "Float64")
        )

    def plot(self, rounds: int | Iterable[int] | None = None, *, ax: "Axes | None" = None) -> "Axes":
        """The map of a fight on a field, with a panel for each of up to 12 `rounds`. Returns the first.

        Round 0 is the opening. Unless they are given, a long fight has its first 9 and its last 3.
        """
        from mmstats.fights.maps import fight_map

        (encounter,), ending = self._encounters, self._lines[-1].text
        return fight_map(
            encounter, self._events, rounds, f"{encounter.name}: fight {self.number}", ending, ax
        )

    def to_dict(self) -> dict[str, Any]:
        """The whole fight as plain data that `json.dumps` accepts."""
        told = {"number": self.number, "outcome": self.outcome, "rounds": self.rounds, "story": self.story}
        return told | {"lines": self.splitlines(), "events": self._frame.records()}
