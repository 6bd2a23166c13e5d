"""Grabs, escapes and trips, once the attack check has hit."""

from mmstats.combat.mechanics.conditions import release, update
from mmstats.combat.mechanics.resisting import land
from mmstats.combat.mechanics.skills import contest, skill_check
from mmstats.combat.mechanics.using import FAILS, use
from mmstats.combat.queries.holds import degree_held, footing, trip_modifier
from mmstats.combat.queries.modifiers import can_use, check_modifier, defense
from mmstats.combat.state import events, triggers
from mmstats.combat.state.codes import BALANCE, DODGE, NOBODY, STRENGTH
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart
from mmstats.combat.state.statuses import HELD, HOLDING, NEVER, has, put, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MAJOR
from mmstats.rules.conditions import OFF_GUARD
from mmstats.rules.effects import BOUND, grab_dc, grab_degree, minion_outcome
from mmstats.rules.resistance import bruise_penalty, failure_degrees


def _set_off(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> None:
    """A Grab-Based effect. If it was the attack that was made, its use is paid for already."""
    chosen = actor.profile.attacks[slot].modifiers.grab_based
    attack = actor.profile.attacks[slot if chosen else actor.profile.gifts.grab_based]
    short = 0 if chosen else use(fight, actor, attack) if can_use(actor, attack) else FAILS
    if short != FAILS:
        tell(fight, events.AURA, actor, target, attack.number, 1)
        land(fight, actor, target, attack, 1, -short, 0, target.conditions & OFF_GUARD, 0)


@apart
def grab(fight: Fight, actor: Fighter, target: Fighter, slot: int, guard: int, all_limbs: int) -> None:
    attack = actor.profile.attacks[slot]
    rank = attack.rank - attack.unarmed * actor.ranks_lost[STRENGTH]
    if attack.modifiers.grab_based and actor.profile.grab_slot != NOBODY:  # The grab itself is by Strength.
        rank = actor.profile.attacks[actor.profile.grab_slot].rank
    bonus = max(defense(fight, target, DODGE, guard), target.profile.brawn - target.ranks_lost[STRENGTH])
    bonus += check_modifier(fight, target) - bruise_penalty(fight.rules, 0, target.bruises)
    face = roll(fight)
    failure = failure_degrees(fight.rules, face, 1, bonus - grab_dc(rank))
    if target.profile.minion:
        failure = minion_outcome(failure > 0, 0, BOUND)
    degree = grab_degree(degree_held(target), failure)
    tell_roll(fight, events.HOLD_CHECK, target, actor, 0, face, bonus, grab_dc(rank), degree)
    if degree:
        put(target, HELD, actor, degree, NEVER).rank = rank
        since = the(actor, HOLDING).amount if has(actor, HOLDING) else fight.round
        hold = put(actor, HOLDING, actor, since, NEVER)
        hold.foe, hold.slot, hold.rank = target, slot, all_limbs
        update(fight, target)
        update(fight, actor)
        if actor.profile.intricate and actor.profile.gifts.grab_based != NOBODY:
            _set_off(fight, actor, target, slot)
    elif has(target, HELD):
        release(fight, actor)


@apart
def escape(fight: Fight, actor: Fighter) -> None:
    holder, dc = the(actor, HELD).source, grab_dc(the(actor, HELD).rank)
    if skill_check(fight, events.ESCAPE, actor, holder, BALANCE, -MAJOR * holder.profile.improved_hold, dc):
        release(fight, holder)


def unbalance(fight: Fight, actor: Fighter, target: Fighter, against: int, modifier: int) -> bool:
    """The opposed check of a trip. Returns whether the target falls prone."""
    if contest(fight, events.TRIP_CHECK, actor, target, BALANCE, against, modifier) < 0:
        return False
    target.prone = 1
    tell(fight, events.STANDS, target, target, 0, 0)
    update(fight, target)
    return True


def trip(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> None:
    profile = actor.profile
    if not unbalance(fight, actor, target, footing(profile), trip_modifier(profile, profile.attacks[slot])):
        triggers.trigger(fight, triggers.FAILED_TRIP, actor, target, slot, 0, 0, 0)
