"""What one kind of fighter can do to another when both are fresh, worked out when first needed."""

from mmstats.combat.policy.estimates import estimate, nominal, resistance_lead, seen_lead
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.queries.modifiers import is_barred
from mmstats.combat.state.codes import DAMAGE, FIGHTING, FIRST, NOBODY, PARRY, UNAIMED
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.profiles import Pair, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import UNAWARE
from mmstats.rules.resistance import STOPPED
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


def _note_best(fight: Fight, actor: Profile, target: Profile, slot: int, pair: Pair) -> None:
    attack, found = actor.attacks[slot], fight.appraisal
    matchup = attack.matchups[target.kind]
    pair.best_attack, pair.arrives, pair.hit = slot, attack.arrives, found.hit
    pair.parried = attack.arrives != UNAIMED and attack.aimed_at <= PARRY
    pair.aim = seen_lead(fight.fresh, target, attack, matchup) - found.shift
    pair.damage, pair.drops = found.damage, found.drops
    for part in range(attack.parts):
        effect = attack.effects[part]
        rank = rank_felt(fight.rules, target, effect, matchup.exposures[part], 0, found.shift, 0, 1)
        if effect.kind == DAMAGE and rank != STOPPED:
            pair.lead = resistance_lead(fight, fight.fresh, target, attack, part, rank, 0, 0)


@seldom
def _appraise(fight: Fight, actor: Profile, target: Profile, pair: Pair) -> None:
    fresh, found = fight.fresh, fight.appraisal
    fresh.blind = actor.innate_conditions & UNAWARE != 0
    pair.appraised, pair.first_attack, pair.best_attack = 1, first_attack(actor, target), NOBODY
    first, end = slots_considered(actor, pair.first_attack)
    most = 0.0
    for slot in range(first, end):
        attack = actor.attacks[slot]
        if is_barred(attack, fresh.blind, actor.traits[FIGHTING] < LOWEST_ABILITY):
            continue
        estimate(fight, fresh, actor, target, attack, found)
        harm, most = found.damage + found.drops, max(most, nominal(found))
        pair.area, pair.hinders = max(pair.area, harm * attack.area), max(pair.hinders, found.hinders)
        if harm > pair.damage + pair.drops:
            _note_best(fight, actor, target, slot, pair)
    pair.affects, share = most > 0, min(most / WORTH_TRYING, 1.0)
    returns = target.regeneration / _REGENERATES
    pair.appeal = share * share / (1 + returns * returns)


@inlined
def pair_of(fight: Fight, actor: Profile, target: Profile) -> Pair:
    pair = actor.pairs[target.kind]
    if not pair.appraised:
        _appraise(fight, actor, target, pair)
    return pair
