"""When to spend hero points and Luck."""

from mmstats.combat.queries.hero_points import rerolls_left
from mmstats.combat.state import options
from mmstats.combat.state.codes import ON_STAGGERED, WHERE_BEST
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import inlined
from mmstats.rules.checks import DEGREE, MINOR
from mmstats.rules.conditions import EXHAUSTED

_PLENTY = 3
"""With more rerolls than this in hand, an expert spends one on a miss."""


def spare_rerolls(fight: Fight, fighter: Fighter) -> int:
    return rerolls_left(fight, fighter) if fighter.profile.repertoire & options.REROLL else 0


def _spare_points(fighter: Fighter) -> int:
    return fighter.hero_points if fighter.profile.repertoire & options.REROLL else 0


@inlined
def seizes_initiative(fighter: Fighter) -> bool:
    return fighter.profile.repertoire & options.SEIZE_INITIATIVE != 0 and fighter.hero_points > 1


def spares_fatigue(fighter: Fighter) -> bool:
    return fighter.fatigue + fighter.fatigue_due >= EXHAUSTED and _spare_points(fighter) > 1


@inlined
def rerolls_miss(fight: Fight, actor: Fighter, target: Fighter, lead: int) -> bool:
    if actor.profile.spending != WHERE_BEST or target.profile.minion or lead < -MINOR:
        return False
    return spare_rerolls(fight, actor) > _PLENTY


def rerolls_resistance(fight: Fight, target: Fighter, knockout: bool) -> bool:
    """For a check that would put the target out, or else stagger it."""
    left, spending = spare_rerolls(fight, target), target.profile.spending
    return left > 0 and (knockout or spending == ON_STAGGERED or (spending == WHERE_BEST and left > 1))


def uses_ultimate_effort(target: Fighter, likely_knockout: bool, saves: bool) -> bool:
    """It is better than a reroll only where even a reroll would often be a knockout."""
    return likely_knockout and saves and target.hero_points > 0


def lifts_stun(target: Fighter, affliction: Status) -> bool:
    """An expert keeps the last point for a knockout, unless the stun is likely to last."""
    profile, effect = target.profile, affliction.effect
    if profile.spending < ON_STAGGERED or target.incapacitated or not target.hero_points:
        return False
    lasting = affliction.rank - profile.traits[effect.overcome_by] >= DEGREE and not effect.instant_recovery
    return profile.spending != WHERE_BEST or target.hero_points > 1 or lasting
