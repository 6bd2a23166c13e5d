"""The attack check, and the Dodge against an area."""

from mmstats.combat import policy
from mmstats.combat.mechanics.custom_rules import foreseen, note_hit, ruled, ruled_for_attack
from mmstats.combat.mechanics.hero_points import pay_for_reroll, reroll
from mmstats.combat.queries.exposures import matchup_of, may_take_routine, obstruction
from mmstats.combat.queries.grades import failure_of, grade_of
from mmstats.combat.queries.ground import gap, penalty_at
from mmstats.combat.queries.hero_points import rerolls_left
from mmstats.combat.queries.modifiers import (
    aim_modifier,
    can_act,
    check_modifier,
    defense,
    handicap,
    is_blind,
)
from mmstats.combat.queries.powers import gloom_for
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events, statuses
from mmstats.combat.state.codes import CLOSE, DODGE, PARRY, RANGED, STRENGTH, UNAIMED
from mmstats.combat.state.dice import roll, roll_again, skip_die
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.profiles import Attack, Matchup
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules import areas
from mmstats.rules.attacks import CRITICAL, MISS
from mmstats.rules.checks import BASE_DC, MINOR
from mmstats.rules.conditions import DEFENSELESS, PRONE
from mmstats.rules.dice import ROUTINE, improved


@inlined
def _defense_class(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, guard: int) -> int:
    """What the attack check must reach."""
    value, defends = defense(fight, target, attack.aimed_at, guard), False
    helped = statuses.has(target, statuses.AIDED_DEFENSE | statuses.DEFENDING)
    if helped and attack.aimed_at <= PARRY and not guard & DEFENSELESS:
        value += statuses.amount_against(fight, target, statuses.AIDED_DEFENSE, actor)
        defends = statuses.holds(fight, target, statuses.DEFENDING) and can_act(target)
        value += defends * (MINOR * target.profile.improved_defense + check_modifier(fight, target))
    value = ruled_for_attack(fight, target, custom.DEFENSE, value, attack)
    if not defends:
        return BASE_DC + value
    face = improved(roll_again(fight))
    tell_roll(fight, events.DEFENSE_ROLL, target, actor, 0, face, value, 0, 0)
    return int(face + value)


