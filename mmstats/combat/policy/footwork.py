"""Where to go with a move that the standard action did not need."""

import math

from mmstats.combat.policy.outlook import draw_sample
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.pursuit import wanted_slot
from mmstats.combat.policy.targets import choose_target
from mmstats.combat.queries.ground import (
    between,
    can_fly,
    gap,
    jump,
    keep_in_room,
    length,
    pace,
    penalty_at,
    set_spot,
    usual_pace,
)
from mmstats.combat.queries.modifiers import can_act
from mmstats.combat.state import field, statuses
from mmstats.combat.state.codes import CLOSE, NOBODY
from mmstats.combat.state.dice import whim
from mmstats.combat.state.field import HAIR, Spot, Threat
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.powers import OFF_FLIGHT
from mmstats.combat.state.whole_fight import SAMPLE, Fight

_CHARGED, _A_POINT = 0.75, 0.1
"""The share of an attack's harm that is left after a charge, and that each point of a penalty takes."""
_WORTH_MOVING = 0.85


def _note_threats(fight: Fight, actor: Fighter, step: float, climbs: bool) -> tuple[float, float]:
    """List the foes whom such a step could thwart. Returns the harm of the rest, and the widest area."""
    count, even = draw_sample(fight, actor.team.foes), 1 / actor.team.standing
    fight.threat_count, fight.areas, certain, widest = 0, 0.0, 0.0, 0.0
    for index in range(count):
        foe = fight.sample[index]
        if foe.fleeing or not can_act(foe):
            continue
        pair, threat = pair_of(fight, foe.profile, actor.profile), fight.threats[fight.threat_count]
        likely = fight.stands_for[index] * (1.0 if foe.has_target and foe.target == actor else even)
        threat.place, threat.close_slot, threat.far_slot = foe.place, pair.close_slot, pair.far_slot
        threat.close, threat.far, threat.area = (
            likely * pair.close_harm,
            likely * pair.far_harm,
            pair.area / 2,
        )
        widest, fight.areas = max(widest, pair.area_width), fight.areas + threat.area
        threat.ground, threat.air = usual_pace(foe), pace(foe, foe.profile.flies != 0)
        beyond, attacks = gap(actor, foe) + step - threat.ground, foe.profile.attacks
        if threat.far >= threat.close:
            is_certain = threat.far == 0 or beyond <= attacks[threat.far_slot].span.near
        else:
            is_certain = not climbs and beyond <= attacks[threat.close_slot].span.farthest
        if is_certain and not statuses.has(foe, statuses.CLOUD):
            certain += max(threat.close, threat.far)
        else:
            fight.threat_count += 1
    return certain, widest


def _note_neighbours(fight: Fight, actor: Fighter, feet: float) -> None:
    count, at = 0, actor.turn_at
    for _ in range(fight.size - 1):
        at = at + 1 if at + 1 < fight.size else 0
        ally = fight.order[at]
        if count < SAMPLE and ally.team == actor.team and not ally.out and gap(actor, ally) <= feet:
            fight.nearby[count], count = ally, count + 1
    fight.friends_near = count


@inlined
def _harm_from(foe: Fighter, threat: Threat, spot: Spot) -> float:
    """What a foe could do in its next turn to someone at this spot."""
    feet, harm = between(foe.stand.at, spot) - HAIR, 0.0
    step = threat.air if spot.z > 0 else threat.ground
    if threat.close > 0:
        attack = foe.profile.attacks[threat.close_slot]
        farthest, strikes = attack.span.farthest, attack.arrives == CLOSE
        if foe.profile.flies or spot.z <= farthest + jump(foe) * strikes:
            harm = 1.0 if feet <= farthest + step else _CHARGED * strikes * (feet <= farthest + 2 * step)
    harm *= threat.close
    if threat.far > 0 and feet - step <= foe.profile.attacks[threat.far_slot].span.farthest:
        harm = max(
            harm, threat.far * (1 - _A_POINT * penalty_at(foe.profile.attacks[threat.far_slot], feet - step))
        )
    return harm


def _danger(fight: Fight, spot: Spot, width: float) -> tuple[float, float]:
    """From being attacked there, and from being caught in an area with others."""
    harm, company = 0.0, 0
    for index in range(fight.threat_count):
        threat = fight.threats[index]
        foe = fight.fighters[threat.place]
        harm += _harm_from(foe, threat, spot)
        if statuses.has(foe, statuses.CLOUD):
            cloud = foe.profile.attacks[statuses.the(foe, statuses.CLOUD).slot]
            harm += 2 * threat.area * (between(foe.stand.cloud, spot) <= cloud.span.size + HAIR)
    for index in range(fight.friends_near):
        company += between(fight.nearby[index].stand.at, spot) <= width + HAIR
    return harm, fight.areas * min(company, 3) / 2


