"""A command, and a sweep command, for each question about dice. Both are made from its signature."""

import inspect
import math
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any

import typer

import mmstats
from mmstats.cli import options, values
from mmstats.cli.delivery import SWEEP_CHARTS, Delivery
from mmstats.cli.rules import typed_rules
from mmstats.cli.runs import Settings
from mmstats.formats.spreadsheets import check_workbook
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.rolls.questions import QUESTIONS
from mmstats.rules.options import Rules
from mmstats.sweeps.axes import split
from mmstats.sweeps.sizes import check_before_sweeping

_ATTACK = "--bonus 10 --rank 10 --defense 10"
EXAMPLES = {
    "check": ("--bonus 5 --dc 20 --hero-point", "--bonus -5..20 --dc 0..40:5 --plot sweep.png"),
    "opposed": ("--bonus 8 --against 5", "--bonus 0..15 --against 0..15:5"),
    "team_check": ("--bonus 8 --dc 25 --helpers 4,2", "--bonus 8 --dc 15..30:5 --helpers none/4/4,2"),
    "challenge": ("--bonus 6 --dc 15 --successes 5", "--bonus 0..10:2 --dc 15 --successes 3..6"),
    "initiative": ("--bonus 8 --against 4", "--bonus 0..16:4 --against 0..16:4"),
    "attack": (f"{_ATTACK} --toughness 10", f"{_ATTACK} --toughness 6..14 --measure affected"),
    "attacks_to_drop": (f"{_ATTACK} --toughness 10", f"{_ATTACK} --toughness 10 --power-attack 0..5"),
    "bonus_needed": ("--dc 25 --chance 75%", "--dc 10..30:5 --chance 55%,75%,95%"),
    "dc_for": ("--bonus 8 --chance 75%", "--bonus 0..20:5 --chance 55%,75%,95%"),
}
_CHARTS = ("outcomes", "convergence")
ALIASES = {"resistance": "--toughness", "character": "--from", "trait": "--skill"}
_METAVARS = {
    "whole": "N",
    "degree": "N",
    "flag": "no,yes",
    "fraction": "CHANCE",
    "team": "N,N",
    "choice": "NAME",
    "text": "NAME",
    "character": "FILE",
    "rival": "N|FILE",
}
_SHARED = {
    "rule": options.Rule,
    "trials": options.Trials,
    "seed": options.Seed,
    "format": options.Format,
    "out": options.Out,
    "plot": options.Plot,
    "chart": options.Chart,
}
_FOR_SWEEPS = {
    "workers": options.Workers,
    "scheduler": options.Scheduler,
    "checkpoint": options.Checkpoint,
    "measure": options.Measure,
    "outcomes": options.Outcomes,
}
_MANEUVER_ARGUMENTS = (
    *("character", "target", "using", "bonus", "rank", "defense", "resistance"),
    *("improved_critical", "multiattack", "penetrating", "impervious"),
)
MANEUVERS_EXAMPLE = f"mmstats maneuvers {_ATTACK} --toughness 10"


def dashed(name: str) -> str:
    return name.replace("_", "-")


def add_commands(app: typer.Typer, sweeps: typer.Typer) -> None:
    for name, (single, swept) in EXAMPLES.items():
        function, command = getattr(mmstats, name), dashed(name)
        summary = function.__doc__.splitlines()[0].replace("`", "")
        app.command(command, help=summary, epilog=f"Example: mmstats {command} {single}")(
            _single(name, QUESTIONS[function].defaults(), _CHARTS)
        )
        sweeps.command(command, help=summary, epilog=f"Example: mmstats sweep {command} {swept}")(
            _swept(function)
        )
    app.command(
        "maneuvers",
        help="The best Power, Accurate, All-out or Defensive Attack against a target, state by state.",
        epilog=f"Example: {MANEUVERS_EXAMPLE}",
    )(_single("maneuvers", dict.fromkeys(_MANEUVER_ARGUMENTS), ("shift",)))


def _single(function: str, defaults: dict[str, Any], charts: Collection[str]) -> Callable[..., None]:
    def command(**typed: Any) -> None:
        delivery = _take_delivery(typed)
        settings = {name: values.count(typed.pop(name)) for name in ("trials", "seed")}
        rules = Rules(**typed_rules(typed.pop("rule")))
        arguments = {name: value for name, value in defaults.items() if value is not None} | {
            name: text if text is True else values.one(name, ARGUMENTS[name].kind, text)
            for name, text in typed.items()
            if text not in (None, False)
        }
        delivery.send(lambda: getattr(mmstats, function)(**arguments, rules=rules, **settings), charts)

    return _with_options(command, defaults, sweeping=False)


def _swept(function: Callable[..., Any]) -> Callable[..., None]:
    def command(**typed: Any) -> None:
        settings = Settings(typed["trials"], typed["seed"], typed["workers"], typed["scheduler"])
        rules = typed_rules(typed["rule"], sweeping=True)
        arguments = {name: typed[name] for name in ("measure", "checkpoint")} | {
            name: values.several(name, ARGUMENTS[name].kind, typed[name])
            for name in QUESTIONS[function].defaults()
            if typed[name] is not None
        }
        delivery = _take_delivery(typed)
        printed = delivery._form() in ("table", "markdown")
        check_before_sweeping(function.__name__, arguments | rules, delivery.outcomes, printed)
        if delivery._form() == "xlsx":
            sizes = [len(swept) for swept in split(arguments | rules)[0].values()]
            check_workbook(math.prod(sizes), len(sizes) + 3)  # At least a figure, the trials and the seed.
        delivery.send(lambda: settings.call(mmstats.sweep, function, **arguments, **rules), SWEEP_CHARTS)

    return _with_options(command, QUESTIONS[function].defaults(), sweeping=True)


def _take_delivery(typed: dict[str, Any]) -> Delivery:
    names = [name for name in ("format", "out", "plot", "chart", "outcomes", "checkpoint") if name in typed]
    return Delivery(**{name: typed.pop(name) for name in names})


def _with_options(command: Any, names: Iterable[str], sweeping: bool) -> Callable[..., None]:
    annotations: dict[str, Any] = {}
    for name in names:
        argument = ARGUMENTS[name]
        switch = argument.kind == "flag" and not sweeping
        help = argument.help + (f" One of: {', '.join(argument.options)}." if argument.options else "")
        help += f" {values.WHO}" * (argument.kind == "character")
        metavar = None if switch else _METAVARS[argument.kind]
        option = options.option(
            f"--{dashed(name)}", *filter(None, [ALIASES.get(name)]), help=help, metavar=metavar
        )
        annotations[name] = Annotated[bool if switch else str | None, option]
    annotations |= _SHARED | (_FOR_SWEEPS if sweeping else {})
    command.__annotations__ = annotations
    command.__signature__ = inspect.Signature(
        [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=False if annotation.__origin__ is bool else None,
                annotation=annotation,
            )
            for name, annotation in annotations.items()
        ]
    )
    return command  # type: ignore[no-any-return]
