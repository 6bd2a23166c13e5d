"""Scoring attacks: on each foe in view, with each attack, and then with a trade of defense."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.conditions import defense_lost
from mmstats.combat.policy.drawbacks import after_drawbacks
from mmstats.combat.policy.estimates import NEARLY, would_take_routine
from mmstats.combat.policy.glances import choice_key, may_remember
from mmstats.combat.policy.outlook import (
    allies_before,
    assess,
    damage_kept,
    danger,
    draw_sample,
    exposure,
    in_no_order,
    kept_when_fresh,
    price_once,
    size_up,
    survey,
)
from mmstats.combat.policy.pairs import slots_considered
from mmstats.combat.policy.placing import place_area
from mmstats.combat.policy.pursuit import consider_slam, minions_about
from mmstats.combat.policy.scenes import caution
from mmstats.combat.policy.targets import aim_at, can_affect, choose_target, first_slot
from mmstats.combat.policy.views import observe, recall
from mmstats.combat.queries.ground import may_get_at
from mmstats.combat.queries.holds import is_open_while_holding
from mmstats.combat.queries.legal_actions import list_attacks
from mmstats.combat.state import statuses
from mmstats.combat.state.choices import CHECKED, SPREAD, Action, View
from mmstats.combat.state.codes import ADAPTIVE, DODGE, FIRST, FOCUS, FOCUSED, NOBODY, PARRY, UNAIMED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import place_of
from mmstats.combat.state.profiles import Attack, Estimate
from mmstats.combat.state.whole_fight import VIEWS, Fight
from mmstats.rules.attacks import FREE_TRADE, largest_trade, multiattack_penalty
from mmstats.rules.conditions import VULNERABLE

_MOST_SPREAD = 7
_BESIDE_THE_POINT = 0.7
_SPENT_WHEN_STAGGERED = 0.5
"""Of a foe's staying power, to one who does not count its bruises."""


def aside_value(fight: Fight, actor: Fighter, foe: Fighter, found: Estimate) -> float:
    """What an attack's conditions are worth."""
    weights, outlook = actor.profile.weights, foe.outlook
    lasts, ends, draws = outlook.lasts, outlook.ends, outlook.draws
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
def _on_one(fight: Fight, actor: Fighter, action: Action, stance: int) -> float:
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
    if fight.target_count == 1 and not _looks_around(fight, actor):
        for index in range(draw_sample(fight, target.foe.team) * actor.profile.has_choices):
            view, many = fight.glance, fight.stands_for[index]
            _look(fight, actor, fight.sample[index], target.adaptive != 0, view)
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


def _best_listed(fight: Fight, actor: Fighter) -> Action:
    best, area_slot, on_all, seen = fight.actions[0], NOBODY, 0.0, 0.0
    picky = actor.profile.attacking == FIRST and fight.target_count > 1 and fight.turn.ordered == NOBODY
    for index in range(1, fight.action_count):
        action = fight.actions[index]
        attack = actor.profile.attacks[action.slot]
        if picky and action.manner == CHECKED and action.slot != first_slot(fight, actor, action.target):
            continue
        action.score = action.alone = _on_one(fight, actor, action, 0)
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


