"""What wounds, holds and openings are worth.

A value is a worth times the weight of the fighter whom it helps to drop or to keep standing, so
that offense and defense compare. A fighter's `pressure` is the worth of the attacks it expects.
"""

from mmstats.combat.policy.best_attack import pair_of
from mmstats.combat.policy.estimates import hold_chances
from mmstats.combat.queries.legal_actions import may_sway
from mmstats.combat.queries.modifiers import check_modifier, guard_against, guarded
from mmstats.combat.state import statuses
from mmstats.combat.state.codes import BALANCE, CLOSE, FEINTING, NOBODY, RANGED, SEEING_THROUGH, UNAIMED
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Attack
from mmstats.rules.conditions import VULNERABLE
from mmstats.rules.effects import grab_dc


def weight_of(fighter: Fighter) -> float:
    return fighter.profile.outlook.weight


def aimed_at(fighter: Fighter) -> float:
    return fighter.pressure[CLOSE] + fighter.pressure[RANGED]


def _wear(fight: Fight, fighter: Fighter, bruises: int, staggered: int) -> float:
    pace, lead = fight.odds.pace, fighter.profile.outlook.lead
    now = pace[staggered][row(lead - bruises)]
    return max(1 - pace[0][row(lead)] / now, 0.0) if now > 0 else 0.0


def wear(fight: Fight, fighter: Fighter) -> float:
    """How much of dropping a fighter its wounds amount to."""
    return _wear(fight, fighter, fighter.bruises, fighter.staggered)


def relief(fight: Fight, fighter: Fighter, items: int) -> float:
    """The value of removing so many marks of Damage."""
    bruises = max(fighter.bruises - max(items - fighter.staggered, 0), 0)
    return (wear(fight, fighter) - _wear(fight, fighter, bruises, 0)) * weight_of(fighter)


def danger(fight: Fight, fighter: Fighter) -> float:
    """How far a fighter is under attack, from 0 to 1. An expert mends only wounds that matter."""
    return min((aimed_at(fighter) + fighter.pressure[UNAIMED]) / fight.turn_worth, 1.0)


def contest_chance(
    fight: Fight, actor: Fighter, target: Fighter, which: int, against: int, modifier: int
) -> float:
    mine, theirs = actor.profile.skills[which], target.profile.skills[against]
    lead = mine.bonus + modifier + check_modifier(fight, actor) - theirs.bonus - check_modifier(fight, target)
    return mine.usable * (fight.odds.opposed[row(lead)] if theirs.usable else 1.0)


def feint_gain(fight: Fight, actor: Fighter, target: Fighter, modifier: int) -> float:
    """How much more the next attack on the target is worth for trying a feint."""
    if guard_against(fight, target, actor) or not may_sway(actor, target):
        return 0.0
    mine, theirs = actor.profile, target.profile
    best = pair_of(fight, mine, theirs).best_attack
    attack = fight.attacks[min(mine.first_number + max(best, 0), len(fight.attacks) - 1)]
    lost = theirs.traits[attack.aimed_at] - guarded(
        theirs, attack.aimed_at, theirs.traits[attack.aimed_at], VULNERABLE
    )
    lost *= mine.set_up > 0 or (best != NOBODY and not attack.perception)
    gain = fight.weights.aim_point * lost + fight.weights.dc_point * theirs.defensive_roll
    return gain * contest_chance(fight, actor, target, FEINTING, SEEING_THROUGH, modifier)


def hold_value(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> float:
    """What a grab that hits does for allies' attacks, less what holding on costs the holder."""
    if statuses.has(target, statuses.HELD):
        return 0.0
    weights, (restrains, binds) = fight.weights, hold_chances(fight, target.profile, attack)
    lasts = 0.5 + fight.odds.fails[row(target.profile.skills[BALANCE].bonus - grab_dc(attack.rank))][1]
    gain = (restrains * weights.restraint + binds * weights.binding) * aimed_at(target) * weight_of(target)
    risk = weights.restraint * aimed_at(actor) * weight_of(actor) * (1 - actor.profile.improved_grab) * lasts
    return gain * lasts - (restrains + binds) * risk
