"""Choosing a standard action: list those that are legal, score each, and take the best.

A score is what the action does for the team, in rounds of its attacks; `prices` explains the unit.
"""

from mmstats.combat.policy import maneuvers, orders, scenes, support
from mmstats.combat.policy.attack_scores import attack_before_grab
from mmstats.combat.policy.attacks import choose_attack, remembered_attack
from mmstats.combat.policy.distance import is_makeshift, out_of_reach
from mmstats.combat.policy.glances import may_remember
from mmstats.combat.policy.outlook import survey
from mmstats.combat.policy.power_scores import power_score
from mmstats.combat.policy.prices import price_once, size_up
from mmstats.combat.policy.targets import choose_target
from mmstats.combat.policy.views import MOST_BRUISES
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import can_touch
from mmstats.combat.queries.legal_actions import is_patient, list_no_attack, list_one, list_others
from mmstats.combat.queries.legal_powers import list_powers
from mmstats.combat.queries.modifiers import SWAYING
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import CHECKED, Action
from mmstats.combat.state.codes import FIRST, NOBODY, WEIGHS
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.statuses import holds
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import OFF_GUARD, PRONE

_DEFENSIVE = options.DEFEND | options.AID_DEFENSE | options.READY | options.DEFLECT
_AFTER_A_RUN = 0.4
_IN_A_LULL = options.HEAL | options.WAKE | options.RECOVER


def _score(fight: Fight, actor: Fighter, action: Action, least: float) -> float:
    """It need not be exact if it is no more than `least`."""
    kind = action.kind
    if kind & options.POWERS:
        return power_score(fight, actor, action)
    if kind == options.RECOVER:
        return support.recovering(fight, actor)
    if kind == options.FEINT:
        return maneuvers.feinting(fight, actor, action.target)
    if kind == options.DEFEND:
        return maneuvers.defending(fight, actor)
    if kind & options.AID:
        return maneuvers.aiding(fight, actor, action)
    if kind == options.TEAM_ATTACK:
        return maneuvers.teaming(fight, actor, action)
    if kind == options.DEMORALIZE:
        return maneuvers.demoralizing(fight, actor, action.target)
    if kind == options.GRAB:
        return maneuvers.grabbing(fight, actor, action, least)
    if kind == options.TRIP:
        return maneuvers.tripping(fight, actor, action)
    if kind == options.HEAL:
        return support.healing(fight, actor, action.ally, least)
    return (
        support.waking(fight, actor, action.ally) if kind == options.WAKE else support.inspiring(fight, actor)
    )


