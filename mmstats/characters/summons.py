"""Creatures that a character summons, or brings along."""

from typing import Any

import mmstats
from mmstats.characters.kinds import takes
from mmstats.characters.values import Value, field, number, switch
from mmstats.errors import InputError, quoted

MOST_SUMMONED, MOST_KINDS = 64, 8
_NOT_SUMMONED = ("summons", "arrives", "flees", "at")
SIDEKICK_POINTS = 5
"""What a rank of Sidekick buys. One of Minion or Summon buys the points of a power level."""


@takes("value", of="Character", without=_NOT_SUMMONED)
def _creature(name: str, value: Any) -> Any:
    # A character holds these, so it is reached as a user's script would reach it.
    found = mmstats.lineup(value) if isinstance(value, str) else [mmstats.Character._from(name, value)]
    if len(found) != 1:
        raise InputError(f"{name} must be one character, not {quoted(value)}. Give their number as count.")
    for key in _NOT_SUMMONED:
        if getattr(found[0], key):
            raise InputError(f"{name} cannot have {key}: it comes when it is summoned, and summons nobody.")
    return found[0]


class Summon(Value):
    """Copies of a creature. Each can fall once in a fight.

    Attributes:
        creature: A `Character`, a table of its keys, or a lineup such as "brick pl6".
        count: How many there are.
        horde: One standard action brings them all, and leaves the summoner vulnerable.
        active: They are not dazed.
        heroic: They are active, and no minions.
        present: They are there from the start and need no sustaining, as with Minion and Sidekick. They are
            minions only if the creature is one.
    """

    creature: Any = field(_creature)
    count: int = field(number(1, MOST_SUMMONED), 1)
    horde: bool = switch()
    active: bool = switch()
    heroic: bool = switch()
    present: bool = switch()

    def _words(self) -> str:
        extras = [name.title() for name in ("horde", "active", "heroic") if getattr(self, name)]
        minion = self.creature.minion if self.present else not self.heroic
        told = ", ".join([f"PL {self.creature.pl}{' minion' * minion}", *extras])
        return f"{f'{self.count} × ' * (self.count > 1)}{self.creature.name} ({told})"

    def _derive(self) -> None:
        if self.creature is None:
            raise InputError('creature is missing. A summon needs one, as in {creature = "pl5", count = 4}.')
        if self.present and (self.horde or self.active or self.heroic):
            raise InputError(
                "horde, active and heroic belong to what is summoned, not present. Leave them out."
            )
