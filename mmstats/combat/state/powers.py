"""The modifiers of an attack, the further powers of a fighter, and what is left of each in a fight."""

from typing import Annotated

from mmstats.combat.state.records import Record, Short, Table, Wide

STORES = 12
"""The most attacks of one fighter whose uses are counted."""
NO_EFFORT = -2
"""What is told of a Nullify that cannot be tried again."""
OFF_FLIGHT, OFF_REGENERATION, OFF_SUMMONS = 1, 2, 4
NO_ACTIVATION, BY_MOVE, BY_STANDARD = range(3)
SUMMONED_DAZED, SUMMONED_ACTIVE, COMPANION = range(1, 4)
"""How a creature that is on no side's list comes to be in the fight."""


class Skill(Record):
    bonus: int
    usable: int
    mastery: int
    second_chance: int


class Victim(Record):
    """What one Nullify would turn off in one kind of fighter."""

    exposed: int
    opposing: int  # The bonus with which it resists.
    armor: int
    off: int
    slots: Wide  # A bit for each attack.
    lost: float  # The share of its harm that goes with those.


class Modifiers(Record):
    store: int  # Where its uses are counted.
    uses: int  # After so many it is spent; 0 for no limit.
    fades: int
    unreliable: int
    tiring: int
    distracting: int
    homing: int
    split: int
    grab_based: int
    resistible: int  # A defense, or NOBODY.
    sense_dependent: int
    concentration: int
    effortless: int
    check_required: int
    check: Skill
    activation: int
    side_effect: int
    armor: int  # Ranks of Toughness in its array,
    off: int  # and other powers there.
    victims: Table[Victim]  # By kind, for Nullify.
    works: float  # How often it does,
    usual_loss: int  # and at how many ranks less.


class Gifts(Record):
    """A kind of fighter's powers that are no attack."""

    first_aura: int  # Slots, as is the next.
    end_aura: int
    grab_based: int  # The slot of the attack that goes off with a grab, or NOBODY.
    deflect: int
    deflect_bands: Annotated[list[float], 3]
    reflect: int
    luck_control: int
    obscures: int
    favored: int
    improved_disarm: int
    daze_against: int
    weapons: Wide  # A bit for each attack that can be taken from it,
    disarm_loss: float  # and the share of its harm that would go.
    exerts: int  # It has extra effort, and no order forbids it.
    healing_armor: int  # Ranks of Toughness in an array with its Healing.
    summoned: int


class Powers(Record):
    """What changes."""

    spent: Annotated[list[Short], STORES]
    barred: Wide  # A bit for each attack that is spent or taken,
    nullified: Wide  # that is turned off,
    activated: Wide  # and that has been activated.
    off: int
    foiled_by: int  # One more than the place of the foe who last threw off its Nullify by two degrees.
