"""What a fighter risks from the attack checks of its foes."""

from mmstats.combat.policy.conditions import defense_lost, turn_lost
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.outlook import count_members, member
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.staying import rerolls_of
from mmstats.combat.state import statuses
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.odds import MOST_REROLLS, row
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import VULNERABLE
from mmstats.rules.resistance import resistance_dc


@apart
def _expose(fight: Fight, fighter: Fighter) -> None:
    foes, worth, weights = fighter.team.foes, fighter.worth, fighter.profile.weights
    total, lead, even = NEARLY, 0.0, 1 / max(fighter.team.standing, 1)
    for index in range(count_members(fight, foes)):
        foe, many = member(fight, foes, index)
        pair, loyal = pair_of(fight, foe.profile, fighter.profile), foe.has_target & (foe.target.out ^ 1)
        harm = many * pair.aimed * (even + weights.loyalty * loyal * ((foe.target == fighter) - even))
        if fight.has_rules:
            harm *= foe.profile.turns
        if foe.conditions:
            harm *= 1 - turn_lost(weights, foe.conditions)
        total, lead = total + harm, lead + harm * pair.aim
    weight = min(worth.prize / worth.lasts, 1.0) if fighter.profile.calculates else 1.0
    worth.risk = total * fighter.outlook.fresh * weight
    worth.risk_lead, worth.keen = round(lead / total + 1e-6), _critical_gain(fight, fighter)


@inlined
def exposure(fight: Fight, fighter: Fighter) -> tuple[float, int, float]:
    """What the attack checks that a priced fighter can expect in a round cost its team.

    With it come their usual lead, and what a critical adds to a hit, in ordinary hits.
    """
    worth = fighter.worth
    if worth.risk < 0:
        _expose(fight, fighter)
    return worth.risk, worth.risk_lead, worth.keen


def cost_of_being_open(fight: Fight, fighter: Fighter) -> float:
    """To its team, if a priced fighter is vulnerable for a round, and loses any Defensive Attack."""
    profile, stance = fighter.profile, max(statuses.amount_of(fight, fighter, statuses.STANCE), 0)
    risk, lead, keen = exposure(fight, fighter)
    exposed = danger(fight, lead + round(defense_lost(profile, VULNERABLE)), keen)
    exposed *= 1 + profile.weights.dc_point * profile.defensive_roll
    return risk * (exposed / danger(fight, lead - stance, keen) - 1)


def _critical_gain(fight: Fight, fighter: Fighter) -> float:
    pace = fight.odds.pace[min(rerolls_of(fighter), MOST_REROLLS)][fighter.staggered]
    lead = fighter.outlook.lead - fighter.bruises
    raised = resistance_dc(fight.rules, 1, 0, 0, 1) - resistance_dc(fight.rules, 1, 0, 0, 0)
    return min(pace[row(lead - raised)] / (pace[row(lead)] + NEARLY) - 1, 3.0) if pace[row(lead)] > 0 else 1.0


@inlined
def danger(fight: Fight, lead: int, keen: float) -> float:
    """What an attack check with this lead does, in ordinary hits, where a critical adds `keen`."""
    return fight.odds.hits[row(lead)] + max(keen, 0.0) * fight.odds.criticals[0][row(lead)]
