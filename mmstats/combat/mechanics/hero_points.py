"""Spending hero points and Luck."""

from mmstats.combat.queries.hero_points import may_use_luck
from mmstats.combat.state import events, statuses
from mmstats.combat.state.dice import roll_again
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import improved_is_natural
from mmstats.rules.dice import improved


def spend(fighter: Fighter, points: int) -> None:
    fighter.hero_points -= points
    fighter.points_spent += points


def reroll(fight: Fight, fighter: Fighter) -> tuple[int, int]:
    """The new result, and whether it is natural. Luck goes first, since it buys nothing else."""
    if may_use_luck(fight, fighter):
        fighter.luck -= 1
        statuses.put(fighter, statuses.LUCK_USED, fighter, 0, statuses.next_round(fight))
        tell(fight, events.LUCK, fighter, fighter, 0, 0)
    else:
        spend(fighter, 1)
        tell(fight, events.POINT, fighter, fighter, 0, 0)
    face = roll_again(fight)
    return improved(face), improved_is_natural(fight.rules, face)
