"""Summoned creatures coming and going, and all else that ends when its maker cannot keep it up."""

from mmstats.combat import policy
from mmstats.combat.mechanics.conditions import let_go, update
from mmstats.combat.mechanics.moving import tell_spot
from mmstats.combat.mechanics.teams import join
from mmstats.combat.queries.ground import keep_in_room, set_toward
from mmstats.combat.queries.modifiers import is_involved
from mmstats.combat.queries.powers import can_sustain, keeps_summons, next_to_summon
from mmstats.combat.state import events, statuses
from mmstats.combat.state.codes import NOBODY, RESERVE
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.powers import COMPANION
from mmstats.combat.state.scenes import CALLABLE, GONE, PRESENT
from mmstats.combat.state.statuses import has, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import COMPELLED, CONTROLLED
from mmstats.rules.field import REACH


def bring(fight: Fight, master: Fighter, creature: Fighter, toward: Fighter) -> None:
    creature.away = PRESENT
    join(fight, creature, master.team)
    creature.involved = is_involved(creature)
    policy.note_arrival(fight, creature)
    if fight.has_field:
        set_toward(creature.stand.at, master.stand.at, toward.stand.at, 1.0 * REACH)
        creature.stand.at.z = master.stand.at.z * creature.profile.flies
        keep_in_room(fight, creature.stand.at)
        tell_spot(fight, events.SUMMONED, creature, master, 0, creature.stand.at, 0)
    else:
        tell(fight, events.SUMMONED, creature, master, 0, 0)


@seldom
def summon(fight: Fight, master: Fighter, toward: Fighter) -> bool:
    """One creature, or all of a horde. Returns whether it was a horde."""
    place = next_to_summon(fight, master)
    horde = fight.fighters[place].role.horde
    while place != NOBODY and fight.fighters[place].role.horde == horde:
        creature = fight.fighters[place]
        statuses.put(creature, statuses.JUST_SUMMONED, master, 0, statuses.next_round(fight))
        bring(fight, master, creature, toward)
        place = next_to_summon(fight, master) if horde else NOBODY
    return horde != 0


def _free(fight: Fight, fighter: Fighter) -> None:
    """Of control and of cages, once whoever made them is out."""
    for index in range(fighter.status_count - 1, -1, -1):
        status = fighter.statuses[index]
        held = status.kind == statuses.AFFLICTED and (
            status.conditions & (COMPELLED | CONTROLLED) or status.effect.traps
        )
        if held and status.source.out:
            tell(fight, events.WEARS_OFF, fighter, fighter, status.effect.number, 0)
            statuses.remove(fighter, index)
            was_down, unshielded = fighter.prone, fighter.unshielded
            update(fight, fighter)
            fighter.prone, fighter.unshielded = was_down, unshielded  # It never fell over.
            update(fight, fighter)
            return


@seldom
def settle(fight: Fight) -> None:
    while fight.unsettled:
        fight.unsettled = fight.gloom = 0
        for turn in range(fight.size):
            fighter = fight.order[turn]
            summoned, master = fighter.profile.gifts.summoned, fight.fighters[fighter.role.master]
            if (
                summoned
                and summoned != COMPANION
                and not fighter.away
                and (fighter.out or not keeps_summons(master))
            ):
                let_go(fight, fighter)
                tell(fight, events.VANISHES, fighter, fighter, 0, 0)
                fighter.away = GONE if fighter.out else CALLABLE
                join(fight, fighter, fight.teams[RESERVE])
                fight.unsettled = 1
            if has(fighter, statuses.AFFLICTED) and not (fight.over or fighter.away):
                _free(fight, fighter)
            if has(fighter, statuses.COVERED) and the(fighter, statuses.COVERED).source.out:
                statuses.lift(fighter, statuses.COVERED)
            if has(fighter, statuses.OBSCURING) and not can_sustain(fighter):
                statuses.lift(fighter, statuses.OBSCURING)
                tell(fight, events.OBSCURES, fighter, fighter, 0, 0)
            fight.gloom = max(fight.gloom, fighter.profile.gifts.obscures * has(fighter, statuses.OBSCURING))
