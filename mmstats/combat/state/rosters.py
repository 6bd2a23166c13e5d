"""Walking a team in one of its orders, so that finding a foe or an ally takes no longer in a large fight."""

from mmstats.combat.state.codes import MINIONS, NOBODY
from mmstats.combat.state.fighters import Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight


@inlined
def link_turns(fight: Fight) -> None:
    last = fight.order[fight.size - 1]
    for turn in range(fight.size):
        last.next_up = fight.order[turn]
        last = last.next_up


@inlined
def length_of(team: Team, order: int) -> int:
    return team.minions if order == MINIONS else team.size


@inlined
def next_standing(team: Team, order: int, after: int) -> int:
    """The next position in the order whose fighter stands, or NOBODY. The first is after NOBODY."""
    length, at = length_of(team, order), max(after + 1, team.cursors[order])
    while at < length and team.orders[order][at].out:
        at += 1
    if after == NOBODY:
        team.cursors[order] = at
    return at if at < length else NOBODY
