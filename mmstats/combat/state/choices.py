"""What the policy sees, what it goes by, and what it chooses."""

from typing import Annotated

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.records import Record, Reference, Short, Wide


class Situation(Record):
    """The little of a fight's state that the choice of an attack goes by."""

    aim: int
    guard: int
    prone: int
    blind: int
    unskilled: int  # Fighting is debilitated.
    bruises: int
    staggered: int
    softened: int
    resolve: int
    afflicted: int
    weakened: int
    held: int
    crushing: int  # One more than the slot with which the target is held.
    crowd: int
    minions: int
    exposure: int  # NOBODY until the foes are appraised.
    turn_worth: float  # What a lost turn is worth, as a share of dropping the fighter.


class Choice(Record):
    """An attack, and how it is made."""

    situation: Wide  # With the pair, the key under which it is remembered.
    pair: int
    slot: Short
    shift: Short  # Power Attack, or Accurate Attack if negative.
    stance: Short  # Defensive Attack, or All-out Attack if negative.
    spread: Short
    crush: Short
    routine: Short
    worth: float
    score: float  # The worth, and what the stance does for the attacker's safety.


class Action(Record):
    """One use of a standard action."""

    kind: int
    target: Reference[Fighter]
    ally: Reference[Fighter]
    slot: int
    ally_slot: int
    score: float


class Weights(Record):
    """The numbers that tune the policy. `policy/weights.toml` gives them, and says what each means."""

    aim_point: float
    dc_point: float
    restraint: float
    binding: float
    rare_harm: float
    longest_condition: float
    lasting_cap: float
    secondary: float
    safety: float
    reroll: float
    margin: float
    finishing: float
    recency: float
    usual_rounds: float
    least_weight: float
    risen: float
    lost_turn: float
    defenseless: float
    disabled: float
    unaware: float
    vulnerable: float
    impaired: float
    prone: float
    one_sense: float
    degree: float
    weaken: Annotated[list[float], len(TRAITS)]
