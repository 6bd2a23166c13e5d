"""Which ending holds, and what time alone would bring."""

from mmstats.combat.queries.formulas import value_of
from mmstats.combat.state.codes import NOBODY, ROUND_LIMIT
from mmstats.combat.state.scenes import ARRIVING
from mmstats.combat.state.whole_fight import Fight


def ending_in(fight: Fight, round: int) -> int:
    """The first of the scene's endings that would hold in this round, or NOBODY."""
    endings = fight.scene.endings
    for index in range(len(endings)):
        if value_of(fight, endings[index].when, fight.fighters[0], round):
            return index
    return NOBODY


def is_expected(fight: Fight, side: int) -> bool:
    """Whether time alone would bring this side an arrival, before it brought an ending."""
    scene = fight.scene
    for at in range(len(scene.arriving)):
        fighter, round = fight.fighters[scene.arriving[at]], fight.round + 1
        while fighter.away == ARRIVING and fighter.profile.side == side and round <= ROUND_LIMIT:
            if ending_in(fight, round) != NOBODY:
                break
            if value_of(fight, fighter.role.arrives, fighter, round):
                return True
            round = scene.next_change[round]
    return False


def is_ended(fight: Fight) -> bool:
    """Whether what has happened in this turn will end the scene."""
    return fight.news != 0 and ending_in(fight, fight.round) != NOBODY
