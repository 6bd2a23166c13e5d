"""The fight as a race, which gives every score its unit: a round of a whole team's attacks.

A team does most harm if its foes are dropped in the order of threat for effort. Harm to a foe then saves the
harm that it, and all behind it in that order, would have done meanwhile. A round of one team counts as much
as a round of the other, whoever is ahead: what wins a race is the ratio of harm done to harm taken.
"""

from mmstats.combat.policy.conditions import turn_lost
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.pairs import pair_of, use_of_aid
from mmstats.combat.queries.modifiers import softening
from mmstats.combat.state import options
from mmstats.combat.state.codes import BYSTANDERS, CLOSE, FOCUS, NOBODY, RANGED, STRONGEST
from mmstats.combat.state.fighters import Fighter, Outlook, Team
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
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


@inlined
def count_members(fight: Fight, team: Team) -> int:
    """For `member`: all who stand, in no fixed order, or in a crowd a sample."""
    return team.standing if team.standing <= 2 * SAMPLE else draw_sample(fight, team)


@inlined
def member(fight: Fight, team: Team, index: int) -> tuple[Fighter, float]:
    """One of them, and how many it stands for."""
    if team.standing <= 2 * SAMPLE:
        return team.roster[index], 1.0
    return fight.sample[index], fight.stands_for[index]


def _survey_harm(fight: Fight, team: Team) -> None:
    count = draw_sample(fight, team.foes)
    for at in range(team.size):
        target, outlook = team.roster[at].profile, team.roster[at].outlook
        damage, drops, hits, aimed, close, lead, aidable = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        for index in range(count):
            foe = fight.sample[index].profile
            pair, many = pair_of(fight, foe, target), fight.stands_for[index] * foe.turns
            harm = many * (pair.damage + pair.drops)
            damage, drops = damage + many * pair.damage, drops + many * pair.drops
            hits, lead = hits + many * pair.hit * (pair.damage > 0), lead + many * pair.damage * pair.lead
            aimed += harm * pair.parried
            close += harm * ((pair.arrives == CLOSE) - (pair.arrives == RANGED))
            aidable = max(aidable, (pair.damage + pair.drops) * use_of_aid(pair))
        outlook.damage, outlook.drops, outlook.hits = damage, drops, hits
        each = 1 / (damage + drops + NEARLY)
        outlook.aimed, outlook.close, outlook.fresh = aimed * each, close * each, min(each, 1 / _SLOWEST)
        outlook.lead = round(lead / (damage + NEARLY) + 1e-6)
        pace = fight.odds.pace[0][0][row(outlook.lead)]
        outlook.per_pace = damage / pace if pace > 0 and not target.minion else 0.0
        outlook.aidable = aidable * outlook.fresh


def _survey_shares(fight: Fight, team: Team) -> None:
    count, total, foes = draw_sample(fight, team.foes), NEARLY, team.foes.standing
    per_turn = 0.5 / max(foes, 1)
    for at in range(team.size):
        actor, share, span = team.orders[STRONGEST][at], 0.0, NEARLY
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
        outlook.wounds, outlook.risk = NOBODY, -1.0


@inlined
def _key_of(team: Team, key: int) -> int:
    """Of the kinds that stand and that have fallen, whichever of their copies those are."""
    fallen = 0
    for at in range(team.size):
        fighter = team.orders[STRONGEST][at]
        if fighter.out:
            fallen = keyed(fallen, fighter.kind)
        else:
            key = keyed(key, fighter.kind)
    return keyed(key, fallen + (1 << 20))


@seldom
def _survey_anew(fight: Fight, teams: int, first: int) -> None:
    for side in range(teams):
        _survey_harm(fight, fight.teams[side])
    for side in range(teams):
        team = fight.teams[side]
        _survey_shares(fight, team)
        for at in range(team.size):
            fighter = team.roster[at]
            fight.surveyed_outlooks[first + side * fight.kinds + fighter.kind] = fighter.outlook


def _survey(fight: Fight) -> None:
    """It depends only on the kinds that are left, and so is remembered."""
    fight.surveyed, fight.changes, fight.priced = 1, 0, 0
    teams, key = BYSTANDERS + (len(fight.teams[BYSTANDERS].roster) > 0), 0
    for side in range(teams):
        key = _key_of(fight.teams[side], key)
    fight.survey_key, first = key, place_of(fight.surveys, key) * teams * fight.kinds
    if fight.surveys.is_new:
        fight.surveys.is_new = 0
        _survey_anew(fight, teams, first)
    for side in range(teams):
        team = fight.teams[side]
        for at in range(team.size):
            fighter = team.roster[at]
            fight.outlooks[fighter.place] = fight.surveyed_outlooks[first + side * fight.kinds + fighter.kind]