@inlined
def _is_usual_grab(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """Whether nothing makes it surer, or worth more, than against a fresh foe."""
    swayed = statuses.has(actor, statuses.OPENING | SWAYING)
    swayed |= (foe.conditions & (OFF_GUARD | PRONE) | actor.profile.extra_limbs) != 0
    return not swayed | fight.has_rules | (fight.has_field and actor.profile.gait.snares)


@inlined
def _open_to(actor: Fighter, attacks: bool) -> int:
    """Its repertoire, less any help that there is no call for."""
    kinds, team = actor.profile.repertoire, actor.team
    if not team.sleepers:
        kinds &= ~options.WAKE
    if kinds & (options.HEAL | options.INSPIRE):
        if attacks and team.standing == team.size and not kinds & options.MANEUVERS:
            kinds &= ~options.HEAL
        if actor.has_inspired or not actor.hero_points:
            kinds &= ~options.INSPIRE
    return kinds


@inlined
def _worth_listing(fight: Fight, actor: Fighter, attack: Action) -> int:
    """The kinds of action that could beat this attack at all, which saves scoring the rest."""
    kinds, team = _open_to(actor, attack.score != 0), actor.team
    if kinds & options.INSPIRE and support.from_inspiring(fight, actor, attack.target) < attack.score:
        kinds &= ~options.INSPIRE
    if not kinds & options.MANEUVERS:
        return kinds
    if (
        fight.turn.shift
        or fight.turn.stance
        or team.standing == 1
        or attack.target.profile.minion
        or attack.score > 0.6
    ):
        kinds &= ~options.MANEUVERS | options.RECOVER
    elif attack.score > 0.25:
        kinds &= ~(options.AID | options.DEMORALIZE | options.TRIP | options.TEAM_ATTACK)
    if kinds & options.AID and maneuvers.most_from_aid(fight, actor, attack.target) <= attack.score:
        kinds &= ~options.AID
    if kinds & options.DEFEND and maneuvers.most_from_defending(fight, actor) <= attack.score:
        kinds &= ~options.DEFEND
    if kinds & options.GRAB and _is_usual_grab(fight, actor, attack.target):
        kinds &= ~(options.GRAB * (maneuvers.most_from_grabbing(fight, actor, attack) < attack.score))
    if not kinds & options.SET_UP:
        kinds &= ~options.FEINT
    return kinds if actor.staggered else kinds & ~options.RECOVER


@apart
def _best_of(fight: Fight, actor: Fighter, best: Action, kinds: int) -> Action:
    first = fight.action_count
    list_others(fight, actor, fight.attack.target, kinds)
    if kinds & options.POWERS and fight.attack.target != actor:
        list_powers(fight, actor, fight.attack.target, kinds)
    if fight.action_count > first:
        price_once(fight, actor)
    for index in range(first, fight.action_count):
        action = fight.actions[index]
        action.score = _score(fight, actor, action, best.score)
        if action.kind & (_DEFENSIVE | options.RECOVER):
            action.score *= min(scenes.caution(fight, actor), 1.0)
        if fight.has_field and action.kind & (options.HEAL | options.WAKE):
            action.score *= 1.0 if can_touch(actor, action.ally.stand.at, fight.turn.moves) else _AFTER_A_RUN
        if action.score > best.score:
            best = action
    return best


@seldom
def _open(fight: Fight, actor: Fighter) -> Action:
    """The next action that the orders call for and that can be taken, or else the best attack."""
    while True:
        wanted = orders.next_opening(actor)
        fight.turn.ordered = ~wanted if wanted < 0 else NOBODY
        attack = choose_attack(fight, actor)
        actor.opened += wanted != 0
        if not wanted or (wanted < 0 and attack.slot != NOBODY):
            return attack
        if wanted > 0:
            score, attack.score = attack.score, -1e9
            best = _best_of(fight, actor, attack, wanted)
            attack.score = score
            if best != attack:
                fight.turn.ordered = actor.profile.listed_attacks
                return best


def _is_no_use(fight: Fight, actor: Fighter, attack: Action) -> bool:
    if attack.slot == NOBODY or actor.profile.attacking == FIRST:
        return attack.slot == NOBODY
    return attack.score <= 0 or (actor.profile.gait.tactical != 0 and is_makeshift(fight, actor, attack))


def _as_fast_grab(fight: Fight, actor: Fighter, grab: Action) -> Action:
    """With Fast Grab, an unarmed attack with no trade brings the same hold and its harm as well."""
    profile = actor.profile
    open_to_it = (
        grab.slot == fight.attack.slot if profile.attacking == FIRST else grab.slot < profile.listed_attacks
    )
    alike = open_to_it and grab.manner == CHECKED and profile.attacks[grab.slot].unarmed
    return attack_before_grab(fight, actor, grab) if alike else grab


def _in_combat(fight: Fight, actor: Fighter) -> Action:
    best = _open(fight, actor) if orders.next_opening(actor) else choose_attack(fight, actor)
    if fight.turn.ordered != NOBODY:
        return best
    if fight.has_field and _is_no_use(fight, actor, best):
        best = out_of_reach(fight, actor, fight.actions[0])
    kinds = _worth_listing(fight, actor, best)
    if kinds & (options.MANEUVERS | options.SUPPORT | options.POWERS):
        if (
            not actor.profile.has_choices
        ):  # Its attack was scored without prices, and has no claim against these.
            survey(fight)
            best.score = actor.outlook.share * (best.score > 0)
        best = _best_of(fight, actor, best, kinds)
        if best.kind == options.GRAB and actor.profile.repertoire & options.FAST_GRAB:
            best = _as_fast_grab(fight, actor, best)
    if best.score <= 0 and actor.profile.attacking != FIRST and best.target.bruises <= MOST_BRUISES:
        best.slot = NOBODY
    return best


def _or_stalling(fight: Fight, actor: Fighter, best: Action) -> Action:
    """Harm that would tell only after the deadline is worth nothing beside a round's safety."""
    if (
        not best.kind & (options.ATTACK | options.ADVANCE)
        or actor.conditions & OFF_GUARD
        or holds(fight, actor, statuses.DEFENDING)
    ):
        return best
    price_once(fight, actor)
    harm = whole = actor.outlook.share * (best.score > 0)
    if actor.profile.has_choices:
        whole = best.score
        if not actor.profile.calculates:
            size_up(fight, actor, best.target)
        harm = whole - max(best.alone - best.harm * best.target.worth.prize, 0.0)
    defense = list_one(fight, actor, options.DEFEND)
    defense.score = actor.profile.weights.stall * maneuvers.spared_by_defending(fight, actor)
    return defense if defense.score > whole - harm * (1 - scenes.harm_that_tells(fight, actor)) else best


def _in_scene(fight: Fight, actor: Fighter) -> Action:
    profile, foes = actor.profile, actor.team.foes
    works = actor.task != NOBODY and (actor.bystands or not profile.scene or scenes.can_succeed(fight, actor))
    if (
        works
        and not (profile.scene == WEIGHS and foes.standing)
        and (actor.bystands or not orders.next_opening(actor))
    ):
        list_no_attack(fight, actor)
        return list_one(fight, actor, options.TASK)
    if not foes.standing or actor.bystands:
        idle = list_no_attack(fight, actor)
        if works:
            return list_one(fight, actor, options.TASK)
        hurt = actor.bruises | actor.staggered
        return _best_of(fight, actor, idle, profile.repertoire & _IN_A_LULL & ~(options.RECOVER * (not hurt)))
    best = _in_combat(fight, actor)
    if fight.turn.ordered != NOBODY:
        return best
    if best.kind & (options.ATTACK | options.ADVANCE) and orders.is_spared(actor, best.target):
        best.kind, best.slot, best.score = options.ATTACK, NOBODY, 0.0
    if works:
        task = list_one(fight, actor, options.TASK)
        task.score = scenes.working(fight, actor) if profile.scene == WEIGHS else scenes.SURELY
        best = task if task.score >= best.score else best
    may_stall = profile.repertoire & options.STALL and not (fight.turn.shift or fight.turn.stance)
    return _or_stalling(fight, actor, best) if may_stall and scenes.minds_clock(actor) else best


@inlined
def choose_action(fight: Fight, actor: Fighter) -> Action:
    """An attack has NOBODY as its slot if the fighter has none to make."""
    fight.turn.ordered, fight.priced = NOBODY, 0
    return _in_scene(fight, actor) if fight.has_scene else _in_combat(fight, actor)


@inlined
def will_attack(fight: Fight, actor: Fighter) -> bool:
    """Whether `choose_action` would end in an attack that it remembers, if it is single-minded.

    That is then in `fight.attack`, and its target is the actor's. Only wounds may bear on the actor.
    """
    kinds = _open_to(actor, True)
    if kinds & (options.HEAL | options.WAKE):
        return False
    fight.turn.ordered, fight.priced = NOBODY, 0
    if actor.profile.has_choices:
        survey(fight)
    if not may_remember(fight, actor):
        return False
    fight.attack = remembered_attack(fight, actor, choose_target(fight, actor))
    least = support.from_inspiring(fight, actor, actor.target) if kinds & options.INSPIRE else 0.0
    return fight.attack.score > max(least, 0.0)


def is_futile(fight: Fight, actor: Fighter, action: Action) -> bool:
    """Whether this action cannot bring the fight nearer its end, nor can the actor's next."""
    profile, team, target = actor.profile, actor.team, action.target
    if action.kind == options.TASK:
        return not scenes.can_succeed(fight, actor)
    if fight.turn.ordered != NOBODY or (action.score > 0 and not action.kind & _DEFENSIVE):
        return False
    if profile.repertoire & options.HEAL:
        for at in range(team.standing, team.size):
            if is_patient(actor, team.roster[at]):
                return False
    if action.kind != options.ATTACK or action.slot == NOBODY:
        return action.kind == options.ATTACK or fight.attack.score <= 0
    attack = profile.attacks[action.slot]
    grabs = not attack.parts or (attack.unarmed and profile.repertoire & options.FAST_GRAB)
    return not (
        target.bruises > MOST_BRUISES or (grabs and matchup_of(profile, attack, target.profile).grabbable)
    )
