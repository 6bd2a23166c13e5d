"""What one attack does on average, read from tables of exact odds. No result rests on these.

Harm is a share of dropping the target; for Damage, one over the attacks that are needed at this pace.
"""

from mmstats.combat.policy.conditions import add_affliction, add_hold, add_nullify, add_weaken
from mmstats.combat.policy.custom_rules import for_actor, for_target, reckon, slowed_by_rerolls, uses_left
from mmstats.combat.queries.exposures import is_dodged, matchup_of, may_take_routine, obstruction, rank_felt
from mmstats.combat.queries.modifiers import guarded
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state.choices import CHECKED, CRUSHING, GRABBING, HELPED, SPREAD, Situation
from mmstats.combat.state.codes import (
    BETTER,
    DAMAGE,
    DODGE,
    NOBODY,
    NULLIFY,
    ROUTINE_HIT,
    TOUGHNESS,
    UNAIMED,
    WEAKEN,
)
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.odds import LEADS, row
from mmstats.combat.state.profiles import Attack, Effect, Estimate, Exposure, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules import areas
from mmstats.rules.attacks import largest_trade, margin_dc_bonus
from mmstats.rules.checks import BASE_DC, MINOR, degrees
from mmstats.rules.conditions import DEFENSELESS, PRONE
from mmstats.rules.effects import grab_dc
from mmstats.rules.resistance import STOPPED, bruise_penalty, resistance_dc

NEARLY = 1e-9
_BETTER_OF_TWO = 3
_RARELY = 0.02
"""The chance given to a hit that only the best roll makes dangerous."""
_KEPT_UP = 0.5
"""The chance that an attack with Concentration is still the best thing to do in the next turn."""
_TURN = 0.1
"""Roughly what a lost turn is worth as harm. It only settles the trade; scores have the fight's own rate."""


@inlined
def _resistance(seen: Situation, target: Profile, effect: Effect, exposure: Exposure) -> int:
    """The bonus before bruises and custom rules."""
    bonus = guarded(target, effect.resisted_by, target.traits[effect.resisted_by], seen.guard)
    return bonus + exposure.protection + seen.resolve - seen.softened * (effect.resisted_by == TOUGHNESS)


def resistance_lead(
    fight: Fight, seen: Situation, target: Profile, effect: Effect, exposure: Exposure, dc: int
) -> int:
    bonus = _resistance(seen, target, effect, exposure)
    bonus -= bruise_penalty(fight.rules, effect.kind == DAMAGE, seen.bruises)
    return for_target(fight, seen, target, custom.RESISTANCE, bonus, effect.number) - dc


def ranks_added(
    fight: Fight, seen: Situation, actor: Profile, effect: Effect, exposure: Exposure, added: int
) -> int:
    own = effect.rank - exposure.ranks_lost
    return for_actor(fight, seen, actor, custom.RANK, own + added, effect.number) - own


