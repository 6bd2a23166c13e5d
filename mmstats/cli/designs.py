"""The commands that search: for an encounter that meets an aim, and for the best use of points."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.encounters import Encounter
from mmstats.cli import encounters, options, values
from mmstats.cli.delivery import Delivery
from mmstats.cli.encounters import takes_encounter
from mmstats.cli.runs import Settings
from mmstats.cli.saving import check_save, save_found
from mmstats.cli.tools import Trials, Upgraded, Win
from mmstats.errors import InputError, whole

EXAMPLES = {
    "design": '--heroes "4 x pl10" --villains pl12 --win 75% --rounds 5',
    "spend": '--heroes "brick pl10" --villains pl11 --points 10',
}


def _option(name: str, help: str, metavar: str, panel: str | None = None) -> Any:
    return options.option(name, help=help, metavar=metavar, panel=panel)


Rounds = Annotated[str | None, _option("--rounds", "The mean length to aim at; any unless given.", "N")]
EarlyOut = Annotated[
    str | None, _option("--early-out", "The most often that any one hero may fall by round 2.", "CHANCE")
]
Lock = Annotated[
    str | None,
    _option(
        "--lock",
        "What to leave alone, with commas: pl, tradeoffs, numbers, minions, rerolls, arrivals, second-turn, "
        "distance.",
        "KNOBS",
    ),
]
SaveOption = Annotated[
    str | None, _option("--save", "Write an option to a .toml, .txt or .json file.", "FILE", "Output")
]
Saved = Annotated[str | None, _option("--option", "Which one --save writes; 1 unless given.", "N", "Output")]
Points = Annotated[str | None, _option("--points", "How many character points there are to spend.", "N")]
NextPL = Annotated[bool, typer.Option("--next-pl", help="Keep to the limits of the PL above.")]
WithinBudget = Annotated[
    bool, typer.Option("--within-budget", help="Spend only what is left of 15 points a PL.")
]
Also = Annotated[
    list[str] | None, _option("--also", "Another encounter file to do well in. Repeat it for more.", "FILE")
]
SaveBest = Annotated[
    str | None, _option("--save", "Write the character to a .toml, .txt or .json file.", "FILE", "Output")
]


def add_commands(app: typer.Typer) -> None:
    for command in (design, spend):
        name = command.__name__
        app.command(name, epilog=f"Example: mmstats {name} {EXAMPLES[name]}")(command)


def _deliver(
    delivery: Delivery,
    work_out: Callable[[], Any],
    chart: str,
    save: str | None,
    kept: Callable[[Any], Encounter | list[Any]],
) -> None:
    """A file that cannot be saved is refused before the search."""
    check_save(save, delivery.out, delivery.plot)
    result = delivery.send(work_out, (chart,))
    if save:
        save_found(kept(result), save)


@takes_encounter
def design(
    encounter: Encounter,
    win: Win = None,
    rounds: Rounds = None,
    early_out: EarlyOut = None,
    lock: Lock = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    save: SaveOption = None,
    option: Saved = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Find versions of an encounter, unlike each other, that give a chosen chance in a chosen time."""
    if option is not None and save is None:
        raise InputError("--option chooses what --save writes; give --save FILE too.")
    number = 1 if option is None else whole("--option", values.number(option), 1)
    settings, typed = (
        Settings(trials, seed, workers, scheduler),
        {"win": win, "rounds": rounds, "early_out": early_out},
    )
    aim = {name: values.number(text) for name, text in typed.items() if text is not None}
    _deliver(
        Delivery(format, out, plot, chart),
        lambda: settings.call(
            mmstats.design, encounter, **aim, lock=None if lock is None else lock.split(",")
        ),
        "options",
        save,
        lambda result: result._numbered(number),
    )


@takes_encounter
def spend(
    encounter: Encounter,
    context: typer.Context,
    points: Points = None,
    fighter: Upgraded = None,
    next_pl: NextPL = False,
    within_budget: WithinBudget = False,
    also: Also = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    save: SaveBest = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """The best use of so many points for one character, in one encounter or several."""
    if points is None:
        raise InputError("--points is missing: say how many there are to spend, as in --points 15.")
    # The options that change the first encounter change the others too.
    shared: dict[str, Any] = {
        name: context.params[name] or None for name in inspect.signature(encounters.build).parameters
    }
    everywhere = [encounter, *(encounters.build(**{**shared, "file": file}) for file in also or ())]
    settings = Settings(trials, seed, workers, scheduler)
    arguments = {
        "points": values.number(points),
        "fighter": fighter,
        "next_pl": next_pl,
        "within_budget": within_budget,
    }
    _deliver(
        Delivery(format, out, plot, chart),
        lambda: settings.call(mmstats.spend, everywhere, **arguments),
        "gain",
        save,
        lambda result: [result.best],
    )
