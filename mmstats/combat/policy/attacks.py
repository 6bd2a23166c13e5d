"""Choosing an attack on a target: the situation is observed, and the best attack for it remembered."""

import numpy as np

from mmstats.combat.policy.best_attack import NEARLY, find_best, within
from mmstats.combat.policy.estimates import would_take_routine
from mmstats.combat.queries.holds import may_crush
from mmstats.combat.queries.modifiers import (
    aim_modifier,
    check_modifier,
    guard_against,
    is_blind,
    is_debilitated,
    softening,
)
from mmstats.combat.queries.wounds import worst_degree
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import Choice, Situation
from mmstats.combat.state.codes import ADAPTIVE, CLOSE, FIGHTING, RANGED
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.statuses import has, the
from mmstats.rules.conditions import DEFENSELESS, PRONE, VULNERABLE

MOST_BRUISES, _CROWD = 31, 7
"""More bruises or foes than these change no choice."""
_SCATTER = np.uint64(0x2545F4914F6CDD1D)


@inlined
def _observe(fight: Fight, actor: Fighter, target: Fighter, adaptive: bool) -> None:
    """One who does not adapt sees only what would make an attack pointless."""
    seen, profile, foes = fight.situation, actor.profile, target.team
    seen.crowd = min(foes.standing, profile.widest_area, _CROWD)
    seen.minions = min(foes.minions_standing, _CROWD) * target.profile.minion
    seen.blind, seen.unskilled = is_blind(actor), is_debilitated(actor, FIGHTING)
    seen.held, seen.weakened, seen.crushing = has(target, statuses.HELD), target.is_weakened, 0
    if may_crush(fight, actor, target) and profile.repertoire & options.CRUSH:
        seen.crushing = 1 + the(actor, statuses.HOLDING).slot
    seen.afflicted = worst_degree(target) if has(target, statuses.AFFLICTED) else 0
    seen.aim = seen.guard = seen.prone = seen.bruises = seen.staggered = seen.softened = seen.resolve = 0
    seen.exposure = 1
    if adaptive:
        guard = guard_against(fight, target, actor)
        seen.aim = within(aim_modifier(fight, actor, target), -8, 7)
        seen.resolve = within(check_modifier(fight, target), -8, 7)
        seen.guard = DEFENSELESS if guard & DEFENSELESS else guard
        seen.prone, seen.staggered = target.conditions & PRONE != 0, target.staggered
        seen.bruises, seen.softened = min(target.bruises, MOST_BRUISES), within(softening(target), 0, 31)
        if profile.attacking == ADAPTIVE and (profile.all_out_attack or profile.defensive_attack):
            usual = profile.outlook.pressure[CLOSE] + profile.outlook.pressure[RANGED] + NEARLY
            seen.exposure = min(round((actor.pressure[CLOSE] + actor.pressure[RANGED]) / usual), 3)


@inlined
def _key(seen: Situation) -> int:
    """The whole situation as one number, so that a choice depends on nothing else. 43 bits of 63 are used."""
    key = seen.aim + 8 | seen.resolve + 8 << 4 | seen.bruises << 8 | seen.softened << 13
    key |= seen.crowd << 18 | seen.minions << 21 | seen.exposure << 24 | seen.crushing << 27
    key |= seen.afflicted << 33 | (seen.guard == VULNERABLE) << 35 | (seen.guard == DEFENSELESS) << 36
    key |= seen.prone << 37 | seen.blind << 38 | seen.unskilled << 39
    return key | seen.staggered << 40 | seen.weakened << 41 | seen.held << 42


def _best_attack(fight: Fight, actor: Fighter, target: Fighter, adaptive: bool) -> Choice:
    _observe(fight, actor, target, adaptive)
    situation, pair = _key(fight.situation), 1 + actor.kind * fight.kinds + target.kind
    scattered = (np.uint64(pair) * _SCATTER + np.uint64(situation)) * _SCATTER >> np.uint64(44)
    choice = fight.memo[int(np.int64(scattered)) & len(fight.memo) - 1]
    if choice.situation != situation or choice.pair != pair:
        choice.situation, choice.pair, fight.situation.turn_worth = situation, pair, fight.turn_worth
        find_best(fight, fight.situation, actor.profile, target.profile, choice)
    return choice


@inlined
def plan_attack(fight: Fight, actor: Fighter, target: Fighter) -> Choice:
    adaptive = actor.profile.attacking == ADAPTIVE
    choice = _best_attack(fight, actor, target, adaptive)
    if choice.worth == 0 and not adaptive:
        # Nothing works on a fresh target, but this one may have been worn down.
        choice = _best_attack(fight, actor, target, True)
    fight.choice = choice
    return choice


@inlined
def takes_routine(actor: Fighter, target: Fighter, guard: int, lead: int) -> bool:
    """For an attack that was planned as a routine check: whether it still hits."""
    return would_take_routine(actor.profile, target.profile, guard, lead)