def _trade_defense(fight: Fight, actor: Fighter, action: Action) -> None:
    """What counts is the ratio of the harm that the team does to the harm that it takes."""
    profile, attack = actor.profile, actor.profile.attacks[action.slot]
    active, weights = min(profile.traits[DODGE], profile.traits[PARRY]), profile.weights
    price_once(fight, actor)
    risk, lead, keen = exposure(fight, actor)
    risk *= caution(fight, actor)
    usual, kept = danger(fight, lead, keen), damage_kept(fight, weights, actor)
    allies, share = max(1 - actor.outlook.share, 0.0), action.target.outlook.share
    best, shift, routine, hit, alone = 0, action.shift, action.routine, action.hit, action.alone
    spread, splits, harm = action.spread, action.splits, action.harm
    for way in range(-1, 2, 2):
        if way < 0:
            most = largest_trade(active, attack.bonus, profile.all_out_attack)
        else:
            most = largest_trade(attack.bonus, active, profile.defensive_attack)
        if best and most <= FREE_TRADE:  # Where boldness pays, a little caution does not.
            break
        for size in range(most, max(min(most, FREE_TRADE), 1) - 1, -1):
            stance = way * size
            value, ratio = _on_one(fight, actor, action, stance), danger(fight, lead - stance, keen) / usual
            # Regeneration undoes a fixed amount, so a change in harm counts for more than its share.
            change = ratio * (kept + (1 - kept) * ratio) - 1
            # A foe who is dropped does not strike back.
            change *= (
                risk
                * (1 - weights.finishing * action.harm * share)
                * (weights.safety if way > 0 else weights.boldness)
            )
            score = (allies + value) / max(1 + change, 0.1) - allies
            if best * way > 0 and score < action.score * (1 - NEARLY):  # The peak is passed.
                break
            if best * way <= 0 and score <= action.score * (1 + NEARLY):
                continue
            best, shift, routine, hit, alone = stance, action.shift, action.routine, action.hit, value
            action.score, spread, splits, harm = score, action.spread, action.splits, action.harm
    action.stance, action.shift, action.routine, action.hit, action.alone = best, shift, routine, hit, alone
    action.spread, action.splits, action.harm = spread, splits, harm


@inlined
def _look(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool, view: View) -> None:
    """Fill in a view, with what dropping the foe is worth."""
    observe(fight, actor, foe, adaptive, view)
    profile, outlook, view.many = actor.profile, foe.outlook, 1
    if not profile.has_choices:
        return
    if adaptive:
        if not profile.calculates:
            size_up(fight, actor, foe)
        kept, view.drops = damage_kept(fight, profile.weights, foe), outlook.prize
    else:  # Its estimates are for a fresh foe, and so must the price be.
        kept = kept_when_fresh(fight, profile.weights, foe)
        view.drops = min(1 / (outlook.damage * kept + outlook.drops + NEARLY), 40.0)
        view.drops *= outlook.prize / outlook.lasts if profile.calculates else 1.0
    view.damage = view.drops * kept


def _look_at(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool) -> None:
    """Start the views afresh, with one target."""
    fight.view_count = fight.target_count = 1
    _look(fight, actor, foe, adaptive, fight.views[0])


def view_of(fight: Fight, actor: Fighter, action: Action) -> View:
    """An attack that was remembered has none until it is needed."""
    if not fight.view_count:
        _look_at(fight, actor, action.target, False)
    return fight.views[action.seen_in]


@inlined
def _looks_around(fight: Fight, actor: Fighter) -> bool:
    return actor.profile.calculates | fight.has_field != 0


@inlined
def _is_like(fight: Fight, view: View, earlier: View) -> bool:
    """Whether it is of one more minion, who is worth no more than the earlier and is no easier."""
    if view.keys[0] != earlier.keys[0] or view.foe.kind != earlier.foe.kind or not view.foe.profile.minion:
        return False
    marked = (view.foe.status_kinds | earlier.foe.status_kinds) & ~statuses.STANCE
    return not marked | fight.has_field | fight.has_rules | fight.has_scene | fight.has_powers


