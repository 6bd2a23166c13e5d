"""Settling a fighter's conditions from all their causes, and what follows: falling, holds and shields."""

from mmstats.combat import policy
from mmstats.combat.mechanics.teams import fall, is_in_reserve, rise
from mmstats.combat.queries.holds import degree_held, is_open_while_holding
from mmstats.combat.queries.modifiers import can_act, cannot_stay_up, is_debilitated
from mmstats.combat.queries.wounds import puts_out
from mmstats.combat.state import events, statuses
from mmstats.combat.state.changes import stir
from mmstats.combat.state.codes import (
    AGILITY,
    AWARENESS,
    DODGE,
    FIGHTING,
    FORTITUDE,
    PARRY,
    STAMINA,
    STRENGTH,
    TOUGHNESS,
    WILL,
)
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.rosters import link_turns
from mmstats.combat.state.statuses import has, lift, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import (
    COLLAPSED,
    CONDITIONS,
    EXHAUSTED,
    HINDERED,
    IMMOBILE,
    LOSES_TURN,
    NO_FREE_ACTIONS,
    OFF_GUARD,
    PRONE,
    STUNNED,
    VULNERABLE,
)
from mmstats.rules.effects import BOUND
from mmstats.rules.traits import ABILITY_COST, LOWEST_ABILITY

_BOUND, _EXHAUSTED = CONDITIONS["bound"], CONDITIONS["exhausted"]
_SLEEP, _WORSE = 1, 2


def _weakness(fight: Fight, fighter: Fighter) -> int:
    """Turn points lost into ranks lost. Returns the conditions of any debilitated ability."""
    ranks, conditions = fighter.ranks_lost, 0
    for trait in range(len(ranks)):
        ranks[trait] = 0
    for index in range(fighter.status_count):
        status = fighter.statuses[index]
        if status.kind == statuses.WEAKENED:
            trait = status.effect.weakens
            ranks[trait] = status.amount
            if trait >= STRENGTH:
                most = max(fighter.profile.traits[trait] - LOWEST_ABILITY + 1, 0)
                ranks[trait] = min(status.amount // ABILITY_COST, most)
                conditions |= fight.odds.debilitated[trait] * is_debilitated(fighter, trait)
    ranks[DODGE] += ranks[AGILITY]
    ranks[PARRY] += ranks[FIGHTING]
    ranks[FORTITUDE] += ranks[STAMINA]
    ranks[TOUGHNESS] += ranks[STAMINA]
    ranks[WILL] += ranks[AWARENESS]
    fighter.is_weakened = has(fighter, statuses.WEAKENED)
    return conditions


def _combine(fight: Fight, fighter: Fighter) -> int:
    """Gather the conditions of every cause. Returns how Afflictions have the fighter out, if they do."""
    stir(fighter, True)
    profile = fighter.profile
    conditions, senses, overcome = profile.innate_conditions, 0, 0
    for index in range(fighter.status_count):
        status = fighter.statuses[index]
        if status.kind == statuses.AFFLICTED:
            overcome |= puts_out(status) * (_SLEEP if status.effect.sleeps else _WORSE)
            senses |= status.conditions * status.effect.one_sense
            conditions |= status.conditions & (
                LOSES_TURN | OFF_GUARD | PRONE if status.effect.one_sense else ~0
            )
    if fighter.is_weakened:
        conditions |= _weakness(fight, fighter)
    if fighter.surprised:
        conditions |= STUNNED | VULNERABLE * (1 - profile.uncanny_dodge)
    conditions |= VULNERABLE * has(fighter, statuses.DISTRACTED)
    if has(fighter, statuses.HELD):
        conditions |= _BOUND if degree_held(fighter) == BOUND else IMMOBILE | VULNERABLE
    if has(fighter, statuses.HOLDING):
        conditions |= HINDERED | VULNERABLE * is_open_while_holding(
            profile, the(fighter, statuses.HOLDING).rank
        )
    fighter.conditions = conditions | PRONE * fighter.prone | _EXHAUSTED * (fighter.fatigue >= EXHAUSTED)
    fighter.senses = senses * (1 - profile.accurate_sense)
    return overcome


@seldom
def release(fight: Fight, holder: Fighter) -> None:
    held = the(holder, statuses.HOLDING).foe
    lift(holder, statuses.HOLDING)
    lift(held, statuses.HELD)
    _combine(fight, holder)
    _combine(fight, held)
    policy.note_change(fight, held)
    tell(fight, events.FREED, held, holder, 0, 0)


def let_go(fight: Fight, fighter: Fighter) -> None:
    """Of one who leaves the fight."""
    if has(fighter, statuses.HOLDING):
        release(fight, fighter)
    if has(fighter, statuses.HELD):
        release(fight, the(fighter, statuses.HELD).source)
    lift(fighter, statuses.LEADS_TEAM | statuses.HELPED)


def update(fight: Fight, fighter: Fighter) -> None:
    """Settle all that follows from a change to a fighter."""
    fighter.involved, sustained = 1, fighter.profile.sustained
    out = _combine(fight, fighter) | _WORSE * (fighter.incapacitated | (fighter.fatigue >= COLLAPSED))
    out |= _WORSE * (is_debilitated(fighter, STAMINA) | is_in_reserve(fight, fighter))
    fighter.team.sleepers += (out == _SLEEP) - fighter.asleep
    fighter.asleep = out == _SLEEP
    if out and not fighter.out:
        fall(fight, fighter)
        tell(fight, events.FALLS, fighter, fighter, 0, 0)
        if has(fighter, statuses.HELD):
            release(fight, the(fighter, statuses.HELD).source)
    elif fighter.out and not out:
        rise(fight, fighter)
        fighter.prone, fighter.unshielded = 1, sustained
        fighter.conditions |= PRONE
        tell(fight, events.RISES, fighter, fighter, 0, 0)
    if has(fighter, statuses.HOLDING) and not can_act(fighter):
        release(fight, fighter)
    if fighter.conditions & NO_FREE_ACTIONS and sustained > fighter.unshielded and not out:
        fighter.unshielded = sustained
        tell(fight, events.SHIELD, fighter, fighter, sustained, 0)
    fight.unsettled |= fight.has_powers and not can_act(fighter)
    if fight.has_field and fighter.stand.at.z > 0:
        fight.falling |= cannot_stay_up(fighter)
    if fighter.bystands and fight.round:  # It now has a turn, in which to recover.
        link_turns(fight)
    policy.note_change(fight, fighter)
