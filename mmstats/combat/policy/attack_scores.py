"""Scoring the attacks that are listed: on one foe, on minions, and on all in an area."""

from mmstats.combat.policy.conditions import defense_lost
from mmstats.combat.policy.danger import danger, exposure
from mmstats.combat.policy.drawbacks import after_drawbacks
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.looking import look, looks_around
from mmstats.combat.policy.outlook import draw_sample
from mmstats.combat.policy.prices import allies_before, in_no_order, price_once
from mmstats.combat.policy.pursuit import minions_about
from mmstats.combat.policy.targets import first_slot
from mmstats.combat.policy.views import recall
from mmstats.combat.queries.holds import is_open_while_holding
from mmstats.combat.state import statuses
from mmstats.combat.state.choices import CHECKED, SPREAD, Action, View
from mmstats.combat.state.codes import FIRST, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack, Estimate
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import multiattack_penalty
from mmstats.rules.conditions import VULNERABLE

_MOST_SPREAD = 7
_BESIDE_THE_POINT = 0.7
_SPENT_WHEN_STAGGERED = 0.5
"""Of a foe's staying power, to one who does not count its bruises."""


def aside_value(fight: Fight, actor: Fighter, foe: Fighter, found: Estimate) -> float:
    """What an attack's conditions are worth."""
    weights, outlook = actor.profile.weights, foe.outlook
    lasts, ends, draws = foe.worth.lasts, foe.worth.ends, foe.worth.draws
    if not actor.profile.calculates:
        lasts = outlook.fresh * (1 - _SPENT_WHEN_STAGGERED * foe.staggered)
        ends, draws = in_no_order(foe, lasts)
    # Turns that the foe would not have lived to take are no loss to it.
    value = weights.hindering * found.hinders * outlook.share * min((ends + 0.5) / (1 + found.lasting), 1.0)
    gain = weights.opening * found.opens * outlook.aimed + weights.softening * found.softens
    if gain <= 0:
        return value
    # The rounds of attacks on it from now until the conditions end.
    following = min(draws * (allies_before(fight, actor, foe) + found.lasting), lasts)
    return value + gain * (following + NEARLY)


def holding_cost(fight: Fight, actor: Fighter, foe: Fighter, found: Estimate, all_limbs: int) -> float:
    """A holder is vulnerable, and gives up any Defensive Attack, while it holds. It is priced already."""
    profile, weights = actor.profile, actor.profile.weights
    if not is_open_while_holding(profile, all_limbs) or found.hinders == 0:
        return 0.0
    risk, lead, keen = exposure(fight, actor)
    stance = max(statuses.amount_of(fight, actor, statuses.STANCE), 0)
    held = danger(fight, lead + round(defense_lost(profile, VULNERABLE)), keen)
    change = held * (1 + weights.dc_point * profile.defensive_roll) / danger(fight, lead - stance, keen) - 1
    # The held foe tries to escape before it strikes, but its allies need not wait.
    rounds = found.lasting + 0.5 * (1 - foe.outlook.share)
    return weights.hold_risk * risk * change * found.hit / 2 * rounds


@inlined
def _value(fight: Fight, actor: Fighter, view: View, found: Estimate) -> float:
    if not actor.profile.has_choices:  # Only which Damage does most, for which no prices are needed.
        return found.damage + found.drops + found.hinders + found.opens + found.softens
    value = min(found.damage * view.damage + found.drops * view.drops, view.drops)
    return value + aside_value(fight, actor, view.foe, found) if found.hinders > 0 else value


@inlined
def score_on_one(fight: Fight, actor: Fighter, action: Action, stance: int) -> float:
    value = _gain_on_one(fight, actor, action, stance)
    return after_drawbacks(fight, actor, action, value) if fight.has_powers else value


def _with_split(
    fight: Fight, actor: Fighter, action: Action, stance: int, minions: int, value: float
) -> float:
    """The better of that value and dividing the ranks among minions."""
    attack, view = actor.profile.attacks[action.slot], fight.views[action.seen_in]
    for spread in range(2, min(minions, attack.modifiers.split + 1, attack.rank) + 1):
        view.short = attack.rank - attack.rank // spread
        found = recall(fight, actor, view, attack, action.aim, stance, SPREAD)
        if spread * _value(fight, actor, view, found) > value:
            value = spread * _value(fight, actor, view, found)
            action.shift, action.routine, action.hit, action.spread, action.splits = (
                0,
                found.routine,
                found.hit,
                spread,
                1,
            )
    view.short = 0
    return value


