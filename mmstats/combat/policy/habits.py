"""Where the policy has nothing to decide, so that the mechanics need not ask it at every turn."""

from mmstats.combat.state import options
from mmstats.combat.state.choices import Choice
from mmstats.combat.state.codes import WHERE_BEST
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.profiles import Profile


def always_repeats(fight: Fight, actor: Profile, target: Profile, choice: Choice) -> bool:
    """Whether the actor makes this attack and nothing else, for as long as both have only wounds.

    The target then decides nothing but whether to reroll.
    """
    if fight.watched or actor.repertoire & (options.HEAL | options.INSPIRE):
        return False
    if actor.spending == WHERE_BEST or target.repertoire & options.ULTIMATE_EFFORT:
        return False
    counts_foes = actor.widest_area > 1 or target.minion * actor.takedown > 0
    for slot in range(actor.listed_attacks):
        counts_foes |= target.minion * actor.attacks[slot].multiattack > 0
    return choice.worth > 0 and not counts_foes
