"""The standard actions that a fighter may take now, given the foes that it has in view."""

from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import can_touch, is_within_a_move, modifier_for
from mmstats.combat.queries.holds import may_crush, may_grab
from mmstats.combat.queries.modifiers import can_act, can_use, is_blind, is_debilitated
from mmstats.combat.queries.powers import is_concentrating
from mmstats.combat.queries.shapes import is_inside
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import CHECKED, CRUSHING, Action
from mmstats.combat.state.codes import NOBODY, STAMINA
from mmstats.combat.state.field import UNREACHED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import count_of, has, holds, the
from mmstats.combat.state.whole_fight import VIEWS, Fight
from mmstats.rules.attacks import TEAM_RANKS
from mmstats.rules.conditions import COLLAPSED, PRONE

AIDED_ALLIES, LATER_TURNS, PATIENTS = 4, 8, 8
"""How many allies are listed for each purpose: the next to act, so that the list's order cannot matter."""
OTHER_ACTIONS = 33 + VIEWS + 2 * AIDED_ALLIES + LATER_TURNS + 4 * PATIENTS
"""The most that are listed, beside each attack on each foe in view."""
MOST_HELPERS, _MOVES_TO_HELP = 2, 5


@inlined
def list_action(fight: Fight, kind: int, target: Fighter, ally: Fighter, slot: int) -> Action:
    action = fight.actions[fight.action_count]
    action.kind, action.target, action.ally, action.slot = kind, target, ally, slot
    action.manner, action.stance, action.score = CHECKED, 0, 0.0
    action.aim = action.slam = action.splits = 0
    fight.action_count += 1
    return action


def may_sway(actor: Fighter, target: Fighter) -> bool:
    """Whether a feint or an attempt to demoralize can work."""
    return not (target.profile.mindless or is_blind(actor) or is_blind(target))


def may_team_up(leader: Fighter, theirs: Attack, mine: Attack) -> bool:
    """A team attack takes single effects of one kind and resistance, with ranks near each other."""
    if mine.area or theirs.area or mine.modified or theirs.modified or mine.parts != 1 or theirs.parts != 1:
        return False
    if has(leader, statuses.HELPED):
        helper = the(leader, statuses.HELPED)
        if abs(helper.source.profile.attacks[helper.slot].rank - mine.rank) > TEAM_RANKS:
            return False
    effect, my_effect = theirs.effects[0], mine.effects[0]
    alike = effect.kind == my_effect.kind and effect.resisted_by == my_effect.resisted_by
    return alike and abs(theirs.rank - mine.rank) <= TEAM_RANKS


def may_interpose(
    fight: Fight, guardian: Fighter, attacker: Fighter, attack: Attack, target: Fighter
) -> bool:
    if (
        guardian == target
        or guardian.team != (attacker.team.foes if target.bystands else target.team)
        or not can_act(guardian)
        or has(guardian, statuses.HELD)
    ):
        return False
    if fight.has_field and not can_touch(guardian, target.stand.at, 1):
        return False
    reached = matchup_of(attacker.profile, attack, guardian.profile).possible
    return bool(reached and not holds(fight, guardian, statuses.INTERPOSED))


def is_patient(healer: Fighter, ally: Fighter) -> bool:
    """Only minions tend minions."""
    return ally.profile.minion <= healer.profile.minion


def _may_heal(fight: Fight, healer: Fighter, patient: Fighter) -> bool:
    if patient.profile.construct or patient.fatigue >= COLLAPSED or is_debilitated(patient, STAMINA):
        return False
    for index in range(patient.status_count):
        status = patient.statuses[index]
        if status.kind == statuses.HEALING_FAILED and status.source == healer and fight.clock < status.end:
            return False
    return True


@inlined
def _after(fight: Fight, actor: Fighter, turns: int) -> Fighter:
    at = actor.turn_at + turns
    return fight.order[at - fight.size * (at >= fight.size)]


