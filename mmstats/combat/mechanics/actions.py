"""The standard actions besides an attack."""

from mmstats.combat import policy
from mmstats.combat.mechanics.afflictions import cure
from mmstats.combat.mechanics.attack_checks import attack_check
from mmstats.combat.mechanics.attacking import declare, touch
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.custom_rules import ruled_for_attack
from mmstats.combat.mechanics.damage import mend
from mmstats.combat.mechanics.grappling import grab, trip
from mmstats.combat.mechanics.hero_points import spend
from mmstats.combat.mechanics.power_actions import apply_power
from mmstats.combat.mechanics.reactions import react
from mmstats.combat.mechanics.skills import contest
from mmstats.combat.mechanics.tasks import work
from mmstats.combat.mechanics.using import switch_array
from mmstats.combat.queries.holds import trip_aim
from mmstats.combat.queries.modifiers import aim_modifier, check_modifier, handicap
from mmstats.combat.queries.wounds import healing_dc
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events, options, statuses
from mmstats.combat.state.choices import ALL_LIMBS, Action
from mmstats.combat.state.codes import (
    DAUNTING,
    FEINTING,
    KEEPING_NERVE,
    ROUND,
    SEEING_THROUGH,
)
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart
from mmstats.combat.state.statuses import NEVER, end_of_next_turn, next_turn, put
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import MISS, attack_grade, hit_degrees
from mmstats.rules.checks import BASE_DC, MAJOR, MINOR, graded_check, help_bonus
from mmstats.rules.conditions import DISABLED, IMPAIRED, VULNERABLE
from mmstats.rules.effects import MINUTE, all_limbs_bonus

_DISABLING = 4
"""The degrees with which demoralizing disables."""


def healing_check(fight: Fight, healer: Fighter, patient: Fighter, bonus: int, dc: int) -> int:
    face = roll(fight)
    degrees = graded_check(fight.rules, face, 1, bonus - dc, False)
    tell_roll(fight, events.HEALING, healer, patient, 0, face, bonus, dc, degrees)
    return int(degrees)


def _heal(fight: Fight, healer: Fighter, patient: Fighter) -> None:
    if healer.profile.gifts.healing_armor:
        switch_array(fight, healer, healer.profile.gifts.healing_armor, 0)
    bonus = healer.profile.healing + check_modifier(fight, healer)
    degrees = healing_check(fight, healer, patient, bonus, healing_dc(patient))
    if degrees < 0:
        statuses.drop_lapsed(fight, patient)
        statuses.add(patient, statuses.HEALING_FAILED, healer, 0, fight.clock + MINUTE * ROUND)
        return
    if not cure(fight, patient):
        mend(fight, patient, degrees, 0)
    was_out = patient.out
    update(fight, patient)
    healer.has_raised |= was_out > patient.out
    policy.note_change(fight, healer)


def _wake(fight: Fight, actor: Fighter, sleeper: Fighter) -> None:
    tell(fight, events.WAKE, actor, sleeper, 0, 0)
    cure(fight, sleeper)
    update(fight, sleeper)


def _recover(fight: Fight, actor: Fighter) -> None:
    actor.has_recovered = 1
    put(actor, statuses.STANCE, actor, MINOR, next_turn(fight))
    tell(fight, events.RECOVER, actor, actor, 0, 0)
    mend(fight, actor, 1, 0)
    policy.note_change(fight, actor)


def _defend(fight: Fight, actor: Fighter) -> None:
    put(actor, statuses.DEFENDING, actor, 0, next_turn(fight))
    tell(fight, events.DEFEND, actor, actor, 0, 0)


def _aid(fight: Fight, actor: Fighter, action: Action) -> None:
    ally, foe, defending = action.ally, action.target, action.kind == options.AID_DEFENSE
    attack, face = actor.profile.attacks[action.slot], roll(fight)
    bonus = attack.bonus + actor.profile.teamwork + aim_modifier(fight, actor, foe) - handicap(actor, attack)
    bonus = ruled_for_attack(fight, actor, custom.ATTACK, bonus, attack)
    given = help_bonus(hit_degrees(attack_grade(fight.rules, face, 1, bonus, 0, 0, 0)))
    tell_roll(fight, events.AID, actor, ally, 2 * foe.place + defending, face, bonus, BASE_DC, given)
    statuses.lift(ally, statuses.AIDED)
    kind = statuses.AIDED_DEFENSE if defending else statuses.AIDED_ATTACK
    put(ally, kind, actor, given, end_of_next_turn(fight, ally)).foe = foe


