"""Suffering Afflictions and Weaken, and getting over them."""

from mmstats.combat import policy
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.custom_rules import note_hit, ruled
from mmstats.combat.mechanics.hero_points import may_reroll_resistance, reroll_resistance, spend
from mmstats.combat.queries.grades import failure_of
from mmstats.combat.queries.modifiers import check_modifier, defense
from mmstats.combat.queries.wounds import affliction_index, puts_out
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events, statuses
from mmstats.combat.state.changes import stir
from mmstats.combat.state.codes import NOBODY, ROUND
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.profiles import Effect
from mmstats.combat.state.statuses import AFFLICTED, NEVER, WEAKENED, remove
from mmstats.combat.state.whole_fight import Blow, Fight
from mmstats.rules.conditions import COMPELLED, CONTROLLED, ENTRANCED, OFF_GUARD, STUNNED
from mmstats.rules.effects import MINUTE, THIRD_DEGREE, minion_outcome, recheck_dc, weakened_total
from mmstats.rules.resistance import bruise_penalty


def lift_condition(fighter: Fighter, index: int, condition: int) -> None:
    """An Affliction ends with its last condition."""
    fighter.statuses[index].conditions &= ~condition
    if not fighter.statuses[index].conditions:
        remove(fighter, index)


def _set_degree(fight: Fight, target: Fighter, index: int, degree: int) -> None:
    status = target.statuses[index]
    status.amount, status.conditions, status.worsens = degree, status.effect.conditions[degree], 0
    status.end = (fight.round + MINUTE) * ROUND if degree == THIRD_DEGREE and not puts_out(status) else NEVER
    tell(fight, events.AFFLICTED, target, target, status.effect.number, degree)
    if status.conditions & (COMPELLED | CONTROLLED):
        statuses.put(status.source, statuses.CONTROLS, status.source, 0, NEVER)
        status.source.has_raised, fight.unsettled = 1, 1  # It stands out as a target, as a healer does.
        stir(status.source, True)
        policy.note_change(fight, status.source)
    if status.effect.stuns[degree] and policy.lifts_stun(fight, target, status):
        spend(target, 1)
        tell(fight, events.STUN_LIFTED, target, target, 0, 0)
        lift_condition(target, index, STUNNED)


@apart
def afflict(
    fight: Fight, actor: Fighter, target: Fighter, effect: Effect, rank: int, degree: int, second_chance: int
) -> None:
    index = affliction_index(target, effect)
    if index == NOBODY:
        index = target.status_count
        statuses.add(target, AFFLICTED, actor, degree, NEVER)
    status = target.statuses[index]
    status.source, status.effect, status.rank, status.second_chance = actor, effect, rank, second_chance
    status.dodged = 0
    _set_degree(fight, target, index, degree)


def _weakening(actor: Fighter, target: Fighter, effect: Effect) -> Status:
    """Points lost from one trait add up, whoever took them."""
    for index in range(target.status_count):
        status = target.statuses[index]
        if status.kind == WEAKENED and status.effect.weakens == effect.weakens:
            return status
    return statuses.add(target, WEAKENED, actor, 0, NEVER)


@apart
def weaken(fight: Fight, actor: Fighter, target: Fighter, effect: Effect, blow: Blow) -> None:
    points = minion_outcome(blow.failure > 0, 0, blow.rank) if target.profile.minion else blow.failure
    status = _weakening(actor, target, effect)
    status.source, status.effect = actor, effect
    lost = status.amount = weakened_total(status.amount, points, blow.rank)
    if not lost:  # A Weaken with no rank left.
        remove(target, target.status_count - 1)
    target.is_weakened = 1
    tell(fight, events.WEAKENED, target, target, effect.weakens, lost)


@apart
def break_trance(fight: Fight, target: Fighter) -> None:
    """Being attacked is an obvious threat."""
    for index in range(target.status_count - 1, -1, -1):
        status = target.statuses[index]
        if status.kind == AFFLICTED and status.conditions & ENTRANCED:
            tell(fight, events.WEARS_OFF, target, target, status.effect.number, 1)
            lift_condition(target, index, ENTRANCED)
    update(fight, target)


def cure(fight: Fight, patient: Fighter) -> bool:
    """End every Affliction that has the patient out. Returns whether there was any."""
    cured = False
    for index in range(patient.status_count - 1, -1, -1):
        if puts_out(patient.statuses[index]):
            tell(fight, events.WEARS_OFF, patient, patient, patient.statuses[index].effect.number, 0)
            remove(patient, index)
            cured = True
    return cured


def _next_degree_drops(status: Status) -> bool:
    return bool(status.effect.drops and status.amount + 1 == THIRD_DEGREE)


@inlined
def is_worsening(fighter: Fighter) -> bool:
    for index in range(fighter.status_count):
        if fighter.statuses[index].kind == AFFLICTED and fighter.statuses[index].worsens:
            return True
    return False


def worsen(fight: Fight, fighter: Fighter) -> Fighter:
    """A Progressive Affliction's failed check tells from the fighter's next turn.

    Returns the attacker whose Affliction thereby puts the fighter out, or else the fighter.
    """
    victor = fighter
    for index in range(fighter.status_count - 1, -1, -1):
        status = fighter.statuses[index]
        if status.kind == AFFLICTED and status.worsens:
            tell(fight, events.WORSENS, fighter, fighter, status.effect.number, 0)
            if _next_degree_drops(status):
                victor = status.source
            _set_degree(fight, fighter, index, status.amount + 1)
    return victor


def _shakes_off(fight: Fight, fighter: Fighter, status: Status) -> bool:
    effect = status.effect
    if effect.traps:
        return False
    if effect.instant_recovery or status.amount == THIRD_DEGREE:
        over = effect.instant_recovery != 0 or fight.clock >= status.end
        if over:
            tell(fight, events.WEARS_OFF, fighter, fighter, effect.number, 0)
        return over
    bonus = defense(fight, fighter, effect.overcome_by, fighter.conditions & OFF_GUARD)
    bonus += check_modifier(fight, fighter) - bruise_penalty(fight.rules, 0, fighter.bruises)
    note_hit(fight, 1, 0)
    bonus = ruled(fight, fighter, custom.RESISTANCE, bonus, effect.number)
    face, natural, dc = roll(fight), 1, recheck_dc(status.rank)
    status.worsens = effect.progressive * (status.amount < effect.worst)
    second_chance, knockout = status.second_chance, status.worsens * _next_degree_drops(status)
    while True:
        failure = failure_of(fight, face, natural, bonus - dc)
        tell_roll(fight, events.RECHECK, fighter, fighter, effect.number, face, bonus, dc, failure)
        if failure and second_chance:
            tell(fight, events.SECOND_CHANCE, fighter, fighter, 0, 0)
            face, second_chance = roll(fight), 0
        elif failure and knockout and may_reroll_resistance(fight, fighter, True):
            (face, natural), knockout = reroll_resistance(fight, fighter, status.source), 0
        else:
            return bool(failure == 0)


def struggle(fight: Fight, fighter: Fighter) -> None:
    """The end of a turn: a check against each Affliction, and a point back for each weakened trait."""
    for index in range(fighter.status_count - 1, -1, -1):
        status = fighter.statuses[index]
        status.amount -= status.kind == WEAKENED
        if (status.kind == WEAKENED and not status.amount) or (
            status.kind == AFFLICTED and _shakes_off(fight, fighter, status)
        ):
            remove(fighter, index)
