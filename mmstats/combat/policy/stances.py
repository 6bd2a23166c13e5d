"""Trading defense for attack, or attack for defense."""

from mmstats.combat.policy.attack_scores import score_on_one
from mmstats.combat.policy.danger import danger, exposure
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.looking import view_of
from mmstats.combat.policy.prices import price_once
from mmstats.combat.policy.scenes import caution
from mmstats.combat.policy.staying import damage_kept
from mmstats.combat.state.choices import CHECKED, Action
from mmstats.combat.state.codes import DODGE, NOBODY, PARRY, UNAIMED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import FREE_TRADE, largest_trade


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
            value, ratio = (
                score_on_one(fight, actor, action, stance),
                danger(fight, lead - stance, keen) / usual,
            )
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
def is_checked(actor: Fighter, action: Action) -> bool:
    attack = actor.profile.attacks[action.slot]
    return attack.arrives != UNAIMED and action.manner == CHECKED and attack.parts > 0


def with_stance(fight: Fight, actor: Fighter, best: Action) -> Action:
    """Only an attack check allows one, so the best of those may now beat the best of all."""
    checked = best
    if best.slot == NOBODY or not is_checked(actor, best):
        checked = fight.actions[0]
        for index in range(1, fight.action_count):
            action = fight.actions[index]
            if is_checked(actor, action) and action.score > checked.score * (1 + NEARLY):
                checked = action
    if checked.score <= 0:
        return best
    view_of(fight, actor, checked)
    _trade_defense(fight, actor, checked)
    return checked if checked.score > best.score else best
