"""Who is on which team, and who is standing."""

from mmstats.combat import policy
from mmstats.combat.state import options
from mmstats.combat.state.codes import MINIONS, RESERVE
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.rosters import length_of, link_turns
from mmstats.combat.state.whole_fight import Fight


@inlined
def _swap(team: Team, fighter: Fighter, at: int) -> None:
    other = team.roster[at]
    team.roster[at], team.roster[fighter.standing_at] = fighter, other
    other.standing_at, fighter.standing_at = fighter.standing_at, at


@inlined
def _stand_down(fight: Fight, fighter: Fighter) -> None:
    team = fighter.team
    fighter.out = fighter.involved = 1
    team.standing -= 1
    team.minions_standing -= fighter.profile.minion
    _swap(team, fighter, team.standing)
    fight.over |= team.standing + team.awaited == 0
    fight.news |= fighter.watched | team.awaited * (team.standing == 0)
    fight.changes, fight.census = fight.changes + 1, fight.census + fighter.token


def _stand_up(fight: Fight, fighter: Fighter) -> None:
    team = fighter.team
    fighter.out = 0
    _swap(team, fighter, team.standing)
    team.standing += 1
    team.minions_standing += fighter.profile.minion
    fight.changes, fight.census = fight.changes + 1, fight.census - fighter.token
    fight.news |= fighter.watched | fight.lull
    if fight.round:
        link_turns(fight)
    _rewind(team)


def _rewind(team: Team) -> None:
    for order in range(len(team.cursors)):
        team.cursors[order] = 0


@inlined
def fall(fight: Fight, fighter: Fighter) -> None:
    _stand_down(fight, fighter)
    fight.heroes_fallen += (1 - fighter.has_fallen) * fighter.profile.is_hero
    fighter.tally.first_falls[fight.round] += 1 - fighter.has_fallen
    fighter.tally.downs[fight.round] += 1
    fighter.has_fallen = 1


def rise(fight: Fight, fighter: Fighter) -> None:
    _stand_up(fight, fighter)
    fighter.tally.downs[fight.round] -= 1
    policy.note_rising(fight, fighter)


def is_in_reserve(fight: Fight, fighter: Fighter) -> bool:
    return fighter.team == fight.teams[RESERVE]


def _leave(fight: Fight, fighter: Fighter) -> None:
    team = fighter.team
    if not fighter.out:
        _stand_down(fight, fighter)
    _swap(team, fighter, team.size - 1)
    for order in range(len(team.orders)):
        fighters, kept = team.orders[order], 0
        for at in range(length_of(team, order)):
            fighters[kept] = fighters[at]
            kept += fighters[at] != fighter
    team.size -= 1
    team.minions -= fighter.profile.minion
    team.guardians -= fighter.profile.repertoire & options.INTERPOSE != 0
    _rewind(team)
    team.sleepers -= fighter.asleep
    policy.note_change(fight, fighter)
    policy.note_leaving(fight, fighter)


def join(fight: Fight, fighter: Fighter, team: Team) -> None:
    """Move a fighter to the end of a team's lists, or into the reserve, where it is out but has not fallen.

    One who has fallen stays out, unless it comes from the reserve. Whoever takes the last standing
    fighter from a team ends the fight, unless more are awaited.
    """
    stands = is_in_reserve(fight, fighter) or not fighter.out
    if not is_in_reserve(fight, fighter):
        _leave(fight, fighter)
    fighter.team, fight.surveyed, fight.has_census = team, 0, 0
    team.sleepers += fighter.asleep
    if is_in_reserve(fight, fighter):
        return
    fighter.standing_at, team.roster[team.size] = team.size, fighter
    for order in range(len(team.orders)):
        if order != MINIONS or fighter.profile.minion:
            team.orders[order][length_of(team, order)] = fighter
    team.size += 1
    team.minions += fighter.profile.minion
    team.guardians += fighter.profile.repertoire & options.INTERPOSE != 0
    if stands:
        _stand_up(fight, fighter)
