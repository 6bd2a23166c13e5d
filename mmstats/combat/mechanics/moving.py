"""Moving on a field."""

import math

from mmstats.combat.queries.ground import between, keep_in_room, length, pace, set_spot, set_toward, takes_air
from mmstats.combat.state import events
from mmstats.combat.state.events import tell_roll
from mmstats.combat.state.field import HAIR, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight


@inlined
def tell_spot(
    fight: Fight, kind: int, who: Fighter, other: Fighter, detail: int, spot: Spot, result: int
) -> None:
    """In tenths of a foot."""
    if fight.telling:
        x, y, z = round(10 * spot.x), round(10 * spot.y), round(10 * spot.z)
        tell_roll(fight, kind, who, other, detail, x, y, z, result)


def move_to(fight: Fight, mover: Fighter, spot: Spot, why: int, other: Fighter) -> float:
    """Returns how far it went. `other` is whom it moves for."""
    at = mover.stand.at
    feet = between(at, spot)
    if feet > HAIR:
        set_spot(at, spot.x, spot.y, spot.z * (spot.z > HAIR))
        tell_spot(fight, events.MOVES, mover, other, why, at, round(feet))
        fight.futile = 0
    return feet


def move_toward(
    fight: Fight, mover: Fighter, spot: Spot, within: float, moves: float, why: int, other: Fighter
) -> float:
    """Until it is within so many feet, on the level if that will do. Returns the moves that it took."""
    at, goal, in_air = mover.stand.at, fight.step, takes_air(mover, spot, within)
    step, rise = pace(mover, in_air), spot.z - at.z
    if step == 0 or between(at, spot) <= within + HAIR:
        return 0.0
    flat = length(spot.x - at.x, spot.y - at.y, 0.0) - math.sqrt(max(within * within - rise * rise, 0.0))
    if in_air and (abs(rise) > within or flat > moves * step):
        set_toward(goal, at, spot, min(between(at, spot) - within, moves * step))
    else:
        set_spot(goal, spot.x, spot.y, at.z)
        set_toward(goal, at, goal, min(flat, moves * step))
    keep_in_room(fight, goal)
    return move_to(fight, mover, goal, why, other) / step
