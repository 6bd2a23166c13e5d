"""Hero points and Luck that are left."""

from mmstats.combat.state import statuses
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.whole_fight import Fight


def may_use_luck(fight: Fight, fighter: Fighter) -> bool:
    return fighter.luck > 0 and not statuses.holds(fight, fighter, statuses.LUCK_USED)


def rerolls_left(fight: Fight, fighter: Fighter) -> int:
    """Hero points and Luck together; 0 if neither can be used in this round."""
    return fighter.hero_points + fighter.luck if fighter.hero_points or may_use_luck(fight, fighter) else 0


def is_favoured(fighter: Fighter) -> bool:
    """Whether the game master has a reroll for it."""
    return fighter.team.rerolls > 0 and fighter.role.favoured != 0
