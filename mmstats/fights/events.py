"""What happens in a fight, as plain records."""

from typing import Any, NamedTuple

Fields = dict[str, Any]
HERO_POINT = "hero point"
"""The `detail` of every event that costs one."""


class Entry(NamedTuple):
    """A row of the kernel's log, with its fighters by name."""

    kind: int
    who: str
    other: str
    detail: int
    face: int
    bonus: int
    dc: int
    result: int

    @property
    def roll(self) -> Fields:
        return {"roll": self.face, "bonus": self.bonus, "total": self.face + self.bonus}

    @property
    def check(self) -> Fields:
        return self.roll | {"dc": self.dc}


class Event(NamedTuple):
    """A row of `Replay.events`, without its text. A field that does not apply is None.

    The fields and their words are public: docs/replays.md says what they hold for each kind of event.
    """

    round: int
    event: str
    fighter: str | None = None
    target: str | None = None
    other: str | None = None
    attack: str | None = None
    trait: str | None = None
    roll: int | None = None
    bonus: int | None = None
    total: int | None = None
    dc: int | None = None
    degrees: int | None = None
    result: str | None = None
    amount: int | None = None
    detail: str | None = None
    reason: str | None = None
    x: float | None = None
    y: float | None = None
    height: float | None = None
    to_x: float | None = None
    to_y: float | None = None


NUMBERS = ("round", "roll", "bonus", "total", "dc", "degrees", "amount")
FEET = ("x", "y", "height", "to_x", "to_y")
"""The fields that hold whole numbers, and those that hold a position. The rest hold words."""
ENDINGS = ("win", "loss", "stalemate")
"""The results of the last event, for the heroes, in the kernel's order."""
