"""Where the policy has nothing to decide, so that the mechanics need not ask it at every turn."""

from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.targets import aim_at, first_thought
from mmstats.combat.queries.ground import gap, is_crowded
from mmstats.combat.state import options
from mmstats.combat.state.codes import CLOSE, FIRST, OBVIOUS
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Pair, Profile
from mmstats.combat.state.whole_fight import Fight


@inlined
def has_habits(actor: Profile) -> bool:
    """Whether `always_repeats` may hold against some target."""
    return not actor.has_choices


@inlined
def settles_for(actor: Profile, pair: Pair) -> bool:
    """Whether its first thought for a target stands, given that it can affect that foe."""
    return not actor.has_orders and (actor.targeting != OBVIOUS or pair.appeal == 1)


@inlined
def stands_fast(fight: Fight, actor: Fighter) -> bool:
    """On a field: whether it would make its first attack on its target, and stay where it is."""
    profile = actor.profile
    if profile.has_orders or profile.has_choices or not profile.listed_attacks:
        return False
    if profile.targeting == FIRST:
        aim_at(actor, first_thought(fight, actor, actor.team.foes))
    target = actor.target
    if target.out or not actor.has_target or pair_of(fight, profile, target.profile).first_attack != 0:
        return False
    attack, gait = profile.attacks[0], profile.gait
    restless = gait.tactical and (gait.move_by or attack.arrives != CLOSE)
    if restless or (profile.attacking != FIRST and profile.listed_attacks > 1):
        return False
    return gap(actor, target) <= attack.span.short + HAIR and not (
        attack.close and is_crowded(fight, actor, target)
    )


def always_repeats(fight: Fight, actor: Profile, target: Profile) -> bool:
    """Whether the actor makes one attack and nothing else, while both have only wounds and no ally sleeps.

    The target then decides nothing but whether to reroll.
    """
    if actor.has_choices or actor.intricate or target.intricate:
        return False
    if fight.has_guardians or target.repertoire & options.ULTIMATE_EFFORT:
        return False
    counts_foes = target.minion * actor.takedown > 0
    for slot in range(actor.listed_attacks):
        counts_foes |= target.minion * actor.attacks[slot].multiattack > 0
    return actor.pairs[target.kind].affects != 0 and not counts_foes
