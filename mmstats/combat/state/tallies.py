"""What is added up over fights: whole numbers only, so that the order of adding them cannot matter."""

from typing import Annotated

from mmstats.combat.state.codes import END_STATES, ROUND_LIMIT, USUAL
from mmstats.combat.state.records import Record, Wide
from mmstats.rules.scenes import MOST_ENDINGS, MOST_TASKS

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
    arrivals: ByRound
    flights: ByRound


class Tally(Record):
    turns: Wide
    turns_squared: Wide
    points_spent: Wide
    points_squared: Wide
    rounds: Annotated[list[ByRound], 3]
    heroes_fallen: Annotated[list[Wide], PLACES]
    gm_rerolls: Wide
    # The rest are counted only in a scene.
    endings: Annotated[list[ByRound], USUAL + MOST_ENDINGS]
    tasks_done: Annotated[list[ByRound], MOST_TASKS]
    bystanders_fallen: Annotated[list[Wide], PLACES]
