"""What happens in a fight, as plain records."""

from typing import NamedTuple

HERO_POINT = "hero point"
"""The `detail` of every event that costs one."""


class Event(NamedTuple):
    """A row of `Replay.events`, without its text. A field that does not apply is None.

    The fields and their words are public: docs/fights.md says what they hold for each kind of event.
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


NUMBERS = ("round", "roll", "bonus", "total", "dc", "degrees", "amount")
"""The fields that hold whole numbers; the rest hold words."""
ENDINGS = ("win", "loss", "stalemate")
"""The results of the last event, for the heroes, in the kernel's order."""
