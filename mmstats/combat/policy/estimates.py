"""What an attack is worth: the share of dropping its target that it does on average.

For Damage that is one over the attacks needed at this pace. These are estimates for choosing by,
read from tables of exact odds; no result rests on them.
"""

from mmstats.combat.queries.matchups import matchup_of, may_take_routine, obstruction, rank_felt
from mmstats.combat.queries.modifiers import guarded
from mmstats.combat.state.choices import Situation, Weights
from mmstats.combat.state.codes import BETTER, DAMAGE, DODGE, ROUTINE_HIT, TOUGHNESS, UNAIMED, WEAKEN
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.odds import LEADS, row
from mmstats.combat.state.profiles import Attack, Effect, Matchup, Profile
from mmstats.rules import areas, conditions
from mmstats.rules.attacks import margin_dc_bonus
from mmstats.rules.checks import BASE_DC, degrees
from mmstats.rules.effects import THIRD_DEGREE, affliction_degree, grab_dc, recheck_dc
from mmstats.rules.resistance import STOPPED, bruise_penalty, resistance_dc


def _hindrance(weights: Weights, effect: Effect, degree: int) -> float:
    """Roughly what a degree of an Affliction costs in a turn, in lost turns."""
    bits = effect.conditions[degree]
    felt = weights.lost_turn * (bits & conditions.LOSES_TURN != 0)
    felt += weights.defenseless * (bits & conditions.DEFENSELESS != 0)
    felt += weights.disabled * (bits & conditions.DISABLED != 0)
    felt += weights.unaware * (bits & conditions.UNAWARE != 0)
    felt += weights.vulnerable * (bits & conditions.VULNERABLE != 0)
    felt += weights.impaired * (bits & conditions.IMPAIRED != 0)
    felt += weights.prone * (bits & conditions.PRONE != 0)
    return felt * (weights.one_sense if effect.one_sense else 1.0) + weights.degree * degree


def _affliction_worth(
    fight: Fight, seen: Situation, target: Profile, effect: Effect, lead: int, rank: int
) -> float:
    weights, fails = fight.weights, fight.odds.fails[row(lead)]
    current = min(seen.afflicted, effect.worst - effect.drops)
    stays = fight.odds.fails[row(target.traits[effect.overcome_by] - recheck_dc(rank))][1]
    stays *= 1 - effect.instant_recovery
    turns, total = min(1 / (1.001 - stays), weights.longest_condition), 0.0
    for failure in range(1, THIRD_DEGREE + 1):
        chance = fails[failure] - fails[failure + 1] * (failure < THIRD_DEGREE)
        reached = affliction_degree(current, failure, effect.cumulative, effect.worst)
        degree = effect.worst if target.minion else reached
        if degree == THIRD_DEGREE and effect.drops:
            total += chance
        elif degree > current:
            stuck = degree == THIRD_DEGREE and not effect.instant_recovery
            gain = max(_hindrance(weights, effect, degree) - _hindrance(weights, effect, current), 0.0)
            gain = gain * (weights.longest_condition if stuck else turns) * seen.turn_worth
            gain += effect.drops * effect.cumulative * stays * (degree - current) / 5
            gain += effect.drops * effect.progressive * (stays if degree == 2 else stays * stays)
            total += chance * min(gain, weights.lasting_cap)
    return total


def harm_worth(
    fight: Fight,
    seen: Situation,
    target: Profile,
    attack: Attack,
    matchup: Matchup,
    added: int,
    dodged: int,
    raised: int,
    critical: int,
) -> float:
    """The worth of a hit whose DC is `raised` by a good attack check."""
    odds, rules, total = fight.odds, fight.rules, 0.0
    for part in range(attack.parts):
        effect, exposure = attack.effects[part], matchup.exposures[part]
        rank = rank_felt(rules, target, effect, exposure, seen.softened, added, dodged, critical)
        if rank == STOPPED:
            continue
        damage = effect.kind == DAMAGE
        lead = guarded(target, effect.resisted_by, target.traits[effect.resisted_by], seen.guard)
        lead += exposure.protection + seen.resolve - bruise_penalty(rules, damage, seen.bruises)
        lead -= seen.softened * (effect.resisted_by == TOUGHNESS)
        lead -= resistance_dc(rules, damage, rank, raised, critical) + LEADS * critical * target.minion
        if damage:
            gain = odds.fails[row(lead)][1] if target.minion else odds.pace[seen.staggered][row(lead)]
        elif effect.kind == WEAKEN:
            points = min(odds.points[row(lead)], max(rank, 0))
            gain = points * fight.weights.weaken[effect.weakens] * (1 - seen.weakened)
        else:
            gain = _affliction_worth(fight, seen, target, effect, lead, rank)
        total += gain * (1 + fight.weights.secondary * effect.secondary)
    return min(total, 1.0)


