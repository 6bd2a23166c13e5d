"""What follows from who is standing: each kind's share of the harm, and how fast it would be dropped."""

from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.pairs import pair_of, use_of_aid
from mmstats.combat.state.codes import BYSTANDERS, CLOSE, RANGED, STRONGEST
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.whole_fight import SAMPLE, Fight

_USUAL_CATCH = 4
SLOWEST = 1 / 40
"""No fighter is expected to last more rounds than one over this."""
HARMLESS = 0.01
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


@inlined
def _is_copy(team: Team, at: int) -> bool:
    """Whether the one at this place, among the strongest first, is of the same kind as the one before."""
    return at > 0 and team.orders[STRONGEST][at].kind == team.orders[STRONGEST][at - 1].kind


def _survey_harm(fight: Fight, team: Team) -> None:
    count = draw_sample(fight, team.foes)
    for at in range(team.size):
        if _is_copy(team, at):
            continue
        target, outlook = team.orders[STRONGEST][at].profile, team.orders[STRONGEST][at].outlook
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
        outlook.aimed, outlook.close, outlook.fresh = aimed * each, close * each, min(each, 1 / SLOWEST)
        outlook.lead = round(lead / (damage + NEARLY) + 1e-6)
        pace = fight.odds.pace[0][0][row(outlook.lead)]
        outlook.per_pace = damage / pace if pace > 0 and not target.minion else 0.0
        outlook.aidable = aidable * outlook.fresh


def _harm_of(fight: Fight, actor: Profile, foes: int, sampled: int) -> float:
    per_turn, harm, span = 0.5 / max(foes, 1), 0.0, NEARLY
    further = (min(actor.widest_area, foes, _USUAL_CATCH if fight.has_field else foes) - 1) / 2
    for index in range(sampled):
        target = fight.sample[index]
        pair, lasts = pair_of(fight, actor, target.profile), target.outlook.fresh
        most = max(pair.damage + pair.drops, pair.area * (1 + further))
        # Attacks on a minion are easy but buy little, so each foe counts by how long it lasts.
        harm += fight.stands_for[index] * lasts * max(most * lasts, pair.hinders * per_turn)
        span += fight.stands_for[index] * lasts
    return actor.turns * harm / span


def _survey_shares(fight: Fight, team: Team) -> None:
    sampled, total = draw_sample(fight, team.foes), NEARLY
    for at in range(team.size):
        actor = team.orders[STRONGEST][at]
        if not _is_copy(team, at):
            harm = _harm_of(fight, actor.profile, team.foes.standing, sampled)
            actor.outlook.harm = harm + HARMLESS / team.size
        total += actor.outlook.harm * (1 - actor.out)
    for at in range(team.size):
        team.roster[at].outlook.share = team.roster[at].outlook.harm / total


@inlined
def _count_teams(fight: Fight) -> int:
    return BYSTANDERS + (len(fight.teams[BYSTANDERS].roster) > 0)


@seldom
def take_census(fight: Fight) -> None:
    """Start the key of who is left, to which each fall adds a token. Copies have the same token."""
    census, fallen = 0, 0
    for side in range(_count_teams(fight)):
        team, token = fight.teams[side], 0
        for at in range(team.size):
            fighter = team.orders[STRONGEST][at]
            census = keyed(census, fighter.kind)
            # Few enough bits that all the tokens can be added, but not in step with the place.
            token = token if _is_copy(team, at) else keyed(census ^ census >> 29, side) >> 10
            fighter.token, fallen = token, fallen + token * fighter.out
        census = keyed(census, 1 << 20)
    fight.census, fight.has_census = census + fallen, 1


@seldom
def _survey_anew(fight: Fight) -> None:
    fight.surveys.is_new = 0
    for side in range(_count_teams(fight)):
        _survey_harm(fight, fight.teams[side])
    for side in range(_count_teams(fight)):
        _survey_shares(fight, fight.teams[side])


@apart
def _survey(fight: Fight) -> None:
    """It depends only on the kinds that are left, and so is remembered."""
    if not fight.has_census:
        take_census(fight)
    fight.surveyed, fight.changes, fight.priced, fight.survey_key = 1, 0, 0, keyed(0, fight.census)
    first = place_of(fight.surveys, fight.survey_key) * _count_teams(fight) * fight.kinds
    for side in range(_count_teams(fight)):
        team = fight.teams[side]
        team.assessed = 0
        for at in range(team.size):
            fighter = team.roster[at]
            fighter.outlook, fighter.worth.viewpoint = fight.outlooks[first + fighter.kind], 0
        first += fight.kinds
    if fight.surveys.is_new:
        _survey_anew(fight)


@inlined
def survey(fight: Fight) -> None:
    """Bring up to date all that follows from who is standing. A crowd is not counted again for every fall."""
    standing = fight.teams[0].standing + fight.teams[1].standing
    if not fight.surveyed or 2 * SAMPLE * fight.changes >= standing:
        _survey(fight)