@inlined
def crowd_round(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> None:
    own, theirs = actor.stand, target.stand
    if attack.arrives == CLOSE and not (own.engaged == target.place and own.engaged_round == fight.round):
        theirs.crowd, theirs.crowd_round = theirs.crowd * (theirs.crowd_round == fight.round) + 1, fight.round
        own.engaged, own.engaged_round = target.place, fight.round


@inlined
def across_field(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> int:
    """The penalty for range. One who attacks from close by takes its place around the target."""
    crowd_round(fight, actor, target, attack)
    return penalty_at(attack, gap(actor, target) - HAIR)


@seldom
def _hampering(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, concealment: int) -> int:
    """What darkness and a created wall take off the check, beyond concealment that it has already."""
    gloom = gloom_for(fight, actor) * (not (attack.precise or is_blind(actor)))
    covered = attack.arrives == RANGED and not attack.ignores_cover and statuses.has(target, statuses.COVERED)
    return max(gloom - concealment, 0) + MINOR * covered


@seldom
def _with_deflect(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, dc: int) -> int:
    """A poor roll leaves the target no worse off than it was."""
    fight.turn.deflector = 0
    if (
        attack.aimed_at > PARRY
        or fight.turn.reflecting
        or not statuses.holds(fight, target, statuses.DEFLECTED)
    ):
        return dc
    status = statuses.the(target, statuses.DEFLECTED)
    if not can_act(status.source):
        return dc
    face, bonus = improved(roll_again(fight)), status.amount + check_modifier(fight, status.source)
    tell_roll(fight, events.DEFLECT_ROLL, status.source, actor, 0, face, bonus, 0, 0)
    fight.turn.deflector = status.source.place + 1
    return max(int(face + bonus), dc)


@seldom
def _jinxed(fight: Fight, actor: Fighter, target: Fighter, face: int) -> int:
    """Luck Control, with a reroll to spare, has a foe's critical rolled again. The worse die, or 0."""
    own = target.profile.gifts.luck_control and can_act(target) and rerolls_left(fight, target) >= 2
    jinx = target if own else policy.benefactor(fight, target, 2)
    able = jinx.profile.gifts.luck_control and can_act(jinx)
    if not (able and (own or jinx != target)) or actor.team == jinx.team:
        return 0
    tell(fight, events.JINX, jinx, actor, 0, 0)
    pay_for_reroll(fight, jinx)
    return min(face, roll(fight))


@inlined
def _graded(
    fight: Fight, attack: Attack, matchup: Matchup, face: int, natural: int, lead: int, sure_critical: int
) -> int:
    keen = attack.improved_critical
    return grade_of(fight, face, natural, lead, keen, sure_critical, matchup.may_critical)


def attack_check(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, modifier: int, guard: int, routine: int
) -> int:
    """The grade of an attack check; 1 for an attack that needs none."""
    if attack.arrives == UNAIMED:
        tell(fight, events.UNAIMED_ATTACK, actor, target, attack.number, 0)
        return 1
    matchup = matchup_of(actor.profile, attack, target.profile)
    bonus = attack.bonus + modifier + aim_modifier(fight, actor, target) - handicap(actor, attack)
    bonus += obstruction(attack, matchup, target.profile, is_blind(actor), target.conditions & PRONE != 0)
    if fight.has_field and not fight.words.rehearsing:
        bonus -= across_field(fight, actor, target, attack)
    if fight.has_powers:
        bonus -= _hampering(fight, actor, target, attack, matchup.concealment)
    bonus = ruled_for_attack(fight, actor, custom.ATTACK, bonus, attack)
    dc = _defense_class(fight, actor, target, attack, guard)
    if fight.has_powers:
        dc = _with_deflect(fight, actor, target, attack, dc)
    lead, rolled = bonus + BASE_DC - dc, 1
    if routine and may_take_routine(actor.profile, target.profile, guard):
        rolled = 1 - policy.takes_routine(actor, target, guard, lead)
    if not rolled:
        skip_die(fight)
    face, natural = roll(fight) if rolled else ROUTINE, rolled
    if fight.turn.shared_face and rolled:
        face = fight.turn.shared_face = fight.turn.shared_face if fight.turn.shared_face > 0 else face
    sure_critical = rolled * (guard & DEFENSELESS != 0)
    grade = _graded(fight, attack, matchup, face, natural, lead, sure_critical)
    kind = events.ATTACK_CHECK if rolled else events.ROUTINE_ATTACK
    tell_roll(fight, kind, actor, target, attack.number, face, bonus, dc, grade)
    again = 0
    if fight.has_powers and grade >= CRITICAL and not sure_critical:
        again = _jinxed(fight, actor, target, face)
    elif grade <= MISS and policy.rerolls_miss(fight, actor, lead):
        again, natural = reroll(fight, actor)
    if again:
        face, grade = again, _graded(fight, attack, matchup, again, natural, lead, sure_critical)
        tell_roll(fight, kind, actor, target, attack.number, face, bonus, dc, grade)
    fight.words.attack_die = face * natural
    return max(grade, MISS)


@apart
def dodge_area(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, added: int, guard: int) -> int:
    rules, evasion, matchup = (
        fight.rules,
        target.profile.evasion * attack.area,
        matchup_of(actor.profile, attack, target.profile),
    )
    dodge = defense(fight, target, DODGE, guard) + check_modifier(fight, target) + matchup.cover
    bonus = areas.dodge_bonus(rules, dodge, evasion, target.bruises)
    lost = matchup.exposures[0].ranks_lost + attack.effects[0].strength_based * actor.ranks_lost[STRENGTH]
    rank, effect = attack.rank + added - lost, attack.effects[0].number
    if fight.has_rules:
        note_hit(fight, 1, 0)
        rank = foreseen(fight, actor, custom.RANK, rank, effect)
        bonus = ruled(fight, target, custom.RESISTANCE, bonus, effect)
    face, dc = roll(fight), areas.dodge_dc(rank)
    succeeded = failure_of(fight, face, 1, bonus - dc) == 0
    result = areas.dodge_result(rules, succeeded, evasion, attack.dodge_negates)
    tell_roll(fight, events.AREA_DODGE, target, actor, 0, face, bonus, dc, result)
    return int(result)
