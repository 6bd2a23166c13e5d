"""What heroes carry from one scene of an adventure to the next."""

from typing import Annotated

from mmstats.combat.state.powers import STORES
from mmstats.combat.state.records import Record, Short, Table, Tiny

PARTIES = 2048
"""How many adventures one call may play a scene of."""


class Carried(Record):
    bruises: int
    hero_points: int
    luck: int
    spent: Annotated[list[Short], STORES]
    staggered: Tiny
    incapacitated: Tiny
    fatigue: Tiny


class Interlude(Record):
    """What comes after the scene. Outside an adventure, `carried` is empty."""

    rest: int
    award: int
    carried: Table[Carried]  # For each fight of a call, one for each hero.
