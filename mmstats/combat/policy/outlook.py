"""The fight as a race, which gives every score its unit: a round of a whole team's attacks.

A team does most harm if its foes are dropped in the order of threat for effort. Harm to a foe then saves the
harm that it, and all behind it in that order, would have done meanwhile. A round of one team counts as much
as a round of the other, whoever is ahead: what wins a race is the ratio of harm done to harm taken.
"""

from mmstats.combat.policy.conditions import turn_lost
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.queries.modifiers import softening
from mmstats.combat.state import options
from mmstats.combat.state.codes import BYSTANDERS, CLOSE, FOCUS, NOBODY, RANGED, STRONGEST
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import MOST_REROLLS, row
from mmstats.combat.state.statuses import CONTROLS, has
from mmstats.combat.state.weights import Weights
from mmstats.combat.state.whole_fight import SAMPLE, Fight
from mmstats.rules.resistance import resistance_dc

_USUAL_CATCH = 4
_SLOWEST = 1 / 40
"""No fighter is expected to last more rounds than one over this."""
_HARMLESS = 0.01
"""The share that is spread evenly, since the harmless must be dropped too in the end."""


def draw_sample(fight: Fight, team: Team) -> int:
    """Fill `fight.sample` with all who stand, or the strongest and a few for the rest. Returns how many."""
    exact = team.standing if team.standing <= SAMPLE else SAMPLE // 2
    count, passed, rest = 0, 0, team.standing - exact
    for at in range(team.size):
        fighter = team.orders[STRONGEST][at]
        if fighter.out:
            continue
        if passed < exact or (passed - exact) * (SAMPLE - exact) >= (count - exact) * rest:
            fight.sample[count], fight.stands_for[count] = (
                fighter,
                1.0 if passed < exact else rest / (SAMPLE - exact),
            )
            count += 1
        passed += 1
    return count


def _survey_harm(fight: Fight, team: Team) -> None:
    count = draw_sample(fight, team.foes)
    for at in range(team.size):
        target, outlook = team.roster[at].profile, team.roster[at].outlook
        damage, drops, hits, aimed, close, lead = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        for index in range(count):
            foe = fight.sample[index].profile
            pair, many = pair_of(fight, foe, target), fight.stands_for[index] * foe.turns
            harm = many * (pair.damage + pair.drops)
            damage, drops = damage + many * pair.damage, drops + many * pair.drops
            hits, lead = hits + many * pair.hit * (pair.damage > 0), lead + many * pair.damage * pair.lead
            aimed += harm * pair.parried
            close += harm * ((pair.arrives == CLOSE) - (pair.arrives == RANGED))
        outlook.damage, outlook.drops, outlook.hits = damage, drops, hits
        each = 1 / (damage + drops + NEARLY)
        outlook.aimed, outlook.close, outlook.fresh = aimed * each, close * each, min(each, 1 / _SLOWEST)
        outlook.lead = round(lead / (damage + NEARLY) + 1e-6)


def _survey_shares(fight: Fight, team: Team) -> None:
    count, total, foes = draw_sample(fight, team.foes), NEARLY, team.foes.standing
    per_turn = 0.5 / max(foes, 1)
    for at in range(team.size):
        actor, share, span = team.roster[at], 0.0, NEARLY
        further = (min(actor.profile.widest_area, foes, _USUAL_CATCH if fight.has_field else foes) - 1) / 2
        for index in range(count):
            target = fight.sample[index]
            pair = pair_of(fight, actor.profile, target.profile)
            lasts = target.outlook.fresh
            harm = max(pair.damage + pair.drops, pair.area * (1 + further))
            # Attacks on a minion are easy but buy little, so each foe counts by how long it lasts.
            share += fight.stands_for[index] * lasts * max(harm * lasts, pair.hinders * per_turn)
            span += fight.stands_for[index] * lasts
        actor.outlook.share = actor.profile.turns * share / span + _HARMLESS / team.size
        total += actor.outlook.share * (1 - actor.out)
    for at in range(team.size):
        outlook = team.roster[at].outlook
        outlook.share /= total
        # Nothing may be left from another fight, or results would depend on the batches.
        outlook.threat = outlook.lasts = outlook.ends = outlook.prize = outlook.draws = 1.0
        outlook.wounds = NOBODY


def _survey(fight: Fight) -> None:
    fight.surveyed, fight.changes = 1, 0
    teams = BYSTANDERS + (fight.teams[BYSTANDERS].size > 0)
    for side in range(teams):
        _survey_harm(fight, fight.teams[side])
    for side in range(teams):
        _survey_shares(fight, fight.teams[side])


