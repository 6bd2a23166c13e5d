"""Answering the queue of triggers. A reaction may add to the queue, and never calls what set it off."""

from mmstats.combat import policy
from mmstats.combat.mechanics.grappling import grab, unbalance
from mmstats.combat.mechanics.resisting import land
from mmstats.combat.mechanics.secondary_effects import promise
from mmstats.combat.queries.holds import may_grab
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.state import events, options, triggers
from mmstats.combat.state.codes import BALANCE
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart
from mmstats.combat.state.whole_fight import Fight, Trigger
from mmstats.rules.conditions import LOSES_TURN, OFF_GUARD


def _fast_grab(fight: Fight, hit: Trigger) -> None:
    actor, target = hit.source, hit.target
    attack = actor.profile.attacks[hit.slot]
    able = attack.unarmed and actor.profile.repertoire & options.FAST_GRAB and may_grab(actor, target, attack)
    if (
        able
        and actor.team != target.team
        and not actor.out
        and policy.fast_grabs(fight, actor, target, attack)
    ):
        tell(fight, events.GRAB, actor, target, 0, 1)
        grab(fight, actor, target, hit.slot, hit.guard | target.conditions & OFF_GUARD, 0)


def _trip_in_return(fight: Fight, failed: Trigger) -> None:
    """Move Object trips from too far away for that."""
    tripper = failed.source.profile
    exposed = tripper.attacks[failed.slot].unarmed and not tripper.improved_trip
    if exposed and not failed.target.conditions & LOSES_TURN:
        unbalance(fight, failed.target, failed.source, BALANCE, 0)


def _answer_touch(fight: Fight, owner: Fighter, toucher: Fighter) -> None:
    """An aura is no close attack, and so sets off no other."""
    gifts = owner.profile.gifts
    for slot in range(gifts.first_aura, gifts.end_aura):
        aura = owner.profile.attacks[slot]
        if can_use(owner, aura) and not toucher.out:
            tell(fight, events.AURA, owner, toucher, aura.number, 0)
            land(fight, owner, toucher, aura, 1, 0, 0, toucher.conditions & OFF_GUARD, 0)
            triggers.trigger(fight, triggers.CRUSHED, owner, toucher, slot, 0, 0, 0)
            fight.futile = 0


@apart
def react(fight: Fight) -> None:
    """Answer each trigger in the order in which they came, and empty the queue."""
    answered = 0
    while answered < fight.trigger_count:
        noted = fight.triggers[answered]
        answered += 1
        if noted.kind == triggers.FAILED_TRIP:
            _trip_in_return(fight, noted)
            continue
        if noted.kind == triggers.TOUCHED:
            _answer_touch(fight, noted.target, noted.source)
            continue
        promise(fight, noted)
        if noted.kind == triggers.HIT:
            _fast_grab(fight, noted)
    fight.trigger_count = 0
