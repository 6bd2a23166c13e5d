"""The `mmstats` program: its commands, and how errors reach the user."""

import io
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any

import typer

import mmstats
from mmstats.cli import (
    adventures,
    bestiary,
    characters,
    designs,
    encounters,
    fights,
    reports,
    rolls,
    tools,
    vers,
)
from mmstats.cli.delivery import warn
from mmstats.errors import InputError, Notice
from mmstats.input_files import guarding_inputs
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.sweeps.sizes import limiting_sweeps

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
sweeps = typer.Typer(
    no_args_is_help=True,
    help="Ask a question for every value of some options: a..b, a..b:step or a,b,c.",
    epilog="Example: mmstats sweep check --bonus -5..20 --dc 0..40:5 --plot sweep.png",
)
rolls.add_commands(app, sweeps)
fights.add_commands(app, sweeps)
adventures.add_commands(app)
tools.add_commands(app)
bestiary.add_commands(app)
designs.add_commands(app)
characters.add_commands(app)
reports.add_commands(app)
vers.add_commands(app)
app.add_typer(sweeps, name="sweep")

_REPEATABLE = {"--rule", "--set", "--also", *encounters.SEVERAL_VALUES}
_SAME_AS = {alias: f"--{name}" for name, alias in rolls.ALIASES.items()}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mmstats {mmstats.__version__}")
        raise typer.Exit


@app.callback(epilog="Example: mmstats check --bonus 5 --dc 20 --hero-point")
def _program(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, metavar=" ", help="Show the version."
        ),
    ] = False,
) -> None:
    """Simulated and exact odds for Mutants & Masterminds, third edition."""


def _prepared(words: Sequence[str]) -> list[str]:
    """The command line as typer needs it.

    typer keeps only the last of a repeated option, and has no option whose value may be left out, nor
    one that takes several.
    """
    flags = {f"--{rolls.dashed(name)}" for name, argument in ARGUMENTS.items() if argument.kind == "flag"}
    prepared, seen, gathering = list[str](), set(_REPEATABLE), ""
    for word, following in zip(words, [*words[1:], "--"], strict=False):
        name = _SAME_AS.get(name := word.partition("=")[0], name)
        if name.startswith("--") and name in seen - _REPEATABLE:
            raise InputError(f"{name} is given twice. Give it once; in a sweep, list values as a,b,c.")
        seen.add(name)
        word = f" {word}" if word.startswith("-#") else word  # Or typer would take -#NAME for an option.
        if word.startswith("-") and word != "-":  # A lone dash is standard input.
            gathering = name if name in encounters.SEVERAL_VALUES else ""
            if gathering == word and following.startswith("--"):
                raise InputError(f"{name} needs at least one file or lineup.")
        elif gathering and prepared[-1] != gathering:
            prepared.append(gathering)
        bare = words[0] == "sweep" and word in flags and following.startswith("--")
        prepared.append(f"{word}=yes" if bare else word)
    return prepared


@contextmanager
def _ending_on_signals() -> Iterator[None]:
    """Ending by exception lets half-written files be removed. A signal that `nohup` ignores stays ignored."""
    received: list[int] = []

    def end(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # A closing terminal sends two, and the second must not stop the tidying.
            sys.exit()

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    before = {each: signal.signal(each, end) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        if received:  # In place of any error from writing to a terminal that is gone.
            sys.exit(128 + received[0])
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _notices_as_notes() -> Iterator[None]:
    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        warn(str(message)) if category is Notice else usual(message, category, *place, **more)

    with warnings.catch_warnings():
        warnings.simplefilter("always", Notice)
        usual, warnings.showwarning = warnings.showwarning, show
        yield


@cache
def _parser() -> Callable[..., Any]:
    """Calling `app` would build every command's options again, which takes longer than most answers."""
    return typer.main.get_command(app)


def run(words: Sequence[str]) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe would get the locale's code page, which lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        with _ending_on_signals(), _notices_as_notes(), guarding_inputs(), limiting_sweeps():
            _parser()(_prepared(words), prog_name="mmstats")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except SystemExit as ended:
        return int(ended.code or 0)
    return 0
