"""Tables that follow from the rules in force."""

from typing import Annotated

from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.records import Record, Tiny

LEADS, EVEN = 160, 110
"""A table has a row for each lead of a bonus over its DC, with a lead of 0 in row EVEN."""
NEAR = 32
"""Results by the die are listed for leads from minus this, and below this."""
FACES = 21
MOST_REROLLS = 4
"""More than this change no estimate."""
Chances = Annotated[list[float], LEADS]


class Odds(Record):
    """The dice and the damage track, and exact chances by lead for the policy to go by."""

    highest_face: int
    steps: int
    damage_outcomes: Annotated[list[int], 21]
    damage_bruises: Annotated[list[int], 21]
    debilitated: Annotated[list[int], len(TRAITS)]
    throws: Annotated[list[int], 2]  # How many the die and the improving die have.
    faces: Annotated[list[Annotated[list[Tiny], 8000]], 2]
    failures: Annotated[list[Annotated[list[Tiny], FACES]], 2 * NEAR]  # By lead and natural face.
    # The same for attacks: those that score no criticals, and then by ranks of Improved Critical.
    grades: Annotated[list[Annotated[list[Annotated[list[int], FACES]], 2 * NEAR]], 6]
    chances: Annotated[list[float], FACES]
    hits: Chances
    criticals: Annotated[list[Chances], 5]  # By ranks of Improved Critical.
    raised: Annotated[
        list[Annotated[list[int], LEADS]], 2
    ]  # What a usual hit adds to the DC, by Multiattack.
    fails: Annotated[list[Annotated[list[float], 5]], LEADS]  # By at least this many degrees.
    points: Chances  # Lost to Weaken.
    # One over the hits that drop a target, by its rerolls and by being staggered.
    pace: Annotated[list[Annotated[list[Chances], 2]], MOST_REROLLS + 1]
    opposed: Chances
    degrees: Annotated[list[Chances], 2]  # Of success, that a skill check gives, by Skill Mastery.


@inlined
def row(lead: int) -> int:
    return min(max(lead + EVEN, 0), LEADS - 1)
