"""From a hit to its consequences: the resistance checks against an attack's effects."""

from mmstats.combat import policy
from mmstats.combat.mechanics import custom_rules, damage
from mmstats.combat.mechanics.afflictions import afflict, weaken
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.hero_points import may_reroll_resistance, reroll_resistance, spend
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.queries.grades import failure_of
from mmstats.combat.queries.modifiers import check_modifier, defense, softening
from mmstats.combat.queries.wounds import affliction_result, damage_result
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events, options
from mmstats.combat.state.changes import stir
from mmstats.combat.state.codes import AFFLICTION, DAMAGE, NOBODY, STRENGTH, TOUGHNESS, WEAKEN
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.profiles import Attack, Effect, Exposure, Matchup
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Blow, Fight, Wound
from mmstats.rules.attacks import CRITICAL, hit_degrees, margin_dc_bonus
from mmstats.rules.checks import DEGREE, is_critical_success
from mmstats.rules.conditions import OFF_GUARD
from mmstats.rules.dice import ROUTINE
from mmstats.rules.effects import BRUISED, INCAPACITATED, STAGGERED, THIRD_DEGREE, degree_imposed
from mmstats.rules.resistance import STOPPED, bruise_penalty, resistance_dc, weaken_points
from mmstats.rules.ruled_checks import ruled_outcome

_A_POINT, _SERIOUS, _KNOCKOUT = 1 << 10, 1 << 28, 2 << 28
"""What a point of failure, a staggering and a knockout add to the gravity of a result, and a bruise 1."""
_BEYOND = 2 * _KNOCKOUT
_POOR_REROLL = ROUTINE + 3


