"""The scores of the actions that keep allies in the fight: Healing, waking, Recover and Inspire."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.maneuvers import WARD, spared
from mmstats.combat.policy.outlook import count_members, member
from mmstats.combat.policy.prices import point_value
from mmstats.combat.policy.staying import lasts, lasts_with, rerolls_of
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.wounds import healing_dc
from mmstats.combat.state import statuses
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.odds import row
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import DEGREE, MINOR


def _worth_alive(fight: Fight, actor: Fighter, ally: Fighter, rounds: float) -> float:
    """What an ally adds who would stand for this many rounds: its own attacks, and the time that it buys."""
    share = ally.outlook.share
    value = share * rounds
    for index in range(count_members(fight, actor.team)):
        other, many = member(fight, actor.team, index)
        if other != ally:
            value += many * min(share * lasts(fight, actor, other), other.outlook.share * rounds)
    return value / (1 + share * ally.out) * (WARD if orders.guards(actor, ally) else 1.0)


def _lasts_mended(fight: Fight, actor: Fighter, ally: Fighter, items: int) -> float:
    """Once so many marks of Damage are gone."""
    items -= ally.incapacitated
    staggered, bruises = ally.staggered * (items < 1), max(ally.bruises - max(items - ally.staggered, 0), 0)
    return lasts_with(fight, actor.profile.weights, ally, bruises, staggered, rerolls_of(ally))


def _mended(fight: Fight, actor: Fighter, ally: Fighter, items: int) -> float:
    return _worth_alive(fight, actor, ally, _lasts_mended(fight, actor, ally, items))


def _mending(fight: Fight, actor: Fighter, ally: Fighter, items: int, least: float) -> float:
    """What that adds to the worth of one who stands. Up to `least` it need not be exact."""
    now, then = lasts(fight, actor, ally), _lasts_mended(fight, actor, ally, items)
    if then - now <= least and not orders.guards(actor, ally):  # A round of its own is at most the team's.
        return 0.0
    return _worth_alive(fight, actor, ally, then) - _worth_alive(fight, actor, ally, now)


def healing(fight: Fight, actor: Fighter, patient: Fighter, least: float) -> float:
    weights, lead = (
        actor.profile.weights,
        actor.profile.healing + check_modifier(fight, actor) - healing_dc(patient),
    )
    chance, items = 1 - fight.odds.fails[row(lead)][1], max(lead + 13, 0) // DEGREE + 1
    if patient.out:
        returning = patient.incapacitated * patient.profile.regeneration / (1 + patient.bruises) / 10
        worth = _mended(fight, actor, patient, items * patient.incapacitated)
        return weights.raising * chance * worth * max(1 - returning, 0.1)
    # Mending wins nothing by itself, so it is for the sake of those who attack meanwhile.
    share = weights.mending * chance * (1 - actor.outlook.share)
    return share * _mending(fight, actor, patient, items, least / (share + NEARLY))


def waking(fight: Fight, actor: Fighter, sleeper: Fighter) -> float:
    return actor.profile.weights.raising * _mended(fight, actor, sleeper, 0)


def recovering(fight: Fight, actor: Fighter) -> float:
    gain = _mending(fight, actor, actor, 1, 0.0)
    return actor.profile.weights.recover * (gain + spared(fight, actor, MINOR))


def from_inspiring(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    """Allies hit this foe more often, and resist better, for a round."""
    weights, rank = actor.profile.weights, actor.profile.inspire
    rank -= statuses.amount_of(fight, actor, statuses.INSPIRED)  # It would not stack.
    gain = weights.aim_point * rank * foe.outlook.aimed * (1 - actor.outlook.share)
    gain += (1 - 1 / actor.team.standing) * (1 - 1 / (1 + weights.dc_point * max(rank, 0)))
    return weights.inspire * gain


def inspiring(fight: Fight, actor: Fighter) -> float:
    return from_inspiring(fight, actor, fight.attack.target) - point_value(fight, actor)
