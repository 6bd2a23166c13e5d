"""What Afflictions, Weaken and holds are expected to do to a target."""

from mmstats.combat.queries.modifiers import guarded
from mmstats.combat.queries.wounds import degree_reached
from mmstats.combat.state.choices import CRUSHING, Situation
from mmstats.combat.state.codes import (
    AGILITY,
    BALANCE,
    BREAKING,
    DEXTERITY,
    DODGE,
    FIGHTING,
    PARRY,
    STAMINA,
    STRENGTH,
    TOUGHNESS,
)
from mmstats.combat.state.odds import row
from mmstats.combat.state.powers import OFF_SUMMONS
from mmstats.combat.state.profiles import Attack, Effect, Estimate, Profile
from mmstats.combat.state.weights import Weights
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MAJOR
from mmstats.rules.conditions import (
    COMPELLED,
    CONDITIONS,
    CONTROLLED,
    DEFENSELESS,
    ENTRANCED,
    HINDERED,
    IMMOBILE,
    LOSES_TURN,
    NO_FREE_ACTIONS,
    OFF_GUARD,
    PRONE,
    UNAWARE,
    VULNERABLE,
    check_penalty,
)
from mmstats.rules.effects import THIRD_DEGREE, degree_imposed, grab_dc, recheck_dc
from mmstats.rules.resistance import resistance_dc
from mmstats.rules.traits import ABILITY_COST, LOWEST_ABILITY

_BOUND = CONDITIONS["bound"]
_TURNED = 0.5
"""What a turn spent attacking its own side is worth, beyond the turn that it loses."""
_TRIFLE = 1e-3
"""In turns: what is given to an effect that changes nothing but is an effect, so that it beats none."""


def turn_lost(weights: Weights, conditions: int) -> float:
    """The share of a turn that these conditions cost."""
    if conditions & LOSES_TURN:
        return 1.0
    points = (
        check_penalty(conditions)
        + MAJOR * (conditions & UNAWARE != 0)
        + MAJOR * (conditions & PRONE != 0) / 2
    )
    return float(min(weights.aim_point * points, 0.8))


def _ground_lost(conditions: int) -> float:
    """The share of a turn that these conditions cost one who has yet to reach a foe."""
    return 1.0 if conditions & IMMOBILE else 0.3 * (conditions & HINDERED != 0)


def defense_lost(target: Profile, conditions: int) -> float:
    """The mean for Dodge and Parry."""
    dodge, parry, guard = target.traits[DODGE], target.traits[PARRY], conditions & OFF_GUARD
    return (dodge + parry - guarded(target, DODGE, dodge, guard) - guarded(target, PARRY, parry, guard)) / 2


def opened(weights: Weights, target: Profile, conditions: int) -> float:
    """How much more an attack check does against these conditions."""
    guard = conditions & OFF_GUARD
    if not guard:
        return 0.0
    gain = min(weights.aim_point * defense_lost(target, guard), 0.9)
    harder = weights.dc_point * (target.defensive_roll + MAJOR * (guard & DEFENSELESS != 0))
    return (1 + gain) * (1 + harder) - 1


def _softened(weights: Weights, target: Profile, conditions: int) -> float:
    return float(
        weights.dc_point
        * (check_penalty(conditions) + target.sustained * (conditions & NO_FREE_ACTIONS != 0))
    )


def add_conditions(
    seen: Situation,
    weights: Weights,
    target: Profile,
    conditions: int,
    turns: float,
    chance: float,
    total: Estimate,
) -> None:
    """For those that the target does not have already."""
    had, has = seen.conditions, seen.conditions | conditions
    if conditions & LOSES_TURN == ENTRANCED:  # The next attack on the target ends it.
        turns, chance = min(turns, 1.0), chance * weights.trance
    total.hinders += chance * (
        turns * (turn_lost(weights, has) - turn_lost(weights, had)) + _TRIFLE * (has != had)
    )
    if seen.stranded:
        total.hinders += (
            chance * turns * (_ground_lost(has) - _ground_lost(had)) * (1 - turn_lost(weights, has))
        )
    total.opens += chance * (opened(weights, target, has) - opened(weights, target, had))
    total.softens += chance * (_softened(weights, target, has) - _softened(weights, target, had))


