"""Spending hero points, Luck and the game master's rerolls."""

from mmstats.combat import policy
from mmstats.combat.queries.hero_points import is_favoured, may_use_luck
from mmstats.combat.state import events, statuses
from mmstats.combat.state.changes import stir
from mmstats.combat.state.codes import HEROES
from mmstats.combat.state.dice import roll_again
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import improved_is_natural
from mmstats.rules.dice import improved


def spend(fighter: Fighter, points: int) -> None:
    fighter.hero_points -= points
    fighter.points_spent += points
    stir(fighter, points != 0)


@inlined
def _improved_roll(fight: Fight) -> tuple[int, int]:
    face = roll_again(fight)
    return improved(face), improved_is_natural(fight.rules, face)


@apart
def pay_for_reroll(fight: Fight, fighter: Fighter) -> None:
    """Luck goes first, since it buys nothing else."""
    if may_use_luck(fight, fighter):
        fighter.luck -= 1
        stir(fighter, True)
        statuses.put(fighter, statuses.LUCK_USED, fighter, 0, statuses.next_round(fight))
        tell(fight, events.LUCK, fighter, fighter, 0, 0)
    else:
        spend(fighter, 1)
        tell(fight, events.POINT, fighter, fighter, 0, 0)


@inlined
def reroll(fight: Fight, fighter: Fighter) -> tuple[int, int]:
    """The new result, and whether it is natural."""
    pay_for_reroll(fight, fighter)
    return _improved_roll(fight)


def may_reroll_resistance(fight: Fight, target: Fighter, knockout: bool) -> bool:
    return policy.rerolls_resistance(fight, target, knockout) or (
        knockout
        and (is_favoured(target) or (fight.has_powers != 0 and policy.benefactor(fight, target, 1) != target))
    )


def reroll_resistance(fight: Fight, target: Fighter, attacker: Fighter) -> tuple[int, int]:
    """The game master steps in once a villain has no reroll of its own, and pays the attacker."""
    if policy.rerolls_resistance(fight, target, True):
        return reroll(fight, target)
    if not is_favoured(target):
        lender = policy.benefactor(fight, target, 1)
        tell(fight, events.LENDS_LUCK, lender, target, 0, 0)
        return reroll(fight, lender)
    target.team.rerolls -= 1
    fight.tally.gm_rerolls += 1
    paid = 1 * (attacker.profile.side == HEROES and not attacker.profile.minion)
    attacker.points_kept += paid * attacker.profile.keeps_points
    attacker.hero_points += paid * (1 - attacker.profile.keeps_points)
    stir(attacker, True)
    tell(fight, events.GM_REROLL, target, attacker, paid, target.team.rerolls)
    return _improved_roll(fight)
