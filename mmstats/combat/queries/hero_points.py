"""Hero points and Luck that are left."""

from mmstats.combat.state import statuses
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter


def points_left(fighter: Fighter) -> int:
    return fighter.profile.hero_points - fighter.points_spent


def may_use_luck(fight: Fight, fighter: Fighter) -> bool:
    return fighter.profile.luck > fighter.luck_spent and not statuses.holds(
        fight, fighter, statuses.LUCK_USED
    )


def rerolls_left(fight: Fight, fighter: Fighter) -> int:
    """Hero points and Luck together; 0 if neither can be used in this round."""
    points = points_left(fighter)
    if points or may_use_luck(fight, fighter):
        return points + fighter.profile.luck - fighter.luck_spent
    return 0
