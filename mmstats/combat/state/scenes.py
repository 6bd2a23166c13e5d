"""What does not change in a scene: its endings, its tasks, and each fighter's part in it."""

from typing import Annotated

from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.field import Spot
from mmstats.combat.state.formulas import Formula
from mmstats.combat.state.profiles import Skill
from mmstats.combat.state.records import Record, Reference, Short, Table

PRESENT, ARRIVING, GONE, CALLABLE = range(4)
"""Where a fighter is."""
STAGGERS, WOUNDS, FALLS = 1, 3, 4
"""What formulas watch for in a fighter. The first two, added to an outcome, take it past staggered."""
SPARED, LESSER_MARK, MARK, AT_TASK, AT_DECISIVE_TASK, URGENT = -1, 1, 2, 3, 4, 5
"""How much the scene makes a fighter's foes want it down."""
AS_TOLD, WINS, AVERTS, NEEDED = range(4)
"""What a task does for its side: nothing that ends the fight; it wins; it averts a loss that time would
bring; or the side cannot win without it."""


class Ending(Record):
    when: Reference[Formula]
    result: int


class Task(Record):
    dc: int
    successes: int
    falls_to_best: int  # Nobody is named, so one hero at a time works at it.
    purpose: int
    is_placed: int
    at: Spot
    workers: Table[Short]  # Their places, the most skilled first.
    skills: Table[Skill]  # By place.


class Role(Record):
    """What sets a fighter apart from others of its kind."""

    bruises: int
    staggered: int
    fatigue: int
    arrives: Reference[Formula]
    flees: Reference[Formula]
    ledger: Reference[Ledger]
    favoured: int  # The game master's rerolls are for it.
    chased: int  # Its getting away would cost its foes the scene.
    master: int  # The place of whoever brings it,
    horde: int  # and a number that it shares with those who come with it.
    first_summon: int  # The places of those whom it brings.
    end_summon: int
    wanted: int
    stake: float  # The share of its side's defeat that its fall is, where that is more than one fall.


class Scene(Record):
    endings: Table[Ending]
    tasks: Table[Task]
    arriving: Table[Short]  # Places, as are the next.
    fleeing: Table[Short]
    working: Table[Short]
    timed: int  # Some ending reads the round.
    followed: int  # Somebody's tactics play to the scene.
    at_risk: int  # The villains gain by dropping bystanders.
    # By round: the next in which time alone could change a formula, or one past the limit.
    next_change: Annotated[list[Short], ROUND_LIMIT + 1]
