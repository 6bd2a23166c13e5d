"""A fight's events, divided into turns. The log does not mark them, so they are told by who acts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mmstats.fights.events import Event
from mmstats.fights.narration import line_of

_HEADINGS = ("start", "round", "end")
_AT_ANY_TIME = {
    *("initiative", "enter", "arrive", "deadlock", "affliction ends", "plummet", "prone", "vanish"),
    *("readied", "reflect", "aura", "trip check", "team hit", "side effect", "rule", "distracted"),
}
"""Told as actions, though they can come on another's turn or on nobody's."""
_OPPOSING = ("opposing roll", "defense roll", "deflect roll")
"""They come before the check of the `other`, whose turn it is."""


class Turn(NamedTuple):
    """There is no `actor` for the initiative, for what opens a round, and for the end."""

    actor: str | None
    events: list[Event]


def _actor(event: Event, turn: Turn) -> str | None:
    """Whose turn the event shows it to be, if it does."""
    if event.event in _OPPOSING:
        tripping = any(each.event == "trip check" and each.target == event.other for each in turn.events[-1:])
        return None if tripping else event.other
    forced = (
        (event.event, event.detail) == ("move", "shield")
        or (event.event, event.result) == ("sustain", "dropped")
        or (event.event, event.amount) == ("obscure", 0)
    )
    return (
        event.fighter
        if line_of(event).depth == 1 and event.event not in _AT_ANY_TIME and not forced
        else None
    )


def turns_of(events: Sequence[Event]) -> list[Turn]:
    """Every event is in one, in order. Turns that one fighter takes in a row count as one."""
    turns, helpers = list[Turn](), defaultdict[str | None, set[str | None]](set)
    guests = set[str | None]()  # Those who have an attack to make on this turn, which is not theirs.
    for event in events:
        if event.event in _HEADINGS:
            turns.append(Turn(None, []))
            guests = set()
        elif (actor := _actor(event, turns[-1])) and actor != turns[-1].actor and actor not in guests:
            before, early = turns[-1].events, list[Event]()
            while len(before) > 1 and before[-1].event == "rule" and line_of(before[-1]).depth == 1:
                early.insert(0, before.pop())
            turns.append(Turn(actor, early))
            guests = set()
        turns[-1].events.append(event)
        if event.event == "join team":
            helpers[event.other].add(event.fighter)
        elif event.event == "team attack":
            guests |= helpers.pop(event.fighter, set())
        elif event.event in ("readied", "reflect"):
            guests.add(event.fighter)
        elif event.event == "attack":
            guests.discard(event.fighter)
    return turns
