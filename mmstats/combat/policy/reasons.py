"""Why an action was chosen, for replays."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.looking import view_of
from mmstats.combat.policy.noticing import RAISER
from mmstats.combat.policy.scenes import minds_clock
from mmstats.combat.policy.views import recall
from mmstats.combat.queries.ground import may_get_at
from mmstats.combat.queries.modifiers import guard_against, softening
from mmstats.combat.state import options, reasons
from mmstats.combat.state.choices import CRUSHING, Action
from mmstats.combat.state.codes import FIRST, FOCUS, FOCUSED, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.scenes import MARK, URGENT
from mmstats.combat.state.statuses import CONTROLS, has
from mmstats.combat.state.whole_fight import Fight


def _for_attack(fight: Fight, actor: Fighter, action: Action) -> int:
    """Why this attack, where that is more than that it does the most harm."""
    profile = actor.profile
    attack = profile.attacks[action.slot]
    if profile.attacking == FIRST or profile.listed_attacks == 1:
        return reasons.NONE
    if (
        attack.area
        and (fight.placements[action.slot].foes if fight.has_field else action.target.team.standing) > 1
    ):
        return reasons.CROWD
    view = view_of(fight, actor, action)
    found = recall(fight, actor, view, attack, action.aim, action.stance, action.manner)
    if (found.damage + found.drops) * view.drops < action.alone / 2 and profile.has_choices:
        return reasons.HINDER if found.hinders > found.opens + found.softens else reasons.SOFTEN
    return reasons.WEAK_DEFENSE if found.damage == 0 and found.drops > 0 else reasons.NONE


def _for_target(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    profile, foes = actor.profile, foe.team
    if foes.standing == 1 or profile.targeting == FIRST:
        return reasons.NONE
    weighs = profile.targeting == FOCUSED
    if has(foe, CONTROLS) and (weighs or foe.exposed == RAISER):
        return reasons.CONTROLLER
    if foe.exposed == RAISER or (weighs and foe.profile.repertoire & options.HEAL):
        return reasons.HEALER
    if foe.staggered and (weighs or foe.exposed):
        return reasons.FINISH
    if (softening(foe) or guard_against(fight, foe, actor)) and (weighs or foe.exposed):
        return reasons.OPENING
    if not weighs:
        return reasons.NONE
    if foes.orders[FOCUS][0] != foe:
        return reasons.SUITED
    return reasons.EASY if foe.profile.minion else reasons.WEAR_DOWN if foe.bruises else reasons.THREAT


def _for_scene(fight: Fight, actor: Fighter, action: Action) -> int:
    foe = action.target
    if action.kind == options.DEFEND and minds_clock(actor):
        return reasons.PLAY_FOR_TIME
    if action.kind != options.ATTACK:
        return reasons.NONE
    if action.slot == NOBODY:
        return reasons.NO_FOE if foe == actor else reasons.SPARING * orders.is_spared(actor, foe)
    if actor.task != NOBODY:
        return reasons.QUICKER_THAN_TASK
    if not actor.profile.scene or (foe.team.standing == 1 and not foe.bystands):
        return reasons.NONE
    return (
        reasons.AT_TASK
        if MARK < orders.wanted(actor, foe) < URGENT
        else reasons.DECISIVE * (foe.role.wanted > 0)
    )


@seldom
def reason_for(fight: Fight, actor: Fighter, action: Action) -> int:
    kind = action.kind
    attacks = kind == options.ATTACK and action.slot != NOBODY
    if kind & (options.ADVANCE | options.POWERS):
        return reasons.ORDERS if kind & options.POWERS and fight.turn.ordered != NOBODY else reasons.NONE
    if (
        fight.has_field
        and fight.attack.slot == NOBODY
        and action.target != actor
        and fight.turn.ordered == NOBODY
    ):
        if kind == options.ATTACK:
            return reasons.POINTLESS * (fight.action_count > 1) * may_get_at(fight, actor, action.target)
        if kind & (options.READY | options.DEFEND) and not minds_clock(actor):
            return reasons.OUT_OF_REACH
    if attacks and action.slot >= actor.profile.listed_attacks and action.manner != CRUSHING:
        return reasons.OUT_OF_REACH
    if fight.turn.ordered != NOBODY or (attacks and fight.urgency >= 2 * orders.BY_ORDER):
        return reasons.ORDERS
    if attacks and fight.urgency >= orders.BY_ORDER:
        return reasons.GUARDING if fight.has_scene else reasons.ORDERS  # A scene gives wards of its own.
    if fight.has_scene and (kind == options.TASK or _for_scene(fight, actor, action)):
        return _for_scene(fight, actor, action)
    if kind == options.ATTACK and action.slot == NOBODY:
        return reasons.POINTLESS if fight.action_count > 1 else reasons.NONE
    if kind == options.ATTACK:
        return _for_attack(fight, actor, action) or _for_target(fight, actor, action.target)
    if kind & (options.HEAL | options.WAKE):
        return reasons.RAISE if action.ally.out else reasons.KEEP_UP
    if kind & (options.RECOVER | options.DEFEND | options.AID_DEFENSE):
        return reasons.UNDER_ATTACK
    if kind == options.INSPIRE:
        return reasons.WHOLE_TEAM
    return reasons.TEAMWORK if fight.attack.score > 0 else reasons.NO_ATTACK
