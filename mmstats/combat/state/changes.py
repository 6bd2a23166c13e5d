"""Telling the policy that what it has made of a fighter is out of date."""

from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined


@inlined
def stir(fighter: Fighter, has_changed: bool) -> None:
    """For whatever changes its wounds, rerolls, Toughness or conditions, or makes it flee or rule a mind."""
    fighter.worth.viewpoint *= not has_changed
    fighter.team.assessed *= not has_changed