@inlined
def survey(fight: Fight) -> None:
    """Bring up to date all that follows from who is standing. A crowd is not counted again for every fall."""
    standing = fight.teams[0].standing + fight.teams[1].standing
    if not fight.surveyed or 2 * SAMPLE * fight.changes >= standing:
        _survey(fight)


@inlined
def rerolls_of(fighter: Fighter) -> int:
    return (fighter.hero_points + fighter.luck) * (fighter.profile.repertoire & options.REROLL != 0)


def _damage_kept(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    outlook, mends, others = (
        fighter.outlook,
        fighter.profile.regeneration / 10,
        fighter.team.standing - 1 + fighter.out,
    )
    lead = row(outlook.lead - fighter.bruises)
    bruising = outlook.hits * fight.odds.fails[lead][1] + NEARLY
    kept = bruising / (bruising + weights.regeneration * mends)
    # One who is dropped gets up when its bruises are gone, unless its allies have all fallen by then.
    down = (fighter.bruises + 1 / max(fight.odds.pace[0][fighter.staggered][lead], 0.2)) / mends
    return kept * down / (down + weights.comeback * others * max(outlook.fresh, 2.0) * others / (others + 1))


@inlined
def damage_kept(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    """The share of the Damage done to a fighter that Regeneration does not undo."""
    return _damage_kept(fight, weights, fighter) if fighter.profile.regeneration else 1.0


def lasts_with(
    fight: Fight, weights: Weights, fighter: Fighter, bruises: int, staggered: int, rerolls: int
) -> float:
    """The rounds for which a fighter in this state would stand under the attacks of all its foes."""
    outlook, pace = fighter.outlook, fight.odds.pace
    damage, fresh = outlook.damage * damage_kept(fight, weights, fighter), pace[0][0][row(outlook.lead)]
    if fresh > 0 and not fighter.profile.minion:
        lead = row(outlook.lead - bruises - softening(fighter))
        damage *= pace[min(rerolls, MOST_REROLLS)][staggered][lead] / fresh
    return 1 / max(min(damage + outlook.drops / (1 + rerolls), 1.0 * fighter.team.foes.standing), _SLOWEST)


@inlined
def lasts(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    """As it is now. It is kept in the outlook until its wounds change."""
    outlook, rerolls = fighter.outlook, rerolls_of(fighter)
    wounds = fighter.staggered + 2 * min(rerolls, 15) + 32 * (fighter.bruises + 64 * softening(fighter))
    if wounds != outlook.wounds:
        outlook.lasts = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, rerolls)
        outlook.wounds = wounds
    return outlook.lasts


@inlined
def turns_until(fight: Fight, actor: Fighter, fighter: Fighter) -> int:
    """From 1 for whoever acts next, to the number of fighters for the actor itself."""
    ahead = fighter.turn_at - actor.turn_at
    return ahead + fight.size * (ahead <= 0)


@inlined
def _comes_before(one: Fighter, other: Fighter) -> bool:
    if one.out or other.out:
        return other.out > one.out
    return one.outlook.threat * other.outlook.lasts > other.outlook.threat * one.outlook.lasts


def assess(fight: Fight, actor: Fighter, team: Team) -> None:
    """Put a team in the order in which it is best dropped, as the actor sees it, and price each member."""
    weights, fighters, total = actor.profile.weights, team.orders[FOCUS], 0.0
    sooner = weights.sooner / fight.size
    for at in range(team.standing):
        fighter = team.roster[at]
        threat = fighter.outlook.share
        if fighter.conditions:
            threat *= 1 - weights.helpless * turn_lost(weights, fighter.conditions)
        threat += 0.5 * has(fighter, CONTROLS) + 0.15 * (fighter.role.end_summon > 0)
        if fight.has_field and fighter.fleeing:
            threat *= _HARMLESS
        if fighter.profile.repertoire & options.HEAL and team.size > 1:
            threat += weights.healer * 0.5
        # This also parts equals, by initiative and so not by their place in the list.
        threat *= 1 - sooner * turns_until(fight, actor, fighter)
        lasts(fight, weights, fighter)
        fighter.outlook.threat = threat
        total += threat
    decides = fight.has_scene * actor.profile.scene != 0
    for at in range(team.standing * decides):  # Its fall would end the threat of the others too.
        outlook = team.roster[at].outlook
        outlook.threat += team.roster[at].role.stake * (total - outlook.threat)
    for start in range(1, team.size):  # The order changes little from one turn to the next.
        fighter, at = fighters[start], start
        while at and _comes_before(fighter, fighters[at - 1]):
            fighters[at] = fighters[at - 1]
            at -= 1
        fighters[at] = fighter
    behind, waited, scale = total, 0.0, 1 / total
    for at in range(team.standing):
        outlook = fighters[at].outlook
        outlook.prize = (outlook.lasts * behind + weights.queue * outlook.threat * waited) * scale
        outlook.draws = weights.bystanding * behind * scale if at else 1.0
        behind, waited = behind - outlook.threat, waited + outlook.lasts
        if decides:
            behind = max(behind, _HARMLESS * total)
        outlook.ends = waited


def size_up(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """The same for one fighter, as a glance has it: every foe is as good to drop as the next."""
    outlook, standing = fighter.outlook, fighter.team.standing
    outlook.prize = lasts(fight, actor.profile.weights, fighter)
    outlook.ends, outlook.draws = outlook.lasts * (standing + 1) / 2, 1 / standing


def price_own(fight: Fight, fighter: Fighter) -> None:
    """Bring up to date what a fighter makes of itself. One who calculates prices all its allies."""
    survey(fight)
    if fighter.profile.calculates:
        assess(fight, fighter, fighter.team)
    else:
        size_up(fight, fighter, fighter)


def point_value(fight: Fight, fighter: Fighter) -> float:
    """What a hero point does for a fighter if it is kept. The fighter is priced already."""
    weights, left = fighter.profile.weights, fighter.hero_points + fighter.luck
    counted = min(left, MOST_REROLLS)
    with_it = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, counted)
    without = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, max(counted - 1, 0))
    # Points beyond the table are ever less likely to be needed.
    spare = counted / max(left, 1)
    return weights.hero_point * fighter.outlook.prize * (1 - without / with_it) * spare * spare


def exposure(fight: Fight, weights: Weights, fighter: Fighter) -> tuple[float, int]:
    """What the attack checks that a fighter can expect in a round cost its team, and their usual lead."""
    count, outlook = draw_sample(fight, fighter.team.foes), fighter.outlook
    total, lead, even = NEARLY, 0.0, 1 / fighter.team.standing
    for index in range(count):
        foe = fight.sample[index]
        pair, likely = pair_of(fight, foe.profile, fighter.profile), even
        if foe.has_target and not foe.target.out:
            likely += weights.loyalty * ((foe.target == fighter) - even)
        harm = (
            fight.stands_for[index] * (pair.damage + pair.drops) * pair.parried * likely * foe.profile.turns
        )
        if foe.conditions:
            harm *= 1 - turn_lost(weights, foe.conditions)
        total, lead = total + harm, lead + harm * pair.aim
    return total * outlook.fresh * min(outlook.prize / outlook.lasts, 1.0), round(lead / total + 1e-6)


def critical_gain(fight: Fight, fighter: Fighter) -> float:
    """What a critical adds to a hit on this fighter, in ordinary hits."""
    pace = fight.odds.pace[min(rerolls_of(fighter), MOST_REROLLS)][fighter.staggered]
    lead = fighter.outlook.lead - fighter.bruises
    raised = resistance_dc(fight.rules, 1, 0, 0, 1) - resistance_dc(fight.rules, 1, 0, 0, 0)
    return min(pace[row(lead - raised)] / (pace[row(lead)] + NEARLY) - 1, 3.0) if pace[row(lead)] > 0 else 1.0


@inlined
def danger(fight: Fight, lead: int, keen: float) -> float:
    """What an attack check with this lead does, in ordinary hits, where a critical adds `keen`."""
    return fight.odds.hits[row(lead)] + max(keen, 0.0) * fight.odds.criticals[0][row(lead)]


def allies_before(fight: Fight, actor: Fighter, target: Fighter) -> float:
    """The share of the actor's team that acts before the target's next turn, and so can use an opening."""
    turns = turns_until(fight, actor, target)
    if turns > 2 * SAMPLE:
        return (1 - actor.outlook.share) * turns / fight.size
    share, at = 0.0, actor.turn_at
    for _ in range(turns - 1):
        at = at + 1 if at + 1 < fight.size else 0
        ally = fight.order[at]
        if ally.team == actor.team and not ally.out:
            share += ally.outlook.share
    return share
