"""Secondary Effects, which strike again as the attacker's next turn ends."""

from mmstats.combat.mechanics.resisting import land
from mmstats.combat.state import events, statuses
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import apart
from mmstats.combat.state.statuses import SECONDARY_EFFECT
from mmstats.combat.state.whole_fight import Fight, Trigger
from mmstats.rules.conditions import OFF_GUARD


def _pending(actor: Fighter, target: Fighter, slot: int) -> Status:
    for index in range(actor.status_count):
        status = actor.statuses[index]
        if status.kind == SECONDARY_EFFECT and status.foe == target and status.slot == slot:
            return status
    return statuses.add(actor, SECONDARY_EFFECT, actor, 0, 0)


def promise(fight: Fight, hit: Trigger) -> None:
    """They do not stack: another hit only puts the repeat off."""
    if hit.source.profile.attacks[hit.slot].secondary and not hit.target.out:
        status = _pending(hit.source, hit.target, hit.slot)
        status.foe, status.slot, status.end = hit.target, hit.slot, statuses.next_round(fight)
        status.amount, status.dodged = hit.added_rank, hit.dodged


def _last_due(fight: Fight, actor: Fighter) -> int:
    for index in range(actor.status_count - 1, -1, -1):
        if actor.statuses[index].kind == SECONDARY_EFFECT and actor.statuses[index].end <= fight.clock:
            return index
    return NOBODY


@apart
def repeat_effects(fight: Fight, actor: Fighter) -> None:
    while not fight.over:
        index = _last_due(fight, actor)
        if index == NOBODY:
            break
        due = actor.statuses[index]
        target, attack, added, dodged = due.foe, actor.profile.attacks[due.slot], due.amount, due.dodged
        statuses.remove(actor, index)
        if not target.out:
            tell(fight, events.REPEAT, actor, target, attack.number, 0)
            land(fight, actor, target, attack, 1, added, dodged, target.conditions & OFF_GUARD, 1)
