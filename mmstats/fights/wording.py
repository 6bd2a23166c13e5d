"""Phrases that many events share."""

from collections.abc import Callable

from mmstats.display import plural
from mmstats.fights.events import Event


def total(event: Event) -> str:
    bonus = event.bonus or 0
    return f"{event.roll} {'-' if bonus < 0 else '+'} {abs(bonus)} = {event.total}"


def check(event: Event) -> str:
    return f"{total(event)} against DC {event.dc}"


def degrees_of(event: Event) -> str:
    degrees = event.degrees or 0
    return f"{plural(abs(degrees), 'degree')} of {'success' if degrees > 0 else 'failure'}"


def opposed(verb: str) -> Callable[[Event], str]:
    def wording(event: Event) -> str:
        if event.detail == "unopposed":
            return f"{event.fighter} {verb} {event.target}, who cannot oppose it."
        return (
            f"{event.fighter} {verb} {event.target}: {total(event)} against {event.dc}, {degrees_of(event)}."
        )

    return wording
