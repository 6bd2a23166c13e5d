"""The command that writes PDF reports."""

import sys
from typing import Annotated, Any

import typer

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import MAX_FIGHTERS
from mmstats.cli import adventure_options, encounters, field, options, switches, values
from mmstats.cli.delivery import progress, typeset, warn
from mmstats.cli.rules import typed_rules
from mmstats.cli.tools import Trials, Win
from mmstats.errors import InputError
from mmstats.formats.output import ending_of, whole_file
from mmstats.formats.room import Room
from mmstats.rules.options import Rules

_FOR_A_REPORT = Room(MAX_FIGHTERS, f"a report takes an encounter of at most {MAX_FIGHTERS} fighters")
Subject = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE]",
        help="An encounter or adventure file; or characters, as a file, FILE#NAME or a lineup such as "
        '"brick pl10". Give it first.',
        show_default=False,
    ),
]
PL = Annotated[
    str | None, options.option("--pl", help="The handbook's power level; 10 unless given.", metavar="N")
]
Out = Annotated[str, options.option("--out", help="The .pdf file to write.", metavar="FILE", panel="Output")]
Paper = Annotated[
    str, options.option("--paper", help="a4 (the default) or letter.", metavar="SIZE", panel="Output")
]
RunSheet = Annotated[
    bool,
    options.option("--run-sheet", help="Write one or two pages to run the encounter from.", panel="Output"),
]


def add_commands(app: typer.Typer) -> None:
    app.command(epilog='Example: mmstats report --heroes "4 x pl10" --villains pl14 --out boss.pdf')(report)


def report(
    out: Out,
    file: Subject = None,
    pl: PL = None,
    win: Win = None,
    heroes: encounters.Heroes = None,
    villains: encounters.Villains = None,
    tactics: encounters.BothTactics = None,
    hero_tactics: encounters.HeroTactics = None,
    villain_tactics: encounters.VillainTactics = None,
    surprised: encounters.Surprised = None,
    bystanders: encounters.Bystanders = None,
    gm_rerolls: encounters.Rerolls = None,
    rule: options.Rule = None,
    distance: field.Distance = None,
    spread: field.Spread = None,
    room: field.Room = None,
    ceiling: field.Ceiling = None,
    switch: switches.Switch = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    paper: Paper = "a4",
    run_sheet: RunSheet = False,
) -> None:
    """Write a PDF report of an encounter, an adventure or characters; with none, the probability handbook."""
    from mmstats.formats.adventure_files import is_adventure

    ending_of(out, (".pdf",), "--out")
    typed = {"pl": pl, "win": win, "trials": trials, "seed": seed, "workers": workers}
    settings = {name: values.count(text) for name, text in typed.items()}
    staging: dict[str, Any] = {"tactics": tactics, "hero_tactics": hero_tactics}
    staging |= {"villain_tactics": villain_tactics, "surprised": surprised}
    staging |= {"bystanders": bystanders or None, "gm_rerolls": gm_rerolls}
    ground: dict[str, Any] = {"distance": distance, "spread": spread, "room": room, "ceiling": ceiling}
    ground["switch"] = switch or None
    staging |= ground
    subject: Any = None
    if file is not None and not is_adventure(file):
        subject = values.encounter_or_characters(file, _FOR_A_REPORT)
    if file is not None and subject is None:
        subject = adventure_options.either(file=file, heroes=heroes, villains=villains, rule=rule, **staging)
    elif heroes or villains or isinstance(subject, Encounter):
        subject = encounters.build(file, heroes, villains, rule=rule, **staging)
    else:
        for name in (name for name, text in staging.items() if text is not None):
            raise InputError(f"--{name.replace('_', '-')} is for the report of an encounter. Leave it out.")
        settings["rules"] = Rules(**typed_rules(rule))
    with whole_file(out) as written, progress():
        pdf, notes = typeset(subject, paper=paper, run_sheet=run_sheet, **settings)
        written.write(pdf)
    warn(*notes)
    print(f"Wrote {out}", file=sys.stderr)
