"""Trading defense for attack, or attack for defense."""

from mmstats.combat.policy.attack_scores import score_on_one
from mmstats.combat.policy.danger import danger, exposure
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.looking import view_of
from mmstats.combat.policy.prices import price_once
from mmstats.combat.policy.scenes import caution
from mmstats.combat.policy.staying import damage_kept
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import DODGE, PARRY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import FREE_TRADE, MAX_TRADE, largest_trade


@seldom
def _remember(fight: Fight, actor: Fighter, action: Action, stance: int, place: int) -> None:
    view_of(fight, actor, action)
    fight.choices[place], fight.chosen.is_new = action, 0
    fight.choices[place].alone = score_on_one(fight, actor, fight.choices[place], stance)


@inlined
def _traded(fight: Fight, actor: Fighter, action: Action, stance: int) -> Action:
    """The attack as it would be with this stance. If it was remembered, it has no view, and so is this."""
    if fight.view_count:
        fight.traded = action
        fight.traded.alone = score_on_one(fight, actor, fight.traded, stance)
        return fight.traded
    place = place_of(fight.chosen, keyed(fight.choice_key, stance + MAX_TRADE))
    if fight.chosen.is_new:
        _remember(fight, actor, action, stance, place)
    return fight.choices[place]


def _trade_defense(fight: Fight, actor: Fighter, action: Action) -> None:
    """What counts is the ratio of the harm that the team does to the harm that it takes."""
    profile, attack = actor.profile, actor.profile.attacks[action.slot]
    active, weights = min(profile.traits[DODGE], profile.traits[PARRY]), profile.weights
    if profile.calculates:
        price_once(fight, actor)
    else:  # It counts for as much as any ally, and so needs no price.
        actor.worth.risk = -1.0
    risk, lead, keen = exposure(fight, actor)
    risk *= caution(fight, actor)
    usual, kept = danger(fight, lead, keen), damage_kept(fight, weights, actor)
    allies, share = max(1 - actor.outlook.share, 0.0), action.target.outlook.share
    for way in range(-1, 2, 2):
        if way < 0:
            most = largest_trade(active, attack.bonus, profile.all_out_attack)
        else:
            most = largest_trade(attack.bonus, active, profile.defensive_attack)
        if action.stance and most <= FREE_TRADE:  # Where boldness pays, a little caution does not.
            break
        for size in range(most, max(min(most, FREE_TRADE), 1) - 1, -1):
            stance = way * size
            trial = _traded(fight, actor, action, stance)
            ratio = danger(fight, lead - stance, keen) / usual
            # Regeneration undoes a fixed amount, so a change in harm counts for more than its share.
            change = ratio * (kept + (1 - kept) * ratio) - 1
            # A foe who is dropped does not strike back.
            change *= (
                risk
                * (1 - weights.finishing * trial.harm * share)
                * (weights.safety if way > 0 else weights.boldness)
            )
            score = (allies + trial.alone) / max(1 + change, 0.1) - allies
            if action.stance * way > 0 and score < action.score * (1 - NEARLY):  # The peak is passed.
                break
            if action.stance * way <= 0 and score <= action.score * (1 + NEARLY):
                continue
            action.shift, action.routine, action.hit = trial.shift, trial.routine, trial.hit
            action.spread, action.splits, action.harm = trial.spread, trial.splits, trial.harm
            action.stance, action.alone, action.score = stance, trial.alone, score
            if not profile.calculates:  # The largest trade that pays will do.
                break


@apart
def with_stance(fight: Fight, actor: Fighter, best: Action) -> Action:
    """Only an attack check allows one, so the best of those may now beat the best of all."""
    checked = fight.best_checked
    if checked.score <= 0:
        return best
    _trade_defense(fight, actor, checked)
    return checked if checked.score > best.score else best