def _look_at_more(fight: Fight, actor: Fighter, adaptive: bool, as_targets: bool) -> None:
    """Fill the views with foes that are not yet in one: as the actor ranks them, or as they will act."""
    foes = fight.views[0].foe.team if fight.view_count else fight.quarry
    at, calculates = actor.turn_at, actor.profile.calculates
    chosen, first = fight.view_count, fight.views[0].foe if fight.view_count else actor
    count = seen = chosen
    for step in range(foes.standing if calculates else fight.size):
        at = at + 1 if at + 1 < fight.size else 0
        foe = foes.orders[FOCUS][step] if calculates else fight.order[at]
        if seen == VIEWS:
            break
        if foe.team != foes or foe.out or foe == first:
            continue
        if as_targets and fight.has_field and not may_get_at(fight, actor, foe):
            continue
        if not as_targets or (orders.allows(fight, actor, foe) and can_affect(fight, actor, foe)):
            _look(fight, actor, foe, adaptive, fight.views[count])
            if calculates and count > chosen and _is_like(fight, fight.views[count], fight.views[count - 1]):
                fight.views[count - 1].many += 1
            else:
                count += 1
            seen += 1
    fight.view_count, fight.target_count = count, count if as_targets else chosen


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
    list_attacks(fight, actor, first, end)
    return _best_listed(fight, actor)


@inlined
def _is_checked(actor: Fighter, action: Action) -> bool:
    attack = actor.profile.attacks[action.slot]
    return attack.arrives != UNAIMED and action.manner == CHECKED and attack.parts > 0


def _with_stance(fight: Fight, actor: Fighter, best: Action) -> Action:
    """Only an attack check allows one, so the best of those may now beat the best of all."""
    checked = best
    if best.slot == NOBODY or not _is_checked(actor, best):
        checked = fight.actions[0]
        for index in range(1, fight.action_count):
            action = fight.actions[index]
            if _is_checked(actor, action) and action.score > checked.score * (1 + NEARLY):
                checked = action
    if checked.score <= 0:
        return best
    view_of(fight, actor, checked)
    _trade_defense(fight, actor, checked)
    return checked if checked.score > best.score else best


@inlined
def _settle(fight: Fight, actor: Fighter, best: Action) -> Action:
    if (
        actor.profile.all_out_attack | actor.profile.defensive_attack
        and not fight.turn.traded | fight.turns_taken
    ):
        best = _with_stance(fight, actor, best)
    if fight.has_field and actor.profile.gait.tactical and best.score > 0:
        consider_slam(fight, actor, best)
    fight.attack = best
    return best


def _best_on(fight: Fight, actor: Fighter, target: Fighter, adaptive: bool) -> Action:
    _look_at(fight, actor, target, adaptive)
    if actor.profile.widest_area > 1 and actor.profile.has_choices and _looks_around(fight, actor):
        _look_at_more(fight, actor, adaptive, False)
    return _best_in_view(fight, actor)


@seldom
def _choose_anew(fight: Fight, actor: Fighter, target: Fighter, place: int) -> None:
    """It prices nobody, so the outlooks are left just as when the choice is found."""
    fight.choices[place] = _best_on(fight, actor, target, False)
    known, fight.chosen.is_new = fight.choices[place], 0
    trades = actor.profile.all_out_attack | actor.profile.defensive_attack
    if known.score > 0 and trades and not _is_checked(actor, known):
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
def plan_attack(fight: Fight, actor: Fighter, target: Fighter) -> Action:
    """The best attack on this target. Its slot is NOBODY if none can be aimed."""
    if may_remember(fight, actor):
        place = place_of(fight.chosen, choice_key(fight, actor, target))
        if fight.chosen.is_new:
            _choose_anew(fight, actor, target, place)
        known = fight.choices[place]
        if known.score > 0:
            fight.actions[0], fight.action_count, fight.view_count = known, 1, 0
            best = fight.actions[0]
            best.target, best.ally = target, actor
            return _settle(fight, actor, best)
    return _plan_afresh(fight, actor, target)


def plan_with(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> Action:
    """The same, with one attack that is not on its sheet."""
    _look_at(fight, actor, target, True)
    list_attacks(fight, actor, slot, slot + 1)
    return _settle(fight, actor, _best_listed(fight, actor))


@apart
def _best_on_any(fight: Fight, actor: Fighter, adaptive: bool) -> Action:
    fight.view_count = 0
    _look_at_more(fight, actor, adaptive, True)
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