@inlined
def _weigh(
    fight: Fight, target: Fighter, attack: Attack, which: int, face: int, natural: int, parts: int
) -> int:
    worst, total = 0, 0
    for part in range(parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if effect.resisted_by != which or not blow.threatens:
            continue
        blow.settled = 1
        if target.profile.ruled & custom.OF_HARM:
            custom_rules.grade(fight, target, effect, blow, face, natural, False)
            total += min(blow.bruises, _A_POINT - 1)
        elif effect.kind == WEAKEN:
            blow.failure = weaken_points(fight.rules, face, natural, blow.bonus - blow.dc)
        else:
            blow.failure = failure_of(fight, face, natural, blow.bonus - blow.dc)
        total += _A_POINT * blow.failure * (1 if effect.kind == WEAKEN else DEGREE)
        if effect.kind == DAMAGE:
            outcome = damage_result(fight.odds, target.profile.minion, target.staggered, blow.failure)
            worst = max(worst, _KNOCKOUT * (outcome == INCAPACITATED) + _SERIOUS * (outcome == STAGGERED))
        elif (
            effect.kind == AFFLICTION
            and effect.drops
            and affliction_result(target, effect, blow.failure) == THIRD_DEGREE
        ):
            worst = _KNOCKOUT
    return worst + total


@apart
def _gravity(fight: Fight, target: Fighter, attack: Attack, which: int, face: int, natural: int) -> int:
    """Note what this die does to every effect that one defense resists, and say how bad that is."""
    if attack.parts == 1:  # This copy has no loop.
        return _weigh(fight, target, attack, which, face, natural, 1)
    return _weigh(fight, target, attack, which, face, natural, attack.parts)


def settle_check(fight: Fight, target: Fighter, attack: Attack, which: int, face: int, natural: int) -> None:
    """Note what the die that is kept does. Effects that share it are one check, and so bruise once."""
    if not target.profile.ruled & custom.OF_HARM:
        if not fight.blows[0].unchecked:
            _gravity(fight, target, attack, which, face, natural)
        return
    bearer, most = fight.blows[0], NOBODY
    for part in range(attack.parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if effect.resisted_by == which and blow.threatens:
            custom_rules.grade(fight, target, effect, blow, face, natural, True)
            bearer = blow if most == NOBODY or effect.kind == DAMAGE else bearer
            most, blow.bruises, blow.settled = max(most, blow.bruises), 0, 1
    bearer.bruises = most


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


@seldom
def _with_further_check(fight: Fight, target: Fighter, attack: Attack, first: int, face: int) -> int:
    """Against a Resistible effect. The better die counts, with its own defense's bonus."""
    which, other, blow = attack.effects[first].resisted_by, attack.modifiers.resistible, fight.blows[first]
    further, bonus = roll(fight), defense(fight, target, other, target.conditions & OFF_GUARD)
    bonus += check_modifier(fight, target) - bruise_penalty(fight.rules, other == TOUGHNESS, target.bruises)
    better, gain = further + bonus > face + blow.bonus, bonus - blow.bonus
    tell_roll(fight, events.FURTHER_CHECK, target, target, other, further, bonus, face + blow.bonus, better)
    for part in range(attack.parts * better):
        fight.blows[part].bonus += gain * (attack.effects[part].resisted_by == which)
    return further if better else face


@apart
def _keep_best(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, part: int, face: int, natural: int
) -> None:
    """Of this die and any that the target may roll in its place."""
    which, highest, profile = attack.effects[part].resisted_by, fight.odds.highest_face, target.profile
    second_chance, may_reroll = attack.matchups[target.kind].exposures[part].second_chance * natural, natural
    kept, kept_natural, least = face, natural, _BEYOND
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
    if least >= _SERIOUS or gravity != least or profile.ruled & custom.OF_HARM:
        settle_check(fight, target, attack, which, kept, kept_natural)


@inlined
def has_hope(fight: Fight, target: Fighter) -> bool:
    """Whether somebody might have a reroll for it."""
    return target.hero_points | target.luck | target.team.rerolls | fight.has_powers != 0


@inlined
def _resistance_check(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, matchup: Matchup, part: int, parts: int
) -> None:
    """One die for this effect and those linked to it against the same defense."""
    which, profile = attack.effects[part].resisted_by, target.profile
    able = profile.repertoire & options.ULTIMATE_EFFORT and profile.ultimate_effort[which]
    natural = 0 if able and _ultimate_effort(fight, target, attack, which) else 1
    face = roll(fight) if natural else fight.odds.highest_face
    if attack.modified and natural and attack.modifiers.resistible != NOBODY:
        face = _with_further_check(fight, target, attack, part, face)
    if not (fight.telling | matchup.exposures[part].second_chance | profile.ruled & custom.OF_HARM):
        hope = has_hope(fight, target)
        if _weigh(fight, target, attack, which, face, natural, parts) < (_SERIOUS if hope else _BEYOND):
            return
    _keep_best(fight, actor, target, attack, part, face, natural)


@inlined
def assess_wound(fight: Fight, target: Fighter, blow: Blow, wound: Wound) -> int:
    """Fill in what a settled blow of Damage does. Returns the bruises, for which the wound may lack room."""
    damage.assess(fight.odds, target.profile.minion, target.staggered, blow.failure, wound)
    if not target.profile.ruled & custom.OF_HARM:
        return wound.bruises
    wound.outcome = ruled_outcome(wound.outcome, blow.bruises)
    return blow.bruises


@inlined
def _suffer(
    fight: Fight, actor: Fighter, target: Fighter, effect: Effect, exposure: Exposure, blow: Blow
) -> bool:
    """Returns whether any harm was done."""
    if effect.kind == DAMAGE:
        wound = fight.wound
        target.bruises += assess_wound(fight, target, blow, wound) - wound.bruises
        damage.suffer(fight, target, wound)
        tell_roll(fight, events.HURT, target, actor, target.bruises, 0, 0, blow.failure, wound.outcome)
        return wound.outcome > 0
    degree = affliction_result(target, effect, blow.failure) if effect.kind == AFFLICTION else 0
    if degree:
        afflict(fight, actor, target, effect, blow.rank, degree, exposure.second_chance)
    elif effect.kind == WEAKEN and blow.failure:
        weaken(fight, actor, target, effect, blow)
    else:
        tell(fight, events.UNHARMED, target, actor, effect.number, blow.failure)
    if blow.bruises:
        target.bruises += blow.bruises
        stir(target, True)
        fight.news |= target.watched & WOUNDS
        tell_roll(fight, events.HURT, target, actor, target.bruises, 0, 0, 0, BRUISED)
    return bool(
        blow.bruises or degree_imposed(max(degree, min(blow.failure, effect.worst)), effect.skipped) > 0
    )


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
    parts: int,
) -> None:
    """Fill `fight.blows` with the check that each effect of a hit calls for."""
    rules, matchup = fight.rules, matchup_of(actor.profile, attack, target.profile)
    critical, modifier = 1 * (grade >= CRITICAL), check_modifier(fight, target)
    raised = margin_dc_bonus(rules, grade, attack.multiattack * (1 - fight.turn.spreading))
    for part in range(parts):
        effect, exposure, blow = attack.effects[part], matchup.exposures[part], fight.blows[part]
        blow.threatens = blow.settled = blow.bruises = 0
        blow.unchecked = critical * target.profile.minion
        if repeating and not effect.secondary:
            continue
        ranks = added - effect.strength_based * actor.ranks_lost[STRENGTH]
        if fight.has_rules:
            custom_rules.note_hit(fight, hit_degrees(grade), fight.words.attack_die * (1 - repeating))
            own = effect.rank - exposure.ranks_lost
            if not (fight.has_field | fight.has_powers and attack == fight.impact):
                ranks = custom_rules.ruled(fight, actor, custom.RANK, own + ranks, effect.number) - own
        blow.rank = rank_felt(
            rules, target.profile, effect, exposure, softening(target), ranks, dodged, critical
        )
        if blow.rank == STOPPED:
            tell(fight, events.UNHARMED, target, actor, effect.number, -1 - exposure.immune)
            continue
        blow.threatens, blow.dc = 1, resistance_dc(rules, effect.kind == DAMAGE, blow.rank, raised, critical)
        blow.bonus = defense(fight, target, effect.resisted_by, guard) + exposure.protection + modifier
        blow.bonus -= bruise_penalty(rules, effect.kind == DAMAGE, target.bruises)
        if blow.unchecked:
            blow.settled, blow.failure = not target.profile.ruled & custom.OF_HARM, 1
            tell(fight, events.NO_CHECK, target, actor, 0, 0)
        else:
            blow.bonus = custom_rules.ruled(fight, target, custom.RESISTANCE, blow.bonus, effect.number)


@inlined
def conclude(
    fight: Fight, actor: Fighter, target: Fighter, harmed: int, lasting: int, was_staggered: int
) -> None:
    """What follows once all the effects of a hit are suffered."""
    if lasting | target.incapacitated:
        update(fight, target)
    elif target.staggered > was_staggered:
        policy.note_change(fight, target)
    is_foe = actor.team != target.team
    actor.tally.harms += harmed * is_foe
    actor.tally.foes_dropped += target.out * is_foe


@inlined
def _resist(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, repeating: int, parts: int
) -> None:
    matchup = attack.matchups[target.kind]
    for part in range(parts):
        blow = fight.blows[part]
        if blow.threatens and not blow.settled:
            if blow.unchecked:
                settle_check(fight, target, attack, attack.effects[part].resisted_by, 0, 0)
            else:
                _resistance_check(fight, actor, target, attack, matchup, part, parts)
    harmed, lasting, was_staggered = 0, 0, target.staggered
    for part in range(parts):
        effect, blow = attack.effects[part], fight.blows[part]
        if blow.threatens:
            harmed |= _suffer(fight, actor, target, effect, matchup.exposures[part], blow)
            lasting |= (blow.failure > 0) * (effect.kind != DAMAGE)
    conclude(fight, actor, target, harmed * (1 - repeating), lasting, was_staggered)


@apart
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
    threaten(fight, actor, target, attack, grade, added, dodged, guard, repeating, attack.parts)
    _resist(fight, actor, target, attack, repeating, attack.parts)


@apart
def resist_single(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> None:
    """The one effect that threatens, in `fight.blows`. This copy is compiled without the loops."""
    _resist(fight, actor, target, attack, 0, 1)


@apart
def land_single(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    attack: Attack,
    grade: int,
    added: int,
    dodged: int,
    guard: int,
) -> None:
    """The same for an attack of one effect, as most are."""
    threaten(fight, actor, target, attack, grade, added, dodged, guard, 0, 1)
    resist_single(fight, actor, target, attack)
