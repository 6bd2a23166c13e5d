"""What one kind of fighter can do to another when both are fresh, worked out when first needed."""

from mmstats.combat.policy.conditions import add_hold
from mmstats.combat.policy.custom_rules import LATE_ROUND, suppose
from mmstats.combat.policy.estimates import NEARLY, estimate, nominal, ranks_added, resistance_lead, seen_lead
from mmstats.combat.policy.flaws import backlash, less_its_cost, share_after_flaws
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.queries.modifiers import is_barred
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state.codes import CLOSE, DAMAGE, FIGHTING, FIRST, NOBODY, PARRY, UNAIMED
from mmstats.combat.state.field import CONE, LINE
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.memories import keyed
from mmstats.combat.state.profiles import Attack, Estimate, Pair, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import UNAWARE
from mmstats.rules.resistance import STOPPED, resistance_dc
from mmstats.rules.traits import LOWEST_ABILITY

WORTH_TRYING = 0.04
"""A foe loses its appeal as the harm of an attack falls below this. Between equals that is about 0.1."""
_REGENERATES = 2.0
"""A foe with this much Regeneration has half the appeal, since it gets up again."""


def first_attack(actor: Profile, target: Profile) -> int:
    for slot in range(actor.listed_attacks):
        if matchup_of(actor, actor.attacks[slot], target).possible:
            return slot
    return NOBODY


@inlined
def slots_considered(actor: Profile, first: int) -> tuple[int, int]:
    """From the first attack that can be aimed, to the last that the tactics look at."""
    return max(first, 0), first + 1 if actor.attacking == FIRST else actor.listed_attacks


@inlined
def use_of_aid(pair: Pair) -> float:
    """How far Aid would help its best attack, from 0 to 1."""
    return min(2 * (1 - pair.hit), 1.0) * (pair.best_attack != NOBODY and pair.arrives == CLOSE)


def _note_best(fight: Fight, actor: Profile, target: Profile, slot: int, pair: Pair) -> None:
    attack, found = actor.attacks[slot], fight.appraisal
    matchup = attack.matchups[target.kind]
    pair.best_attack, pair.arrives, pair.hit = slot, attack.arrives, found.hit
    pair.parried = attack.arrives != UNAIMED and attack.aimed_at <= PARRY
    pair.aim = seen_lead(fight, fight.fresh, actor, target, attack, -found.shift)
    pair.damage, pair.drops = found.damage, found.drops
    pair.aimed = (found.damage + found.drops) * pair.parried
    for part in range(attack.parts):
        effect, exposure = attack.effects[part], matchup.exposures[part]
        fight.words.known[custom.HIT_BY], fight.words.known[custom.NATURAL] = 1, 0
        ranks = ranks_added(fight, fight.fresh, actor, effect, exposure, found.shift)
        rank = rank_felt(fight.rules, target, effect, exposure, 0, ranks, 0, 1)
        if effect.kind == DAMAGE and rank != STOPPED:
            dc = resistance_dc(fight.rules, 1, rank, 0, 0)
            pair.lead = resistance_lead(fight, fight.fresh, target, effect, exposure, dc)


def _note_reach(attack: Attack, slot: int, harm: float, pair: Pair) -> None:
    if attack.close and harm > pair.close_harm:
        pair.close_slot, pair.close_harm = slot, harm
    elif not attack.close and harm > pair.far_harm:
        pair.far_slot, pair.far_harm = slot, harm
    if attack.area and harm > 0 and attack.span.shape != LINE:
        pair.area_width = max(pair.area_width, attack.span.size * (1 if attack.span.shape == CONE else 2))


def _discount(fight: Fight, actor: Profile, attack: Attack, found: Estimate) -> None:
    """So that nobody is feared for an attack that costs too much to use."""
    harm = found.damage + found.drops + NEARLY
    left = less_its_cost(harm, backlash(fight, actor, 0, 0, attack, found.hit)) * share_after_flaws(attack)
    found.damage, found.drops = found.damage * left / harm, found.drops * left / harm


def _note_hold(fight: Fight, actor: Profile, target: Profile, pair: Pair) -> None:
    attack, found, weights = actor.attacks[actor.grab_slot], fight.appraisal, actor.weights
    found.hinders = found.opens = found.softens = 0.0
    add_hold(fight, fight.fresh, weights, target, attack, 1.0, found)
    pair.hold_hinders, pair.hold_lasting = weights.hindering * found.hinders, found.lasting
    pair.hold_opens = weights.opening * found.opens + weights.softening * found.softens
    pair.hold_aim = seen_lead(fight, fight.fresh, actor, target, attack, 0)


def _appraise_in(fight: Fight, round: int, actor: Profile, target: Profile, pair: Pair) -> None:
    fresh, found = fight.fresh, fight.appraisal
    suppose(fight, round)
    fresh.circumstances, pair.damage, pair.drops, pair.area, pair.hinders = (
        keyed(0, round),
        0.0,
        0.0,
        0.0,
        0.0,
    )
    fresh.blind = actor.innate_conditions & UNAWARE != 0
    pair.appraised, pair.first_attack, pair.best_attack = 1, first_attack(actor, target), NOBODY
    first, end = slots_considered(actor, pair.first_attack)
    most, pair.close_slot, pair.far_slot = 0.0, NOBODY, NOBODY
    pair.close_harm = pair.far_harm = pair.area_width = pair.aimed = pair.unaimed = 0.0
    for slot in range(first, end):
        attack = actor.attacks[slot]
        if is_barred(attack, fresh.blind, actor.traits[FIGHTING] < LOWEST_ABILITY):
            continue
        estimate(fight, fresh, actor, target, attack, found)
        if attack.modified:
            _discount(fight, actor, attack, found)
        harm, most = found.damage + found.drops, max(most, nominal(found))
        pair.area, pair.hinders = max(pair.area, harm * attack.area), max(pair.hinders, found.hinders)
        pair.unaimed = max(pair.unaimed, harm * (attack.arrives == UNAIMED))
        _note_reach(attack, slot, nominal(found), pair)
        if harm > pair.damage + pair.drops:
            _note_best(fight, actor, target, slot, pair)
    if actor.grab_slot != NOBODY:
        _note_hold(fight, actor, target, pair)
    pair.aura = 0.0
    for slot in range(actor.gifts.first_aura, actor.gifts.end_aura):
        estimate(fight, fresh, actor, target, actor.attacks[slot], found)
        pair.aura += nominal(found)
    pair.affects, share = most > 0, min(most / WORTH_TRYING, 1.0)
    returns = target.regeneration / _REGENERATES
    pair.appeal = share * share / (1 + returns * returns)
    suppose(fight, 0)


@seldom
def _appraise(fight: Fight, actor: Profile, target: Profile, pair: Pair) -> None:
    """A foe whom custom rules shield only for a time is taken as it will be."""
    _appraise_in(fight, 1, actor, target, pair)
    if fight.rules_vary:
        late = fight.late_pair
        _appraise_in(fight, LATE_ROUND, actor, target, late)
        if late.affects > pair.affects or late.damage + late.drops > 3 * (pair.damage + pair.drops):
            _appraise_in(fight, LATE_ROUND, actor, target, pair)


@inlined
def pair_of(fight: Fight, actor: Profile, target: Profile) -> Pair:
    pair = actor.pairs[target.kind]
    if not pair.appraised:
        _appraise(fight, actor, target, pair)
    return pair
