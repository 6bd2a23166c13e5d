"""Placing an area on a field. A bounded number of places is tried, so the work grows with the crowd."""

import math

from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import (
    between,
    gap,
    keep_in_room,
    length,
    pace,
    set_spot,
    set_toward,
    takes_air,
)
from mmstats.combat.queries.shapes import is_exposed, is_inside, is_meant
from mmstats.combat.state.codes import HEROES
from mmstats.combat.state.field import CONE, HAIR, LINE, Placement, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.whole_fight import Fight

_PARTNERS, _ANCHORS = 8, 4
"""How many other foes are paired with the one that must be caught, and how many are tried as that one."""
_FRIEND, _BYSTANDER = 1.5, 3.0
"""What harm to each counts for, beside the same harm to a foe."""
_ITSELF = 1000.0
"""More than all the foes there could be: an area catches its user only where no other place was found."""


def _care_for(actor: Fighter, attack: Attack, other: Fighter) -> float:
    if attack.parts == 1 and matchup_of(actor.profile, attack, other.profile).exposures[0].immune:
        return 0.0
    return _BYSTANDER * (actor.profile.side == HEROES) if other.bystands else _FRIEND


def _harms_itself(actor: Fighter, attack: Attack) -> bool:
    return is_exposed(actor, attack, actor) and _care_for(actor, attack, actor) > 0


def _gather(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter) -> None:
    """List in `fight.nearby` whoever one area could catch with the anchor: foes first, and friends last."""
    near, foes, friends, width = fight.nearby, 0, 0, 2 * attack.span.size + HAIR
    for turn in range(fight.size):
        other = fight.order[turn]
        if not is_exposed(actor, attack, other) or gap(anchor, other) > width:
            continue
        if is_meant(actor, other):
            near[foes], foes = other, foes + 1
        elif _care_for(actor, attack, other) > 0:
            friends += 1
            near[fight.size - friends] = other
    fight.foes_near, fight.friends_near = foes, friends


@inlined
def _copy(placement: Placement, best: Placement) -> None:
    origin, direction = placement.origin, placement.direction
    set_spot(best.origin, origin.x, origin.y, origin.z)
    set_spot(best.direction, direction.x, direction.y, direction.z)
    best.foes, best.worth = placement.foes, placement.worth


def _try(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter, aim: Spot, best: Placement) -> bool:
    """With the origin in `fight.tried`, or as near as can be. Returns whether no place could do better."""
    tried, span, at = fight.tried, attack.span, actor.stand.at
    origin, in_air = tried.origin, takes_air(actor, tried.origin, 0.0)
    origin.z = max(origin.z, 0.0) * (in_air or not attack.close)
    if attack.close:
        keep_in_room(fight, origin)
    slack, away = (
        span.long + fight.turn.moves * pace(actor, in_air) * (attack.close or not origin.z),
        between(at, origin),
    )
    if away > slack:
        set_toward(origin, at, origin, slack)
    far = max(between(origin, aim), 1e-9)
    set_spot(tried.direction, (aim.x - origin.x) / far, (aim.y - origin.y) / far, (aim.z - origin.z) / far)
    if not is_inside(span, tried, anchor.stand.at):
        return False
    foes, friends = 0, 0
    for index in range(fight.foes_near):
        foes += is_inside(span, tried, fight.nearby[index].stand.at)
    for index in range(fight.size - fight.friends_near, fight.size):
        friends += is_inside(span, tried, fight.nearby[index].stand.at)
    tried.foes = min(foes, attack.targets)
    tried.worth = tried.foes - friends * (_FRIEND if actor.profile.gait.tactical else 1e-3)
    if friends and _harms_itself(actor, attack) and is_inside(span, tried, at):
        tried.worth -= _ITSELF
    if not best.foes or tried.worth > best.worth:
        _copy(tried, best)
    return not friends and tried.foes == min(fight.foes_near, attack.targets)


def _set_middle(fight: Fight, first: int, end: int, middle: Spot) -> None:
    x, y, z = 0.0, 0.0, 0.0
    for index in range(first, end):
        at = fight.nearby[index].stand.at
        x, y, z = x + at.x, y + at.y, z + at.z
    count = max(end - first, 1)
    set_spot(middle, x / count, y / count, z / count)


@inlined
def _try_at(
    fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter, spot: Spot, best: Placement
) -> bool:
    set_spot(fight.tried.origin, spot.x, spot.y, spot.z)
    return _try(fight, actor, attack, anchor, fight.middle, best)