def _add_hit(
    fight: Fight,
    seen: Situation,
    actor: Profile,
    target: Profile,
    attack: Attack,
    dodged: int,
    raised: int,
    critical: int,
    chance: float,
    total: Estimate,
) -> None:
    """Add a hit with this chance, whose DC is `raised` by a good attack check."""
    odds, matchup = fight.odds, attack.matchups[target.kind]
    added = total.shift + MINOR * (seen.manner == HELPED) - seen.short - attack.modifiers.usual_loss
    if attack.effects[0].kind == NULLIFY:
        add_nullify(
            fight, seen, actor.weights, target, attack, chance * (not matchup.exposures[0].immune), total
        )
        return
    for part in range(attack.parts * (chance > 0)):
        effect, exposure = attack.effects[part], matchup.exposures[part]
        fight.words.known[custom.NATURAL] = critical * odds.highest_face
        ranks = ranks_added(fight, seen, actor, effect, exposure, added)
        rank = rank_felt(fight.rules, target, effect, exposure, seen.softened, ranks, dodged, critical)
        if rank == STOPPED:
            continue
        dc, unchecked = (
            resistance_dc(fight.rules, effect.kind == DAMAGE, rank, raised, critical),
            critical * target.minion,
        )
        lead = resistance_lead(fight, seen, target, effect, exposure, dc) - LEADS * unchecked
        if attack.modified and attack.modifiers.resistible != NOBODY:
            other = target.traits[attack.modifiers.resistible] + seen.resolve - dc - LEADS * unchecked
            lead = max(lead, other) + max(_BETTER_OF_TWO - abs(lead - other) // 3, 0)
        # A sure hit in every turn keeps putting off a Secondary Effect.
        often = chance * (1 + actor.weights.secondary * effect.secondary * (seen.manner != CRUSHING))
        if target.ruled & custom.OF_HARM:
            found = reckon(
                fight, seen, target, effect, _resistance(seen, target, effect, exposure), dc, unchecked
            )
            if effect.kind == DAMAGE:
                total.damage += often * found * slowed_by_rerolls(fight, seen, lead)
                continue
            lead = round(found)
        if effect.kind == DAMAGE and target.minion:
            total.damage += often * odds.fails[row(lead)][1]
        elif effect.kind == DAMAGE:
            total.damage += often * odds.pace[seen.rerolls][seen.staggered][row(lead)]
        elif effect.kind == WEAKEN:
            add_weaken(fight, seen, actor.weights, target, effect, lead, rank, often, total)
        else:
            add_affliction(fight, seen, actor.weights, target, effect, lead, rank, often, total)


def seen_lead(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, modifier: int
) -> int:
    """The attack bonus less the defense, in the situation."""
    matchup, whole = matchup_of(actor, attack, target), fight.words.whole_attacks + attack.number
    bonus = attack.bonus + seen.aim + modifier
    bonus += obstruction(attack, matchup, target, seen.blind, seen.conditions & PRONE != 0)
    defense = guarded(target, attack.aimed_at, target.traits[attack.aimed_at], seen.guard)
    bonus = for_actor(fight, seen, actor, custom.ATTACK, bonus, whole)
    return bonus - for_target(fight, seen, target, custom.DEFENSE, defense, whole)


def would_take_routine(actor: Profile, target: Profile, guard: int, lead: int) -> bool:
    return may_take_routine(actor, target, guard) and lead >= 0 and actor.against_minions >= ROUTINE_HIT


def nominal(estimate: Estimate) -> float:
    """One figure, which is 0 only if the attack can do nothing."""
    aside = estimate.hinders + (estimate.opens + estimate.softens) * (0.5 + estimate.lasting)
    return estimate.damage + estimate.drops + _TURN * aside


def _clear(estimate: Estimate, shift: int, routine: int, hit: float) -> None:
    estimate.shift, estimate.routine, estimate.hit = shift, routine, hit
    estimate.damage = estimate.drops = estimate.hinders = estimate.opens = estimate.softens = (
        estimate.lasting
    ) = 0.0


def _unaimed(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, total: Estimate
) -> None:
    caught, matchup = 1.0, attack.matchups[target.kind]
    fight.words.known[custom.HIT_BY], fight.words.known[custom.NATURAL] = 1, 0
    if is_dodged(attack):
        dodge = guarded(target, DODGE, target.traits[DODGE], seen.guard) + matchup.cover + seen.resolve
        effect, exposure = attack.effects[0], matchup.exposures[0]
        bonus = areas.dodge_bonus(fight.rules, dodge, target.evasion, seen.bruises)
        bonus = for_target(fight, seen, target, custom.RESISTANCE, bonus, effect.number)
        rank = attack.rank - exposure.ranks_lost + ranks_added(fight, seen, actor, effect, exposure, 0)
        caught = fight.odds.fails[row(bonus - areas.dodge_dc(rank))][1]
        if areas.dodge_result(fight.rules, 1, target.evasion, attack.dodge_negates) != areas.AVOIDED:
            _add_hit(fight, seen, actor, target, attack, 1, 0, 0, 1 - caught, total)
    _add_hit(fight, seen, actor, target, attack, 0, 0, 0, caught, total)


def _rolled(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, lead: int, total: Estimate
) -> None:
    odds, multiattack = fight.odds, attack.multiattack * (seen.manner != SPREAD)
    critical = total.hit if seen.guard & DEFENSELESS else odds.criticals[attack.improved_critical][row(lead)]
    critical *= attack.matchups[target.kind].may_critical
    raised = odds.raised[multiattack][row(lead)]
    _add_hit(fight, seen, actor, target, attack, 0, raised, 0, total.hit - critical, total)
    _add_hit(fight, seen, actor, target, attack, 0, raised, 1, critical, total)
    if nominal(total) == 0:
        # No harm must mean no chance, and the best roll may raise the DC more than the average one.
        best = max(degrees(odds.highest_face + lead - BASE_DC, 0), 1)
        raised = max(margin_dc_bonus(fight.rules, best, multiattack), 0)
        _add_hit(fight, seen, actor, target, attack, 0, raised, critical > 0, _RARELY, total)


def _try_trade(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, shift: int, best: Estimate
) -> None:
    trial, lead = fight.trial, seen_lead(fight, seen, actor, target, attack, -shift - seen.stance)
    fight.words.known[custom.HIT_BY] = degrees(max(lead + BASE_DC, 0) // 2, 0)  # Those of a middling hit.
    if would_take_routine(actor, target, seen.guard, lead):
        _clear(trial, shift, 1, 1.0)
        raised = margin_dc_bonus(fight.rules, degrees(lead, 0), attack.multiattack * (seen.manner != SPREAD))
        _add_hit(fight, seen, actor, target, attack, 0, raised, 0, 1.0, trial)
        _keep_better(fight, actor, best)
        if actor.against_minions != BETTER and nominal(trial) > 0:
            return
    _clear(trial, shift, 0, fight.odds.hits[row(lead)])
    _rolled(fight, seen, actor, target, attack, lead, trial)
    _keep_better(fight, actor, best)


def _keep_better(fight: Fight, actor: Profile, best: Estimate) -> None:
    trial, gamble = fight.trial, actor.weights.gamble
    if nominal(trial) * (1 + gamble * trial.shift) > nominal(best) * (1 + gamble * best.shift + NEARLY):
        _copy(trial, 1.0, best)


@inlined
def _copy(found: Estimate, share: float, best: Estimate) -> None:
    best.shift, best.routine, best.hit, best.lasting = found.shift, found.routine, found.hit, found.lasting
    best.damage, best.drops, best.hinders = share * found.damage, share * found.drops, share * found.hinders
    best.opens, best.softens = share * found.opens, share * found.softens


def _estimate(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, best: Estimate
) -> None:
    """Fill in `best`, trying every trade of bonus for rank."""
    matchup = matchup_of(actor, attack, target)
    unchecked = attack.arrives == UNAIMED or seen.manner == CRUSHING
    _clear(
        best,
        0,
        0,
        1.0 if unchecked else fight.odds.hits[row(seen_lead(fight, seen, actor, target, attack, 0))],
    )
    if not matchup.possible:
        return
    if not attack.parts or seen.manner == GRABBING:
        add_hold(fight, seen, actor.weights, target, attack, best.hit * matchup.grabbable, best)
    elif unchecked:
        _unaimed(fight, seen, actor, target, attack, best)
    else:
        _try_trade(fight, seen, actor, target, attack, 0, best)
        lowest = -largest_trade(attack.rank, attack.bonus, actor.accurate_attack)
        for shift in range(lowest, largest_trade(attack.bonus, attack.rank, actor.power_attack) + 1):
            if shift and seen.manner == CHECKED and abs(shift + seen.stance) <= attack.bonus:
                _try_trade(fight, seen, actor, target, attack, shift, best)
    if attack.modified and seen.manner != GRABBING:
        _copy(best, _share_that_lands(fight, seen, target, attack, best.hit), best)


def _share_that_lands(fight: Fight, seen: Situation, target: Profile, attack: Attack, hit: float) -> float:
    """What its modifiers make of an attack's harm."""
    modifiers, fails = attack.modifiers, fight.odds.fails
    if seen.manner == CRUSHING:
        return 1.0
    share, retry = modifiers.works, 1.0
    for _ in range(modifiers.homing):
        retry *= 0.8 * (1 - hit)
        share += modifiers.works * retry
    if modifiers.concentration and attack.effects[0].kind != NULLIFY:  # After a hit, the next cannot miss.
        share += _KEPT_UP * modifiers.works * (1 - hit)
    if modifiers.sense_dependent and (attack.perception or not attack.area):
        share *= fails[row(target.traits[DODGE] - areas.dodge_dc(attack.rank))][1]
    if modifiers.grab_based:
        share *= fails[row(max(target.traits[DODGE], target.brawn) - grab_dc(attack.rank))][1]
        share *= attack.matchups[target.kind].grabbable
    return share


@seldom
def estimate(
    fight: Fight, seen: Situation, actor: Profile, target: Profile, attack: Attack, best: Estimate
) -> None:
    """Fill in `best`. A custom rule that will run out costs at most an attack for each use."""
    _estimate(fight, seen, actor, target, attack, best)
    if not fight.custom.limited or seen.manner == GRABBING:
        return
    limited, own, theirs, later = fight.custom.limited, seen.own_ledger, seen.ledger, fight.unhindered
    left = uses_left(actor, own, custom.ATTACK, custom.RANK, limited)
    left += uses_left(target, theirs, custom.DEFENSE, custom.BRUISES, limited)
    if left:
        seen.own_ledger = seen.ledger = fight.custom.used_up
        _estimate(fight, seen, actor, target, attack, later)
        seen.own_ledger, seen.ledger, share = own, theirs, 1 / (1 + left * nominal(later))
        if share * nominal(later) > nominal(best):
            _copy(later, share, best)
