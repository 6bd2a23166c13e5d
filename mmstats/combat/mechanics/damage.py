"""Taking Damage, and mending it."""

from mmstats.combat.queries.wounds import bruises_taken, damage_result
from mmstats.combat.state import events
from mmstats.combat.state.changes import stir
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import Odds
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Fight, Wound
from mmstats.rules.effects import DAZED, INCAPACITATED, STAGGERED


@inlined
def assess(odds: Odds, minion: int, staggered: int, failure: int, wound: Wound) -> None:
    """Fill in what so many degrees of failure do."""
    outcome = damage_result(odds, minion, staggered, failure)
    wound.outcome, wound.bruises = outcome, bruises_taken(odds, minion, failure)
    wound.dazed, wound.staggered = outcome == DAZED, outcome == STAGGERED


@inlined
def take(target: Fighter, wound: Wound) -> None:
    """All but being incapacitated, which is for the caller to follow up."""
    target.bruises += wound.bruises
    target.dazed |= wound.dazed
    target.staggered |= wound.staggered
    stir(target, wound.outcome != 0)


@inlined
def suffer(fight: Fight, target: Fighter, wound: Wound) -> None:
    """All of it, though the target falls only when its conditions are next settled."""
    take(target, wound)
    fight.news |= target.watched & WOUNDS
    target.incapacitated |= wound.outcome == INCAPACITATED


def mend(fight: Fight, fighter: Fighter, items: int, bruises_first: int) -> None:
    """Remove so many marks of Damage: conditions from the worst down, and bruises before or after them."""
    early = min(items, fighter.bruises) * bruises_first
    left = items - early
    incapacitated = min(left, fighter.incapacitated)
    staggered = min(left - incapacitated, fighter.staggered)
    dazed = min(left - incapacitated - staggered, fighter.dazed)
    bruises = min(items - incapacitated - staggered - dazed, fighter.bruises)
    fighter.incapacitated -= incapacitated
    fighter.staggered -= staggered
    fighter.dazed -= dazed
    fighter.bruises -= bruises
    stir(fighter, True)
    fight.news |= fighter.watched & WOUNDS
    tell(fight, events.RESTORED, fighter, fighter, 4 * incapacitated + 2 * staggered + dazed, bruises)
