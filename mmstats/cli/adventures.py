"""The command that plays an adventure."""

from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.cli import maps, options, values
from mmstats.cli.adventure_options import takes_adventure
from mmstats.cli.delivery import Delivery
from mmstats.cli.fights import Full, Story, WithReplay, WithStories
from mmstats.errors import InputError, whole

Adventures = Annotated[
    str | None,
    options.option("--trials", help="How many to play; 100,000 unless given.", metavar="N", panel="Run"),
]
Number = Annotated[
    str | None,
    options.option(
        "--replay", help="Also tell this adventure roll by roll; the first is 0.", metavar="K", panel="Output"
    ),
]
Ending = Annotated[
    str | None,
    options.option(
        "--example",
        help="Also tell a win, a loss, or a failure in the scene so named.",
        metavar="ENDING",
        panel="Output",
    ),
]


def add_commands(app: typer.Typer) -> None:
    app.command(epilog="Example: mmstats adventure examples/night.toml --out night.pdf")(adventure)


@takes_adventure
def adventure(
    subject: Adventure,
    trials: Adventures = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    replay: Number = None,
    example: Ending = None,
    story: Story = False,
    full: Full = False,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
    map_scene: maps.Scene = None,
    map_rounds: maps.Rounds = None,
) -> None:
    """Play scenes in a row: where the evening goes wrong, and the party's state at each door."""
    from mmstats.adventures.outcomes import CHARTS
    from mmstats.adventures.replays import mapped_scene

    on_map = maps.wanted(chart, replay is not None or example is not None, map_rounds, map_scene)
    if on_map is not None:
        mapped_scene(subject.encounters, map_scene)
    settings = {"trials": values.count(trials), "seed": values.count(seed), "workers": values.count(workers)}
    delivery = Delivery(format, out, plot, chart)
    if replay is not None and example is not None:
        raise InputError("give --replay or --example, not both: each chooses the adventure to tell.")
    if replay is not None or example is not None:
        wanted = whole("--replay", values.count(replay), 0) if example is None else example
        telling = WithStories if story else WithReplay
        delivery = telling(format, out, plot, chart, wanted=wanted, noun="Adventure", on_map=on_map)
    elif story:
        delivery = WithStories(format, out, plot, chart, noun="Adventure", usual=True)
    if full:
        delivery.check_full()

    def play() -> Any:
        result = mmstats.adventure(subject, **settings)
        result._set(_prints_in_full=full)
        return result

    delivery.send(play, (*CHARTS, "map"))
