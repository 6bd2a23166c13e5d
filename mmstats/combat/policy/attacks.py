"""Choosing an attack: on each foe in view, with each attack, and then with a trade of defense."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.attack_scores import best_attack, is_checked
from mmstats.combat.policy.estimates import would_take_routine
from mmstats.combat.policy.glances import choice_key, may_remember
from mmstats.combat.policy.looking import look_at, look_at_more, look_at_targets, looks_around
from mmstats.combat.policy.outlook import survey
from mmstats.combat.policy.pairs import slots_considered
from mmstats.combat.policy.placing import place_area
from mmstats.combat.policy.prices import assess
from mmstats.combat.policy.pursuit import consider_slam
from mmstats.combat.policy.stances import with_stance
from mmstats.combat.policy.targets import aim_at, choose_target, first_slot
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import ADAPTIVE, FIRST, FOCUSED, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import place_of
from mmstats.combat.state.whole_fight import Fight


@inlined
def _best_in_view(fight: Fight, actor: Fighter) -> Action:
    profile = actor.profile
    first, end = 0, profile.listed_attacks
    if fight.target_count == 1:
        first, end = slots_considered(profile, first_slot(fight, actor, fight.views[0].foe))
    if fight.turn.ordered != NOBODY:
        first, end = fight.turn.ordered, fight.turn.ordered + 1
    for slot in range(first, end * fight.has_field):
        if profile.attacks[slot].area:
            place_area(fight, actor, slot)
    return best_attack(fight, actor, first, end)


@inlined
def _settle(fight: Fight, actor: Fighter, best: Action) -> Action:
    if (
        actor.profile.all_out_attack | actor.profile.defensive_attack
        and not fight.turn.traded | fight.turns_taken
    ):
        best = with_stance(fight, actor, best)
    if fight.has_field and actor.profile.gait.tactical and best.score > 0:
        consider_slam(fight, actor, best)
    fight.attack = best
    return best


def _best_on(fight: Fight, actor: Fighter, target: Fighter, adaptive: bool) -> Action:
    look_at(fight, actor, target, adaptive)
    if actor.profile.widest_area > 1 and actor.profile.has_choices and looks_around(fight, actor):
        look_at_more(fight, actor, adaptive, False)
    return _best_in_view(fight, actor)


@seldom
def _choose_anew(fight: Fight, actor: Fighter, target: Fighter, place: int) -> None:
    """It prices nobody, so all is left just as when the choice is found."""
    fight.choices[place] = _best_on(fight, actor, target, False)
    known, fight.chosen.is_new = fight.choices[place], 0
    trades = actor.profile.all_out_attack | actor.profile.defensive_attack
    if known.score > 0 and trades and not is_checked(actor.profile.attacks[known.slot], known.manner):
        known.score = 0.0  # The others must be listed, since one of them may win with a stance.


@apart
def _plan_afresh(fight: Fight, actor: Fighter, target: Fighter) -> Action:
    adaptive = actor.profile.attacking == ADAPTIVE
    best = _best_on(fight, actor, target, adaptive)
    if best.score == 0 and not adaptive and not (fight.has_field and best.slot == NOBODY):
        # Nothing works on a fresh target, but this one may have been worn down.
        best = _best_on(fight, actor, target, True)
    return _settle(fight, actor, best)


@inlined
def remembered_attack(fight: Fight, actor: Fighter, target: Fighter) -> Action:
    """For one who `may_remember`. It is no use unless it scores, and must not be changed."""
    fight.choice_key = choice_key(fight, actor, target)
    place = place_of(fight.chosen, fight.choice_key)
    if fight.chosen.is_new:
        _choose_anew(fight, actor, target, place)
    return fight.choices[place]


@inlined
def plan_attack(fight: Fight, actor: Fighter, target: Fighter) -> Action:
    """The best attack on this target. Its slot is NOBODY if none can be aimed."""
    if may_remember(fight, actor):
        known = remembered_attack(fight, actor, target)
        if known.score > 0:
            fight.actions[0], fight.action_count, fight.view_count = known, 1, 0
            best = fight.best_checked = fight.actions[0]
            best.target, best.ally = target, actor
            return _settle(fight, actor, best)
    return _plan_afresh(fight, actor, target)


def plan_with(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> Action:
    """The same, with one attack that is not on its sheet."""
    look_at(fight, actor, target, True)
    return _settle(fight, actor, best_attack(fight, actor, slot, slot + 1))


@inlined
def _best_on_any(fight: Fight, actor: Fighter, adaptive: bool) -> Action:
    look_at_targets(fight, actor, adaptive)
    if not fight.view_count:
        return _best_on(fight, actor, choose_target(fight, actor), True)
    best = _best_in_view(fight, actor)
    aim_at(actor, best.target)
    return best


@inlined
def choose_attack(fight: Fight, actor: Fighter) -> Action:
    """The best attack on the actor's target; or on any foe, if it weighs them or that one is pointless."""
    profile = actor.profile
    if profile.has_choices:
        survey(fight)
    if profile.calculates:
        orders.consult(fight, actor)
        assess(fight, actor, fight.quarry)
    if profile.targeting == FOCUSED:
        best = _best_on_any(fight, actor, profile.attacking == ADAPTIVE)
    else:
        best = plan_attack(fight, actor, choose_target(fight, actor))
        if best.score > 0 or profile.targeting == FIRST:
            return best
    return _settle(fight, actor, best if best.score > 0 else _best_on_any(fight, actor, True))


@inlined
def takes_routine(actor: Fighter, target: Fighter, guard: int, lead: int) -> bool:
    """For an attack that was planned as a routine check: whether it still hits."""
    return would_take_routine(actor.profile, target.profile, guard, lead)
