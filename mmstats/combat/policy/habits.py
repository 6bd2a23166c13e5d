"""Where the policy has nothing to decide, so that the mechanics need not ask it at every turn."""

from mmstats.combat.state import options
from mmstats.combat.state.codes import OBVIOUS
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


def always_repeats(fight: Fight, actor: Profile, target: Profile) -> bool:
    """Whether the actor makes one attack and nothing else, while both have only wounds and no ally sleeps.

    The target then decides nothing but whether to reroll.
    """
    if actor.has_choices or fight.has_guardians or target.repertoire & options.ULTIMATE_EFFORT:
        return False
    counts_foes = target.minion * actor.takedown > 0
    for slot in range(actor.listed_attacks):
        counts_foes |= target.minion * actor.attacks[slot].multiattack > 0
    return actor.pairs[target.kind].affects != 0 and not counts_foes
