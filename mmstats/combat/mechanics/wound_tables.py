"""What a resistance check does, by its die and its lead, for the short cuts to look up."""

from mmstats.combat.mechanics import damage
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.odds import EVEN, FACES, LEADS, row
from mmstats.combat.state.whole_fight import Fight, Wound
from mmstats.rules.resistance import failure_degrees

TAKES_FULL_STEPS = 64
"""In place of an outcome."""
OF_OTHER_EFFECTS = 4
"""The tables come in pairs, for the fresh and the staggered: of Damage, of that on minions, and this."""
SURE = 1 << 30
"""A lead that no bruises overcome."""
_LOWER = FACES - 1
"""The rows start this much lower than usual, so that in the first, any die is at the track's end."""


@seldom
def fill_wounds(fight: Fight) -> None:
    for at in range(LEADS):
        for face in range(FACES):
            failure = failure_degrees(fight.rules, face, 1, at - EVEN - _LOWER)
            for table in range(OF_OTHER_EFFECTS):
                damage.assess(fight.odds, table >> 1, table & 1, failure, fight.wounds[table][face][at])
            for table in range(OF_OTHER_EFFECTS, len(fight.wounds)):
                fight.wounds[table][face][at].outcome = TAKES_FULL_STEPS * (failure > 0)


@inlined
def wound_at(fight: Fight, table: int, lead: int, face: int) -> Wound:
    return fight.wounds[table][face][row(lead + _LOWER)]