def _list_care(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    fallen, hurt = 0, 0
    for turns in range(fight.size):
        ally = _after(fight, actor, turns)
        if (
            ally.team != actor.team
            or not (ally.out or ally.bruises or ally.staggered)
            or not is_patient(actor, ally)
        ):
            continue
        if fight.has_field and not can_touch(actor, ally.stand.at, _MOVES_TO_HELP):
            continue
        fallen, hurt = fallen + ally.out, hurt + 1 - ally.out
        if (fallen if ally.out else hurt) > PATIENTS:
            continue
        if kinds & options.WAKE and ally.asleep:
            list_action(fight, options.WAKE, target, ally, NOBODY)
        if kinds & options.HEAL and _may_heal(fight, actor, ally):
            list_action(fight, options.HEAL, target, ally, NOBODY)


def _list_aid(fight: Fight, actor: Fighter, target: Fighter) -> None:
    attack, listed = actor.profile.attacks[actor.profile.aid_slot], 0
    if not (matchup_of(actor.profile, attack, target.profile).possible and can_use(actor, attack)):
        return
    if fight.has_field and not is_within_a_move(fight, actor, target, attack):
        return
    for turns in range(1, fight.size):
        ally = _after(fight, actor, turns)
        if ally.team == actor.team and can_act(ally) and not holds(fight, ally, statuses.AIDED):
            list_action(fight, options.AID_ATTACK, target, ally, actor.profile.aid_slot)
            list_action(fight, options.AID_DEFENSE, target, ally, actor.profile.aid_slot)
            listed += 1
            if listed == AIDED_ALLIES:
                break


def _list_team_attacks(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Waiting for an ally who acts soon after. One who has acted in this turn can no longer wait."""
    if actor.fatigue_due or has(actor, statuses.LEADS_TEAM):
        return
    for turn in range(actor.turn_at + 1, min(actor.turn_at + 1 + LATER_TURNS, fight.size)):
        ally = fight.order[turn]
        if ally.team != actor.team or not can_act(ally) or not ally.profile.repertoire & options.TEAM_ATTACK:
            continue
        if not has(ally, statuses.LEADS_TEAM) or (
            the(ally, statuses.LEADS_TEAM).foe == target and count_of(ally, statuses.HELPED) < MOST_HELPERS
        ):
            list_action(fight, options.TEAM_ATTACK, target, ally, NOBODY)


def _list_grappling(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    slot = actor.profile.grab_slot
    attack = actor.profile.attacks[slot]
    if not (matchup_of(actor.profile, attack, target.profile).grabbable and can_use(actor, attack)):
        return
    if fight.has_field and (attack.area or not is_within_a_move(fight, actor, target, attack)):
        return
    if kinds & options.GRAB and may_grab(actor, target, attack):
        list_action(fight, options.GRAB, target, actor, slot)
    if kinds & options.TRIP and not target.conditions & PRONE:
        list_action(fight, options.TRIP, target, actor, slot)


def list_others(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    """Add the legal actions of these kinds that are no attack."""
    if fight.turn.shift or fight.turn.stance:  # A trade binds every attack check of the turn.
        kinds &= ~options.MANEUVERS
    profile, allies = actor.profile, actor.team.standing - 1
    if kinds & options.RECOVER and fight.turn.whole and not (actor.has_recovered or profile.construct):
        list_action(fight, options.RECOVER, target, actor, NOBODY)
    if kinds & options.FEINT and may_sway(actor, target):
        list_action(fight, options.FEINT, target, actor, NOBODY)
    if kinds & options.DEFEND and not holds(fight, actor, statuses.DEFENDING):
        list_action(fight, options.DEFEND, target, actor, NOBODY)
    if kinds & options.AID and profile.aid_slot != NOBODY:
        _list_aid(fight, actor, target)
    if kinds & options.TEAM_ATTACK:
        _list_team_attacks(fight, actor, target)
    if kinds & options.DEMORALIZE and may_sway(actor, target):
        list_action(fight, options.DEMORALIZE, target, actor, NOBODY)
    if kinds & (options.GRAB | options.TRIP) and profile.grab_slot != NOBODY:
        _list_grappling(fight, actor, target, kinds)
    if kinds & (options.HEAL | options.WAKE):
        _list_care(fight, actor, target, kinds)
    if (
        kinds & options.INSPIRE
        and profile.inspire
        and allies
        and actor.hero_points
        and not actor.has_inspired
    ):
        list_action(fight, options.INSPIRE, target, actor, NOBODY)


def list_one(fight: Fight, actor: Fighter, kind: int) -> Action:
    """Add an action that is aimed at nobody: a task, or defending."""
    return list_action(fight, kind, fight.attack.target, actor, NOBODY)


def list_no_attack(fight: Fight, actor: Fighter) -> Action:
    """Start `fight.actions` afresh, for one who looks at no foe."""
    fight.action_count = fight.urgency = 0
    fight.attack = list_action(fight, options.ATTACK, actor, actor, NOBODY)
    return fight.attack


def _on_field(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> int:
    """Areas are placed already."""
    if not attack.area:
        return modifier_for(fight, actor, foe, attack)
    placement = fight.placements[attack.slot]
    caught = not actor.profile.gait.tactical or is_inside(attack.span, placement, foe.stand.at)
    return 0 if placement.foes and caught else UNREACHED


@inlined
def aim_with(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> int:
    """The modifier for distance, or UNREACHED if this attack cannot be made on this foe."""
    if not matchup_of(actor.profile, attack, foe.profile).possible:
        return UNREACHED
    return _on_field(fight, actor, foe, attack) if fight.has_field else 0


@inlined
def list_attack(fight: Fight, actor: Fighter, view: int, slot: int, aim: int) -> Action:
    action = list_action(fight, options.ATTACK, fight.views[view].foe, actor, slot)
    action.seen_in, action.aim = view, aim
    return action


def list_unchecked(fight: Fight, actor: Fighter) -> None:
    """Add the attacks on targets in view that need no check: by Concentration, or on a held foe."""
    profile = actor.profile
    for view in range(fight.target_count * has(actor, statuses.CONCENTRATING)):
        foe, slot = fight.views[view].foe, the(actor, statuses.CONCENTRATING).slot
        if is_concentrating(fight, actor, foe) and not actor.powers.nullified >> slot & 1:
            list_attack(fight, actor, view, slot, 0).manner = CRUSHING
    if has(actor, statuses.HOLDING) and profile.repertoire & options.CRUSH:
        slot = the(actor, statuses.HOLDING).slot
        for view in range(fight.target_count * (profile.attacks[slot].parts > 0)):
            if may_crush(fight, actor, fight.views[view].foe):
                list_attack(fight, actor, view, slot, 0).manner = CRUSHING
