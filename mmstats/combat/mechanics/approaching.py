"""On a field: the moves before and after a standard action, readied attacks, and running away."""

from mmstats.combat import policy
from mmstats.combat.mechanics.attacking import strike
from mmstats.combat.mechanics.conditions import release
from mmstats.combat.mechanics.moving import move_to, move_toward, tell_spot
from mmstats.combat.mechanics.scenes import flee
from mmstats.combat.queries.ground import (
    can_fly,
    can_touch,
    gap,
    jump,
    length,
    must_jump,
    pace,
    set_spot,
    set_toward,
    takes_air,
    usual_pace,
)
from mmstats.combat.queries.modifiers import can_act, can_use, is_dazed
from mmstats.combat.state import events, field, options, statuses
from mmstats.combat.state.choices import CRUSHING, Action
from mmstats.combat.state.codes import CLOSE, NOBODY
from mmstats.combat.state.events import tell
from mmstats.combat.state.field import HAIR, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import has, holds, the
from mmstats.combat.state.whole_fight import Fight

_AIMED = options.ATTACK | options.AID | options.GRAB | options.TRIP | options.TEAM_ATTACK | options.DISARM


def _spend(fight: Fight, actor: Fighter, moves: float) -> None:
    """Move-by Action keeps the rest of a move for after the standard action."""
    if moves > 0:
        turn = fight.turn
        turn.rest_of_move = max(turn.moves - moves, 0.0) * actor.profile.gait.move_by
        turn.moves = turn.whole = 0


def _spring(fight: Fight, mover: Fighter) -> None:
    """Those who have readied an attack make it, if the mover has come within their reach."""
    attacking, fight.turn.attacking = fight.turn.attacking, 0
    for turn in range(fight.size * fight.has_readied):
        foe = fight.order[turn]
        if mover.out or not (holds(fight, foe, statuses.READIED) and foe.team != mover.team and can_act(foe)):
            continue
        slot = the(foe, statuses.READIED).slot
        attack = foe.profile.attacks[slot]
        if gap(foe, mover) <= attack.span.short + HAIR and can_use(foe, attack) and not mover.bystands:
            statuses.lift(foe, statuses.READIED)
            tell(fight, events.SPRINGS, foe, mover, 0, 0)
            strike(fight, foe, mover, slot, 0)
    fight.turn.attacking = attacking


def close_in(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack, charging: bool) -> None:
    """For an attack on one target, which is known to be possible."""
    spot, within, moves = foe.stand.at, attack.span.short, fight.turn.moves
    if attack.arrives == CLOSE and must_jump(actor, spot, within):
        if charging:
            move_toward(fight, actor, spot, within + jump(actor), moves, field.APPROACHES, foe)
        set_toward(fight.step, actor.stand.at, spot, gap(actor, foe) - within)
        move_to(fight, actor, fight.step, field.CHARGES if charging else field.JUMPS, foe)
        _spend(fight, actor, 2.0)
    elif charging:
        if gap(actor, foe) > within + pace(actor, takes_air(actor, spot, within)) + HAIR:
            move_toward(fight, actor, spot, within + 1, moves, field.APPROACHES, foe)
        move_toward(fight, actor, spot, within, 1.0 + moves, field.CHARGES, foe)
        _spend(fight, actor, 2.0)
    else:
        _spend(fight, actor, move_toward(fight, actor, spot, within, moves, field.APPROACHES, foe))


def line_up(fight: Fight, actor: Fighter, foe: Fighter, slot: int) -> None:
    """For an area that has been placed."""
    attack = actor.profile.attacks[slot]
    placement, span = fight.placements[slot], attack.span
    origin, direction = placement.origin, placement.direction
    moves = move_toward(fight, actor, origin, span.long, fight.turn.moves, field.LINES_UP, foe)
    _spend(fight, actor, moves)
    if span.shape == field.CLOUD:
        statuses.put(actor, statuses.CLOUD, actor, 0, statuses.next_round(fight)).slot = slot
        set_spot(actor.stand.cloud, origin.x, origin.y, origin.z)
    x, y, z = span.size * direction.x, span.size * direction.y, span.size * direction.z
    pointed = span.shape == field.CONE or span.shape == field.LINE
    set_spot(fight.step, origin.x + x * pointed, origin.y + y * pointed, origin.z + z * pointed)
    tell_spot(fight, events.AREA_END, actor, actor, 0, fight.step, 0)
    tell_spot(fight, events.AREA, actor, actor, attack.number, origin, 0)


