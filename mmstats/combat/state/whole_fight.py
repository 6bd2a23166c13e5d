"""The record from which all of a fight is reached."""

from typing import Annotated

import numpy as np

from mmstats.combat.state.choices import Action, Situation, View
from mmstats.combat.state.codes import PARTS
from mmstats.combat.state.custom_rules import CustomRules, Ledger, Memory, Words
from mmstats.combat.state.field import Placement, Spot, Stand, Threat
from mmstats.combat.state.fighters import Fighter, Outlook, Team
from mmstats.combat.state.odds import LEADS, Odds
from mmstats.combat.state.parties import Interlude
from mmstats.combat.state.profiles import FACES, Attack, Estimate, Pair, Side
from mmstats.combat.state.records import Record, Reference, Short, Table, Tiny, Wide
from mmstats.combat.state.scenes import Scene
from mmstats.combat.state.tallies import FighterTally, Tally
from mmstats.formulas import LONGEST
from mmstats.rules.options import Rules

BATCH, LOG, SCRIPT = 1 << 16, 1 << 14, 256
"""How many fights one call may play, events one page of a replay holds, and dice a script gives."""
VIEWS, SAMPLE = 5, 8
"""How many foes a fighter looks at, and how many stand for a team, so that large fights stay quick."""
TRIGGERS = 32
"""The most reactions that follow from one event, so that they cannot set each other off for ever."""


class Blow(Record):
    """One effect as it is being resisted."""

    threatens: int
    settled: int
    rank: int
    bonus: int
    dc: int
    failure: int
    # For custom rules.
    unchecked: int
    bruises: int


class Turn(Record):
    """What holds until the present turn ends."""

    moves: int
    whole: int  # None of it is spent yet, and it is no surprise round.
    ordered: int  # The slot of the attack that an order calls for, or NOBODY.
    attacking: int  # The action in hand is `Fight.attack`.
    may_exert: int  # Extra effort is still open to it.
    traded: int  # An attack check was made, which settles the trade.
    shift: int
    stance: int
    charging: int
    shared_face: int  # The die of a Split attack, once it is rolled.
    deflector: int  # One more than the place of whoever rolled against the last attack check.
    reflecting: int
    rest_of_move: float  # The share of one that Move-by Action keeps.
    spreading: int  # A Multiattack is spread over several targets, and so does not raise the DC.


class Trigger(Record):
    """Something that has happened, and that a reaction may answer."""

    kind: int
    source: Reference[Fighter]
    target: Reference[Fighter]
    slot: int
    added_rank: int
    dodged: int
    guard: int


class Event(Record):
    kind: int
    who: int
    other: int
    detail: int
    face: int
    bonus: int
    dc: int
    result: int


class Wound(Record):
    """What one check against Damage does, for the quick turn."""

    outcome: Tiny
    bruises: Tiny
    dazed: Tiny
    staggered: Tiny


Wounds = Annotated[list[Annotated[list[Wound], LEADS]], FACES]
"""By die and by lead."""


class Aim(Record):
    """An attack for the quick turn, and by its die, what the target must resist."""

    quick: Tiny
    routine: Tiny
    shift: Short
    slot: int
    leads: Annotated[list[int], FACES]


class Onset(Record):
    """An attack in given circumstances, and by the die of its first check, what the target must resist."""

    checks: Tiny  # An attack check or a Dodge comes before the resistance check.
    table: Tiny  # Of wounds.
    bruising: Short  # What a bruise takes off the resistance check.
    leads: Annotated[list[Short], 30]  # With room to spare, so that each list fills a line of the cache.
    ranks: Annotated[list[Short], 32]


class Resisting(Record):
    """By the die, what a check under custom rules does, and the rules whose uses it spends."""

    wounds: Annotated[list[Wound], FACES]
    uses: Annotated[list[int], FACES]


class Line(Record):
    """A stretch of the state, for copying it."""

    words: Annotated[list[Wide], 8]


class Progress(Record):
    """How far a fight has got."""

    clock: int
    round: int
    turns: int
    futile: int  # Nothing in this round could have harmed anyone.
    quiet: int  # How many such rounds there have been in a row.
    over: int
    surprise: int
    heroes_fallen: int
    census: Wide  # A key for who is left.
    has_census: Short
    surveyed: Short
    changes: int  # How many have fallen, risen or moved since the policy's last survey.
    news: int  # Something has changed that the scene must take in.
    settled_until: Short  # The last round that the scene lets start without a look at it.
    ending: Short  # One of the scene's own, or 0.
    deadline: Short  # The round at whose start time alone would end the fight, or 0.
    lull: Short  # A side has nobody standing, but help is on its way.
    has_readied: Tiny
    falling: Tiny  # Some flyer can no longer stay up.
    gloom: Tiny  # The penalty for darkness that somebody has brought down.
    unsettled: Tiny  # Somebody may be unable to keep up a power.
    hunting: Tiny  # The villains have turned on the bystanders.
    turns_counted: Tiny  # A custom rule has said how many the present fighter has.
    turns_left: Tiny
    turns_taken: Tiny
    teams: Annotated[list[Team], 4]