def _try_round(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter, best: Placement) -> None:
    """On the foes' middle; with the anchor at the edge, away from friends; and between it and each other."""
    at, origin, radius, spot = anchor.stand.at, fight.tried.origin, attack.span.size, fight.goal
    if attack.close and _try_at(fight, actor, attack, anchor, actor.stand.at, best):
        return
    if _try_at(fight, actor, attack, anchor, fight.middle, best) or _try_at(
        fight, actor, attack, anchor, at, best
    ):
        return
    for each in range(min(fight.friends_near, 3) + (fight.friends_near > 1)):
        first = fight.size - (each or fight.friends_near)  # All the friends, and then each of a few.
        _set_middle(fight, first, first + 1 if each else fight.size, spot)
        spot.z = at.z
        set_toward(origin, at, spot, -radius)
        if _try(fight, actor, attack, anchor, at, best):
            return
    if between(at, actor.stand.at) <= 2 * radius and _harms_itself(actor, attack):
        set_toward(origin, at, actor.stand.at, -radius)
        if _try(fight, actor, attack, anchor, at, best):
            return
    for index in range(min(fight.foes_near, _PARTNERS)):
        other = fight.nearby[index].stand.at
        apart, flat = between(at, other), length(other.x - at.x, other.y - at.y, 0.0)
        aside = math.sqrt(max(radius * radius - apart * apart / 4, 0.0)) / max(flat, 1e-9)
        for way in range(-1, 2 if flat > HAIR else -1):
            x, y = way * aside * (at.y - other.y), way * aside * (other.x - at.x)
            set_spot(origin, (at.x + other.x) / 2 + x, (at.y + other.y) / 2 + y, (at.z + other.z) / 2)
            if _try(fight, actor, attack, anchor, at, best):
                return


def _try_pointed(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter, best: Placement) -> None:
    """From where it stands, from a length away, and from beside the anchor; and then along two foes."""
    at, origin, aim, size = anchor.stand.at, fight.tried.origin, fight.goal, attack.span.size
    partners = min(fight.foes_near, _PARTNERS // 2) * (fight.foes_near > 1)
    for start in range(3):
        feet = gap(actor, anchor) if not start else 0.85 * size if start == 1 else 1.0
        for index in range(-2, partners):
            other = fight.middle if index == -2 else at if index == -1 else fight.nearby[index].stand.at
            set_toward(aim, at, other, between(at, other) * (0.5 if index >= 0 else 1.0))
            set_toward(origin, at, actor.stand.at, feet)
            if _try(fight, actor, attack, anchor, aim, best):
                return
    for index in range(min(fight.foes_near, _PARTNERS)):
        other = fight.nearby[index].stand.at
        set_toward(origin, at, other, -1.0)
        if _try(fight, actor, attack, anchor, other, best):
            return


def _try_around(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter, best: Placement) -> None:
    if gap(actor, anchor) > attack.span.farthest + fight.turn.moves * pace(actor, False) + HAIR:
        return
    _gather(fight, actor, attack, anchor)
    _set_middle(fight, 0, fight.foes_near, fight.middle)
    if attack.span.shape == CONE or attack.span.shape == LINE:
        _try_pointed(fight, actor, attack, anchor, best)
    else:
        _try_round(fight, actor, attack, anchor, best)


def _price_friends(fight: Fight, actor: Fighter, attack: Attack, best: Placement) -> None:
    for index in range(fight.size - fight.friends_near, fight.size):
        friend = fight.nearby[index]
        if is_inside(attack.span, best, friend.stand.at):
            pair = pair_of(fight, actor.profile, friend.profile)
            worth = max(friend.outlook.fresh, 1.0) if actor.profile.has_choices else 1.0
            best.cost += _care_for(actor, attack, friend) * max(pair.area * worth, pair.hinders / 4)


def place_around(fight: Fight, actor: Fighter, attack: Attack, anchor: Fighter) -> bool:
    """Returns whether it can catch this one."""
    best = fight.placements[attack.slot]
    best.foes, best.cost = 0, 0.0
    _try_around(fight, actor, attack, anchor, best)
    return best.foes > 0


def place_area(fight: Fight, actor: Fighter, slot: int) -> None:
    """So that it catches the first target in view that it can. One who goes straight wants only the most."""
    attack, best, tactical = actor.profile.attacks[slot], fight.placements[slot], actor.profile.gait.tactical
    best.foes, best.cost = 0, 0.0
    for view in range(fight.target_count):
        if not best.foes:
            _try_around(fight, actor, attack, fight.views[view].foe, best)
    if tactical and best.foes:
        _price_friends(fight, actor, attack, best)
    if tactical or fight.urgency:
        return
    foes, tries = actor.team.foes, _ANCHORS
    for turn in range(fight.size):
        other = fight.order[turn]
        if not tries or best.foes >= min(foes.standing, attack.targets):
            break
        if (
            other.team == foes
            and not other.out
            and not (best.foes and is_inside(attack.span, best, other.stand.at))
        ):
            tries -= 1
            _try_around(fight, actor, attack, other, best)
