"""From a hit to its consequences: the resistance checks against an attack's effects."""

from mmstats.combat import policy
from mmstats.combat.mechanics import damage
from mmstats.combat.mechanics.afflictions import afflict, weaken
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.hero_points import may_reroll_resistance, reroll_resistance, spend
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.queries.modifiers import check_modifier, defense, softening
from mmstats.combat.queries.wounds import affliction_result, damage_result
from mmstats.combat.state import events, options
from mmstats.combat.state.codes import AFFLICTION, DAMAGE, STRENGTH, WEAKEN
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.profiles import Attack, Effect, Exposure, Matchup
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Blow, Fight
from mmstats.rules.attacks import CRITICAL, margin_dc_bonus
from mmstats.rules.checks import DEGREE, is_critical_success
from mmstats.rules.dice import ROUTINE
from mmstats.rules.effects import INCAPACITATED, STAGGERED, THIRD_DEGREE, degree_imposed
from mmstats.rules.resistance import STOPPED, bruise_penalty, failure_degrees, resistance_dc, weaken_points

_SERIOUS, _KNOCKOUT = 1 << 20, 2 << 20
"""What a staggering and a knockout add to the gravity of a result, which is otherwise its degrees."""
_POOR_REROLL = ROUTINE + 3


def _gravity(fight: Fight, target: Fighter, attack: Attack, which: int, face: int, natural: int) -> int:
    """Note what this die does to every effect that one defense resists, and say how bad that is."""
    worst, total = 0, 0
    for part in range(attack.parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if effect.resisted_by != which or not blow.threatens:
            continue
        blow.settled = 1
        if effect.kind == WEAKEN:
            blow.failure = weaken_points(fight.rules, face, natural, blow.bonus - blow.dc)
            total += blow.failure
            continue
        blow.failure = failure_degrees(fight.rules, face, natural, blow.bonus - blow.dc)
        total += DEGREE * blow.failure
        if effect.kind == DAMAGE:
            outcome = damage_result(fight.odds, target.profile.minion, target.staggered, blow.failure)
            worst = max(worst, _KNOCKOUT * (outcome == INCAPACITATED) + _SERIOUS * (outcome == STAGGERED))
        elif effect.drops and affliction_result(target, effect, blow.failure) == THIRD_DEGREE:
            worst = _KNOCKOUT
    return worst + total


@seldom
def _tell_check(fight: Fight, target: Fighter, attack: Attack, first: int, face: int, natural: int) -> None:
    """Effects that share a roll may each have a DC and a bonus of their own."""
    told, which = fight.blows[first], attack.effects[first].resisted_by
    detail = 2 * which + is_critical_success(fight.rules, face, natural, True)
    tell_roll(fight, events.RESISTANCE, target, target, detail, face, told.bonus, told.dc, 0)
    for part in range(first + 1, attack.parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if (
            blow.threatens
            and effect.resisted_by == which
            and (blow.dc != told.dc or blow.bonus != told.bonus)
        ):
            tell_roll(fight, events.LINKED_CHECK, target, target, effect.kind, face, blow.bonus, blow.dc, 0)


@seldom
def _ultimate_effort(fight: Fight, target: Fighter, attack: Attack, which: int) -> bool:
    likely = _gravity(fight, target, attack, which, _POOR_REROLL, 0) >= _KNOCKOUT
    saves = _gravity(fight, target, attack, which, fight.odds.highest_face, 0) < _KNOCKOUT
    if not policy.uses_ultimate_effort(target, likely, saves):
        return False
    spend(target, 1)
    tell(fight, events.ULTIMATE_EFFORT, target, target, 0, 0)
    return True


@inlined
def _resistance_check(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, matchup: Matchup, part: int
) -> None:
    """One die for this effect and those linked to it against the same defense."""
    which, highest, profile = attack.effects[part].resisted_by, fight.odds.highest_face, target.profile
    able = profile.repertoire & options.ULTIMATE_EFFORT and profile.ultimate_effort[which]
    natural = 0 if able and _ultimate_effort(fight, target, attack, which) else 1
    face = roll(fight) if natural else highest
    second_chance, may_reroll = matchup.exposures[part].second_chance * natural, natural
    kept, kept_natural, least = face, natural, 2 * _KNOCKOUT
    while True:
        gravity = _gravity(fight, target, attack, which, face, natural)
        if fight.telling:
            _tell_check(fight, target, attack, part, face, natural)
        if gravity < least:
            kept, kept_natural, least = face, natural, gravity
        if second_chance and least:
            tell(fight, events.SECOND_CHANCE, target, target, 0, 0)
            face, second_chance = roll(fight), 0
        elif (
            least >= _SERIOUS
            and may_reroll
            and may_reroll_resistance(fight, target, least >= _KNOCKOUT)
            and _gravity(fight, target, attack, which, highest, 1) < _KNOCKOUT
        ):
            (face, natural), may_reroll, second_chance = reroll_resistance(fight, target, actor), 0, 0
        else:
            break
    if least >= _SERIOUS or gravity != least:
        _gravity(fight, target, attack, which, kept, kept_natural)


@inlined
def _suffer(
    fight: Fight, actor: Fighter, target: Fighter, effect: Effect, exposure: Exposure, blow: Blow
) -> bool:
    """Returns whether any harm was done."""
    if effect.kind == DAMAGE:
        wound = fight.wound
        damage.assess(fight.odds, target.profile.minion, target.staggered, blow.failure, wound)
        damage.take(target, wound)
        fight.news |= target.watched & WOUNDS
        target.incapacitated |= wound.outcome == INCAPACITATED
        tell_roll(fight, events.HURT, target, actor, target.bruises, 0, 0, blow.failure, wound.outcome)
        return wound.outcome > 0
    degree = affliction_result(target, effect, blow.failure) if effect.kind == AFFLICTION else 0
    if degree:
        afflict(fight, actor, target, effect, blow.rank, degree, exposure.second_chance)
    elif effect.kind == WEAKEN and blow.failure:
        weaken(fight, actor, target, effect, blow)
    else:
        tell(fight, events.UNHARMED, target, actor, effect.number, blow.failure)
    return bool(degree_imposed(max(degree, min(blow.failure, effect.worst)), effect.skipped) > 0)


@inlined
def threaten(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    attack: Attack,
    grade: int,
    added: int,
    dodged: int,
    guard: int,
    repeating: int,
) -> None:
    """Fill `fight.blows` with the check that each effect of a hit calls for."""
    rules, matchup = fight.rules, matchup_of(actor.profile, attack, target.profile)
    critical, modifier = 1 * (grade >= CRITICAL), check_modifier(fight, target)
    raised = margin_dc_bonus(rules, grade, attack.multiattack * (1 - fight.turn.spreading))
    for part in range(attack.parts):
        effect, exposure, blow = attack.effects[part], matchup.exposures[part], fight.blows[part]
        blow.threatens = blow.settled = 0
        if repeating and not effect.secondary:
            continue
        ranks = added - effect.strength_based * actor.ranks_lost[STRENGTH]
        blow.rank = rank_felt(
            rules, target.profile, effect, exposure, softening(target), ranks, dodged, critical
        )
        if blow.rank == STOPPED:
            tell(fight, events.UNHARMED, target, actor, effect.number, -1 - exposure.immune)
            continue
        blow.threatens, blow.dc = 1, resistance_dc(rules, effect.kind == DAMAGE, blow.rank, raised, critical)
        blow.bonus = defense(fight, target, effect.resisted_by, guard) + exposure.protection + modifier
        blow.bonus -= bruise_penalty(rules, effect.kind == DAMAGE, target.bruises)
        if critical * target.profile.minion:
            blow.settled = blow.failure = 1
            tell(fight, events.NO_CHECK, target, actor, 0, 0)


def land(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    attack: Attack,
    grade: int,
    added: int,
    dodged: int,
    guard: int,
    repeating: int,
) -> None:
    """Resist an attack that has hit. Linked effects strike at once, so none softens the way for another."""
    threaten(fight, actor, target, attack, grade, added, dodged, guard, repeating)
    matchup = attack.matchups[target.kind]
    for part in range(attack.parts):
        if fight.blows[part].threatens and not fight.blows[part].settled:
            _resistance_check(fight, actor, target, attack, matchup, part)
    harmed, lasting = 0, 0
    for part in range(attack.parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if blow.threatens:
            harmed |= _suffer(fight, actor, target, effect, matchup.exposures[part], blow)
            lasting |= (blow.failure > 0) * (effect.kind != DAMAGE)
    if lasting or target.incapacitated:
        update(fight, target)
    elif target.staggered:
        policy.note_change(fight, target)
    actor.tally.harms += harmed * (1 - repeating)
    actor.tally.foes_dropped += target.out