def _join_team_attack(fight: Fight, actor: Fighter, action: Action) -> None:
    lead = put(action.ally, statuses.LEADS_TEAM, action.ally, 0, NEVER)
    lead.foe, lead.slot = action.target, action.ally_slot
    statuses.add(action.ally, statuses.HELPED, actor, 0, NEVER).slot = action.slot
    tell(fight, events.JOINS_TEAM, actor, action.ally, action.target.place, 0)


def _inspire(fight: Fight, actor: Fighter) -> None:
    rank = actor.profile.inspire
    spend(actor, 1)
    actor.has_inspired = 1
    tell(fight, events.INSPIRE, actor, actor, rank, 0)
    for at in range(actor.team.size):
        ally = actor.team.roster[at]
        if ally != actor and statuses.amount_of(fight, ally, statuses.INSPIRED) <= rank:
            put(ally, statuses.INSPIRED, actor, rank, next_turn(fight))


@apart
def feint(fight: Fight, actor: Fighter, target: Fighter, moving: int) -> None:
    if contest(fight, events.FEINT, actor, target, FEINTING, SEEING_THROUGH, -MAJOR * moving) < 0:
        return
    handed, end = 0, end_of_next_turn(fight, actor)
    while handed < actor.profile.set_up * (actor.profile.repertoire & options.SET_UP != 0):
        ally = policy.takes_opening(fight, actor, target, handed)
        if ally == actor:
            break
        put(ally, statuses.OPENING, actor, VULNERABLE, end).foe = target
        tell(fight, events.SET_UP, actor, ally, 0, 0)
        handed += 1
    if not handed:
        put(actor, statuses.OPENING, actor, VULNERABLE, end).foe = target


def _demoralize(fight: Fight, actor: Fighter, target: Fighter) -> None:
    degrees = contest(fight, events.DEMORALIZE, actor, target, DAUNTING, KEEPING_NERVE, 0)
    if degrees > 0:
        condition = DISABLED if degrees >= _DISABLING else IMPAIRED
        put(target, statuses.DEMORALIZED, actor, condition, end_of_next_turn(fight, actor))


def _grapple(fight: Fight, actor: Fighter, action: Action) -> None:
    target, attack, tripping = action.target, actor.profile.attacks[action.slot], action.kind == options.TRIP
    all_limbs = int(action.manner == ALL_LIMBS)
    aim = trip_aim(actor.profile) if tripping else all_limbs * all_limbs_bonus(actor.profile.extra_limbs)
    tell(fight, events.TRIP if tripping else events.GRAB, actor, target, all_limbs, 0)
    guard = declare(fight, actor, target)
    if attack_check(fight, actor, target, attack, aim, guard, 0) > MISS:
        touch(fight, actor, target, attack)
        if tripping:
            trip(fight, actor, target, action.slot)
        else:
            grab(fight, actor, target, action.slot, guard, all_limbs)


@apart
def apply(fight: Fight, actor: Fighter, action: Action) -> None:
    kind = action.kind
    if kind & options.POWERS:
        apply_power(fight, actor, action)
    elif kind == options.HEAL:
        _heal(fight, actor, action.ally)
    elif kind == options.TASK:
        work(fight, actor)
    elif kind == options.WAKE:
        _wake(fight, actor, action.ally)
    elif kind == options.INSPIRE:
        _inspire(fight, actor)
    elif kind == options.RECOVER:
        _recover(fight, actor)
    elif kind == options.DEFEND:
        _defend(fight, actor)
    elif kind & options.AID:
        _aid(fight, actor, action)
    elif kind == options.TEAM_ATTACK:
        _join_team_attack(fight, actor, action)
    elif kind == options.FEINT:
        feint(fight, actor, action.target, 0)
    elif kind == options.DEMORALIZE:
        _demoralize(fight, actor, action.target)
    else:
        _grapple(fight, actor, action)
    react(fight)
