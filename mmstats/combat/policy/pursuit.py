"""On a field: how a fighter would get at a foe, and whom else its attack would reach."""

from mmstats.combat.policy.flaws import pace_on
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.queries.ground import (
    between,
    first_attainable,
    gap,
    is_attainable,
    is_hindered,
    must_jump,
    usual_pace,
)
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.queries.shapes import is_exposed, is_inside, is_meant
from mmstats.combat.state.choices import CHECKED, Action
from mmstats.combat.state.codes import CLOSE, DAMAGE, FIRST, NOBODY, TOUGHNESS
from mmstats.combat.state.field import HAIR, Placement, Spot
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.field import CHARGE, REACH, recoil_rank, slam_rank
from mmstats.rules.resistance import STOPPED

MOST_FURTHER = 12
"""The most minions that Takedown follows in a turn, so that a turn's work grows only with the crowd."""
_WARINESS = 1.5


def wanted_slot(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    """The attack that it would like to be in range for, or NOBODY if no amount of moving would do."""
    profile = actor.profile
    best = pair_of(fight, profile, foe.profile).best_attack
    if profile.attacking == FIRST or best == NOBODY:
        return first_attainable(fight, actor, foe)
    attack = profile.attacks[best]
    usable = can_use(actor, attack) and is_attainable(fight, actor, foe, attack)
    return best if usable else first_attainable(fight, actor, foe)


def nearness(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    """The share of its appeal that a foe keeps at this distance."""
    slot, share = wanted_slot(fight, actor, foe), 0.1 if foe.fleeing and foe.wanted <= 0 else 1.0
    if slot == NOBODY:
        return 0.002 * share
    span, step, feet = actor.profile.attacks[slot].span, usual_pace(actor), gap(actor, foe) - HAIR
    if feet <= span.near + fight.turn.moves * step:
        return share
    soon = span.farthest + (fight.turn.moves + 1) * step
    return share * (0.3 if feet <= soon else 0.1 * soon * soon / (feet * feet))


def _keep_nearest(fight: Fight, spot: Spot, first: int, count: int, most: int, in_a_chain: bool) -> None:
    """Put first in `fight.caught` those nearest the spot, or each nearest to the one before."""
    caught = fight.caught
    for at in range(first, min(most, count)):
        start, best = caught[at - 1].stand.at if in_a_chain else spot, at
        least = between(start, caught[at].stand.at)
        for index in range(at + 1, count):
            if between(start, caught[index].stand.at) < least - HAIR:
                best, least = index, between(start, caught[index].stand.at)
        caught[at], caught[best] = caught[best], caught[at]


def catch(fight: Fight, actor: Fighter, attack: Attack, placement: Placement) -> int:
    """List in `fight.caught` all whom an area catches: foes up to its `targets`, and then the rest."""
    count = 0
    for meant in range(1, -1, -1):
        for turn in range(fight.size):
            other = fight.order[turn]
            inside = is_exposed(actor, attack, other) and is_inside(attack.span, placement, other.stand.at)
            if (
                inside
                and is_meant(actor, other) == meant
                and matchup_of(actor.profile, attack, other.profile).possible
            ):
                fight.caught[count], count = other, count + 1
        if meant and count > attack.targets:
            _keep_nearest(fight, placement.origin, 0, count, attack.targets, False)
            count = attack.targets
    return count


def _list_minions(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, spreading: bool) -> int:
    """The target, and the minions that Multiattack or Takedown could go on to once the actor is in range."""
    span, count = attack.span, 1
    feet = span.long if spreading else 2 * span.short if attack.arrives == CLOSE else 2.0 * REACH
    feet += usual_pace(actor) * actor.profile.gait.steps_on * (not spreading)
    fight.caught[0] = target
    for turn in range(fight.size):
        foe = fight.order[turn]
        further = foe.team == target.team and foe.profile.minion and not foe.out and foe != target
        if (
            further
            and gap(target, foe) <= feet + HAIR
            and matchup_of(actor.profile, attack, foe.profile).possible
        ):
            fight.caught[count], count = foe, count + 1
    return count


def minions_about(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> int:
    return _list_minions(fight, actor, target, attack, attack.multiattack | attack.modifiers.split != 0)


def further_minions(
    fight: Fight, actor: Fighter, target: Fighter, attack: Attack, most: int, spreading: bool
) -> int:
    count = _list_minions(fight, actor, target, attack, spreading)
    _keep_nearest(fight, target.stand.at, 1, count, most, True)
    return min(count, most)


def ranks_of_slam(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack, shift: int) -> int:
    """What a slam would add, before the actor has moved."""
    run_up = fight.turn.moves * (gap(actor, foe) - attack.span.short > usual_pace(actor) + HAIR)
    rank = attack.rank + shift
    return int(slam_rank(actor.profile.gait.speed - is_hindered(actor), rank, run_up) - rank)


def _pace_of(fight: Fight, target: Fighter, rank: int) -> float:
    return pace_on(fight, target.profile, target.bruises, target.staggered, rank)


def consider_slam(fight: Fight, actor: Fighter, action: Action) -> None:
    """It pays for the very fast, and for those whom the recoil cannot hurt."""
    profile, foe, attack = actor.profile, action.target, actor.profile.attacks[action.slot]
    plain = attack.arrives == CLOSE and attack.parts == 1 and attack.effects[0].resisted_by == TOUGHNESS
    plain &= attack.effects[0].kind == DAMAGE
    if not (
        plain and action.manner == CHECKED and action.spread == 1 and action.hit > 0 and not action.routine
    ):
        return
    if gap(actor, foe) <= attack.span.short + HAIR or must_jump(actor, foe.stand.at, attack.span.short):
        return
    added, blow = ranks_of_slam(fight, actor, foe, attack, action.shift), fight.impact
    hit = max(action.hit - 0.05 * (CHARGE + action.aim), 0.05)
    rank = attack.rank + action.shift
    harder = _pace_of(fight, foe, rank + added) / max(_pace_of(fight, foe, rank), 1e-9)
    gain = action.alone * (harder * hit / action.hit - 1)
    recoil = recoil_rank(rank + added)
    exposure = matchup_of(profile, blow, profile).exposures[0]
    felt = rank_felt(fight.rules, profile, blow.effects[0], exposure, 0, recoil, 0, 0)
    worth = max(actor.outlook.fresh, 1.0) if profile.has_choices else 1.0
    if gain > _WARINESS * hit * _pace_of(fight, actor, recoil) * worth * (felt != STOPPED):
        action.slam, action.aim = added, -CHARGE
