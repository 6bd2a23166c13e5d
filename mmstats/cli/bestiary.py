"""The commands that list ready-made foes, and build encounters from them."""

from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.tactics import Tactics
from mmstats.cli import encounters, field, options, switches, values
from mmstats.cli.delivery import Delivery
from mmstats.cli.rules import typed_rules
from mmstats.cli.runs import Settings
from mmstats.cli.saving import check_save, save_found
from mmstats.cli.tools import Trials
from mmstats.errors import InputError, fold, whole
from mmstats.rules.options import Rules

EXAMPLES = {
    "bestiary": "--tags robot,undead --pl 8..12",
    "suggest": '--heroes "brick pl10, blaster pl10" --verdict hard --save tonight.toml',
}


def _option(name: str, help: str, metavar: str | None = None, panel: str | None = None) -> Any:
    return options.option(name, help=help, metavar=metavar, panel=panel)


Tags = Annotated[str | None, _option("--tags", "Only foes with any of these, as in robot,undead.", "TAGS")]
Roles = Annotated[str | None, _option("--roles", "Only foes with any of these, as in brute,sniper.", "ROLES")]
Levels = Annotated[str | None, _option("--pl", "Only foes of these levels: 8, 8..12 or 8,10.", "N")]
Heroes = Annotated[
    list[str] | None, _option("--heroes", 'The party: files, or lineups such as "4 x pl10".', "WHO...")
]
Verdict = Annotated[
    str, _option("--verdict", "trivial, easy, fair (the default), hard, dire or overwhelming.", "WORD")
]
Roster = Annotated[
    str | None, _option("--roster", "Your own foes, not the bestiary: a file, a folder or a lineup.", "WHO")
]
Count = Annotated[str | None, _option("--options", "How many encounters to find; 5 unless given.", "N")]
KeepPL = Annotated[bool, _option("--keep-pl", "Rescale nobody, and fit only the number of foes.")]
Save = Annotated[
    str | None, _option("--save", "Write an option to a .toml, .txt or .json file.", "FILE", "Output")
]
Saved = Annotated[str | None, _option("--option", "Which one --save writes; 1 unless given.", "N", "Output")]


def add_commands(app: typer.Typer) -> None:
    for command in (bestiary, suggest):
        name = command.__name__
        app.command(name, epilog=f"Example: mmstats {name} {EXAMPLES[name]}")(command)


def _words(text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")


def bestiary(
    tags: Tags = None,
    roles: Roles = None,
    pl: Levels = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """List the ready-made foes, whose names work in any lineup."""
    levels = None if pl is None else values.several("pl", "whole", pl)
    Delivery(format, out, plot, chart).send(
        lambda: mmstats.list_foes(tags=_words(tags), roles=_words(roles), pl=levels), ("roles",)
    )


def suggest(
    heroes: Heroes = None,
    verdict: Verdict = "fair",
    tags: Tags = None,
    roster: Roster = None,
    count: Count = None,
    keep_pl: KeepPL = False,
    tactics: encounters.BothTactics = None,
    distance: field.Distance = None,
    switch: switches.Switch = None,
    rule: options.Rule = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    save: Save = None,
    option: Saved = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Build varied encounters for a party and a wanted verdict, from the bestiary or your own roster."""
    from mmstats.tools.suggesting import MOST_OPTIONS, USUAL_OPTIONS

    if not heroes:
        raise InputError('the party is missing. Give it as --heroes party.toml, or --heroes "4 x pl10".')
    if option is not None and save is None:
        raise InputError("--option chooses what --save writes; give --save FILE too.")
    wanted = USUAL_OPTIONS if count is None else whole("--options", values.number(count), 1, MOST_OPTIONS)
    number = 1 if option is None else whole("--option", values.number(option), 1, wanted)
    check_save(save, out, plot)
    party, settings = encounters.side("heroes", heroes), Settings(trials, seed, workers, scheduler)
    arguments = {
        "verdict": verdict,
        "tags": _words(tags),
        "roster": None if roster is None else _roster(roster),
        "options": wanted,
        "rescale": not keep_pl,
        "tactics": None if tactics is None else encounters.tactics_from("--tactics", tactics, Tactics()),
        "rules": Rules(**typed_rules(rule)),
        "distance": None if distance is None or fold(distance) == "none" else values.count(distance),
        "switches": switches.typed(switch) or None,
    }
    result = Delivery(format, out, plot, chart).send(
        lambda: settings.call(mmstats.suggest, party, **arguments), ("options",)
    )
    if save:
        save_found(result._option(number), save)


def _roster(text: str) -> list[mmstats.Character]:
    return mmstats.lineup(text) if values.is_lineup(text) else mmstats.load_characters(text, side="villains")
