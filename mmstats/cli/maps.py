"""The options of a replay's map."""

from typing import Annotated, Any

from mmstats.cli import options, values
from mmstats.errors import InputError, fold

Rounds = Annotated[
    str | None,
    options.option(
        "--map-rounds",
        help="Which rounds --chart map draws: 3, 1..6 or 0,4,9.",
        metavar="ROUNDS",
        panel="Output",
    ),
]
Scene = Annotated[
    str | None,
    options.option(
        "--map-scene",
        help="Which scene --chart map draws; else the last on a field.",
        metavar="NAME",
        panel="Output",
    ),
]


def wanted(
    chart: str | None, replayed: bool, rounds: str | None, scene: str | None = None
) -> dict[str, Any] | None:
    """The arguments of the replay's `plot`, or None if the chart is no map."""
    if fold(chart or "") != "map":
        if rounds is not None or scene is not None:
            option = "--map-rounds" if scene is None else "--map-scene"
            raise InputError(f"{option} is for a map. Give --plot FILE --chart map too.")
        return None
    if not replayed:
        raise InputError("--chart map draws one replay. Choose it with --replay K or --example win.")
    return {"rounds": None if rounds is None else values.several("--map-rounds", "whole", rounds)} | (
        {} if scene is None else {"scene": scene}
    )
