"""The functions that the compiled kernel exports."""

from collections.abc import Callable

from mmstats.combat import policy
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.interludes import come_in, go_out
from mmstats.combat.mechanics.rounds import play_fight
from mmstats.combat.mechanics.teams import join
from mmstats.combat.mechanics.wound_tables import fill_wounds
from mmstats.combat.queries.modifiers import is_involved
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.dice import start_fight
from mmstats.combat.state.whole_fight import Fight


def keep_opening(fight: Fight) -> None:
    """Make the present state the one from which each fight starts."""
    for line in range(len(fight.state)):
        fight.opening[line] = fight.state[line]
    for place in range(fight.size):
        if fight.fighters[place].status_count:
            fight.opening_lines = len(fight.state)


def prepare(fight: Fight) -> None:
    """Bring the fighters from the reserve to their sides, and work out what holds for every fight."""
    for place in range(fight.size):
        fighter = fight.fighters[place]
        if not fighter.away:
            join(fight, fighter, fight.teams[fighter.profile.side])
        fighter.conditions = fighter.profile.innate_conditions
        fighter.hero_points, fighter.luck = fighter.profile.hero_points, fighter.profile.luck
        fighter.target, fighter.former, fighter.pair = fighter, fighter, fighter.profile.pairs[fighter.kind]
        role = fighter.role
        fighter.bruises, fighter.staggered, fighter.fatigue = role.bruises, role.staggered, role.fatigue
        if role.staggered | role.fatigue:
            update(fight, fighter)
        fighter.involved = is_involved(fighter)
        fight.surprise |= fighter.profile.starts_surprised
    policy.appraise_encounter(fight)
    habitual = 0
    for place in range(fight.size):
        habitual += policy.has_habits(fight.fighters[place].profile)
    fight.in_full = fight.has_guardians or 4 * habitual < 3 * fight.size
    fill_wounds(fight)
    keep_opening(fight)


def play(fight: Fight, first: int, count: int) -> None:
    """Play `count` fights from number `first`, adding them to the tallies.

    In an adventure, those whose outcome is NOBODY were not reached, and are passed over.
    """
    state, opening, carries = fight.state, fight.opening, len(fight.interlude.carried)
    for index in range(count):
        if carries and fight.outcomes[index] == NOBODY:
            continue
        for line in range(fight.opening_lines):
            state[line] = opening[line]
        start_fight(fight, first + index)
        if carries:
            come_in(fight, index)
        fight.outcomes[index] = play_fight(fight)
        if carries:
            go_out(fight, index)


ENTRY_POINTS: dict[str, Callable[..., None]] = {
    each.__name__: each for each in (prepare, play, policy.appraise_every_pair)
}
