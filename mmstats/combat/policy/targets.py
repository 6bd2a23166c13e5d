"""Choosing whom to attack, or for those who weigh their foes, whom to look at."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.estimates import nominal
from mmstats.combat.policy.pairs import WORTH_TRYING, pair_of, slots_considered
from mmstats.combat.policy.pursuit import nearness
from mmstats.combat.policy.views import observe, recall
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import first_attainable
from mmstats.combat.queries.modifiers import softening
from mmstats.combat.state.choices import CHECKED
from mmstats.combat.state.codes import FIRST, LISTED, MINIONS, NOBODY, OBVIOUS
from mmstats.combat.state.dice import draw, whim
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.rosters import next_standing
from mmstats.combat.state.whole_fight import Fight

_LOTS = 1 << 24


@inlined
def first_thought(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    """For one who keeps its targets: the new one, if that has its full appeal."""
    targeting = actor.profile.targeting
    if targeting == FIRST:
        return foes.orders[LISTED][next_standing(foes, LISTED, NOBODY)]
    if targeting == OBVIOUS and foes.has_mark:
        return foes.mark
    if actor.former.team == foes and not actor.former.out:
        return actor.former
    return foes.roster[whim(fight, foes.standing)]


def is_worth_attacking(fight: Fight, actor: Fighter, foe: Fighter, least: float) -> bool:
    """Whether some attack does more than this to the foe as it is now."""
    profile, view = actor.profile, fight.glance
    first, end = slots_considered(profile, pair_of(fight, profile, foe.profile).first_attack)
    observe(fight, actor, foe, True, view)
    for slot in range(first, end):
        if nominal(recall(fight, actor, view, profile.attacks[slot], 0, 0, CHECKED)) > least:
            return True
    return False


@seldom
def _is_worn_down(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    worn = foe.bruises | softening(foe) | foe.conditions | foe.status_kinds | actor.status_kinds
    return worn | fight.has_rules != 0 and is_worth_attacking(fight, actor, foe, 0.0)


@inlined
def can_affect(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    return pair_of(fight, actor.profile, foe.profile).affects != 0 or _is_worn_down(fight, actor, foe)


def _appeal(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    pair = pair_of(fight, actor.profile, foe.profile)
    if not orders.allows(fight, actor, foe):
        return 0.0
    appeal = pair.appeal if actor.profile.targeting == OBVIOUS else 1.0 * pair.affects
    return appeal * nearness(fight, actor, foe) if fight.has_field else appeal


def _random_target(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    """Each foe has a chance by its appeal. If none has any, the first that can be aimed at."""
    chosen = first_thought(fight, actor, foes)
    appeal = _appeal(fight, actor, chosen)
    if appeal == 1 or (chosen == actor.former and appeal > 0):
        return chosen
    if foes.has_mark and chosen == foes.mark and actor.profile.targeting == OBVIOUS:
        if orders.allows(fight, actor, chosen) and is_worth_attacking(fight, actor, chosen, WORTH_TRYING / 2):
            return chosen
        if actor.former.team == foes and not actor.former.out and _appeal(fight, actor, actor.former) > 0:
            return actor.former
    elif whim(fight, _LOTS) < appeal * _LOTS:
        return chosen
    total = 0.0
    for at in range(foes.standing):
        appeal = _appeal(fight, actor, foes.roster[at])
        total += appeal
        if appeal > 0 and whim(fight, _LOTS) * total < appeal * _LOTS:
            chosen = foes.roster[at]
    return chosen if total > 0 else _first_target(fight, actor, foes)


@inlined
def first_slot(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    """The first listed attack that can be aimed at the foe, or NOBODY."""
    slot = pair_of(fight, actor.profile, foe.profile).first_attack
    return first_attainable(fight, actor, foe) if fight.has_field | fight.has_powers else slot


def _first_target(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    at = next_standing(foes, LISTED, NOBODY)
    while at != NOBODY:
        foe = foes.orders[LISTED][at]
        if first_slot(fight, actor, foe) != NOBODY and orders.allows(fight, actor, foe):
            return foe
        at = next_standing(foes, LISTED, at)
    return foes.roster[0]


@inlined
def aim_at(actor: Fighter, target: Fighter) -> None:
    actor.target, actor.pair, actor.has_target = target, actor.profile.pairs[target.kind], 1


def _new_target(fight: Fight, actor: Fighter) -> Fighter:
    foes = fight.quarry
    chosen = (
        _first_target(fight, actor, foes)
        if actor.profile.targeting == FIRST
        else _random_target(fight, actor, foes)
    )
    aim_at(actor, chosen)
    actor.has_target = pair_of(fight, actor.profile, chosen.profile).affects | chosen.exposed != 0
    actor.has_target *= not orders.is_spared(actor, chosen)
    return chosen


@inlined
def choose_target(fight: Fight, actor: Fighter) -> Fighter:
    """A target is kept until it drops or changes teams, unless the actor cannot affect it."""
    orders.consult(fight, actor)
    if fight.has_field and actor.profile.targeting == FIRST:  # Who can be aimed at changes as they move.
        actor.has_target = 0
    if actor.has_target and not actor.target.out and orders.allows(fight, actor, actor.target):
        return actor.target
    return _new_target(fight, actor)


def _in_order(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, most: int) -> int:
    foes, count, order = target.team, 1, LISTED if attack.area else MINIONS
    at = next_standing(foes, order, NOBODY)
    while at != NOBODY and count < most:
        foe = foes.orders[order][at]
        if foe != target and matchup_of(actor.profile, attack, foe.profile).possible:
            fight.caught[count] = foe
            count += 1
        at = next_standing(foes, order, at)
    return count


def choose_further_targets(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, most: int) -> int:
    """List the target and up to `most` - 1 more in `fight.caught`. Returns how many there are.

    An area takes any foes, and any other attack only minions. Who stands near is a matter of chance.
    """
    foes, caught, count = target.team, fight.caught, 1
    caught[0] = target
    if actor.profile.targeting == FIRST:
        return _in_order(fight, actor, target, attack, most)
    for at in range(foes.standing):
        foe = foes.roster[at]
        if (
            foe != target
            and attack.area | foe.profile.minion
            and matchup_of(actor.profile, attack, foe.profile).possible
        ):
            caught[count] = foe
            count += 1
    for at in range(1, min(most, count)):
        drawn = at + draw(fight, count - at)
        caught[at], caught[drawn] = caught[drawn], caught[at]
    return min(most, count)