class Setting(Record):
    """What is the same in every fight, or is only worked with."""

    state: Table[Line]
    opening: Table[Line]  # The state from which each fight starts.
    fighters: Table[Fighter]
    order: Table[Reference[Fighter]]
    successes: Table[int]  # By task.
    ledgers: Table[Ledger]  # By place, if any custom rule has uses.
    stands: Table[Stand]  # By place, on a field.
    sides: Annotated[list[Side], 2]
    tallies: Table[FighterTally]
    outcomes: Table[Tiny]
    memo: Table[Estimate]
    estimated: Memory
    choices: Table[Action]
    chosen: Memory
    onsets: Table[Onset]
    met: Memory
    surveys: Memory
    outlooks: Table[Outlook]  # By survey, team and kind.
    opening_lines: int  # Those after them hold statuses, of which the opening has none.
    size: int
    kinds: int
    hopeless: int
    has_scene: int
    has_field: int
    has_powers: int
    room: float
    ceiling: float
    impact: Reference[Attack]  # Of a fall, a slam's recoil or a side effect.
    fall_heights: Annotated[list[float], 8]  # The feet of each distance rank, from the lowest.
    has_rules: int  # Custom ones.
    rules_vary: int  # With the round, a task, or somebody else's state.
    has_guardians: int  # Some fighter may Interpose.
    in_full: int  # So few turns could be quick that looking for them would cost more than it saved.
    notices: int  # Some fighter goes for whoever stands out.
    seed: np.uint64
    rules: Rules

    telling: int
    told: int
    told_from: int
    log: Table[Event]
    scripted: int
    script_at: int
    script: Table[int]

    # Working space, which means nothing between turns.
    key: np.uint64
    dice: Wide  # The number of the next lot, as is the next.
    whims: Wide
    rehearsed_face: int  # What any die shows in a rehearsal.
    turn: Turn
    wound: Wound
    blows: Annotated[list[Blow], PARTS]
    view_count: int
    target_count: (
        int  # The first views are of foes that may be the target; the rest only show what an area does.
    )
    views: Annotated[list[View], VIEWS]
    glance: View
    attack: Reference[Action]  # The best attack that the policy has found.
    best_checked: Reference[Action]  # The best of those with an attack check.
    traded: Action
    area_value: float  # What an area would do to the foes who are looked at, and how many they are.
    area_seen: float
    urgency: int  # The most that the actor's orders give any foe.
    quarry: Reference[Team]  # Where that foe is: a bystander can be one.
    arrived: int  # So many of `caught` have just come.
    action_count: int
    actions: Table[Action]
    trigger_count: int
    caught: Table[Reference[Fighter]]
    initiatives: Table[Wide]
    initiative_dice: Table[int]
    fresh: Situation
    survey_key: Wide
    choice_key: Wide  # Under which the attack in hand was remembered.
    priced: int  # One more than the place of whoever has priced itself since its choice began.
    trial: Estimate
    appraisal: Estimate
    unhindered: Estimate
    late_pair: Pair
    supposed: Blow
    aim: Aim
    words: Words
    placements: Table[Placement]  # By slot.
    tried: Placement
    nearby: Table[Reference[Fighter]]
    foes_near: int
    friends_near: int
    middle: Spot
    goal: Spot
    goal_feet: float
    step: Spot
    threat_count: int
    areas: float  # The harm of the foes' areas to each who is caught.
    threats: Annotated[list[Threat], SAMPLE]
    sample: Annotated[list[Reference[Fighter]], SAMPLE]
    stands_for: Annotated[list[float], SAMPLE]
    triggers: Annotated[list[Trigger], TRIGGERS]
    stack: Annotated[list[int], 2 * LONGEST]

    custom: CustomRules
    aimed: Memory
    aims: Table[Aim]
    resisted: Memory
    resistings: Table[Resisting]
    interlude: Interlude
    scene: Scene
    odds: Odds
    tally: Tally
    wounds: Annotated[list[Wounds], 6]


class Fight(Progress, Setting):
    """All that changes in a fight is one block of memory, `state`: the fields of `Progress`, which come last
    here, and then the fighters, the teams' lists and the statuses. Copying that block copies the fight."""
