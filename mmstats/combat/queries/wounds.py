"""What failing a check would do to a fighter, and what it would take to heal it."""

from mmstats.combat.state import statuses
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import Odds
from mmstats.combat.state.profiles import Effect
from mmstats.rules.checks import BASE_DC
from mmstats.rules.effects import (
    INCAPACITATED,
    THIRD_DEGREE,
    affliction_degree,
    damage_outcome,
    degree_imposed,
    minion_outcome,
    recheck_dc,
)


@inlined
def damage_result(odds: Odds, minion: int, staggered: int, failure: int) -> int:
    if minion:
        return int(minion_outcome(failure > 0, 0, INCAPACITATED))
    return int(damage_outcome(odds.damage_outcomes[min(failure, odds.steps)], staggered))


@inlined
def bruises_taken(odds: Odds, minion: int, failure: int) -> int:
    return odds.damage_bruises[min(failure, odds.steps)] * (1 - minion)


def affliction_index(target: Fighter, effect: Effect) -> int:
    for index in range(target.status_count):
        status = target.statuses[index]
        if status.kind == statuses.AFFLICTED and status.effect.identity == effect.identity:
            return index
    return NOBODY


@inlined
def degree_reached(effect: Effect, minion: int, current: int, failure: int) -> int:
    if minion:
        failure = minion_outcome(failure > 0, 0, effect.worst)
    degree = affliction_degree(current, failure, effect.cumulative, effect.worst)
    return int(degree_imposed(degree, effect.skipped))


def affliction_result(target: Fighter, effect: Effect, failure: int) -> int:
    """The degree that this failure leads to; 0 if that is no worse than the present one."""
    index = affliction_index(target, effect)
    current = 0 if index == NOBODY else target.statuses[index].amount
    degree = degree_reached(effect, target.profile.minion, current, failure)
    return degree * (degree > current)


def is_afflicted(fighter: Fighter) -> bool:
    """Whether any Affliction is at a degree that imposes something."""
    for index in range(fighter.status_count):
        status = fighter.statuses[index]
        if status.kind == statuses.AFFLICTED and degree_imposed(status.amount, status.effect.empty):
            return True
    return False


def points_lost(fighter: Fighter, trait: int) -> int:
    for index in range(fighter.status_count):
        status = fighter.statuses[index]
        if status.kind == statuses.WEAKENED and status.effect.weakens == trait:
            return status.amount
    return 0


def puts_out(status: Status) -> bool:
    return bool(status.kind == statuses.AFFLICTED and status.amount == THIRD_DEGREE and status.effect.drops)


def healing_dc(patient: Fighter) -> int:
    """An Affliction's third degree takes a check against its rank; Damage, a plain one."""
    dc = BASE_DC
    for index in range(patient.status_count):
        if puts_out(patient.statuses[index]):
            dc = max(dc, recheck_dc(patient.statuses[index].rank))
    return dc
