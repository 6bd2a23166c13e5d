"""A scene as it unfolds: arrivals, endings, who is to flee and who is at which task.

Formulas are worked out only when there is news: something that one of them reads has changed.
"""

from mmstats.combat import policy
from mmstats.combat.mechanics.conditions import let_go, update
from mmstats.combat.mechanics.summoning import bring
from mmstats.combat.mechanics.teams import join
from mmstats.combat.queries.custom_rules import take_stock
from mmstats.combat.queries.formulas import is_done, value_of
from mmstats.combat.queries.modifiers import is_involved
from mmstats.combat.queries.scenes import ending_in, is_expected
from mmstats.combat.state import events
from mmstats.combat.state.changes import stir
from mmstats.combat.state.codes import BYSTANDERS, HEROES, NOBODY, RESERVE, USUAL, VILLAINS
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.powers import COMPANION
from mmstats.combat.state.rosters import link_turns
from mmstats.combat.state.scenes import ARRIVING, GONE, PRESENT, URGENT
from mmstats.combat.state.whole_fight import Fight


@inlined
def _occupy(fight: Fight, fighter: Fighter) -> None:
    fighter.busy = fighter.fleeing or fighter.task != NOBODY
    if fighter.bystands and fighter.busy:
        link_turns(fight)


def _note_flights(fight: Fight) -> None:
    places, flees = fight.scene.fleeing, 0
    last = fight.fighters[places[0]].role.flees
    for at in range(len(places)):
        fighter = fight.fighters[places[at]]
        formula = fighter.role.flees
        if not at or formula != last or formula.personal:
            last, flees = formula, 1 * (value_of(fight, formula, fighter, fight.round) != 0)
        if fighter.fleeing != flees:
            fighter.fleeing = flees
            stir(fighter, True)
            if fight.has_field:
                fighter.wanted = URGENT if flees and fighter.role.chased else fighter.role.wanted
                policy.note_wanted(fight, fighter)
            _occupy(fight, fighter)


def _hand_out_tasks(fight: Fight) -> None:
    """Each takes the first that is its own. The rest then go to the best of those who are free."""
    scene = fight.scene
    for at in range(len(scene.working)):
        fight.fighters[scene.working[at]].task = NOBODY
    for unnamed in range(2):
        for index in range(len(scene.tasks)):
            task = scene.tasks[index]
            for at in range(
                len(task.workers) * (task.falls_to_best == unnamed and not is_done(fight, index))
            ):
                worker = fight.fighters[task.workers[at]]
                if worker.task == NOBODY and not worker.out:
                    worker.task = index
                    if unnamed:
                        break
    for at in range(len(scene.working)):
        _occupy(fight, fight.fighters[scene.working[at]])


def review(fight: Fight) -> None:
    """Take in the news."""
    scene, ending = fight.scene, ending_in(fight, fight.round)
    fight.news = fight.futile = fight.lull = 0
    if ending != NOBODY:
        fight.over, fight.ending = 1, USUAL + ending
    for side in range(2):
        team = fight.teams[side]
        if not team.standing:
            team.awaited *= is_expected(fight, side)
            fight.over |= not team.awaited
            fight.lull = 1
    if fight.over:
        return
    if fight.teams[HEROES].awaited or fight.teams[VILLAINS].awaited or fight.teams[BYSTANDERS].awaited > 1:
        fight.settled_until = fight.round
    if fight.rules_vary:
        take_stock(fight)
    if len(scene.fleeing):
        _note_flights(fight)
    if len(scene.tasks):
        _hand_out_tasks(fight)
    if scene.followed:
        policy.note_scene(fight)
        fight.settled_until = min(fight.settled_until, policy.content_until(fight))


def _arrive(fight: Fight, fighter: Fighter) -> None:
    team = fight.teams[fighter.profile.side]
    fighter.away, team.awaited = PRESENT, team.awaited - 1
    join(fight, fighter, team)
    if fighter.staggered | fighter.fatigue | fighter.incapacitated:
        update(fight, fighter)
    fighter.involved = is_involved(fighter)
    policy.note_arrival(fight, fighter)
    for place in range(fighter.role.first_summon, fighter.role.end_summon):
        if fight.fighters[place].profile.gifts.summoned == COMPANION:
            bring(fight, fighter, fight.fighters[place], fighter)


def open_round(fight: Fight) -> None:
    """All who are due arrive together, and then the endings are tested."""
    places, due, holds = fight.scene.arriving, 0, 0
    last = fight.fighters[0]
    for at in range(len(places)):
        fighter = fight.fighters[places[at]]
        if fighter.away == ARRIVING:
            formula = fighter.role.arrives
            if last.away != ARRIVING or last == fighter or formula != last.role.arrives or formula.personal:
                holds = 1 * (value_of(fight, formula, fighter, fight.round) != 0)
            last, fight.caught[due] = fighter, fighter
            due += holds
    for at in range(due):
        _arrive(fight, fight.caught[at])
    review(fight)
    if fight.over:  # The round is not played, and so does not count.
        fight.round = max(fight.round - 1, 1)
        return
    for at in range(due):
        fight.caught[at].tally.arrivals[fight.round] += 1
    fight.arrived = due
    # One arrival may be what another waits for.
    fight.settled_until = fight.round if due else fight.scene.next_change[fight.round] - 1
    fight.settled_until = min(fight.settled_until, policy.content_until(fight))


def tell_arrivals(fight: Fight) -> None:
    for at in range(fight.arrived):
        tell(fight, events.ARRIVES, fight.caught[at], fight.caught[at], 0, 0)
    fight.arrived = 0


def flee(fight: Fight, fighter: Fighter) -> None:
    let_go(fight, fighter)
    tell(fight, events.FLEES, fighter, fighter, 0, 0)
    fighter.away = GONE
    fighter.tally.flights[fight.round] += 1
    join(fight, fighter, fight.teams[RESERVE])
    fight.futile, fight.unsettled = 0, fight.has_powers