def add_affliction(
    fight: Fight,
    seen: Situation,
    weights: Weights,
    target: Profile,
    effect: Effect,
    lead: int,
    rank: int,
    chance: float,
    total: Estimate,
) -> None:
    fails, current = fight.odds.fails[row(lead)], min(seen.afflicted, effect.worst - effect.drops)
    stays = fight.odds.fails[row(target.traits[effect.overcome_by] - recheck_dc(rank))][1]
    if effect.traps:
        stays = (
            1 - fight.odds.fails[row(rank - resistance_dc(fight.rules, 1, target.traits[BREAKING], 0, 0))][2]
        )
    stays *= 1 - effect.instant_recovery
    turns = min(1 / (1.001 - stays), weights.longest)
    final = weights.outright * (weights.woken if effect.sleeps and seen.wakeable else 1.0)
    saved = weights.burnt_reroll * 2 / (1 + seen.rerolls) if seen.rerolls else 1.0
    if degree_imposed(THIRD_DEGREE - effect.drops, effect.empty):  # Some condition leaves the target in.
        total.lasting = max(total.lasting, turns - 1)
    for failure in range(1, THIRD_DEGREE + 1):
        often = chance * (fails[failure] - fails[failure + 1] * (failure < THIRD_DEGREE))
        degree = degree_reached(effect, target.minion, current, failure)
        if degree == THIRD_DEGREE and effect.drops:
            # A reroll shows 11 or more, so it fails too only where over half of all rolls do.
            turned = 1 + _TURNED * (effect.conditions[degree] & CONTROLLED != 0)
            total.drops += often * final * turned * max(saved, 2 * fails[failure] - 1)
        elif degree > current:
            conditions, stuck = (
                effect.conditions[degree],
                degree == THIRD_DEGREE and not effect.instant_recovery,
            )
            idle = effect.traps + _TURNED * (conditions & ~seen.conditions & COMPELLED != 0)
            total.hinders += often * turns * idle * (1 - turn_lost(weights, seen.conditions))
            if effect.one_sense:
                felt = turn_lost(weights, conditions | seen.conditions) - turn_lost(weights, seen.conditions)
                felt = felt * (1 - target.accurate_sense) * (weights.longest if stuck else turns)
                total.hinders += often * (felt + _TRIFLE)
            else:
                add_conditions(
                    seen, weights, target, conditions, weights.longest if stuck else turns, often, total
                )
            nearer = weights.cumulative * effect.cumulative * stays * (degree - current) / 5
            nearer += weights.progressive * effect.progressive * (stays if degree == 2 else stays * stays)
            total.drops += often * effect.drops * final * saved * min(nearer, 0.9)
            total.hinders += often * _TRIFLE


def add_weaken(
    fight: Fight,
    seen: Situation,
    weights: Weights,
    target: Profile,
    effect: Effect,
    lead: int,
    rank: int,
    chance: float,
    total: Estimate,
) -> None:
    room, fails, trait = rank - seen.weakened, fight.odds.fails[row(lead)][1], effect.weakens
    if room <= 0 or fails == 0:
        return
    points = 1.0 * room if target.minion else min(fight.odds.points[row(lead)] / fails, room)
    chance *= fails * weights.weaken
    lasting = min(seen.weakened + points / 2, weights.longest)  # A point comes back each round.
    total.lasting, ranks = (
        max(total.lasting, lasting - 0.5),
        points / (ABILITY_COST if trait >= STRENGTH else 1),
    )
    total.hinders += chance * _TRIFLE
    if trait in (TOUGHNESS, STAMINA):
        total.softens += chance * ranks * weights.dc_point
    if trait <= PARRY or trait in (AGILITY, FIGHTING):
        total.opens += chance * ranks * weights.aim_point / 2
    if trait in (STRENGTH, DEXTERITY, FIGHTING):
        total.hinders += chance * ranks * weights.aim_point * lasting / 2
    needed = ABILITY_COST * (target.traits[trait] - LOWEST_ABILITY + 1)
    if trait >= STRENGTH and seen.weakened < needed <= rank:
        nearer = chance * min(points / (needed - seen.weakened), 1.0)
        if trait == STAMINA:
            total.drops += nearer * weights.outright
        else:
            total.hinders += nearer * turn_lost(weights, fight.odds.debilitated[trait])


def add_nullify(
    fight: Fight,
    seen: Situation,
    weights: Weights,
    target: Profile,
    attack: Attack,
    chance: float,
    total: Estimate,
) -> None:
    """What is turned off is back on the target's next turn, unless the attacker concentrates."""
    victim = attack.modifiers.victims[target.kind]
    if seen.manner != CRUSHING:
        chance *= fight.odds.opposed[row(attack.rank - victim.opposing)]
    armor = victim.armor if seen.manner == CRUSHING else max(victim.armor - seen.softened, 0)
    total.softens += chance * armor * weights.dc_point
    others = 0.8 * (victim.off & OFF_SUMMONS != 0) + 0.1 * (victim.off != 0) + _TRIFLE * (armor > 0)
    total.hinders += chance * (victim.lost * attack.modifiers.concentration + others)


def add_hold(
    fight: Fight,
    seen: Situation,
    weights: Weights,
    target: Profile,
    attack: Attack,
    chance: float,
    total: Estimate,
) -> None:
    """A grab that hits with this chance. One who is immobile is taken to be held already."""
    fails = fight.odds.fails[row(max(target.traits[DODGE], target.brawn) - grab_dc(attack.rank))]
    binds = fails[1] if target.minion else fails[2]
    stays = fight.odds.fails[row(target.skills[BALANCE].bonus - grab_dc(attack.rank))][1]
    total.lasting = min(stays / (1.001 - stays), weights.longest - 1)
    if not seen.conditions & IMMOBILE:
        add_conditions(
            seen, weights, target, IMMOBILE | VULNERABLE, total.lasting, chance * (fails[1] - binds), total
        )
        add_conditions(seen, weights, target, _BOUND, total.lasting, chance * binds, total)