@inlined
def survey(fight: Fight) -> None:
    """Bring up to date all that follows from who is standing. A crowd is not counted again for every fall."""
    standing = fight.teams[0].standing + fight.teams[1].standing
    if not fight.surveyed or 2 * SAMPLE * fight.changes >= standing:
        _survey(fight)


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
    return 1 / max(min(damage + outlook.drops / (1 + rerolls), 1.0 * fighter.team.foes.standing), _SLOWEST)


@inlined
def _wounds_of(fighter: Fighter) -> int:
    """All that bears on how long it lasts, as one number."""
    rerolls = min(rerolls_of(fighter), 15)
    return fighter.staggered + 2 * rerolls + 32 * (fighter.bruises + 64 * softening(fighter))


@inlined
def lasts(fight: Fight, weights: Weights, fighter: Fighter) -> float:
    """As it is now. It is kept in the outlook until its wounds change."""
    outlook, wounds = fighter.outlook, _wounds_of(fighter)
    if wounds != outlook.wounds:
        rerolls = min(rerolls_of(fighter), 15)
        outlook.lasts = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, rerolls)
        outlook.wounds = wounds
    return outlook.lasts


@inlined
def turns_until(fight: Fight, actor: Fighter, fighter: Fighter) -> int:
    """From 1 for whoever acts next, to the number of fighters for the actor itself."""
    ahead = fighter.turn_at - actor.turn_at
    return ahead + fight.size * (ahead <= 0)


@inlined
def _threat(fight: Fight, actor: Fighter, fighter: Fighter) -> float:
    weights, threat = actor.profile.weights, fighter.outlook.share
    if fighter.conditions:
        threat *= 1 - weights.helpless * turn_lost(weights, fighter.conditions)
    if fight.has_powers:
        threat += 0.5 * has(fighter, CONTROLS) + 0.15 * (fighter.role.end_summon > 0)
    if fight.has_field and fighter.fleeing:
        threat *= _HARMLESS
    threat += (
        weights.healer * 0.5 * ((fighter.profile.repertoire & options.HEAL != 0) & (fighter.team.size > 1))
    )
    # This also parts equals, by initiative and so not by their place in the list.
    return threat * (1 - weights.sooner / fight.size * turns_until(fight, actor, fighter))


@inlined
def _set_price(weights: Weights, outlook: Outlook, behind: float, waited: float, scale: float) -> None:
    """`behind` is its threat with that of all who are dropped after it, and `waited` the rounds before."""
    outlook.prize = (outlook.lasts * behind + weights.queue * outlook.threat * waited) * scale
    outlook.draws = weights.bystanding * behind * scale if waited > 0 else 1.0
    outlook.ends = waited + outlook.lasts


@inlined
def _has_stakes(fight: Fight, actor: Fighter) -> bool:
    return fight.has_scene * actor.profile.scene != 0


def assess(fight: Fight, actor: Fighter, team: Team) -> None:
    """Put a team in the order in which it is best dropped, as the actor sees it, and price each member."""
    weights, fighters, total = actor.profile.weights, team.orders[FOCUS], 0.0
    for at in range(team.standing):
        fighter = team.roster[at]
        threat = fighter.outlook.threat = _threat(fight, actor, fighter)
        fighter.outlook.haste, total = threat / lasts(fight, weights, fighter), total + threat
    for at in range(team.standing, team.size):
        team.roster[at].outlook.haste = -1.0
    for at in range(team.standing * _has_stakes(fight, actor)):  # Its fall would end the others' threat too.
        outlook = team.roster[at].outlook
        outlook.threat += team.roster[at].role.stake * (total - outlook.threat)
        outlook.haste = outlook.threat / outlook.lasts
    for start in range(1, team.size):  # The order changes little from one turn to the next.
        fighter, at = fighters[start], start
        haste = fighter.outlook.haste
        while at and haste > fighters[at - 1].outlook.haste:
            fighters[at] = fighters[at - 1]
            at -= 1
        fighters[at] = fighter
    behind, waited, scale = total, 0.0, 1 / total
    for at in range(team.standing):
        outlook = fighters[at].outlook
        _set_price(weights, outlook, behind, waited, scale)
        behind, waited = behind - outlook.threat, outlook.ends
        if _has_stakes(fight, actor):
            behind = max(behind, _HARMLESS * total)


