"""What the policy sees, what it goes by, and what it chooses."""

from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.profiles import Estimate
from mmstats.combat.state.records import Record, Reference, Wide

CHECKED, SPREAD, CRUSHING, HELPED = range(4)
"""How an attack is made: as usual; spread by Multiattack; unchecked, on a held foe; or with a helper."""
ALL_LIMBS = 4
"""The manner of a grab that leaves none of its Extra Limbs free."""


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
    seen: Situation
    stranded: int
    short: int
    key: Wide
    ruled_key: Wide
    damage: float  # What dropping it is worth: by Damage, which it may regenerate, and otherwise.
    drops: float


class Remembered(Record):
    situation: Wide
    matchup: int
    estimate: Estimate


class Action(Record):
    """One use of a standard action."""

    kind: Wide
    target: Reference[Fighter]
    ally: Reference[Fighter]
    slot: int
    ally_slot: int
    seen_in: int  # Which view is of its target.
    manner: int
    spread: int
    shift: int  # Power Attack, or Accurate Attack if negative.
    stance: int  # Defensive Attack, or All-out Attack if negative.
    routine: int
    aim: int  # What range or a charge adds to its attack check.
    splits: int  # Its spread is by Split, and not Multiattack.
    slam: int  # The ranks that slamming adds.
    harm: float  # The share of dropping its target that it does.
    hit: float  # The chance that its attack check hits.
    alone: float  # Its score on its target alone, with no stance.
    score: float
