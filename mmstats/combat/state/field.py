"""The field: where fighters stand, how they move, and where an area lies. Distances are in feet."""

from typing import Annotated

from mmstats.combat.state.records import Record, Short
from mmstats.rules.field import SHAPES

BURST, CLOUD, CONE, CYLINDER, LINE, SHAPEABLE, PERCEPTION = range(len(SHAPES))
HAIR = 0.01
"""Distances this close are equal, so that turning the field cannot move anyone across a boundary."""
UNREACHED = -99
"""In place of the modifier that distance puts on an attack."""
APPROACHES, CHARGES, JUMPS, LANDS, RUNS, FLEES, SHIELDS, LINES_UP = range(1, 9)
WITHDRAWS, CLIMBS, SPREADS_OUT = range(9, 12)
"""Why a fighter moves."""


class Spot(Record):
    x: float
    y: float
    z: float


class Stand(Record):
    at: Spot
    cloud: Spot  # The middle of the one that it has made.
    crowd: Short  # How many have made a close attack on it,
    crowd_round: Short  # in this round.
    engaged: Short  # The place of the last whom it was counted against,
    engaged_round: Short  # in this round.
    # The policy's memory.
    chased: Short  # The place of the foe that it last ran at,
    chases: Short  # how often running has brought it no nearer,
    last_gap: float  # and how far away that foe was.


class Gait(Record):
    """How a kind of fighter gets about. The pairs are by being hindered."""

    ground: Annotated[list[float], 2]  # What one move covers.
    air: Annotated[list[float], 2]
    jump: Annotated[list[float], 2]  # By Leaping or Teleport, in any direction.
    speed: int  # The rank, for a slam.
    reach: float
    farthest: float  # Of any attack.
    perch: float  # The height at which most foes on the ground cannot get at it.
    tactical: int
    move_by: int
    steps_on: int  # Its Takedown lets it move between minions.
    shoots: int
    snares: int
    throw_slot: int


class Span(Record):
    """How far an attack goes."""

    short: float  # For a close attack, all three are its reach.
    medium: float
    long: float
    near: float  # From here it is at its best,
    farthest: float  # and from no further can it touch anyone.
    shape: int
    size: float
    selective: int


class Placement(Record):
    """Where an area lies."""

    origin: Spot
    direction: Spot  # One foot long.
    foes: int
    worth: float
    cost: float  # Of the friends in it.


class Threat(Record):
    """What a foe could do to the one who is choosing where to stand."""

    place: int
    close_slot: int
    far_slot: int
    close: float
    far: float
    area: float
    ground: float  # What its move covers,
    air: float  # and if it must take to the air.
