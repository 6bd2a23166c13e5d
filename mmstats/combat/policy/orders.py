"""Obeying the orders that tactics may give: whom to attack first, whom to guard, and what to open with."""

from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.queries.ground import first_attainable
from mmstats.combat.state.codes import BYSTANDERS, FOCUSED, NOBODY, VILLAINS, WEIGHS
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.scenes import AT_DECISIVE_TASK, MARK, SPARED, URGENT
from mmstats.combat.state.whole_fight import Fight

BY_ORDER = 8
"""An urgency below this comes from the scene alone."""


@inlined
def guards(actor: Fighter, ally: Fighter) -> bool:
    return bool(actor.profile.has_orders and actor.profile.guards[ally.place])


def wanted(actor: Fighter, foe: Fighter) -> int:
    """What the scene makes of a foe. One who weighs its foes leaves to that all that is not pressing."""
    profile, level = actor.profile, foe.wanted
    if not (level and profile.scene) or (foe.bystands and profile.side != VILLAINS):
        return 0
    if foe.bystands and foe.role.stake > 0 and (profile.minion or profile.scene == WEIGHS):
        return URGENT  # Minions could hardly stop a hero's work, and an expert takes the easy way.
    pressing = level <= SPARED or level >= AT_DECISIVE_TASK or foe.bystands
    weighed = profile.targeting == FOCUSED and not (pressing or (actor.team.clock < 0 and level <= MARK))
    return 0 if weighed else level


def urgency(actor: Fighter, foe: Fighter) -> int:
    """Those that are named come first, then those who are attacking a ward, and then the scene's."""
    menacing = foe.has_target and not foe.target.out and guards(actor, foe.target)
    named, level = actor.profile.urgency[foe.place], wanted(actor, foe)
    return level if level == SPARED and not named else BY_ORDER * (2 * named + menacing) + max(level, 0)


def _look_among(fight: Fight, actor: Fighter, team: Team) -> None:
    for at in range(team.standing):
        foe = team.roster[at]
        if urgency(actor, foe) <= fight.urgency or not pair_of(fight, actor.profile, foe.profile).affects:
            continue
        if not fight.has_field or first_attainable(fight, actor, foe) != NOBODY:
            fight.urgency, fight.quarry = urgency(actor, foe), team


@inlined
def consult(fight: Fight, actor: Fighter) -> None:
    """Note how urgent the most urgent target is that the actor can affect, and where that is."""
    fight.urgency, fight.quarry = 0, actor.team.foes
    if actor.profile.has_orders:
        _look_among(fight, actor, actor.team.foes)
        _look_among(fight, actor, fight.teams[BYSTANDERS])


@inlined
def is_spared(actor: Fighter, foe: Fighter) -> bool:
    return foe.wanted == SPARED and actor.profile.has_orders != 0 and urgency(actor, foe) == SPARED


@inlined
def allows(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """Whether the actor's orders let it take this foe as its target."""
    return urgency(actor, foe) == fight.urgency if fight.urgency else not is_spared(actor, foe)


@inlined
def next_opening(actor: Fighter) -> int:
    """An option, the complement of an attack's slot, or 0 once the opening is over."""
    opening = actor.profile.opening
    return opening[actor.opened] if actor.opened < len(opening) else 0
