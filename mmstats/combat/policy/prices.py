"""The fight as a race, which gives every score its unit: a round of a whole team's attacks.

A team does most harm if its foes are dropped in the order of threat for effort. Harm to a foe then saves the
harm that it, and all behind it in that order, would have done meanwhile. A round of one team counts as much
as a round of the other, whoever is ahead: what wins a race is the ratio of harm done to harm taken.
"""

from mmstats.combat.policy.conditions import turn_lost
from mmstats.combat.policy.outlook import HARMLESS, survey
from mmstats.combat.policy.staying import damage_kept, lasts, lasts_with, rerolls_of
from mmstats.combat.policy.views import note_keys
from mmstats.combat.state import options
from mmstats.combat.state.codes import FOCUS
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.odds import MOST_REROLLS
from mmstats.combat.state.statuses import CONTROLS, has
from mmstats.combat.state.whole_fight import SAMPLE, Fight


@inlined
def _turns_until(fight: Fight, actor: Fighter, fighter: Fighter) -> int:
    """From 1 for whoever acts next, to the number of fighters for the actor itself."""
    ahead = fighter.turn_at - actor.turn_at
    return ahead + fight.size * (ahead <= 0)


@apart
def _appraise(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """Work out all that follows from the survey and this fighter's own state."""
    weights, worth, menace = actor.profile.weights, fighter.worth, fighter.outlook.share
    if fighter.conditions:
        menace *= 1 - weights.helpless * turn_lost(weights, fighter.conditions)
    if fight.has_powers:
        menace += 0.5 * has(fighter, CONTROLS) + 0.15 * (fighter.role.end_summon > 0)
    if fight.has_field and fighter.fleeing:
        menace *= HARMLESS
    if fighter.profile.repertoire & options.HEAL and fighter.team.size > 1:
        menace += weights.healer * 0.5
    worth.viewpoint, worth.menace, worth.kept = (
        actor.profile.viewpoint,
        menace,
        damage_kept(fight, weights, fighter),
    )
    lasts(fight, actor, fighter)
    note_keys(fighter)


@inlined
def _has_stakes(fight: Fight, actor: Fighter) -> bool:
    return fight.has_scene * actor.profile.scene != 0


@apart
def _assess(fight: Fight, actor: Fighter, team: Team) -> None:
    weights, fighters, total = actor.profile.weights, team.orders[FOCUS], 0.0
    viewpoint = team.assessed = actor.profile.viewpoint
    for at in range(team.standing):
        if team.roster[at].worth.viewpoint != viewpoint:
            _appraise(fight, actor, team.roster[at])
    per_turn = weights.sooner / fight.size
    for at in range(team.standing):
        # This also parts equals, by initiative and so not by their place in the list.
        worth, turns = team.roster[at].worth, _turns_until(fight, actor, team.roster[at])
        threat = worth.threat = worth.menace * (1 - per_turn * turns)
        worth.haste, total = threat / worth.lasts, total + threat
    for at in range(team.standing, team.size):
        team.roster[at].worth.haste = -1.0
    for at in range(team.standing * _has_stakes(fight, actor)):  # Its fall would end the others' threat too.
        worth = team.roster[at].worth
        worth.threat += team.roster[at].role.stake * (total - worth.threat)
        worth.haste = worth.threat / worth.lasts
    for start in range(1, team.size):  # The order changes little from one turn to the next.
        fighter, at = fighters[start], start
        haste = fighter.worth.haste
        while at and haste > fighters[at - 1].worth.haste:
            fighters[at] = fighters[at - 1]
            at -= 1
        fighters[at] = fighter
    # A member's threat with that of all who are dropped after it, and the rounds before its turn comes.
    behind, waited, scale = total, 0.0, 1 / total
    for at in range(team.standing):
        worth = fighters[at].worth
        worth.prize = (worth.lasts * behind + weights.queue * worth.threat * waited) * scale
        worth.draws = weights.bystanding * behind * scale if at else 1.0
        behind, waited = behind - worth.threat, waited + worth.lasts
        worth.ends = waited
        if _has_stakes(fight, actor):
            behind = max(behind, HARMLESS * total)


@inlined
def assess(fight: Fight, actor: Fighter, team: Team) -> None:
    """Put a team in the order in which it is best dropped, and price each member.

    That holds for all who have the actor's weights, until something happens to a member.
    """
    if team.assessed != actor.profile.viewpoint:
        _assess(fight, actor, team)


@inlined
def in_no_order(fighter: Fighter, rounds: float) -> tuple[float, float]:
    """The `ends` and `draws` of one who lasts so long, if each of its team is as likely to be next."""
    standing = max(fighter.team.standing, 1)
    return rounds * (standing + 1) / 2, 1 / standing


def size_up(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """The same as a glance has it: every foe is as good to drop as the next."""
    worth, fighter.team.assessed = fighter.worth, 0
    worth.prize = lasts(fight, actor, fighter)
    worth.ends, worth.draws = in_no_order(fighter, worth.lasts)


@inlined
def price(fight: Fight, actor: Fighter, fighter: Fighter) -> None:
    """Bring up to date what the actor makes of one fighter."""
    fighter.worth.risk = -1.0
    if actor.profile.calculates and not fighter.out:
        assess(fight, actor, fighter.team)
    else:
        size_up(fight, actor, fighter)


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
    with_it = lasts(fight, fighter, fighter)
    if counted != rerolls_of(fighter):
        with_it = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, counted)
    without = lasts_with(fight, weights, fighter, fighter.bruises, fighter.staggered, max(counted - 1, 0))
    # Points beyond the table are ever less likely to be needed.
    spare = counted / max(left, 1)
    return weights.hero_point * fighter.worth.prize * (1 - without / with_it) * spare * spare


def allies_before(fight: Fight, actor: Fighter, target: Fighter) -> float:
    """The share of the actor's team that acts before the target's next turn, and so can use an opening."""
    turns = _turns_until(fight, actor, target)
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