def _go_to(fight: Fight, actor: Fighter, spot: Spot, other: Fighter) -> bool:
    """Returns whether it got within reach with its standard action left."""
    reach, moves = actor.profile.gait.reach, fight.turn.moves
    soon = can_touch(actor, spot, moves)
    why = field.APPROACHES if soon else field.RUNS
    _spend(fight, actor, move_toward(fight, actor, spot, reach, moves + 1 - soon, why, other) + (not soon))
    return soon


def make_way(fight: Fight, actor: Fighter, action: Action) -> bool:
    """Move as the action needs. Returns whether it can then be taken."""
    kind, foe, start = action.kind, action.target, fight.turn.moves
    if kind & (options.HEAL | options.WAKE):
        return _go_to(fight, actor, action.ally.stand.at, action.ally)
    if kind == options.TASK:
        task = fight.scene.tasks[actor.task]
        return not task.is_placed or _go_to(fight, actor, task.at, actor)
    if kind == options.RECOVER:
        fight.turn.moves = 0
    if kind == options.READY:
        statuses.put(actor, statuses.READIED, actor, 0, statuses.next_turn(fight)).slot = action.slot
        tell(fight, events.READIES, actor, actor, actor.profile.attacks[action.slot].number, 0)
        fight.has_readied = 1
        return False
    if not kind & (_AIMED | options.ADVANCE) or action.slot == NOBODY or action.manner == CRUSHING:
        return True
    attack = actor.profile.attacks[action.slot]
    if kind == options.ADVANCE:
        move_toward(fight, actor, foe.stand.at, attack.span.near, start + 1.0, field.RUNS, foe)
        _spend(fight, actor, 2.0)
    elif attack.area:
        line_up(fight, actor, foe, action.slot)
    else:
        fight.turn.charging = attack.arrives == CLOSE and action.aim < 0
        close_in(fight, actor, foe, attack, fight.turn.charging != 0)
        if attack.close or action.slot == actor.pair.best_attack:  # The chase is over.
            actor.stand.last_gap, actor.stand.chases = 0.0, 0
    if fight.has_readied:
        _spring(fight, actor)
    return kind != options.ADVANCE and can_act(actor) and not (foe.out or fight.over)


def come_down(fight: Fight, actor: Fighter) -> None:
    """After a leap or a teleport into the air. Whoever it has grabbed there comes down with it."""
    at = actor.stand.at
    if at.z > 0 and not can_fly(actor):
        set_spot(fight.step, at.x, at.y, 0.0)
        move_to(fight, actor, fight.step, field.LANDS, actor)
        if has(actor, statuses.HOLDING):
            move_to(fight, the(actor, statuses.HOLDING).foe, fight.step, field.LANDS, actor)


def use_spare_move(fight: Fight, actor: Fighter) -> None:
    share = max(1.0 * fight.turn.moves, fight.turn.rest_of_move)
    if share <= 0 or usual_pace(actor) == 0 or not can_act(actor) or fight.over:
        return
    why = policy.spare_move(fight, actor, share)
    if why == field.APPROACHES:
        move_toward(fight, actor, actor.target.stand.at, fight.goal_feet, share, why, actor.target)
    elif why:
        move_to(fight, actor, fight.goal, why, actor)
    if why and fight.has_readied:
        _spring(fight, actor)


def run_away(fight: Fight, actor: Fighter) -> None:
    """Straight for the nearest edge, and into the air if it can. Past the edge it is gone."""
    if has(actor, statuses.HOLDING):
        release(fight, actor)
    at, goal, moves = actor.stand.at, fight.step, 2 - (is_dazed(actor) | fight.surprise)
    gait, out = actor.profile.gait, length(at.x, at.y, 0.0)
    in_air = can_fly(actor) and (at.z > 0 or pace(actor, True) >= pace(actor, False))
    feet = moves * pace(actor, in_air)
    climb = in_air * gait.tactical * min(max(gait.perch - at.z, 0.0), feet / 2)
    if out < 1 and actor.team.foes.standing:  # From the very middle, it is away from a foe.
        behind = actor.team.foes.roster[0].stand.at
        set_spot(goal, at.x - behind.x, at.y - behind.y, 0.0)
    else:
        set_spot(goal, at.x, at.y, 0.0)
    if length(goal.x, goal.y, 0.0) < HAIR:
        goal.x = 1.0
    share = min(feet - climb, fight.room - out + 10) / length(goal.x, goal.y, 0.0)
    set_spot(goal, at.x + share * goal.x, at.y + share * goal.y, at.z + climb)
    move_to(fight, actor, goal, field.FLEES, actor)
    if length(at.x, at.y, 0.0) > fight.room + HAIR:
        flee(fight, actor)
