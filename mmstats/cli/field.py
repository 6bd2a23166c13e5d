"""The options that put an encounter on a field."""

from typing import Annotated, Any

from mmstats.characters.encounters import Encounter
from mmstats.characters.field import ROOM, SPREAD
from mmstats.cli import options, values
from mmstats.errors import InputError, fold


def _option(name: str, help: str) -> Any:
    return options.option(name, help=help, metavar="FEET", panel="Field")


Distance = Annotated[
    str | None, _option("--distance", "Fight on a field, with the sides this far apart; or none.")
]
Spread = Annotated[str | None, _option("--spread", f"Between neighbours in a line; {SPREAD} unless given.")]
Room = Annotated[
    str | None, _option("--room", f"How far from the middle one can go; {ROOM}, or as far as anyone starts.")
]
Ceiling = Annotated[str | None, _option("--ceiling", f"How high one can go; {ROOM} unless given.")]


def typed(name: str, text: str) -> Any:
    """In a sweep: feet or none, or a list of those if the text is a range or has commas."""
    found: list[Any] = []
    for part in text.split(","):
        if len(part) == 3 and part.startswith("0") and found:
            raise InputError(
                f"--{name} lists its values with commas, so write {text.replace(',', '')} without one."
            )
        value = None if fold(part) == "none" else values.several(name, "whole", part)
        found += value if isinstance(value, list) else [value]
    return found if len(found) > 1 or ".." in text else found[0]


def placed(encounter: Encounter, **texts: str | None) -> Encounter:
    """With these settings of the field. Unlike a tool's version, it must fit in its room."""
    given = {name: text for name, text in texts.items() if text is not None}
    changes = {name: None if fold(text) == "none" else values.count(text) for name, text in given.items()}
    return encounter.replace(**changes)._noting(encounter._order_notes) if changes else encounter
