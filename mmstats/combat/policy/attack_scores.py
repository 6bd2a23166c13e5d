"""Scoring the attacks that are listed: on one foe, on minions, and on all in an area."""

from mmstats.combat.policy.danger import cost_of_being_open
from mmstats.combat.policy.drawbacks import after_drawbacks
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.looking import look, looks_around
from mmstats.combat.policy.outlook import draw_sample
from mmstats.combat.policy.prices import allies_before, in_no_order, price_once
from mmstats.combat.policy.pursuit import minions_about
from mmstats.combat.policy.targets import first_slot
from mmstats.combat.policy.views import recall
from mmstats.combat.queries.holds import is_open_while_holding
from mmstats.combat.queries.legal_actions import aim_with, list_action, list_attack, list_unchecked
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import CHECKED, SPREAD, Action, View
from mmstats.combat.state.codes import FIRST, NOBODY, UNAIMED
from mmstats.combat.state.field import UNREACHED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.profiles import Attack, Estimate
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import multiattack_penalty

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
    # The held foe tries to escape before it strikes, but its allies need not wait.
    rounds = found.lasting + 0.5 * (1 - foe.outlook.share)
    return weights.hold_risk * cost_of_being_open(fight, actor) * found.hit / 2 * rounds


@inlined
def _value(fight: Fight, actor: Fighter, view: View, found: Estimate) -> float:
    if not actor.profile.has_choices:  # Only which Damage does most, for which no prices are needed.
        return found.damage + found.drops + found.hinders + found.opens + found.softens
    value = min(found.damage * view.damage + found.drops * view.drops, view.drops)
    return value + aside_value(fight, actor, view.foe, found) if found.hinders > 0 else value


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
def _is_plain(attack: Attack, foe: Fighter) -> bool:
    """Whether its estimate is all that there is to its score on this foe."""
    further = foe.profile.minion * attack.mows | attack.modified | foe.profile.gifts.end_aura
    return attack.parts != 0 and not further


@apart
def _with_extras(
    fight: Fight, actor: Fighter, action: Action, stance: int, found: Estimate, value: float
) -> float:
    attack, foe = actor.profile.attacks[action.slot], action.target
    if not attack.parts:
        value = _of_hold(fight, actor, foe, found, value)
    elif foe.profile.minion * attack.mows:
        value = _with_minions(fight, actor, action, stance, value)
    return after_drawbacks(fight, actor, action, value) if fight.has_powers else value


@inlined
def _note(action: Action, found: Estimate) -> None:
    action.shift, action.routine, action.hit, action.spread = found.shift, found.routine, found.hit, 1
    action.harm, action.splits = min(found.damage + found.drops, 1.0), 0


@inlined
def score_on_one(fight: Fight, actor: Fighter, action: Action, stance: int) -> float:
    """Score an attack on its target, and the minions that would follow, and note how it is best made."""
    view, attack = fight.views[action.seen_in], actor.profile.attacks[action.slot]
    found = recall(fight, actor, view, attack, action.aim, stance, action.manner)
    value = _value(fight, actor, view, found)
    _note(action, found)
    return value if _is_plain(attack, view.foe) else _with_extras(fight, actor, action, stance, found, value)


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


def _with_further(fight: Fight, actor: Fighter, attack: Attack, foe: Fighter, alone: float) -> float:
    """The score of an area that does so much to its target, after `_on_all`."""
    profile, score = actor.profile, alone
    if fight.area_seen > 1:
        caught = (
            fight.placements[attack.slot].foes if fight.has_field else min(attack.targets, foe.team.standing)
        )
        each = max(fight.area_value - alone, 0.0) / (fight.area_seen - 1)
        # One who calculates has priced a foe whose fall decides the scene above the rest already.
        decides = foe.role.stake * (profile.scene and not profile.calculates)
        score += profile.weights.area * (1 - _BESIDE_THE_POINT * decides) * (caught - 1) * each
    return max(score - fight.placements[attack.slot].cost, 0.0) if fight.has_field else score


@inlined
def is_checked(attack: Attack, manner: int) -> bool:
    return attack.arrives != UNAIMED and manner == CHECKED and attack.parts > 0


@inlined
def _keep_if_better(fight: Fight, action: Action, checked: bool) -> None:
    if action.score > fight.attack.score * (1 + NEARLY) or fight.attack.slot == NOBODY:
        fight.attack = action
    if checked and action.score > fight.best_checked.score * (1 + NEARLY):
        fight.best_checked = action


@inlined
def _score_slot(fight: Fight, actor: Fighter, attack: Attack, area: bool) -> None:
    """Only an attack that could be the best, or the best with an attack check, is written down."""
    picky = actor.profile.attacking == FIRST and fight.target_count > 1 and fight.turn.ordered == NOBODY
    checked = is_checked(attack, CHECKED)
    for index in range(fight.target_count):
        view = fight.views[index]
        foe, aim = view.foe, aim_with(fight, actor, view.foe, attack)
        if aim == UNREACHED or (picky and attack.slot != first_slot(fight, actor, foe)):
            continue
        found = recall(fight, actor, view, attack, aim, 0, CHECKED)
        alone, plain = _value(fight, actor, view, found), _is_plain(attack, foe)
        score = _with_further(fight, actor, attack, foe, alone) if area else alone
        rival = fight.best_checked if checked else fight.attack
        if plain and score <= rival.score and fight.action_count > 1:
            continue
        action = list_attack(fight, actor, index, attack.slot, aim)
        _note(action, found)
        if not plain:
            alone = _with_extras(fight, actor, action, 0, found, alone)
            score = _with_further(fight, actor, attack, foe, alone) if area else alone
        action.alone, action.score = alone, score
        _keep_if_better(fight, action, checked)


@apart
def _score_area(fight: Fight, actor: Fighter, attack: Attack) -> None:
    fight.area_value, fight.area_seen = 0.0, 0.0
    if fight.views[0].foe.team.standing > 1:
        fight.area_value, fight.area_seen = _on_all(fight, actor, attack)
    _score_slot(fight, actor, attack, True)


@seldom
def _score_unchecked(fight: Fight, actor: Fighter) -> None:
    first = fight.action_count
    list_unchecked(fight, actor)
    for index in range(first, fight.action_count):
        action = fight.actions[index]
        action.score = action.alone = score_on_one(fight, actor, action, 0)
        _keep_if_better(fight, action, False)


@apart
def best_attack(fight: Fight, actor: Fighter, first: int, end: int) -> Action:
    """With these slots, on the targets in view. It starts `fight.actions` afresh, with making no attack."""
    fight.action_count = 0
    fight.attack = fight.best_checked = list_action(fight, options.ATTACK, fight.views[0].foe, actor, NOBODY)
    for slot in range(first, end):
        attack = actor.profile.attacks[slot]
        if not can_use(actor, attack):
            continue
        if attack.area:
            _score_area(fight, actor, attack)
        else:
            _score_slot(fight, actor, attack, False)
    if statuses.has(actor, statuses.CONCENTRATING | statuses.HOLDING):
        _score_unchecked(fight, actor)
    return fight.attack


@seldom
def attack_before_grab(fight: Fight, actor: Fighter, grab: Action) -> Action:
    """The grab's own attack, made with no trade; or the grab, if its target is not in view."""
    for index in range(fight.target_count):
        if fight.views[index].foe == grab.target:
            attack = list_attack(fight, actor, index, grab.slot, 0)
            attack.alone = score_on_one(fight, actor, attack, 0)
            attack.score, attack.shift, fight.attack = attack.alone + grab.score, 0, attack
            return attack
    return grab
