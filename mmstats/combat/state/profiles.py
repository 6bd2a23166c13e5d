"""What does not change in a fight: a kind of fighter, its attacks, and how they meet other kinds.

Fighters of one side who differ only in name are one kind. What concerns two kinds is worked out when it is
first needed, for any two, so it holds when a fighter changes teams.
"""

from typing import Annotated

from mmstats.combat.state.codes import PARTS, TRAITS
from mmstats.combat.state.custom_rules import BRUISES, Rule
from mmstats.combat.state.field import Gait, Span
from mmstats.combat.state.odds import FACES as FACES
from mmstats.combat.state.powers import Gifts, Modifiers
from mmstats.combat.state.powers import Skill as Skill
from mmstats.combat.state.records import Record, Reference, Short, Table, Tiny, Wide
from mmstats.combat.state.weights import Weights
from mmstats.rules.traits import DEFENSES


class Exposure(Record):
    """How one kind of target meets one effect."""

    immune: Tiny
    halved: Tiny
    weak: Tiny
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


class Estimate(Record):
    """What an attack does on average, with the trade and the kind of check that suit it best."""

    shift: Short
    routine: Short
    hit: float
    damage: float  # The share of dropping the target that its Damage does,
    drops: float  # and that its other effects do.
    hinders: float  # The turns that it costs the target.
    opens: float  # How much more an attack check on the target then does,
    softens: float  # and any attack,
    lasting: float  # for this many rounds after the target's next turn.


class Pair(Record):
    """One kind of attacker against one kind of target, both fresh."""

    appraised: Tiny
    quick: Tiny
    on_minion: Tiny  # Where the wounds of the quick turn start.
    affects: Tiny  # Some attack could do something.
    appeal: float  # From 0 to 1, to one who picks a target without weighing them.
    first_attack: Short  # The first listed that can be aimed, or NOBODY.
    best_attack: Short  # The one that harms most, or NOBODY. The fields down to `drops` are of that one.
    arrives: Short
    parried: Short  # Its check is against Dodge or Parry.
    aim: int  # The lead of its attack check,
    lead: int  # and of the resistance check against its Damage.
    aimed: float  # Its harm, if its check is against Dodge or Parry.
    hit: float
    damage: float
    drops: float
    area: float  # The most harm that an area does,
    unaimed: float  # and any attack with no check.
    hinders: float
    # Of a grab: its lead; and if it hits, the turns that it costs, the opening, and its further rounds.
    hold_aim: int
    hold_hinders: float
    hold_opens: float
    hold_lasting: float
    leads: Annotated[list[int], FACES]  # For the quick turn.
    # For a field: its best attacks from close by and from afar, or NOBODY; and its widest area that works.
    close_slot: Short
    far_slot: Short
    close_harm: float
    far_harm: float
    area_width: float
    aura: float  # The harm of its reactions to each hit.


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
    empty: int  # A bit for each degree without a condition.
    skipped: int  # The same, unless they count because the Affliction builds up.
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
    traps: int  # It is a cage, which must be broken.
    sleeps: int  # Its third degree is sleep, which a shake ends.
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
    affliction: int  # Which part is one, or NOBODY; so too for the next.
    weakening: int
    effects: Annotated[list[Effect], PARTS]
    unread: Wide  # The bits of a view's key that cannot change its estimate.
    by_wear: Short  # To its estimate, a bruise is the same as any other point off the resistance check.
    mows: int  # It can drop several minions, by Takedown, Multiattack or Split.
    spare_bonus: Short  # What no trade for rank could take.
    span: Span
    slot: int
    restricted: int  # Something in this fight could keep its owner from using it.
    modified: int  # It has some of these.
    modifiers: Modifiers


class Ward(Record):
    """What a fighter has against effects that bear one mark, such as "fire"."""

    mark: int
    immune: int
    halved: int
    weak: int
    protection: int
    second_chance: int


class Profile(Record):
    """A kind of fighter."""

    kind: int
    side: int
    copies: int
    minion: int
    ruled: int  # A bit for each number that some custom rule of its own changes.
    reads_round: int
    reads_wounds: int  # In a rule that comes before the resistance check.
    reads_hit: int  # In one that comes with it.
    reads_effect: int
    pairs: Table[Pair]  # By the target's kind.
    attacks: Table[Attack]  # Those on the sheet, and then bare hands if they are needed for grabs.
    listed_attacks: int
    widest_area: int
    grab_slot: int
    aid_slot: int
    repertoire: Wide
    targeting: int
    attacking: int
    against_minions: int
    spending: int
    scene: int
    keeps_points: int  # Its orders are never to spend hero points.
    calculates: int  # It weighs the whole fight as it stands, and not only who is left.
    has_choices: int  # It may have more to decide than which Damage does most.
    inflicts: int  # Some listed attack does more than Damage.
    inflicts_all: int  # One of those is an area, and it weighs that against its others.
    remembers: int  # Its choice of attack follows from little enough to be looked up.
    single_minded: int  # And it has no orders, and nothing to weigh that attack against but helping allies.
    mows: int  # As some attack does.
    weights: Reference[Weights]
    viewpoint: int  # The same for all who price fighters alike, and never 0.
    has_orders: int
    urgency: Table[
        Short
    ]  # By place: how far ahead its orders put that foe. This and the next are for orders.
    guards: Table[Tiny]  # By place: whether it guards that ally.
    opening: Table[Wide]  # An option, or for an attack the complement of its slot.
    can_harm: int
    strength: float  # Against a sample of its foes, for the order in which a team is sampled.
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
    extra_limbs: int
    improved_hold: int
    improved_trip: int
    improved_defense: int
    extraordinary_effort: int
    ultimate_effort: Annotated[list[int], len(DEFENSES)]
    power_attack: int  # The most that each maneuver may trade.
    accurate_attack: int
    all_out_attack: int
    defensive_attack: int
    skills: Annotated[list[Skill], 9]
    gait: Gait
    gifts: Gifts
    intricate: int  # It has gifts, or an attack with modifiers.
    is_hero: int  # And not one that a hero has brought.
    turns: float  # In a usual round.
    custom: Annotated[list[Table[Rule]], BRUISES + 1]  # By what they change.


class Side(Record):
    """The heroes or the villains, as the encounter lists them."""

    size: int
    profiles: Table[Profile]
