"""The options that commands share."""

from typing import Annotated, Any

import typer


def option(*names: str, help: str, metavar: str | None = None, panel: str | None = None) -> Any:
    # Without a metavar, help would show a switch as if it took a value.
    return typer.Option(*names, help=help, metavar=metavar or " ", show_default=False, rich_help_panel=panel)


def _dice(name: str, help: str, metavar: str) -> Any:
    return option(name, help=help, metavar=metavar, panel="Rules and dice")


def _output(name: str, help: str, metavar: str | None = None) -> Any:
    return option(name, help=help, metavar=metavar, panel="Output")


Rule = Annotated[
    list[str] | None,
    _dice(
        "--rule",
        'A ruling or house rule, such as die=3d6, or your own, such as "attack = value + 2; who=heroes". '
        "Repeatable.",
        "NAME=VALUE",
    ),
]
Trials = Annotated[
    str | None, _dice("--trials", "How many trials to roll; 0 gives the exact answer alone.", "N")
]
Fights = Annotated[
    str | None, _dice("--trials", "How many fights to play; 0 solves a plain duel exactly.", "N")
]
Precision = Annotated[
    str | None, _dice("--precision", "Play until the win chance is known to this: 0.005 or 0.5%.", "MARGIN")
]
Workers = Annotated[str | None, _dice("--workers", "How many threads to use; one a core unless given.", "N")]
Scheduler = Annotated[
    str | None,
    _dice("--scheduler", "Run on the Dask cluster at this address, with the same numbers.", "ADDRESS"),
]
Checkpoint = Annotated[
    str | None, _dice("--checkpoint", "Keep finished cells here, and go on from those it holds.", "FILE")
]
Seed = Annotated[str | None, _dice("--seed", "Repeat an earlier run.", "N")]
Format = Annotated[str | None, _output("--format", "table, csv, json or markdown.", "FORMAT")]
Out = Annotated[
    str | None, _output("--out", "Write to a .txt, .csv, .xlsx, .json, .md or .pdf file.", "FILE")
]
Plot = Annotated[str | None, _output("--plot", "Draw a chart in a .png, .svg or .pdf file.", "FILE")]
Chart = Annotated[str | None, _output("--chart", "Which chart to draw; an unknown name lists them.", "NAME")]
Outcomes = Annotated[bool, _output("--outcomes", "Give each cell's whole distribution.")]
Measure = Annotated[
    str | None, _output("--measure", "The figure to sweep; an unknown name lists them.", "NAME")
]
