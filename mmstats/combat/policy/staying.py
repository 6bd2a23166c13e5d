"""How long a fighter would stand under the attacks of all its foes."""

from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.outlook import SLOWEST
from mmstats.combat.queries.modifiers import softening
from mmstats.combat.state import options
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import MOST_REROLLS, row
from mmstats.combat.state.weights import Weights
from mmstats.combat.state.whole_fight import Fight


@inlined
def rerolls_of(fighter: Fighter) -> int:
    return (fighter.hero_points + fighter.luck) * (fighter.profile.repertoire & options.REROLL != 0)


def _damage_kept(fight: Fight, weights: Weights, fighter: Fighter, bruises: int, staggered: int) -> float:
    outlook, mends, others = (
        fighter.outlook,
        fighter.profile.regeneration / 10,
        fighter.team.standing - 1 + fighter.out,
    )
    lead = row(outlook.lead - bruises)
    bruising = outlook.hits * fight.odds.fails[lead][1] + NEARLY
    kept = bruising / (bruising + weights.regeneration * mends)
    # One who is dropped gets up when its bruises are gone, unless its allies have all fallen by then.
    down = (bruises + 1 / max(fight.odds.pace[0][staggered][lead], 0.2)) / mends
    return kept * down / (down + weights.comeback * others * max(outlook.fresh, 2.0) * others / (others + 1))


@inlined
def damage_kept(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    """The share of the Damage done to a fighter that Regeneration does not undo."""
    if not fighter.profile.regeneration:
        return 1.0
    return _damage_kept(fight, weights, fighter, fighter.bruises, fighter.staggered)


@inlined
def kept_when_fresh(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    return _damage_kept(fight, weights, fighter, 0, 0) if fighter.profile.regeneration else 1.0


def lasts_with(
    fight: Fight, weights: Weights, fighter: Fighter, bruises: int, staggered: int, rerolls: int
) -> float:
    """The rounds for which a fighter in this state would stand under the attacks of all its foes."""
    outlook, damage = fighter.outlook, fighter.outlook.damage
    if outlook.per_pace > 0:
        lead = row(outlook.lead - bruises - softening(fighter))
        damage = outlook.per_pace * fight.odds.pace[min(rerolls, MOST_REROLLS)][staggered][lead]
    damage *= damage_kept(fight, weights, fighter)
    return 1 / max(min(damage + outlook.drops / (1 + rerolls), 1.0 * fighter.team.foes.standing), SLOWEST)


@inlined
def lasts(fight: Fight, actor: Fighter, fighter: Fighter) -> float:
    """As it is now, and as the actor reckons Regeneration. It is kept until any of that changes."""
    worth, rerolls, weights = fighter.worth, min(rerolls_of(fighter), 15), actor.profile.weights
    key = fighter.staggered + 2 * rerolls + 32 * (fighter.bruises + 64 * softening(fighter))
    key += fight.survey_key + (actor.profile.viewpoint * fighter.profile.regeneration << 32)
    if key != worth.lasts_key:
        worth.lasts = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, rerolls)
        worth.lasts_key = key
    return worth.lasts
