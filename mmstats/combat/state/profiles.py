"""What does not change in a fight: a kind of fighter, its attacks, and how they meet other kinds.

Fighters of one side who differ only in name are one kind. What concerns two kinds is worked out when it is
first needed, for any two, so it holds when a fighter changes teams.
"""

from typing import Annotated

from mmstats.combat.state.codes import PARTS, TRAITS
from mmstats.combat.state.records import Record, Short, Table, Tiny
from mmstats.rules.traits import DEFENSES

FACES = 21


class Exposure(Record):
    """How one kind of target meets one effect."""

    immune: Tiny
    halved: Tiny
    second_chance: Tiny
    ranks_lost: Short
    protection: int


class Matchup(Record):
    """One attack against one kind of target."""

    known: Tiny
    possible: Tiny
    cover: Tiny
    concealment: Tiny
    may_critical: Tiny
    grabbable: Tiny
    exposures: Annotated[list[Exposure], PARTS]
    worth: float  # The policy's estimate, once the pair is appraised.
    boosted_worth: float  # With a team attack's lesser bonus.


class Pair(Record):
    """One kind of attacker against one kind of target."""

    appraised: Tiny
    quick: Tiny
    on_minion: Tiny  # Where the wounds of the quick turn start.
    first_attack: Short  # The first listed that can be aimed, or NOBODY.
    best_attack: Short
    leads: Annotated[list[int], FACES]  # For the quick turn.
    worth: float


class Effect(Record):
    kind: int
    number: int  # Among all effects, for events.
    identity: int  # Equal Afflictions share one, and replace or add to each other.
    rank: int
    resisted_by: int
    overcome_by: int
    penetrating: int
    strength_based: int
    secondary: int
    weakens: int  # NOBODY for a trait that no fight uses.
    worst: int
    cumulative: int
    progressive: int
    instant_recovery: int
    one_sense: int
    drops: int
    area: int
    reaches_the_mind: int
    physical_damage: int
    affects_insubstantial: int
    affects_corporeal: int
    marks: Table[int]  # Those that someone has a ward against.
    conditions: Annotated[list[int], 4]  # By degree, as is the next.
    stuns: Annotated[list[int], 4]


class Attack(Record):
    number: int  # Among all attacks, for events.
    bonus: int
    rank: int
    arrives: int
    aimed_at: int
    close: int
    perception: int
    area: int
    targets: int
    dodge_negates: int
    improved_critical: int
    multiattack: int
    unarmed: int
    grabs: int
    affects_corporeal: int
    ignores_cover: int
    precise: int  # Ignores concealment, and so being unable to see.
    parts: int  # 0 for Move Object that does no Damage.
    secondary: int
    reacts: int  # A hit with it sets off some reaction.
    matchups: Table[Matchup]  # By the target's kind.
    usual_worth: float  # Against an average foe, times that foe's weight.
    effects: Annotated[list[Effect], PARTS]


class Ward(Record):
    """What a fighter has against effects that bear one mark, such as "fire"."""

    mark: int
    immune: int
    halved: int
    protection: int
    second_chance: int


class Skill(Record):
    bonus: int
    usable: int
    mastery: int
    second_chance: int


class Outlook(Record):
    """What the policy expects of a kind of fighter, from an appraisal before the first fight."""

    can_harm: int
    weight: float  # Its share of its side's strength.
    prize: float  # What dropping it gains: its weight, and the whole side's if it raises the fallen.
    threat: float  # The worth of one attack on it from each foe.
    output: float  # The worth of its attacks in a round, by the weight of the foes.
    allies_output: float
    foes_output: float
    pressure: Annotated[
        list[float], 3
    ]  # The worth of the attacks that it faces in a round, by how they arrive.
    aim: int  # The lead of the attack checks that it faces.
    lead: int  # Of its Toughness over the Damage that it faces.


class Profile(Record):
    """A kind of fighter."""

    kind: int
    side: int
    copies: int
    minion: int
    pairs: Table[Pair]  # By the target's kind.
    attacks: Table[Attack]  # Those on the sheet, and then bare hands if they are needed for grabs.
    listed_attacks: int
    first_number: int
    widest_area: int
    grab_slot: int
    aid_slot: int
    repertoire: int
    targeting: int
    attacking: int
    against_minions: int
    spending: int
    actions: int
    hero_points: int
    luck: int
    initiative: int
    tie_break: int
    starts_surprised: int
    traits: Annotated[list[int], len(TRAITS)]
    impervious: Annotated[list[int], len(DEFENSES)]
    wards: Table[Ward]
    innate_conditions: int
    brawn: int  # Strength, for resisting a grab.
    construct: int
    mindless: int
    insubstantial: int
    aloft: int
    flies: int
    cover: int
    concealment: int
    ignores_criticals: int
    ignores_grabs: int
    defensive_roll: int
    sustained: int
    evasion: int
    regeneration: int
    healing: int
    accurate_sense: int
    uncanny_dodge: int
    prone_fighting: int
    takedown: int
    inspire: int
    set_up: int
    teamwork: int
    improved_grab: int
    improved_hold: int
    improved_trip: int
    improved_defense: int
    extraordinary_effort: int
    ultimate_effort: Annotated[list[int], len(DEFENSES)]
    power_attack: int  # The most that each maneuver may trade.
    accurate_attack: int
    all_out_attack: int
    defensive_attack: int
    skills: Annotated[list[Skill], 6]
    outlook: Outlook


class Side(Record):
    """The heroes or the villains, as the encounter lists them."""

    size: int
    profiles: Table[Profile]