@inlined
def _gain_on_one(fight: Fight, actor: Fighter, action: Action, stance: int) -> float:
    """Score an attack on its target, and the minions that would follow, and note how it is best made."""
    profile, view = actor.profile, fight.views[action.seen_in]
    attack = profile.attacks[action.slot]
    found = recall(fight, actor, view, attack, action.aim, stance, action.manner)
    action.shift, action.routine, action.hit, action.spread = found.shift, found.routine, found.hit, 1
    value, action.splits = _value(fight, actor, view, found), 0
    action.harm = min(found.damage + found.drops, 1.0)
    if not attack.parts:
        return _of_hold(fight, actor, view.foe, found, value)
    if view.foe.profile.minion * (profile.takedown | attack.multiattack | attack.modifiers.split):
        return _with_minions(fight, actor, action, stance, value)
    return value


def _of_hold(fight: Fight, actor: Fighter, foe: Fighter, found: Estimate, value: float) -> float:
    if actor.profile.attacking == FIRST or value <= 0:
        return value
    price_once(fight, actor)
    return max(actor.profile.weights.hold * value - holding_cost(fight, actor, foe, found, 0), NEARLY * value)


def _with_minions(fight: Fight, actor: Fighter, action: Action, stance: int, value: float) -> float:
    profile, view = actor.profile, fight.views[action.seen_in]
    attack, foe = profile.attacks[action.slot], view.foe
    if attack.area or action.manner != CHECKED:
        return value
    minions, each, falls = (
        min(
            minions_about(fight, actor, foe, attack) if fight.has_field else foe.team.minions_standing,
            _MOST_SPREAD,
        ),
        value,
        action.harm,
    )
    for _ in range(min(profile.takedown, minions - 1)):
        each *= falls
        value += each
    for spread in range(2, 1 + minions * attack.multiattack * (profile.attacking != FIRST)):
        found = recall(fight, actor, view, attack, action.aim - multiattack_penalty(spread), stance, SPREAD)
        if spread * _value(fight, actor, view, found) > value:
            value = spread * _value(fight, actor, view, found)
            action.shift, action.routine, action.hit, action.spread = 0, found.routine, found.hit, spread
    if attack.modifiers.split and profile.attacking != FIRST:
        return _with_split(fight, actor, action, stance, minions, value)
    return value


def _on_all(fight: Fight, actor: Fighter, attack: Attack) -> tuple[float, float]:
    """What an area would do to all the foes that are looked at, and how many those are.

    One who does not calculate, and need not aim it, goes by a sample of the team, which it can remember.
    """
    total, seen, target = 0.0, 0.0, fight.views[0]
    if fight.target_count == 1 and not looks_around(fight, actor):
        for index in range(draw_sample(fight, target.foe.team) * actor.profile.has_choices):
            view, many = fight.glance, fight.stands_for[index]
            look(fight, actor, fight.sample[index], target.adaptive != 0, view)
            total += many * _value(fight, actor, view, recall(fight, actor, view, attack, 0, 0, CHECKED))
            seen += many
        return total, seen
    for index in range(fight.view_count):
        view = fight.views[index]
        total += view.many * _value(fight, actor, view, recall(fight, actor, view, attack, 0, 0, CHECKED))
        seen += view.many
    return total, seen


def _with_further(fight: Fight, actor: Fighter, action: Action, each: float) -> float:
    """The score of an area that does so much to each further foe."""
    profile, attack = actor.profile, actor.profile.attacks[action.slot]
    further = min(attack.targets, action.target.team.standing) - 1
    further = fight.placements[action.slot].foes - 1 if fight.has_field else further
    # One who calculates has priced a foe whose fall decides the scene above the rest already.
    decides = action.target.role.stake * (profile.scene and not profile.calculates)
    return action.alone + profile.weights.area * (1 - _BESIDE_THE_POINT * decides) * further * each


def best_listed(fight: Fight, actor: Fighter) -> Action:
    best, area_slot, on_all, seen = fight.actions[0], NOBODY, 0.0, 0.0
    picky = actor.profile.attacking == FIRST and fight.target_count > 1 and fight.turn.ordered == NOBODY
    for index in range(1, fight.action_count):
        action = fight.actions[index]
        attack = actor.profile.attacks[action.slot]
        if picky and action.manner == CHECKED and action.slot != first_slot(fight, actor, action.target):
            continue
        action.score = action.alone = score_on_one(fight, actor, action, 0)
        if attack.area and action.target.team.standing > 1:
            if action.slot != area_slot:
                area_slot, (on_all, seen) = action.slot, _on_all(fight, actor, attack)
            if seen > 1:
                action.score = _with_further(
                    fight, actor, action, max(on_all - action.alone, 0.0) / (seen - 1)
                )
        if attack.area and fight.has_field and action.score > 0:
            action.score = max(action.score - fight.placements[action.slot].cost, 0.0)
        if action.score > best.score * (1 + NEARLY) or best.slot == NOBODY:
            best = action
    return best
