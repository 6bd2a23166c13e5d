"""What heroes carry from one scene of an adventure to the next."""

from mmstats.combat.state.records import Record, Table, Tiny

PARTIES = 2048
"""How many adventures one call may play a scene of."""


class Carried(Record):
    bruises: int
    hero_points: int
    luck: int
    staggered: Tiny
    incapacitated: Tiny
    fatigue: Tiny


class Interlude(Record):
    """What comes after the scene. Outside an adventure, `carried` is empty."""

    rest: int
    award: int
    carried: Table[Carried]  # For each fight of a call, one for each hero.