def _assess_one(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """The same for one member, which needs no order but only who would come before it."""
    weights, team, outlook = actor.profile.weights, fighter.team, fighter.outlook
    own = outlook.threat = _threat(fight, actor, fighter)
    own_lasts, total, behind, waited = lasts(fight, weights, fighter), own, own, 0.0
    for at in range(team.standing):
        other = team.roster[at]
        if other != fighter:
            threat, rounds = _threat(fight, actor, other), lasts(fight, weights, other)
            before = 1.0 * (threat * own_lasts > own * rounds)
            total, behind, waited = total + threat, behind + threat * (1 - before), waited + rounds * before
    _set_price(weights, outlook, behind, waited, 1 / total)


@inlined
def in_no_order(fighter: Fighter, rounds: float) -> tuple[float, float]:
    """The `ends` and `draws` of one who lasts so long, if each of its team is as likely to be next."""
    standing = max(fighter.team.standing, 1)
    return rounds * (standing + 1) / 2, 1 / standing


def size_up(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """The same as a glance has it: every foe is as good to drop as the next."""
    outlook = fighter.outlook
    outlook.prize = lasts(fight, actor.profile.weights, fighter)
    outlook.ends, outlook.draws = in_no_order(fighter, outlook.lasts)


def price(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """Bring up to date what the actor makes of one fighter."""
    fighter.outlook.risk = -1.0
    if not actor.profile.calculates:
        size_up(fight, actor, fighter)
    elif _has_stakes(fight, actor) and not fighter.out:
        assess(fight, actor, fighter.team)
    else:
        _assess_one(fight, actor, fighter)


def price_own(fight: Fight, fighter: Fighter) -> None:
    survey(fight)
    price(fight, fighter, fighter)
    fight.priced = fighter.place + 1


@inlined
def price_once(fight: Fight, actor: Fighter) -> None:
    """The same, unless it was done for the action in hand. Only for use after `choose_action` has begun."""
    survey(fight)
    if fight.priced != actor.place + 1:
        price_own(fight, actor)


def point_value(fight: Fight, fighter: Fighter) -> float:
    """What a hero point does for a fighter if it is kept. The fighter is priced already."""
    weights, left = fighter.profile.weights, fighter.hero_points + fighter.luck
    counted = min(left, MOST_REROLLS)
    with_it = lasts(fight, weights, fighter)
    if counted != rerolls_of(fighter):
        with_it = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, counted)
    without = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, max(counted - 1, 0))
    # Points beyond the table are ever less likely to be needed.
    spare = counted / max(left, 1)
    return weights.hero_point * fighter.outlook.prize * (1 - without / with_it) * spare * spare


def _expose(fight: Fight, weights: Weights, fighter: Fighter) -> None:
    foes, outlook = fighter.team.foes, fighter.outlook
    total, lead, even = NEARLY, 0.0, 1 / max(fighter.team.standing, 1)
    for index in range(count_members(fight, foes)):
        foe, many = member(fight, foes, index)
        pair, loyalty = pair_of(fight, foe.profile, fighter.profile), weights.loyalty
        likely = even + loyalty * (foe.has_target & (foe.target.out ^ 1)) * ((foe.target == fighter) - even)
        harm = many * (pair.damage + pair.drops) * pair.parried * likely * foe.profile.turns
        if foe.conditions:
            harm *= 1 - turn_lost(weights, foe.conditions)
        total, lead = total + harm, lead + harm * pair.aim
    outlook.risk = total * outlook.fresh * min(outlook.prize / outlook.lasts, 1.0)
    outlook.risk_lead, outlook.keen = round(lead / total + 1e-6), _critical_gain(fight, fighter)


@inlined
def exposure(fight: Fight, fighter: Fighter) -> tuple[float, int, float]:
    """What the attack checks that a priced fighter can expect in a round cost its team.

    With it come their usual lead, and what a critical adds to a hit, in ordinary hits.
    """
    outlook = fighter.outlook
    if outlook.risk < 0:
        _expose(fight, fighter.profile.weights, fighter)
    return outlook.risk, outlook.risk_lead, outlook.keen


def _critical_gain(fight: Fight, fighter: Fighter) -> float:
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
    if not actor.profile.calculates:  # It does not look at who acts when.
        return (1 - actor.outlook.share) / 2
    if turns > 2 * SAMPLE:
        return (1 - actor.outlook.share) * turns / fight.size
    share, at = 0.0, actor.turn_at
    for _ in range(turns - 1):
        at = at + 1 if at + 1 < fight.size else 0
        ally = fight.order[at]
        share += ally.outlook.share * ((ally.team == actor.team) & (ally.out == 0))
    return share