def _set_away(fight: Fight, actor: Fighter, away: Spot, from_allies: bool) -> None:
    """The level direction, one foot long, in which the danger lessens most."""
    at, x, y = actor.stand.at, 0.0, 0.0
    for index in range(fight.friends_near if from_allies else fight.threat_count):
        other = fight.nearby[index] if from_allies else fight.fighters[fight.threats[index].place]
        weight = 1.0 if from_allies else fight.threats[index].close + fight.threats[index].far / 4
        feet = between(other.stand.at, at) + 1
        x, y = (
            x + weight * (at.x - other.stand.at.x) / (feet * feet),
            y + weight * (at.y - other.stand.at.y) / (feet * feet),
        )
    size = max(length(x, y, 0.0), 1e-12)
    set_spot(away, x / size, y / size, 0.0)


def _safest(fight: Fight, actor: Fighter, foe: Fighter, tether: float, feet: float, air_feet: float) -> int:
    """Put in `fight.goal` a clearly safer spot, no further than `tether` from its foe. Returns why, or 0."""
    at, spot, away = actor.stand.at, fight.tried.origin, fight.tried.direction
    climb = max(min(min(actor.profile.gait.perch, 0.8 * tether) - at.z, air_feet), 0.0)
    (certain, width), fight.friends_near = _note_threats(fight, actor, feet, climb + at.z > 0), 0
    if width > 0:
        _note_neighbours(fight, actor, width + feet)
    harm, company = _danger(fight, at, width)
    least, why = _WORTH_MOVING * (certain + harm + company) - certain, 0
    if least <= 0:
        return 0
    feet = min(air_feet - climb if climb > 0 or at.z > 0 else feet, 2 * tether)
    _set_away(fight, actor, away, company > harm)
    hand = (
        2 * whim(fight, 2) - 1
    )  # Left or right first, by lot, so that a mirrored field gives the same odds.
    for way in range(0 if climb > 0 else 1, 6):
        ahead = 0.0 if not way or way > 3 else 1.0 if way == 1 else 0.6
        aside = 0.0 if way < 2 else hand * (1 - 2 * (way & 1)) * (1.0 if way > 3 else 0.8)
        x, y = ahead * away.x - aside * away.y, ahead * away.y + aside * away.x
        set_spot(spot, at.x + feet * x, at.y + feet * y, at.z + climb)
        _keep_near(spot, foe.stand.at, tether)
        keep_in_room(fight, spot)
        there, others = _danger(fight, spot, width)
        if there + others < least and between(at, spot) >= 1:
            why = (
                field.SPREADS_OUT
                if company - others > harm - there
                else field.WITHDRAWS
                if way
                else field.CLIMBS
            )
            least = _WORTH_MOVING * (certain + there + others) - certain
            set_spot(fight.goal, spot.x, spot.y, spot.z)
            if least <= 0:
                break
    return why


def _keep_near(spot: Spot, other: Spot, tether: float) -> None:
    """Without a change of height."""
    rise, x, y = spot.z - other.z, spot.x - other.x, spot.y - other.y
    share = min(math.sqrt(max(tether * tether - rise * rise, 0.0)) / max(length(x, y, 0.0), 1e-9), 1.0)
    set_spot(spot, other.x + share * x, other.y + share * y, spot.z)


def spare_move(fight: Fight, actor: Fighter, share: float) -> int:
    """For this share of a move: why it would go to `fight.goal` or approach its target; 0 to stay."""
    foes, gait = actor.team.foes, actor.profile.gait
    if not (gait.tactical and foes.standing and actor.profile.listed_attacks) or actor.task != NOBODY:
        return 0
    foe = choose_target(fight, actor)
    slot = wanted_slot(fight, actor, foe)
    if slot == NOBODY or not pair_of(fight, actor.profile, foe.profile).affects:
        return 0
    attack = actor.profile.attacks[slot]
    tether = attack.span.near + gait.move_by * attack.close * usual_pace(actor) / 2
    if gap(actor, foe) > tether + 1:
        fight.goal_feet = attack.span.near if attack.close and not gait.move_by else tether
        return field.APPROACHES * (
            not (actor.stand.chases and actor.stand.chased == foe.place)
            and not statuses.holds(fight, actor, statuses.READIED)
        )
    if attack.arrives == CLOSE and not gait.move_by:
        return 0
    air_feet = share * pace(actor, True) * can_fly(actor) * (not attack.modifiers.off & OFF_FLIGHT)
    return _safest(fight, actor, foe, tether, share * pace(actor, False), air_feet)
