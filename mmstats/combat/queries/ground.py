"""Distance on a field: how far a fighter can get, and what that does to its attacks."""

import math

from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.state import statuses
from mmstats.combat.state.codes import CLOSE, NOBODY, RANGED
from mmstats.combat.state.field import HAIR, UNREACHED, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.powers import OFF_FLIGHT
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import HINDERED, IMMOBILE, PRONE
from mmstats.rules.field import CHARGE, CROWD, range_penalty


@inlined
def length(x: float, y: float, z: float) -> float:
    return math.sqrt(x * x + y * y + z * z)


@inlined
def between(one: Spot, other: Spot) -> float:
    return length(one.x - other.x, one.y - other.y, one.z - other.z)


@inlined
def gap(one: Fighter, other: Fighter) -> float:
    return between(one.stand.at, other.stand.at)


@inlined
def set_spot(spot: Spot, x: float, y: float, z: float) -> None:
    spot.x, spot.y, spot.z = x, y, z


@inlined
def set_toward(spot: Spot, start: Spot, end: Spot, feet: float) -> None:
    """So many feet from the start along the line to the end; backwards if negative."""
    share = feet / max(between(start, end), 1e-9)
    x, y = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
    set_spot(spot, x, y, start.z + share * (end.z - start.z))


@inlined
def keep_in_room(fight: Fight, spot: Spot) -> None:
    share = min(fight.room / max(length(spot.x, spot.y, 0.0), 1e-9), 1.0)
    set_spot(spot, spot.x * share, spot.y * share, min(max(spot.z, 0.0), fight.ceiling))


@inlined
def is_hindered(fighter: Fighter) -> int:
    return 1 * (fighter.conditions & (HINDERED | PRONE) | fighter.staggered | fighter.fatigue != 0)


@inlined
def can_move(fighter: Fighter) -> bool:
    """A holder stays with the one whom it holds."""
    return not (fighter.conditions & IMMOBILE or statuses.has(fighter, statuses.HOLDING))


@inlined
def can_fly(fighter: Fighter) -> bool:
    return fighter.profile.flies != 0 and not fighter.powers.off & OFF_FLIGHT


@inlined
def takes_air(fighter: Fighter, spot: Spot, within: float) -> bool:
    return can_fly(fighter) and (fighter.stand.at.z > 0 or spot.z > within)


@inlined
def pace(fighter: Fighter, in_air: bool) -> float:
    """What one move covers."""
    gait, hindered = fighter.profile.gait, is_hindered(fighter)
    return (gait.air[hindered] if in_air else gait.ground[hindered]) * can_move(fighter)


@inlined
def usual_pace(fighter: Fighter) -> float:
    return pace(fighter, fighter.stand.at.z > 0)


@inlined
def jump(fighter: Fighter) -> float:
    return fighter.profile.gait.jump[is_hindered(fighter)] * can_move(fighter)


def nearest(fighter: Fighter, spot: Spot, within: float, moves: int) -> float:
    """How near to a spot so many moves can bring it, less a hair."""
    at = fighter.stand.at
    if takes_air(fighter, spot, within):
        return between(at, spot) - moves * pace(fighter, True) - HAIR
    flat = max(length(at.x - spot.x, at.y - spot.y, 0.0) - moves * pace(fighter, False), 0.0)
    return length(flat, 0.0, spot.z) - HAIR


@inlined
def must_jump(fighter: Fighter, spot: Spot, reach: float) -> bool:
    return spot.z > reach + HAIR and not can_fly(fighter)


@inlined
def is_crowded(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """Whether there is no room for this fighter among those who make close attacks on the foe."""
    theirs, own = foe.stand, actor.stand
    full = theirs.crowd >= CROWD and theirs.crowd_round == fight.round
    return full and not (own.engaged == foe.place and own.engaged_round == fight.round)


@inlined
def penalty_at(attack: Attack, feet: float) -> int:
    span = attack.span
    return int(range_penalty(1 * (feet > span.short), 1 * (feet > span.medium)) * (attack.arrives == RANGED))


def _close_modifier(fight: Fight, actor: Fighter, foe: Fighter, reach: float) -> int:
    spot, moves = foe.stand.at, fight.turn.moves
    if is_crowded(fight, actor, foe):
        return UNREACHED
    if gap(actor, foe) <= reach + HAIR:
        return 0
    if must_jump(actor, spot, reach):
        if nearest(actor, spot, reach, 0) - moves * jump(actor) <= reach:
            return 0
        return -CHARGE if nearest(actor, spot, reach, moves) - jump(actor) <= reach else UNREACHED
    if nearest(actor, spot, reach, moves) <= reach:
        return 0
    return -CHARGE if nearest(actor, spot, reach, moves + 1) <= reach else UNREACHED


def modifier_for(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> int:
    """What distance does to an attack on one target, with the move that is left; or UNREACHED."""
    span = attack.span
    if attack.arrives == CLOSE:
        return _close_modifier(fight, actor, foe, span.short)
    feet = nearest(actor, foe.stand.at, span.short, fight.turn.moves)
    return UNREACHED if feet > span.long else -penalty_at(attack, feet)


def is_within_a_move(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> bool:
    """For what cannot end a charge: a grab, a trip, Aid or a team attack."""
    modifier = modifier_for(fight, actor, foe, attack)
    return modifier == 0 if attack.arrives == CLOSE else modifier != UNREACHED


def can_touch(actor: Fighter, spot: Spot, moves: int) -> bool:
    reach = actor.profile.gait.reach
    return nearest(actor, spot, reach, moves) <= reach


def is_attainable(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> bool:
    """Whether enough moves would bring the foe, as it stands, within this attack."""
    farthest, close = attack.span.farthest + HAIR, attack.arrives == CLOSE
    if close and is_crowded(fight, actor, foe):
        return False
    if not can_move(actor):
        return gap(actor, foe) <= farthest
    return can_fly(actor) or foe.stand.at.z <= farthest + jump(actor) * close


def first_attainable(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    """The slot of the first listed attack for which that holds, or NOBODY."""
    profile = actor.profile
    for slot in range(profile.listed_attacks):
        attack = profile.attacks[slot]
        aimable = matchup_of(profile, attack, foe.profile).possible and can_use(actor, attack)
        if aimable and (not fight.has_field or is_attainable(fight, actor, foe, attack)):
            return slot
    return NOBODY


def may_get_at(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """A quick look at whether any attack could reach the foe in this turn."""
    gait = actor.profile.gait
    feet = nearest(actor, foe.stand.at, gait.farthest, fight.turn.moves + 1) - jump(actor)
    return feet <= gait.farthest and (gait.shoots != 0 or not is_crowded(fight, actor, foe))


def is_stranded(fighter: Fighter) -> bool:
    """Whether it would have nobody to attack if it could not move."""
    gait, foes = fighter.profile.gait, fighter.team.foes
    if gait.shoots:
        return False
    for at in range(foes.standing):  # noqa: SIM110, the kernel has no generators.
        if gap(fighter, foes.roster[at]) <= gait.farthest + HAIR:
            return False
    return True
