"""What the policy sees, what it goes by, and what it chooses."""

from typing import Annotated

from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.records import Record, Reference, Short, Tiny, Wide

CHECKED, SPREAD, CRUSHING, HELPED = range(4)
"""How an attack is made: as usual; spread by Multiattack; unchecked, on a held foe; or with a helper."""
ALL_LIMBS = 4
"""The manner of a grab that leaves none of its Extra Limbs free."""
GRABBING = 5
"""Only for an estimate: the attack's check alone, and the hold that it could give."""


class Situation(Record):
    """The little of a fight's state that the estimate of an attack goes by."""

    aim: int
    stance: int
    manner: int
    guard: int
    blind: int
    conditions: int  # The target's, as are the rest.
    bruises: int
    staggered: int
    softened: int
    resolve: int
    rerolls: int
    wakeable: int
    short: int  # The ranks that the attack lacks.
    stranded: int  # It would have nobody to attack if it could not move.
    afflicted: int  # The degree of this attack's Affliction.
    weakened: int  # The points lost from the trait that this attack weakens.
    # For custom rules.
    ledger: Reference[Ledger]
    circumstances: Wide  # A key for what else the target's rules read.
    own_ledger: Reference[Ledger]
    own_wounds: int


class View(Record):
    """A foe as the actor sees it now."""

    foe: Reference[Fighter]
    adaptive: int
    many: int  # How many foes it stands for, who are all alike.
    stranded: int
    short: int
    particular: int  # Something more than the key may bear on an attack.
    keys: Annotated[list[Wide], 2]  # The situation as one number; the second is for plain Damage.
    ruled_key: Wide
    damage: float  # What dropping it is worth: by Damage, which it may regenerate, and otherwise.
    drops: float
    seen: Situation  # Only what custom rules read is kept up. The rest is unpacked for a new estimate.


class Action(Record):
    """One use of a standard action. It just fills a line of the processor's cache."""

    kind: Wide
    target: Reference[Fighter]
    ally: Reference[Fighter]
    slot: Short
    ally_slot: Short
    aim: Short  # What range or a charge adds to its attack check.
    slam: Short  # The ranks that slamming adds.
    seen_in: Tiny  # Which view is of its target.
    manner: Tiny
    spread: Tiny
    splits: Tiny  # Its spread is by Split, and not Multiattack.
    shift: Tiny  # Power Attack, or Accurate Attack if negative.
    stance: Tiny  # Defensive Attack, or All-out Attack if negative.
    routine: Tiny
    harm: float  # The share of dropping its target that it does.
    hit: float  # The chance that its attack check hits.
    alone: float  # Its score on its target alone, with no stance.
    score: float
