"""The standard actions that a fighter may take now, given the foe that it has its eye on."""

from mmstats.combat.queries.holds import may_grab
from mmstats.combat.queries.matchups import matchup_of
from mmstats.combat.queries.modifiers import can_act, can_use, is_blind, is_debilitated
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import NOBODY, STAMINA, STRONGEST
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.orders import next_standing
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import count_of, has, holds, the
from mmstats.rules.attacks import TEAM_RANKS
from mmstats.rules.conditions import COLLAPSED, PRONE

AIDED_ALLIES, LATER_TURNS, PATIENTS = 4, 8, 16
"""How many allies are listed for each purpose, so that a turn takes no longer in a large fight."""
MOST_ACTIONS = 8 + 2 * AIDED_ALLIES + LATER_TURNS + PATIENTS
MOST_HELPERS = 2


@inlined
def _list(fight: Fight, kind: int, target: Fighter, ally: Fighter, slot: int) -> None:
    action = fight.actions[fight.action_count]
    action.kind, action.target, action.ally, action.slot = kind, target, ally, slot
    fight.action_count += 1


def may_sway(actor: Fighter, target: Fighter) -> bool:
    """Whether a feint or an attempt to demoralize can work."""
    return not (target.profile.mindless or is_blind(actor) or is_blind(target))


def may_team_up(leader: Fighter, theirs: Attack, mine: Attack) -> bool:
    """A team attack takes single effects of one kind and resistance, with ranks near each other."""
    if mine.area or theirs.area or mine.parts != 1 or theirs.parts != 1:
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
    if guardian.team != target.team or not can_act(guardian) or has(guardian, statuses.HELD):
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


def _list_healing(fight: Fight, actor: Fighter, target: Fighter) -> None:
    team, at = actor.team, 0
    for _ in range(min(team.size - team.minions * (1 - actor.profile.minion), PATIENTS)):
        while not is_patient(actor, team.orders[STRONGEST][at]):
            at += 1
        ally = team.orders[STRONGEST][at]
        at += 1
        if (ally.out or ally.bruises or ally.staggered) and _may_heal(fight, actor, ally):
            _list(fight, options.HEAL, target, ally, NOBODY)


def _list_aid(fight: Fight, actor: Fighter, target: Fighter) -> None:
    attack, at = actor.profile.attacks[actor.profile.aid_slot], NOBODY
    if not (matchup_of(actor.profile, attack, target.profile).possible and can_use(actor, attack)):
        return
    for _ in range(AIDED_ALLIES):
        at = next_standing(actor.team, STRONGEST, at)
        if at == NOBODY:
            break
        ally = actor.team.orders[STRONGEST][at]
        if ally != actor and can_act(ally) and not holds(fight, ally, statuses.AIDED):
            _list(fight, options.AID_ATTACK, target, ally, actor.profile.aid_slot)
            _list(fight, options.AID_DEFENSE, target, ally, actor.profile.aid_slot)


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
            _list(fight, options.TEAM_ATTACK, target, ally, NOBODY)


def _list_grappling(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    slot = actor.profile.grab_slot
    attack = actor.profile.attacks[slot]
    if not (matchup_of(actor.profile, attack, target.profile).grabbable and can_use(actor, attack)):
        return
    if kinds & options.GRAB and may_grab(actor, target, attack):
        _list(fight, options.GRAB, target, actor, slot)
    if kinds & options.TRIP and not target.conditions & PRONE:
        _list(fight, options.TRIP, target, actor, slot)


def _list_others(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    profile, allies = actor.profile, actor.team.standing - 1
    if kinds & options.RECOVER and fight.turn.whole and not (actor.has_recovered or profile.construct):
        _list(fight, options.RECOVER, target, actor, NOBODY)
    if kinds & options.SET_UP and allies and may_sway(actor, target):
        _list(fight, options.SET_UP, target, actor, NOBODY)
    if kinds & options.DEFEND and not holds(fight, actor, statuses.DEFENDING):
        _list(fight, options.DEFEND, target, actor, NOBODY)
    if kinds & options.AID and profile.aid_slot != NOBODY:
        _list_aid(fight, actor, target)
    if kinds & options.TEAM_ATTACK:
        _list_team_attacks(fight, actor, target)
    if kinds & options.DEMORALIZE and may_sway(actor, target):
        _list(fight, options.DEMORALIZE, target, actor, NOBODY)
    if kinds & (options.GRAB | options.TRIP) and profile.grab_slot != NOBODY:
        _list_grappling(fight, actor, target, kinds)
    if kinds & options.HEAL:
        _list_healing(fight, actor, target)
    if kinds & options.INSPIRE and allies and actor.hero_points and not actor.has_inspired:
        _list(fight, options.INSPIRE, target, actor, NOBODY)


@inlined
def list_actions(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    """Fill `fight.actions` with the legal ones of these kinds. The first is always to attack."""
    fight.action_count = 0
    _list(fight, options.ATTACK, target, actor, NOBODY)
    if fight.turn.shift or fight.turn.stance:  # A trade binds every attack check of the turn.
        kinds &= ~options.MANEUVERS
    if kinds & (options.MANEUVERS | options.HEAL | options.INSPIRE):
        _list_others(fight, actor, target, kinds)
