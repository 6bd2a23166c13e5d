"""Obeying the orders that tactics may give: whom to attack first, whom to guard, and what to open with."""

from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight


@inlined
def guards(actor: Fighter, ally: Fighter) -> bool:
    return bool(actor.profile.has_orders and actor.profile.guards[ally.place])


def urgency(actor: Fighter, foe: Fighter) -> int:
    """Those that are named come first, and then those who are attacking a ward."""
    menacing = foe.has_target and not foe.target.out and guards(actor, foe.target)
    return 2 * actor.profile.urgency[foe.place] + menacing


def most_urgent(fight: Fight, actor: Fighter) -> int:
    """Among the foes that the actor can affect."""
    foes, most = actor.team.foes, 0
    for at in range(foes.standing):
        foe = foes.roster[at]
        if urgency(actor, foe) > most and pair_of(fight, actor.profile, foe.profile).affects:
            most = urgency(actor, foe)
    return most


@inlined
def allows(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """Whether the actor's orders let it take this foe as its target."""
    return not fight.urgency or urgency(actor, foe) == fight.urgency


@inlined
def next_opening(actor: Fighter) -> int:
    """An option, the complement of an attack's slot, or 0 once the opening is over."""
    opening = actor.profile.opening
    return opening[actor.opened] if actor.opened < len(opening) else 0
