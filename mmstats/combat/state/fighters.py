"""What changes in a fight: the fighters, their statuses and their teams."""

from typing import Annotated

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.profiles import Effect, Pair, Profile
from mmstats.combat.state.records import Record, Reference, Short, Table
from mmstats.combat.state.tallies import FighterTally


class Status(Record):
    """Something that lasts on a fighter. `statuses` lists the kinds, and what their fields mean."""

    kind: int
    source: Reference["Fighter"]
    amount: int
    end: int  # The time on the clock from which it no longer holds.
    foe: Reference["Fighter"]  # Against whom.
    slot: int  # With which of the source's attacks.
    effect: Reference[Effect]
    rank: int
    conditions: int
    dodged: Short
    worsens: Short
    second_chance: Short


class Fighter(Record):
    profile: Reference[Profile]
    tally: Reference[FighterTally]
    team: Reference["Team"]
    target: Reference["Fighter"]
    pair: Reference[Pair]  # With its target.
    next_up: Reference["Fighter"]  # In the initiative order. It may pass over those who are out.
    statuses: Table[Status]
    status_count: int
    status_kinds: int  # A bit for each kind in the table, though its time may be up.
    bruises: int
    hero_points: Short  # Those that are left, as for Luck.
    luck: Short
    points_spent: Short
    place: Short  # In the encounter.
    kind: Short
    standing_at: Short  # In its team's roster.
    turn_at: Short  # In the initiative order.
    out: Short
    involved: Short  # Out, or in more than wounds, so that the quick turn does not apply.
    has_target: Short
    dazed: Short
    staggered: Short
    incapacitated: Short
    has_fallen: Short
    has_inspired: Short
    has_recovered: Short
    surprised: Short
    prone: Short
    unshielded: Short  # Ranks of sustained Toughness that are off.
    fatigue: Short
    fatigue_due: Short
    conditions: int  # Of every lasting cause.
    senses: int  # The conditions that touch one sense only.
    is_weakened: Short
    ranks_lost: Annotated[list[Short], len(TRAITS)]
    # The policy's memory: the worth of attacks since its last turn, and expected before its next.
    incoming: Annotated[list[float], 3]
    pressure: Annotated[list[float], 3]


class Team(Record):
    """Those who fight together now. Each of its lists has room for everyone."""

    foes: Reference["Team"]
    size: int
    minions: int
    standing: int
    minions_standing: int
    cursors: Annotated[list[Short], 4]  # Nobody before these in each order is standing.
    roster: Table[Reference[Fighter]]  # Those standing come first.
    orders: Annotated[list[Table[Reference[Fighter]]], 4]
