"""What changes in a fight: the fighters, their statuses and their teams."""

from typing import Annotated

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.field import Stand
from mmstats.combat.state.powers import Powers
from mmstats.combat.state.profiles import Effect, Pair, Profile
from mmstats.combat.state.records import Record, Reference, Short, Table, Tiny, Wide
from mmstats.combat.state.scenes import Role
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


class Outlook(Record):
    """What the policy makes of a kind of fighter, from who is standing."""

    harm: float  # That it does in a round.
    share: float  # Of the harm that its team does.
    damage: float  # The share of dropping it that a round of all its foes' Damage does, when it is fresh,
    drops: float  # and of their other effects.
    hits: float  # How often that Damage hits in a round.
    aimed: float  # The share of that harm which needs an attack check against Dodge or Parry,
    close: float  # and which is close, less that which is ranged.
    lead: int  # Of its resistance over that Damage.
    fresh: float  # The rounds that it would stand against all its foes, fresh and with no rerolls.
    per_pace: float  # `damage` over the pace of its hits, or 0 if wounds make no difference.
    aidable: float  # The most of a round of its foes' harm to which Aid could add.


class Worth(Record):
    """What the policy makes of a fighter, from its wounds and conditions too."""

    lasts_key: Wide  # Of all from which the next was worked out.
    lasts: float  # The rounds that it would stand against all its foes.
    viewpoint: int  # For which the fields down to `menace` are up to date, or 0.
    keys: Annotated[list[Wide], 2]  # Its own part of a view's.
    kept: float  # The share of Damage that it does not regenerate.
    menace: float  # Its threat, whenever it acts.
    # From the rest of its team too.
    threat: float
    haste: float  # Its threat for each round that it lasts.
    ends: float  # When it would fall, if its team is dropped in the best order.
    prize: float  # What dropping it now is worth, in rounds.
    draws: float  # The share of its foes' attacks that it can expect.
    risk: float  # These three are what `exposure` gives. It is below 0 until they are worked out.
    risk_lead: int
    keen: float


class Fighter(Record):
    profile: Reference[Profile]
    role: Reference[Role]
    stand: Reference[Stand]  # On a field.
    powers: Reference[Powers]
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
    points_kept: Short  # Hero points that it has, but not for this fight.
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
    asleep: Short
    bystands: Tiny
    away: Tiny
    watched: Tiny
    alert: Tiny  # Added to an outcome of Damage, this takes past staggered any that somebody notices.
    fleeing: Tiny
    task: Tiny  # The one that it is to work at, or NOBODY.
    busy: Tiny  # With either, so that its turn is not quick.
    was_out: Tiny  # As a minute of rest began.
    # The policy's memory.
    wanted: Tiny
    stalls: Tiny  # The deadline is near, and it would rather defend than lose by then.
    exposed: Short  # How far it stands out as the one to attack.
    has_raised: Short
    opened: Short  # How many of its orders for the opening are behind it.
    former: Reference["Fighter"]  # The target to go back to.
    outlook: Reference[Outlook]
    token: Wide  # What its fall adds to the census.
    worth: Worth


class Team(Record):
    """Those who fight together now. Each of its lists has room for everyone."""

    foes: Reference["Team"]
    size: int
    minions: int
    standing: int
    minions_standing: int
    sleepers: int
    awaited: Short  # How many are still to arrive.
    rerolls: Short  # The game master's.
    clock: Tiny  # 1 if it wins by lasting until the deadline, and -1 if it must beat that.
    stalling: Tiny  # The first of those, with the deadline near.
    at_work: Tiny  # On a task that could decide the fight.
    assessed: int  # The viewpoint for which its members' worth is up to date, or 0.
    guardians: int  # How many may Interpose.
    has_mark: int
    mark: Reference[Fighter]  # The one who stands out most as a target.
    cursors: Annotated[list[Short], 4]  # Nobody before these in each order is standing.
    roster: Table[Reference[Fighter]]  # Those standing come first.
    orders: Annotated[list[Table[Reference[Fighter]]], 4]
