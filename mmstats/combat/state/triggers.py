"""The queue of things that have happened, for reactions to answer once the step in hand is over."""

from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.whole_fight import TRIGGERS, Fight

HIT, CRUSHED, FAILED_TRIP, TOUCHED = range(4)


def trigger(
    fight: Fight,
    kind: int,
    source: Fighter,
    target: Fighter,
    slot: int,
    added_rank: int,
    dodged: int,
    guard: int,
) -> None:
    """Past the bound, nothing more is answered until the queue has been emptied."""
    if fight.trigger_count < TRIGGERS:
        noted = fight.triggers[fight.trigger_count]
        noted.kind, noted.source, noted.target, noted.slot = kind, source, target, slot
        noted.added_rank, noted.dodged, noted.guard = added_rank, dodged, guard
        fight.trigger_count += 1
