"""What is added up over fights: whole numbers only, so that the order of adding them cannot matter."""

from typing import Annotated

from mmstats.combat.state.codes import END_STATES, ROUND_LIMIT
from mmstats.combat.state.records import Record, Wide

ByRound = Annotated[list[Wide], ROUND_LIMIT + 1]
PLACES = 512
"""More than there are fighters."""


class FighterTally(Record):
    attacks: Wide
    harms: Wide
    foes_dropped: Wide
    points_spent: Wide
    bruises: Wide
    ends: Annotated[list[Wide], len(END_STATES)]
    first_falls: ByRound
    downs: ByRound  # Falls less rises.


class Tally(Record):
    turns: Wide
    turns_squared: Wide
    points_spent: Wide
    points_squared: Wide
    rounds: Annotated[list[ByRound], 3]
    heroes_fallen: Annotated[list[Wide], PLACES]