def hold_chances(fight: Fight, target: Profile, attack: Attack) -> tuple[float, float]:
    """The chances that a grab which hits restrains the target, and that it binds."""
    fails = fight.odds.fails[row(max(target.traits[DODGE], target.brawn) - grab_dc(attack.rank))]
    return (0.0, fails[1]) if target.minion else (fails[1] - fails[2], fails[2])


def seen_lead(seen: Situation, target: Profile, attack: Attack, matchup: Matchup) -> int:
    """The attack bonus less the defense, in the situation."""
    lead = attack.bonus + seen.aim + obstruction(attack, matchup, target, seen.blind, seen.prone)
    return lead - guarded(target, attack.aimed_at, target.traits[attack.aimed_at], seen.guard)


def would_take_routine(actor: Profile, target: Profile, guard: int, lead: int) -> bool:
    return may_take_routine(actor, target, guard) and lead >= 0 and actor.against_minions >= ROUTINE_HIT


def _unaimed_worth(
    fight: Fight, seen: Situation, target: Profile, attack: Attack, matchup: Matchup, added: int
) -> float:
    whole = harm_worth(fight, seen, target, attack, matchup, added, 0, 0, 0)
    if attack.perception:
        return whole
    dodge = guarded(target, DODGE, target.traits[DODGE], seen.guard) + matchup.cover + seen.resolve
    lead = areas.dodge_bonus(fight.rules, dodge, target.evasion, seen.bruises)
    caught = fight.odds.fails[row(lead - areas.dodge_dc(attack.rank - matchup.exposures[0].ranks_lost))][1]
    if areas.dodge_result(fight.rules, 1, target.evasion, attack.dodge_negates) == areas.AVOIDED:
        return caught * whole
    return caught * whole + (1 - caught) * harm_worth(fight, seen, target, attack, matchup, added, 1, 0, 0)


def attack_worth(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, aim: int, added: int
) -> float:
    """One attack on one target. Negative, with the same size, where a routine check is the way to make it."""
    odds, weights, matchup = fight.odds, fight.weights, matchup_of(actor, attack, target)
    if not matchup.possible or (seen.blind and attack.perception):
        return 0.0
    lead = seen_lead(seen, target, attack, matchup) + aim
    hit = 1.0 if attack.arrives == UNAIMED else odds.hits[row(lead)]
    if not attack.parts:
        restrains, binds = hold_chances(fight, target, attack)
        held = (restrains * weights.restraint + binds * weights.binding) * matchup.grabbable * (1 - seen.held)
        return hit * held * seen.turn_worth / 2
    if attack.arrives == UNAIMED:
        return _unaimed_worth(fight, seen, target, attack, matchup, added)
    critical = odds.criticals[attack.improved_critical][row(lead)]
    critical = matchup.may_critical * (hit if seen.guard & conditions.DEFENSELESS else critical)
    raised = odds.raised[attack.multiattack][row(lead)]
    rolled = (hit - critical) * harm_worth(fight, seen, target, attack, matchup, added, 0, raised, 0)
    rolled += critical * harm_worth(fight, seen, target, attack, matchup, added, 0, raised, 1)
    if rolled == 0:
        # No worth must mean no chance, and the best roll may raise the DC more than the average one.
        best = max(degrees(odds.highest_face + lead - BASE_DC, 0), 1)
        raised = max(margin_dc_bonus(fight.rules, best, attack.multiattack), 0)
        rolled = harm_worth(fight, seen, target, attack, matchup, added, 0, raised, critical > 0)
        rolled *= weights.rare_harm
    if would_take_routine(actor, target, seen.guard, lead):
        raised = margin_dc_bonus(fight.rules, degrees(lead, 0), attack.multiattack)
        routine = harm_worth(fight, seen, target, attack, matchup, added, 0, raised, 0)
        if routine > rolled or (actor.against_minions != BETTER and routine > 0):
            return -routine
    return rolled
