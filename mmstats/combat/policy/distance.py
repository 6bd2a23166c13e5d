"""What to do on a field when no attack can be made: run, throw, Ready or take cover."""

from mmstats.combat.policy.attacks import plan_with
from mmstats.combat.policy.outlook import survey
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.pursuit import wanted_slot
from mmstats.combat.policy.targets import choose_target
from mmstats.combat.queries.ground import (
    can_move,
    gap,
    is_attainable,
    is_crowded,
    length,
    nearest,
    usual_pace,
)
from mmstats.combat.queries.legal_actions import list_one
from mmstats.combat.queries.modifiers import can_act, can_use, is_dazed
from mmstats.combat.queries.powers import needs_activation
from mmstats.combat.state import options
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import CLOSE, FIRST, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import OFF_GUARD

_A_TURN_SOONER, _BETTER_THAN_NOTHING = 0.7, 0.05
"""Scores, as shares of the fighter's own attack."""
_HALF_A_TURN = 0.4
_GIVES_UP = 3
"""After so many runs that brought it no nearer."""


def _listed(fight: Fight, actor: Fighter, kind: int, slot: int, share: float) -> Action:
    action = list_one(fight, actor, kind)
    action.slot, action.harm, action.alone, action.score = slot, 0.0, 0.0, share
    if actor.profile.has_choices:
        survey(fight)
        action.score *= actor.outlook.share
    return action


def _gains_ground(actor: Fighter, foe: Fighter, slot: int) -> bool:
    near = actor.profile.attacks[slot].span.near
    now = gap(actor, foe)
    return now > near + 1 and nearest(actor, foe.stand.at, near, 1) < now - 0.1


def _is_outpaced(actor: Fighter, foe: Fighter) -> bool:
    """Otherwise running would gain on the foe in the end."""
    return usual_pace(foe) * (1 + foe.fleeing) >= 2 * usual_pace(actor)


def _would_draw_back(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """Whether a run at it is plainly futile, since it can shoot and still keep away."""
    gait = foe.profile.gait
    free = gait.shoots and gait.tactical and can_act(foe) and not is_dazed(foe)
    room = fight.room - length(foe.stand.at.x, foe.stand.at.y, 0.0)
    return bool(free) and _is_outpaced(actor, foe) and room > usual_pace(actor)


def _note_chase(actor: Fighter, foe: Fighter) -> None:
    stand, feet = actor.stand, gap(actor, foe)
    lagging = stand.chased == foe.place and 0 < stand.last_gap <= feet + 1
    lagging &= _is_outpaced(actor, foe)
    stand.chased, stand.chases, stand.last_gap = foe.place, min(stand.chases + 1, _GIVES_UP) * lagging, feet


def _close_slot(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    slot = pair_of(fight, actor.profile, foe.profile).close_slot
    usable = (
        slot != NOBODY
        and actor.profile.attacks[slot].arrives == CLOSE
        and not needs_activation(actor, actor.profile.attacks[slot])
    )
    return slot if usable and can_use(actor, actor.profile.attacks[slot]) else NOBODY


def _unable_to_close(fight: Fight, actor: Fighter, foe: Fighter, idle: Action) -> Action:
    profile, back = actor.profile, pair_of(fight, foe.profile, actor.profile)
    comes = back.best_attack != NOBODY and back.arrives == CLOSE and not foe.fleeing and can_move(foe)
    if (
        comes
        and (foe.profile.gait.move_by or not can_move(actor))
        and _close_slot(fight, actor, foe) != NOBODY
    ):
        return _listed(fight, actor, options.READY, _close_slot(fight, actor, foe), _A_TURN_SOONER)
    slot = profile.gait.throw_slot
    if slot != NOBODY:
        throw = plan_with(fight, actor, foe, slot)
        if throw.score > 0:
            return throw
        attainable = throw.slot == NOBODY and is_attainable(fight, actor, foe, profile.attacks[slot])
        fight.attack = idle = fight.actions[0]
        if attainable and actor.stand.chases < _GIVES_UP and _gains_ground(actor, foe, slot):
            return _listed(fight, actor, options.ADVANCE, slot, _A_TURN_SOONER)
    return idle


def _under_fire(fight: Fight, actor: Fighter) -> bool:
    foes = actor.team.foes
    for at in range(min(foes.standing, 8)):
        if pair_of(fight, foes.roster[at].profile, actor.profile).parried and not foes.roster[at].fleeing:
            return True
    return False


def is_makeshift(fight: Fight, actor: Fighter, action: Action) -> bool:
    """Whether this attack is so much weaker than one that is out of range that running is better."""
    profile, foe, stand = actor.profile, action.target, actor.stand
    slot, pair = wanted_slot(fight, actor, foe), pair_of(fight, profile, foe.profile)
    if (
        slot != pair.best_attack
        or slot == action.slot
        or slot == NOBODY
        or (stand.chases and stand.chased == foe.place)
    ):
        return False
    price = fight.views[action.seen_in].drops if profile.has_choices else 1.0
    far = gap(actor, foe) > profile.attacks[slot].span.farthest + (fight.turn.moves + 1) * usual_pace(actor)
    return (
        far
        and action.score < _HALF_A_TURN * (pair.damage + pair.drops) * price
        and _gains_ground(actor, foe, slot)
    )


def out_of_reach(fight: Fight, actor: Fighter, idle: Action) -> Action:
    """`idle` is the action of making no attack."""
    profile = actor.profile
    if actor.has_target and wanted_slot(fight, actor, actor.target) == NOBODY:
        actor.has_target = 0
    foe = idle.target = choose_target(fight, actor)
    slot, fight.attack = wanted_slot(fight, actor, foe), idle
    if not profile.listed_attacks or not (
        profile.attacking == FIRST or pair_of(fight, profile, foe.profile).affects
    ):
        return idle
    runs = slot != NOBODY and _gains_ground(actor, foe, slot)
    if profile.gait.tactical:
        _note_chase(actor, foe)
        waits = is_crowded(fight, actor, foe) or (slot != NOBODY and not runs)
        if not waits and (slot == NOBODY or actor.stand.chases or _would_draw_back(fight, actor, foe)):
            action = _unable_to_close(fight, actor, foe, idle)
            if action.score > 0:
                return action
            idle, runs = action, runs and (actor.stand.chases < _GIVES_UP or foe.fleeing != 0)
    if runs:
        return _listed(fight, actor, options.ADVANCE, slot, _A_TURN_SOONER)
    if (
        profile.repertoire & options.TAKE_COVER
        and not actor.conditions & OFF_GUARD
        and _under_fire(fight, actor)
    ):
        return _listed(fight, actor, options.DEFEND, NOBODY, _BETTER_THAN_NOTHING)
    return idle
